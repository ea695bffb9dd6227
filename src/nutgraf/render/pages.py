"""Self-contained HTML pages: no network, and no script but our own."""

import base64
import hashlib
import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from nutgraf.core.privacy import public_name
from nutgraf.core.wording import counted
from nutgraf.render import digests
from nutgraf.render.copies import copies
from nutgraf.render.credits import date_range, moment, outlet, web_address
from nutgraf.render.day_chart import day_chart
from nutgraf.render.digest_copies import digest_copies
from nutgraf.render.escaping import CONTROLS
from nutgraf.render.highlights import TermFinder, shown_sources
from nutgraf.render.summaries import check_line
from nutgraf.render.tables import percent
from nutgraf.types.story import Digest, Story
from nutgraf.types.summary import Summary
from nutgraf.version import __version__

_TEMPLATES = Path(__file__).parent / "templates"
_LONGEST_TITLE = 80  # characters: about a line of a heading
_OF_A_STORY: dict[str, Any] = {
    "few_sources": digests.few_sources,
    "story_lines": digests.story_lines,
    "earlier_headline": digests.earlier_headline,
    "failure": digests.failure,
}


def summary_page(summary: Summary) -> str:
    return render_page(
        "summary.html",
        title=summary_title(summary),
        summary=summary,
        sources=shown_sources(summary.sources, summary.places),
        finder=TermFinder(summary, covered=True),
        dates=date_range(summary.sources),
        check=None if summary.coverage.bound is None else check_line(summary),
    )


def summary_title(summary: Summary) -> str:
    """The title of the paper, or of the source that the summary opens with, or its first words."""
    if summary.is_paper or not summary.sentences:
        title = summary.sources[0].title
    elif summary.stories:
        title = summary.stories[summary.sentences[0].story or 0].headline
    elif summary.sentences[0].dated:
        title = f"Timeline: {_shortened(summary.sentences[0].text)}"
    else:
        title = summary.sentences[0].title
    title = " ".join((title or "").split())
    if not title and summary.sentences:
        title = _shortened(summary.sentences[0].text)
    title = title or public_name(summary.sources[0].id)
    if len(summary.stories) > 1:
        return f"{title}, and {counted(len(summary.stories) - 1, 'more story', 'more stories')}"
    return title


def _shortened(text: str) -> str:
    start = text.lstrip()[: 10 * _LONGEST_TITLE]  # it may be a whole book
    shortened = textwrap.shorten(start, _LONGEST_TITLE, placeholder="…")
    has_no_spaces = shortened == "…"
    return f"{start[: _LONGEST_TITLE // 2]}…" if has_no_spaces else shortened


def digest_page(stories: Digest) -> str:
    from_the_right = sum(_starts_at_the_right(story.headline) for story in stories)
    return render_page(
        "digest.html",
        scripts=("page.js", "digest.js"),
        title=digests.digest_title(stories),
        stories=stories,
        entries=digests.outline(stories),
        pasted=digest_copies(stories),
        **_OF_A_STORY,
        statuses=Counter(story.status for story in stories),
        sizes=[len(story.documents) for story in stories],
        direction="rtl" if 2 * from_the_right > len(stories) else "ltr",
        sources_of=lambda summary: shown_sources(summary.sources, summary.places),
        finder_for=lambda summary: TermFinder(summary, covered=False),
    )


def delivered_digest(digest: Digest) -> str:
    """The HTML of an e-mail."""
    page = render_part(
        "delivered.html",
        _TEMPLATES,
        title=digests.digest_title(digest),
        digest=digest,
        entries=digests.with_news(digest),
        unchanged=digests.unchanged(digest),
        left_out=digests.left_out(digest),
        **_OF_A_STORY,
    )
    return page.lstrip()


def delivered_story(story: Story) -> str:
    """The HTML of a feed's entry."""
    return render_part("delivered.html", _TEMPLATES, story=story, **_OF_A_STORY)


def _starts_at_the_right(text: str) -> bool:
    kinds = map(unicodedata.bidirectional, text)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


@cache
def _environment(folder: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader([folder, _TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "percent": percent,
        "outlet": outlet,
        "public_name": public_name,
        "moment": moment,
        "web_address": web_address,
        "counted": counted,
        "copies": copies,
        "day_chart": day_chart,
        "opening_words": _shortened,
    }
    return environment


def render_page(
    template: str,
    *,
    scripts: Sequence[str] = ("page.js",),
    folder: Path = _TEMPLATES,
    **context: Any,
) -> str:
    """A template that extends `base.html`. Files are sought in `folder`, then among our own."""
    paths = (folder / name if (folder / name).exists() else _TEMPLATES / name for name in scripts)
    script = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = render_part(template, folder, script=script, script_digest=digest, **context)
    return page + "\n"


def render_part(template: str, folder: Path, **context: Any) -> str:
    html = _environment(folder).get_template(template).render(version=__version__, **context)
    return CONTROLS.sub(_in_place_of_control, html.replace("\r\n", "\n"))


def _in_place_of_control(control: re.Match[str]) -> str:
    """HTML allows none. Those that break a line still do."""
    return "\n" if control[0] in "\r\f\v" else "\ufffd"
