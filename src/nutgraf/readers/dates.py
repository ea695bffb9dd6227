"""Dates and times as people and programs write them."""

import datetime
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from nutgraf.errors import warn

_ALL_NUMBERS = re.compile(r"(\d{1,2})([/.-])(\d{1,2})\2(?:\d{4}|\d\d)(?!\d)")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]|\Z)")
_NO_DAY = re.compile(r"\D*\d{4}(?:-\d\d)?|\D*\d\d?\D*")  # a year or a month alone
# dateutil reads "GMT+3" as POSIX does, three hours behind, which no writer means.
_WITHOUT_GMT = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)|\([^()]*\)\Z|\[[^][]*\]\Z")
_SPREADSHEET_DAY_ZERO = datetime.datetime(1899, 12, 30)
_UNIX_DAY_ZERO = datetime.datetime(1970, 1, 1)
_SECONDS_IN_A_DAY = 86_400
_MIDNIGHT = datetime.time()
_NO_DATE = ("", "-", "n/a", "<na>", "na", "nan", "nat", "none", "null", "unknown")
# The zone names of RFC 5322, and those that feeds use for one zone only. In hours.
_ZONES = {
    "UT": 0, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "ADT": -3, "AKST": -9, "AKDT": -8, "HST": -10, "BRT": -3, "WET": 0, "WEST": 1, "BST": 1,
    "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "EET": 2, "EEST": 3, "MSK": 3, "TRT": 3, "SAST": 2,
    "WAT": 1, "EAT": 3, "PKT": 5, "WIB": 7, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AWST": 8,
    "ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
}  # fmt: skip
_ZONE = re.compile(r"(?<=[\dmM]) ?(?:[+-]\d\d?(?::?\d\d)?|(?![AP]M\Z)[A-Z]{2,5})\Z")


class When(NamedTuple):
    date: datetime.date | None = None
    """The day as it is written, whatever the zone."""
    published: datetime.datetime | None = None
    """Only if there is a time of day."""
    unknown_zone: bool = False
    """It had a time of day, in a zone such as IST that could be one of several."""


_NEVER = When()


def parse_times(
    values: Sequence[object], where: str, languages: Callable[[], list[str]] | None = None
) -> list[When]:
    """The dates of one file. One value such as 13/02/2024 settles the order of them all.

    Those that cannot be read are left out, with one warning that names `where`. A feed gives the
    `languages` in which its months may be written.
    """
    texts = ["" if value is None else str(value).strip() for value in values]
    distinct = list(dict.fromkeys(texts))
    day_first = _is_day_first([text for text in distinct if text[4:5] != "-"])
    read = {text: _when(text, day_first) for text in distinct}
    if languages:
        read |= {text: None for text in distinct if _NO_DAY.fullmatch(text) and text}
        if unread := [text for text in distinct if read[text] is None]:
            codes = languages()
            read |= {text: _when_in(codes, text) for text in unread}
    if lost := [text for text in texts if read[text] is None]:
        is_doubtful = day_first is None and _is_doubtful(lost[0])
        cause = "could be day first or month first" if is_doubtful else "cannot be read"
        count = "its document has" if len(lost) == 1 else f"{len(lost)} documents have"
        advice = "" if languages else "; write it as YYYY-MM-DD"
        warn(f"{where}: the date '{lost[0][:40]}' {cause}, so {count} none{advice}")
    if unplaced := [text for text in distinct if (when := read[text]) and when.unknown_zone]:
        warn(
            f"{where}: the time zone of '{unplaced[0][:40]}' is not known, so only the day is kept"
        )
    return [read[text] or _NEVER for text in texts]


def _when_in(languages: list[str], text: str) -> When | None:
    """A date whose month is a word of one of these languages."""
    from dateparser import parse
    from dateparser.data import language_order

    if _ALL_NUMBERS.match(text):
        return None
    # A weekday may look like a month, as the Italian "mar" does. The zone is left to `_when`.
    text = _WITHOUT_GMT.sub("", re.sub(r"\A[^\W\d]+\.?,\s*(?=\d)", "", text[:100]))
    zone = _ZONE.search(text)
    time = parse(
        text[: zone.start()] if zone else text,
        languages=[code for code in languages if code in language_order] or ["en"],
        settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]},
    )
    if time is None:
        return None
    zone_name = zone[0] if zone else ""
    return _when(f"{time:%d %b %Y %H:%M:%S} {zone_name}", day_first=None)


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
    """Whether its day and its month could be swapped."""
    match = _ALL_NUMBERS.match(text)
    if match is None:
        return False
    first = int(match[1])
    second = int(match[3])
    return first != second and max(first, second) <= 12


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
            time, knows_zone = _parse(text, bool(day_first))
            if not knows_zone:
                return When(time.date(), unknown_zone=True)
        date = time.date()
        clock = time.time()
        if time.tzinfo is not None:
            time.astimezone(datetime.UTC)  # fails on an impossible zone or year
            return When(date, time)
    except (ValueError, ArithmeticError):
        return None
    # Midnight with no zone is how programs write a bare date.
    return When(date, None if clock == _MIDNIGHT else time.combine(date, clock, datetime.UTC))


def _parse(text: str, day_first: bool) -> tuple[datetime.datetime, bool]:
    """The time, and whether its zone is known, if it names one."""
    if re.fullmatch(r"[2-6]\d{4}(?:\.\d+)?", text):
        seconds = round(float(text) * _SECONDS_IN_A_DAY)
        return _SPREADSHEET_DAY_ZERO + datetime.timedelta(seconds=seconds), True
    if re.fullmatch(r"1\d{9}(?:\d{3}){0,3}(?:\.\d+)?", text):  # Unix time, in seconds or finer
        return _UNIX_DAY_ZERO + datetime.timedelta(seconds=int(text[:10])), True
    from dateutil import parser

    text = _WITHOUT_GMT.sub("", text[:100])
    day_first = day_first and bool(_ALL_NUMBERS.match(text))
    unset = datetime.datetime(1, 1, 1)
    unknown_zones = []

    def zone(name: str | None, offset: int | None) -> int | None:
        if offset is None and name is not None:
            if name in _ZONES:
                return int(_ZONES[name] * 3600)
            unknown_zones.append(name)
        return offset

    time: datetime.datetime = parser.parse(text, default=unset, dayfirst=day_first, tzinfos=zone)
    if time.year == unset.year:
        raise ValueError(text)
    return time, not unknown_zones
