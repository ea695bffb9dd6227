"""What every step is given."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.marks import Marks, find_marks
from nutgraf.core.arrays import Bools, Floats, Ints, best_first
from nutgraf.core.tokenizer import count_tokens
from nutgraf.request.request import Request
from nutgraf.types.budget import Budget

_LIKELY_ANSWER, _MOST_ANSWERS = 0.15, 6  # as a share of the likeliest one's chance
_PRICE = 0.7  # of a word, as a share of the weight per word of the densest sentences


@dataclass(frozen=True, eq=False)
class Task:
    """One request on one text."""

    corpus: Corpus
    request: Request
    weights: Floats
    budget: Budget
    margin: int = 0
    """Added to the cost of a line break, where the tokens of sentences did not add up."""
    force_mentions: bool = False
    """Whether the sentences that name what must be mentioned are exempt from the reading rules."""

    def size(self, text: str) -> int:
        """In characters or tokens, whichever the budget is in."""
        tokenizer = self.request.tokenizer
        return len(text) if tokenizer is None else count_tokens(tokenizer, text)

    @property
    def counts_joined_text(self) -> bool:
        return self.budget.unit in ("characters", "tokens")

    def overflows(self, rows: list[int]) -> bool:
        """Whether these sentences, each within its share, exceed the budget once joined."""
        if len(rows) < 2 or not self.counts_joined_text:
            return False
        return self.size("\n".join(map(self.corpus.sentences.text, rows))) > self.budget.amount

    @cached_property
    def overhead(self) -> int:
        """What a sentence costs beyond its own size: its line break, less any tokens that the
        tokenizer puts around every text. The last needs no break, so `room` has as much more."""
        if not self.counts_joined_text:
            return 0
        around = self.size("")
        return max(0, self.size("\n") - around) + self.margin - around

    @cached_property
    def room(self) -> int:
        """The budget, in the terms of `costs`."""
        return int(self.budget.amount) + self.overhead

    @cached_property
    def costs(self) -> Ints:
        """Each sentence's share of the budget."""
        lengths = self.corpus.lengths
        if self.counts_joined_text:
            texts = map(self.corpus.sentences.text, range(len(lengths)))
            return np.array([max(1, self.size(text) + self.overhead) for text in texts])
        return lengths if self.budget.unit == "words" else np.ones_like(lengths)

    @cached_property
    def marks(self) -> Marks:
        return find_marks(self.corpus.sentences, self.request)

    @cached_property
    def likely_answers(self) -> list[int]:
        """For a question, the sentences that may well answer it, likeliest first."""
        if not (self.request.selector.uses_weights and self.corpus.asks_question):
            return []
        chances = self.corpus.answer_chances
        return [
            row
            for row in best_first(chances)[:_MOST_ANSWERS].tolist()
            if chances[row] > _LIKELY_ANSWER * chances.max()
        ]

    @cached_property
    def exempt(self) -> set[int]:
        """The sentences that may be chosen even if they do not stand alone."""
        naming = self.marks.naming.values() if self.force_mentions else ()
        return set(self.likely_answers).union(self.corpus.already_read.corrections, *naming)

    @cached_property
    def weight_held(self) -> Floats:
        """The weight of each sentence's terms."""
        return np.asarray(self.corpus.terms.holds @ self.weights)

    def price_of_words(self, among: Bools) -> Floats:
        """What each sentence's words would buy elsewhere, among these sentences."""
        lengths = self.corpus.lengths
        return np.asarray(_PRICE * densest(self.weight_held, lengths, among) * lengths)


def densest(weight_held: Floats, lengths: Ints, among: Bools) -> float:
    """The mean weight per word of the ten densest of these sentences."""
    top = np.sort((weight_held / np.maximum(lengths, 1))[among])[-10:]
    return float(top.mean()) if len(top) else 0.0
