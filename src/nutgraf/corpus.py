"""A cluster as one sparse matrix of sentences by terms."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from nutgraf import limits
from nutgraf.arrays import Bools, Floats, Ints, Sparse, pattern, ratio, with_values
from nutgraf.errors import InputError
from nutgraf.model import Cluster
from nutgraf.sentence_table import Kind, cut
from nutgraf.text import sections
from nutgraf.text.citations import count_cited_works, without_markers
from nutgraf.text.languages import detect_language, get_language
from nutgraf.text.lexicon import CLOSES, OPENS
from nutgraf.text.sections import Part
from nutgraf.text.sentences import split_sentences
from nutgraf.text.tokens import Tokens, tokenize
from nutgraf.text.traits import STOP
from nutgraf.text.words import count_words, has_unspaced_script


class Corpus:
    """What a weights method sees.

    A term is a stem, or two stems side by side in a sentence. Stems take the first columns.
    Headings and sign-offs have rows too; `body` tells the sentences of the text proper.
    """

    def __init__(self, cluster: Cluster, *, one_per_line: bool = False) -> None:
        texts = [document.text for document in cluster.documents]
        _check_size(texts)
        self.cluster = cluster
        self.one_per_line = one_per_line
        self.language = (
            get_language(cluster.language) if cluster.language else detect_language(texts)
        )
        self.is_paper = cluster.citances is not None or (
            len(texts) == 1 and sections.is_paper_document(cluster.documents[0])
        )
        self.sentences = cut(cluster, self.language, paper=self.is_paper, one_per_line=one_per_line)
        sentence_texts = list(self.sentences.raw_texts())
        self.tokens = self.tokenize(sentence_texts)
        if not len(self.tokens.stem):
            raise InputError("no text to summarize")
        self.lengths: Ints = self._lengths(sentence_texts)
        """Budget words in each sentence."""
        self.body: Bools = self.sentences.kind == Kind.BODY
        self.stem_count = len(self.tokens.stems)

        self.pair_starts: Ints = np.flatnonzero(self.tokens.continues).astype(np.int32)
        """The first token of each occurrence of a bigram."""
        stem = self.tokens.stem
        self._pairs, pair = np.unique(
            self._pair_keys(stem[self.pair_starts], stem[self.pair_starts + 1]), return_inverse=True
        )
        self.pair_terms: Ints = (pair + self.stem_count).astype(np.int32)
        """The term of each occurrence of a bigram."""
        self.term_count = self.stem_count + len(self._pairs)
        stems = np.arange(self.stem_count)
        self.first_stem: Ints = np.r_[stems, self._pairs // self.stem_count].astype(np.int32)
        self.last_stem: Ints = np.r_[stems, self._pairs % self.stem_count].astype(np.int32)
        self.is_bigram: Bools = np.arange(self.term_count) >= self.stem_count
        stop = np.zeros(self.stem_count, dtype=bool)
        stop[stem] = self.tokens.has(STOP)
        self.is_stop: Bools = stop[self.first_stem] & stop[self.last_stem]
        """Terms made of stop words alone."""
        self.counts: Sparse = self._matrix(
            np.append(self.tokens.text, self.tokens.text[self.pair_starts]),
            np.append(stem, self.pair_terms),
            len(self.sentences),
        )
        """How often each sentence (row) holds each term (column)."""

    def tokenize(self, texts: Iterable[str]) -> Tokens:
        return tokenize(map(without_markers, texts), self.language)

    def count_terms(self, texts: Sequence[str] | Tokens) -> Sparse:
        """Other texts as rows over this corpus's terms. Terms that it lacks are left out."""
        tokens = texts if isinstance(texts, Tokens) else self.tokenize(texts)
        known = [self.tokens.stem_ids.get(stem, -1) for stem in tokens.stems]
        stem = np.array(known, dtype=np.int32)[tokens.stem]
        starts = np.flatnonzero(tokens.continues & (stem[:-1] >= 0) & (stem[1:] >= 0))
        keys = self._pair_keys(stem[starts], stem[starts + 1])
        pair = np.searchsorted(self._pairs, keys)
        found = pair < len(self._pairs)
        found[found] = self._pairs[pair[found]] == keys[found]
        return self._matrix(
            np.r_[tokens.text[stem >= 0], tokens.text[starts[found]]],
            np.r_[stem[stem >= 0], pair[found] + self.stem_count],
            len(tokens.chunk_counts),
        )

    def totals(self, per_sentence: Floats | Bools | None = None) -> Floats:
        """Each term's count in the body text, or its count with sentences weighted."""
        share = self.emphasis if per_sentence is None else per_sentence * self.emphasis
        return np.asarray(self.counts.T @ share)

    @cached_property
    def works_cited(self) -> Ints:
        """For each sentence of a citance, how many works it cites; 0 for other sentences."""
        cited = np.zeros(len(self.sentences), dtype=np.int32)
        for row in np.flatnonzero(self.sentences.part == Part.CITANCE).tolist():
            cited[row] = count_cited_works(self.sentences.text(row))
        return cited

    @cached_property
    def emphasis(self) -> Floats:
        """How much a sentence counts as evidence: 1, or 0 outside the body text. A citance that
        lists many works says little of this one, and counts for less."""
        return np.asarray(self.body * 2.0 / np.maximum(2, self.works_cited))

    @cached_property
    def holds(self) -> Sparse:
        """`counts` as 0 or 1."""
        return pattern(self.counts)

    @cached_property
    def holders(self) -> Sparse:
        """Terms by sentences, 0 or 1."""
        return with_values(self.counts, np.ones(self.counts.nnz)).T

    @cached_property
    def is_content_word(self) -> Bools:
        return ~self.is_bigram & ~self.is_stop

    @cached_property
    def content_words(self) -> Sparse:
        """Sentences by stems, 0 or 1, without the stop words."""
        return self.only_content_words(self.counts)

    def only_content_words(self, counts: Sparse) -> Sparse:
        keep = self.is_content_word[counts.indices]
        starts = np.r_[0, np.cumsum(keep, dtype=np.int32)].astype(np.int32)[counts.indptr]
        values = np.ones(starts[-1], dtype=np.float32)
        shape = (counts.shape[0], self.stem_count)
        return csr_array((values, counts.indices[keep], starts), shape=shape)

    @cached_property
    def positions(self) -> Ints:
        """How many sentences of body text come before each sentence in its source."""
        before = np.cumsum(self.body) - self.body
        source = self.sentences.source
        return np.asarray(before - before[np.searchsorted(source, source)])

    @cached_property
    def days(self) -> Ints:
        """Each source's date as a number of days, or 0."""
        return np.array([s.date.toordinal() if s.date else 0 for s in self.sentences.sources])

    @cached_property
    def time_order(self) -> Ints:
        """Each source's rank by date. One with no date follows the source given before it."""
        days = self.days
        dated = np.maximum.accumulate(np.where(days, np.arange(len(days)), 0))
        return np.argsort(np.argsort(days[dated], kind="stable"))

    @cached_property
    def source_terms(self) -> Sparse:
        """Sources by terms: how many sentences of each source's body hold each term."""
        rows = np.flatnonzero(self.body)
        members = csr_array(
            (np.ones(len(rows), dtype=np.float32), (self.sentences.source[rows], rows)),
            shape=(len(self.sentences.sources), len(self.sentences)),
        )
        return members @ self.holds

    @cached_property
    def document_frequency(self) -> Ints:
        return np.bincount(self.source_terms.indices, minlength=self.term_count)

    @cached_property
    def token_starts(self) -> Ints:
        """Where each sentence's tokens begin, and where the last one's end."""
        return np.searchsorted(self.tokens.text, np.arange(len(self.sentences) + 1))

    @cached_property
    def quoted(self) -> Bools:
        """Which tokens are between quote marks. A paragraph starts outside any quotation."""
        marks, paragraph = self.tokens.marks, self.sentences.paragraph[self.tokens.text]
        opens = marks & OPENS > 0
        resets = np.r_[True, (marks[:-1] & CLOSES > 0) | (paragraph[1:] != paragraph[:-1])]
        latest = np.where(opens | resets, np.arange(len(marks), dtype=np.int32), 0)
        return np.asarray(opens[np.maximum.accumulate(latest)])

    @cached_property
    def quoted_share(self) -> Floats:
        quoted = np.bincount(self.tokens.text, self.quoted, len(self.sentences))
        return ratio(quoted, np.diff(self.token_starts))

    @cached_property
    def titles(self) -> list[str]:
        """Each source's title, or else the heading that its text opens with, or else ''."""
        titles = [source.title or "" for source in self.sentences.sources]
        on_top = (self.sentences.kind == Kind.HEADING) & (self.positions == 0)
        for row in np.flatnonzero(on_top).tolist():
            source = self.sentences.source[row]
            titles[source] = titles[source] or self.sentences.text(row)
        return titles

    @cached_property
    def query_terms(self) -> Bools:
        """The terms of the query, other than stop words."""
        held = np.zeros(self.term_count, dtype=bool)
        if self.cluster.query:
            held[self.count_terms([self.cluster.query]).indices] = True
        return held & ~self.is_stop

    @cached_property
    def read_tokens(self) -> Tokens:
        """The sentences of the documents already read."""
        texts = (document.text for document in self.cluster.already_read)
        if self.one_per_line:
            return self.tokenize(line for text in texts for line in text.splitlines())
        return self.tokenize(s for text in texts for s in split_sentences(text, self.language))

    @cached_property
    def read_counts(self) -> Sparse:
        return self.count_terms(self.read_tokens)

    @cached_property
    def was_read(self) -> Bools:
        """Which terms occur in the documents already read."""
        held = np.zeros(self.term_count, dtype=bool)
        if self.cluster.already_read:
            held[self.read_counts.indices] = True
        return held

    def _pair_keys(self, first: Ints, second: Ints) -> Ints:
        return np.asarray(first.astype(np.int64) * self.stem_count + second)

    def _matrix(self, rows: Ints, terms: Ints, height: int) -> Sparse:
        ones = np.ones(len(rows), dtype=np.float32)
        places = (rows.astype(np.int32, copy=False), terms.astype(np.int32, copy=False))
        return csr_array((ones, places), shape=(height, self.term_count))

    def _lengths(self, texts: list[str]) -> Ints:
        """The chunks that were tokenized are the budget words, unless markers were blanked."""
        lengths = self.tokens.chunk_counts.astype(np.int64)
        for row, text in enumerate(texts):
            if "(" in text or "[" in text or " et al" in text or has_unspaced_script(text):
                lengths[row] = count_words(text)
        return lengths


def _check_size(texts: Sequence[str]) -> None:
    if sum(map(len, texts)) > 2 * limits.CLUSTER_WORDS:
        words = sum(text.count(" ") + text.count("\n") - text.count("  ") for text in texts)
        if words > limits.CLUSTER_WORDS:
            raise InputError(
                f"about {words:,} words; the limit for one summary is {limits.CLUSTER_WORDS:,}"
            )
