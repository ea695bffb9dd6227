"""What the plot of a comparison shows, as a picture or on its page."""

from typing import NamedTuple

from nutgraf.render.comparison.table import levels_of, row_name, score_name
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
        kind = "level" if "words" not in row else "outside" if row["outside"] else "ours"
        if report["settings"]["ranked_by"] == ["coverage"]:
            figures = [row["coverage"]] * 3
        else:
            metric, measure = report["settings"]["ranked_by"]
            figures = [row[metric][measure], *row[metric][f"{measure}_interval"]]
        points.append(Point(row_name(row), kind, *figures))
    return points


def plotted_score(report: Report) -> str:
    if report["settings"]["ranked_by"] == ["coverage"]:
        return "Coverage × 100"
    return f"{score_name(*report['settings']['ranked_by'])} × 100, with 95% intervals"
