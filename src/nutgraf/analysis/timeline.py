"""When each source was written."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from nutgraf.core.arrays import Ints, read_only
from nutgraf.core.documents import Document


@dataclass(frozen=True, eq=False)
class Timeline:
    days: Ints
    """Each source's date as a number of days, or 0."""
    rank: Ints
    """Each source's place by date. One with no date follows the source given before it."""

    @classmethod
    def of(cls, sources: Sequence[Document]) -> Self:
        days = np.array([source.date.toordinal() if source.date else 0 for source in sources])
        dated = np.maximum.accumulate(np.where(days, np.arange(len(days)), 0))
        rank = np.argsort(np.argsort(days[dated], kind="stable"))
        read_only(days, rank)
        return cls(days, rank)
