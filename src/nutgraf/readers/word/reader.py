"""Word files (DOCX)."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import docx
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from lxml import etree

from nutgraf.core import limits
from nutgraf.errors import InputError
from nutgraf.readers.grids import holds_data, table_lines
from nutgraf.readers.notation import scripts, symbol_font
from nutgraf.readers.notation.equations import from_omml
from nutgraf.readers.outline import Block, assemble, has_bibliography, table_block, with_notes
from nutgraf.readers.source import Source
from nutgraf.readers.transcripts.cues import transcript
from nutgraf.readers.transcripts.exports import cues_in_text
from nutgraf.readers.word.styles import Format, Styles, W
from nutgraf.readers.word.tables import grid_of
from nutgraf.text import sections
from nutgraf.text.citations import FORMULA
from nutgraf.types.documents import Document

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_NOT_PROSE = re.compile(
    r"toc ?\d|toc heading|contents \d|subtitle|(?:source |html )?code(?: ?block)?"
    r"|(?:html )?preformatted(?: text)?"
)
# Tracked deletions, a word's reading above it, and the second copy of a drawing.
_NOT_SHOWN = ("del", "moveFrom", "rt", "pPr", "sdtPr", "txbxContent", "Fallback")
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": " ", "noBreakHyphen": "-"}
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]+")
_LONGEST_HEADING = 25  # words
_LONGEST_WITH_A_STOP = 8  # words, of a heading that ends as a sentence does
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    OpcError,
    etree.LxmlError,
    KeyError,
    ValueError,
    RuntimeError,
)
_SHOWN = "[not(ancestor::*[local-name()='Fallback'])]"


class Paragraph(NamedTuple):
    style: Format
    text: str


def read(source: Source) -> list[Document]:
    contents, notes = _unpacked(source.data)
    title = None
    blocks: list[Block] = []
    captions = []
    caption_above = ""
    for content in contents:
        if isinstance(content, Block):
            blocks.append(content._replace(text=caption_above))
            caption_above = ""
            continue
        style, text = content
        caption_above = text if style.name.endswith("caption") else ""
        if style.name == "title" and title is None:
            title = scripts.settled(text)
        elif caption_above:
            captions.append(text)
        elif text.strip() and not _NOT_PROSE.fullmatch(style.name):
            if style.name == "abstract" and Block("Abstract", 1) not in blocks:
                blocks.append(Block("Abstract", 1))
            blocks.append(Block(text, _level(style, text)))
    lines = [line for block in blocks for line in (scripts.settled(block.text), *block.rows)]
    if cues := cues_in_text("\n".join(lines)):
        return [transcript(source.name, cues, title)]
    cites = has_bibliography(blocks)
    blocks = with_notes(blocks, notes, captions)
    blocks = [block._replace(text=scripts.settled(block.text, cites=cites)) for block in blocks]
    return [assemble(source.name, blocks, title)]


def _unpacked(data: bytes) -> tuple[list[Paragraph | Block], list[str]]:
    """The body's paragraphs and data tables, and the footnotes."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) <= limits.FILE_BYTES:
                return list(_contents(data)), list(_footnotes(archive))
    except _DAMAGE:
        raise InputError("not a Word file, or a damaged or encrypted one") from None
    raise InputError(f"expands past the limit of {limits.FILE_BYTES // 2**20} MB for one file")


def _level(style: Format, text: str) -> int:
    if not style.level:
        return 1 if sections.is_usual(text.strip()) else 0
    # Contracts number their clauses with heading styles. A heading is not summarized.
    words = len(text.split())
    longest = _LONGEST_WITH_A_STOP if text.rstrip().endswith(".") else _LONGEST_HEADING
    return 0 if words > longest else style.level


def _contents(data: bytes) -> Iterator[Paragraph | Block]:
    """The data tables, and the paragraphs of the body, its other tables, its content controls and
    its text boxes."""
    document: Any = docx.Document(io.BytesIO(data))
    styles = Styles(document.styles.element)
    style = Format()
    text = ""
    in_data_tables: set[Any] = set()
    for element in document.element.body.xpath(f"(.//w:p | .//w:tbl){_SHOWN}"):
        if element.tag == f"{W}tbl":
            grid = grid_of(element, partial(_cell_text, styles=styles))
            if element.find(f".//{W}tbl") is None and holds_data(grid):
                in_data_tables.update(element.iter(f"{W}p"))
                yield table_block(table_lines(grid))
        elif element not in in_data_tables:
            style = styles.of_paragraph(element.find(f"{W}pPr"))
            text += "".join(_pieces(element, style, styles))
            if not _runs_on(element):
                yield Paragraph(style, text)
                text = ""
    yield Paragraph(style, text)


def _cell_text(cell: Any, styles: Styles) -> str:
    texts = []
    for paragraph in cell.iter(f"{W}p"):
        style = styles.of_paragraph(paragraph.find(f"{W}pPr"))
        texts.append("".join(_pieces(paragraph, style, styles)))
    return scripts.settled(" ".join(texts))


def _footnotes(archive: zipfile.ZipFile) -> Iterator[str]:
    for name in ("word/footnotes.xml", "word/endnotes.xml"):
        if name in archive.namelist():
            for paragraph in parse_xml(archive.read(name)).iter(f"{W}p"):
                yield "".join(piece.text or "" for piece in paragraph.iter(f"{W}t"))


def _runs_on(paragraph: Any) -> bool:
    """Whether a paragraph's end is deleted or hidden, or it is only a drop capital's frame."""
    frame = paragraph.find(f"{W}pPr/{W}framePr")
    if frame is not None and frame.get(f"{W}dropCap") in ("drop", "margin"):
        return True
    if paragraph.find(f"{W}pPr/{W}rPr/{W}specVanish") is not None:  # the end of a run-in heading
        return False
    return any(
        mark.tag in (f"{W}del", f"{W}moveFrom", f"{W}vanish") and mark.get(f"{W}val") is None
        for mark in paragraph.iterfind(f"{W}pPr/{W}rPr/*")
    )


def _pieces(parent: Any, style: Format, styles: Styles) -> Iterator[str]:
    for child in parent.iterchildren(etree.Element):
        if child.tag == f"{W}r":
            yield _run(child, styles.of_run(child.find(f"{W}rPr"), style), styles)
        elif child.tag == f"{_MATH}oMath":
            yield from_omml(child)
        elif child.tag == f"{_MATH}oMathPara":
            yield f" {' '.join(_pieces(child, style, styles))} "
        elif child.tag.rpartition("}")[2] not in _NOT_SHOWN:
            yield from _pieces(child, style, styles)


def _run(run: Any, style: Format, styles: Styles) -> str:
    if style.hidden or style.struck:
        return ""
    text = ""
    for child in run.iterchildren(etree.Element):
        name = child.tag.rpartition("}")[2]
        if name == "t":
            text += _in_font(child.text or "", style.font)
        elif name == "sym":
            code = int(child.get(f"{W}char", "F000"), 16)
            font = child.get(f"{W}font", "")
            text += _in_font(chr(code), font)
        elif name == "ruby":
            text += "".join(_pieces(child, style, styles))
        elif name == "object":  # an equation of MathType or the old editor, as a picture
            text += FORMULA
        elif name in ("footnoteReference", "endnoteReference"):
            return text  # what follows in the run is the note's own mark
        else:
            text += _CHARACTERS.get(name, "")
    if style.script == "superscript":
        return scripts.raised(text)
    return scripts.lowered(text) if style.script == "subscript" else text


def _in_font(text: str, font: str) -> str:
    if font == "Symbol":
        text = text.replace("\xa0", " ").translate(symbol_font.ANY_CODE)
    return text if text.isascii() else _PRIVATE_USE.sub(FORMULA, text)
