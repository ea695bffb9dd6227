"""An analysis together with the query, the background and what was read."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nutgraf.analysis.analysis import Analysis, Fact
from nutgraf.core.arrays import Bools, Floats, Ints, Sparse
from nutgraf.core.cached import cached_property
from nutgraf.core.sparse import SparseRows
from nutgraf.text.sentences import split_sentences
from nutgraf.text.tokens import Tokens
from nutgraf.types.documents import Cluster


class Corpus:
    """What a weights method sees: the text of one request, as a matrix of sentences by terms.

    `analysis`, if given, is one already made of the cluster's documents.
    """

    def __init__(
        self, cluster: Cluster, *, one_per_line: bool = False, analysis: Analysis | None = None
    ) -> None:
        self.cluster = cluster
        self.analysis = analysis = analysis or Analysis.of(cluster, one_per_line=one_per_line)
        self.sentences, self.tokens, self.terms = (
            analysis.sentences,
            analysis.tokens,
            analysis.terms,
        )
        self.language = analysis.language
        self._facts: dict[object, Any] = {}
        # The manual promises these names to users' own methods.
        self.is_bigram, self.is_stop = self.terms.is_bigram, self.terms.is_stop
        self.lengths = analysis.lengths
        self.positions, self.body = self.sentences.positions, self.sentences.body

    def derived(self, find: Callable[["Corpus"], Fact]) -> Fact:
        """`find(self)`, worked out on first use and kept for this request."""
        if find not in self._facts:
            self._facts[find] = find(self)
        fact: Fact = self._facts[find]
        return fact

    @property
    def counts(self) -> Sparse:
        """`terms.counts` as a scipy array. A usual summary never loads scipy, so never asks."""
        return self.terms.counts.scipy

    @property
    def holds(self) -> Sparse:
        return self.terms.holds.scipy

    @property
    def document_frequency(self) -> Ints:
        return self.analysis.document_frequency

    def count_terms(self, texts: Sequence[str]) -> Sparse:
        """Other texts as rows over this corpus's terms. Terms that it lacks are left out."""
        return self.terms.count(self.analysis.tokenize(texts)).scipy

    def totals(self, per_sentence: Floats | Bools | None = None) -> Floats:
        """Each term's count in the body text, or its count with sentences weighted."""
        share = self.sentences.emphasis
        return self.terms.counts.column_sums(
            share if per_sentence is None else per_sentence * share
        )

    @cached_property
    def query_terms(self) -> Bools:
        """The terms of the query, other than stop words."""
        held = np.zeros(len(self.terms), dtype=bool)
        if self.cluster.query:
            held[self.terms.count(self.analysis.tokenize([self.cluster.query])).indices] = True
            held &= ~self.is_stop
        return held

    @cached_property
    def matches_query(self) -> bool:
        return bool(self.cluster.query and self.query_terms.any())

    @cached_property
    def read_sentences(self) -> list[str]:
        """Those of the documents already read."""
        texts = (document.text for document in self.cluster.already_read)
        if self.analysis.one_per_line:
            return [line for text in texts for line in text.splitlines()]
        return [sentence for text in texts for sentence in split_sentences(text, self.language)]

    @cached_property
    def read_tokens(self) -> Tokens:
        return self.analysis.tokenize(self.read_sentences)

    @cached_property
    def read_counts(self) -> SparseRows:
        return self.terms.count(self.read_tokens)

    @cached_property
    def was_read(self) -> Bools:
        """Which terms occur in the documents already read."""
        held = np.zeros(len(self.terms), dtype=bool)
        if self.cluster.already_read:
            held[self.read_counts.indices] = True
        return held
