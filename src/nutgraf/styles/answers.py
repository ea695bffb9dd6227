"""What the styles share where the query is a question."""

import numpy as np

from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Ints, best_first
from nutgraf.core.csr import row_products
from nutgraf.selectors.problem import Pairs

_MOST_COMPARED = 20  # of the likeliest answers; the rest have next to no chance
_COSINE_OF_DIFFERENT = 0.1  # below it, two sentences are independent answers
_COSINE_OF_SAME = 0.5  # above it, they are one answer


def overlaps(task: Task, rows: Ints, scale: float) -> Pairs:
    """A penalty for each two likely answers in which two articles say much the same: if one is
    wrong, so is the other. `scale` is what a certain answer earns."""
    chances = task.corpus.answer_chances[rows]
    top = np.sort(best_first(chances)[:_MOST_COMPARED])
    vectors = task.corpus.analysis.vectors[rows[top]]
    same = np.interp(
        row_products(vectors, vectors), (_COSINE_OF_DIFFERENT, _COSINE_OF_SAME), (0, 1)
    )
    source = task.corpus.sentences.source[rows[top]]
    same *= source[:, None] != source
    lesser_chance = np.minimum.outer(chances[top], chances[top])
    lost = scale * np.triu(same * lesser_chance, 1)
    first, second = lost.nonzero()
    return Pairs(top[first], top[second], -lost[first, second].round(6))


def answer_first(task: Task, pool: Pool, rows: list[int]) -> list[int]:
    """The same order, but that the likeliest answer leads, with the sentences that it needs before
    it and those that go on from it."""
    answer = next((row for row in task.likely_answers if row in rows), None)
    if answer is None:
        return rows
    headers = task.corpus.sentences.headers
    if headers[answer] >= 0:
        return sorted(rows, key=lambda row: headers[answer] not in (row, headers[row]))
    leaning = pool.leaning_among(rows)
    start = answer
    while start in leaning:
        start -= 1
    end = answer + 1
    source = task.corpus.sentences.source
    while end in rows and source[end] == source[answer]:
        end += 1
    passage = range(start, end)
    return [*passage, *(row for row in rows if row not in passage)]
