"""The inputs of the learned model, by name. None of them is the identity of a word.

A model file lists the names that it uses, so a name keeps its meaning for good.

    mean.S, max.S   over the sentences that hold the term, of the sentence signal S
    sum.S           log(1 + the signal's total over those sentences)
    share.S         the root of that total over the signal's total in the whole cluster
    first.F, last.F the feature F of the term's first or last word
    cluster.F       the same for every term
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.signals import Signals
from nutgraf.core.arrays import Bools, Floats, Ints, of_previous, ratio
from nutgraf.core.budget import usual_words
from nutgraf.text import traits
from nutgraf.text.lexicon import PAUSES
from nutgraf.text.sections import Part
from nutgraf.weights.background import SIGNATURE_THRESHOLD, over_representation

_BLOCK = 50_000  # terms at a time, which bounds the memory of a huge input
_NOTHING = np.zeros(1)  # stands for a 0 for every term
_SIDES = ("first.", "last.")
_SIGNALS = frozenset(
    name
    for name, value in vars(Signals).items()
    if isinstance(value, cached_property)
    and name[0] != "_"
    and name not in ("title_terms", "vectors", "rarity")
) | {"query"}


class _Layout(NamedTuple):
    """Where the features go. Each is worked out once, though `first.` and `last.` may share it."""

    columns: list[tuple[str, int | None, int | None]]
    """A name without its side, and its rows in the table of terms and in the table of words."""
    own: Ints
    """For each row of the table of terms, its place among the features."""
    of_words: list[str]
    sides: list[tuple[Ints, Ints]]
    """For `first.` and `last.`: places among the features, and their rows in the table of words."""


@lru_cache(maxsize=8)
def _layout(names: tuple[str, ...]) -> _Layout:
    own = [place for place, name in enumerate(names) if not name.startswith(_SIDES)]
    words = list(dict.fromkeys(n.partition(".")[2] for n in names if n.startswith(_SIDES)))
    unplaced = {name: row for row, name in enumerate(words)}
    columns: list[tuple[str, int | None, int | None]] = [
        (names[place], row, unplaced.pop(names[place], None)) for row, place in enumerate(own)
    ]
    columns += [(name, None, row) for name, row in unplaced.items()]
    sides = []
    for side in _SIDES:
        places = [place for place, name in enumerate(names) if name.startswith(side)]
        rows = [words.index(names[place].removeprefix(side)) for place in places]
        sides.append((np.array(places, dtype=int), np.array(rows, dtype=int)))
    return _Layout(columns, np.array(own, dtype=int), words, sides)


class Features:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.signals = corpus.analysis.derived(Signals)
        self._holders = corpus.terms.holds
        self._totals: dict[str, Floats] = {}

    def blocks(self, names: Sequence[str], terms: Ints | None = None) -> Iterator[Floats]:
        """Features by terms, a block of terms at a time."""
        matrix, layout = self.corpus.terms, _layout(tuple(names))
        of_terms = np.empty((len(layout.own), len(matrix)), dtype=np.float32)
        of_words = np.empty((len(layout.of_words), matrix.stem_count), dtype=np.float32)
        for name, own, of_word in layout.columns:
            column = self._column(name)
            if own is not None:
                of_terms[own] = column
            if of_word is not None:
                of_words[of_word] = column[: matrix.stem_count]
        self._totals.clear()
        for start in range(0, len(matrix) if terms is None else len(terms), _BLOCK):
            chunk = slice(start, start + _BLOCK) if terms is None else terms[start : start + _BLOCK]
            own_values = of_terms[:, chunk]
            block = np.empty((len(names), own_values.shape[1]), dtype=np.float32)
            block[layout.own] = own_values
            for (places, rows), stems in zip(
                layout.sides, (matrix.first_stem, matrix.last_stem), strict=True
            ):
                block[places] = of_words[rows].take(stems[chunk], axis=1)
            yield block

    def _column(self, name: str) -> Floats:
        if name in _OF_TERM:
            return np.asarray(_OF_TERM[name](self))
        if name in _OF_CLUSTER:
            return np.array([_OF_CLUSTER[name](self.corpus)])
        how, _, signal = name.partition(".")
        values = self._signal(signal) * self.corpus.sentences.emphasis
        if not np.count_nonzero(values):
            return _NOTHING
        if how == "max":
            most = np.zeros(len(self.corpus.terms))
            np.maximum.at(most, self._holders.indices, values[self._holders.rows])
            return most
        if signal not in self._totals:
            self._totals[signal] = self._holders.column_sums(values)
        total = self._totals[signal]
        if how == "mean":
            return np.asarray(total * self._per_sentence)
        return np.asarray(np.log1p(total) if how == "sum" else np.sqrt(total / values.sum()))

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

    def token_share(self, marked: Bools) -> Floats:
        """The share of a term's occurrences whose first token is marked."""
        corpus = self.corpus
        terms = np.concatenate(
            [
                corpus.tokens.stem[marked],
                corpus.terms.bigram_terms[marked[corpus.terms.bigram_starts]],
            ]
        )
        return np.asarray(np.bincount(terms, minlength=len(corpus.terms)) / self._occurrences)

    def read_count(self) -> Floats:
        if not self.corpus.cluster.already_read:
            return _NOTHING
        return np.asarray(np.log1p(self.corpus.read_counts.column_sums()))


def _trait(trait: int) -> Callable[[Features], Floats]:
    return lambda features: features.token_share(features.corpus.tokens.has(trait))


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
    "in_quotation": lambda f: f.token_share(f.corpus.analysis.quoted),
    "capitalized": _trait(traits.CAPITALIZED),
    "before_pause": lambda f: f.token_share(f.corpus.tokens.marks & PAUSES > 0),
    "ends_sentence": lambda f: f.token_share(f.corpus.tokens.ends_a_text),
    "starts_sentence": lambda f: f.token_share(of_previous(f.corpus.tokens.ends_a_text, True)),
    "number": _trait(traits.DIGITS),
    "year": _trait(traits.YEAR),
    "day": _trait(traits.DAY),
    "month": _trait(traits.MONTH),
    "speech_verb": _trait(traits.SPEECH_VERB),
    "personal": _trait(traits.PERSONAL),
}
_OF_CLUSTER: dict[str, Callable[[Corpus], float]] = {
    "cluster.documents": lambda c: np.log(len(c.cluster.documents)),
    "cluster.words": lambda c: np.log(c.lengths.sum()),
    "cluster.budget": lambda c: np.log(c.cluster.budget or usual_words(c.cluster)),
    "cluster.query": lambda c: np.log1p(c.query_terms.sum()),
    "cluster.titles": lambda c: any(c.sentences.titles),
    "cluster.already_read": lambda c: bool(c.cluster.already_read),
    "cluster.citances": lambda c: np.log1p(len(c.cluster.citances or ())),
    "cluster.abstract": lambda c: np.log1p(c.lengths[c.sentences.in_part(Part.ABSTRACT)].sum()),
}


def is_feature(name: str) -> bool:
    base = name.removeprefix("first.") if name.startswith("first.") else name.removeprefix("last.")
    how, _, signal = base.partition(".")
    of_sentences = how in ("mean", "max", "sum", "share") and signal in _SIGNALS
    return of_sentences or base in _OF_TERM or name in _OF_CLUSTER
