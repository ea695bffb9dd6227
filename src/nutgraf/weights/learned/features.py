"""The inputs of the learned model, by name. None of them is the identity of a word.

A model file lists the names that it uses, so a name keeps its meaning for good.

    mean.S, max.S   over the sentences that hold the term, of the sentence signal S
    sum.S           log(1 + the signal's total over those sentences)
    share.S         the root of that total over the signal's total in the whole cluster
    first.F, last.F the feature F of the term's first or last word
    cluster.F       the same for every term
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.cues.signals import Signals
from nutgraf.core.arrays import Bools, Floats, Ints, of_previous, ratio
from nutgraf.core.cached import cached_property
from nutgraf.text import traits
from nutgraf.text.lexicon import PAUSES
from nutgraf.types.budget import usual_words
from nutgraf.weights.background import SIGNATURE_THRESHOLD, over_representation

_BLOCK = 1024  # terms at a time, which keeps the network's work within the processor's cache
_NOTHING = np.zeros(1)  # stands for a 0 for every term
_SIDES = ("first.", "last.")
_SIGNALS = frozenset(
    name
    for name, value in vars(Signals).items()
    if isinstance(value, cached_property)
    and name[0] != "_"
    and name not in ("title_terms", "vectors", "rarity")
) | {"query"}

_Finder: TypeAlias = Callable[["Features", int], "Floats | float"]
"""Gives a feature of the first so many terms: all of them, or just the single words."""


class _Layout(NamedTuple):
    """How to put the features together. Each is worked out once, though it may be wanted for the
    term itself and for its first and last word."""

    own: list[_Finder]
    """The features of the terms themselves. The table of words starts with these too."""
    of_words: list[_Finder]
    """The rest of that table."""
    places: list[Ints]
    """Where the terms' own, the `first.` and the `last.` features stand among all."""
    rows: list[Ints]
    """For `first.` and `last.`, their rows in the table of words."""


@lru_cache(maxsize=8)
def _layout(names: tuple[str, ...]) -> _Layout:
    own = [name for name in names if not name.startswith(_SIDES)]
    sides = [[n.removeprefix(side) for n in names if n.startswith(side)] for side in _SIDES]
    others = [name for name in dict.fromkeys(chain(*sides)) if name not in own]
    places = [[not name.startswith(_SIDES) for name in names]]
    places += [[name.startswith(side) for name in names] for side in _SIDES]
    return _Layout(
        list(map(_finder, own)),
        list(map(_finder, others)),
        list(map(np.flatnonzero, places)),
        [np.array([(own + others).index(name) for name in side], dtype=int) for side in sides],
    )


def _finder(name: str) -> _Finder:
    if name in _OF_TOKEN:
        return lambda f, size: f.token_share(_OF_TOKEN[name](f.corpus), size)
    if name in _OF_TERM:
        return lambda f, size: _OF_TERM[name](f)[:size]
    if name in _OF_CLUSTER:
        return lambda f, size: _OF_CLUSTER[name](f.corpus)
    how, _, signal = name.partition(".")
    return lambda f, size: f.over_sentences(how, signal, size)


def feature_blocks(corpus: Corpus, names: tuple[str, ...]) -> Iterable[Floats]:
    """Features by terms. In a stack they are found for all its texts at once, unless they would
    have to be matched with some other text, or depend on each one's budget."""
    place, cluster = corpus.analysis.place, corpus.cluster
    others = cluster.query or cluster.already_read or cluster.background
    if place is None or others or "cluster.budget" in names:
        return Features(corpus).blocks(names)
    whole, starts = place.stack.derived(_all_features(names)), range(0, len(place.terms), _BLOCK)
    return (whole.take(place.terms[start : start + _BLOCK], axis=1) for start in starts)


@lru_cache(maxsize=8)
def _all_features(names: tuple[str, ...]) -> Callable[[Analysis], Floats]:
    def find(stack: Analysis) -> Floats:
        features = Features(Corpus(stack.cluster, analysis=stack))
        return next(features.blocks(names, size=len(stack.terms)))

    return find


class Features:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.signals = corpus.analysis.derived(Signals)
        self._holders = corpus.terms.holds
        self._emphasized: dict[str, Floats | None] = {}
        self._totals: dict[str, Floats] = {}

    def blocks(
        self, names: Sequence[str], terms: Ints | None = None, size: int = _BLOCK
    ) -> Iterator[Floats]:
        """Features by terms, `size` terms at a time."""
        matrix, layout = self.corpus.terms, _layout(tuple(names))
        of_terms = self._table(layout.own, len(matrix))
        of_words = self._table(layout.of_words, matrix.stem_count)
        of_words = np.concatenate((of_terms[:, : matrix.stem_count], of_words))
        self._totals.clear()
        own, first, last = layout.places
        of_first, of_last = (of_words[rows] for rows in layout.rows)
        for start in range(0, len(matrix) if terms is None else len(terms), size):
            chunk = slice(start, start + size) if terms is None else terms[start : start + size]
            first_stems, last_stems = matrix.first_stem[chunk], matrix.last_stem[chunk]
            block = np.empty((len(names), len(first_stems)), dtype=np.float32)
            block[own] = of_terms[:, chunk]
            block[first] = of_first.take(first_stems, axis=1)
            block[last] = of_last.take(last_stems, axis=1)
            yield block

    def _table(self, finders: list[_Finder], size: int) -> Floats:
        table = np.empty((len(finders), size), dtype=np.float32)
        for row, find in enumerate(finders):
            table[row] = find(self, size)
        return table

    def over_sentences(self, how: str, signal: str, size: int) -> Floats | float:
        if signal not in self._emphasized:
            found = self._signal(signal) * self.corpus.sentences.emphasis
            self._emphasized[signal] = found if np.count_nonzero(found) else None
        if (values := self._emphasized[signal]) is None:
            return 0.0
        if how == "max":
            most = np.zeros(len(self.corpus.terms))
            np.maximum.at(most, self._holders.indices, values[self._holders.rows])
            return most[:size]
        if signal not in self._totals:
            self._totals[signal] = self._holders.column_sums(values)
        total = self._totals[signal][:size]
        if how == "mean":
            return np.asarray(total * self._per_sentence[:size])
        if how == "sum":
            return np.asarray(np.log1p(total))
        return np.sqrt(ratio(total, self.corpus.analysis.total(values)[:size]))

    def _signal(self, name: str) -> Floats:
        if name == "query":
            return self.signals.overlap(self.corpus.query_terms)
        return np.asarray(getattr(self.signals, name))

    @cached_property
    def _per_sentence(self) -> Floats:
        return ratio(1.0, self._holders.column_sums(self.corpus.sentences.emphasis))

    @cached_property
    def evidence(self) -> Floats:
        return over_representation(self.corpus)

    @cached_property
    def _occurrences(self) -> Floats:
        return self.corpus.terms.counts.column_sums()

    def token_share(self, marked: Bools, size: int) -> Floats:
        """The share of a term's occurrences whose first token is marked."""
        matrix = self.corpus.terms
        terms = self.corpus.tokens.stem[marked]
        if size > matrix.stem_count:
            terms = np.concatenate((terms, matrix.bigram_terms[marked[matrix.bigram_starts]]))
        return np.asarray(np.bincount(terms, minlength=size) / self._occurrences[:size])

    def has_titles(self) -> Bools:
        analysis = self.corpus.analysis
        titled = np.array(list(map(bool, analysis.sentences.titles)))
        if not analysis.is_stack:
            return np.array([titled.any()])
        return np.asarray(analysis.total(titled[analysis.sentences.source]) > 0)

    def read_count(self) -> Floats:
        if not self.corpus.cluster.already_read:
            return _NOTHING
        return np.asarray(np.log1p(self.corpus.read_counts.column_sums()))


def _trait(trait: int) -> Callable[[Corpus], Bools]:
    return lambda corpus: corpus.tokens.has(trait)


_OF_TERM: dict[str, Callable[[Features], Floats]] = {
    "bigram": lambda f: f.corpus.is_bigram,
    "stop": lambda f: f.corpus.is_stop,
    "documents": lambda f: np.log1p(f.corpus.document_frequency),
    "in_query": lambda f: f.corpus.query_terms,
    "in_titles": lambda f: np.sqrt(f.signals.title_terms),
    "already_read": Features.read_count,
    "everyday": lambda f: np.log10(f.corpus.tokens.everyday)[f.corpus.terms.first_stem],
    "likelihood_ratio": lambda f: np.log1p(f.evidence),
    "signature": lambda f: f.evidence > SIGNATURE_THRESHOLD,
    "cluster.titles": Features.has_titles,
    "cluster.words": lambda f: np.log(f.corpus.analysis.total(f.corpus.lengths)),
    "cluster.abstract": lambda f: np.log1p(
        f.corpus.analysis.total(f.corpus.lengths * f.signals.abstract)
    ),
}
# The tokens whose share among a term's occurrences is the feature.
_OF_TOKEN: dict[str, Callable[[Corpus], Bools]] = {
    "in_quotation": lambda c: c.analysis.quoted,
    "capitalized": _trait(traits.CAPITALIZED),
    "before_pause": lambda c: (c.tokens.marks & PAUSES).astype(bool),
    "ends_sentence": lambda c: c.tokens.ends_a_text,
    "starts_sentence": lambda c: of_previous(c.tokens.ends_a_text, True),
    "number": _trait(traits.DIGITS),
    "year": _trait(traits.YEAR),
    "day": _trait(traits.DAY),
    "month": _trait(traits.MONTH),
    "speech_verb": _trait(traits.SPEECH_VERB),
    "personal": _trait(traits.PERSONAL),
}
_OF_CLUSTER: dict[str, Callable[[Corpus], float]] = {
    "cluster.documents": lambda c: math.log(len(c.cluster.documents)),
    "cluster.budget": lambda c: math.log(c.cluster.budget or usual_words(c.cluster)),
    "cluster.query": lambda c: math.log1p(np.count_nonzero(c.query_terms)),
    "cluster.already_read": lambda c: bool(c.cluster.already_read),
    "cluster.citances": lambda c: math.log1p(len(c.cluster.citances or ())),
}


def is_feature(name: str) -> bool:
    base = name.removeprefix("first.") if name.startswith("first.") else name.removeprefix("last.")
    how, _, signal = base.partition(".")
    of_sentences = how in ("mean", "max", "sum", "share") and signal in _SIGNALS
    return of_sentences or base in _OF_TERM or base in _OF_TOKEN or name in _OF_CLUSTER
