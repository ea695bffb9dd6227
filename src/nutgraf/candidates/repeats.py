"""Which of some sentences repeat a better one."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.grouping import grouped
from nutgraf.text.sameness import duplicate_key, overlaps

# Shares of the shorter one's words above which a reader sees a repeat. Each article's lead
# restates the story, so the rule is tighter against the opener.
_RETOLD = 0.6
_RETOLD_FROM_OPENER = 0.4

Pair = tuple[int, int]
"""A better sentence, and a worse one that says the same."""


class Repeats(NamedTuple):
    rewordings: list[Pair]
    retellings: list[Pair]
    """These only read badly, so a laxer filter lets them meet."""


def find_copies(corpus: Corpus, rows: list[int]) -> list[Pair]:
    """Whatever the filter, no sentence appears twice. `rows` are best first."""
    by_text = grouped((duplicate_key(corpus.sentences.text(row)), row) for row in rows)
    return [pair for same in by_text.values() for pair in combinations(same, 2)]


def find_repeats(corpus: Corpus, rows: list[int], openers: list[int]) -> Repeats:
    """`rows` are best first, and the pairs come in the order of their worse ones."""
    genre = corpus.analysis.genre
    words = corpus.terms.content_words[rows]
    is_opener = np.isin(rows, openers) & (len(corpus.cluster.documents) > 1)
    retold_share = np.where(is_opener, _RETOLD_FROM_OPENER, _RETOLD)
    reworded = []
    retold = []
    for overlap in overlaps(words, words):
        is_worse = overlap.first > overlap.second
        is_reworded = is_worse & overlap.is_rewording(genre.copy_likeness)
        reworded += overlap.pairs(is_reworded)
        if genre.retells:
            is_retold = is_worse & overlap.is_retelling(retold_share[overlap.second])
            retold += overlap.pairs(is_retold & ~is_reworded)

    def as_rows(places: list[tuple[int, int]]) -> list[Pair]:
        pairs = ((rows[better], rows[worse]) for worse, better in places)
        return [pair for pair in pairs if not corpus.analysis.denials.oppose(*pair)]

    return Repeats(as_rows(reworded), as_rows(retold))


def redundant_among(rows: list[int], repeats: list[Pair]) -> set[int]:
    """Those of these rows, best first, that repeat a better one which is not itself a repeat."""
    better_ones = grouped((worse, better) for better, worse in repeats)
    distinct: set[int] = set()
    for row in rows:
        if distinct.isdisjoint(better_ones.get(row, ())):
            distinct.add(row)
    return set(rows) - distinct
