"""The points that many short texts make, such as "the battery is poor"."""

from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.cues.negation import Denials
from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, Floats, Ints, Sparse, best, changes
from nutgraf.core.csr import column_sizes, count_pairs, row_sizes, unit_rows, with_values

_NEAR_LEADER = 0.3  # the cosine with a point's first sentence that puts another on it
_NEAR_GROUP = 0.45  # or its likeness to those, as a share of the most typical sentence's
_MOST_POINTS = 400  # no summary holds more, and each takes a pass over the text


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
    text = _text_numbers(parsed)
    total = int(text.max()) + 1
    vectors = _vectors(parsed, text, total)
    by_word = vectors.T.tocsr()
    left = parsed.sentences.body & ~canned & (row_sizes(vectors) > 0)
    point = np.full(len(text), -1)
    typical = np.zeros(len(text))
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
        point[near] = number
        typical[near] = likeness[near]
        left &= ~near
    points_and_texts = np.unique(np.c_[point, text][point >= 0], axis=0)
    texts = np.bincount(points_and_texts[:, 0])
    return Points(point=point, typical=typical, texts=np.append(texts, 1), total=total)


def _vectors(parsed: ParsedText, text: Ints, total: int) -> Sparse:
    """Unit rows. A word tells a point if it is rare in the language, and in some texts but not
    all."""
    words = parsed.terms.content_words
    texts_by_sentences = count_pairs(text, np.arange(len(text)), (total, len(text)))
    holders = column_sizes(texts_by_sentences @ words).clip(1)
    in_some = np.sqrt(holders - 0.7)  # a word of one text keeps a little
    not_in_all = np.log(1.2 * total / holders)  # and so does a word of every text
    telling = in_some * not_in_all * parsed.rarity
    return unit_rows(with_values(words, telling[words.indices]))


def _text_numbers(parsed: ParsedText) -> Ints:
    """Each sentence's text: its document or, if there is only one, its line."""
    table = parsed.sentences
    if len(table.sources) > 1:
        return table.source
    breaks = [at for at, character in enumerate(table.sources[0].text) if character in "\r\n"]
    return np.asarray(changes(np.searchsorted(breaks, table.start)).cumsum() - 1)
