"""The reasons that are never relaxed, and the errors when they leave nothing."""

from itertools import chain

import numpy as np

from nutgraf.analysis.sentence_table import Kind
from nutgraf.candidates.marks import quoted
from nutgraf.candidates.reasons import Reason
from nutgraf.candidates.task import Task
from nutgraf.core import limits
from nutgraf.core.arrays import Bools, Ints, mask_of
from nutgraf.errors import InputError
from nutgraf.text.citations import FORMULA
from nutgraf.text.sections import Part
from nutgraf.text.sentences import CUT_SHORT

_MOST_WORKS_CITED = 3
_SHORTEST_BESIDE_AN_ANSWER = 4  # words; a wire's "MORE" or "(gm)" is shorter


def barred_sentences(task: Task) -> Ints:
    """A `Reason` for each sentence. What the user keeps is never barred."""
    reasons = _by_kind(task)
    if task.barred is not None:
        reasons = np.where(task.barred, task.barred, reasons)
    reasons[task.marks.dropped] = Reason.DROPPED
    reasons[task.marks.kept] = Reason.NONE
    _check_kept(task)
    fitting = _fitting(task, reasons == Reason.NONE)
    reasons[(reasons == Reason.NONE) & ~fitting] = Reason.TOO_LONG
    with_gaps = [row for row in _with_gaps(task) if fitting[row]]
    if len(with_gaps) < np.count_nonzero(fitting):
        reasons[with_gaps] = Reason.DEBRIS
    reasons[task.marks.kept] = Reason.NONE
    return reasons


def _by_kind(task: Task) -> Ints:
    corpus = task.corpus
    sentences = corpus.sentences
    draw_from = task.request.draw_from
    asked_for = mask_of([*task.likely_answers, *chain(*task.marks.naming.values())], len(sentences))

    reasons = np.zeros(len(sentences), dtype=np.int8)
    reasons[corpus.tokens.sizes == 0] = Reason.DEBRIS
    if task.request.filter != "off":
        reasons[sentences.of_kind(Kind.HEADING) & ~task.is_line] = Reason.HEADING
        reasons[sentences.of_kind(Kind.FURNITURE)] = Reason.SIGN_OFF_OR_CAPTION
        reasons[sentences.works_cited > _MOST_WORKS_CITED] = Reason.LIST_OF_CITATIONS
    elif task.likely_answers and not corpus.analysis.one_per_line:
        is_scrap = ~corpus.body | (corpus.lengths < _SHORTEST_BESIDE_AN_ANSWER)
        reasons[is_scrap & ~asked_for & ~task.is_line] = Reason.FRAGMENT
    reasons[sentences.in_table] = Reason.TABLE
    reasons[sentences.of_kind(Kind.TABLE_ROW) & asked_for] = Reason.NONE
    if task.is_timeline:
        reasons[~task.is_line & ~asked_for] = Reason.BELOW_THE_HEADLINE
    reasons[~task.may_quote] = Reason.NO_DATE if task.is_timeline else Reason.TITLE
    if draw_from != "both":
        reasons[sentences.in_part(Part.CITANCE) != (draw_from == "citances")] = Reason.OTHER_SOURCE
    return reasons


def _check_kept(task: Task) -> None:
    needed = sum(map(task.costs.item, task.marks.kept))
    if needed and needed > task.room:
        raise InputError(
            f"what is to be kept takes {needed - task.overhead} {task.budget.unit}, "
            f"and the budget is {task.budget.amount}"
        )


def _fitting(task: Task, unbarred: Bools) -> Bools:
    """Those that fit the budget, of which there must be one."""
    sentences = task.corpus.sentences
    if not unbarred.any():
        things = "citances" if task.request.draw_from == "citances" else "sentences"
        raise InputError(f"no {things} to choose from")
    within_limits = unbarred & (task.corpus.lengths <= limits.SENTENCE_WORDS)
    within_limits &= sentences.end - sentences.start <= limits.SENTENCE_CHARACTERS
    if not within_limits.any():
        raise InputError(
            f"no sentence is within the limit of {limits.SENTENCE_WORDS:,} words and "
            f"{limits.SENTENCE_CHARACTERS:,} characters; is the punctuation missing?"
        )
    fitting: Bools = within_limits & task.fits
    if not fitting.any():
        shortest = int(np.flatnonzero(within_limits)[task.costs[within_limits].argmin()])
        raise InputError(
            f"no sentence fits a budget of {task.budget.amount} {task.budget.unit}; the shortest "
            f"has {task.costs[shortest] - task.overhead}: {quoted(sentences.text(shortest))}"
        )
    return fitting


def _with_gaps(task: Task) -> list[int]:
    """The sentences in which a reader had to leave something out."""
    texts = enumerate(task.corpus.sentences.raw_texts())
    return [row for row, text in texts if FORMULA in text or text.endswith(CUT_SHORT)]
