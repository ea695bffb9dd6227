"""Line numbers in the margin, and drop capitals: what stands beside a page's lines."""

import re
from collections import defaultdict
from itertools import pairwise
from statistics import median

from nutgraf.readers.pdf.words import Word

MAYBE_SPACE = "\ufdd7"
"""After a drop capital, where the page does not show whether it is a word by itself."""

_ROW_HEIGHT = 6  # points; words are sorted into such rows, to find their neighbours quickly
_DROP_CAPITAL = re.compile(r"[“‘\"'«]?[^\W\d_]")


def without_line_numbers(pages: list[list[Word]]) -> list[list[Word]]:
    columns = [column for words in pages for column in _number_columns(words)]
    # A short last page has too few numbers to tell, but they stand where the other pages' do.
    sure = {round(column[0].right / 8) for column in columns if _counts_lines(column)}
    numbers = {word for column in columns if round(column[0].right / 8) in sure for word in column}
    return [[word for word in words if word not in numbers] for words in pages]


def _number_columns(words: list[Word]) -> list[list[Word]]:
    """Whole numbers one above the other, in a strip of the page that the text keeps out of."""
    numbers = [word for word in words if word.text.isdecimal() and len(word.text) < 6]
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
    return gap < 0.45 * number.size and abs(word.baseline - number.baseline) < 0.6 * number.size


def _counts_lines(column: list[Word]) -> bool:
    values = [int(number.text) for number in column]
    if len(column) < 3:
        return values in ([5, 10], [10, 20], [1, 5])
    steps = [b - a for a, b in pairwise(values)]
    step = median(steps)
    spacing = median(a.baseline - b.baseline for a, b in pairwise(column))
    steady = 1 <= step <= 10 and steps.count(int(step)) >= 0.6 * len(steps)
    return steady and spacing < 40 * step


def with_drop_capitals_placed(words: list[Word]) -> list[Word]:
    """A drop capital belongs to the topmost word beside it, wherever the page draws it."""
    if not words:
        return words
    usual = median(word.size for word in words)
    kept = list(words)
    for capital in [word for word in words if word.size > 1.7 * usual > 4][:20]:
        if not (_DROP_CAPITAL.fullmatch(capital.text) and capital.text.isupper()):
            continue
        beside = [
            word
            for word in words
            if word.size < capital.size / 1.7
            and -0.5 * usual < word.left - capital.right < 1.2 * usual
            and -0.5 * usual < word.baseline - capital.baseline < 0.8 * capital.size
        ]
        if not beside:
            continue
        first = max(beside, key=lambda word: (round(word.baseline), -word.left))
        below = [word.left for word in beside if word.baseline < first.baseline - 0.5 * usual]
        spaced = bool(below) and first.left > min(below) + 0.15 * usual
        first.text = capital.text + (" " if spaced else MAYBE_SPACE) + first.text
        first.attached = False
        for word in beside:
            if not word.attached:
                word.left = capital.left  # or its line would pass for an indented one
        kept.remove(capital)
    return kept
