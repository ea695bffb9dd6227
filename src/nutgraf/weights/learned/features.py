"""The inputs of the learned model, by name. None of them is the identity of a word.

A model file lists the names that it uses, so a name keeps its meaning for good.

    mean.S, max.S   over the sentences that hold the term, of the sentence signal S
    sum.S           log(1 + the signal's total over those sentences)
    share.S         the root of that total over the signal's total in the whole cluster
    first.F, last.F the feature F of the term's first or last word
    cluster.F       the same for every term
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.cues.centrality import overlap
from nutgraf.core.arrays import Bools, Floats, Ints, Numbers, of_previous, ratio
from nutgraf.core.csr import column_totals, row_of_entries
from nutgraf.text import traits
from nutgraf.text.lexicon import PAUSES
from nutgraf.text.sections import Part
from nutgraf.types.budget import usual_words
from nutgraf.weights.background import SIGNATURE_THRESHOLD, over_representation

_BLOCK = 1024  # terms at a time, which bounds the memory
_SUMMARIES = ("mean", "max", "sum", "share")


def feature_blocks(
    corpus: Corpus, names: Sequence[str], terms: Ints | None = None
) -> Iterator[Floats]:
    """Matrices of features by terms, for one block after another of these terms, or of all."""
    features = _Features(corpus)
    sides_and_bases = [_side_and_base(name) for name in names]
    bases = dict.fromkeys(base for _, base in sides_and_bases)
    values = {base: np.asarray(features.find(base), dtype=np.float32) for base in bases}
    if terms is None:
        terms = np.arange(len(corpus.terms))
    for start in range(0, len(terms), _BLOCK):
        block = terms[start : start + _BLOCK]
        terms_of_side = {
            "": block,
            "first": corpus.terms.first_stem[block],
            "last": corpus.terms.last_stem[block],
        }
        rows = [values[base][terms_of_side[side]] for side, base in sides_and_bases]
        yield np.array(rows, dtype=float)


def is_feature(name: str) -> bool:
    """Whether a model file may use this name."""
    base = _side_and_base(name)[1]
    summary, _, signal = base.partition(".")
    of_sentences = summary in _SUMMARIES and signal in _SIGNALS
    return of_sentences or base in _OF_TERM or base in _OF_TOKEN or base in _OF_CLUSTER


def _side_and_base(name: str) -> tuple[str, str]:
    side, _, base = name.partition(".")
    return (side, base) if side in ("first", "last") else ("", name)


class _Features:
    """The features of one corpus, with the sums that several of them need."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._by_term = corpus.holds.T
        self._row_of_entries = row_of_entries(corpus.holds)
        self._totals: dict[str, Floats] = {}

    def find(self, name: str) -> Numbers:
        """The feature's value for each term."""
        if name in _OF_TERM:
            return _OF_TERM[name](self)
        if name in _OF_TOKEN:
            return self._token_share(_OF_TOKEN[name](self.corpus))
        if name in _OF_CLUSTER:
            return np.full(len(self.corpus.terms), _OF_CLUSTER[name](self.corpus))
        summary, _, signal = name.partition(".")
        return self._over_sentences(summary, signal)

    def _over_sentences(self, summary: str, signal: str) -> Floats:
        values = _SIGNALS[signal](self.corpus) * self.corpus.sentences.emphasis
        if not values.any():  # as with no query, or no title
            return np.zeros(len(self.corpus.terms))
        if summary == "max":
            most = np.zeros(len(self.corpus.terms))
            np.maximum.at(most, self.corpus.holds.indices, values[self._row_of_entries])
            return most
        if signal not in self._totals:
            self._totals[signal] = self._by_term @ values
        total = self._totals[signal]
        if summary == "mean":
            return ratio(total, self._holders)
        if summary == "sum":
            return np.log1p(total)
        return np.sqrt(ratio(total, values.sum()))

    def _token_share(self, marked: Bools) -> Floats:
        """The share of each term's occurrences whose first token is marked."""
        matrix = self.corpus.terms
        marked = marked & self._tokens_of_text
        words = self.corpus.tokens.stem[marked]
        bigrams = matrix.bigram_terms[marked[matrix.bigram_starts]]
        terms = np.concatenate((words, bigrams))
        return ratio(np.bincount(terms, minlength=len(matrix)), self._occurrences)

    @cached_property
    def _tokens_of_text(self) -> Bools:
        """A title's capitals and stops say nothing of its words."""
        return np.asarray(~self.corpus.sentences.is_title[self.corpus.tokens.text])

    @cached_property
    def evidence(self) -> Floats:
        return over_representation(self.corpus)

    @cached_property
    def _holders(self) -> Floats:
        return np.asarray(self._by_term @ self.corpus.sentences.emphasis)

    @cached_property
    def _occurrences(self) -> Floats:
        return column_totals(self.corpus.counts, ~self.corpus.sentences.is_title)


_SIGNALS: dict[str, Callable[[Corpus], Numbers]] = {
    "any": lambda c: np.ones(len(c.body)),
    "early": lambda c: c.analysis.position.early,
    "lead": lambda c: c.analysis.position.lead,
    "opening": lambda c: c.analysis.position.opening,
    "first_page": lambda c: c.analysis.position.first_page,
    "depth": lambda c: c.analysis.position.depth,
    "paragraph_start": lambda c: c.analysis.position.paragraph_start,
    "length": lambda c: c.analysis.position.length,
    "late": lambda c: c.analysis.position.late,
    "central": lambda c: c.analysis.centrality.central,
    "like_leads": lambda c: c.analysis.centrality.like_leads,
    "echoed": lambda c: c.analysis.centrality.echoed,
    "document_central": lambda c: c.analysis.centrality.document_central,
    "title": lambda c: c.analysis.centrality.title,
    "abstract": lambda c: c.analysis.paper_parts.abstract,
    "introduction": lambda c: c.analysis.paper_parts.introduction,
    "results": lambda c: c.analysis.paper_parts.results,
    "conclusion": lambda c: c.analysis.paper_parts.conclusion,
    "citance": lambda c: c.analysis.paper_parts.citance,
    "section_early": lambda c: c.analysis.paper_parts.section_early,
    "past_abstract": lambda c: c.analysis.paper_parts.past_abstract,
    "like_abstract": lambda c: c.analysis.paper_parts.like_abstract,
    "like_citances": lambda c: c.analysis.paper_parts.like_citances,
    "self_reference": lambda c: c.analysis.paper_parts.self_reference,
    "claim": lambda c: c.analysis.paper_parts.claim,
    "quoted": lambda c: c.analysis.quoted_share,
    "speech": lambda c: c.tokens.texts_with(traits.SPEECH_VERB),
    "query": lambda c: overlap(c.analysis, c.query_terms),
}
_OF_TERM: dict[str, Callable[[_Features], Numbers]] = {
    "bigram": lambda f: f.corpus.is_bigram,
    "stop": lambda f: f.corpus.is_stop,
    "documents": lambda f: np.log1p(f.corpus.document_frequency),
    "in_query": lambda f: f.corpus.query_terms,
    "in_titles": lambda f: np.sqrt(f.corpus.analysis.centrality.title_terms),
    "already_read": lambda f: np.log1p(f.corpus.already_read.term_counts),
    "everyday": lambda f: np.log10(f.corpus.tokens.everyday)[f.corpus.terms.first_stem],
    "likelihood_ratio": lambda f: np.log1p(f.evidence),
    "signature": lambda f: f.evidence > SIGNATURE_THRESHOLD,
}
# The tokens whose share among a term's occurrences is the feature.
_OF_TOKEN: dict[str, Callable[[Corpus], Bools]] = {
    "in_quotation": lambda c: c.analysis.quoted,
    "capitalized": lambda c: c.tokens.has(traits.CAPITALIZED),
    "before_pause": lambda c: (c.tokens.marks & PAUSES).astype(bool),
    "ends_sentence": lambda c: c.tokens.ends_a_text,
    "starts_sentence": lambda c: of_previous(c.tokens.ends_a_text, True),
    "number": lambda c: c.tokens.has(traits.DIGITS),
    "year": lambda c: c.tokens.has(traits.YEAR),
    "day": lambda c: c.tokens.has(traits.DAY),
    "month": lambda c: c.tokens.has(traits.MONTH),
    "speech_verb": lambda c: c.tokens.has(traits.SPEECH_VERB),
    "personal": lambda c: c.tokens.has(traits.PERSONAL),
}
_OF_CLUSTER: dict[str, Callable[[Corpus], float]] = {
    "cluster.documents": lambda c: math.log(len(c.cluster.documents)),
    "cluster.budget": lambda c: math.log(c.cluster.budget or usual_words(c.cluster)),
    "cluster.query": lambda c: math.log1p(np.count_nonzero(c.query_terms)),
    "cluster.already_read": lambda c: bool(c.cluster.already_read),
    "cluster.citances": lambda c: math.log1p(len(c.cluster.citances or ())),
    "cluster.titles": lambda c: any(c.sentences.titles),
    "cluster.words": lambda c: math.log(max(1, c.analysis.text_length)),
    "cluster.abstract": lambda c: math.log1p(c.lengths @ c.sentences.in_part(Part.ABSTRACT)),
}
