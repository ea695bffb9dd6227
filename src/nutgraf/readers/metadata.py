"""Where, when and by whom a page or a paper was published."""

import datetime
import re
from collections.abc import Sequence

_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d")
_ORGANIZATION = re.compile(
    r"\b(?:group|consortium|collaborat\w+|committee|organi[sz]ation|association|society|team"
    r"|institutes?|investigators|network|council|agency|university|cent(?:er|re)s?)\b",
    re.IGNORECASE,
)
_PARTICLES = frozenset(
    "al bin da das de del della den der di do dos du el la le ten ter van von".split()
)


def time_or_none(value: object) -> datetime.datetime | None:
    """An ISO 8601 date with a time of day. A bare date has none, and gives None."""
    text = re.sub(r" (?=[+-]\d\d:?\d\d\Z)", "", str(value).strip().replace(" UTC", "Z"))
    try:
        return datetime.datetime.fromisoformat(text) if _TIME.match(text) else None
    except ValueError:
        return None


def first_web_address(*values: object) -> str | None:
    """The first value that is an http(s) URL."""
    texts = (str(value).strip() for value in values)
    return next((text for text in texts if re.fullmatch(r"(?i:https?)://\S+", text)), None)


def doi_address(doi: str | None) -> str | None:
    return first_web_address(doi, f"https://doi.org/{doi}") if doi else None


def authors_and_year(surnames: Sequence[str], year: int | None) -> str | None:
    """As a paper is cited: "Vale 2027", "Vale and Orrin 2027", "Vale et al. 2027"."""
    if not surnames:
        return None
    names = f"{surnames[0]} et al." if len(surnames) > 2 else " and ".join(surnames)
    return f"{names} {year}" if year else names


def surname_of(name: str) -> str:
    """From "van Dijk, Ines", "van Dijk IM" or "Ines van Dijk". An organization stays whole."""
    family, comma, _ = re.sub(r",? (?:Jr|Sr|II|III|2nd|3rd)\.?\Z", "", name.strip()).partition(",")
    words = family.split()
    if not comma and len(words) > 1 and not _ORGANIZATION.search(family):
        if _are_initials(words[-1]) and not _are_initials(words[0]):
            while _are_initials(words[-1]):
                words.pop()
        else:
            words = words[_start_of_surname(words) :]
    surname = " ".join(words)
    return surname.title() if comma and surname.isupper() else surname


def _start_of_surname(words: list[str]) -> int:
    for index in range(1, len(words)):
        if words[index].lower() in _PARTICLES:
            return index
    return len(words) - 1


def _are_initials(word: str) -> bool:
    return word.isupper() and ("." in word or len(word.replace("-", "")) <= 3)


def year_in(text: str) -> int | None:
    found = re.search(r"(?<!\d)(?:1[5-9]|20)\d\d", text)
    return int(found[0]) if found else None


def day_in(text: str) -> datetime.date | None:
    """From 2031-03-08, 2031/03/08/ or 2031 Mar 8. A year or a month alone gives None."""
    found = re.match(r"(\d{4})[-/ ](\d\d?|[A-Za-z]{3})[-/ ](\d\d?)(?!\d)", text)
    if not found:
        return None
    months = "jan feb mar apr may jun jul aug sep oct nov dec".split()
    try:
        month = int(found[2]) if found[2].isdigit() else months.index(found[2].lower()) + 1
        return datetime.date(int(found[1]), month, int(found[3]))
    except ValueError:
        return None
