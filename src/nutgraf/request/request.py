"""What the user wants, checked and ready to use."""

import dataclasses
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, Unpack

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.genres import GENRES, Genre
from nutgraf.core.chat import Editor
from nutgraf.core.tokenizer import TokenizerFile
from nutgraf.errors import NoQueryError, OptionError, require_type
from nutgraf.request.options import FILTER_OF_STYLE, OPTIONS, DrawFrom, Filter, Options, StyleName
from nutgraf.selectors.base import Selector
from nutgraf.text.languages import get_language
from nutgraf.text.words import words_to_an_english_word
from nutgraf.types.budget import UNITS, Budget, usual_words
from nutgraf.types.documents import Cluster, Document
from nutgraf.types.summary import Sentence
from nutgraf.weights import DEFAULT_WEIGHTS, WEIGHTS
from nutgraf.weights.base import Weights

_USUAL_WEIGHTS = WEIGHTS.parse(DEFAULT_WEIGHTS)


@dataclass(frozen=True)
class Request:
    """The fields from `budget` on override a cluster's own values when they are set."""

    weights: Weights
    selector: Selector
    editor: Editor | None
    style: StyleName
    genre: Genre | None
    filter: Filter
    check: bool
    draw_from: DrawFrom
    keep: tuple[str | Sentence, ...]
    drop: tuple[str | Sentence, ...]
    mention: tuple[str, ...]
    tokenizer: Callable[[str], Any] | None
    one_per_line: bool
    budget: Budget | None
    language: str | None
    query: str | None
    already_read: tuple[Document, ...]
    background: tuple[Document, ...]
    is_for_a_part: bool = False
    """Whether it is for one story of many, which is not given whole just because it fits."""

    @classmethod
    def of(cls, **options: Unpack[Options]) -> Self:
        """From options as a user gives them, except that texts must be Documents already."""
        if options.get("editor") is not None and (options.get("check") or options.get("selector")):
            raise OptionError(
                "an editor does the choosing, so it goes with neither selector nor check"
            )
        given = {name: _checked(name, options.get(name)) for name in OPTIONS}
        if given["language"] is not None:
            get_language(given["language"])
        given["genre"] = GENRES.get(given["genre"])
        given["filter"] = given["filter"] or FILTER_OF_STYLE[given["style"]]
        budget = Budget.one_of({unit: given.pop(unit) for unit in UNITS})
        is_in_tokens = budget is not None and budget.unit == "tokens"
        has_tokenizer = given["tokenizer"] is not None
        if is_in_tokens != has_tokenizer:
            raise OptionError("tokens and tokenizer go together")
        return cls(budget=budget, **given)

    def analyze(self, cluster: Cluster) -> Analysis:
        if self.language:
            cluster = dataclasses.replace(cluster, language=self.language)
        return Analysis.of(cluster, one_per_line=self.one_per_line, genre=self.genre)

    def corpus(self, analysis: Analysis) -> Corpus:
        names = ("query", "already_read", "background")
        overrides = {name: getattr(self, name) for name in names if getattr(self, name)}
        if self.budget and (budget := self.budget_for(analysis)).unit != "sentences":
            overrides["budget"] = budget.rough_words  # weights may depend on it
        cluster = dataclasses.replace(analysis.cluster, **overrides)
        if self.style == "passages" and not (cluster.query or "").strip():
            raise NoQueryError
        return Corpus(cluster, analysis=analysis)

    @property
    def suits_the_genre(self) -> bool:
        """Whether it asks for the brief of the input's genre. A selector that knows only coverage
        cannot make one."""
        return self.style == "brief" and self.selector.takes_constraints

    @property
    def has_usual_weights(self) -> bool:
        return bool(self.weights == _USUAL_WEIGHTS)

    def is_timeline(self, analysis: Analysis) -> bool:
        """Whether the whole of this text, told as one story, is told as a timeline."""
        return self.style == "timeline" or (self.suits_the_genre and analysis.genre.is_running)

    def budget_for(self, analysis: Analysis) -> Budget:
        budget = self.budget or Budget(own_words(analysis.cluster))
        return budget.resolved(analysis.text_length)


def own_words(cluster: Cluster) -> int:
    """The budget if a request names none. In any script the usual one says about as much."""
    if cluster.budget is not None:
        return cluster.budget
    return usual_words(cluster) * words_to_an_english_word(cluster.documents)


def _checked(name: str, value: Any) -> Any:
    option = OPTIONS[name]
    value = option.default if value is None else value
    if option.methods:
        return option.methods.parse(value)
    if option.kind is Document:
        return tuple(value)
    if name == "editor":
        return None if value is None else Editor.of(value)
    if option.kind is Path:
        return _tokenizer(value)
    if option.repeatable:
        return checked_marks(name, value)
    if option.kind is str and value is not None:
        if option.choices and value not in option.choices:
            raise OptionError(f"{name} must be one of {', '.join(option.choices)}")
        require_type(name, value, str)
    return value


def _tokenizer(value: Any) -> Any:
    if isinstance(value, str | os.PathLike):
        return TokenizerFile.read(Path(value))
    if value is not None and not callable(value):
        raise OptionError("tokenizer must be a path, or a function such as your tokenizer's encode")
    return value


def checked_marks(name: str, value: Any) -> tuple[Any, ...]:
    are_several = isinstance(value, Iterable) and not isinstance(value, str)
    marks = tuple(value) if are_several else (value,)
    for mark in marks:
        if name in ("keep", "drop"):
            require_type(name, mark, str, Sentence)
        else:
            require_type(name, mark, str)
        if isinstance(mark, str) and not mark.strip():
            raise OptionError(f"{name} needs some text")
    return marks
