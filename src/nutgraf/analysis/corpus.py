"""An analysis together with the query, the background and what was read."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.cues import answers
from nutgraf.analysis.cues.already_read import AlreadyRead, find_already_read
from nutgraf.analysis.cues.support import seems_answered
from nutgraf.core.arrays import (
    Bools,
    Floats,
    Ints,
    Numbers,
    Sparse,
    changes,
    of_next,
    relative,
    sums_by,
)
from nutgraf.core.csr import column_totals
from nutgraf.types.documents import Cluster


class Corpus:
    """What a weights method sees: the text of one request, as a matrix of sentences by terms.

    `analysis`, if given, is one already made of the cluster's documents.
    """

    def __init__(
        self, cluster: Cluster, *, one_per_line: bool = False, analysis: Analysis | None = None
    ) -> None:
        self.cluster = cluster
        self.analysis = analysis or Analysis.of(cluster, one_per_line=one_per_line)
        self.sentences = self.analysis.sentences
        self.tokens = self.analysis.tokens
        self.terms = self.analysis.terms
        self.language = self.analysis.language
        # The manual promises these names to users' own methods.
        self.counts = self.terms.counts
        self.holds = self.terms.holds
        self.is_bigram = self.terms.is_bigram
        self.is_stop = self.terms.is_stop
        self.lengths = self.analysis.lengths
        self.positions = self.sentences.positions
        self.body = self.sentences.body

    @property
    def document_frequency(self) -> Ints:
        return self.analysis.document_frequency

    def count_terms(self, texts: Sequence[str]) -> Sparse:
        """Other texts as rows over this corpus's terms. Terms that it lacks are left out."""
        return self.terms.count(self.analysis.tokenize(texts))

    def totals(self, per_sentence: Numbers | None = None) -> Floats:
        """Each term's count in the body text, or its count with sentences weighted."""
        emphasis = self.sentences.emphasis
        if per_sentence is not None:
            emphasis = per_sentence * emphasis
        return column_totals(self.counts, emphasis)

    @cached_property
    def query_terms(self) -> Bools:
        return answers.find_query_terms(self.analysis, self.cluster.query or "")

    @cached_property
    def matches_query(self) -> bool:
        return bool(self.query_terms.any())

    @cached_property
    def match(self) -> Floats:
        """How well each row matches the query, on no fixed scale. With no query, all have 0."""
        if not self.matches_query:
            return np.zeros(len(self.body))
        return answers.find_match(self.analysis, self.query_terms)

    @cached_property
    def relevance(self) -> Floats:
        """The same from 0 to 1, and for the body text and its tables alone."""
        return relative(self.match * (self.body | self.sentences.in_table))

    @cached_property
    def asks_question(self) -> bool:
        """Whether the query asks after a detail of the text, as opposed to describing a topic."""
        query = self.cluster.query or ""
        return self.matches_query and answers.is_question(
            query, self.language, self.relevance[self.body]
        )

    @cached_property
    def answer_chances(self) -> Floats:
        """For each sentence. The chance of a stale answer passes to the sentence that updates it,
        and that of a question in the text to the sentence after it."""
        chances = answers.find_answer_chances(self.analysis, self.cluster.query or "")
        has_next = of_next(~changes(self.sentences.source))
        rows = np.arange(len(chances))
        rows[self.sentences.asks & has_next] += 1
        rows = np.where(self.stale_answers, self.analysis.figures.updates, rows)
        return sums_by(rows, chances, len(chances))

    @cached_property
    def is_answered(self) -> bool | None:
        """Whether the text seems to answer the question. None if the query is not put as one."""
        query = self.cluster.query or ""
        if not answers.is_put_as_question(query, self.language):
            return None
        if not self.matches_query:
            return False
        logits = answers.answer_logits(self.analysis, query)
        return seems_answered(self.analysis, self.analysis.tokenize([query]), logits)

    @cached_property
    def stale_answers(self) -> Bools:
        """If the query asks for a number, the sentences in which one is outdated."""
        is_asked = answers.asks_for_number(self.analysis, self.cluster.query or "")
        return self.analysis.figures.outdated & is_asked

    @cached_property
    def already_read(self) -> AlreadyRead:
        return find_already_read(self.analysis, self.cluster.already_read)
