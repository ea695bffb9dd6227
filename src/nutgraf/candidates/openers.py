"""Sentences of which a summary should have one: those that state the story and, for a paper,
those in which others speak of it."""

import numpy as np

from nutgraf.candidates.plan import Plan
from nutgraf.candidates.rules import find_faults
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Bools, Floats, best_first
from nutgraf.core.grouping import grouped
from nutgraf.text.sections import Part

_DEEPEST = 5  # sentences from the top of a document
_LEAST_RELEVANCE = 0.15
_LIKELY_SOURCE = 0.2  # as a share of the likeliest one's chance of answering the question
# Only one opener can be chosen, so the others may take up only this share of what does not fit.
_SHARE_FOR_OPENERS = 0.25
_TRIED_FOR_EACH = 4
_FEWEST_TRIED = 12
_ROOM_FOR_A_CITANCE = 200  # words
_CITANCES_OFFERED = 5


def find_openers(task: Task, plan: Plan, eligible: Bools) -> list[int]:
    """The best sentences that stand alone at the tops of the documents, at most one from each."""
    if not plan.opener_count:
        return []
    corpus = task.corpus
    kept = task.marks.kept
    ranked = _ranked(task, plan.opener_scores(), eligible & _may_open(task))
    # A lead that the user keeps opens the summary. A detail from further down does not.
    kept_leads = [row for row in ranked if row in kept and not corpus.positions[row]]
    count = min(plan.opener_count, len(corpus.cluster.documents))
    best = _first_faultless(task, kept_leads or ranked, count)
    by_source = grouped((corpus.sentences.source.item(row), row) for row in best)
    best = [rows[0] for rows in by_source.values()]
    if kept_ones := [row for row in best if row in kept]:
        return kept_ones[:1]
    spare = _SHARE_FOR_OPENERS * (task.costs[eligible].sum() - task.room)
    return best[: 1 + np.count_nonzero(np.cumsum(task.costs[best[1:]]) <= spare)]


def _may_open(task: Task) -> Bools:
    corpus = task.corpus
    sentences = corpus.sentences
    may_open = corpus.body & (corpus.positions < _DEEPEST) & ~sentences.in_part(Part.CITANCE)
    if corpus.asks_question:  # the other documents may be on something else altogether
        chances = sentences.source_totals(corpus.answer_chances)
        may_open &= chances >= _LIKELY_SOURCE * chances.max()
    return np.asarray(may_open)


def best_citances(task: Task, eligible: Bools) -> list[int]:
    """The best citances that stand alone, those on this paper alone before the others.

    People lean on the abstract, so by weight alone the field might not be heard.
    """
    sentences = task.corpus.sentences
    if task.budget.rough_words < _ROOM_FOR_A_CITANCE:
        return []
    cited = eligible & sentences.in_part(Part.CITANCE)
    ranked = _ranked(task, task.weight_held - task.price_of_words(cited), cited)
    ranked.sort(key=lambda row: sentences.works_cited[row] > 1)
    return _first_faultless(task, ranked, _CITANCES_OFFERED)


def _first_faultless(task: Task, ranked: list[int], count: int) -> list[int]:
    faults = find_faults(task.corpus, ranked[: max(_FEWEST_TRIED, _TRIED_FOR_EACH * count)])
    return [row for row, own in faults.items() if not own][:count]


def _ranked(task: Task, scores: Floats, wanted: Bools) -> list[int]:
    if task.corpus.matches_query:
        wanted = wanted & (task.corpus.relevance >= _LEAST_RELEVANCE)
    rows = wanted.nonzero()[0]
    return list(rows[best_first(scores[rows])].tolist())
