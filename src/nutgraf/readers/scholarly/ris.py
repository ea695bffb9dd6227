"""RIS, which every reference manager exports, and Web of Science's own tagged text."""

import re
from collections.abc import Iterator
from typing import Any

import rispy

from nutgraf.readers.markup.fragments import html_text
from nutgraf.readers.metadata import day_in, surname_of, year_in
from nutgraf.readers.scholarly.abstracts import Entry, abstract_blocks, to_papers, unix_lines
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document

_TAGS = "TY PT AB N2 TI T1 AU A1 CA PY Y1 DA DO DI UR T2 JF JO JA SO M3 DT".split()
Record = dict[str, list[str]]


def read(source: Source) -> list[Document]:
    text = unix_lines(source.text())
    if start := re.search(r"^[ \t]*TY([ \t]+)[-–—]", text, re.MULTILINE):
        # Some sites indent the tags, or write one space in place of two. Word lengthens the dash.
        text = re.sub(rf"(?m)^[ \t]*([A-Z][A-Z\d]){start[1]}[-–—](?:[ \t]|$)", r"\1  - ", text)
        records = _records(text, "TY  - ", "ER  - ", rispy.RisParser)
    else:
        records = _records(text, "PT ", "ER", rispy.WokParser)
    return to_papers([_entry(record) for record in records], source.name)


def _records(text: str, start: str, end: str, parser: Any) -> Iterator[Record]:
    """Each is parsed alone and given an end, since rispy drops a record that lacks one. Every
    tag is a list, since rispy otherwise keeps only the first of two AB lines."""
    reader = parser(mapping={tag: tag for tag in _TAGS}, list_tags=_TAGS, skip_unknown_tags=True)
    reader.delimiter_map = {}
    for record in re.split(rf"(?m)^(?={start})", text)[1:]:
        yield from reader.parse(f"{record}\n{end}")


def _entry(record: Record) -> Entry:
    def lines(*tags: str) -> list[str]:
        return next((record[tag] for tag in tags if any(record.get(tag, ()))), [])

    # Web of Science's DA is the day of the export.
    dates = lines("PY") + lines("Y1")
    if "TY" in record:
        dates += lines("DA")
    year = year_in(" ".join(dates))
    days = [date for date in dates if day_in(date) and year_in(date) == year]
    addresses = " ".join(lines("UR"))
    return Entry(
        abstract_blocks("\n".join(lines("AB", "N2"))),
        title=html_text(" ".join(lines("TI", "T1"))),
        surnames=[surname_of(name) for name in lines("AU", "A1")],
        date=days[0] if days else str(year),
        doi=" ".join(lines("DO", "DI") or re.findall(r"doi\.org/\S+", addresses)),
        url=addresses,
        journal=" ".join(lines("T2", "JF", "JO", "JA", "SO")).strip(),
        status=" ".join(lines("M3", "DT")),
    )
