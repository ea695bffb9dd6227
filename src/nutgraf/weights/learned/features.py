"""The inputs of the learned model, by name. None of them is the identity of a word.

A model file lists the names that it uses, so a name keeps its meaning for good.

    mean.S, max.S   over the sentences that hold the term, of the sentence signal S
    sum.S           log(1 + the signal's total over those sentences)
    share.S         the root of that total over the signal's total in the whole cluster
    first.F, last.F the feature F of the term's first or last word
    cluster.F       the same for every term
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.signals import Signals
from nutgraf.core.arrays import Bools, Floats, Ints, ratio
from nutgraf.core.budget import usual_words
from nutgraf.text import traits
from nutgraf.text.lexicon import PAUSES
from nutgraf.text.sections import Part
from nutgraf.weights.background import SIGNATURE_THRESHOLD, over_representation

_BLOCK = 50_000  # terms at a time, which bounds the memory of a huge input
_SIGNALS = frozenset(
    name
    for name, value in vars(Signals).items()
    if isinstance(value, cached_property)
    and name[0] != "_"
    and name not in ("title_terms", "vectors", "rarity")
) | {"query"}


class Features:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.signals = corpus.analysis.derived(Signals)
        self._holders = corpus.terms.holds
        self._totals: dict[str, Floats] = {}

    def blocks(self, names: Sequence[str], terms: Ints | None = None) -> Iterator[Floats]:
        """Features by terms, a block of terms at a time."""
        corpus = self.corpus
        own = {name for name in names if not name.startswith(("first.", "last."))}
        columns: dict[str, Floats] = {}
        plan: list[tuple[Floats, Ints | None]] = []
        for name in names:
            side, _, rest = name.partition(".")
            stems = {"first": corpus.terms.first_stem, "last": corpus.terms.last_stem}.get(side)
            base = name if stems is None else rest
            if base not in columns:
                column = self._column(base)
                wanted = column if base in own else column[: corpus.terms.stem_count]
                columns[base] = wanted.astype(np.float32)
            plan.append((columns[base], stems))
        self._totals.clear()
        in_order = terms is None
        terms = np.arange(len(corpus.terms)) if terms is None else terms
        for start in range(0, len(terms), _BLOCK):
            chunk = terms[start : start + _BLOCK]
            sides = {
                id(s): s[chunk].astype(np.intp)
                for s in (corpus.terms.first_stem, corpus.terms.last_stem)
            }
            block = np.empty((len(names), len(chunk)), dtype=np.float32)
            for row, (column, stems) in zip(block, plan, strict=True):
                if column.size == 1:
                    row[:] = column
                elif stems is None and in_order:
                    row[:] = column[start : start + _BLOCK]
                else:
                    column.take(chunk if stems is None else sides[id(stems)], out=row, mode="clip")
            yield block

    def _column(self, name: str) -> Floats:
        if name in _OF_TERM:
            return np.asarray(_OF_TERM[name](self))
        if name in _OF_CLUSTER:
            return np.array([_OF_CLUSTER[name](self.corpus)])
        how, _, signal = name.partition(".")
        values = self._signal(signal) * self.corpus.sentences.emphasis
        if not values.any():
            return np.zeros(1)
        if how == "max":
            most = np.zeros(len(self.corpus.terms))
            np.maximum.at(most, self.corpus.terms.holds.indices, values[self._holders.rows])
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
            return np.zeros(1)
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
    "ends_sentence": lambda f: f.token_share(np.append(~f.corpus.tokens.continues, True)),
    "starts_sentence": lambda f: f.token_share(np.append(True, ~f.corpus.tokens.continues)),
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
    "cluster.abstract": lambda c: np.log1p(c.lengths[c.sentences.part == Part.ABSTRACT].sum()),
}


def is_feature(name: str) -> bool:
    base = name.removeprefix("first.") if name.startswith("first.") else name.removeprefix("last.")
    how, _, signal = base.partition(".")
    of_sentences = how in ("mean", "max", "sum", "share") and signal in _SIGNALS
    return of_sentences or base in _OF_TERM or name in _OF_CLUSTER
