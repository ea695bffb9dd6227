"""Records with named fields, from a table, JSON or Python, to a document each."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import Any

from nutgraf.errors import InputError, remedy, warn
from nutgraf.readers.dates import parse_times
from nutgraf.readers.markup.fragments import html_text, is_html
from nutgraf.readers.records.fields import (
    ROLES,
    SHORTEST_PROSE,
    flat,
    has_role,
    place_of,
    plain_name,
)
from nutgraf.readers.records.papers import entry_of, is_paper_record
from nutgraf.readers.scholarly.abstracts import to_papers
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document

_KEY = re.compile(r"[_ -](?i:id)\Z|[a-z]I[dD]\Z")
Row = Mapping[str, Any]

# Lengths are in characters, which serves scripts without spaces too.
_SHORTEST_TEXT = 12
_LONGEST_SOURCE = 200


def to_row_documents(rows: Sequence[Mapping[Any, object]], source: Source) -> list[Document]:
    """A document for each row, in order; one with no text gets an empty one.

    Of `source`, only the name and the options are used.
    """
    return flat_row_documents([flat(row) for row in rows], source) if rows else []


def flat_row_documents(rows: Sequence[Row], source: Source) -> list[Document]:
    names = list(dict.fromkeys(chain.from_iterable(rows)))
    wanted = source.options.text_column
    if has_abstracts(names, source):
        return paper_documents(rows, source)
    column = _named_column(names, wanted) if wanted else _text_column(rows, names)
    texts = _texts(
        rows, column, [*_with_role(names, "text"), *_with_role(names, "summary")], source
    )
    # In {"user": {"id": ...}} the id is not the document's.
    places = ("", place_of(column)[0])
    beside = [name for name in names if name != column and place_of(name)[0] in places]
    columns = {role: _with_role(beside, role) for role in ROLES}

    columns["id"] = columns["id"] or _key_column(rows, beside)

    def cells(role: str) -> list[str]:
        return _first_filled(rows, columns[role])

    dates = parse_times(cells("date"), source.name)
    times = dates
    if columns["published"][:1] not in ([], columns["date"][:1]):
        times = parse_times(cells("published"), source.name)
    titles = _without_markup(cells("title"), columns["title"])
    details = zip(
        cells("id"), texts, titles, dates, times, cells("source"), cells("url"), strict=True
    )
    return [
        Document(
            name or f"{source.name}#{number}",
            text,
            title or None,
            dated.date or timed.date,
            source=outlet if outlet and len(outlet) <= _LONGEST_SOURCE else None,
            url=url or None,
            published=timed.published or dated.published,
        )
        for number, (name, text, title, dated, timed, outlet, url) in enumerate(details, start=1)
    ]


def has_abstracts(names: Collection[str], source: Source) -> bool:
    """Whether these are the fields of a list of papers, and no other text is there or wanted."""
    if wanted := source.options.text_column:
        return is_paper_record(names) and is_paper_record(["title", wanted])
    return is_paper_record(names) and not any(has_role(name, "text") for name in names)


def paper_documents(rows: Sequence[Row], source: Source) -> list[Document]:
    names = list(dict.fromkeys(chain.from_iterable(rows)))
    ids = _first_filled(rows, _with_role(names, "id") or _key_column(rows, names))
    ids = [name or f"{source.name}#{number}" for number, name in enumerate(ids, start=1)]
    return to_papers(list(map(entry_of, rows)), source.name, ids)


def _key_column(rows: Sequence[Row], names: Sequence[str]) -> list[str]:
    """A first field such as `review_id`, if it tells the rows apart."""
    if not (names and _KEY.search(names[0])):
        return []
    values = {str(row.get(names[0])) for row in rows}
    return [names[0]] if len(values) == len(rows) else []


def _with_role(names: Sequence[str], role: str) -> list[str]:
    """The likeliest first."""
    ranked = []
    for name in names:
        parent, own = place_of(name)
        for spelling, nested in ((plain_name(name), False), (own, bool(parent))):
            if spelling in ROLES[role]:
                ranked.append((nested, ROLES[role].index(spelling), name))
                break
    return [name for *_, name in sorted(ranked, key=lambda entry: entry[:2])]


def _first_filled(rows: Sequence[Row], names: Sequence[str]) -> list[str]:
    """Records need not agree on a field's name."""
    cells = [""] * len(rows)
    for name in names:
        for index, row in enumerate(rows):
            if not cells[index] and row.get(name) is not None:
                cells[index] = str(row[name]).strip()
    return cells


def _named_column(names: Sequence[str], wanted: str) -> str:
    plain = plain_name(wanted)
    found = [name for name in names if name == wanted]
    found += [name for name in names if plain_name(name) == plain]
    found += [name for name in names if place_of(name)[1] == plain]
    if not found:
        raise InputError(f"no column '{wanted}'; there are {', '.join(names)}")
    return found[0]


def _text_column(rows: Sequence[Row], names: Sequence[str]) -> str:
    named = {name: _mean_length(rows, name) for name in _with_role(names, "text")}
    for name, length in named.items():
        if length >= _SHORTEST_TEXT and plain_name(name) == "text":
            return name
        # A "message" is as often a status line, and a "story" a label.
        rivals = names if place_of(name)[1] in ("message", "story", "article") else named
        if length >= _SHORTEST_TEXT and all(_mean_length(rows, r) <= 3 * length for r in rivals):
            return name
    ranked = sorted(((_mean_length(rows, name), name) for name in names), reverse=True)
    ranked = [entry for entry in ranked if not has_role(entry[1], "url")]
    if not ranked or ranked[0][0] < SHORTEST_PROSE:
        if filled := [name for name, length in named.items() if length]:
            return filled[0]
        worded = [name for length, name in ranked if length >= _SHORTEST_TEXT]
        if len(worded) == 1 and not has_role(worded[0], *ROLES):  # short answers or reviews
            return worded[0]
        raise InputError(
            f"no column of text among {', '.join(names)}; {on_the_column('name one with')}"
        )
    (longest, column), *others = ranked
    for length, rival in others:  # two that no record has together are each their records' text
        if length > 0.6 * longest and any(column in row and rival in row for row in rows):
            raise InputError(
                f"the text could be '{column}' or '{rival}'; {on_the_column('name it with')}"
            )
    return column


def _mean_length(rows: Sequence[Row], name: str) -> float:
    """Over the records that have the field. A link or a key has no spaces, and is no text."""
    cells = [row[name] for row in rows if name in row]
    texts = [c for c in cells if isinstance(c, str) and (" " in c or not c.isascii())]
    return sum(map(len, texts)) / len(cells)


def _texts(rows: Sequence[Row], column: str, others: Sequence[str], source: Source) -> list[str]:
    values = [row.get(column) for row in rows]
    lost = []
    for index, row in enumerate(rows):
        if values[index]:
            continue
        if not source.options.text_column:
            if other := next(filter(None, map(row.get, others)), None):
                values[index] = other
            elif column not in row:
                values[index] = _only_prose(row)
        if not values[index] and (column not in row or _only_prose(row)):
            lost.append(index + 1)
    if lost:
        count = f" or in {len(lost) - 1} more" if len(lost) > 1 else ""
        warn(f"{source.name}: no '{column}' in record {lost[0]}{count}; {on_the_column('see')}")
    return _without_markup(["" if value is None else str(value) for value in values], [column])


def _without_markup(cells: list[str], names: Sequence[str]) -> list[str]:
    if any(plain_name(name).endswith(("html", "rendered")) for name in names):
        return list(map(html_text, cells))
    return [html_text(cell) if "<" in cell and is_html(cell) else cell for cell in cells]


def _only_prose(row: Row) -> str | None:
    found = [
        value
        for name, value in row.items()
        if _mean_length([row], name) >= SHORTEST_PROSE and not has_role(name, *ROLES)
    ]
    return found[0] if len(found) == 1 else None


def on_the_column(verb: str) -> str:
    """What to do when the text is not found where it is."""
    in_a_page = "call the column that you want “text”, and add the file again"
    return remedy(f"{verb} --text-column", in_a_page=in_a_page)
