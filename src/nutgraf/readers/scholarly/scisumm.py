"""The papers of CL-SciSumm and ScisummNet."""

import html
import re
from typing import Any

from nutgraf.readers.markup.trees import parse_xml, text_of
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document, Paper


def read(source: Source) -> list[Document]:
    root = parse_xml(source.text())
    parts = [
        ("Abstract" if part.tag == "ABSTRACT" else part.get("title", "").strip(), _text(part), 1)
        for part in root.xpath("ABSTRACT | SECTION")
    ]
    return [Paper.from_sections(source.name, parts, title=text_of(root.find("S")) or None)]


def _text(section: Any) -> str:
    # The release's own sentence cuts fall after "et al." and the like, so they are made afresh.
    return unescaped(" ".join(text_of(sentence) for sentence in section.iter("S")))


def unescaped(text: str) -> str:
    """The release has entities that were escaped twice, and some with a space after the &."""
    return html.unescape(re.sub(r"& (?=(?:quot|amp|apos|lt|gt);)", " &", html.unescape(text)))
