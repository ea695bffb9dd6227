"""A cluster's text, taken apart once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Self, TypeVar

import numpy as np

from nutgraf.analysis.cues.negation import Denials
from nutgraf.analysis.genres import Genre, genre_of, with_outline
from nutgraf.analysis.local import Place, local
from nutgraf.analysis.sentence_table import SentenceTable, cut
from nutgraf.analysis.term_matrix import TermMatrix
from nutgraf.analysis.timeline import Timeline
from nutgraf.core import limits
from nutgraf.core.arrays import (
    Bools,
    Floats,
    Ints,
    changes,
    of_previous,
    ratio,
    read_only,
    relative,
)
from nutgraf.core.cached import cached_property
from nutgraf.errors import InputError
from nutgraf.text.citations import without_duplicates, without_markers
from nutgraf.text.languages import Language, detect_language, get_language
from nutgraf.text.lexicon import CLOSES, OPENS
from nutgraf.text.tokens import Tokens, tokenize
from nutgraf.text.words import count_words, has_unspaced_script
from nutgraf.types.documents import Cluster
from nutgraf.types.ids import with_distinct_ids

Fact = TypeVar("Fact")


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """What is true of the text. It never changes, so any number of requests may share it."""

    cluster: Cluster
    language: Language
    genre: Genre
    one_per_line: bool
    sentences: SentenceTable
    tokens: Tokens
    terms: TermMatrix
    lengths: Ints
    """Budget words in each sentence."""
    timeline: Timeline
    warnings: tuple[str, ...]
    is_stack: bool = False
    """Each of its sources is a text apart. See `stack.py`."""
    place: Place | None = None
    _facts: dict[object, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, cluster: Cluster, *, one_per_line: bool = False) -> Self:
        documents, warnings = with_distinct_ids(cluster.documents)
        citances = cluster.citances and without_duplicates(cluster.citances)
        cluster = replace(cluster, documents=documents, citances=citances)
        texts = [document.text for document in cluster.documents]
        _check_size(texts)
        language = get_language(cluster.language) if cluster.language else detect_language(texts)
        genre = genre_of(cluster)
        sentences = cut(cluster, language, genre, one_per_line=one_per_line)
        if len(texts) == 1 and (documents[0].sections or np.count_nonzero(~sentences.body) > 1):
            genre = with_outline(genre, sentences.outline[1], language)
        sentence_texts = list(sentences.raw_texts())
        tokens = tokenize(map(without_markers, sentence_texts), language)
        if not len(tokens.stem):
            raise InputError("no text to summarize")
        terms, lengths = TermMatrix.of(tokens), _lengths(sentence_texts, tokens)
        timeline = Timeline.of(sentences.sources)
        return cls(
            cluster,
            language,
            genre,
            one_per_line,
            sentences,
            tokens,
            terms,
            lengths,
            timeline,
            tuple(warnings),
        )

    def derived(self, find: Callable[["Analysis"], Fact]) -> Fact:
        """`find(self)`, worked out on first use and kept. It must depend on the text alone.

        It may refer back to the analysis only weakly. In a cycle, all the arrays would outlive
        their summary until the garbage collector next ran.
        """
        if find not in self._facts:
            self._facts[find] = find(self)
        fact: Fact = self._facts[find]
        return fact

    def tokenize(self, texts: Iterable[str]) -> Tokens:
        return tokenize(map(without_markers, texts), self.language)

    def total(self, per_sentence: Floats) -> Floats:
        """For each term, the sum over the sentences of its text. Only a stack has several."""
        if self.is_stack:
            return np.bincount(self.sentences.source, per_sentence)[self._source_of_term]
        # `cumsum` adds in the same order as `bincount`, and `sum` does not.
        return np.full(len(self.terms), per_sentence.cumsum()[-1], float)

    @cached_property
    def _source_of_term(self) -> Ints:
        source = np.empty(len(self.terms), dtype=int)
        source[self.terms.counts.indices] = self.sentences.source[self.terms.counts.rows]
        return source

    def relative(self, per_sentence: Floats) -> Floats:
        """As shares of the largest value in the same text."""
        if not self.is_stack:
            return relative(per_sentence)
        source = self.sentences.source
        most = np.maximum.reduceat(per_sentence, changes(source).nonzero()[0])
        return ratio(per_sentence, most[source])

    @cached_property
    def document_frequency(self) -> Ints:
        """For each term, how many sources hold it in their body text."""
        source, rows = self.sentences.source, self.sentences.body.nonzero()[0]
        holds = self.terms.holds if len(rows) == len(source) else self.terms.holds[rows]
        edges = [*holds.indptr[changes(source[rows]).nonzero()].tolist(), len(holds.indices)]
        frequency = np.zeros(len(self.terms), dtype=int)
        for start, end in pairwise(edges):
            frequency[holds.indices[start:end]] += 1  # once, however often a term is listed
        read_only(frequency)
        return frequency

    @cached_property
    def denials(self) -> Denials:
        return Denials(self.tokens, self.language)

    @cached_property
    @local("tokens")
    def quoted(self) -> Bools:
        """Which tokens are between quote marks. A paragraph starts outside any quotation."""
        marks, paragraph = self.tokens.marks, self.sentences.paragraph[self.tokens.text]
        opens = (marks & OPENS).astype(bool)
        resets = of_previous(marks & CLOSES).astype(bool) | changes(paragraph)
        latest = np.arange(len(marks)) * (opens | resets)
        return np.asarray(opens[np.maximum.accumulate(latest)])

    @cached_property
    @local("sentences")
    def quoted_share(self) -> Floats:
        quoted = np.bincount(self.tokens.text, self.quoted, len(self.sentences))
        return ratio(quoted, self.tokens.sizes)


def _lengths(texts: list[str], tokens: Tokens) -> Ints:
    """The chunks that were tokenized are the budget words, unless markers were blanked."""
    lengths = tokens.chunk_counts.astype(np.int64)
    for row, text in enumerate(texts):
        if "(" in text or "[" in text or " et al" in text or has_unspaced_script(text):
            lengths[row] = count_words(text)
    read_only(lengths)
    return lengths


def _check_size(texts: Sequence[str]) -> None:
    if sum(map(len, texts)) > 2 * limits.CLUSTER_WORDS:
        words = sum(text.count(" ") + text.count("\n") - text.count("  ") for text in texts)
        if words > limits.CLUSTER_WORDS:
            raise InputError(
                f"about {words:,} words; the limit for one summary is {limits.CLUSTER_WORDS:,}"
            )
