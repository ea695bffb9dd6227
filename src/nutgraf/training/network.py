"""Fitting the learned model with scikit-learn."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.neural_network import MLPRegressor

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats
from nutgraf.core.threads import single_threaded
from nutgraf.errors import InputError
from nutgraf.evaluation.rouge import cut_lines
from nutgraf.text.sections import is_paper_document
from nutgraf.training import feature_sets
from nutgraf.types.documents import Cluster
from nutgraf.weights.learned.features import feature_blocks
from nutgraf.weights.learned.network import Network
from nutgraf.weights.oracle import reference_share

_MEMBERS = 3  # networks, whose mean varies less than any one
_UNITS = 16  # in each, which keeps the model file small
_BATCH = 1024  # terms in a step
_ROUNDS = 32  # each is a pass over the terms
_FEWEST_STEPS = 12  # in a round, so that a small set is also fitted to the end
_LEARNING_RATE = 5e-3
_WORD_WEIGHT = 0.3  # see `Network.word_weight`
_STOP_WEIGHT = 0.5  # see `Network.stop_weight`
_RARE_TERMS_KEPT = 200  # of a cluster, which bounds the memory
# How a cluster's say is shared, where it is also learned from without its query or citances.
_SHARE_AS_GIVEN = 0.6
_SHARE_STRIPPED = 0.4
_IMPORTANCE_OF_A_WORD = 0.4  # beside a bigram, which counts for more in a summary
_LEAST_SCALE = 0.05  # added to a feature's deviation, so that a nearly constant one stays small


@dataclass(frozen=True)
class Example:
    """A sample of one cluster's terms. `weight` makes up for those left out."""

    features: Floats
    share: Floats
    weight: Floats


@dataclass(frozen=True)
class NetworkLearner:
    names: tuple[str, ...]

    @classmethod
    def suited_to(cls, clusters: Sequence[Cluster]) -> "NetworkLearner":
        papers = sum(c.citances is not None or is_paper_document(c.documents[0]) for c in clusters)
        return cls(feature_sets.PAPERS if 2 * papers > len(clusters) else feature_sets.NEWS)

    def example(self, cluster: Cluster) -> list[Example]:
        """The cluster as it is and, so that the model can do without them, stripped of its query,
        titles, dates and citances."""
        # What a reference says past the budget is not what a summary of this length would say.
        references = tuple(" ".join(cut_lines(text, cluster.budget)) for text in cluster.references)
        cluster = dataclasses.replace(cluster, references=references)
        documents = tuple(dataclasses.replace(d, title=None, date=None) for d in cluster.documents)
        if cluster.citances:
            bare = dataclasses.replace(cluster, citances=())
        elif len(documents) > 1 and (cluster.query or any(d.title for d in cluster.documents)):
            bare = dataclasses.replace(cluster, documents=documents, query=None)
        else:
            return [self._sample(Corpus(cluster), 1)]
        return [
            self._sample(Corpus(cluster), _SHARE_AS_GIVEN),
            self._sample(Corpus(bare), _SHARE_STRIPPED),
        ]

    def _sample(self, corpus: Corpus, part: float) -> Example:
        """Most terms occur once and are in no reference; a few of those stand for the rest."""
        share = reference_share(corpus)
        count = corpus.totals()
        rare = min(0.5, _RARE_TERMS_KEPT / len(corpus.terms))
        chance = np.full(len(corpus.terms), rare)
        chance[count > 1] = 0.5
        chance[(share > 0) | (count > 3)] = 1
        chance *= np.where(corpus.is_bigram, 1, 0.5)
        terms = np.flatnonzero(np.random.default_rng(0).random(len(corpus.terms)) < chance)
        blocks = [block.T.astype(np.float16) for block in feature_blocks(corpus, self.names, terms)]
        features = np.vstack([np.empty((0, len(self.names)), np.float16), *blocks])
        weight = part * np.where(corpus.is_bigram, 1, _IMPORTANCE_OF_A_WORD) / chance
        return Example(features, share[terms], weight[terms])

    @single_threaded()
    def fit(self, examples: Sequence[list[Example]], importance: Sequence[float]) -> Network:
        """Several small networks from different starts. Their mean output is one wider network."""
        flat = [
            (example, value)
            for group, value in zip(examples, importance, strict=True)
            for example in group
        ]
        share = np.concatenate([example.share for example, _ in flat])
        weight = np.concatenate([example.weight * value for example, value in flat])
        if not (share.any() and (share < 1).any()):
            raise InputError("nothing to learn: the references hold all the terms, or none")
        inputs = np.vstack([example.features for example, _ in flat]).astype(np.float32)
        ranges = np.c_[inputs.min(axis=0), inputs.max(axis=0)].astype(float)
        centre = inputs.mean(axis=0, dtype=float)
        scale = inputs.std(axis=0, dtype=float) + _LEAST_SCALE
        inputs -= centre
        inputs /= scale
        share = share.astype(np.float32)
        weight = (weight / weight.mean()).astype(np.float32)
        members = [_member(inputs, share, weight, seed) for seed in range(_MEMBERS)]
        hidden = np.hstack([member.coefs_[0] for member in members]) / scale[:, None]
        return Network(
            names=self.names,
            ranges=ranges,
            hidden=hidden,
            hidden_bias=np.hstack([member.intercepts_[0] for member in members]) - centre @ hidden,
            output=np.hstack([member.coefs_[1][:, 0] for member in members]) / _MEMBERS,
            bias=float(np.mean([member.intercepts_[1] for member in members])),
            word_weight=_WORD_WEIGHT,
            stop_weight=_STOP_WEIGHT,
        )


def _member(inputs: Floats, share: Floats, weight: Floats, seed: int) -> MLPRegressor:
    """The weights are averaged over the later steps, which takes out the noise of the last."""
    random = np.random.default_rng(seed)
    size = len(inputs)
    model = MLPRegressor(
        loss="poisson",  # unlike a classifier's loss, it takes a share as it is
        hidden_layer_sizes=(_UNITS,),
        alpha=min(10.0, max(0.1, 3e4 / size)),  # the less data, the stronger the prior
        batch_size=min(_BATCH, size),
        learning_rate_init=_LEARNING_RATE,
        shuffle=False,
        random_state=seed,
    )
    terms_a_round = max(size, _FEWEST_STEPS * min(_BATCH, size))
    snapshots = []
    for _ in range(_ROUNDS):
        rows = np.resize(random.permutation(size), terms_a_round)
        model.partial_fit(inputs[rows], share[rows], weight[rows])
        snapshots.append([layer.copy() for layer in model.coefs_ + model.intercepts_])
    later_rounds = snapshots[_ROUNDS // 2 :]
    layers = [np.mean(layer, axis=0) for layer in zip(*later_rounds, strict=True)]
    model.coefs_ = layers[:2]
    model.intercepts_ = layers[2:]
    return model
