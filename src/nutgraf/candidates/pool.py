"""The pool of candidates: the best sentences that pass the rules, and what ties them together."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from nutgraf.candidates.barred import barred_sentences
from nutgraf.candidates.openers import find_citances, find_openers
from nutgraf.candidates.plan import Plan
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.candidates.shortlist import shortlist
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Ints, best_first
from nutgraf.request.options import Filter


@dataclass(frozen=True)
class Pool:
    rows: list[int]
    """The sentences that may be chosen, best first."""
    openers: list[int]
    """If there are any, the summary has just one of them, and opens with it."""
    citances: list[int]
    """If there are any, the summary should have one."""
    faults: list[Fault]
    """Each is mended by other rows of the pool."""
    repeats: list[tuple[int, int]]
    """Pairs that must not meet."""
    reasons: Ints
    """For each sentence of the text, the `Reason` that it is not here."""
    size: float
    """How much of a budget the rows could fill, repeats apart."""
    all_fits: bool
    """The whole text is within the budget."""
    relaxed_to: Filter | None = None
    """The filter that was used, if the one asked for left too little."""

    def reasons_beside(self, chosen: list[int]) -> Ints:
        """`reasons`, and also why a candidate could not join the chosen sentences."""
        reasons, taken = self.reasons.copy(), set(chosen)
        for pair in self.repeats:
            if not taken.isdisjoint(pair):
                reasons[list(pair)] = Reason.REPEAT
        for row, reason, helpers in reversed(self.faults):
            if taken.isdisjoint(helpers):
                reasons[row] = reason
        reasons[chosen] = Reason.NONE
        return reasons


def build_pool(task: Task, plan: Plan) -> Pool:
    """Filter as the request asks, and more laxly while that leaves too little to choose from."""
    barred = barred_sentences(task)
    # A short summary that reads well is better than a full one that does not.
    enough = task.budget.amount / (1 if task.budget.unit == "sentences" else 3)
    first, *laxer = _levels(task, barred)
    pool = _pool(task, plan, barred, first)
    for level in laxer:
        if pool.size < enough and (larger := _pool(task, plan, barred, level)).size > pool.size:
            pool = replace(larger, relaxed_to=level)
    return pool


def _pool(task: Task, plan: Plan, barred: Ints, level: Filter) -> Pool:
    eligible, readable = barred == Reason.NONE, level == "readable"
    openers = find_openers(task, plan, eligible) if readable else []
    citances = find_citances(task, eligible) if readable else []
    ranked = np.flatnonzero(eligible)
    if task.request.selector.uses_weights:
        ranked = ranked[best_first(plan.ranking(openers)[ranked])]
    listed = shortlist(task, plan, ranked, barred, openers, citances, level)
    rows = list(listed.faults)
    return Pool(
        rows=rows,
        openers=openers,
        citances=[row for row in citances if row in listed.faults],
        faults=[
            Fault(row, reason, tuple(filter(listed.faults.__contains__, helpers)))
            for faults in listed.faults.values()
            for row, reason, helpers in faults
        ],
        repeats=sorted({*listed.repeats, *_copies(task, rows)}),
        reasons=listed.reasons,
        size=listed.size,
        all_fits=_all_fits(task, barred),
    )


def _all_fits(task: Task, barred: Ints) -> bool:
    supply = task.costs[(barred == Reason.NONE) | (barred == Reason.TOO_LONG)].sum()
    return bool(supply <= task.budget.amount)


def _levels(task: Task, barred: Ints) -> list[Filter]:
    """The filters to try, strictest first."""
    level = task.request.filter
    # If everything fits, each sentence will have its neighbours. A line that the user marked as a
    # unit is taken as it is.
    if level == "off" or task.corpus.analysis.one_per_line or _all_fits(task, barred):
        return ["off"]
    if level == "form" or not task.request.selector.uses_weights:
        return ["form", "off"]
    return ["readable", "form", "off"]


def _copies(task: Task, rows: list[int]) -> Iterator[tuple[int, int]]:
    """Pairs with the same text. Whatever the filter, no sentence appears twice."""
    by_text = defaultdict(list)
    for row in sorted(rows):
        by_text[task.corpus.sentences.text(row).casefold()].append(row)
    return (pair for same in by_text.values() for pair in combinations(same, 2))
