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
_ESCAPED_AGAIN = re.compile(r"&(?:amp;)+(?=#?\w+;)")
_ESCAPED_TAG = re.compile(
    r"&lt;(/?(?:jats:)?(?:p|i|b|u|em|strong|italic|bold|scp?|inf|su[bp]|h\d))&gt;", re.IGNORECASE
)
_DEEPEST = 4  # levels of wrappers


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
        for item in value:
            if isinstance(item, dict):
                yield from list(paper_records(item)) or [item]
    elif isinstance(value, dict | list) and depth < _DEEPEST:
        for inner in value.values() if isinstance(value, dict) else value:
            yield from paper_records(inner, depth + 1)


def entry_of(record: Mapping[Any, Any]) -> Entry:
    values = {plain_name(str(name)): value for name, value in record.items()}

    def value(field: str) -> Any:
        for name in _NAMES[field].split():
            found = values.get(name)
            if found and isinstance(found, str | int | list | dict):
                return found
        return ""

    date = _text(value("date"))
    year = _text(value("year"))
    abstract = value("abstract")
    if isinstance(abstract, dict) and all(isinstance(v, list) for v in abstract.values()):
        places = sorted(
            (at, word) for word, found in abstract.items() for at in found if type(at) is int
        )
        abstract = " ".join(word for _, word in places)  # OpenAlex gives each word's places
    if not (day_in(date) and year[:4] in date):
        date = year or date
    return Entry(
        abstract_blocks(_escaped_once(_text(abstract))),
        title=html_text(_escaped_once(_text(value("title")))),
        surnames=_surnames(value("authors")),
        date=date,
        doi=_text(value("doi")),
        url=_text(value("url")),
        journal=_text(value("journal")),
        status="retracted" if _is_retracted(values) else str([values.get(name) for name in _KINDS]),
    )


def _escaped_once(markup: str) -> str:
    """Publishers deposit text that is escaped already, so "<" comes as `&amp;lt;`, and a tag as
    `&lt;i&gt;`."""
    markup = _ESCAPED_AGAIN.sub("&", markup)
    has_escaped_tags = any(tag.startswith("/") for tag in _ESCAPED_TAG.findall(markup))
    return _ESCAPED_TAG.sub(r"<\1>", markup) if has_escaped_tags else markup


def _is_retracted(values: dict[str, Any]) -> bool:
    """Publishers may link a notice and its paper both ways. Retraction Watch tells which is
    which."""

    if str(values.get("isretracted")).lower() == "true":
        return True
    if _is_watched(values.get("updateto")) and not _is_watched(values.get("updatedby")):
        return False  # it is the notice
    updates = str([values.get(name) for name in ("updatedby", "commentcorrectionlist")])
    return bool(_RETRACTION.search(updates))


def _is_watched(updates: Any) -> bool:
    """Whether Retraction Watch lists a retraction among these."""
    if not isinstance(updates, list):
        return False
    return any(
        "retraction-watch" in text and _RETRACTION.search(text) for text in map(str, updates)
    )


def _text(value: Any) -> str:
    """Crossref wraps a title in a list, and spells a date as {"date-parts": [[2029, 4, 1]]}."""
    if isinstance(value, dict):
        if value.get("family"):
            return f"{value['family']},"
        for key in ("date-parts", "author", "display_name", "name"):
            if value.get(key):
                return _text(value[key])
        return ""
    if isinstance(value, list):
        if value and type(value[0]) is int:
            return "-".join(map(str, value))
        return " ".join(map(_text, value))
    return "" if value is None else str(value).strip()


def _surnames(authors: Any) -> list[str]:
    if isinstance(authors, list):
        names = list(map(_text, authors))
    else:
        names = re.split(r"[;|]| and ", _text(authors))
    listed = [name.strip() for name in names[0].split(",")]
    # Commas part the authors of "Vale I., Orrin T." and "Ines Vale, Tom Orrin", but not "Vale, I.".
    # The last of three or more may be a group, in one word.
    if len(names) == 1 and all(
        " " in name and ("." not in name[:3] or name[-1] != ".")
        for name in listed[: max(2, len(listed) - 1)]
    ):
        names = listed
    return [surname_of(name) for name in names if name.strip()]
