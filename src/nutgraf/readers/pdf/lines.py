"""The lines of a PDF, with where each stands and how large it is."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile

from nutgraf.readers.notation import scripts
from nutgraf.readers.pdf.margins import with_drop_capitals_placed, without_line_numbers
from nutgraf.readers.pdf.words import (
    BITMAP_SIZE,
    LINE_REACH,
    SOFT_HYPHEN,
    TOUCHING,
    Word,
    read_words,
)
from nutgraf.text.citations import FORMULA

_UNMAPPED = re.compile("[\x00\x01\x03-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]")
_GAPS = re.compile(r"\[formula\](?: ?\[formula\])+")
_WIDE_GAP = 1.6  # in ems: more than justified text ever has
_WIDER_THAN_A_SPACE = 0.8  # in ems, in a line that is not justified
_NARROWEST_SPACE = 0.16  # in ems
_NOTE_TEXT = re.compile(r"\s?[A-Z](?:[a-z]{2}| [a-z])")
_SMALLEST_TYPE = 6  # points; bitmap fonts report less
_STACKED_REACH = 0.8  # in ems, between a superscript and the subscript under it
_LEVEL = 0.1  # points, within which two words have one baseline
_SCRIPT_SIZE = 0.9  # times the line's size, at most
_LEAST_DROP = 0.04  # in ems, of a small subscript
_LEAST_RISE = 0.15  # in ems, of a small superscript
_FULL_SIZE_SHIFT = 0.2  # in ems, of a script that is not small


@dataclass(eq=False)
class Line:
    text: str
    """A tab stands for a gap as wide as that between the cells of a table. Superscripts and
    subscripts are wrapped, for `scripts.settled`."""
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    bold_opening: str = ""
    """The bold words that `text` starts with, if it goes on in plain type."""
    gap_after_bold: float = 0
    pieces: tuple[str, ...] = ()
    """On the first page, `text` cut at every gap that is wider than a space, as between authors."""

    @property
    def width(self) -> float:
        return self.right - self.left


def read_lines(data: bytes) -> list[Line]:
    lines = []
    for number, words in enumerate(without_line_numbers(read_words(data))):
        rows: list[list[Word]] = []
        for word in with_drop_capitals_placed(words):
            if rows and _same_line(rows[-1][0], rows[-1][-1], word):
                rows[-1].append(word)
            else:
                rows.append([word])
        lines += _without_footnote_marks([_joined(row, number) for row in rows])
    return lines


def _same_line(first: Word, last: Word, word: Word) -> bool:
    size = max(first.size, last.size, word.size, _SMALLEST_TYPE)
    level = min(abs(word.baseline - first.baseline), abs(word.baseline - last.baseline))
    stacked = word.size == last.size < first.size and abs(word.left - last.left) < size
    reach = _STACKED_REACH if stacked else LINE_REACH
    return level < reach * size and not last.text.endswith(SOFT_HYPHEN)


def _without_footnote_marks(lines: list[Line]) -> list[Line]:
    """The 3 of "rose to 45³" is no exponent if footnote 3 is on the page and has no other mark."""
    for note in lines:
        mark = scripts.WRAPPED.match(note.text)
        if not (mark and mark[2].isdecimal() and _NOTE_TEXT.match(note.text, mark.end())):
            continue
        marked = [line for line in lines if line is not note and mark[0] in line.text]
        if len(marked) == 1 and marked[0].text.count(mark[0]) == 1 and marked[0].size > note.size:
            marked[0].text = marked[0].text.replace(mark[0], "")
    return lines


def _joined(words: list[Word], page: int) -> Line:
    for before, word in pairwise(words):
        if word.attached and word.text.isupper() and abs(word.baseline - before.baseline) < _LEVEL:
            word.size = max(word.size, before.size)  # small capitals are no small print
    sizes: Counter[float] = Counter()
    for word in words:
        sizes[word.size] += len(word.text)
    # Bitmap fonts report a size near 0. Beside real text they are mathematics.
    size = max(sizes, key=lambda size: (size > BITMAP_SIZE, sizes[size]))
    if size < words[0].size and len(words) > 1 and words[1].attached and len(words) < 4:
        size = words[0].size  # a short last line, such as 10⁻¹⁵
    main = [word for word in words if word.size == size]
    left = min(word.left for word in words)
    right = max(word.right for word in words)
    baseline = main[0].baseline
    bold = all(word.bold for word in main)
    opening = [] if bold else list(takewhile(lambda word: word.bold, words))
    return Line(
        text=_text(words, size, baseline),
        page=page,
        left=left,
        right=right,
        baseline=baseline,
        size=size,
        bold=bold,
        bold_opening=_text(opening, size, baseline),
        gap_after_bold=words[len(opening)].left - opening[-1].right if opening else 0,
        pieces=_pieces(words, size, baseline) if page == 0 else (),
    )


def _pieces(words: list[Word], size: float, baseline: float) -> tuple[str, ...]:
    runs = [words[:1]]
    for before, word in pairwise(words):
        if word.left - before.right > _WIDER_THAN_A_SPACE * size:
            runs.append([])
        runs[-1].append(word)
    return tuple(_text(run, size, baseline) for run in runs)


def _text(words: list[Word], size: float, baseline: float) -> str:
    def is_script(word: Word) -> bool:
        rise = (word.baseline - baseline) / max(size, 1)
        is_small = BITMAP_SIZE < word.size < _SCRIPT_SIZE * size
        if is_small:
            is_on_the_line = -_LEAST_DROP < rise < _LEAST_RISE
            return not is_on_the_line
        return word.attached and word.size > BITMAP_SIZE and abs(rise) > _FULL_SIZE_SHIFT

    pieces = []
    before = None
    after_script = False
    for script, group in groupby(words, is_script):
        run = list(group)
        if script:
            pieces.append(_space(before, run[0], size, by_distance=True))
            pieces.append(_scripts(run, before, baseline, size))
            before = max(run, key=lambda word: word.right)
            after_script = True
            continue
        for word in run:
            pieces.append(_space(before, word, size, by_distance=after_script))
            pieces.append(_legible(word, size))
            before = word
            after_script = False
    text = _GAPS.sub(FORMULA, "".join(pieces).strip())
    return unicodedata.normalize("NFC", text)


def _legible(word: Word, size: float) -> str:
    return FORMULA if _UNMAPPED.search(word.text) or word.size <= BITMAP_SIZE < size else word.text


def _space(before: Word | None, word: Word, size: float, by_distance: bool) -> str:
    """PDFium's own spaces are not to be trusted beside a script."""
    if before is None or word.attached:
        return ""
    gap = word.left - before.right
    if gap > _WIDE_GAP * size and min(before.size, word.size) > BITMAP_SIZE:
        return "\t"
    return "" if by_distance and gap < _NARROWEST_SPACE * size else " "


def _scripts(run: list[Word], base: Word | None, baseline: float, size: float) -> str:
    """Words that are off the line: a superscript, a subscript, or one of each."""
    above = [word for word in run if word.baseline > baseline]
    below = [word for word in run if word.baseline <= baseline]
    if above and below:
        stacked = above[0].left < below[-1].right - 1 and below[0].left < above[-1].right - 1
        on_a_letter = (
            base and base.text[-1].isalpha() and run[0].left - base.right < TOUCHING * size
        )
        if stacked and not on_a_letter:
            return FORMULA  # a fraction
    return scripts.lowered(_script_text(below, size)) + scripts.raised(_script_text(above, size))


def _script_text(words: list[Word], size: float) -> str:
    if any(abs(word.baseline - words[0].baseline) > TOUCHING * size for word in words):
        return FORMULA  # a script of a script
    return "".join(
        _space(before, word, size, by_distance=True) + _legible(word, size)
        for before, word in zip([None, *words], words, strict=False)
    )
