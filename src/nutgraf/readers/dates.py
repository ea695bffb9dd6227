"""Dates as people and programs write them."""

import datetime
import re
from collections.abc import Sequence

from nutgraf.errors import InputError

_ALL_NUMBERS = re.compile(r"(\d{1,2})([/.-])(\d{1,2})\2(?:\d{4}|\d\d)(?!\d)")
_SPREADSHEET_DAY_ZERO = datetime.date(1899, 12, 30)
_NO_DATE = ("", "-", "n/a", "na", "nan", "nat", "none", "null", "unknown")


def parse_dates(values: Sequence[object]) -> list[datetime.date | None]:
    """The dates of one file. One value such as 13/02/2024 settles the order of them all."""
    texts = ["" if value is None else str(value).strip() for value in values]
    numeric = [match for text in texts if (match := _ALL_NUMBERS.match(text))]
    day_first = any(int(m[1]) > 12 or m[2] == "." for m in numeric)
    month_first = any(int(m[3]) > 12 for m in numeric)
    doubtful = [m.string for m in numeric if int(m[1]) != int(m[3])]
    if doubtful and day_first == month_first:
        raise InputError(
            f"the date '{doubtful[0]}' could be day first or month first; write it as YYYY-MM-DD"
        )
    return [None if text.lower() in _NO_DATE else _parse(text, day_first) for text in texts]


def _parse(text: str, day_first: bool) -> datetime.date:
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d(?:T.*)?", text):
            return datetime.date.fromisoformat(text[:10])
        if re.fullmatch(r"[2-6]\d{4}(?:\.\d+)?", text):
            return _SPREADSHEET_DAY_ZERO + datetime.timedelta(days=int(text[:5]))
        if re.fullmatch(r"1\d{9}(?:\d{3}|\.\d+)?", text):  # Unix seconds or milliseconds
            return datetime.datetime.fromtimestamp(int(text[:10]), datetime.UTC).date()
        from dateutil import parser

        day_first = day_first and bool(_ALL_NUMBERS.match(text))
        unset = datetime.datetime(1, 1, 1)
        date: datetime.date = parser.parse(
            text[:100], default=unset, ignoretz=True, dayfirst=day_first
        ).date()
        if date.year == unset.year:
            raise ValueError(text)
    except (ValueError, ArithmeticError):
        raise InputError(f"cannot read the date '{text[:40]}'; write it as YYYY-MM-DD") from None
    return date


def date_or_none(value: object) -> datetime.date | None:
    """For a date that a publisher wrote and the user cannot mend."""
    try:
        return parse_dates([value])[0]
    except InputError:
        return None
