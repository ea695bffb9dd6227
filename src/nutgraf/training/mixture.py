"""The proportions of LM_4, fitted by Jensen-Shannon divergence from the references."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import rel_entr

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats, ratio
from nutgraf.models.model_file import dump_model
from nutgraf.types.documents import Cluster
from nutgraf.weights.base import TermWeights
from nutgraf.weights.sections import PART_NAMES, PARTS, distribution, mix, part_models

HALVES = 1000  # random halves in the study of stability


@dataclass(frozen=True)
class Example:
    """A paper's bigram distributions. Only the references' terms need a column each: the
    divergence is linear in the rest, which share the last column."""

    models: Floats
    """Parts by terms."""
    target: Floats


@dataclass(frozen=True)
class Mixture(TermWeights):
    proportions: tuple[float, ...] = ()

    def estimate(self, corpus: Corpus) -> Floats:
        return mix(np.array(self.proportions), part_models(corpus))

    def to_json(self, about: dict[str, object]) -> str:
        shares = dict(zip(PART_NAMES, self.proportions, strict=True))
        return dump_model("sections", {"about": about, "proportions": shares})


class MixtureLearner:
    def example(self, cluster: Cluster) -> Example:
        corpus = Corpus(cluster)
        used = distribution(corpus, corpus.count_terms(cluster.references).sum(axis=0))
        wanted = corpus.is_bigram & (used > 0)
        models = part_models(corpus)
        rest = models[:, corpus.is_bigram & ~wanted].sum(axis=1)
        return Example(np.c_[models[:, wanted], rest], np.r_[used[wanted], 0])

    def fit(self, examples: Sequence[Example], importance: Sequence[float] = ()) -> Mixture:
        """Each paper counts alike."""
        models = np.hstack([example.models for example in examples])
        target = np.concatenate([example.target for example in examples])
        sizes = [len(example.target) for example in examples]
        present = np.repeat([example.models.any(axis=1) for example in examples], sizes, axis=0)

        def divergence(proportions: Floats) -> float:
            mixed = ratio(proportions @ models, present @ proportions)
            middle = (mixed + target) / 2
            total = (rel_entr(mixed, middle) + rel_entr(target, middle)).sum()
            return float(total) / len(examples) / 2

        found = minimize(
            divergence,
            np.full(len(PARTS), 1 / len(PARTS)),
            method="SLSQP",
            bounds=[(1e-6, 1)] * len(PARTS),
            constraints={"type": "eq", "fun": lambda proportions: proportions.sum() - 1},
            tol=1e-9,
        ).x
        return Mixture(proportions=tuple(np.round(found / found.sum(), 4).tolist()))

    def stability(self, examples: Sequence[Example]) -> Floats:
        """The talk's study: the proportions refitted on random halves. Halves by parts."""
        random = np.random.default_rng(0)
        size = max(1, len(examples) // 2)
        halves = (random.permutation(len(examples))[:size] for _ in range(HALVES))
        return np.array([self.fit([examples[i] for i in half]).proportions for half in halves])
