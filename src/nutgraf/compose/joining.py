"""The summaries of several stories, as one Summary of their pile."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest

import numpy as np

from nutgraf.analysis.genres import NEWS
from nutgraf.candidates.marks import quoted
from nutgraf.candidates.task import Task
from nutgraf.compose.headlines import headline_of
from nutgraf.types.summary import UNANSWERED, Measure, Summary, Term, ToldStory

_MOST_NAMED = 3  # of the stories that did not fit


def joined(
    task: Task,
    told: Sequence[Summary],
    stories: Sequence[ToldStory],
    *,
    left_out: Sequence[list[int]],
    scraps: Sequence[list[int]],
) -> Summary:
    """`left_out` has the sources of each story that did not fit, and `scraps` of each that was
    taken for no story at all."""
    sources = task.corpus.sentences.sources
    number_of = {source.id: number for number, source in enumerate(sources)}
    notes = [*task.corpus.analysis.warnings, *task.marks.warnings]
    notes += [note for summary in told for note in summary.warnings]
    if task.corpus.is_answered is False and task.corpus.matches_query:
        notes.append(UNANSWERED)
    if left_out:
        share = f"{len(left_out)} of {len(told) + len(left_out)} stories"
        notes.append(f"{share} did not fit: {_names(task, left_out)}; a longer summary has more")
    if scraps:
        notes.append(f"left out, with no sentence of news: {_names(task, scraps)}")
    are_all_running = all(summary.genre == task.corpus.analysis.genre.name for summary in told)
    return replace(
        told[0],
        sentences=tuple(
            replace(sentence, story=number)
            for number, summary in enumerate(told)
            for sentence in summary.sentences
        ),
        stories=tuple(stories),
        words=sum(summary.words for summary in told),
        budget=int(task.budget.amount),
        unit=task.budget.unit,
        genre=told[0].genre if are_all_running else NEWS.name,
        answered=task.corpus.is_answered,
        coverage=_total([summary.coverage for summary in told]),
        objective=_total([summary.objective for summary in told]),
        terms=_heaviest_terms(told),
        editor=next((summary.editor for summary in told if summary.editor), None),
        warnings=tuple(dict.fromkeys(notes)),
        sources=sources,
        places=tuple(
            place._replace(source=number_of[summary.sources[place.source].id])
            for summary in told
            for place in summary.places
        ),
        rejected=tuple(rejection for summary in told for rejection in summary.rejected),
    )


def _names(task: Task, stories: Sequence[list[int]]) -> str:
    analysis = task.corpus.analysis
    table = analysis.sentences

    def name(sources: list[int]) -> str:
        rows = np.flatnonzero(np.isin(table.source, sources))
        first_sentence = rows.item(table.body[rows].argmax())
        return quoted(headline_of(analysis, sources) or table.text(first_sentence))

    names = ", ".join(name(sources) for sources in stories[:_MOST_NAMED])
    return f"{names} and others" if len(stories) > _MOST_NAMED else names


def _heaviest_terms(told: Sequence[Summary]) -> tuple[Term, ...]:
    """Each story gives its heaviest in turn, as their weights are not on one scale."""
    in_turn = chain.from_iterable(zip_longest(*(summary.terms for summary in told)))
    distinct = list({term.text: term for term in in_turn if term}.values())
    return tuple(sorted(distinct[: len(told[0].terms)], key=lambda term: -term.weight))


def _total(measures: list[Measure]) -> Measure:
    bounds = [measure.bound for measure in measures if measure.bound is not None]
    return Measure.of(sum(measure.value for measure in measures), sum(bounds) if bounds else None)
