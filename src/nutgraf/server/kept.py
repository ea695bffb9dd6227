"""What a worker keeps from one call to the next: the texts that it last took apart."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from nutgraf.server import limits

Value = TypeVar("Value")


@dataclass(frozen=True)
class Sized(Generic[Value]):
    value: Value
    characters: int
    """Of the text behind it."""


def _room_for(entry: Sized[Any]) -> int:
    """A small text counts for more than its size, which bounds their number too."""
    return max(entry.characters, limits.TEXT_CHARACTERS // limits.ANALYSES_KEPT)


_kept: LRUCache[Hashable, Sized[Any]] = LRUCache(limits.TEXT_CHARACTERS, getsizeof=_room_for)


def kept(key: Hashable, make: Callable[[], Sized[Value]]) -> Value:
    if key not in _kept:
        _kept[key] = make()
    value: Value = _kept[key].value
    return value
