"""Records with named fields, from a table or from JSON, to a document each."""

import re
from collections.abc import Mapping, Sequence

from nutgraf.core.documents import Document
from nutgraf.errors import InputError
from nutgraf.readers.dates import parse_dates
from nutgraf.readers.source import Source

ROLES = {
    "text": "text body content fulltext articletext articlebody contenttext contenthtml article "
    "story message metin içerik",
    "title": "title headline subject heading başlık",
    "date": "date published publishedat publisheddate publicationdate datepublished pubdate "
    "datetime timestamp createdat tarih",
    "id": "id docid documentid articleid url link",
}
_PROSE_WORDS = 5
_HTML = re.compile(r"</(?:p|div|li)>|<br ?/?>")


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold().replace("i̇", "i"))


def to_row_documents(rows: Sequence[Mapping[str, object]], source: Source) -> list[Document]:
    names = list(dict.fromkeys(name for row in rows for name in row))
    by_plain_name = {plain_name(name): name for name in reversed(names)}
    column = {
        role: next((by_plain_name[name] for name in known.split() if name in by_plain_name), None)
        for role, known in ROLES.items()
    }
    if wanted := source.options.text_column:
        column["text"] = wanted if wanted in names else by_plain_name.get(plain_name(wanted))
        if column["text"] is None:
            raise InputError(f"no column '{wanted}'; there are {', '.join(names)}")
    elif column["text"] is None or not _mean_words(rows, column["text"]) >= 2:
        column["text"] = _wordiest(rows, names)

    def cells(role: str) -> list[str]:
        values = (row.get(name) if (name := column[role]) is not None else None for row in rows)
        return ["" if value is None else str(value) for value in values]

    fields = zip(
        cells("id"), cells("text"), cells("title"), parse_dates(cells("date")), strict=True
    )
    return [
        Document(
            name.strip() or f"{source.name}#{number}", _prose(text), title.strip() or None, date
        )
        for number, (name, text, title, date) in enumerate(fields, start=1)
    ]


def _prose(text: str) -> str:
    if not _HTML.search(text):
        return text
    from nutgraf.readers.markup import fragment_text

    return fragment_text(text)


def _mean_words(rows: Sequence[Mapping[str, object]], name: str) -> float:
    """By length, which serves scripts without spaces too."""
    return sum(len(cell) for row in rows if isinstance(cell := row.get(name), str)) / 6 / len(rows)


def _wordiest(rows: Sequence[Mapping[str, object]], names: list[str]) -> str:
    ranked = sorted(((_mean_words(rows, name), name) for name in names), reverse=True)
    if not ranked or ranked[0][0] < _PROSE_WORDS:
        raise InputError(f"no column of text among {', '.join(names)}; name one with --text-column")
    if len(ranked) > 1 and ranked[1][0] > 0.6 * ranked[0][0]:
        raise InputError(
            f"the text could be '{ranked[0][1]}' or '{ranked[1][1]}'; name it with --text-column"
        )
    return ranked[0][1]
