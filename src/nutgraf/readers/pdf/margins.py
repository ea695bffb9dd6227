"""Line numbers in the margin, and drop capitals: what stands beside a page's lines."""

import re
from collections import defaultdict
from itertools import pairwise
from statistics import median

from nutgraf.readers.pdf.words import LINE_REACH, Word

MAYBE_SPACE = "\ufdd7"
"""After a drop capital, where the page does not show whether it is a word by itself."""

_ROW_HEIGHT = 6  # points; words are sorted into such rows, to find their neighbours quickly
_DROP_CAPITAL = re.compile(r"[“‘\"'«]?[^\W\d_]")
_COLUMN_BAND = 8  # points, within which the pages' numbers line up
_TOO_MANY_DIGITS = 6  # for a line's number
_WORD_SPACE = 0.45  # in ems, at most
_LONGEST_STEP = 10  # every tenth line is numbered, at the sparsest
_STEADY_SHARE = 0.6  # of the steps, since headings and figures break the count
_WIDEST_SPACING = 40  # points between lines; numbers further apart count something else
_DROP_SIZE = 1.7  # times the text's size, at least
_SMALLEST_DROP = 4  # points; bitmap fonts report less
_MOST_DROPS = 20  # on a page, since each is compared with every word
_LEEWAY = 0.5  # in ems, since the boxes of letters are not exact
_GAP_AFTER_A_DROP = 1.2  # in ems, at most
_CAPITAL_HEIGHT = 0.8  # as a share of its size
_NARROWEST_SPACE = 0.15  # in ems


def without_line_numbers(pages: list[list[Word]]) -> list[list[Word]]:
    columns = [column for words in pages for column in _number_columns(words)]
    # A short last page has too few numbers to tell, but they stand where the other pages' do.
    sure = {round(column[0].right / _COLUMN_BAND) for column in columns if _counts_lines(column)}
    numbers = {
        word
        for column in columns
        if round(column[0].right / _COLUMN_BAND) in sure
        for word in column
    }
    return [[word for word in words if word not in numbers] for words in pages]


def _number_columns(words: list[Word]) -> list[list[Word]]:
    """Whole numbers one above the other, in a strip of the page that the text keeps out of."""
    numbers = [
        word for word in words if word.text.isdecimal() and len(word.text) < _TOO_MANY_DIGITS
    ]
    strips: dict[float, list[Word]] = defaultdict(list)
    start = float("-inf")
    end = float("-inf")
    for number in sorted(_standing_alone(words, numbers), key=lambda word: word.left):
        if number.left >= end:
            start = number.left
        end = max(end, number.right)
        strips[start].append(number)
    columns = []
    for left, strip in strips.items():
        right = max(number.right for number in strip)
        own = set(strip)
        crossing = sum(w.left < right and w.right > left and w not in own for w in words)
        if crossing <= len(strip) // 4:  # a title or a running head may reach across
            columns.append(sorted(strip, key=lambda word: -word.baseline))
    return columns


def _standing_alone(words: list[Word], numbers: list[Word]) -> list[Word]:
    """Those with more than a word's space on both sides."""
    if not numbers:
        return []
    rows: dict[int, list[Word]] = defaultdict(list)
    for word in words:
        rows[round(word.baseline / _ROW_HEIGHT)].append(word)

    def is_alone(number: Word) -> bool:
        row = round(number.baseline / _ROW_HEIGHT)
        nearby = rows[row - 1] + rows[row] + rows[row + 1]
        return not any(_are_neighbours(number, word) for word in nearby if word is not number)

    return [number for number in numbers if not number.attached and is_alone(number)]


def _are_neighbours(number: Word, word: Word) -> bool:
    gap = max(word.left - number.right, number.left - word.right)
    return (
        gap < _WORD_SPACE * number.size
        and abs(word.baseline - number.baseline) < LINE_REACH * number.size
    )


def _counts_lines(column: list[Word]) -> bool:
    values = [int(number.text) for number in column]
    if len(column) < 3:
        return values in ([5, 10], [10, 20], [1, 5])
    steps = [b - a for a, b in pairwise(values)]
    step = median(steps)
    spacing = median(a.baseline - b.baseline for a, b in pairwise(column))
    steady = 1 <= step <= _LONGEST_STEP and steps.count(int(step)) >= _STEADY_SHARE * len(steps)
    return steady and spacing < _WIDEST_SPACING * step


def with_drop_capitals_placed(words: list[Word]) -> list[Word]:
    """A drop capital belongs to the topmost word beside it, wherever the page draws it."""
    if not words:
        return words
    usual = median(word.size for word in words)
    kept = list(words)
    large = [word for word in words if word.size > _DROP_SIZE * usual > _SMALLEST_DROP]
    for capital in large[:_MOST_DROPS]:
        if not (_DROP_CAPITAL.fullmatch(capital.text) and capital.text.isupper()):
            continue
        beside = [
            word
            for word in words
            if word.size < capital.size / _DROP_SIZE
            and -_LEEWAY * usual < word.left - capital.right < _GAP_AFTER_A_DROP * usual
            and -_LEEWAY * usual < word.baseline - capital.baseline < _CAPITAL_HEIGHT * capital.size
        ]
        if not beside:
            continue
        first = max(beside, key=lambda word: (round(word.baseline), -word.left))
        below = [word.left for word in beside if word.baseline < first.baseline - _LEEWAY * usual]
        spaced = bool(below) and first.left > min(below) + _NARROWEST_SPACE * usual
        first.text = capital.text + (" " if spaced else MAYBE_SPACE) + first.text
        first.attached = False
        for word in beside:
            if not word.attached:
                word.left = capital.left  # or its line would pass for an indented one
        kept.remove(capital)
    return kept
