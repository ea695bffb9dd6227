"""The summary as a person has arranged it. An edit changes only what it names."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nutgraf.candidates.judging import leaning_rows
from nutgraf.candidates.task import Task
from nutgraf.core import limits
from nutgraf.pipeline import summarize_analysis, tells_stories_apart, unweighed_task
from nutgraf.request.request import Request
from nutgraf.server.pile import Pile, Work
from nutgraf.text.sameness import LOOSELY, overlaps
from nutgraf.text.sections import Part
from nutgraf.text.words import count_words
from nutgraf.types.budget import Budget
from nutgraf.types.summary import Sentence, Summary

_RETOLD_SHARE = 0.5  # of the shorter sentence's words, from which a reader feels told it again
_FIRST_OFFERS = 4  # few enough to read at a glance; each further round offers twice as many
_MOST_ROUNDS = 5  # they make over a hundred offers, and beyond that a search is quicker


class Arrangement(NamedTuple):
    summary: Summary
    rows: list[int]
    waiting: list[int]
    """The sentences that were asked for, and do not fit."""


def arrange(work: Work, pile: Pile, request: Request) -> Arrangement:
    """What is shown stays while it fits, and in its order. Only freed room is filled."""
    task = unweighed_task(pile.analysis, request)
    places = quotable(task, pile.rows(work.shown or ()))
    copy_shown = {pile.texts[row]: row for row in places}
    kept = [copy_shown.get(pile.texts[row], row) for row in quotable(task, pile.rows(work.keep))]
    dropped = pile.rows(work.drop)
    dropped_texts = {pile.texts[row] for row in dropped}
    gaps = [row for row in places if pile.texts[row] in dropped_texts and row not in kept]
    staying = _as_many_as_fit(task, [row for row in places if row not in gaps], kept)
    waiting = [row for row in kept if row not in staying]

    if staying:
        has_lost_a_source = len(places) < len(work.shown or ())
        may_fill = (work.fill or has_lost_a_source) and not waiting
        room = min(work.fill_to or task.budget.amount, task.budget.amount) if may_fill else 0
        amount = max(room, size(task, staying))
        request = replace(request, budget=Budget(amount, task.budget.unit))
    made, chosen = choose(pile, request, staying, dropped)

    sentences = dict(zip(chosen, made.sentences, strict=True))
    order = _in_order(task, [row for row in places if row in staying or row in gaps], sentences)
    summary = replace(
        made,
        sentences=tuple(sentences[row] for row in order),
        places=tuple(pile.places[row] for row in order),
        budget=int(task.budget.amount),
    )
    return Arrangement(summary, order, [row for row in waiting if row not in order])


def _as_many_as_fit(task: Task, shown: list[int], kept: list[int]) -> list[int]:
    """The last go first, unless they are kept. A kept one that is not shown yet pushes none out."""
    rows = [row for row in shown if row in kept]
    rows += [row for row in shown if row not in kept]
    while size(task, rows) > task.budget.amount:
        rows.pop()
    for row in kept:
        if row not in rows and size(task, [*rows, row]) <= task.budget.amount:
            rows.append(row)
    return rows


def _in_order(task: Task, places: list[int], chosen: dict[int, Sentence]) -> list[int]:
    """The chosen rows in the person's order. Those of `places` that are not chosen are gaps."""
    order = list(places)
    fresh = list(chosen)
    gaps = [row for row in places if row not in chosen]
    leaning = leaning_rows(task, fresh) if places else []
    for number, row in enumerate(fresh):
        if row in order:
            continue
        suitable = [gap for gap in gaps if _may_take_the_place(task, row, gap)]
        if row in leaning and row - 1 in order:  # "They" must follow whoever they are
            order.insert(order.index(row - 1) + 1, row)
        elif suitable:
            order.insert(order.index(suitable[0]), row)
            if len(suitable) > 1:  # the last gap takes all further newcomers
                gaps.remove(suitable[0])
        else:  # it follows all that it would follow in a fresh summary
            order.insert(1 + max(map(order.index, fresh[:number]), default=-1), row)
    order = [row for row in order if row in chosen]
    stories = [chosen[row].story for row in order]
    return sorted(order, key=lambda row: stories.index(chosen[row].story))


def _may_take_the_place(task: Task, row: int, gap: int) -> bool:
    """Not if its date gives it a place, or if it would stand under the wrong heading."""
    analysis = task.corpus.analysis
    table = analysis.sentences
    if task.is_dated[row]:
        return False
    if analysis.genre.scholarly:
        return bool((table.part[row] == Part.CITANCE) == (table.part[gap] == Part.CITANCE))
    if not tells_stories_apart(analysis, task.request):
        return True
    sources = {table.source[row], table.source[gap]}
    return any(sources.issubset(story.sources) for story in analysis.stories)


def choose(
    pile: Pile, request: Request, kept: list[int], dropped: list[int]
) -> tuple[Summary, list[int]]:
    """A summary and its rows. The near twin of a dropped sentence is not wanted either."""
    task = unweighed_task(pile.analysis, request)
    sentence = pile.analysis.sentences.sentence
    kept_texts = {pile.texts[row] for row in kept}
    unwanted = quotable(task, {*dropped, *_twins(task, dropped)})
    request = replace(
        request,
        keep=tuple(sentence(row) for row in quotable(task, kept)),
        drop=tuple(sentence(row) for row in unwanted if pile.texts[row] not in kept_texts),
    )
    made = summarize_analysis(pile.analysis, request)
    return made, [pile.row_at[place] for place in made.places]


class Offers(NamedTuple):
    rows: list[int]
    may_be_more: bool


def runners_up(work: Work, pile: Pile, request: Request, taken: list[int]) -> Offers:
    """The sentences that longer and longer summaries would add."""
    dropped = pile.rows(work.drop)
    offers: list[int] = []
    for turn in range(min(work.rounds_of_offers, _MOST_ROUNDS)):
        known = [*taken, *offers]
        count = len(known) + _FIRST_OFFERS * 2**turn
        if count > limits.BUDGET["sentences"]:
            return Offers(offers, may_be_more=False)
        longer = replace(request, budget=Budget(count, "sentences"))
        _, rows = choose(pile, longer, known, dropped)
        further = [row for row in rows if row not in known]
        if not further:
            return Offers(offers, may_be_more=False)
        offers += further
    return Offers(offers, may_be_more=work.rounds_of_offers < _MOST_ROUNDS)


def _twins(task: Task, rows: list[int]) -> list[int]:
    """The sentences that reword or retell these. The headlines of one story share its names, so
    in a timeline a twin is of the same day."""
    analysis = task.corpus.analysis
    words = task.corpus.terms.content_words
    days = np.where(task.is_dated, analysis.times.days[analysis.sentences.source], 0)
    return [
        twin
        for overlap in overlaps(words[rows], words)
        for number, twin in overlap.pairs(
            overlap.is_rewording(LOOSELY) | overlap.is_retelling(_RETOLD_SHARE)
        )
        if days[rows[number]] == days[twin]
    ]


def quotable(task: Task, rows: Iterable[int]) -> list[int]:
    """A title that was kept in a timeline has no place in prose."""
    return [row for row in rows if task.may_quote[row]]


def size(task: Task, rows: list[int]) -> int:
    """In the unit of the budget."""
    if task.budget.unit == "sentences":
        return len(rows)
    text = "\n".join(map(task.line, rows))
    return count_words(text) if task.budget.unit == "words" else len(text)
