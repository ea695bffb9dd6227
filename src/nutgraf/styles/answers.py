"""What the styles share where the query is a question."""

import numpy as np

from nutgraf.candidates.rules import find_faults
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Ints, best_first
from nutgraf.core.csr import row_products
from nutgraf.selectors.problem import Pairs

_MOST_COMPARED = 20
_DIFFERENT, _SAME = 0.1, 0.5  # cosines


def overlaps(task: Task, rows: Ints, scale: float) -> Pairs:
    """A penalty for each two likely answers in which two articles say much the same: if one is
    wrong, so is the other.
    `scale` is what a certain answer earns."""
    chances = task.corpus.answer_chances[rows]
    top = np.sort(best_first(chances)[:_MOST_COMPARED])
    vectors = task.corpus.analysis.vectors[rows[top]]
    same = np.interp(row_products(vectors, vectors), (_DIFFERENT, _SAME), (0, 1))
    source = task.corpus.sentences.source[rows[top]]
    same *= source[:, None] != source
    lost = scale * np.triu(same * np.minimum.outer(chances[top], chances[top]), 1)
    first, second = lost.nonzero()
    return Pairs(top[first], top[second], -lost[first, second].round(6))


def answer_first(task: Task, rows: list[int]) -> list[int]:
    """The same order, but that the likeliest answer leads, with what must stand beside it."""
    answer = next((row for row in task.likely_answers if row in rows), None)
    if answer is None:
        return rows
    faults = find_faults(task.corpus, rows, (), "readable")
    leans = {row for row in rows if any(row - 1 in fault.mended_by for fault in faults[row])}
    start, end = answer, answer + 1
    while start in leans and start - 1 in rows:
        start -= 1
    while end in leans:
        end += 1
    return sorted(rows, key=lambda row: not start <= row < end)
