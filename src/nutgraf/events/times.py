"""When each source was written."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from nutgraf.core.arrays import Floats, Ints, read_only
from nutgraf.types.documents import Document

_SECONDS_A_DAY = 86_400
_FIRST_DAY_OF_UNIX_TIME = datetime.date(1970, 1, 1).toordinal()


@dataclass(frozen=True, eq=False)
class Times:
    days: Ints
    """Each source's date as a number of days, or 0."""
    moments: Floats
    """The same with the time of day: see `time_of`."""
    rank: Ints
    """Each source's place in time. One with no date follows the source given before it."""

    @classmethod
    def of(cls, sources: Sequence[Document]) -> Self:
        days = np.array([source.date.toordinal() if source.date else 0 for source in sources])
        moments = np.array([time_of(source) for source in sources])
        latest_dated = np.maximum.accumulate(np.where(days, np.arange(len(days)), 0))
        rank = moments[latest_dated].argsort(kind="stable").argsort()
        read_only(days, moments, rank)
        return cls(days, moments, rank)


def time_of(document: Document) -> float:
    """In days, or 0 if it has no date. A date with no time of day stands for its noon in UTC."""
    if document.published:
        return in_days(document.published)
    return document.date.toordinal() + 0.5 if document.date else 0.0


def in_days(time: datetime.datetime) -> float:
    return _FIRST_DAY_OF_UNIX_TIME + time.timestamp() / _SECONDS_A_DAY
