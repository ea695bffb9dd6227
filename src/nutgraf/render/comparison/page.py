"""A comparison as a page."""

import math
from collections import Counter
from typing import Any

from nutgraf.core.wording import counted
from nutgraf.render.comparison.plot_points import plotted_points, plotted_score
from nutgraf.render.comparison.table import (
    comparison_table,
    lead_text,
    notes,
    p_text,
    score_name,
)
from nutgraf.render.pages import render_page
from nutgraf.render.tables import Report, percent

_MOST_CLUSTERS = 200
"""A browser cannot hold every summary of a whole test set."""


def comparison_page(report: Report) -> str:
    settings = report["settings"]
    points = plotted_points(report)
    names = [row["method"] for row in report["methods"]]
    subject = settings.get("against", names[0])
    pairs = {
        f"{names.index(pair['first'])}-{names.index(pair['second'])}": _said_of(pair, report)
        for pair in report["pairs"]
    }
    bottom = math.floor(100 * min(point.low for point in points))
    top = math.floor(100 * max(point.high for point in points)) + 1
    rivals = [name for name in names if name != subject]
    title = f"{len(names)} methods compared" if len(names) > 1 else names[0]
    return render_page(
        "comparison.html",
        scripts=("comparison.js",),
        title=f"{title} on {counted(len(report['clusters']), 'cluster')}",
        report=report,
        table=comparison_table(report),
        notes=notes(report),
        points=points,
        plotted=plotted_score(report),
        bottom=bottom / 100,
        span=(top - bottom) / 100,
        names=names,
        picked=[subject, rivals[0] if rivals else subject],
        pairs=pairs,
        clusters=[_cluster(c, names, settings) for c in report["clusters"][:_MOST_CLUSTERS]],
    )


def _said_of(pair: Report, report: Report) -> str:
    alone = p_text(pair["p_value"]).replace("<", "below ")
    adjusted = p_text(pair["p_adjusted"]).replace("<", "below ")
    finding = "significant" if pair["significant"] else "not significant"
    return (
        f"In {score_name(*report['settings']['ranked_by'])}, {lead_text(pair)}. "
        f"Clusters won, tied and lost: {pair['wins']:,}, {pair['ties']:,} and {pair['losses']:,}. "
        f"The gap is {finding}: p is {alone} alone, "
        f"and {adjusted} once adjusted for {counted(len(report['pairs']), 'pair')}."
    )


def _cluster(cluster: Report, names: list[str], settings: Report) -> dict[str, Any]:
    summaries = [cluster["summaries"][name] for name in names]
    times_chosen: Counter[str] = Counter()
    for summary in summaries:
        times_chosen.update({_key(sentence) for sentence in summary["sentences"]})
    numbers = {key: number for number, key in enumerate(sorted(times_chosen))}

    def marked(sentence: Report) -> Report:
        key = _key(sentence)
        return sentence | {"number": numbers[key], "shared": times_chosen[key] > 1}

    def score(summary: Report) -> str:
        if not summary["scores"]:
            return ""
        metric, measure = settings["ranked_by"]
        return percent(summary["scores"][metric][measure])

    cards = [
        {
            "score": score(summary),
            "error": summary["error"],
            "sentences": [marked(sentence) for sentence in summary["sentences"]],
        }
        for summary in summaries
    ]
    return {"id": cluster["id"], "references": cluster["references"], "cards": cards}


def _key(sentence: Report) -> str:
    """An outside system may give a sentence in lower case, or with spaces around punctuation."""
    return "".join(filter(str.isalnum, sentence["text"].casefold()))
