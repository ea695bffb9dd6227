"""Dates and times as people and programs write them."""

import datetime
import re
from collections.abc import Sequence
from typing import NamedTuple

from nutgraf.errors import warn

_ALL_NUMBERS = re.compile(r"(\d{1,2})([/.-])(\d{1,2})\2(?:\d{4}|\d\d)(?!\d)")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]|\Z)")
_SPREADSHEET_DAY_ZERO = datetime.datetime(1899, 12, 30)
_MIDNIGHT = datetime.time()
_NO_DATE = ("", "-", "n/a", "<na>", "na", "nan", "nat", "none", "null", "unknown")
# The zone names of RFC 5322, and those of Europe that stand for one zone only. In hours.
_ZONES = {
    "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "TRT": 3,
}  # fmt: skip


class When(NamedTuple):
    date: datetime.date | None = None
    """The day as it is written, whatever the zone."""
    published: datetime.datetime | None = None
    """Only if there is a time of day."""


_NEVER = When()


def parse_times(values: Sequence[object], where: str) -> list[When]:
    """The dates of one file. One value such as 13/02/2024 settles the order of them all.
    Those that cannot be read are left out, with one warning that names `where`."""
    texts = ["" if value is None else str(value).strip() for value in values]
    distinct = list(dict.fromkeys(texts))
    day_first = _is_day_first([text for text in distinct if text[4:5] != "-"])
    read = {text: _when(text, day_first) for text in distinct}
    if None in read.values():
        lost = [text for text in texts if read[text] is None]
        doubtful = day_first is None and _is_doubtful(lost[0])
        cause = "could be day first or month first" if doubtful else "cannot be read"
        count = "its document has" if len(lost) == 1 else f"{len(lost)} documents have"
        warn(f"{where}: the date '{lost[0][:40]}' {cause}, so {count} none; write it as YYYY-MM-DD")
    return [read[text] or _NEVER for text in texts]


def when_or_never(value: object) -> When:
    """For a date that a publisher wrote and the user cannot mend."""
    text = "" if value is None else str(value).strip()
    return _when(text, _is_day_first([text])) or _NEVER


def date_or_none(value: object) -> datetime.date | None:
    return when_or_never(value).date


def _is_day_first(texts: Sequence[str]) -> bool | None:
    numeric = [match for text in texts if (match := _ALL_NUMBERS.match(text))]
    day_first = any(int(m[1]) > 12 or m[2] == "." for m in numeric)
    month_first = any(int(m[3]) > 12 for m in numeric)
    return None if day_first == month_first else day_first


def _is_doubtful(text: str) -> bool:
    match = _ALL_NUMBERS.match(text)
    return (
        match is not None
        and int(match[1]) != int(match[3])
        and max(int(match[1]), int(match[3])) <= 12
    )


def _when(text: str, day_first: bool | None) -> When | None:
    try:
        time = datetime.datetime.fromisoformat(text) if _ISO.match(text) else None
    except ValueError:
        time = None
    try:
        if time is None:
            if text.lower() in _NO_DATE:
                return _NEVER
            if day_first is None and _is_doubtful(text):
                return None
            time = _parse(text, bool(day_first))
        date, clock = time.date(), time.time()
        if time.tzinfo is not None:
            time.astimezone(datetime.UTC)  # fails on an impossible zone or year
            return When(date, time)
    except (ValueError, ArithmeticError):
        return None
    # Midnight with no zone is how programs write a bare date.
    return When(date, None if clock == _MIDNIGHT else time.combine(date, clock, datetime.UTC))


def _parse(text: str, day_first: bool) -> datetime.datetime:
    if re.fullmatch(r"[2-6]\d{4}(?:\.\d+)?", text):
        return _SPREADSHEET_DAY_ZERO + datetime.timedelta(seconds=round(float(text) * 86_400))
    if re.fullmatch(r"1\d{9}(?:\d{3}){0,3}(?:\.\d+)?", text):  # Unix time, in seconds or finer
        return datetime.datetime(1970, 1, 1) + datetime.timedelta(seconds=int(text[:10]))
    from dateutil import parser

    # dateutil reads "GMT+3" as POSIX does, three hours behind, which no writer means.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)|\([^()]*\)\Z|\[[^][]*\]\Z", "", text[:100])
    day_first = day_first and bool(_ALL_NUMBERS.match(text))
    unset, unknown_zones = datetime.datetime(1, 1, 1), []

    def zone(name: str | None, offset: int | None) -> int | None:
        if offset is None and name is not None:
            if name in _ZONES:
                return _ZONES[name] * 3600
            unknown_zones.append(name)
        return offset

    time: datetime.datetime = parser.parse(text, default=unset, dayfirst=day_first, tzinfos=zone)
    if time.year == unset.year:
        raise ValueError(text)
    return datetime.datetime(time.year, time.month, time.day) if unknown_zones else time
