"""How long a summary may be."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, Self, get_args

from nutgraf.core import limits
from nutgraf.errors import InputError, OptionError
from nutgraf.types.documents import Cluster

Unit = Literal["words", "sentences", "ratio", "characters", "tokens"]
UNITS: tuple[Unit, ...] = get_args(Unit)
_WORDS_IN = {"words": 1, "sentences": 25, "characters": 1 / 6.2, "tokens": 1 / 1.3}

NEWS_WORDS = 100
PAPER_WORDS = 250


def usual_words(cluster: Cluster) -> int:
    return NEWS_WORDS if cluster.citances is None else PAPER_WORDS


@dataclass(frozen=True)
class Budget:
    amount: float
    unit: Unit = "words"

    def __post_init__(self) -> None:
        if self.unit == "ratio":
            if not (isinstance(self.amount, Real) and 0.0 < float(self.amount) <= 1):
                raise OptionError(f"ratio must be above 0 and at most 1, not {self.amount!r}")
            return
        most = limits.BUDGET[self.unit]
        if not (isinstance(self.amount, Integral) and 0 < int(self.amount) <= most):
            raise OptionError(
                f"{self.unit} must be a whole number from 1 to {most:,}, not {self.amount!r}"
            )

    @classmethod
    def one_of(cls, amounts: Mapping[Unit, float | None]) -> Self | None:
        given = [(amount, unit) for unit, amount in amounts.items() if amount is not None]
        if len(given) > 1:
            raise OptionError(f"give only one of {', '.join(UNITS[:-1])} and {UNITS[-1]}")
        return cls(*given[0]) if given else None

    @property
    def rough_words(self) -> int:
        """About how many words of English a resolved budget holds."""
        return max(1, round(self.amount * _WORDS_IN[self.unit]))

    def resolved(self, total_words: int) -> "Budget":
        """The same budget, with a ratio turned into words."""
        if self.unit != "ratio":
            return self
        words = max(1, int(self.amount * total_words + 1e-9))
        if words > limits.BUDGET["words"]:
            raise InputError(
                f"a ratio of {self.amount:g} is {words:,} words; "
                f"the limit on a budget is {limits.BUDGET['words']:,}"
            )
        return Budget(words)
