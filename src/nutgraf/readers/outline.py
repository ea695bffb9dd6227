"""Headings and paragraphs, as a structured format gives them, to a Document."""

import datetime
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from nutgraf.readers.papers import with_paper_details
from nutgraf.text import sections
from nutgraf.text.sentences import QUESTION_MARKS, is_terminated
from nutgraf.text.words import count_words
from nutgraf.types.documents import Document

_SHORTEST_LEAD = 7  # words
_BLOCKS_AT_THE_TOP = 4  # a teaser, a byline and a date may stand above the lead


class Block(NamedTuple):
    text: str
    level: int = 0
    """A heading's level, from 1. 0 for a paragraph."""
    rows: tuple[str, ...] = ()
    """The lines of a data table, header first. Its `text` is then its caption."""


def table_block(rows: Sequence[str], caption: str = "") -> Block:
    if len(rows) < 2:  # a box around one line
        return Block("".join(rows))
    return Block(caption, rows=tuple(rows))


def parts(blocks: Iterable[Block]) -> list[tuple[str, str, int]]:
    """(heading, text, level) for each section. Data tables come last, and each is a section."""
    found: list[tuple[str, list[str], int]] = [("", [], 1)]
    tables: list[Block] = []
    for block in blocks:
        is_tidy = block.text.isprintable() and "  " not in block.text  # far quicker than a split
        text = block.text.strip() if is_tidy else " ".join(block.text.split())
        heading, paragraphs, _ = found[-1]
        if block.rows:
            tables.append(block._replace(text=text or heading))
        elif text and block.level:
            found.append((text, [], block.level))
        elif text:
            paragraphs.append(text)
    if tables and not any(paragraphs for _, paragraphs, _ in found):
        # With no running text, the rows are what there is to read.
        return [(table.text, "\n\n".join(table.rows), 1) for table in tables]
    prose = [(head, "\n\n".join(body), level) for head, body, level in found if head or body]
    return prose + [(_table_heading(table.text), "\n".join(table.rows), 1) for table in tables]


def _table_heading(caption: str) -> str:
    return f"{sections.TABLE}: {caption}" if caption else sections.TABLE


def with_lead_as_text(blocks: list[Block]) -> list[Block]:
    """A page may set its opening sentences as a heading, for the larger type."""
    top = [
        block._replace(level=0) if _is_statement(block.text) else block
        for block in blocks[:_BLOCKS_AT_THE_TOP]
    ]
    return top + blocks[_BLOCKS_AT_THE_TOP:]


def _is_statement(text: str) -> bool:
    """A heading may be a question, or a few words with a full stop."""
    is_question = text.rstrip().endswith(QUESTION_MARKS)
    return count_words(text) >= _SHORTEST_LEAD and is_terminated(text) and not is_question


def has_bibliography(blocks: Iterable[Block]) -> bool:
    return any(block.level and sections.is_bibliography(block.text) for block in blocks)


def with_notes(
    blocks: list[Block], footnotes: Iterable[str], asides: Iterable[str] = ()
) -> list[Block]:
    """What stands beside the running text, such as captions and boxes, goes in last sections.
    Where there is no running text, as on a slide, it is what there is to read."""
    has_text = any(block.text.strip() and not block.level and not block.rows for block in blocks)
    blocks = list(blocks)
    for heading, texts in ((sections.ASIDES, asides), (sections.FOOTNOTES, footnotes)):
        notes = [Block(text) for text in texts if text.strip()]
        if notes and has_text:
            blocks.append(Block(heading, 1))
        blocks += notes
    return blocks


def assemble(
    name: str,
    blocks: Iterable[Block],
    title: str | None = None,
    date: datetime.date | None = None,
    **fields: Any,
) -> Document:
    title = " ".join(title.split()) if title else None
    document = Document.from_sections(name, parts(blocks), title=title, date=date, **fields)
    return with_paper_details(document)
