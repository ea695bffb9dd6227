"""The pool of candidates: the best sentences that pass the rules, and what ties them together."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, combinations

import numpy as np

from nutgraf.candidates.barred import barred_sentences
from nutgraf.candidates.openers import best_citances, find_openers
from nutgraf.candidates.plan import Plan
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.candidates.screening import Screen
from nutgraf.candidates.shortlist import Shortlist
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Ints, best_first
from nutgraf.core.grouping import grouped
from nutgraf.request.options import Filter

_BEST_OFFERED, _SHORTEST_OFFERED = 20, 5


@dataclass(frozen=True)
class Pool:
    rows: list[int]
    """The sentences that may be chosen, best first."""
    openers: list[int]
    """The summary has at most one of these, and opens with it."""
    hard_constraints: list[list[int]]
    """The summary must have a row of each list."""
    soft_constraints: list[list[int]]
    """The same, as far as that can be done. The first matters most."""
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

    def opener_among(self, chosen: list[int]) -> int | None:
        return next((row for row in chosen if row in self.openers), None)

    def reasons_beside(self, chosen: list[int]) -> Ints:
        """`reasons`, and also why a candidate could not join the chosen sentences."""
        reasons, taken = self.reasons.copy(), set(chosen)
        for pair in self.repeats:
            if not taken.isdisjoint(pair):
                reasons[pair[0]] = reasons[pair[1]] = int(Reason.REPEAT)
        for row, reason, helpers in reversed(self.faults):
            if taken.isdisjoint(helpers):
                reasons[row] = int(reason)
        reasons[chosen] = 0
        return reasons


def build_pool(task: Task, plan: Plan, *, unfiltered: bool = False) -> Pool:
    """The pool under the request's filter, or a laxer one if that leaves too little."""
    barred = barred_sentences(task)
    # A short summary that reads well is better than a full one that does not.
    enough = task.room / (1 if task.budget.unit == "sentences" else 3)
    first, *laxer = _levels(task, barred)
    if unfiltered and laxer:
        return replace(_pool(task, plan, barred, "off"), relaxed_to="off")
    pool = _pool(task, plan, barred, first)
    for level in laxer:
        if pool.size < enough and (larger := _pool(task, plan, barred, level)).size > pool.size:
            pool = replace(larger, relaxed_to=level)
    return pool


def _pool(task: Task, plan: Plan, barred: Ints, level: Filter) -> Pool:
    eligible, readable = barred == 0, level == "readable"
    openers = find_openers(task, plan, eligible) if readable else []
    citances = best_citances(task, eligible) if readable and plan.wants_citance else []
    ranked = eligible.nonzero()[0]
    if task.request.selector.uses_weights:
        ranked = ranked[best_first(plan.ranking(openers)[ranked])]
    answers, naming = [row for row in task.likely_answers if eligible[row]], task.marks.naming
    mentions = [row for rows in naming.values() for row in _offered(task, ranked, rows)]
    listed = Shortlist(Screen(task, barred, openers, level), plan, ranked)
    listed.fill(requested=[*task.marks.kept, *mentions, *answers, *citances])
    repeats = {*listed.repeats} - {*combinations(sorted(task.marks.kept), 2)}
    return Pool(
        rows=list(listed.faults),
        openers=openers,
        hard_constraints=list(map(listed.among, naming.values())),
        soft_constraints=list(filter(None, map(listed.among, (answers, openers, citances)))),
        faults=[
            Fault(row, reason, tuple(listed.among(helpers)))
            for row, reason, helpers in chain(*listed.faults.values())
        ],
        repeats=sorted(repeats | {*_copies(task, listed.faults)}),
        reasons=listed.reasons,
        size=listed.size,
        all_fits=_all_fits(task, barred),
    )


def _offered(task: Task, ranked: Ints, rows: list[int]) -> list[int]:
    """Of the sentences that name something, the best, and the shortest in case room is tight."""
    best = ranked[np.isin(ranked, rows)]
    shortest = best[np.argsort(task.costs[best], kind="stable")]
    return [*best[:_BEST_OFFERED].tolist(), *shortest[:_SHORTEST_OFFERED].tolist()]


def _all_fits(task: Task, barred: Ints) -> bool:
    supply = task.costs @ ((barred == 0) | (barred == int(Reason.TOO_LONG)))
    return bool(supply <= task.room)


def _levels(task: Task, barred: Ints) -> list[Filter]:
    """The filters to try, strictest first."""
    level = task.request.filter
    # If everything fits, each sentence will have its neighbours. A line that the user marked as a
    # unit is taken as it is.
    if level == "off" or task.corpus.analysis.one_per_line or _all_fits(task, barred):
        return ["off"]
    if level == "form" or task.is_timeline or not task.request.selector.uses_weights:
        return ["form", "off"]
    return ["readable", "form", "off"]


def _copies(task: Task, rows: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Pairs with the same text. Whatever the filter, no sentence appears twice."""
    by_text = grouped((task.corpus.sentences.text(row).casefold(), row) for row in sorted(rows))
    return (pair for same in by_text.values() for pair in combinations(same, 2))
