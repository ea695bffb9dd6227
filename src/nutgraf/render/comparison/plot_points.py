"""What the plot of a comparison shows, as a picture or on its page."""

from typing import NamedTuple

from nutgraf.render.comparison.table import (
    has_no_references,
    is_level,
    levels_of,
    row_name,
    score_name,
)
from nutgraf.render.tables import Report


class Point(NamedTuple):
    """A row of a plot. Its kind is `ours`, `outside` or `level`."""

    name: str
    kind: str
    value: float
    low: float
    high: float


def plotted_points(report: Report) -> list[Point]:
    points = []
    for row in report["methods"] + levels_of(report):
        if has_no_references(report):
            value = row["coverage"]
            low = value
            high = value
        else:
            metric, measure = report["settings"]["ranked_by"]
            value = row[metric][measure]
            low, high = row[metric][f"{measure}_interval"]
        points.append(Point(row_name(row), _kind(row), value, low, high))
    return points


def _kind(row: Report) -> str:
    if is_level(row):
        return "level"
    return "outside" if row["outside"] else "ours"


def plotted_score(report: Report) -> str:
    if has_no_references(report):
        return "Coverage × 100"
    return f"{score_name(*report['settings']['ranked_by'])} × 100, with 95% intervals"
