"""The talk's language models for a paper: LM_1 over everything, or LM_4, a mixture of four."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats, ratio
from nutgraf.core.threads import single_threaded
from nutgraf.errors import OptionError
from nutgraf.models.model_file import SHIPPED, damaged, load_model
from nutgraf.text.sections import Part
from nutgraf.weights.base import TermWeights
from nutgraf.weights.fingerprints import remembers

PARTS = (Part.ABSTRACT, Part.RESULTS, Part.OTHER, Part.CITANCE)
PART_NAMES = tuple(part.name.lower() for part in PARTS)


@dataclass(frozen=True)
class Sections(TermWeights):
    mixture: Literal["equal", "single", "fitted"] = "equal"
    """`single` is LM_1. `equal` and `fitted` are LM_4; `fitted` uses the shipped proportions."""
    model: str | None = None
    """A file of proportions from `nutgraf train --weights sections`."""

    def __post_init__(self) -> None:
        if self.model is not None and self.mixture == "single":
            raise OptionError("sections takes a model or mixture=single, not both")
        self.proportions()

    def proportions(self) -> Floats:
        if self.model is None and self.mixture != "fitted":
            return np.full(len(PARTS), 1 / len(PARTS))
        path = self.model or SHIPPED / "sections.json"
        record = load_model(path, "sections")
        try:
            shares = np.array([float(record["proportions"][name]) for name in PART_NAMES])
        except (KeyError, TypeError, ValueError):
            raise damaged(path, "it lacks the four proportions") from None
        if not (shares.min() >= 0 and 0 < shares.sum() < np.inf):
            raise damaged(path, "its proportions are out of range")
        return shares

    def was_fitted_to(self, corpus: Corpus) -> bool:
        fitted = self.model is not None or self.mixture == "fitted"
        path = self.model or SHIPPED / "sections.json"
        return fitted and remembers(path, "sections", corpus.cluster.references)

    def estimate(self, corpus: Corpus) -> Floats:
        if self.mixture == "single":
            return distribution(corpus, corpus.totals())
        return mix(self.proportions(), part_models(corpus))


def distribution(corpus: Corpus, counts: Floats) -> Floats:
    """Counts as probabilities: one distribution over the words and another over the bigrams."""
    counts = counts * ~corpus.is_stop
    words_and_bigrams = np.bincount(corpus.is_bigram, counts, minlength=2)
    return ratio(counts, words_and_bigrams[corpus.is_bigram.astype(int)])


def part_models(corpus: Corpus) -> Floats:
    """Parts by terms. A part that the paper lacks is a row of zeros."""
    parts = corpus.sentences.part
    return np.array([distribution(corpus, corpus.totals(parts == part)) for part in PARTS])


@single_threaded()
def mix(proportions: Floats, models: Floats) -> Floats:
    """The parts that are there share the proportion of those that are not."""
    present = (proportions + 1e-6) * models.any(axis=1)  # even a part whose proportion is 0
    return np.asarray(ratio(present, present.sum()) @ models)
