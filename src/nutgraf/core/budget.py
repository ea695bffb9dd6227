"""How long a summary may be."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, Self

from nutgraf.core import limits
from nutgraf.core.documents import Cluster
from nutgraf.errors import InputError, OptionError

NEWS_WORDS = 100
PAPER_WORDS = 250


def usual_words(cluster: Cluster) -> int:
    return NEWS_WORDS if cluster.citances is None else PAPER_WORDS


@dataclass(frozen=True)
class Budget:
    amount: float
    unit: Literal["words", "sentences", "ratio"] = "words"

    def __post_init__(self) -> None:
        if self.unit == "ratio":
            if not (isinstance(self.amount, Real) and 0.0 < float(self.amount) <= 1):
                raise OptionError(f"ratio must be above 0 and at most 1, not {self.amount!r}")
            return
        most = limits.BUDGET_WORDS if self.unit == "words" else limits.BUDGET_SENTENCES
        if not (isinstance(self.amount, Integral) and 0 < int(self.amount) <= most):
            raise OptionError(
                f"{self.unit} must be a whole number from 1 to {most:,}, not {self.amount!r}"
            )

    @classmethod
    def one_of(cls, words: int | None, sentences: int | None, ratio: float | None) -> Self | None:
        if sum(amount is not None for amount in (words, sentences, ratio)) > 1:
            raise OptionError("give only one of words, sentences and ratio")
        if ratio is not None:
            return cls(ratio, "ratio")
        if sentences is not None:
            return cls(sentences, "sentences")
        return None if words is None else cls(words)

    def resolved(self, total_words: int) -> "Budget":
        """The same budget in words or sentences."""
        if self.unit != "ratio":
            return self
        words = max(1, int(self.amount * total_words + 1e-9))
        if words > limits.BUDGET_WORDS:
            raise InputError(
                f"a ratio of {self.amount:g} is {words:,} words; "
                f"the limit on a budget is {limits.BUDGET_WORDS:,}"
            )
        return Budget(words)
