"""Sentences that say what another says, judged by the content words that they share."""

import numpy as np
from scipy.sparse import csr_array

from nutgraf.arrays import Bools, Ints, Sparse, columns_of, row_of_entries
from nutgraf.corpus import Corpus

_COPY = 0.85
"""The cosine above which two sentences are one, reworded or reordered."""
_READ_COPY = 0.7
_CONTAINED = 0.62
"""The share of the shorter one's words above which a reader sees a repeat."""
_FEWEST_SHARED = 4


class Repeats:
    """Keeps the sentences admitted so far, and turns away those too like one of them."""

    def __init__(self, corpus: Corpus, *, strict: bool) -> None:
        self._words = corpus.content_words
        self._strict = strict
        self._kept: list[int] = []

    def admit(self, rows: list[int]) -> list[int]:
        """Those of `rows`, in order of preference, that repeat nothing admitted before them."""
        if not rows:
            return []
        known = len(self._kept)
        others = self._words[self._kept + rows]
        sizes = np.diff(others.indptr)
        shared = others[known:] @ others.T
        new, other = row_of_entries(shared), shared.indices
        mine, theirs = sizes[known + new], sizes[other]
        alike = shared.data >= _COPY * np.sqrt(mine * theirs)
        if self._strict:
            alike |= shared.data >= np.maximum(
                _FEWEST_SHARED, _CONTAINED * np.minimum(mine, theirs)
            )
        alike &= other < known + new
        rivals = csr_array((alike[alike], (new[alike], other[alike])), shape=shared.shape)
        admitted = np.ones(len(sizes), dtype=bool)
        for index in np.flatnonzero(np.diff(rivals.indptr)):
            admitted[known + index] = not admitted[columns_of(rivals, index)].any()
        fresh = [row for row, keep in zip(rows, admitted[known:], strict=True) if keep]
        self._kept += fresh
        return fresh


class ReadBefore:
    """Finds near-copies of the sentences already read."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._read: Sparse = None
        if corpus.cluster.already_read:
            self._read = corpus.only_content_words(corpus.read_counts).T.tocsr()
            tokens = corpus.read_tokens
            stop = np.array([word.stop for word in tokens.words], dtype=bool)[tokens.form]
            distinct = np.unique((tokens.text.astype(np.int64) << 32 | tokens.stem)[~stop])
            self._sizes = np.bincount(distinct >> 32, minlength=len(tokens.chunk_counts))

    def copies(self, rows: Ints) -> Bools:
        found = np.zeros(len(rows), dtype=bool)
        if self._read is not None:
            words = self._corpus.content_words[rows]
            shared = words @ self._read
            row = row_of_entries(shared)
            mine, theirs = np.diff(words.indptr)[row], self._sizes[shared.indices]
            alike = shared.data >= _READ_COPY * np.sqrt(mine * theirs)
            found[row[alike | (shared.data >= np.maximum(3, _COPY * mine))]] = True
        return found
