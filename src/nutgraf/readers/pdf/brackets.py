"""The way that brackets face in a line of Arabic or Hebrew.

PDFium mirrors each, though a browser has already named the one that was typed, and it may put the
space on the wrong side. But on the page, a bracket stands nearer to what it encloses.
"""

import math
import re
from collections.abc import Sequence

from nutgraf.readers.pdf.right_to_left import LETTER, Extent

_RIGHT_TO_LEFT_LINE = re.compile(rf"^.*{LETTER}[^\r\n]*", re.MULTILINE)
_PAIRS = (("(", ")"), ("[", "]"), ("{", "}"), ("«", "»"))
_PAIR_OF = {bracket: pair for pair in _PAIRS for bracket in pair}
_BRACKETS = re.escape("".join(_PAIR_OF))
_BRACKET_OR_WORD = re.compile(rf"[{_BRACKETS}]|[^\s{_BRACKETS}]+")
_STOPS = tuple(".,:;!?،؛؟")

Piece = re.Match[str]


def with_brackets_turned(text: str, places: Sequence[int], extent: Extent) -> tuple[str, list[int]]:
    """A page's text, and the place of each character. `extent` takes an index into `text`."""
    characters = list(text)
    moved = list(places)
    for line in _RIGHT_TO_LEFT_LINE.finditer(text):
        pieces = [None, *_BRACKET_OR_WORD.finditer(text, *line.span()), None]
        for before, piece, after in zip(pieces, pieces[1:], pieces[2:], strict=False):
            if piece is None or piece[0] not in _PAIR_OF:
                continue
            opens = _opens(before, piece, after, extent)
            if opens is None:
                continue
            at = piece.start()
            opening, closing = _PAIR_OF[piece[0]]
            characters[at] = opening if opens else closing
            inside = at + 1 if opens else at - 1
            if characters[inside] == " ":
                characters[inside], characters[at] = characters[at], characters[inside]
                moved[inside], moved[at] = moved[at], moved[inside]
    return "".join(characters), moved


def _opens(
    before: Piece | None, bracket: Piece, after: Piece | None, extent: Extent
) -> bool | None:
    """None if the page does not show it, as when there is a space on both sides or on neither."""
    is_free_before = before is None or before.end() < bracket.start()
    is_free_after = after is None or after.start() > bracket.end()
    if is_free_before != is_free_after:
        return _gap(bracket, after, extent) < _gap(bracket, before, extent)
    if not is_free_after and after and after[0].startswith(_STOPS):
        return False
    return None


def _gap(bracket: Piece, word: Piece | None, extent: Extent) -> float:
    """Either end of the word may be the near one, since a Latin word runs the other way."""
    if word is None:
        return math.inf
    left, right = extent(bracket.start())
    edges = [edge for index in range(*word.span()) for edge in extent(index)]
    return max(min(edges) - right, left - max(edges))
