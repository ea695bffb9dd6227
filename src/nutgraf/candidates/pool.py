"""The pool of candidates that a selector chooses from.

The pool depends on the text, the weights and the budget, and never on which coverage selector is
used. So the ILP's bound speaks of the very problem that a heuristic solved.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.barred import barred_sentences
from nutgraf.candidates.opener import openers, witnesses
from nutgraf.candidates.reasons import Reason
from nutgraf.candidates.repeats import ReadBefore, Repeats
from nutgraf.candidates.screen import Passage, Screen
from nutgraf.core.arrays import Floats, Ints, best_first
from nutgraf.core.budget import Budget
from nutgraf.request.options import DrawFrom, Filter
from nutgraf.weights.focus import rare_matches

# Sizes of the pool, in budgets. Past 10, cross-validated ROUGE stops rising.
_POOL = 10
_LONG_POOL, _LONG_POOL_EXTRA = 3, {"words": 6000, "sentences": 240}
_SCARCE = 6
# Coverage fills its last few words with whatever fits. A short sentence has to be among the best.
_SHORT_WORDS, _SHORT_WITHIN = 13, 2
_BATCH = 128
_MOST_COMPARED = 5000
_OPENERS_TRIED = 100
_ROOM_FOR_A_WITNESS = {"words": 200, "sentences": 8}


@dataclass(frozen=True)
class Pool:
    opener: int | None
    fixed: tuple[int, ...]
    """The sentences, the opener among them, that are in the summary whatever else is chosen."""
    passages: list[Passage]
    """In source order. Each fits in what the fixed sentences leave of the budget."""
    reasons: Ints
    """A `Reason` for each sentence."""
    costs: Ints
    """Each sentence's share of the budget."""

    def size(self) -> int:
        rows = {row for passage in self.passages for row in passage} | set(self.fixed)
        return int(self.costs[list(rows)].sum())


def build_pool(
    corpus: Corpus, weights: Floats | None, budget: Budget, level: Filter, draw_from: DrawFrom
) -> Pool:
    """Filter at `level`, and at laxer ones while that leaves too little to choose from.

    With no weights, as for a selector that ranks by its own measure, the rules on form alone
    apply, and nothing is cut by score.
    """
    builder = _Builder(corpus, weights, budget, level, draw_from)
    # If everything fits, each sentence will have its neighbours. A line that the user marked as a
    # unit is taken as it is.
    if level != "off" and not corpus.analysis.one_per_line and builder.supply > budget.amount:
        # A short summary that reads well is better than a full one that does not.
        enough = budget.amount if budget.unit == "sentences" else budget.amount / 3
        levels: list[Filter] = ["form"] if weights is None or level == "form" else [level, "form"]
        for rules in levels:
            if (pool := builder.build(rules)).size() >= enough:
                return pool
    return builder.build("off")


class _Builder:
    def __init__(
        self,
        corpus: Corpus,
        weights: Floats | None,
        budget: Budget,
        level: Filter,
        draw_from: DrawFrom,
    ) -> None:
        self.corpus, self.budget, self.filters = corpus, budget, level != "off"
        self.costs = corpus.lengths if budget.unit == "words" else np.ones_like(corpus.lengths)
        self.barred = barred_sentences(corpus, self.costs, budget, self.filters, draw_from)
        self.supply = self.costs[
            (self.barred == Reason.NONE) | (self.barred == Reason.TOO_LONG)
        ].sum()
        # Among many documents, another will say the same in a sentence that stands alone.
        scarce = self.supply < _SCARCE * budget.amount or len(corpus.cluster.documents) == 1
        self.needed = np.full(len(self.costs), scarce) | rare_matches(corpus)
        self.screen, self.read = Screen(corpus), ReadBefore(corpus)
        self.ranked = np.flatnonzero(self.barred == Reason.NONE)
        self.target = np.inf
        if weights is not None:
            self.weight_held = corpus.holds @ weights
            self.ranked = self.ranked[best_first((self.weight_held / self.costs)[self.ranked])]
            if self.filters:
                long = _LONG_POOL * budget.amount + _LONG_POOL_EXTRA[budget.unit]
                self.target = min(_POOL * budget.amount, long)

    def build(self, rules: Filter) -> Pool:
        reasons = self.barred.copy()
        reasons[self.ranked] = Reason.LOW_SCORE
        opener = self._opener() if rules == "readable" else None
        repeats = Repeats(self.corpus, opener, strict=rules == "readable")
        # Resemblance is judged pair by pair, so only in a pool of bounded size.
        compare = self.filters and (self.target < np.inf or len(self.ranked) <= _MOST_COMPARED)
        fixed = [] if opener is None else [opener]
        if rules == "readable" and self.budget.amount >= _ROOM_FOR_A_WITNESS[self.budget.unit]:
            fixed += self._witness(repeats, self.budget.amount - self.costs[fixed].sum())
        sound = self._sound(rules, opener, fixed, reasons)
        passages: list[Passage] = []
        size = 0
        while size < self.target:
            batch = self._next_batch(sound, self.target - size)
            if not batch:
                break
            admitted = repeats.admit(list(batch)) if compare else list(batch)
            reasons[list(batch)] = Reason.REPEAT
            reasons[admitted] = Reason.NONE
            passages += [batch[row] for row in admitted]
            size += self.costs[admitted].sum()
            if size > 0.8 * self.target:
                break
        for passage in passages:  # it goes if a sentence that it leans on repeats another
            if len(passage) > 1 and (reasons[list(passage)] == Reason.REPEAT).any():
                reasons[passage[-1]] = Reason.DANGLING_REFERENCE
        reasons[fixed] = Reason.NONE
        passages = sorted((p for p in passages if not reasons[p[-1]]), key=lambda p: p[-1])
        return Pool(opener, tuple(fixed), passages, reasons, self.costs)

    def _next_batch(self, sound: Iterator[Passage], wanted: float) -> dict[int, Passage]:
        batch = {}
        for passage in islice(sound, _BATCH):
            batch[passage[-1]] = passage
            wanted -= 0.8 * self.costs.item(passage[-1])  # some will turn out to be repeats
            if wanted <= 0 and len(batch) > _BATCH // 8:
                break
        return batch

    def _sound(
        self, rules: Filter, opener: int | None, fixed: list[int], reasons: Ints
    ) -> Iterator[Passage]:
        """The passages that pass the rules, best first. The others get their reasons."""
        costs, lengths = self.costs.tolist(), self.corpus.lengths.tolist()
        room = self.budget.amount - self.costs[fixed].sum()
        seen, size, shortest = set(), 0, _SHORT_WORDS if rules == "readable" else 0
        for row in self.ranked.tolist():
            if row in fixed or (
                lengths[row] < shortest and size > _SHORT_WITHIN * self.budget.amount
            ):
                continue
            text = self.screen.text(row).casefold()
            passage: Passage = (row,)
            fault = Reason.NONE
            if text in seen:
                fault = Reason.REPEAT
            elif self.read.is_copy(row):
                fault = Reason.ALREADY_READ
            elif rules == "readable":
                fault, passage = self._readable(row, opener)
            elif rules == "form":
                fault = self.screen.form(row)
            if not fault and sum(map(costs.__getitem__, passage)) > room:
                fault = Reason.TOO_LONG
            reasons[row] = int(fault)  # numpy is slow to take an enum
            if not fault:
                seen.add(text)
                size += costs[row]
                yield passage

    def _readable(self, row: int, opener: int | None) -> tuple[Reason, Passage]:
        fault = self.screen.alone(row, opener)
        passage = self.screen.in_context(row, opener) if fault and self.needed[row] else None
        if passage and not any(self.barred[r] or self.read.is_copy(r) for r in passage):
            return Reason.NONE, passage
        return fault, (row,)

    def _opener(self) -> int | None:
        ranked = openers(self.corpus, self.weight_held, self.barred == Reason.NONE)
        for row in islice(ranked, _OPENERS_TRIED):
            if self.screen.can_open(row) and not self.read.is_copy(row):
                return row
        return None

    def _witness(self, repeats: Repeats, room: float) -> list[int]:
        """People lean on the abstract, so by weight alone the field might not be heard."""
        ranked = witnesses(self.corpus, self.weight_held, (self.costs <= room) & (self.barred == 0))
        for row in islice(ranked, _OPENERS_TRIED):
            sound = not (self.screen.alone(row) or self.read.is_copy(row))
            if sound and repeats.admit([row]):
                return [row]
        return []
