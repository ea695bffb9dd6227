"""Sentences by terms. A term is a stem, or a bigram: two stems side by side in a sentence."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from nutgraf.core.arrays import Bools, Ints, Sparse, pattern, read_only, with_values
from nutgraf.text.tokens import Tokens
from nutgraf.text.traits import STOP


@dataclass(frozen=True, eq=False)
class TermMatrix:
    """Stems take the first columns, and bigrams the rest."""

    counts: Sparse
    """How often each sentence (row) holds each term (column)."""
    stem_count: int
    first_stem: Ints
    last_stem: Ints
    is_bigram: Bools
    is_stop: Bools
    """Terms made of stop words alone."""
    bigram_starts: Ints
    """The first token of each occurrence of a bigram."""
    bigram_terms: Ints
    """The term of each occurrence of a bigram."""
    _tokens: Tokens
    _bigram_keys: Ints

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        stem, stem_count = tokens.stem, len(tokens.stems)
        starts = np.flatnonzero(tokens.continues).astype(np.int32)
        keys, bigram = np.unique(_keys(stem, starts, stem_count), return_inverse=True)
        terms = (bigram + stem_count).astype(np.int32)
        first = np.r_[np.arange(stem_count), keys // stem_count].astype(np.int32)
        last = np.r_[np.arange(stem_count), keys % stem_count].astype(np.int32)
        stop = np.zeros(stem_count, dtype=bool)
        stop[stem] = tokens.has(STOP)
        is_bigram, is_stop = np.arange(len(first)) >= stem_count, stop[first] & stop[last]
        rows = np.append(tokens.text, tokens.text[starts])
        counts = _matrix(rows, np.append(stem, terms), (len(tokens.chunk_counts), len(first)))
        read_only(first, last, is_bigram, is_stop)
        return cls(counts, stem_count, first, last, is_bigram, is_stop, starts, terms, tokens, keys)

    def __len__(self) -> int:
        return len(self.first_stem)

    @cached_property
    def holds(self) -> Sparse:
        """`counts` as 0 or 1."""
        return pattern(self.counts)

    @cached_property
    def by_term(self) -> Sparse:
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

    def count(self, other: Tokens) -> Sparse:
        """Other texts as rows over these terms. Terms that the matrix lacks are left out."""
        known = [self._tokens.stem_ids.get(stem, -1) for stem in other.stems]
        stem = np.array(known, dtype=np.int32)[other.stem]
        starts = np.flatnonzero(other.continues & (stem[:-1] >= 0) & (stem[1:] >= 0))
        keys = _keys(stem, starts, self.stem_count)
        bigram = np.searchsorted(self._bigram_keys, keys)
        found = bigram < len(self._bigram_keys)
        found[found] = self._bigram_keys[bigram[found]] == keys[found]
        return _matrix(
            np.r_[other.text[stem >= 0], other.text[starts[found]]],
            np.r_[stem[stem >= 0], bigram[found] + self.stem_count],
            (len(other.chunk_counts), len(self)),
        )


def _keys(stem: Ints, starts: Ints, stem_count: int) -> Ints:
    kind = np.int32 if stem_count**2 < 2**31 else np.int64  # the smaller sorts quicker
    return np.asarray(stem[starts].astype(kind) * stem_count + stem[starts + 1])


def _matrix(rows: Ints, terms: Ints, shape: tuple[int, int]) -> Sparse:
    """How often each pair of row and term occurs. One sort is quicker than scipy's own way."""
    height, width = shape
    kind: Any = np.int32 if (height + 1) * width < 2**31 else np.int64
    keys = rows.astype(kind) * kind(width) + terms.astype(kind)
    keys.sort()
    edges = np.flatnonzero(np.diff(keys, prepend=-1, append=-1))
    keys = keys[edges[:-1]]
    starts = np.searchsorted(keys, np.arange(height + 1, dtype=kind) * kind(width)).astype(np.int32)
    columns = (keys % kind(width)).astype(np.int32, copy=False)
    return csr_array((np.diff(edges).astype(np.float32), columns, starts), shape=shape)
