"""Headings and paragraphs, as a structured format gives them, to a Document."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple

from nutgraf.core.documents import Document
from nutgraf.readers.papers import with_paper_details


class Block(NamedTuple):
    text: str
    level: int = 0
    """A heading's level, from 1. 0 for a paragraph."""


def parts(blocks: Iterable[Block]) -> list[tuple[str, str, int]]:
    """(heading, text, level) for each section."""
    sections: list[tuple[str, list[str], int]] = [("", [], 1)]
    for block in blocks:
        text = " ".join(block.text.split())
        if text and block.level:
            sections.append((text, [], block.level))
        elif text:
            sections[-1][1].append(text)
    return [(head, "\n\n".join(body), level) for head, body, level in sections if head or body]


def assemble(
    name: str, blocks: Iterable[Block], title: str | None = None, date: datetime.date | None = None
) -> Document:
    title = " ".join(title.split()) if title else None
    return with_paper_details(Document.from_sections(name, parts(blocks), title=title, date=date))
