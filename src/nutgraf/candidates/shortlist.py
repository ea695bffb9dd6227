"""Going down the ranking until enough sentences have passed the rules.

Most sentences never score well enough to be asked about, so they are judged a batch at a time.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nutgraf.candidates.plan import Plan
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.candidates.repeats import find_repeats
from nutgraf.candidates.screening import screen
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Ints
from nutgraf.request.options import Filter

# The pool for a long summary: so many budgets, and this much more.
_LONG_POOL, _LONG_POOL_WORDS = 3, 6000
# Coverage fills its last few words with whatever fits. A short sentence has to be among the best.
_SHORT_WORDS, _SHORT_WITHIN = 13, 2
_SMALLEST_BATCH, _LARGEST_BATCH = 24, 256
_MOST_COMPARED = 5000
_MOST_REPEATS, _MANY_SENTENCES = 100, 1000


@dataclass(frozen=True)
class Shortlist:
    faults: dict[int, list[Fault]]
    """Its rows, best first, each with the faults that others must mend."""
    stale: frozenset[int]
    """Those of them that repeat a better one."""
    repeats: list[tuple[int, int]]

    def size(self, task: Task) -> int:
        return sum(map(task.costs.item, self.faults.keys() - self.stale))


def shortlist(
    task: Task,
    plan: Plan,
    ranked: Ints,
    barred: Ints,
    openers: list[int],
    wanted: list[int],
    level: Filter,
) -> tuple[Shortlist, Ints]:
    """The list, and the `Reason` of each sentence. `wanted` rows are tried whatever their rank."""
    target, reasons = _target(task, plan), dict.fromkeys(ranked.tolist(), Reason.LOW_SCORE)
    # Resemblance is judged pair by pair, so only in a pool of bounded size.
    sifts = task.request.filter != "off" or plan.always_sifts
    compares = sifts and (target < np.inf or len(ranked) <= _MOST_COMPARED)
    listed = Shortlist({row: [] for row in openers}, frozenset(), [])
    queue = _worth_listing(task, ranked, level)
    if len(ranked) > _MANY_SENTENCES:
        queue = _without_endless_copies(task, queue, reasons)
    batch = wanted + (
        _next_batch(task, queue, target - listed.size(task)) if compares else list(queue)
    )
    while batch:
        batch = [row for row in dict.fromkeys(batch) if row not in listed.faults]
        passed, refused = screen(task, batch, listed.faults, barred, openers, level)
        reasons |= refused | dict.fromkeys(passed, Reason.REPEAT)  # unless it is listed
        needed = {h for faults in passed.values() for f in faults for h in f.mended_by}
        needed.update(wanted)
        if compares:
            listed = _with_unlike(task, listed, passed, needed, len(openers), level)
        else:
            listed = _with_distinct(task, listed, passed, needed)
        size = listed.size(task)
        batch = _next_batch(task, queue, target - size) if size < 0.8 * target else []
    reasons |= dict.fromkeys(listed.faults, Reason.NONE)
    every = barred.copy()
    every[list(reasons)] = np.fromiter(reasons.values(), dtype=barred.dtype)
    return listed, every


def _with_unlike(
    task: Task,
    listed: Shortlist,
    passed: dict[int, list[Fault]],
    needed: set[int],
    openers: int,
    level: Filter,
) -> Shortlist:
    """The list with those of `passed` that say something new, and with some that do not: of two
    that say the same, the second best may fit better."""
    earlier, rows = list(listed.faults), list(passed)
    alike = find_repeats(task.corpus, rows, earlier, openers, strict=level == "readable")
    every, stale = earlier + rows, set(listed.stale)
    pairs = [(every[later], every[other]) for later, other in alike]
    for later, other in pairs:  # in the order of the list
        if other not in stale:
            stale.add(later)
    spare = _MOST_REPEATS if task.request.selector.takes_constraints else 0
    in_order = [row for row in every if row in stale]
    dropped = set(in_order[spare:]).difference(needed, earlier)
    return Shortlist(
        listed.faults | {row: faults for row, faults in passed.items() if row not in dropped},
        frozenset(stale - dropped),
        listed.repeats + [(min(pair), max(pair)) for pair in pairs if dropped.isdisjoint(pair)],
    )


def _with_distinct(
    task: Task, listed: Shortlist, passed: dict[int, list[Fault]], needed: set[int]
) -> Shortlist:
    """The list with those of `passed` whose text it lacks."""
    firsts: dict[str, int] = {}
    for row in [*listed.faults, *passed]:
        firsts.setdefault(task.corpus.sentences.text(row).casefold(), row)
    needed = needed.union(firsts.values())
    faults = listed.faults | {row: found for row, found in passed.items() if row in needed}
    return Shortlist(faults, frozenset(), listed.repeats)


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
        is_long, costs = task.corpus.lengths[ranked] >= _SHORT_WORDS, task.costs[ranked]
        before = costs.cumsum() - costs
        ranked = ranked[is_long | (before <= 2 * _SHORT_WITHIN * task.room)]
    yield from ranked.tolist()


def _without_endless_copies(
    task: Task, queue: Iterator[int], reasons: dict[int, Reason]
) -> Iterator[int]:
    """No list has room for more copies of one sentence, and comparing them all is slow."""
    copies: Counter[str] = Counter()
    for row in queue:
        copies[text := task.corpus.sentences.text(row)] += 1
        if copies[text] <= _MOST_REPEATS + 1:
            yield row
        else:
            reasons[row] = Reason.REPEAT


def _next_batch(task: Task, queue: Iterator[int], lacking: float) -> list[int]:
    batch: dict[int, None] = {}
    for row in queue:
        batch[row] = None
        lacking -= 0.6 * task.costs.item(row)  # some will not pass
        if len(batch) == _LARGEST_BATCH or (lacking <= 0 and len(batch) >= _SMALLEST_BATCH):
            break
    return list(batch)
