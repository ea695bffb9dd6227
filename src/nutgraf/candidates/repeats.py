"""Sentences that say what another says, judged by the content words that they share."""

from collections.abc import Sequence

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.csr import row_products, row_sizes

# The cosine above which two sentences are one, reworded or reordered.
_COPY = 0.85
# Shares of the shorter one's words above which a reader sees a repeat. Each article's lead
# restates the story, so the rule is tighter against the opener.
_CONTAINED, _CONTAINED_IN_OPENER = 0.6, 0.4
_FEWEST_SHARED = 5  # four may do no more than name the story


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
    analysis, known, every = corpus.analysis, len(earlier), np.array(earlier + rows, dtype=int)
    words = corpus.terms.content_words[every]
    shared, sizes = row_products(words[known:], words), row_sizes(words)
    new, other = np.tril(shared > 0, known - 1).nonzero()
    shared, new = shared[new, other], new + known
    likeness = analysis.genre.copy_likeness if strict else _COPY
    alike = shared >= likeness * np.sqrt(sizes[new] * sizes[other])
    if strict and analysis.genre.retells:
        of_opener = np.isin(every, openers) & (len(corpus.cluster.documents) > 1)
        share = np.where(of_opener, _CONTAINED_IN_OPENER, _CONTAINED)[other]
        alike |= shared >= np.maximum(_FEWEST_SHARED, share * np.minimum(sizes[new], sizes[other]))
    pairs = zip(every[new[alike]].tolist(), every[other[alike]].tolist(), strict=True)
    return [(a, b) for a, b in pairs if not analysis.denials.oppose(a, b)]
