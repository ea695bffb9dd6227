"""Sentences that say what another says, judged by the content words that they share."""

from collections.abc import Sequence

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Bools, Floats, Ints, below_diagonal
from nutgraf.core.csr import row_products, row_sizes

# The cosine above which two sentences are one, reworded or reordered.
_COPY = 0.85
# Shares of the shorter one's words above which a reader sees a repeat. Each article's lead
# restates the story, so the rule is tighter against the opener.
_CONTAINED, _CONTAINED_IN_OPENER = 0.6, 0.4
_FEWEST_SHARED = 5  # four may do no more than name the story
_CONTAINED_IN_LEAD, _SHARED_BY_LEADS = 0.25, 5
_SAME_NEWS_DAYS, _SHARED_DAYS_APART = 1, 2  # a later lead has news of its own


def find_copies(corpus: Corpus, rows: list[int]) -> list[tuple[int, int]]:
    """Each row whose text an earlier one of them has, with the first that has it."""
    firsts: dict[str, int] = {}
    pairs = [(row, firsts.setdefault(corpus.sentences.text(row).casefold(), row)) for row in rows]
    return [(row, first) for row, first in pairs if row != first]


def find_repeats(
    corpus: Corpus, rows: list[int], earlier: list[int], openers: Sequence[int], *, strict: bool
) -> list[tuple[int, int]]:
    """Each of `rows` that repeats one before it in `earlier + rows`, with that one.

    Near-copies are always repeats. If `strict`, so is a sentence that retells much of another.
    """
    genre, known, every = corpus.analysis.genre, len(earlier), np.array(earlier + rows, dtype=int)
    words = corpus.terms.content_words[every]
    shared, sizes = row_products(words[known:], words), row_sizes(words)
    likeness = genre.copy_likeness if strict else _COPY
    alike = shared >= np.maximum(1, likeness * np.sqrt(sizes[known:, None] * sizes))
    if strict and genre.retells:
        new, other = below_diagonal(shared >= _FEWEST_SHARED, known)
        shorter = np.minimum(sizes[known + new], sizes[other])
        of_opener = np.isin(every, openers)[other]
        sentences = every[known + new], every[other]
        alike[new, other] |= _retold(corpus, *sentences, shared[new, other], shorter, of_opener)
    new, other = below_diagonal(alike, known)
    pairs, analysis = np.c_[every[known + new], every[other]].tolist(), corpus.analysis
    return [(a, b) for a, b in pairs if not analysis.denials.oppose(a, analysis.denials, b)]


def _retold(
    corpus: Corpus, later: Ints, earlier: Ints, shared: Floats, shorter: Ints, of_opener: Bools
) -> Bools:
    """For pairs of sentences that share several words, whether those are too many."""
    tight = of_opener & (len(corpus.cluster.documents) > 1)
    contained = shared >= np.where(tight, _CONTAINED_IN_OPENER, _CONTAINED) * shorter
    # Two articles' leads on one event say the same in quite different words.
    leads = (corpus.positions[later] == 0) & (corpus.positions[earlier] == 0)
    days, source = corpus.analysis.timeline.days, corpus.sentences.source
    day, other_day = days[source[later]], days[source[earlier]]
    apart = (np.abs(day - other_day) > _SAME_NEWS_DAYS) & (day * other_day > 0)
    as_leads = np.maximum(_SHARED_BY_LEADS, _CONTAINED_IN_LEAD * shorter)
    return np.asarray(contained | (leads & (shared >= as_leads + _SHARED_DAYS_APART * apart)))
