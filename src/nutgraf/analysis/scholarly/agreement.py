"""Which citances make the same point, and which points a paper is most cited for."""

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.analysis.scholarly.reception import LIMIT, Reception
from nutgraf.core.arrays import Floats, Ints, best, best_first
from nutgraf.core.csr import pattern, row_products

_SAME_POINT = 0.4  # a cosine
_FEWEST_SHARED_WORDS = 2  # one rare word alone can give a high cosine
_MOST_COMPARED = 1000  # sentences, so that the time grows no faster than the citances
_MOST_POINTS = 12  # twice what a brief has room for


def same_point(parsed: ParsedText, reception: Reception, rows: Ints) -> list[Ints]:
    """For each of these sentences of citances, those by others that make its point. It is one of
    them."""
    others = np.flatnonzero(reception.by_others)
    alike = _likeness(parsed, reception, rows, others) > 0
    return [np.union1d(others[same], [row]) for row, same in zip(rows, alike, strict=True)]


def supporters(parsed: ParsedText, reception: Reception, quoted: Ints) -> list[Ints]:
    """For each quoted sentence, those that make its point. A citance counts for one point alone,
    the one that it is most like, and a citance that is quoted counts for no other."""
    citance = parsed.sentences.source
    others = np.flatnonzero(reception.by_others & ~np.isin(citance, citance[quoted]))
    likeness = _likeness(parsed, reception, quoted, others)
    closest = likeness.max(axis=0, initial=0)
    by_citance: dict[int, int] = {}
    for column in best_first(closest).tolist():
        if closest[column] > 0:
            by_citance.setdefault(citance.item(others[column]), column)
    points: list[list[int]] = [[] for _ in quoted]
    for column in sorted(by_citance.values()):
        points[best(likeness[:, column])].append(others.item(column))
    return [np.array(rows, dtype=int) for rows in points]


def _likeness(parsed: ParsedText, reception: Reception, rows: Ints, others: Ints) -> Floats:
    """The cosine of two sentences that make the same point, and else 0. They have much the same
    words, and both are criticisms or neither is."""
    mine = parsed.vectors[rows]
    theirs = parsed.vectors[others]
    is_limit = reception.role == LIMIT
    cosines = row_products(mine, theirs)
    alike = cosines >= _SAME_POINT
    alike &= row_products(pattern(mine), pattern(theirs)) >= _FEWEST_SHARED_WORDS
    alike &= is_limit[rows, None] == is_limit[others]
    return np.where(alike, cosines, 0)


def main_points(parsed: ParsedText, reception: Reception, merit: Floats, bonus: float) -> list[int]:
    """A sentence for each of the things that the paper is most cited for. `bonus` is added to its
    `merit` for each doubling of the papers that make its point and none before it."""
    rows = np.flatnonzero(reception.by_others)
    rows = rows[best_first(merit[rows])[:_MOST_COMPARED]]
    points = same_point(parsed, reception, rows)
    left = reception.by_others.copy()
    chosen: list[int] = []
    while left[rows].any() and len(chosen) < _MOST_POINTS:
        papers = count_papers(reception, [point[left[point]] for point in points])
        scores = merit[rows] + bonus * np.log2(papers.clip(1))
        place = best(np.where(left[rows], scores, -np.inf))
        chosen.append(int(rows[place]))
        left[points[place]] = False
    return chosen


def count_papers(reception: Reception, points: list[Ints]) -> Ints:
    """How many citing papers make each of these points."""
    return np.array([len(set(reception.citing_paper[rows].tolist())) for rows in points], dtype=int)
