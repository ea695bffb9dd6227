"""Small models of sentences, fitted by `make models` and applied with numpy."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from nutgraf.core.arrays import Cues, Floats
from nutgraf.models.model_file import read_shipped


@dataclass(frozen=True)
class Linear:
    """A weighted sum of named cues and, for some models, of words in certain places."""

    bias: float
    cues: dict[str, float]
    slots: list[str] = field(default_factory=list)
    words: dict[str, list[float]] = field(default_factory=dict)
    """For a stem, its weight in each slot."""

    def logits(self, cues: Cues) -> Floats:
        """The weighted sum for each item. The rounding hides digits in which machines differ."""
        values = np.array([cues[name] for name in self.cues], dtype=float)
        weights = np.array(list(self.cues.values()))
        sums = np.einsum("c,c...->...", weights, values)  # not by BLAS
        return np.asarray((sums + self.bias).round(9))

    def chances(self, cues: Cues) -> Floats:
        """The same for a logistic model, from 0 to 1."""
        return logistic(self.logits(cues))

    def word_weights(self, stems: Sequence[str]) -> Floats:
        """Slots by stems."""
        unknown = [0.0] * len(self.slots)
        return np.array([self.words.get(stem, unknown) for stem in stems]).T


@cache
def shipped(name: str) -> Linear:
    return Linear(**read_shipped(name))


def logistic(logits: Floats) -> Floats:
    """scipy's `expit`, whose module would add a tenth to every command's start-up."""
    return np.asarray((1 + np.tanh(logits / 2)) / 2)
