"""A comparison as a page."""

from collections import Counter

from nutgraf.render.pages import render_page
from nutgraf.render.tables import Report, comparison_rows


def comparison_page(report: Report) -> str:
    ranked_by = report["settings"]["ranked_by"]
    points = []
    for row in report["methods"] + report["levels"]:
        if len(ranked_by) == 2:
            scores, measure = row[ranked_by[0]], ranked_by[1]
            value, (low, high) = scores[measure], scores[f"{measure}_interval"]
        else:
            value = low = high = row["coverage"]
        points.append(
            {
                "name": row["method"],
                "value": value,
                "low": low,
                "high": high,
                "level": "words" not in row,
            }
        )
    shared = [
        Counter(
            s["text"] for summary in cluster["summaries"].values() for s in summary["sentences"]
        )
        for cluster in report["clusters"]
    ]
    return render_page(
        "comparison.html",
        title="Comparison of methods",
        report=report,
        rows=comparison_rows(report),
        points=points,
        top=1.05 * max(point["high"] for point in points) or 1,
        shared=shared,
    )
