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
        stem, stem_count = tokens.stem, len(tokens.stems)
        starts = tokens.continues.nonzero()[0]
        keys, bigram = np.unique(_keys(stem, starts, stem_count), return_inverse=True)
        terms = bigram + stem_count
        words, (firsts, lasts) = np.arange(stem_count), np.divmod(keys, stem_count)
        first, last = np.concatenate((words, firsts)), np.concatenate((words, lasts))
        stop = np.zeros(stem_count, dtype=bool)
        stop[stem] = tokens.has(STOP)
        is_bigram, is_stop = np.arange(len(first)) >= stem_count, stop[first] & stop[last]
        counts = count_pairs(
            np.concatenate((tokens.text, tokens.text[starts])),
            np.concatenate((stem, terms)),
            (len(tokens.chunk_counts), len(first)),
        )
        read_only(first, last, is_bigram, is_stop)
        return cls(counts, stem_count, first, last, is_bigram, is_stop, starts, terms, tokens, keys)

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
        starts = (other.continues & (stem[:-1] >= 0) & (stem[1:] >= 0)).nonzero()[0]
        keys = _keys(stem, starts, self.stem_count)
        bigram = np.searchsorted(self._bigram_keys, keys)
        found = bigram < len(self._bigram_keys)
        found[found] = self._bigram_keys[bigram[found]] == keys[found]
        return count_pairs(
            np.concatenate((other.text[stem >= 0], other.text[starts[found]])),
            np.concatenate((stem[stem >= 0], bigram[found] + self.stem_count)),
            (len(other.chunk_counts), len(self)),
        )


def _keys(stem: Ints, starts: Ints, stem_count: int) -> Ints:
    return np.asarray(stem[starts] * stem_count + stem[1:][starts])
