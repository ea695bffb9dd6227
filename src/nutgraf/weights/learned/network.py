"""The learned model: one small hidden layer over named features, applied with numpy alone."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats
from nutgraf.core.threads import single_threaded
from nutgraf.models.model_file import damaged, dump_model, load_model
from nutgraf.weights.learned.features import feature_blocks, is_feature

_DECIMALS = 5  # of a weight; BLAS builds differ in the later ones
_LEAST_WEIGHT = 1e-6  # so that any sentence has some
_LARGEST_NUMBER = 1e9  # in a model file; training gives none so large


@dataclass(frozen=True, eq=False)
class Network:
    """P(t) = min(1, exp(output · relu(hidden · clip(features) + hidden_bias) + bias))."""

    names: tuple[str, ...]
    ranges: Floats
    """Features by (least, most) seen in training. Beyond that the model has nothing to go on."""
    hidden: Floats
    """Features by units."""
    hidden_bias: Floats
    output: Floats
    bias: float
    word_weight: float
    """What a single word is worth beside a bigram that is as likely."""
    stop_weight: float
    """The same for a term of stop words, which most summaries will hold whatever is chosen."""

    @single_threaded()
    def weigh(self, corpus: Corpus) -> Floats:
        """Each term's chance, scaled down for single words and for stop words."""
        chances = np.concatenate([self.chances(b) for b in feature_blocks(corpus, self.names)])
        chances *= np.where(corpus.is_bigram, 1, self.word_weight)
        chances *= np.where(corpus.is_stop, self.stop_weight, 1)
        return np.asarray(np.maximum(chances.round(_DECIMALS), _LEAST_WEIGHT))

    def chances(self, features: Floats) -> Floats:
        """P(t) for each column of a matrix of features by terms."""
        low, high = self.ranges.T[:, :, None]
        units = self.hidden.T @ features.clip(low, high)
        units += self.hidden_bias[:, None]
        logarithms = self.output @ np.maximum(units, 0, out=units) + self.bias
        return np.asarray(np.exp(np.minimum(logarithms, 0)))

    def to_json(self, about: dict[str, object]) -> str:
        def short(values: Floats) -> list[float]:
            return [float(f"{value:.5g}") for value in values]

        features = [
            {"name": name, "range": short(limits), "hidden": short(hidden)}
            for name, limits, hidden in zip(self.names, self.ranges, self.hidden, strict=True)
        ]
        content = {
            "about": about,
            "word_weight": self.word_weight,
            "stop_weight": self.stop_weight,
            "features": features,
            "hidden_bias": short(self.hidden_bias),
            "output": short(self.output),
            "bias": round(self.bias, 5),
        }
        return dump_model("learned", content)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        record = load_model(path, "learned")
        try:
            features = record["features"]
            units = len(record["output"])
            names = tuple(str(feature["name"]) for feature in features)
            ranges = [feature["range"] for feature in features]
            hidden = [feature["hidden"] for feature in features]
            network = cls(
                names=names,
                ranges=_numbers(ranges, (len(names), 2)),
                hidden=_numbers(hidden, (len(names), units)),
                hidden_bias=_numbers(record["hidden_bias"], (units,)),
                output=_numbers(record["output"], (units,)),
                bias=float(_numbers(record["bias"], ())),
                word_weight=abs(float(_numbers(record["word_weight"], ()))),
                stop_weight=abs(float(_numbers(record["stop_weight"], ()))),
            )
        except KeyError as error:
            raise damaged(path, f"it lacks {error}") from None
        except (TypeError, ValueError, OverflowError):
            raise damaged(path, "its numbers are missing or of the wrong shape") from None
        for name in names:
            if not is_feature(name):
                raise damaged(path, f"this nutgraf has no feature '{name}'")
        return network


def _numbers(values: Any, shape: tuple[int, ...]) -> Floats:
    array = np.array(values, dtype=np.float64)
    if array.shape != shape or not (np.abs(array) < _LARGEST_NUMBER).all():
        raise ValueError(shape)
    return array
