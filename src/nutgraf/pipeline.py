"""From a cluster to its summary: weigh the terms, find the candidates, score them, and choose."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.candidates import as_candidates
from nutgraf.candidates.fitting import within_budget
from nutgraf.candidates.pool import build_pool
from nutgraf.candidates.task import Task
from nutgraf.compose.stories import summarize_stories
from nutgraf.compose.summary import compose
from nutgraf.core.arrays import Floats, Ints
from nutgraf.editor.editing import edited
from nutgraf.errors import InputError, OptionError
from nutgraf.request.request import Request
from nutgraf.selectors.solving import solve
from nutgraf.styles import Style, style_for
from nutgraf.types.documents import Cluster
from nutgraf.types.summary import Summary
from nutgraf.weights.burst import Burst
from nutgraf.weights.focus import focus


def summarize_cluster(cluster: Cluster, request: Request) -> Summary:
    return summarize_analysis(request.analyze(cluster), request)


def summarize_analysis(analysis: Analysis, request: Request) -> Summary:
    if tells_stories_apart(analysis, request):
        summary = summarize_stories(unweighed_task(analysis, request), summarize_story)
        if summary:
            return summary
    return summarize_story(analysis, request)


def unweighed_task(analysis: Analysis, request: Request) -> Task:
    """It tells what each sentence costs, and which may be quoted."""
    corpus = request.corpus(analysis)
    is_pile = tells_stories_apart(analysis, request)
    return Task(corpus, request, np.zeros(0), request.budget_for(analysis), is_pile=is_pile)


def tells_stories_apart(analysis: Analysis, request: Request) -> bool:
    """Whether it is a brief, and of a pile with several stories."""
    return request.suits_the_genre and len(analysis.stories) > 1


def summarize_story(analysis: Analysis, request: Request, barred: Ints | None = None) -> Summary:
    """The summary of articles that are taken to be on one story. For `barred`, see `Task`."""
    if request.is_timeline(analysis):
        request = _for_a_timeline(analysis, request)
    corpus = request.corpus(analysis)
    return summarize_corpus(corpus, weigh(corpus, request), request, barred=barred)


def _for_a_timeline(analysis: Analysis, request: Request) -> Request:
    lines = analysis.dated_lines
    if len(set(lines.moments.tolist())) < 2:
        count = len(analysis.cluster.documents)
        cause = f"{len(lines.rows)} of {count} have a date"
        if len(lines.rows) == count:
            cause = "these have only one"
        raise InputError(
            f"a timeline needs documents of two dates or times, and {cause}; give each a "
            "'date' in its front matter, its JSON object or a column of its table"
        )
    return replace(request, weights=Burst()) if request.has_usual_weights else request


def weigh(corpus: Corpus, request: Request) -> Floats:
    """Each term's weight, turned towards the query if there is one."""
    weights = np.asarray(request.weights.weigh(corpus), dtype=np.float64)
    are_valid = weights.shape == (len(corpus.terms),) and np.isfinite(weights).all()
    if not are_valid or weights.min() < 0:
        raise OptionError("weigh() must give one finite, non-negative number for each term")
    return focus(corpus, weights) if request.weights.follows_query else weights


def summarize_corpus(
    corpus: Corpus,
    weights: Floats,
    request: Request,
    make_style: Callable[[Task], Style] = style_for,
    barred: Ints | None = None,
) -> Summary:
    task = Task(corpus, request, weights, request.budget_for(corpus.analysis), barred=barred)
    style = make_style(task)
    pool = build_pool(task, style)
    candidates = as_candidates(task, pool)
    problem = style.objective(candidates) if pool.rows else candidates.problem
    solution = solve(problem, request.selector, candidates.preference, check=request.check)
    chosen = candidates.rows[solution.rows].tolist()
    rows = within_budget(task, pool, style.order(chosen, pool))
    if len(rows) < len(chosen):
        solution = solution.with_rows(problem, candidates.rows.searchsorted(rows).tolist())
    if request.editor and (summary := edited(request.editor, style, pool, rows)):
        return summary
    return compose(task, pool, solution, rows, style.why(rows, pool.opener_among(rows)))
