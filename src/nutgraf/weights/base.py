"""What a weights method is, and the choice of terms that most of them offer."""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats

_TRACE = 1e-3  # what a single word counts among bigrams, or a one-word line would have no weight


class UsersWeights(Protocol):
    """Anything with this method can be passed as `weights=`."""

    def weigh(self, corpus: Corpus) -> Floats:
        """One finite, non-negative number for each column of `corpus.counts`."""
        ...


class Weights:
    follows_query = True
    """Whether a query should raise the terms of the sentences that match it."""
    model: str | None = None
    """The file of fitted numbers that it reads, if the user named one."""

    @property
    def name(self) -> str:
        """For output, unless the table of weights has a name for it."""
        return type(self).__name__

    def was_fitted_to(self, corpus: Corpus) -> bool:
        """Whether it has seen this cluster's references, so that a score flatters it."""
        return False

    def weigh(self, corpus: Corpus) -> Floats:
        raise NotImplementedError


@dataclass(frozen=True)
class _Adopted(Weights):
    own: UsersWeights
    follows_query: bool

    @property
    def name(self) -> str:
        return type(self.own).__name__

    def weigh(self, corpus: Corpus) -> Floats:
        return self.own.weigh(corpus)


def adopt(own: UsersWeights) -> Weights:
    """A user's object, with the defaults for whatever it does not declare."""
    if isinstance(own, Weights):
        return own
    return _Adopted(own, follows_query=getattr(own, "follows_query", True))


@dataclass(frozen=True)
class TermWeights(Weights):
    terms: Literal["bigrams", "unigrams", "both"] = "bigrams"

    def weigh(self, corpus: Corpus) -> Floats:
        word = _TRACE if self.terms == "bigrams" else 1
        bigram = 0 if self.terms == "unigrams" else 1
        scale = np.where(corpus.is_bigram, bigram, word) * ~corpus.is_stop
        return np.asarray(self.estimate(corpus) * scale)

    def estimate(self, corpus: Corpus) -> Floats:
        raise NotImplementedError
