"""Where and when a page or a paper was published."""

import datetime
import re
from collections.abc import Sequence

_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d")


def time_or_none(value: object) -> datetime.datetime | None:
    """An ISO 8601 date with a time of day. A bare date has none, and gives None."""
    text = re.sub(r" (?=[+-]\d\d:?\d\d\Z)", "", str(value).strip().replace(" UTC", "Z"))
    try:
        return datetime.datetime.fromisoformat(text) if _TIME.match(text) else None
    except ValueError:
        return None


def web_address(*values: object) -> str | None:
    """The first value that is an http(s) URL."""
    texts = (str(value).strip() for value in values)
    return next((text for text in texts if re.fullmatch(r"(?i:https?)://\S+", text)), None)


def doi_address(doi: str | None) -> str | None:
    return web_address(doi, f"https://doi.org/{doi}") if doi else None


def authors_and_year(surnames: Sequence[str], year: int | None) -> str | None:
    """As a paper is cited: "Vale 2027", "Vale and Orrin 2027", "Vale et al. 2027"."""
    if not surnames:
        return None
    names = f"{surnames[0]} et al." if len(surnames) > 2 else " and ".join(surnames)
    return f"{names} {year}" if year else names
