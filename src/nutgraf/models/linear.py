"""Small models of sentences, fitted by `make sentence-models` and applied with numpy."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import repeat
from pathlib import Path

import numpy as np

from nutgraf.core.arrays import Floats

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Linear:
    """A weighted sum of named cues and, for some models, of words in certain places."""

    bias: float
    cues: dict[str, float]
    slots: list[str] = field(default_factory=list)
    words: dict[str, list[float]] = field(default_factory=dict)
    """For a stem, its weight in each slot."""

    def logits(self, cues: Mapping[str, Floats]) -> Floats:
        values = np.concatenate([cues[name] for name in self.cues], dtype=float)
        # Not by BLAS, whose last digits depend on its build and on the size of the matrix.
        sums = (self._factors * values.reshape(len(self.cues), -1)).sum(axis=0) + self.bias
        return np.asarray(sums.round(9))

    def word_weights(self, stems: Sequence[str]) -> Floats:
        """Slots by stems."""
        columns = np.fromiter(map(self._columns.get, stems, repeat(-1)), np.intp, len(stems))
        return self._table.take(columns, axis=1)

    @cached_property
    def _factors(self) -> Floats:
        return np.array([*self.cues.values()])[:, None]

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {stem: column for column, stem in enumerate(self.words)}

    @cached_property
    def _table(self) -> Floats:
        """Slots by the model's words, then a column of zeros for any other word."""
        return np.array([*self.words.values(), [0.0] * len(self.slots)]).T.copy()


@cache
def shipped(name: str) -> Linear:
    return Linear(**json.loads((FOLDER / f"{name}.json").read_bytes()))
