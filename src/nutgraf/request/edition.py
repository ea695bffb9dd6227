"""Which articles and stories one digest is to hold."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self, TypeAlias

from nutgraf.errors import OptionError
from nutgraf.types.documents import Document

When: TypeAlias = str | datetime.date
_AGE = re.compile(r"(\d{1,6}) ?([hdw])")
USUAL_EXPIRY = 30  # days; by then a feed has dropped an article
_LONGEST_EXPIRY = 100_000  # days, which can still be taken from today's date
_HOURS = {"h": 1, "d": 24, "w": 168}


@dataclass(frozen=True)
class Edition:
    top: int | None
    since: datetime.datetime | None
    now: datetime.datetime
    expire: int
    """After how many days an article that is no longer seen is forgotten. 0 is never."""
    mute: tuple[str, ...]
    follow: tuple[str, ...]

    @classmethod
    def of(
        cls,
        top: int | None = None,
        since: When | datetime.timedelta | None = None,
        now: When | None = None,
        expire: int = USUAL_EXPIRY,
        mute: str | Iterable[str] = (),
        follow: str | Iterable[str] = (),
    ) -> Self:
        from nutgraf.request.request import checked_marks  # it loads numpy, and --help need not

        if top is not None and (type(top) is not int or top < 1):
            raise OptionError("top must be a whole number, 1 or more")
        if type(expire) is not int or not 0 <= expire <= _LONGEST_EXPIRY:
            raise OptionError(f"expire must be a number of days from 0 to {_LONGEST_EXPIRY:,}")
        muted = checked_marks("mute", mute or ())
        clock = datetime.datetime.now(datetime.UTC)
        if now is not None:
            clock = _time(now, "now must be a time such as 2031-03-04T07:00")
        if isinstance(since, str) and (age := _AGE.fullmatch(since.strip().lower())):
            since = datetime.timedelta(hours=int(age[1]) * _HOURS[age[2]])
        if isinstance(since, datetime.timedelta):
            longest = clock.replace(tzinfo=None) - datetime.datetime(1, 1, 3)  # a date in any zone
            since = clock - min(abs(since), longest)
        elif since is not None:
            since = _time(since, "since must be a date such as 2031-03-04 or an age such as 3d")
        followed = tuple(" ".join(name.split()) for name in checked_marks("follow", follow or ()))
        return cls(follow=followed, top=top, since=since, now=clock, expire=expire, mute=muted)

    def admits(self, article: Document) -> bool:
        """An article with no date may be of any time."""
        if self.since is None or article.date is None:
            return True
        if article.published:
            return article.published >= self.since
        return article.date >= self.since.date()


def _time(value: object, wanted: str) -> datetime.datetime:
    try:
        time = datetime.datetime.fromisoformat(str(value).strip())
        return time.replace(tzinfo=time.tzinfo or datetime.UTC).astimezone(datetime.UTC)
    except (ValueError, OverflowError):
        raise OptionError(f"{wanted}, not '{value}'") from None
