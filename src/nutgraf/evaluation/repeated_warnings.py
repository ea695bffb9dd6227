"""A warning that a data set sets off a thousand times is given once, with a count."""

import re
from collections.abc import Iterable

# What differs between two warnings of one kind: where it happened, and the values quoted.
_PARTICULARS = re.compile(r"^cluster \S+|'[^']*'|its document has|\d+ documents have")


def once_each(warnings: Iterable[str]) -> list[str]:
    kinds: dict[str, list[str]] = {}
    for warning in warnings:
        kinds.setdefault(_PARTICULARS.sub("", warning), []).append(warning)
    return [
        f"{first} (and {len(more):,} more like it)" if more else first
        for first, *more in kinds.values()
    ]
