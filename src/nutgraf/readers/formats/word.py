"""Word files (DOCX)."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from lxml import etree

from nutgraf.core import limits
from nutgraf.core.documents import Document
from nutgraf.errors import InputError
from nutgraf.readers.outline import Block, assemble
from nutgraf.readers.source import Source
from nutgraf.text import sections

_HEADING_STYLE = re.compile(r"Heading (\d)")
_NOT_PROSE = re.compile(r"caption|toc|code|subtitle", re.IGNORECASE)
# Paragraphs of the body, its tables and its content controls, but not of text boxes.
_PARAGRAPHS = ".//w:p[not(ancestor::w:txbxContent)]"
# Tracked insertions count, and tracked deletions, which are w:delText, do not.
_TEXT = ".//w:r[not(ancestor::w:txbxContent or ancestor::w:moveFrom)]"


def read(source: Source) -> list[Document]:
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        paragraphs = [] if size > limits.FILE_BYTES else list(_paragraphs(source.data))
    except (
        zipfile.BadZipFile,
        zlib.error,
        OpcError,
        etree.LxmlError,
        KeyError,
        ValueError,
        RuntimeError,
    ):
        raise InputError("not a Word file, or a damaged or encrypted one") from None
    if size > limits.FILE_BYTES:
        raise InputError(f"expands past the limit of {limits.FILE_BYTES // 2**20} MB for one file")
    title, blocks = None, []
    for style, text in paragraphs:
        heading = _HEADING_STYLE.match(style)
        if style == "Title" and title is None:
            title = text
        elif not _NOT_PROSE.search(style):
            blocks.append(Block(text, int(heading[1]) if heading else sections.is_usual(text)))
    return [assemble(source.name, blocks, title)]


def _paragraphs(data: bytes) -> Iterator[tuple[str, str]]:
    document: Any = docx.Document(io.BytesIO(data))
    names = {style.style_id: style.name or "" for style in document.styles}
    for element in document.element.body.xpath(_PARAGRAPHS):
        yield names.get(element.style, ""), "".join(run.text for run in element.xpath(_TEXT))
