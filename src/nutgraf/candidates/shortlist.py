"""Going down the ranking until enough sentences have passed the rules.

Most sentences never score well enough to be asked about, so they are judged a batch at a time.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nutgraf.candidates.plan import Plan
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.candidates.repeats import find_repeats
from nutgraf.candidates.screening import screen
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Bools, Ints
from nutgraf.request.options import Filter

# The pool for a long summary: so many budgets, and this much more.
_LONG_POOL, _LONG_POOL_WORDS = 3, 6000
# Coverage fills its last few words with whatever fits. A short sentence has to be among the best.
_SHORT_WORDS, _SHORT_WITHIN = 13, 2
_SMALLEST_BATCH, _LARGEST_BATCH = 24, 256
_MOST_COMPARED = 5000
_MOST_REPEATS = 100


@dataclass(frozen=True)
class Shortlist:
    faults: dict[int, list[Fault]]
    """Its rows, best first, each with the faults that others must mend."""
    repeats: list[tuple[int, int]]
    reasons: Ints
    size: float
    """The cost of the rows that repeat no better one."""


def shortlist(
    task: Task,
    plan: Plan,
    ranked: Ints,
    barred: Ints,
    openers: list[int],
    wanted: list[int],
    level: Filter,
) -> Shortlist:
    """`wanted` rows are listed whatever their rank."""
    target, reasons = _target(task, plan), barred.copy()
    reasons[ranked] = Reason.LOW_SCORE
    # Resemblance is judged pair by pair, so only in a pool of bounded size.
    compares = (task.request.filter != "off" or plan.always_sifts) and (
        target < np.inf or len(ranked) <= _MOST_COMPARED
    )
    # Of two that say the same, the second best may fit better, so some repeats are listed too.
    spare = _MOST_REPEATS if compares and task.request.selector.takes_constraints else 0
    admitted: dict[int, list[Fault]] = {row: [] for row in openers}
    fresh = np.ones(len(openers), dtype=bool)
    repeats: list[tuple[int, int]] = []
    texts: set[str] = set()
    queue = _worth_listing(task, ranked, level)
    first = list(wanted)
    size = float(task.costs[openers].sum())
    while (first or size < 0.8 * target) and (
        batch := first + _next_batch(task, queue, target - size)
    ):
        first, batch = [], [row for row in dict.fromkeys(batch) if row not in admitted]
        passed, refused = screen(task, batch, admitted, barred, openers, level)
        reasons[list(refused)] = list(refused.values())
        needed = {helper for faults in passed.values() for f in faults for helper in f.mended_by}
        needed.update(wanted)
        reasons[list(passed)] = Reason.REPEAT
        rows = [r for r in passed if spare > 0 or _is_new(task, r, texts) or r in needed]
        earlier = list(admitted)
        if not compares:
            admitted |= {row: passed[row] for row in rows}
            size += task.costs[rows].sum()
            continue
        alike = find_repeats(task.corpus, rows, earlier, len(openers), strict=level == "readable")
        fresh = _fresh(alike, fresh)
        size += task.costs[rows] @ fresh[len(earlier) :]
        kept = np.ones(len(fresh), dtype=bool)
        for index in np.flatnonzero(~fresh[len(earlier) :]).tolist():
            kept[len(earlier) + index] = spare > 0 or rows[index] in needed
            spare -= 1
        every = np.array(earlier + rows, dtype=int)
        later, other = np.nonzero(alike & kept & kept[len(earlier) :, None])
        pairs = np.sort(np.c_[every[len(earlier) + later], every[other]])
        repeats += map(tuple, pairs.tolist())
        admitted |= {row: passed[row] for row in every[kept].tolist() if row in passed}
        fresh = fresh[kept]
    reasons[list(admitted)] = Reason.NONE
    return Shortlist(admitted, repeats, reasons, size)


def _target(task: Task, plan: Plan) -> float:
    """How much to list. A selector with a measure of its own is offered everything."""
    if not task.request.selector.uses_weights or (
        task.request.filter == "off" and not plan.always_sifts
    ):
        return np.inf
    return task.room * min(
        plan.pool_budgets, _LONG_POOL + _LONG_POOL_WORDS / task.budget.rough_words
    )


def _worth_listing(task: Task, ranked: Ints, level: Filter) -> Iterator[int]:
    if level == "readable":
        is_long = task.corpus.lengths[ranked] >= _SHORT_WORDS
        before = np.cumsum(task.costs[ranked]) - task.costs[ranked]
        ranked = ranked[is_long | (before <= 2 * _SHORT_WITHIN * task.room)]
    yield from ranked.tolist()


def _next_batch(task: Task, queue: Iterator[int], lacking: float) -> list[int]:
    batch: dict[int, None] = {}
    for row in queue:
        batch[row] = None
        lacking -= 0.6 * task.costs.item(row)  # some will not pass
        if len(batch) == _LARGEST_BATCH or (lacking <= 0 and len(batch) >= _SMALLEST_BATCH):
            break
    return list(batch)


def _is_new(task: Task, row: int, texts: set[str]) -> bool:
    """Whether `texts` lacked the sentence, which it now has."""
    known = len(texts)
    texts.add(task.corpus.sentences.text(row).casefold())
    return len(texts) > known


def _fresh(alike: Bools, earlier: Bools) -> Bools:
    """`earlier`, then for each new row whether it repeats none that is fresh itself."""
    fresh = np.append(earlier, np.ones(len(alike), dtype=bool))
    for index in np.flatnonzero(alike.any(axis=1)).tolist():
        fresh[len(earlier) + index] = not (fresh & alike[index]).any()
    return fresh
