"""From a pool of sentences to a Problem in arrays."""

import dataclasses
from collections.abc import Iterable
from functools import partial

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.marks import quoted
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Bools, Ints
from nutgraf.errors import InputError
from nutgraf.selectors.completion import complete, if_possible
from nutgraf.selectors.problem import NEVER, Group, Need, Pairs, Problem


class DemandsError(InputError):
    """No choice from the pool has all that the user asked for."""


def to_problem(task: Task, pool: Pool) -> tuple[Problem, Ints, Ints]:
    """The problem, and the sentence and the term behind each of its rows and columns."""
    corpus, rows = task.corpus, np.array(sorted(pool.rows))
    place = {row: index for index, row in enumerate(rows.tolist())}

    def places(sentences: Iterable[int]) -> tuple[int, ...]:
        return tuple(map(place.__getitem__, sentences))

    counts = corpus.terms.counts[rows]
    used = np.zeros(len(corpus.terms), dtype=bool)
    used[counts.indices] = True
    first, second = rows.searchsorted(np.array(pool.repeats, dtype=int).reshape(-1, 2)).T
    groups = [Group(places(demand), least=1) for demand in pool.demands]
    if len(pool.openers) > 1:
        groups.append(Group(places(pool.openers), most=1))
    problem = Problem(
        counts=counts.only_columns(used),
        weights=task.weights[used],
        costs=task.costs[rows],
        budget=task.room,
        positions=corpus.positions[rows],
        is_word=corpus.terms.is_content_word[used],
        find_nouns=partial(_nouns, corpus, used),
        pairs=Pairs(first, second, np.full(len(first), NEVER)),
        groups=tuple(groups),
        pinned=places(task.marks.kept),
        needs=tuple(Need(place[fault.row], places(fault.mended_by)) for fault in pool.faults),
    )
    if (pool.demands or problem.pinned) and complete(problem) is None:
        names = " and ".join(map(quoted, task.marks.naming))
        raise DemandsError(
            f"no summary of {task.budget.amount} {task.budget.unit} can name {names}"
            + (" beside what is to be kept" if problem.pinned else "")
        )
    for wish in pool.wishes:
        wished = dataclasses.replace(
            problem, groups=(*problem.groups, Group(places(wish), least=1))
        )
        problem = if_possible(problem, wished)
    return problem, rows, used.nonzero()[0]


def _nouns(corpus: Corpus, used: Bools) -> Bools:
    """A stem is a noun if most of its occurrences are."""
    tokens = corpus.tokens
    forms, form = np.unique(tokens.form, return_inverse=True)
    test = corpus.language.noun_test()
    is_noun = np.array([test(tokens.forms[index]) for index in forms])[form]
    votes = np.bincount(tokens.stem, is_noun - 0.5, len(corpus.terms))
    return np.asarray(((votes > 0) & corpus.terms.is_content_word)[used])
