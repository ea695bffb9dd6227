"""What every step is given."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats, Ints
from nutgraf.core.budget import Budget
from nutgraf.request.request import Request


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
