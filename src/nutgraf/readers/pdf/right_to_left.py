"""The order of the letters in Arabic and Hebrew words.

A PDF draws them from left to right, and PDFium turns them round a character at a time. That
reverses the letters that one glyph stands for, and misses some words that a browser printed.
"""

import re
from collections.abc import Callable
from itertools import groupby

LETTER = "[\u05d0-\u05ea\u0621-\u064a\u0671-\u06d3]"
_MARK = "[\u0591-\u05bd\u05bf-\u05c2\u064b-\u065f\u0670]"  # a vowel point, which has no width
_POINTED_LETTER = re.compile(f"{LETTER}{_MARK}*")
# After a mark that has strayed from its letter, the edges are not to be trusted.
_WORD = re.compile(f"(?<!{_MARK})(?:{LETTER}{_MARK}*){{2,}}")
_ALEF_LAM = re.compile("[\u0622\u0623\u0625\u0627\u0671]\u0644")  # no font has such a ligature

Extent = Callable[[int], tuple[float, float]]
"""From a character's index in the text to its left and right edges."""


def in_reading_order(text: str, extent: Extent) -> str:
    """A page's text, with each word's letters as they stand on the page from right to left."""
    words = {word.start(): _glyphs(word, extent) for word in _WORD.finditer(text)}
    # Some files name ligatures in a way that PDFium keeps in order. Lam-alef, which nearly every
    # page has, shows which kind this is.
    are_reversed = any(_ALEF_LAM.fullmatch(glyph) for word in words.values() for glyph in word)

    def spelled(word: re.Match[str]) -> str:
        glyphs = words[word.start()]
        return "".join(map(_turned_round, glyphs) if are_reversed else glyphs)

    return _WORD.sub(spelled, text)


def _glyphs(word: re.Match[str], extent: Extent) -> list[str]:
    """The text of each, from right to left. The letters of a ligature have the same edges."""
    letters = _POINTED_LETTER.finditer(word.string, *word.span())
    glyphs = [
        ((left + right) / 2, "".join(letter[0] for letter in same))
        for (left, right), same in groupby(letters, key=lambda letter: extent(letter.start()))
    ]
    glyphs.sort(key=lambda glyph: -glyph[0])
    return [text for _, text in glyphs]


def _turned_round(glyph: str) -> str:
    turned = "".join(reversed(_POINTED_LETTER.findall(glyph)))
    return glyph if _ALEF_LAM.fullmatch(turned) else turned
