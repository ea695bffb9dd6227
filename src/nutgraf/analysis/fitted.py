"""Small models of sentences, fitted by `make sentence-models` and applied with numpy."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import repeat
from pathlib import Path

import numpy as np

from nutgraf.core.arrays import Floats

FOLDER = Path(__file__).parent / "models"


@dataclass(frozen=True)
class Linear:
    """A weighted sum of named cues and, for some models, of words in certain places."""

    bias: float
    cues: dict[str, float]
    slots: list[str] = field(default_factory=list)
    words: dict[str, list[float]] = field(default_factory=dict)
    """For a stem, its weight in each slot."""

    def logits(self, cues: Mapping[str, Floats]) -> Floats:
        values = np.array([cues[name] for name in self.cues], dtype=float)
        # The rounding hides the last digits, in which BLAS builds differ.
        return np.asarray(np.round(np.array([*self.cues.values()]) @ values + self.bias, 9))

    def word_weights(self, stem_ids: Mapping[str, int]) -> Floats:
        """Slots by stems."""
        weights = np.zeros((len(self.slots), len(stem_ids) + 1))
        weights[:, np.fromiter(map(stem_ids.get, self.words, repeat(-1)), dtype=int)] = self._table
        return weights[:, :-1]

    @cached_property
    def _table(self) -> Floats:
        return np.array([*self.words.values()]).T


@cache
def shipped(name: str) -> Linear:
    return Linear(**json.loads((FOLDER / f"{name}.json").read_bytes()))
