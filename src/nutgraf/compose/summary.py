"""Putting a Summary together."""

from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import Task
from nutgraf.compose.explanation import explain, rejections
from nutgraf.compose.notes import warnings_for
from nutgraf.compose.roles import citance_roles, citation_counts, with_roles
from nutgraf.core.csr import held_by
from nutgraf.request.request import Request
from nutgraf.selectors import SELECTORS
from nutgraf.selectors.solving import Solution
from nutgraf.types.documents import Cluster, is_retracted
from nutgraf.types.summary import Measure, Summary
from nutgraf.weights import WEIGHTS


def compose(
    task: Task, pool: Pool, solution: Solution, rows: list[int], whys: list[str | None]
) -> Summary:
    """The summary of these sentences, which are in reading order, each with its explanation."""
    corpus = task.corpus
    weights = task.weights
    request = task.request
    sentences, terms = explain(task, rows, whys)
    objective = Measure.of(solution.value, solution.bound)
    budget = task.budget
    table = corpus.sentences
    return Summary(
        sentences=tuple(with_roles(corpus.analysis, rows, sentences)),
        words=int(task.words[rows].sum()),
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
        genre=corpus.analysis.genre.name,
        answered=corpus.is_answered,
        id=corpus.cluster.id,
        warnings=tuple(warnings_for(task, pool, rows)),
        is_paper=corpus.analysis.genre.scholarly,
        retracted=is_retracted(table.sources[0]) if corpus.analysis.genre.scholarly else None,
        provenance=corpus.cluster.provenance,
        right_to_left=corpus.language.right_to_left,
        sources=table.sources,
        places=tuple(table.place(row) for row in rows),
        rejected=rejections(table, pool.reasons_beside(rows)),
        citances=citance_roles(corpus.analysis),
        cited=citation_counts(corpus.analysis),
    )


def no_summary(cluster: Cluster, request: Request, *causes: str) -> Summary:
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
        warnings=causes,
        sources=cluster.documents,
    )
