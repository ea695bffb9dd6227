"""P(t) fitted to the share of people's summaries that hold t."""

from dataclasses import dataclass
from functools import cache, cached_property

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats
from nutgraf.models.model_file import SHIPPED
from nutgraf.weights.base import Weights
from nutgraf.weights.learned.network import Network


@dataclass(frozen=True)
class Learned(Weights):
    model: str | None = None
    """A file from `nutgraf train`. By default, the shipped model that suits the input."""

    def __post_init__(self) -> None:
        # Read now, so that a bad file is refused before any work, and a worker on another
        # machine gets the numbers rather than a path.
        _ = self._own

    @cached_property
    def _own(self) -> Network | None:
        return None if self.model is None else Network.load(self.model)

    def was_fitted_to(self, corpus: Corpus) -> bool:
        from nutgraf.weights.fingerprints import remembers  # only `compare` asks

        path = self.model or SHIPPED / f"{corpus.analysis.genre.model}.json"
        return remembers(path, "learned", corpus.cluster.references)

    def weigh(self, corpus: Corpus) -> Floats:
        return (self._own or _shipped(corpus.analysis.genre.model)).weigh(corpus)


@cache
def _shipped(name: str) -> Network:
    return Network.load(SHIPPED / f"{name}.json")
