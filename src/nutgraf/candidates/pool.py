"""The pool of candidates that a selector chooses from."""

from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from nutgraf import limits
from nutgraf.arrays import Floats, Ints, best_first
from nutgraf.budget import Budget
from nutgraf.candidates.opener import openers
from nutgraf.candidates.reasons import Reason
from nutgraf.candidates.repeats import ReadBefore, Repeats
from nutgraf.candidates.screen import Passage, Screen
from nutgraf.corpus import Corpus
from nutgraf.errors import InputError
from nutgraf.sentence_table import Kind
from nutgraf.text.sections import Part

Filter = Literal["readable", "form", "off"]
DrawFrom = Literal["both", "paper", "citances"]

_POOL_TIMES_BUDGET = 15
_LONG_POOL_TIMES_BUDGET = 3
_LONG_POOL_EXTRA = {"words": 6000, "sentences": 240}
_SCARCE_TIMES_BUDGET = 6
_BATCH = 128
_MOST_COMPARED = 5000
_OPENERS_TRIED = 100


@dataclass(frozen=True)
class Pool:
    opener: int | None
    """A sentence that is in the summary whatever else is chosen."""
    passages: list[Passage]
    """In source order. Each fits in what the opener leaves of the budget."""
    reasons: Ints
    """A `Reason` for each sentence."""
    costs: Ints
    """Each sentence's share of the budget."""


def build_pool(
    corpus: Corpus, weights: Floats | None, budget: Budget, level: Filter, draw_from: DrawFrom
) -> Pool:
    """Filter at `level`, and at laxer ones while that leaves too little to choose from.

    With no weights, as for a selector that ranks by its own measure, nothing is cut by score.
    """
    builder = _Builder(corpus, weights, budget, level, draw_from)
    for rules in builder.rule_sets():
        pool = builder.build(rules)
        rows = {row for passage in pool.passages for row in passage}
        held = pool.costs[[*rows] if pool.opener is None else [*rows, pool.opener]].sum()
        # A short summary that reads well is better than a full one that does not.
        enough = 1 if rules == "readable" else budget.amount / 2
        if held >= enough:
            break
    return pool


class _Builder:
    def __init__(
        self,
        corpus: Corpus,
        weights: Floats | None,
        budget: Budget,
        level: Filter,
        draw_from: DrawFrom,
    ) -> None:
        self.corpus, self.budget, self.level = corpus, budget, level
        self.costs = corpus.lengths if budget.unit == "words" else np.ones_like(corpus.lengths)
        self.barred = self._barred(draw_from)
        self.weight_held = None if weights is None else corpus.holds @ weights
        self.screen, self.read = Screen(corpus), ReadBefore(corpus)
        wanted = np.isin(self.barred, (Reason.NONE, Reason.TOO_LONG))
        self.supply = self.costs[wanted].sum()

    def rule_sets(self) -> list[Filter]:
        # If everything fits, each sentence will have its neighbours. A line that the user marked
        # as a unit is taken as it is.
        if self.level == "off" or self.corpus.one_per_line or self.supply <= self.budget.amount:
            return ["off"]
        if self.level == "form" or self.weight_held is None:
            return ["form", "off"]
        return ["readable", "form", "off"]

    def build(self, rules: Filter) -> Pool:
        reasons = self.barred.copy()
        rows = np.flatnonzero(reasons == Reason.NONE)
        target = np.inf
        if self.weight_held is not None:
            rows = rows[best_first(self.weight_held[rows] / self.costs[rows])]
            if self.level != "off":
                target = self._target_size()
        opener = self._opener(reasons) if rules == "readable" else None
        room = self.budget.amount - (0 if opener is None else self.costs[opener])
        known_names = set() if opener is None else self.screen.names.introduced(opener)
        repeats = Repeats(self.corpus, strict=rules == "readable")
        seen: set[str] = set()
        if opener is not None:
            repeats.admit([opener])
            rows = rows[rows != opener]
        # Loose resemblance is judged pair by pair, so only in a pool of bounded size.
        compare = self.level != "off" and (target < np.inf or len(rows) <= _MOST_COMPARED)

        passages: list[Passage] = []
        size = 0
        reasons[rows] = Reason.LOW_SCORE
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            sound: dict[int, Passage] = {}
            planned = size
            for row, was_read in zip(batch.tolist(), self.read.copies(batch), strict=True):
                text = self.corpus.sentences.text(row).casefold()
                passage: Passage = (row,)
                if was_read or text in seen:
                    fault = Reason.ALREADY_READ if was_read else Reason.REPEAT
                elif rules == "readable":
                    fault, passage = self._readable(row, opener, known_names)
                else:
                    fault = self.screen.form(row) if rules == "form" else self._lax_fault(row)
                cost = sum(self.costs[member] for member in passage)
                reasons[row] = fault or (Reason.TOO_LONG if cost > room else Reason.NONE)
                if not reasons[row]:
                    seen.add(text)
                    sound[row] = passage
                    planned += self.costs[row]
                    if planned >= 1.3 * target:
                        break
            admitted = repeats.admit(list(sound)) if compare else list(sound)
            reasons[list(sound)] = Reason.REPEAT
            reasons[admitted] = Reason.NONE
            passages += [sound[row] for row in admitted]
            size += self.costs[admitted].sum()
            if size >= target:
                break
        # A passage goes if a sentence that it leans on repeats another.
        for passage in passages:
            if any(reasons[row] == Reason.REPEAT for row in passage):
                reasons[passage[-1]] = Reason.DANGLING_REFERENCE
        passages = sorted((p for p in passages if not reasons[p[-1]]), key=lambda p: p[-1])
        return Pool(opener, passages, reasons, self.costs)

    def _target_size(self) -> float:
        amount = self.budget.amount
        long = _LONG_POOL_TIMES_BUDGET * amount + _LONG_POOL_EXTRA[self.budget.unit]
        return min(_POOL_TIMES_BUDGET * amount, long)

    def _lax_fault(self, row: int) -> Reason:
        """Even when nothing else is asked, a bare list of citations says nothing of the paper."""
        if self.level != "off" and self.corpus.works_cited[row]:
            fault = self.screen.form(row)
            return fault if fault is Reason.LIST_OF_CITATIONS else Reason.NONE
        return Reason.NONE

    def _readable(self, row: int, opener: int | None, names: set[int]) -> tuple[Reason, Passage]:
        fault = self.screen.alone(row, names)
        # Among many documents, another will say the same in a sentence that stands alone.
        scarce = self.supply < _SCARCE_TIMES_BUDGET * self.budget.amount
        if fault and (scarce or len(self.corpus.cluster.documents) == 1):
            passage = self.screen.in_context(row, opener, names)
            if passage and not self.barred[list(passage)].any():
                if not self.read.copies(np.array(passage)).any():
                    return Reason.NONE, passage
        return fault, (row,)

    def _opener(self, reasons: Ints) -> int | None:
        assert self.weight_held is not None
        ranked = openers(self.corpus, self.weight_held, reasons == Reason.NONE)
        for row in islice(ranked, _OPENERS_TRIED):
            if not self.screen.alone(row, set()) and not self.read.copies(np.array([row]))[0]:
                return row
        return None

    def _barred(self, draw_from: DrawFrom) -> Ints:
        """The reasons that are never relaxed."""
        corpus, sentences = self.corpus, self.corpus.sentences
        reasons = np.zeros(len(sentences), dtype=np.int8)
        reasons[np.diff(corpus.token_starts) == 0] = Reason.DEBRIS
        if self.level != "off":
            reasons[sentences.kind == Kind.HEADING] = Reason.HEADING
            reasons[sentences.kind == Kind.FURNITURE] = Reason.SIGN_OFF_OR_CAPTION
        if draw_from != "both":
            is_citance = sentences.part == Part.CITANCE
            reasons[is_citance != (draw_from == "citances")] = Reason.OTHER_SOURCE
        if reasons.all():
            what = "citances" if draw_from == "citances" else "sentences"
            raise InputError(f"no {what} to choose from")
        too_long = (self.costs > self.budget.amount) | (corpus.lengths > limits.SENTENCE_WORDS)
        too_long |= sentences.end - sentences.start > limits.SENTENCE_CHARACTERS
        if too_long[reasons == Reason.NONE].all():
            shortest = corpus.lengths[reasons == Reason.NONE].min()
            if (
                self.budget.unit == "words"
                and self.budget.amount < shortest <= limits.SENTENCE_WORDS
            ):
                raise InputError(
                    f"no sentence fits a budget of {self.budget.amount} words; "
                    f"the shortest has {shortest}"
                )
            raise InputError(
                f"no sentence is within the limit of {limits.SENTENCE_WORDS:,} words and "
                f"{limits.SENTENCE_CHARACTERS:,} characters; is the punctuation missing?"
            )
        reasons[too_long & (reasons == Reason.NONE)] = Reason.TOO_LONG
        return reasons
