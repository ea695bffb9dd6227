"""The reasons that are never relaxed, and the errors when they leave nothing."""

from itertools import chain

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.sentence_table import Kind
from nutgraf.candidates.marks import quoted
from nutgraf.candidates.reasons import Reason
from nutgraf.candidates.task import Task
from nutgraf.core import limits
from nutgraf.core.arrays import Ints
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

    reasons[corpus.tokens.sizes == 0] = Reason.DEBRIS
    if task.request.filter != "off":
        reasons[sentences.of_kind(Kind.HEADING) & ~task.is_line] = Reason.HEADING
        reasons[sentences.kind == Kind.FURNITURE] = Reason.SIGN_OFF_OR_CAPTION
        reasons[sentences.works_cited > _MOST_WORKS_CITED] = Reason.LIST_OF_CITATIONS
    reasons[sentences.of_kind(Kind.TABLE_HEADER) | sentences.of_kind(Kind.TABLE_ROW)] = (
        Reason.SIGN_OFF_OR_CAPTION
    )
    if task.is_timeline:
        is_wanted = task.is_line.copy()
        is_wanted[[*task.likely_answers, *chain(*task.marks.naming.values())]] = True
        reasons[~is_wanted] = Reason.BELOW_THE_HEADLINE
    reasons[~task.may_quote] = Reason.NO_DATE if task.is_timeline else Reason.TITLE
    if draw_from != "both":
        reasons[sentences.in_part(Part.CITANCE) != (draw_from == "citances")] = Reason.OTHER_SOURCE
    reasons[task.marks.dropped] = Reason.DROPPED
    reasons[task.marks.kept] = Reason.NONE
    _check_kept(task)
    unbarred = reasons == 0
    if not np.count_nonzero(unbarred):
        raise InputError(
            f"no {'citances' if draw_from == 'citances' else 'sentences'} to choose from"
        )

    within_limits = unbarred & (corpus.lengths <= limits.SENTENCE_WORDS)
    within_limits &= sentences.end - sentences.start <= limits.SENTENCE_CHARACTERS
    if not np.count_nonzero(within_limits):
        raise InputError(
            f"no sentence is within the limit of {limits.SENTENCE_WORDS:,} words and "
            f"{limits.SENTENCE_CHARACTERS:,} characters; is the punctuation missing?"
        )
    fitting = within_limits & (costs <= task.room)
    if not np.count_nonzero(fitting):
        shortest = int(np.flatnonzero(within_limits)[costs[within_limits].argmin()])
        raise InputError(
            f"no sentence fits a budget of {budget.amount} {budget.unit}; the shortest has "
            f"{costs[shortest] - task.overhead}: {quoted(sentences.text(shortest))}"
        )
    reasons[unbarred & ~fitting] = Reason.TOO_LONG
    gaps = [row for row in _with_gaps(corpus.analysis) if fitting[row]]
    if len(gaps) < np.count_nonzero(fitting):
        reasons[gaps] = Reason.DEBRIS
    reasons[task.marks.kept] = Reason.NONE
    return reasons


def _check_kept(task: Task) -> None:
    needed = sum(map(task.costs.item, task.marks.kept))
    if needed and needed > task.room:
        raise InputError(
            f"what is to be kept takes {needed - task.overhead} {task.budget.unit}, "
            f"and the budget is {task.budget.amount}"
        )


def _with_gaps(analysis: Analysis) -> list[int]:
    """The sentences in which a reader had to leave something out."""
    texts = enumerate(analysis.sentences.raw_texts())
    return [row for row, text in texts if FORMULA in text or text.endswith(CUT_SHORT)]
