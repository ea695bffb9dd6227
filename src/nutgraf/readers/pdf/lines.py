"""The lines of a PDF, with where each stands and how large it is."""

import ctypes
import math
import re
import threading
import unicodedata
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from nutgraf.errors import InputError
from nutgraf.text.citations import FORMULA

SOFT_HYPHEN = "\x02"
"""pdfium's mark for a hyphen at the end of a line."""
RAISED = re.compile("\ue000([^\ue001]*)\ue001")
"""Superscript numbers: footnote marks, or citations."""

_WORD = re.compile(rf"[^ \r\n{SOFT_HYPHEN}]+{SOFT_HYPHEN}?")
_TRAILING_NUMBER = re.compile(r"(?<!\d)\d{1,3}(?:[,–-]\d{1,3})*(?=[.,;]?\Z)")
_UNMAPPED = re.compile("[\x00\x01\x03-\x1f\x7f-\x9f\ud800-\udfff\ue002-\uf8ff\ufffd-\uffff]")
_LOOSE_ACCENT = re.compile("([¨´ˆ˜¸ˇ])([a-zA-Zı])")
_COMBINING = dict(zip("¨´ˆ˜¸ˇ", "\u0308\u0301\u0302\u0303\u0327\u030c", strict=True))
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_RUN_IN = re.compile(r"(?!Abstract|Acknowledg|Keyword)[A-Z][a-z]+(?: [A-Za-z(),-]+){0,5}[.:]?")
_WIDE_GAP = 1.6  # in ems: more than justified text ever has
# PDFium is not thread-safe, even across documents. Closing is a call like any other, so it is
# done under the lock too, and never left to the garbage collector.
_PDFIUM_LOCK = threading.Lock()


@dataclass
class Line:
    text: str
    """A tab stands for a gap as wide as that between the cells of a table."""
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool


def read_lines(data: bytes) -> list[Line]:
    try:
        with _PDFIUM_LOCK, pypdfium2.PdfDocument(data) as document:
            lines = []
            for number, page in enumerate(document):
                with closing(page), closing(page.get_textpage()) as text_page:
                    lines += _page_lines(text_page, number)
            return lines
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise InputError("the PDF is encrypted; save a copy without the password") from None
        raise InputError("the PDF is damaged or cut short") from None


def _page_lines(page: Any, number: int) -> list[Line]:
    """In the order in which the page draws them, which follows its columns."""
    # A character at a time, because get_text_range() drops some and the indices would slip.
    codes = (pdfium.FPDFText_GetUnicode(page, index) for index in range(page.count_chars()))
    text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    rows: list[list[Line]] = []
    for match in _WORD.finditer(text):
        word = _word(page, match, number)
        if word is None:
            continue
        last = rows[-1][-1] if rows else None
        if last and _same_line(rows[-1][0], last, word):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [_joined(row) for row in rows]


def _word(page: Any, match: re.Match[str], number: int) -> Line | None:
    first, last = match.start(), match.end() - 1
    size, baseline, upright = _setting(page, first)
    if not upright:  # a stamp in the margin, or a label on an axis
        return None
    text = match[0]
    digits = _TRAILING_NUMBER.search(text)
    if digits and digits.start():
        small, height, _ = _setting(page, first + digits.start())
        if small < 0.85 * size and height > baseline + 0.15 * size:
            text = f"{text[: digits.start()]}\ue000{digits[0]}\ue001{text[digits.end() :]}"
    name = ctypes.create_string_buffer(100)
    pdfium.FPDFText_GetFontInfo(page, first, name, len(name), None)
    bold = bool(re.search(rb"Bold|Medi|BX|Black|Demi", name.value))
    left, right = page.get_charbox(first, loose=True)[0], page.get_charbox(last, loose=True)[2]
    return Line(text, number, left, right, baseline, size, bold)


def _setting(page: Any, index: int) -> tuple[float, float, bool]:
    """A character's size on the page, its baseline, and whether it is upright."""
    matrix, x, y = pdfium.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetMatrix(page, index, matrix)
    pdfium.FPDFText_GetCharOrigin(page, index, x, y)
    size = pdfium.FPDFText_GetFontSize(page, index) * math.hypot(matrix.a, matrix.b)
    return round(abs(size), 1), y.value, abs(matrix.a) >= abs(matrix.b)


def _same_line(first: Line, last: Line, word: Line) -> bool:
    size = max(first.size, last.size, word.size, 6)
    level = min(abs(word.baseline - other.baseline) for other in (first, last)) < 0.6 * size
    return level and not last.text.endswith(SOFT_HYPHEN)


def _without_run_in_heading(words: list[Line]) -> list[Line]:
    """A few bold words before a paragraph's first sentence would read as part of it."""
    count = next((index for index, word in enumerate(words) if not word.bold), 0)
    heading = " ".join(word.text for word in words[:count])
    return words[count:] if _RUN_IN.fullmatch(heading) and words[count].text.istitle() else words


def _joined(words: list[Line]) -> Line:
    sizes: Counter[float] = Counter()
    for word in words:
        sizes[word.size] += len(word.text)
    left = min(word.left for word in words)
    # Bitmap fonts report a size near 0. Beside real text they are mathematics.
    size = max(sizes, key=lambda size: (size > 2, sizes[size]))
    main = [word for word in words if word.size == size]
    words, pieces = _without_run_in_heading(words), []
    for before, word in zip([None, *words], words, strict=False):
        text, gap = word.text, word.left - before.right if before else 0
        raised = word.size < 0.85 * size and word.baseline > main[0].baseline + 0.15 * size
        if _UNMAPPED.search(text) or word.size <= 2 < size:
            text = FORMULA
        elif raised and _TRAILING_NUMBER.fullmatch(text):
            pieces.append(f"\ue000{text}\ue001")
            continue
        wide = before and min(before.size, word.size) > 2 and gap > _WIDE_GAP * size
        pieces += ["\t" if wide else " ", text]
    text = "".join(pieces).strip().translate(_LIGATURES)
    text = _LOOSE_ACCENT.sub(lambda m: m[2].replace("ı", "i") + _COMBINING[m[1]], text)
    return Line(
        text=unicodedata.normalize("NFC", text),
        page=words[0].page,
        left=left,
        right=max(word.right for word in words),
        baseline=main[0].baseline,
        size=size,
        bold=all(word.bold for word in main),
    )
