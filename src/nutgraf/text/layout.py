"""Paragraphs in plain text, whether it is hard-wrapped or has a paragraph a line."""

import re
from collections.abc import Iterator
from itertools import pairwise

Span = tuple[int, int]

_LINE = re.compile(r"\S[^\n\r\f\x85\u2028\u2029]*")
_BULLET = re.compile(r"(?:[-*•·▪◦‣⁃–]|\d{1,2}[.)])[ \t]+(?=\S)")
# The widths, in characters, at which programs wrap text.
_NARROWEST_WRAP = 28
_WIDEST_WRAP = 135
_CANNOT_END_A_LINE = re.compile(r"(?:[,;]|\b(?:a|an|and|by|for|from|in|of|the|to|with))\Z")


def lines(text: str, start: int, end: int) -> list[Span]:
    """The lines that hold anything, without the white space around them."""
    return [
        (match.start(), match.start() + len(match[0].rstrip()))
        for match in _LINE.finditer(text, start, end)
    ]


def paragraphs(text: str, start: int, end: int) -> Iterator[Span]:
    """Spans that no sentence crosses. A list item is one."""
    for block in _blocks(text, start, end):
        width = _wrap_width(block)
        first = block[0][0]
        for line, following in pairwise(block):
            if not _runs_on(text, line, following, width):
                yield first, line[1]
                first = following[0]
        yield first, block[-1][1]


def _blocks(text: str, start: int, end: int) -> Iterator[list[Span]]:
    """Runs of lines with no blank line between them."""
    block: list[Span] = []
    for line in lines(text, start, end):
        if block:
            gap = text[block[-1][1] : line[0]]
            if gap.count("\n") > 1 or gap.count("\r") > 1 or "\u2029" in gap:
                yield block
                block = []
        block.append(line)
    if block:
        yield block


def _wrap_width(block: list[Span]) -> int:
    """The width of a full line, ignoring the odd overlong one."""
    widths = sorted(end - start for start, end in block)
    return widths[len(widths) * 9 // 10]


def _runs_on(text: str, line: Span, following: Span, width: int) -> bool:
    """Whether a line break is only a wrap."""
    if text[following[0]].islower():
        return True
    if _CANNOT_END_A_LINE.search(text, max(line[0], line[1] - 5), line[1]):
        return True
    next_word = text[following[0] : min(following[1], following[0] + 40)].split(maxsplit=1)[0]
    full = line[1] - line[0] + 1 + len(next_word) > 0.85 * width
    wrapped = full and _NARROWEST_WRAP <= width <= _WIDEST_WRAP
    if _BULLET.match(text, *following):
        # A wrap can put a dash, or the number that ends a sentence, at the head of a line.
        return wrapped and text[line[1] - 1].isalpha() and not _BULLET.match(text, *line)
    return wrapped
