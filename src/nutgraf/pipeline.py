"""From a cluster to its summary."""

from functools import partial
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.pool import Pool, build_pool
from nutgraf.compose.explanation import Rejections, explain
from nutgraf.compose.order import reading_order
from nutgraf.core.arrays import Bools, Floats, held_by
from nutgraf.core.documents import Cluster
from nutgraf.core.summary import Coverage, Summary
from nutgraf.errors import OptionError
from nutgraf.request.request import Request
from nutgraf.selectors import SELECTORS
from nutgraf.selectors.problem import Problem, Selection
from nutgraf.text.sections import Part
from nutgraf.weights import WEIGHTS
from nutgraf.weights.focus import focus


def summarize_cluster(cluster: Cluster, request: Request) -> Summary:
    corpus = request.corpus(request.analyze(cluster))
    return summarize_corpus(corpus, weigh(corpus, request), request)


def weigh(corpus: Corpus, request: Request) -> Floats:
    weights = np.asarray(request.weights.weigh(corpus), dtype=np.float64)
    if weights.shape != (len(corpus.terms),) or not (0 <= weights.min() <= weights.max() < np.inf):
        raise OptionError("weigh() must give one finite, non-negative number for each term")
    follows_query = corpus.cluster.query and request.weights.follows_query
    return focus(corpus, weights) if follows_query else weights


def summarize_corpus(corpus: Corpus, weights: Floats, request: Request) -> Summary:
    budget = request.budget_for(corpus.analysis)
    uses_weights = request.selector.uses_weights
    pool = build_pool(
        corpus, weights if uses_weights else None, budget, request.filter, request.draw_from
    )
    rows = list(pool.fixed)
    fixed_value = float(weights[held_by(corpus.holds, rows)].sum())
    selection = Selection((), bound=0.0 if request.check or request.selector.gives_bound else None)
    if pool.passages:
        selection = _select(_pose(corpus, weights, pool, int(budget.amount)), request)
    rows += chain.from_iterable(pool.passages[index] for index in selection.indices)
    if pool.passages and not rows:  # nothing has any weight, as in a text of stop words
        rows += pool.passages[0]
    rows = reading_order(corpus, rows, pool.opener)

    sentences, terms = explain(corpus, weights, rows)
    value = float(weights[held_by(corpus.holds, rows)].sum())
    bound = None if selection.bound is None else max(value, fixed_value + selection.bound)
    table = corpus.sentences
    return Summary(
        sentences=tuple(sentences),
        words=int(corpus.lengths[rows].sum()),
        budget=int(budget.amount),
        unit=budget.unit,
        language=corpus.language.code,
        coverage=Coverage(round(value, 8), None if bound is None else round(bound, 8)),
        terms=tuple(terms),
        weights=WEIGHTS.spell(request.weights),
        selector=SELECTORS.spell(request.selector),
        filter=request.filter,
        id=corpus.cluster.id,
        warnings=tuple(_warnings(corpus, rows, uses_weights)),
        is_paper=corpus.analysis.genre.scholarly,
        right_to_left=corpus.language.right_to_left,
        sources=table.sources,
        places=tuple((int(table.source[r]), int(table.start[r]), int(table.end[r])) for r in rows),
        rejected=Rejections(corpus, pool.reasons),
    )


def no_summary(cluster: Cluster, request: Request, cause: str) -> Summary:
    """What stands in the place of a summary that could not be made."""
    return Summary(
        sentences=(),
        words=0,
        budget=0,
        unit="words",
        language=request.language or cluster.language or "und",
        coverage=Coverage(0.0),
        terms=(),
        weights=WEIGHTS.spell(request.weights),
        selector=SELECTORS.spell(request.selector),
        filter=request.filter,
        id=cluster.id,
        warnings=(cause,),
        sources=cluster.documents,
    )


def _pose(corpus: Corpus, weights: Floats, pool: Pool, budget: int) -> Problem:
    """What is left to decide once the fixed sentences are in, over the candidates' terms."""
    sizes = [len(passage) for passage in pool.passages]
    members = np.fromiter(chain.from_iterable(pool.passages), dtype=np.int32)
    grouping = csr_array(
        (np.ones(len(members), np.float32), members, np.cumsum([0, *sizes], dtype=np.int32)),
        shape=(len(sizes), len(pool.costs)),
    )
    counts = grouping @ corpus.counts
    counts.sort_indices()
    used = np.zeros(len(corpus.terms), dtype=bool)
    used[counts.indices] = True
    columns = (np.cumsum(used, dtype=np.int32) - 1)[counts.indices]
    weights = weights * ~held_by(corpus.holds, pool.fixed)
    budget -= int(pool.costs[list(pool.fixed)].sum())
    return Problem(
        counts=csr_array((counts.data, columns, counts.indptr), shape=(len(sizes), used.sum())),
        weights=weights[used],
        costs=np.add.reduceat(pool.costs[members], grouping.indptr[:-1]),
        budget=budget,
        positions=corpus.positions[[passage[-1] for passage in pool.passages]],
        is_word=corpus.terms.is_content_word[used],
        find_nouns=partial(_nouns, corpus, used),
    )


def _select(problem: Problem, request: Request) -> Selection:
    selection = request.selector.select(problem)
    rows = list(selection.indices)
    valid = len(set(rows)) == len(rows) and all(0 <= row < len(problem.costs) for row in rows)
    if not valid or problem.costs[rows].sum() > problem.budget:
        raise OptionError("select() must give distinct rows that fit the budget")
    if request.check and selection.bound is None:
        return Selection(selection.indices, SELECTORS.parse("ilp").select(problem).bound)
    return selection


def _nouns(corpus: Corpus, used: Bools) -> Bools:
    """A stem is a noun if most of its occurrences are."""
    tokens = corpus.tokens
    forms, form = np.unique(tokens.form, return_inverse=True)
    test = corpus.language.noun_test()
    is_noun = np.array([test(tokens.forms[index]) for index in forms])[form]
    votes = np.bincount(tokens.stem, is_noun - 0.5, len(corpus.terms))
    return np.asarray(((votes > 0) & corpus.terms.is_content_word)[used])


def _warnings(corpus: Corpus, rows: list[int], uses_weights: bool) -> list[str]:
    cluster, notes = corpus.cluster, []
    if cluster.query and not corpus.query_terms.any():
        notes.append("the query matches nothing in the text, so the summary is a general one")
    elif cluster.query and not uses_weights:
        notes.append("this selector ignores the query")
    elif cluster.query and rows and not (held_by(corpus.holds, rows) & corpus.query_terms).any():
        notes.append("no sentence that matches the query both fits and stands alone; see --filter")
    if not rows:
        notes.append("nothing new: every sentence that fits is close to one already read")
    if cluster.citances is not None:
        parts = np.bincount(corpus.sentences.part, minlength=len(Part))
        if not parts[Part.CITANCE]:
            notes.append("no citances, so the summary is of the paper's own text")
        missing = [p.name.lower() for p in (Part.ABSTRACT, Part.RESULTS) if not parts[p]]
        if missing:
            notes.append(f"no {' or '.join(missing)} section found; the others stand in")
    return notes
