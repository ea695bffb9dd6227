"""The words on a PDF's pages, with where each stands. Every call to PDFium is made here."""

import ctypes
import math
import re
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from nutgraf.errors import InputError
from nutgraf.readers.notation import symbol_font
from nutgraf.readers.notation.characters import with_whole_characters
from nutgraf.readers.pdf.brackets import with_brackets_turned
from nutgraf.readers.pdf.right_to_left import in_reading_order

SOFT_HYPHEN = "\x02"
"""pdfium's mark for a hyphen at the end of a line."""
TOUCHING = 0.1  # in ems; a smaller distance is none
LINE_REACH = 0.6  # in ems, between the baselines of words on one line
BITMAP_SIZE = 2  # points; only a bitmap font reports so little

_WORD = re.compile(rf"[^ \r\n{SOFT_HYPHEN}]+{SOFT_HYPHEN}?")
_BOLD = re.compile(rb"Bold|Medi|BX|Black|Demi")
_COMBINING = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛^~",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u0302\u0303",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_COMBINING))}]")
_LONGEST_LINE = 150  # characters
_READABLE = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},  # ﬁ
    # Adobe's private codes for small capitals and old-style figures are Latin-1's plus 0xF700.
    **{0xF700 + code: chr(code) for code in range(0x21, 0x100) if chr(code).isprintable()},
}
# TeX's bitmap fonts have no name and no map to Unicode. These are the codes of its T1 encoding.
_TEX_BITMAP = _READABLE | dict(
    zip(b"\x10\x11\x15\x16\x1b\x1c\x1d\x1e\x1f", "“ ” – — ff fi fl ffi ffl".split(), strict=True)
)
_SYMBOL = _READABLE | symbol_font.PRIVATE_USE | {ord("∆"): "Δ"}  # the letter, not the operator
# PDFium is not thread-safe, even across documents. Closing is a call like any other, so it is
# done under the lock too, and never left to the garbage collector.
_PDFIUM_LOCK = threading.Lock()
_FONT_NAME_BYTES = 100  # enough for the words that tell its weight
_OFF_CENTRE = 0.7  # of half a letter's width, at most, for its accent
_ACCENT_RISE = 0.5  # in ems; an accent further off belongs to another line


@dataclass(slots=True, eq=False)
class Word:
    """A word, or a part of one that is set differently from the rest, such as an exponent."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    attached: bool
    """Whether it follows the word before it without a space."""


class _Setting(NamedTuple):
    size: float
    baseline: float
    upright: bool
    bold: bool
    characters: dict[int, str]


def read_words(data: bytes) -> list[list[Word]]:
    """Each page's words in the order in which it draws them, which follows its columns."""
    try:
        with _PDFIUM_LOCK, pypdfium2.PdfDocument(data) as document:
            pages = []
            for page in document:
                with closing(page), closing(page.get_textpage()) as text_page:
                    pages.append(list(_Page(text_page.raw).words()))
            return pages
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise InputError("the PDF is encrypted; save a copy without the password") from None
        raise InputError("the PDF is damaged or cut short") from None


class _Page:
    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self._box = pdfium.FS_RECTF()
        self._settings: dict[bytes, _Setting] = {}

    def words(self) -> Iterator[Word]:
        # A character at a time, because get_text_range() drops some and the indices would slip.
        count = pdfium.FPDFText_CountChars(self._handle)
        codes = (pdfium.FPDFText_GetUnicode(self._handle, index) for index in range(count))
        text, places = self._with_accents_placed(
            "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
        )

        def extent(index: int) -> tuple[float, float]:
            return self._extent(places[index])

        text = in_reading_order(text, extent)
        text, places = with_brackets_turned(text, places, extent)
        for match in _WORD.finditer(text):
            attached = False
            start = match.start()
            for setting, length in self._runs(places[start : match.end()], match[0]):
                if setting.upright:  # not a stamp in the margin, or a label on an axis
                    part = text[start : start + length]
                    if not (part.isascii() and part.isprintable()):
                        part = _readable(part, setting)
                    yield Word(
                        text=part,
                        left=extent(start)[0],
                        right=extent(start + length - 1)[1],
                        baseline=setting.baseline,
                        size=setting.size,
                        bold=setting.bold,
                        attached=attached,
                    )
                attached = True
                start += length

    def _runs(self, places: Sequence[int], text: str) -> list[tuple[_Setting, int]]:
        """A word's stretches that are set alike, with their lengths."""
        first = self._setting(places[0])
        if text.isalpha() and text.isascii() and first is self._setting(places[-1]):
            return [(first, len(places))]  # as most words are
        return [(setting, len(list(run))) for setting, run in groupby(map(self._setting, places))]

    def _setting(self, index: int) -> _Setting:
        """The characters of one text object share it."""
        key = bytes(pdfium.FPDFText_GetTextObject(self._handle, index))
        if key not in self._settings:
            matrix = pdfium.FS_MATRIX()
            x = ctypes.c_double()
            y = ctypes.c_double()
            font = ctypes.create_string_buffer(_FONT_NAME_BYTES)
            pdfium.FPDFText_GetMatrix(self._handle, index, matrix)
            pdfium.FPDFText_GetCharOrigin(self._handle, index, x, y)
            pdfium.FPDFText_GetFontInfo(self._handle, index, font, len(font), None)
            size = pdfium.FPDFText_GetFontSize(self._handle, index) * math.hypot(matrix.a, matrix.b)
            size = round(abs(size), 1)
            name = font.value
            characters = _SYMBOL if re.search(b"Symbol|StandardSym", name) else _READABLE
            self._settings[key] = _Setting(
                size=size,
                baseline=y.value,
                upright=abs(matrix.a) >= abs(matrix.b),
                bold=bool(_BOLD.search(name)),
                characters=_TEX_BITMAP if not name and size > BITMAP_SIZE else characters,
            )
        return self._settings[key]

    def _extent(self, index: int) -> tuple[float, float]:
        pdfium.FPDFText_GetLooseCharBox(self._handle, index, self._box)
        return self._box.left, self._box.right

    def _with_accents_placed(self, text: str) -> tuple[str, Sequence[int]]:
        """TeX draws an accent apart from its letter, and it may come anywhere in the line's text.
        Gives the text with each put after its letter, and each character's index on the page."""
        if not _ACCENT.search(text):
            return text, range(len(text))
        cells = list(text)
        for accent in _ACCENT.finditer(text):
            at = accent.start()
            if (letter := self._letter_under(at, text)) is not None:
                cells[letter] = cells[letter].replace("ı", "i") + _COMBINING[accent[0]]
                cells[at] = ""
                self._close_up(cells, at)
        return "".join(cells), [index for index, cell in enumerate(cells) for _ in cell]

    def _letter_under(self, accent: int, text: str) -> int | None:
        middle = sum(self._extent(accent)) / 2
        setting = self._setting(accent)
        reach = 2 if text[accent] in "`^~" else _LONGEST_LINE  # code is full of these three
        for distance in range(1, reach):
            for index in (accent + distance, accent - distance):
                letter = text[index] if 0 <= index < len(text) else ""
                if not letter.isalpha() or letter in _COMBINING:
                    continue
                left, right = self._extent(index)
                is_centred = abs(2 * middle - left - right) < _OFF_CENTRE * (right - left)
                rise = setting.baseline - self._setting(index).baseline
                if is_centred and abs(rise) < _ACCENT_RISE * setting.size:
                    return index
        return None

    def _close_up(self, cells: list[str], at: int) -> None:
        """Take out the spaces that PDFium put around an accent in mid-word."""
        before = at - 1
        after = at + 1
        while before > 0 and not cells[before].strip():
            before -= 1
        while after < len(cells) - 1 and not cells[after].strip():
            after += 1
        if before >= 0 and after < len(cells):
            gap = self._extent(after)[0] - self._extent(before)[1]
            if abs(gap) < TOUCHING * self._setting(before).size:
                cells[before + 1 : after] = [""] * (after - before - 1)


def _readable(text: str, setting: _Setting) -> str:
    # A character past U+FFFF, such as the 𝑥 of Word's equations, comes in two halves.
    text = with_whole_characters(text)
    text = re.sub("[\U0001d400-\U0001d7ff]+", lambda m: unicodedata.normalize("NFKC", m[0]), text)
    return text.translate(setting.characters)
