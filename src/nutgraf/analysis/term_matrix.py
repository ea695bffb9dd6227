"""Sentences by terms. A term is a stem, or a bigram: two stems side by side in a sentence."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from nutgraf.core.arrays import Bools, Ints, Sparse, read_only
from nutgraf.core.csr import count_pairs, pattern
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
        stem_count = len(tokens.stems)
        bigram_starts = np.flatnonzero(tokens.continues)
        keys = _keys(tokens.stem, bigram_starts, stem_count)
        bigram_keys, bigram = np.unique(keys, return_inverse=True)
        bigram_terms = stem_count + bigram

        stems = np.arange(stem_count)
        first_stem = np.concatenate((stems, bigram_keys // stem_count))
        last_stem = np.concatenate((stems, bigram_keys % stem_count))
        is_stop_word = np.zeros(stem_count, dtype=bool)
        is_stop_word[tokens.stem] = tokens.has(STOP)
        is_stop = is_stop_word[first_stem] & is_stop_word[last_stem]
        is_bigram = np.arange(len(first_stem)) >= stem_count
        read_only(first_stem, last_stem, is_bigram, is_stop)

        rows = np.concatenate((tokens.text, tokens.text[bigram_starts]))
        columns = np.concatenate((tokens.stem, bigram_terms))
        return cls(
            counts=count_pairs(rows, columns, (len(tokens.chunk_counts), len(first_stem))),
            stem_count=stem_count,
            first_stem=first_stem,
            last_stem=last_stem,
            is_bigram=is_bigram,
            is_stop=is_stop,
            bigram_starts=bigram_starts,
            bigram_terms=bigram_terms,
            _tokens=tokens,
            _bigram_keys=bigram_keys,
        )

    def __len__(self) -> int:
        return len(self.first_stem)

    @cached_property
    def holds(self) -> Sparse:
        """`counts` as 0 or 1."""
        return pattern(self.counts)

    @cached_property
    def is_content_word(self) -> Bools:
        return ~self.is_bigram & ~self.is_stop

    @cached_property
    def content_words(self) -> Sparse:
        """Sentences by stems, 0 or 1, without the stop words."""
        return self.only_content_words(self.counts)

    def only_content_words(self, counts: Sparse) -> Sparse:
        """Rows over these terms, as rows over the stems: 0 or 1, without the stop words."""
        words = counts[:, : self.stem_count]
        words.data = 1.0 * self.is_content_word[words.indices]
        words.eliminate_zeros()
        return words

    def count(self, other: Tokens) -> Sparse:
        """Other texts as rows over these terms. Terms that the matrix lacks are left out."""
        known = [self._tokens.stem_ids.get(stem, -1) for stem in other.stems]
        stem = np.array(known, dtype=np.intp)[other.stem]
        is_known = stem >= 0
        starts = np.flatnonzero(other.continues & is_known[:-1] & is_known[1:])
        keys = _keys(stem, starts, self.stem_count)
        bigram = np.searchsorted(self._bigram_keys, keys)
        found = bigram < len(self._bigram_keys)
        found[found] = self._bigram_keys[bigram[found]] == keys[found]
        return count_pairs(
            np.concatenate((other.text[is_known], other.text[starts[found]])),
            np.concatenate((stem[is_known], bigram[found] + self.stem_count)),
            (len(other.chunk_counts), len(self)),
        )


def _keys(stem: Ints, starts: Ints, stem_count: int) -> Ints:
    """One number for each pair of stems that starts at one of these tokens."""
    return np.asarray(stem[starts] * stem_count + stem[1:][starts])
