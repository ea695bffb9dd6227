"""A style says what a good summary is: what goes into the pool, the objective, and the order."""

from nutgraf.analysis import genres
from nutgraf.candidates.task import Task
from nutgraf.styles.base import Style
from nutgraf.styles.brief import Brief
from nutgraf.styles.coverage import Coverage
from nutgraf.styles.findings import FindingsBrief
from nutgraf.styles.general import GeneralBrief
from nutgraf.styles.news import NewsBrief
from nutgraf.styles.paper import PaperBrief
from nutgraf.styles.passages import Passages
from nutgraf.styles.points import PointsBrief
from nutgraf.styles.thread import ThreadBrief
from nutgraf.styles.timeline import Timeline

__all__ = ["Style", "style_for"]

_BRIEFS: dict[genres.Genre, type[Brief]] = {
    genres.NEWS: NewsBrief,
    genres.ARTICLE: NewsBrief,
    genres.REPORT: FindingsBrief,
    genres.SHORT_TEXTS: PointsBrief,
    genres.THREAD: ThreadBrief,
    genres.TRANSCRIPT: GeneralBrief,
    genres.PAPER: PaperBrief,
}


def style_for(task: Task) -> Style:
    """The style that the request names, and for a brief that of the text's genre.

    A selector that knows only coverage is given that, whatever the style.
    """
    if task.request.style == "coverage" or not task.request.selector.takes_constraints:
        return Coverage(task)
    if task.is_timeline:
        return Timeline(task)
    if task.request.style == "passages":
        return Passages(task) if task.corpus.matches_query else Coverage(task)
    brief = _BRIEFS[task.corpus.analysis.genre]
    # Weights that the user named must count, and some briefs go more by signs of their own.
    if brief.follows_weights or task.request.has_usual_weights:
        return brief(task)
    return NewsBrief(task)
