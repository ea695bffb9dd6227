"""Output names its sources by id, so ids must differ."""

import dataclasses
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from nutgraf.core.privacy import public_name
from nutgraf.errors import collecting_warnings, warn
from nutgraf.types.documents import Document

Item = TypeVar("Item", bound=Any)
"""A dataclass with an `id`."""


def told_apart(items: Iterable[Item], things: str) -> Iterator[Item]:
    """Each item as it is, and a second `a` as `a~2`. One warning follows the last item."""
    uses: dict[str, int] = {}
    renamed = []
    for item in items:
        name = item.id
        while name in uses:
            uses[item.id] += 1
            name = f"{item.id}~{uses[item.id]}"
        uses[name] = 1
        if name != item.id:
            renamed.append((item.id, name))
        yield item if name == item.id else dataclasses.replace(item, id=name)
    if renamed:
        given, name = map(public_name, renamed[0])
        others = (
            f", and {len(renamed) - 1:,} more were renamed likewise" if len(renamed) > 1 else ""
        )
        warn(f"two {things} have the id '{given}'; the second is now '{name}'{others}")


def with_distinct_ids(documents: Iterable[Document]) -> tuple[tuple[Document, ...], list[str]]:
    """The documents, and a warning if any had to be renamed."""
    with collecting_warnings() as warnings:
        return tuple(told_apart(documents, "documents")), warnings
