"""Records with a title and an abstract, as Scopus, Lens, Zotero, Crossref and OpenAlex export."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from nutgraf.readers.markup.fragments import html_text
from nutgraf.readers.metadata import day_in, surname_of
from nutgraf.readers.records.fields import plain_name
from nutgraf.readers.scholarly.abstracts import Entry, abstract_blocks

# For each field, the names that it goes by, likeliest first and as `plain_name` spells them.
_NAMES = {
    "abstract": "abstract abstractnote abstracttext abstractinvertedindex",
    "title": "title articletitle documenttitle",
    "authors": "authors author authorstring authorships authorshipsauthordisplayname",
    "date": "date publicationdate datepublished firstpublicationdate issued published",
    "year": "year publicationyear pubyear",
    "doi": "doi",
    "url": "url link externalurl",
    "journal": "sourcetitle publicationtitle containertitle journal",
}
_KINDS = ("documenttype", "pubtype", "pubtypelist")
# Crossref's words and Europe PMC's, whose "Retraction of" marks the notice.
_RETRACTION = re.compile(r"'type': '(?:retraction|withdrawal|removal|Retraction in)'")
_DEEPEST = 4


def is_paper_record(names: Any) -> bool:
    plain = {plain_name(str(name)) for name in names}
    return all(plain.intersection(_NAMES[field].split()) for field in ("title", "abstract"))


def paper_records(value: Any, depth: int = 0) -> Iterator[dict[str, Any]]:
    """The records of papers in JSON, in whatever wrapper. Crossref omits an absent abstract."""
    if (
        isinstance(value, dict)
        and is_paper_record(value)
        and not isinstance(value.get("title"), dict)
    ):
        yield value
    elif isinstance(value, list) and any(isinstance(v, dict) and is_paper_record(v) for v in value):
        yield from (
            record
            for item in value
            if isinstance(item, dict)
            for record in [*paper_records(item)] or [item]
        )
    elif isinstance(value, dict | list) and depth < _DEEPEST:
        for inner in value.values() if isinstance(value, dict) else value:
            yield from paper_records(inner, depth + 1)


def entry_of(record: Mapping[Any, Any]) -> Entry:
    values = {plain_name(str(name)): value for name, value in record.items()}

    def value(field: str) -> Any:
        found = (values.get(name) for name in _NAMES[field].split())
        return next((v for v in found if isinstance(v, str | int | list | dict) and v), "")

    date = _text(value("date"))
    year = _text(value("year"))
    abstract = value("abstract")
    if isinstance(abstract, dict) and all(isinstance(v, list) for v in abstract.values()):
        places = sorted(
            (at, word) for word, found in abstract.items() for at in found if type(at) is int
        )
        abstract = " ".join(word for _, word in places)  # OpenAlex gives each word's places
    return Entry(
        abstract_blocks(_text(abstract)),
        title=html_text(re.sub(r"&lt;(/?\w+)&gt;", r"<\1>", _text(value("title")))),
        surnames=_surnames(value("authors")),
        date=date if day_in(date) and year[:4] in date else year or date,
        doi=_text(value("doi")),
        url=_text(value("url")),
        journal=_text(value("journal")),
        status="retracted" if _is_retracted(values) else str([values.get(name) for name in _KINDS]),
    )


def _is_retracted(values: dict[str, Any]) -> bool:
    """Publishers may link a notice and its paper both ways. Retraction Watch tells which is
    which."""

    def watched(name: str) -> bool:
        updates = values.get(name) if isinstance(values.get(name), list) else []
        return any(
            "retraction-watch" in u and _RETRACTION.search(u) for u in map(str, updates or [])
        )

    updates = str([values.get(name) for name in ("updatedby", "commentcorrectionlist")])
    is_notice = watched("updateto") and not watched("updatedby")
    return str(values.get("isretracted")).lower() == "true" or bool(
        _RETRACTION.search(updates) and not is_notice
    )


def _text(value: Any) -> str:
    """Crossref wraps a title in a list, and spells a date as {"date-parts": [[2029, 4, 1]]}."""
    if isinstance(value, dict):
        inner = next(
            filter(None, map(value.get, ("date-parts", "author", "display_name", "name"))), ""
        )
        return f"{value['family']}," if value.get("family") else _text(inner)
    if isinstance(value, list):
        return (
            "-".join(map(str, value))
            if value and type(value[0]) is int
            else " ".join(map(_text, value))
        )
    return "" if value is None else str(value).strip()


def _surnames(authors: Any) -> list[str]:
    names = (
        list(map(_text, authors))
        if isinstance(authors, list)
        else re.split(r"[;|]| and ", _text(authors))
    )
    listed = [name.strip() for name in names[0].split(",")]
    # Commas part the authors of "Vale I., Orrin T." and "Ines Vale, Tom Orrin", but not "Vale, I.".
    # The last of three or more may be a group, in one word.
    if len(names) == 1 and all(
        " " in name and ("." not in name[:3] or name[-1] != ".")
        for name in listed[: max(2, len(listed) - 1)]
    ):
        names = listed
    return [surname_of(name) for name in names if name.strip()]
