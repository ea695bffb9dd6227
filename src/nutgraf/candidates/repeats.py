"""Sentences that say what another says, judged by the content words that they share."""

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Bools

# The cosine above which two sentences are one, reworded or reordered.
_COPY = 0.85
# Shares of the shorter one's words above which a reader sees a repeat. Each article's lead
# restates the story, so the rule is tighter against the opener.
_CONTAINED, _CONTAINED_IN_OPENER = 0.6, 0.4
_FEWEST_SHARED = 5  # four may do no more than name the story
_CONTAINED_IN_LEAD, _SHARED_BY_LEADS = 0.25, 5
_SAME_NEWS_DAYS, _SHARED_DAYS_APART = 1, 2  # a later lead has news of its own


def find_repeats(
    corpus: Corpus, rows: list[int], earlier: list[int], openers: int, *, strict: bool
) -> Bools:
    """`rows` by `earlier + rows`: which repeat one that stands before them in that list.

    The first `openers` of that list may open the summary.
    """
    genre, known, every = corpus.analysis.genre, len(earlier), earlier + rows
    words = corpus.terms.content_words[every]
    sizes = words.sizes
    shared = words.row_products(known)
    mine, theirs = sizes[known:, None], sizes[None, :]
    alike = shared >= np.maximum(
        1, (genre.copy_likeness if strict else _COPY) * np.sqrt(mine * theirs)
    )
    if strict and genre.retells:
        limit = np.full(len(sizes), _CONTAINED)
        if len(corpus.cluster.documents) > 1:
            limit[:openers] = _CONTAINED_IN_OPENER
        alike |= shared >= np.maximum(_FEWEST_SHARED, limit * np.minimum(mine, theirs))
        # Two articles' leads on one event say the same in quite different words.
        lead = corpus.positions[every] == 0
        day = corpus.analysis.timeline.days[corpus.sentences.source[every]]
        apart = (np.abs(day[known:, None] - day) > _SAME_NEWS_DAYS) & (day[known:, None] * day > 0)
        as_leads = np.maximum(_SHARED_BY_LEADS, _CONTAINED_IN_LEAD * np.minimum(mine, theirs))
        alike |= (shared >= as_leads + _SHARED_DAYS_APART * apart) & lead[known:, None] & lead
    repeats: Bools = np.tril(alike, known - 1)
    denials = corpus.analysis.denials
    denying = denials.has_any[every]
    for row, other in np.argwhere(repeats & (denying | denying[known:, None])).tolist():
        repeats[row, other] = not denials.oppose(rows[row], denials, every[other])
    return repeats
