"""Self-contained HTML pages: no network, and no script but our own."""

import base64
import hashlib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from nutgraf.core.story import Story
from nutgraf.core.summary import Summary
from nutgraf.render.escaping import CONTROLS
from nutgraf.render.highlights import Highlighter
from nutgraf.render.summaries import check_line
from nutgraf.render.tables import Report, comparison_rows, percent
from nutgraf.version import __version__

_TEMPLATES = Path(__file__).parent / "templates"


def summary_page(summary: Summary) -> str:
    title = summary.sources[0].title if summary.is_paper or len(summary.sources) == 1 else None
    return _render("summary.html", title=title or "Summary", stories=[_story(summary)])


def digest_page(stories: Sequence[Story]) -> str:
    views = [
        _story(story.summary)
        | {"headline": story.headline, "names": [document.id for document in story.documents]}
        for story in stories
    ]
    return _render("summary.html", title="Digest", stories=views)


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
    return _render(
        "comparison.html",
        title="Comparison of methods",
        report=report,
        rows=comparison_rows(report),
        points=points,
        top=1.05 * max(point["high"] for point in points) or 1,
        shared=shared,
    )


def _story(summary: Summary) -> dict[str, Any]:
    return {
        "summary": summary,
        "highlighter": Highlighter(summary),
        "used": {place[0] for place in summary.places},
        "direction": "rtl" if summary.right_to_left else "ltr",
        "check": None if summary.coverage.bound is None else check_line(summary),
        "headline": None,
    }


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = percent
    return environment


def _render(template: str, **context: Any) -> str:
    script = (_TEMPLATES / "page.js").read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = _environment().get_template(template)
    html = page.render(script=script, script_digest=digest, version=__version__, **context)
    return (
        CONTROLS.sub(lambda m: "\n" if m[0] in "\r\f\v" else "\ufffd", html.replace("\r\n", "\n"))
        + "\n"
    )
