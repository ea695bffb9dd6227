"""Going down the ranking until enough sentences have passed the rules.

Most sentences never score well enough to be asked about, so they are judged a batch at a time.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from nutgraf.candidates.plan import Plan
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.candidates.repeats import find_copies, find_repeats
from nutgraf.candidates.screening import Screen
from nutgraf.core.arrays import Ints

# The pool for a long summary: so many budgets, and this much more.
_LONG_POOL, _LONG_POOL_WORDS = 3, 6000
_FULL_ENOUGH, _USUALLY_PASS = 0.8, 0.6  # shares of the target, and of a batch
# A selector fills its last few words with whatever fits. So a short sentence is listed only if it
# is within so many budgets of the top.
_SHORT_WORDS, _SHORT_WITHIN = 13, 4
_SMALLEST_BATCH, _LARGEST_BATCH = 24, 256
_MOST_COMPARED = 5000  # sentences, since likeness is judged pair by pair
_MOST_REDUNDANT = 100


class Shortlist:
    """The best sentences that pass a screen. It starts with the openers; `fill` adds more."""

    def __init__(self, screen: Screen, plan: Plan, ranked: Ints) -> None:
        self.faults: dict[int, list[Fault]] = {row: [] for row in screen.openers}
        """The listed rows, best first, each with the faults that others must mend."""
        self.repeats: list[tuple[int, int]] = []
        """Pairs of listed rows that say the same."""
        self.reasons = screen.barred.copy()
        """For each sentence, the `Reason` that it is not listed."""
        self.reasons[ranked] = Reason.LOW_SCORE
        self._redundant: set[int] = set()
        self._screen, self._task, self._ranked = screen, screen.task, ranked
        request = self._task.request
        deduplicates = request.filter != "off" or plan.always_deduplicates
        budgets = min(
            plan.pool_budgets, _LONG_POOL + _LONG_POOL_WORDS / self._task.budget.rough_words
        )
        # A selector with a measure of its own is offered everything.
        is_bounded = deduplicates and request.selector.uses_weights
        self._target = budgets * self._task.room if is_bounded else np.inf
        self._compares = is_bounded or (deduplicates and len(ranked) <= _MOST_COMPARED)

    def fill(self, requested: list[int]) -> None:
        """List the `requested` rows whatever their rank, then others until there are enough."""
        queue = self._queue()
        batch = requested + self._next_batch(queue)
        while batch:
            rows = [row for row in dict.fromkeys(batch) if row not in self.faults]
            passed, failed = self._screen.judge(rows, self.faults)
            self.reasons[list(failed)] = list(failed.values())
            self._add(passed, requested)
            batch = self._next_batch(queue) if self.size < _FULL_ENOUGH * self._target else []
        self.reasons[list(self.faults)] = Reason.NONE

    @property
    def size(self) -> int:
        """How much of a budget the rows could fill, without those that repeat a better one."""
        return sum(map(self._task.costs.item, self.faults.keys() - self._redundant))

    def among(self, rows: Iterable[int]) -> list[int]:
        """Those of these rows that are listed."""
        return [row for row in rows if row in self.faults]

    def _queue(self) -> Iterator[int]:
        """The rows that are worth judging, best first."""
        task, ranked = self._task, self._ranked
        if self._screen.level == "readable":
            costs = task.costs[ranked]
            near_top = costs.cumsum() - costs <= _SHORT_WITHIN * task.room
            ranked = ranked[near_top | (task.corpus.lengths[ranked] >= _SHORT_WORDS)]
        copies: Counter[str] = Counter()
        for row in ranked.tolist():
            copies[text := task.corpus.sentences.text(row)] += 1
            if copies[text] <= _MOST_REDUNDANT + 1:
                yield row
            else:  # the list has no room for it, and comparing so many is slow
                self.reasons[row] = Reason.REPEAT

    def _next_batch(self, queue: Iterator[int]) -> list[int]:
        """Enough rows to reach the target, if the usual share of them pass."""
        if not self._compares:
            return list(queue)
        batch, lacking = [], self._target - self.size
        for row in queue:
            batch.append(row)
            lacking -= _USUALLY_PASS * self._task.costs.item(row)
            if len(batch) == _LARGEST_BATCH or (lacking <= 0 and len(batch) >= _SMALLEST_BATCH):
                break
        return batch

    def _add(self, passed: dict[int, list[Fault]], requested: list[int]) -> None:
        """List the rows that say something new, and some that do not: of two that say the same,
        the second best may fit better."""
        screen, corpus, rows = self._screen, self._task.corpus, list(passed)
        if self._compares:
            strict = screen.level == "readable"
            pairs = find_repeats(corpus, rows, list(self.faults), screen.openers, strict=strict)
        else:
            pairs = find_copies(corpus, [*self.faults, *rows])
        for later, better in pairs:
            if better not in self._redundant:
                self._redundant.add(later)
        spare = (
            _MOST_REDUNDANT
            if self._compares and self._task.request.selector.takes_constraints
            else 0
        )
        surplus = [row for row in [*self.faults, *rows] if row in self._redundant][spare:]
        helpers = (fault.mended_by for faults in passed.values() for fault in faults)
        dropped = set(surplus).difference(self.faults, requested, *helpers)
        self.reasons[list(dropped)] = Reason.REPEAT
        self._redundant -= dropped
        self.faults |= {row: faults for row, faults in passed.items() if row not in dropped}
        if self._compares:
            self.repeats += [(min(pair), max(pair)) for pair in pairs if dropped.isdisjoint(pair)]
