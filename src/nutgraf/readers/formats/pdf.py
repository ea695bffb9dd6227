"""PDF with a text layer."""

import dataclasses
import re

from nutgraf.core.documents import Document, Paper
from nutgraf.errors import InputError
from nutgraf.readers.outline import Block, assemble
from nutgraf.readers.pdf.layout import Layout, without_running_heads
from nutgraf.readers.pdf.lines import RAISED, SOFT_HYPHEN, read_lines
from nutgraf.readers.source import Source
from nutgraf.text.citations import DOI, NUMERIC
from nutgraf.text.languages import Language, detect_language

_BROKEN_WORD = re.compile(rf"(?<!\w)(\w*)[{SOFT_HYPHEN}\u00ad-]\n(\w*)")
_KNOWN_WORD = 1e-6


def read(source: Source) -> list[Document]:
    every_line = read_lines(source.data)
    lines = without_running_heads(every_line) or every_line
    if sum(map(str.isalpha, "".join(line.text for line in lines[:500]))) < 10:
        raise InputError("the PDF has no text layer; a scan needs OCR first")
    layout = Layout(lines)
    blocks = layout.blocks()
    whole = "\n".join(block.text for block in blocks)
    words, language = set(re.findall(r"\w+(?:-\w+)?", whole.lower())), detect_language([whole])
    # Raised numbers cite works in a paper that has many of them and no brackets. Otherwise they
    # mark footnotes.
    cites = len(RAISED.findall(whole)) > len(NUMERIC.findall(whole)) and "\n1. " in whole.replace(
        "\t", " "
    )

    def clean(text: str) -> str:
        text = _BROKEN_WORD.sub(lambda match: _rejoined(match, words, language), text)
        return RAISED.sub(r"[\1]" if cites else "", text).replace(SOFT_HYPHEN, "-")

    document = assemble(
        source.name, [Block(clean(b.text), b.level) for b in blocks], clean(layout.title)
    )
    if isinstance(document, Paper) and not document.doi:
        # Publishers print it in the first page's margin, which was left out of the text.
        first_page = " ".join(line.text for line in every_line if line.page == 0)
        if len({*DOI.findall(first_page)}) == 1 and any(line.page for line in lines):
            document = dataclasses.replace(document, doi=DOI.findall(first_page)[0])
    return [document]


def _rejoined(match: re.Match[str], words: set[str], language: Language) -> str:
    """A word broken at a line's end keeps its hyphen if it is a compound: "sentence-based"."""
    head, tail = match.groups()
    joined, compound = f"{head}{tail}", f"{head}-{tail}"
    if joined.lower() in words:
        return joined
    if compound.lower() in words or not (head[-1:].isalpha() and tail[:1].islower()):
        return compound
    whole, *halves = language.everyday_frequencies([language.fold(w) for w in (joined, head, tail)])
    in_a_chain = match.string.endswith("-", 0, match.start())  # state-of-the-art
    both_words = min(halves) >= _KNOWN_WORD and (in_a_chain or min(len(head), len(tail)) > 3)
    return compound if both_words and whole < _KNOWN_WORD else joined
