"""The points on which two sentences may disagree, each with cues for a fitted model."""

from nutgraf.analysis.claims.claim import Claim
from nutgraf.analysis.claims.likeness import sentence_cues
from nutgraf.analysis.claims.moved_figures import moved_figures
from nutgraf.analysis.claims.point import Distinctness, Point
from nutgraf.analysis.claims.reversals import reversals


def points_at_issue(earlier: Claim, later: Claim, distinctness: Distinctness) -> list[Point]:
    if earlier.has_other_names_than(later):
        return []
    points = [
        *moved_figures(earlier, later, distinctness),
        *reversals(earlier, later, distinctness),
    ]
    if points:
        alike = sentence_cues(earlier, later, distinctness)
        for point in points:
            point.cues.update(alike)
    return points
