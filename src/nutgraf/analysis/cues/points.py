"""The points that many short texts make, such as "the battery is poor"."""

from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.cues.negation import Denials
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, Floats, Ints, best, changes
from nutgraf.core.csr import column_sizes, count_pairs, unit_rows, with_values

_NEAR_LEADER, _NEAR_GROUP = 0.3, 0.45  # a cosine, and a share of the most typical sentence's
_MOST_POINTS = 400


@dataclass(frozen=True)
class Points:
    point: Ints
    """Each sentence's point, or -1."""
    typical: Floats
    """How typical of its point each sentence is, from 0 to 1."""
    texts: Ints
    """How many texts make each point. The last entry stands for a sentence on none."""
    total: int
    """How many texts there are."""


def find_points(parsed: ParsedText, canned: Bools, denials: Denials) -> Points:
    """The sentence most like the others that are left starts a point, and takes those near it."""
    text, words = _text_numbers(parsed), parsed.terms.content_words
    total, size = int(text.max()) + 1, len(text)
    # A word tells a point if it is rare in the language, and in some texts but not all.
    holders = column_sizes(count_pairs(text, np.arange(size), (total, size)) @ words).clip(1)
    telling = np.sqrt(holders - 0.7) * np.log(1.2 * total / holders) * parsed.rarity
    vectors = unit_rows(with_values(words, telling[words.indices]))
    left = parsed.sentences.body & ~canned & (np.diff(vectors.indptr) > 0)
    point, typical, by_word = np.full(size, -1), np.zeros(size), vectors.T.tocsr()
    for number in range(_MOST_POINTS):
        if not left.any():
            break
        leader = best((vectors @ (by_word @ left)) * left)
        near = left & (vectors @ vectors[[leader]].toarray()[0] >= _NEAR_LEADER)
        likeness = vectors @ (by_word @ near)
        likeness /= likeness[near].max()
        near |= left & (likeness >= _NEAR_GROUP)
        for row in np.flatnonzero(near & (denials.has_any | denials.has_any[leader])).tolist():
            near[row] = not denials.oppose(row, leader)
        point[near], typical[near] = number, likeness[near]
        left &= ~near
    made = np.unique(np.c_[point, text][point >= 0], axis=0)
    return Points(point, typical, np.append(np.bincount(made[:, 0]), 1), total)


def _text_numbers(parsed: ParsedText) -> Ints:
    """Each sentence's text: its document or, if there is only one, its line."""
    table = parsed.sentences
    if len(table.sources) > 1:
        return table.source
    breaks = [at for at, character in enumerate(table.sources[0].text) if character in "\r\n"]
    return np.asarray(changes(np.searchsorted(breaks, table.start)).cumsum() - 1)
