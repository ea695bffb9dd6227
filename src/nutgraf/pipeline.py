"""From a cluster to its summary."""

import dataclasses
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.cues.already_read import AlreadyRead
from nutgraf.candidates.pool import Pool, build_pool
from nutgraf.candidates.task import Task
from nutgraf.candidates.to_problem import DemandsError, to_problem
from nutgraf.compose.explanation import Rejections, explain
from nutgraf.compose.notes import warnings_for
from nutgraf.compose.roles import citance_roles, with_roles
from nutgraf.core.arrays import Floats
from nutgraf.core.sparse import held_by
from nutgraf.core.steps import Steps, finish
from nutgraf.errors import OptionError
from nutgraf.request.request import Request
from nutgraf.selectors import SELECTORS
from nutgraf.selectors.solving import Solution, solve
from nutgraf.styles import style_for
from nutgraf.styles.coverage import Coverage
from nutgraf.types.documents import Cluster
from nutgraf.types.summary import Measure, Summary
from nutgraf.weights import WEIGHTS
from nutgraf.weights.focus import favouring, focus

StyleMaker = Callable[[Task], Coverage]


def summarize_cluster(cluster: Cluster, request: Request) -> Summary:
    return summarize_analysis(request.analyze(cluster), request)


def summarize_analysis(analysis: Analysis, request: Request) -> Summary:
    return finish(steps_of_summary(analysis, request))


def summarize_corpus(
    corpus: Corpus, weights: Floats, request: Request, make_style: StyleMaker = style_for
) -> Summary:
    return finish(_from_weights(corpus, weights, request, make_style))


def steps_of_summary(analysis: Analysis, request: Request) -> Steps[Summary]:
    corpus = request.corpus(analysis)
    weights = weigh(corpus, request)
    yield
    return (yield from _from_weights(corpus, weights, request))


def weigh(corpus: Corpus, request: Request) -> Floats:
    weights = np.asarray(request.weights.weigh(corpus), dtype=np.float64)
    if weights.shape != (len(corpus.terms),) or not (0 <= weights.min() <= weights.max() < np.inf):
        raise OptionError("weigh() must give one finite, non-negative number for each term")
    if corpus.cluster.already_read and request.weights.follows_query:
        weights = favouring(corpus, weights, corpus.derived(AlreadyRead).corrections)
    follows_query = corpus.cluster.query and request.weights.follows_query
    return focus(corpus, weights) if follows_query else weights


def _from_weights(
    corpus: Corpus, weights: Floats, request: Request, make_style: StyleMaker = style_for
) -> Steps[Summary]:
    task = Task(corpus, request, weights, request.budget_for(corpus.analysis))
    while True:
        style = make_style(task)
        yield
        pool, solution = yield from _choose(task, style)
        yield
        opener = next((row for row in solution.rows if row in pool.openers), None)
        rows = style.order(solution.rows, opener)
        if len(rows) < 2 or not task.counts_joined_text:
            break
        if task.size("\n".join(map(corpus.sentences.text, rows))) <= task.budget.amount:
            break
        task = dataclasses.replace(task, margin=2 * task.margin or 1)  # tokens need not add up

    sentences, terms = explain(corpus, weights, rows, style.why(rows, opener))
    yield
    objective = Measure.of(solution.value, solution.bound)
    budget = task.budget
    table = corpus.sentences
    return Summary(
        sentences=tuple(with_roles(corpus.analysis, rows, sentences)),
        words=int(corpus.lengths[rows].sum()),
        budget=int(budget.amount),
        unit=budget.unit,
        language=corpus.language.code,
        coverage=objective.with_value(weights[held_by(corpus.terms.holds, rows)].sum()),
        objective=objective,
        terms=tuple(terms),
        weights=WEIGHTS.spell(request.weights),
        selector=SELECTORS.spell(request.selector),
        filter=request.filter,
        style=request.style,
        id=corpus.cluster.id,
        warnings=tuple(warnings_for(task, pool, rows)),
        is_paper=corpus.analysis.genre.scholarly,
        right_to_left=corpus.language.right_to_left,
        sources=table.sources,
        places=tuple((int(table.source[r]), int(table.start[r]), int(table.end[r])) for r in rows),
        rejected=Rejections(corpus, pool.reasons_beside(rows)),
        citances=citance_roles(corpus.analysis),
    )


def _choose(task: Task, style: Coverage) -> Steps[tuple[Pool, Solution]]:
    """What the user asked for comes before the reading rules, which give way by degrees."""
    for insists in (False, True):
        attempt = dataclasses.replace(task, insists=True) if insists else task
        with suppress(DemandsError):
            pool = build_pool(attempt, style)
            return pool, (yield from _solve(attempt, style, pool))
    pool = build_pool(task, style, at_any_price=True)
    return pool, (yield from _solve(task, style, pool))


def _solve(task: Task, style: Coverage, pool: Pool) -> Steps[Solution]:
    """A solution whose rows are sentences of the text."""
    request = task.request
    if not pool.rows:
        return Solution([], 0.0, 0.0 if request.check or request.selector.gives_bound else None)
    yield
    problem, sentences, terms = to_problem(task, pool)
    problem = style.objective(problem, sentences, terms, pool)
    yield
    preference = sentences.searchsorted(pool.rows).tolist()
    solution = solve(problem, request.selector, preference, request.check)
    return solution._replace(rows=sentences[solution.rows].tolist())


def no_summary(cluster: Cluster, request: Request, cause: str) -> Summary:
    """What stands in the place of a summary that could not be made."""
    budget = request.budget if request.budget and request.budget.unit != "ratio" else None
    return Summary(
        sentences=(),
        words=0,
        budget=int(budget.amount) if budget else 0,
        unit=budget.unit if budget else "words",
        language=request.language or cluster.language or "und",
        coverage=Measure(0.0),
        objective=Measure(0.0),
        terms=(),
        weights=WEIGHTS.spell(request.weights),
        selector=SELECTORS.spell(request.selector),
        filter=request.filter,
        style=request.style,
        id=cluster.id,
        warnings=(cause,),
        sources=cluster.documents,
    )
