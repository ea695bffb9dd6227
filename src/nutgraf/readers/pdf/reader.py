"""PDF with a text layer."""

import dataclasses

from nutgraf.errors import InputError
from nutgraf.readers.notation import scripts
from nutgraf.readers.outline import Block, assemble, with_notes
from nutgraf.readers.pdf.layout import Layout, without_running_heads
from nutgraf.readers.pdf.lines import read_lines
from nutgraf.readers.pdf.mending import Mender
from nutgraf.readers.source import Source
from nutgraf.text.citations import DOI, NUMERIC
from nutgraf.types.documents import Document, Paper

_FEWEST_LETTERS = 10  # a scan may still have a stamp or a page number as text
_LINES_JUDGED = 500


def read(source: Source) -> list[Document]:
    every_line = read_lines(source.data)
    lines = without_running_heads(every_line) or every_line
    opening = "".join(line.text for line in lines[:_LINES_JUDGED])
    if sum(map(str.isalpha, opening)) < _FEWEST_LETTERS:
        raise InputError("the PDF has no text layer; a scan needs OCR first")
    layout = Layout(lines)
    blocks = layout.blocks()
    whole = "\n".join(block.text for block in blocks)
    mender = Mender(whole)
    # Raised numbers cite works in a paper that has many of them and no brackets. Otherwise they
    # mark footnotes.
    bracketed = len(NUMERIC.findall(whole))
    raised = len(NUMERIC.findall(scripts.settled(whole, cites=True))) - bracketed
    cites = raised > bracketed and "\n1. " in whole.replace("\t", " ")

    def clean(text: str) -> str:
        return mender.mended(scripts.settled(text, cites=cites))

    blocks = [Block(clean(block.text), block.level) for block in blocks]
    notes = map(clean, layout.joined(layout.notes))
    asides = map(clean, layout.joined(layout.asides))
    document = assemble(source.name, with_notes(blocks, notes, asides), clean(layout.title))
    if isinstance(document, Paper) and not document.doi:
        # Publishers print it in the first page's margin, which was left out of the text.
        first_page = " ".join(line.text for line in every_line if line.page == 0)
        if len({*DOI.findall(first_page)}) == 1 and any(line.page for line in lines):
            document = dataclasses.replace(document, doi=DOI.findall(first_page)[0])
    return [document]
