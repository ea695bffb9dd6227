"""The reasons that are never relaxed, and the errors when they leave nothing."""

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.sentence_table import Kind
from nutgraf.candidates.marks import quoted
from nutgraf.candidates.reasons import Reason
from nutgraf.candidates.task import Task
from nutgraf.core import limits
from nutgraf.core.arrays import Bools, Ints
from nutgraf.errors import InputError
from nutgraf.text.citations import FORMULA
from nutgraf.text.sections import Part
from nutgraf.text.sentences import CUT_SHORT

_MOST_WORKS_CITED = 3


def barred_sentences(task: Task) -> Ints:
    """A `Reason` for each sentence."""
    corpus, costs, budget, draw_from = task.corpus, task.costs, task.budget, task.request.draw_from
    sentences = corpus.sentences
    reasons = np.zeros(len(sentences), dtype=np.int8)
    reasons[np.diff(corpus.tokens.starts) == 0] = Reason.DEBRIS
    if task.request.filter != "off":
        reasons[sentences.kind == Kind.HEADING] = Reason.HEADING
        reasons[sentences.kind == Kind.FURNITURE] = Reason.SIGN_OFF_OR_CAPTION
        reasons[corpus.sentences.works_cited > _MOST_WORKS_CITED] = Reason.LIST_OF_CITATIONS
    if draw_from != "both":
        reasons[(sentences.part == Part.CITANCE) != (draw_from == "citances")] = Reason.OTHER_SOURCE
    reasons[task.marks.dropped] = Reason.DROPPED
    reasons[task.marks.kept] = Reason.NONE
    _check_kept(task)
    open_ = reasons == Reason.NONE
    if not open_.any():
        raise InputError(
            f"no {'citances' if draw_from == 'citances' else 'sentences'} to choose from"
        )

    open_ &= corpus.lengths <= limits.SENTENCE_WORDS
    open_ &= sentences.end - sentences.start <= limits.SENTENCE_CHARACTERS
    if not open_.any():
        raise InputError(
            f"no sentence is within the limit of {limits.SENTENCE_WORDS:,} words and "
            f"{limits.SENTENCE_CHARACTERS:,} characters; is the punctuation missing?"
        )
    if costs[open_].min() > task.room:
        shortest = int(np.flatnonzero(open_)[costs[open_].argmin()])
        raise InputError(
            f"no sentence fits a budget of {budget.amount} {budget.unit}; the shortest has "
            f"{costs[shortest] - task.overhead}: {quoted(sentences.text(shortest))}"
        )
    reasons[(reasons == Reason.NONE) & ~(open_ & (costs <= task.room))] = Reason.TOO_LONG
    gaps = corpus.analysis.derived(_gaps) & (reasons == Reason.NONE)
    if (~gaps & (reasons == Reason.NONE)).any():
        reasons[gaps] = Reason.DEBRIS
    reasons[task.marks.kept] = Reason.NONE
    return reasons


def _check_kept(task: Task) -> None:
    if (needed := task.costs[task.marks.kept].sum()) > task.room:
        raise InputError(
            f"what is to be kept takes {needed - task.overhead} {task.budget.unit}, "
            f"and the budget is {task.budget.amount}"
        )


def _gaps(analysis: Analysis) -> Bools:
    """The sentences in which a reader had to leave something out."""
    sentences, marks = analysis.sentences, (FORMULA, CUT_SHORT)
    has_some = np.array([any(mark in s.text for mark in marks) for s in sentences.sources])
    gaps = np.zeros(len(sentences), dtype=bool)
    for row in np.flatnonzero(has_some[sentences.source]).tolist():
        text = sentences.text(row)
        gaps[row] = FORMULA in text or text.endswith(CUT_SHORT)
    return gaps
