"""Sentences that say what another says, judged by the content words that they share."""

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Sparse, columns_of
from nutgraf.text.traits import STOP

# Cosines above which two sentences are one, reworded or reordered.
_COPY, _READ_COPY = 0.85, 0.7
# Shares of the shorter one's words above which a reader sees a repeat. Each article's lead
# restates the story, so the rule is tighter against the opener.
_CONTAINED, _CONTAINED_IN_OPENER = 0.6, 0.4
_FEWEST_SHARED = 5  # four may do no more than name the story
_CONTAINED_IN_LEAD, _SHARED_BY_LEADS = 0.25, 5
_SAME_NEWS_DAYS, _SHARED_DAYS_APART = 1, 2  # a later lead has news of its own


class Repeats:
    """Keeps the sentences admitted so far, and turns away those too like one of them."""

    def __init__(self, corpus: Corpus, opener: int | None, *, strict: bool) -> None:
        self._words = corpus.terms.content_words
        self._strict = strict and corpus.analysis.genre.retells
        self._copy = corpus.analysis.genre.copy_likeness if strict else _COPY
        self._is_lead = corpus.positions == 0
        self._days = corpus.analysis.timeline.days[corpus.sentences.source]
        self._kept = [] if opener is None else [opener]
        self._has_opener = opener is not None and len(corpus.cluster.documents) > 1

    def admit(self, rows: list[int]) -> list[int]:
        """Those of `rows`, in order of preference, that repeat nothing admitted before them."""
        known = len(self._kept)
        words = self._words[self._kept + rows]
        sizes = np.diff(words.indptr)
        shared = (words[known:] @ words.T).toarray()
        mine, theirs = sizes[known:, None], sizes[None, :]
        alike = shared >= np.maximum(1, self._copy * np.sqrt(mine * theirs))
        if self._strict:
            limit = np.full(len(sizes), _CONTAINED)
            limit[: self._has_opener] = _CONTAINED_IN_OPENER
            # Two articles' leads on one event say the same in quite different words.
            lead, day = self._is_lead[self._kept + rows], self._days[self._kept + rows]
            as_leads = np.maximum(_SHARED_BY_LEADS, _CONTAINED_IN_LEAD * np.minimum(mine, theirs))
            as_leads += _SHARED_DAYS_APART * (np.abs(day[known:, None] - day) > _SAME_NEWS_DAYS)
            alike |= (shared >= as_leads) & lead[known:, None] & lead
            alike |= shared >= np.maximum(_FEWEST_SHARED, limit * np.minimum(mine, theirs))
        alike = np.tril(alike, known - 1)
        admitted = np.ones(len(sizes), dtype=bool)
        for index in np.flatnonzero(alike.any(axis=1)):
            admitted[known + index] = not (admitted & alike[index]).any()
        fresh = [row for row, keep in zip(rows, admitted[known:], strict=True) if keep]
        self._kept += fresh
        return fresh


class ReadBefore:
    """Finds near-copies of the sentences already read."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._verdicts: dict[bytes, bool] = {}
        self._holders: Sparse = None
        if corpus.cluster.already_read:
            self._holders = corpus.terms.only_content_words(corpus.read_counts).T.tocsr()
            tokens = corpus.read_tokens
            distinct = np.unique(
                (tokens.text.astype(np.int64) << 32 | tokens.stem)[~tokens.has(STOP)]
            )
            self._sizes = np.bincount(distinct >> 32, minlength=len(tokens.chunk_counts))

    def is_copy(self, row: int) -> bool:
        if self._holders is None:
            return False
        words = columns_of(self._corpus.terms.content_words, row)
        if not len(words):
            return False
        key = words.tobytes()
        if key not in self._verdicts:
            holders = np.concatenate([columns_of(self._holders, word) for word in words])
            shared = np.bincount(holders, minlength=len(self._sizes))
            alike = shared >= np.maximum(1, _READ_COPY * np.sqrt(len(words) * self._sizes))
            self._verdicts[key] = bool((alike | (shared >= max(3, _COPY * len(words)))).any())
        return self._verdicts[key]
