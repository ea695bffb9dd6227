"""What a worker keeps from one call to the next: the texts that it last took apart."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

from nutgraf.server import limits

Value = TypeVar("Value")

_kept: LRUCache[Hashable, tuple[Any, int]] = LRUCache(limits.TEXT_CHARACTERS, lambda pair: pair[1])


def kept(key: Hashable, make: Callable[[], tuple[Value, int]]) -> Value:
    """`make` gives the value, and the characters of the text behind it."""
    if key not in _kept:
        made, characters = make()
        _kept[key] = made, max(characters, limits.TEXT_CHARACTERS // limits.ANALYSES_KEPT)
    value: Value = _kept[key][0]
    return value
