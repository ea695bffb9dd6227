"""The pool of candidates: rank the sentences, judge the top once, and keep those that pass."""

from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import numpy as np

from nutgraf.candidates import ranking
from nutgraf.candidates.barred import barred_sentences
from nutgraf.candidates.judging import judge, masked, passing
from nutgraf.candidates.openers import best_citances, find_openers
from nutgraf.candidates.plan import Plan
from nutgraf.candidates.reasons import TOLERANCE_OF_FILTER, Fault, Faults, Gravity, Reason
from nutgraf.candidates.repeats import Pair, Repeats, find_copies, find_repeats, redundant_among
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Ints

# A short summary that reads well is better than a full one that does not.
_SHARE_TO_FILL = 1 / 3
_MOST_COMPARED = 5000  # sentences, for a selector that is offered everything


@dataclass(frozen=True, kw_only=True)
class Pool:
    rows: list[int]
    """The sentences that may be chosen, best first."""
    reasons: Ints
    """For each sentence of the text, the `Reason` that it is not here."""
    openers: list[int] = field(default_factory=list)
    """The summary has at most one of these, and opens with it."""
    naming: list[list[int]] = field(default_factory=list)
    """The summary must have a row of each list, even if that row has a fault."""
    wishes: list[list[int]] = field(default_factory=list)
    """It should have a row of each list, as far as that can be done. The first matters most."""
    faults: list[Fault] = field(default_factory=list)
    """A row may be chosen only with what mends each of its faults."""
    repeats: list[Pair] = field(default_factory=list)
    """Pairs that must not meet."""
    tolerated: dict[int, Gravity] = field(default_factory=dict)
    """The rows that are here only because the filter left too little."""
    all_fits: bool = False
    """All that is not barred is within the budget."""

    def opener_among(self, chosen: list[int]) -> int | None:
        return next((row for row in chosen if row in self.openers), None)

    def leaning_among(self, chosen: list[int]) -> set[int]:
        """The chosen rows that need the one before them, which is chosen too."""
        leaning = {fault.row for fault in self.faults if fault.row - 1 in fault.mended_by}
        return {row for row in chosen if row in leaning and row - 1 in chosen}

    def reasons_beside(self, chosen: list[int]) -> Ints:
        """`reasons`, and also why a candidate could not join the chosen sentences."""
        reasons = self.reasons.copy()
        taken = set(chosen)
        for pair in self.repeats:
            if not taken.isdisjoint(pair):
                reasons[list(pair)] = Reason.REPEAT
        for row, reason, helpers in reversed(self.faults):
            if taken.isdisjoint(helpers):
                reasons[row] = reason
        reasons[chosen] = Reason.NONE
        return reasons


def build_pool(task: Task, plan: Plan) -> Pool:
    barred = barred_sentences(task)
    eligible = barred == Reason.NONE
    all_fits = task.costs @ (eligible | (barred == Reason.TOO_LONG)) <= task.room
    tolerance = _usual_tolerance(task, all_fits=all_fits)
    is_strict = tolerance == Gravity.NONE

    # Rank. What was asked for is judged whatever its rank.
    openers = find_openers(task, plan, eligible) if is_strict else []
    citances = best_citances(task, eligible) if is_strict and plan.wants_citance else []
    answers = [row for row in task.likely_answers if eligible[row]]
    ranked = ranking.ranked_rows(task, plan, eligible, openers)
    naming = ranking.best_naming(task, ranked)
    asked_for = [*openers, *task.marks.kept, *chain(*naming), *answers, *citances]
    top = ranking.top_of(task, plan, ranked)

    # Judge.
    best_first = list(dict.fromkeys([*asked_for, *top]))
    faults = judge(task, best_first, eligible, openers, tolerance)
    best_first = list(dict.fromkeys([*best_first, *faults]))
    compares = ranking.deduplicates(task, plan) and len(best_first) <= _MOST_COMPARED
    judged = _Judged(
        best_first=best_first,
        wanted=[*asked_for, *top],
        fillers=ranking.fillers(task, ranked).difference(asked_for),
        faults=faults,
        copies=find_copies(task.corpus, best_first),
        repeats=find_repeats(task.corpus, best_first, openers) if compares else Repeats([], []),
    )

    # Keep. One of the rows that name something must be chosen, whatever its faults.
    kept = _strictest_with_enough(task, judged, tolerance)
    passed = dict(kept.passed)
    for row in chain(*naming):
        passed.setdefault(row, kept.faults[row])
    return Pool(
        rows=list(passed),
        reasons=_reasons(barred, top, kept.faults, passed, ranked),
        openers=openers,
        naming=naming,
        wishes=_wishes(task, passed, answers=answers, openers=openers, citances=citances),
        faults=[
            Fault(row, reason, tuple(helper for helper in helpers if helper in passed))
            for row, reason, helpers in chain(*passed.values())
        ],
        repeats=_rivals_among(passed, kept.rivals, task.marks.kept),
        tolerated=_tolerated(passed, faults, tolerance, kept.tolerance),
        all_fits=bool(all_fits),
    )


class _Judged(NamedTuple):
    best_first: list[int]
    """Every row that was judged, with those that would only mend another."""
    wanted: list[int]
    fillers: set[int]
    faults: Faults
    copies: list[Pair]
    repeats: Repeats


class _Kept(NamedTuple):
    tolerance: Gravity
    faults: Faults
    """Those that this tolerance does not mask."""
    passed: Faults
    rivals: list[Pair]


def _strictest_with_enough(task: Task, judged: _Judged, usual: Gravity) -> _Kept:
    for tolerance in (Gravity.NONE, Gravity.READS_BADLY, Gravity.MALFORMED):
        if tolerance < usual:
            continue
        kept = _keep(task, judged, tolerance)
        rows = [row for row in judged.best_first if row in kept.passed]
        if _are_enough(task, rows, kept.rivals, tolerance):
            return kept
    return _keep(task, judged, Gravity.DEBRIS)


def _keep(task: Task, judged: _Judged, tolerance: Gravity) -> _Kept:
    wanted = judged.wanted
    rivals = judged.copies + judged.repeats.rewordings
    if tolerance == Gravity.NONE:
        wanted = [row for row in wanted if row not in judged.fillers]
        rivals += judged.repeats.retellings
    faults = masked(judged.faults, tolerance)
    return _Kept(tolerance, faults, passing(task, wanted, faults), rivals)


def _usual_tolerance(task: Task, *, all_fits: bool) -> Gravity:
    request = task.request
    tolerance = TOLERANCE_OF_FILTER[request.filter]
    if task.corpus.analysis.one_per_line:  # the user has marked each line as a unit
        return Gravity.DEBRIS
    if all_fits:  # each sentence will have its neighbours, or the reader has seen them
        may_be_a_stray = request.is_for_a_part and not task.corpus.matches_query
        return max(tolerance, Gravity.MALFORMED) if may_be_a_stray else Gravity.DEBRIS
    if task.is_timeline or not request.selector.uses_weights:
        return max(tolerance, Gravity.READS_BADLY)
    return tolerance


def _are_enough(task: Task, rows: list[int], rivals: list[Pair], tolerance: Gravity) -> bool:
    """Debris is never let in for the sake of length."""
    if tolerance >= Gravity.MALFORMED:
        return bool(rows)
    distinct = set(rows) - redundant_among(rows, rivals)
    share = 1 if task.budget.unit == "sentences" else _SHARE_TO_FILL
    return sum(map(task.costs.item, distinct)) >= share * task.room


def _wishes(
    task: Task, passed: Faults, *, answers: list[int], openers: list[int], citances: list[int]
) -> list[list[int]]:
    # An opener must not crowd out the likeliest answer. In dated news that may be an old one.
    is_dated = task.corpus.analysis.times.days.any()
    surest = answers[:1] if openers and not is_dated else []
    wishes = []
    for rows in (surest, answers, openers, citances):
        available = [row for row in rows if row in passed]
        if available:
            wishes.append(available)
    return wishes


def _rivals_among(passed: Faults, rivals: list[Pair], kept: list[int]) -> list[Pair]:
    """Two sentences that the user keeps may be as alike as they will."""
    return sorted(
        {
            (min(pair), max(pair))
            for pair in rivals
            if pair[0] in passed and pair[1] in passed and not set(pair).issubset(kept)
        }
    )


def _tolerated(passed: Faults, faults: Faults, usual: Gravity, used: Gravity) -> dict[int, Gravity]:
    return {
        row: fault.gravity
        for row in passed
        for fault in reversed(faults[row])
        if usual < fault.gravity <= used
    }


def _reasons(barred: Ints, top: list[int], faults: Faults, passed: Faults, ranked: Ints) -> Ints:
    reasons = barred.copy()
    reasons[ranked] = Reason.LOW_SCORE
    # Above the last that was judged, only copies were passed over.
    depth = int(np.flatnonzero(ranked == top[-1])[0])
    reasons[np.setdiff1d(ranked[:depth], top, assume_unique=True)] = Reason.REPEAT
    for row in top:
        if faults[row]:
            reasons[row] = faults[row][0].reason
    reasons[list(passed)] = Reason.NONE
    return reasons
