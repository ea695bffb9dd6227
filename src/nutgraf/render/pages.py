"""Self-contained HTML pages: no network, and no script but our own."""

import base64
import hashlib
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
from nutgraf.render.tables import percent
from nutgraf.version import __version__

_TEMPLATES = Path(__file__).parent / "templates"


def summary_page(summary: Summary) -> str:
    title = summary.sources[0].title if summary.is_paper or len(summary.sources) == 1 else None
    return render_page("summary.html", title=title or "Summary", stories=[_story(summary)])


def digest_page(stories: Sequence[Story]) -> str:
    views = [
        _story(story.summary)
        | {"headline": story.headline, "names": [document.id for document in story.documents]}
        for story in stories
    ]
    return render_page("summary.html", title="Digest", stories=views)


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


def render_page(template: str, **context: Any) -> str:
    script = (_TEMPLATES / "page.js").read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = _environment().get_template(template)
    html = page.render(script=script, script_digest=digest, version=__version__, **context)
    return (
        CONTROLS.sub(lambda m: "\n" if m[0] in "\r\f\v" else "\ufffd", html.replace("\r\n", "\n"))
        + "\n"
    )
