"""What every step is given."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Bools, Floats, Ints
from nutgraf.core.budget import Budget
from nutgraf.request.request import Request

_PRICE = 0.7  # of a word, as a share of the weight per word of the densest sentences


@dataclass(frozen=True, eq=False)
class Task:
    """One request on one text."""

    corpus: Corpus
    request: Request
    weights: Floats
    budget: Budget

    @cached_property
    def costs(self) -> Ints:
        """Each sentence's share of the budget."""
        lengths = self.corpus.lengths
        return lengths if self.budget.unit == "words" else np.ones_like(lengths)

    @cached_property
    def weight_held(self) -> Floats:
        """The weight of each sentence's terms."""
        return np.asarray(self.corpus.holds @ self.weights)

    def price_of_words(self, among: Bools) -> Floats:
        """What each sentence's words would buy elsewhere, among these sentences."""
        lengths = self.corpus.lengths
        return np.asarray(_PRICE * densest(self.weight_held, lengths, among) * lengths)


def densest(weight_held: Floats, lengths: Ints, among: Bools) -> float:
    """The mean weight per word of the ten densest of these sentences."""
    rates = np.sort(weight_held[among] / np.maximum(lengths[among], 1))[-10:]
    return float(rates.mean()) if len(rates) else 0.0
