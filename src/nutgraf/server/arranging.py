"""The summary as a person has arranged it. An edit changes only what it names."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nutgraf.candidates.task import Task
from nutgraf.core.csr import row_products
from nutgraf.pipeline import summarize_analysis, unweighed_task
from nutgraf.request.request import Request
from nutgraf.server.pile import Pile, Work
from nutgraf.text.words import count_words
from nutgraf.types.budget import Budget
from nutgraf.types.summary import Summary

_TWIN = 0.4  # a cosine, from which two sentences of news mostly say the same
_OFFERED = 4


class Arrangement(NamedTuple):
    summary: Summary
    rows: list[int]
    waiting: list[int]
    """The sentences that were asked for, and do not fit."""


def arrange(work: Work, pile: Pile, request: Request) -> Arrangement:
    """What is shown stays while it fits, and in its order. Only freed room is filled."""
    task = unweighed_task(pile.analysis, request)
    budget = task.budget
    shown = quotable(task, pile.rows(work.shown or ()))
    own = {pile.texts[row]: row for row in shown}
    kept = [own.get(pile.texts[row], row) for row in quotable(task, pile.rows(work.keep))]

    def fits(rows: list[int]) -> bool:
        return size(task, rows) <= budget.amount

    rows = [row for row in shown if row in kept]
    rows += [row for row in shown if row not in kept]
    while not fits(rows):
        rows.pop()
    for row in kept:
        rows += [row] if row not in rows and fits([*rows, row]) else []
    waiting = [row for row in kept if row not in rows]
    has_free_room = work.fill or len(shown) < len(work.shown or ())  # a source may have gone
    if rows and (waiting or not has_free_room):
        request = replace(request, budget=Budget(size(task, rows), budget.unit))
    made, chosen = choose(pile, request, rows, pile.rows(work.drop))

    order = [row for row in shown if row in rows]
    for number, row in enumerate(chosen):
        if row not in order:  # it follows all that it would follow in a fresh summary
            order.insert(1 + max(map(order.index, chosen[:number]), default=-1), row)
    places = list(map(chosen.index, order))
    summary = replace(
        made,
        sentences=tuple(made.sentences[n] for n in places),
        places=tuple(made.places[n] for n in places),
        budget=int(budget.amount),
    )
    return Arrangement(summary, order, [row for row in waiting if row not in order])


def choose(
    pile: Pile, request: Request, kept: list[int], dropped: list[int]
) -> tuple[Summary, list[int]]:
    """A summary and its rows. The near twin of a dropped sentence is not wanted either."""
    task = unweighed_task(pile.analysis, request)
    sentence = pile.analysis.sentences.sentence
    texts = {pile.texts[row] for row in kept}
    unwanted = quotable(task, {*dropped, *_twins(task, dropped)})
    request = replace(
        request,
        keep=tuple(sentence(row) for row in quotable(task, kept)),
        drop=tuple(sentence(row) for row in unwanted if pile.texts[row] not in texts),
    )
    made = summarize_analysis(pile.analysis, request)
    return made, [pile.row_at[place] for place in made.places]


def runners_up(work: Work, pile: Pile, request: Request, rows: list[int]) -> list[int]:
    """The few sentences that a longer summary would add."""
    longer = replace(request, budget=Budget(len(rows) + _OFFERED, "sentences"))
    return [row for row in choose(pile, longer, rows, pile.rows(work.drop))[1] if row not in rows]


def _twins(task: Task, rows: list[int]) -> list[int]:
    """The headlines of one story share its names, so in a timeline a twin is of the same day."""
    analysis = task.corpus.analysis
    are_alike = row_products(analysis.vectors[rows], analysis.vectors) >= _TWIN
    day = analysis.times.days[analysis.sentences.source] * task.is_dated
    return list(np.flatnonzero((are_alike & (day[rows, None] == day)).any(axis=0)).tolist())


def quotable(task: Task, rows: Iterable[int]) -> list[int]:
    """A title that was kept in a timeline has no place in prose."""
    return [row for row in rows if task.may_quote[row]]


def size(task: Task, rows: list[int]) -> int:
    """In the unit of the budget."""
    text = "\n".join(map(task.line, rows))
    sizes = {"words": count_words(text), "sentences": len(rows), "characters": len(text)}
    return sizes[task.budget.unit]
