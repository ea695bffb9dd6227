"""Everything that says how to summarize, as opposed to what."""

import dataclasses
from dataclasses import dataclass
from typing import Any, get_args

from nutgraf.budget import Budget, usual_words
from nutgraf.candidates.barred import DrawFrom
from nutgraf.candidates.pool import Filter
from nutgraf.corpus import Corpus
from nutgraf.errors import OptionError, require_type
from nutgraf.model import Cluster, Document
from nutgraf.selectors import DEFAULT_SELECTOR, SELECTORS
from nutgraf.selectors.problem import Selector
from nutgraf.text.languages import get_language
from nutgraf.weights import DEFAULT_WEIGHTS, WEIGHTS
from nutgraf.weights.base import Weights


@dataclass(frozen=True)
class Recipe:
    """The fields from `budget` on override a cluster's own values when they are set."""

    weights: Weights
    selector: Selector
    filter: Filter = "readable"
    check: bool = False
    draw_from: DrawFrom = "both"
    one_per_line: bool = False
    budget: Budget | None = None
    language: str | None = None
    query: str | None = None
    already_read: tuple[Document, ...] = ()
    background: tuple[Document, ...] = ()

    def __post_init__(self) -> None:
        for name, choices in (("filter", get_args(Filter)), ("draw_from", get_args(DrawFrom))):
            if getattr(self, name) not in choices:
                raise OptionError(f"{name} must be one of {', '.join(choices)}")
        require_type("query", self.query or "", str)
        if self.language is not None:
            require_type("language", self.language, str)
            get_language(self.language)

    @classmethod
    def of(
        cls,
        *,
        weights: str | Weights = DEFAULT_WEIGHTS,
        selector: str | Selector = DEFAULT_SELECTOR,
        words: int | None = None,
        sentences: int | None = None,
        ratio: float | None = None,
        **fields: Any,
    ) -> "Recipe":
        """From options as a user gives them."""
        budget = Budget.one_of(words, sentences, ratio)
        return cls(WEIGHTS.parse(weights), SELECTORS.parse(selector), budget=budget, **fields)

    def prepare(self, cluster: Cluster) -> Corpus:
        names = ("language", "query", "already_read", "background")
        overrides = {name: getattr(self, name) for name in names if getattr(self, name)}
        if self.budget and self.budget.unit == "words":  # weights may depend on it
            overrides["budget"] = int(self.budget.amount)
        return Corpus(dataclasses.replace(cluster, **overrides), one_per_line=self.one_per_line)

    def budget_for(self, corpus: Corpus) -> Budget:
        own = corpus.cluster.budget
        budget = self.budget or Budget(usual_words(corpus.cluster) if own is None else own)
        return budget.resolved(int(corpus.lengths.sum()))
