"""A document's data tables. Each is a section after the running text, with a row on each line."""

from typing import NamedTuple

from nutgraf.text.layout import Span, lines
from nutgraf.text.sections import is_table_heading
from nutgraf.types.documents import Document

CELL_SEPARATOR = " | "


class Table(NamedTuple):
    section: int
    """Its index in the document's sections."""
    caption: str
    """Its caption, or else the heading that it stood under, or else ''."""
    header: Span
    rows: list[Span]


def tables_of(document: Document) -> list[Table]:
    tables = []
    for index, section in enumerate(document.sections):
        if not is_table_heading(section.heading):
            continue
        spans = lines(document.text, section.start, section.end)
        # A writer may give prose such a heading, but its paragraphs have blank lines between them.
        if len(spans) > 1 and "\n\n" not in document.text[section.start : section.end]:
            caption = section.heading.partition(": ")[2]
            tables.append(Table(index, caption, header=spans[0], rows=spans[1:]))
    return tables


def text_before_tables(document: Document) -> str:
    """The text by which to judge a document's language and genre."""
    tables = tables_of(document)
    if not tables:
        return document.text
    return document.text[: tables[0].header[0]].removesuffix("\n\n")
