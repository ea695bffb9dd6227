"""The candidates: a pool of sentences, and the Problem of choosing among them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.marks import quoted
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.reasons import Fault, Reason
from nutgraf.candidates.repeats import Pair, find_copies
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Bools, Ints
from nutgraf.core.csr import column_sizes
from nutgraf.core.grouping import grouped
from nutgraf.errors import InputError
from nutgraf.selectors.completion import complete, if_possible
from nutgraf.selectors.problem import NEVER, Group, Need, Pairs, Problem


@dataclass(frozen=True)
class Candidates:
    pool: Pool
    problem: Problem
    """The pool's constraints, with the weight covered as the objective. A style adds to that."""
    rows: Ints
    """The sentence behind each row of the problem, in rising order."""
    terms: Ints
    """The term behind each column."""

    @property
    def preference(self) -> list[int]:
        """The problem's rows, best first."""
        return list(self.rows.searchsorted(self.pool.rows).tolist())


def as_candidates(task: Task, pool: Pool) -> Candidates:
    """The pool, stated in arrays."""
    corpus = task.corpus
    rows = np.array(sorted(pool.rows), dtype=int)
    place = {row: index for index, row in enumerate(rows.tolist())}

    def places(sentences: Iterable[int]) -> tuple[int, ...]:
        return tuple(place[row] for row in sentences)

    counts = corpus.terms.counts[rows]
    used = column_sizes(counts) > 0
    groups = [Group(places(naming), least=1) for naming in pool.naming]
    if len(pool.openers) > 1:
        groups.append(Group(places(pool.openers), most=1))
    bare = Problem(
        counts=counts[:, used],
        weights=task.weights[used],
        costs=task.costs[rows],
        budget=task.room,
        positions=corpus.positions[rows],
        is_word=corpus.terms.is_content_word[used],
        find_nouns=partial(_nouns, corpus, used),
        groups=tuple(groups),
        pinned=places(task.marks.kept),
    )

    def with_rules(faults: list[Fault], repeats: list[Pair]) -> Problem:
        needs = [Need(place[f.row], places(f.mended_by)) for f in faults if f.mended_by]
        needs += [Need(place[header], places(own)) for header, own in _tables(task, pool).items()]
        hopeless = places(fault.row for fault in faults if not fault.mended_by)
        rivals = [(place[first], place[second]) for first, second in repeats]
        problem = replace(bare, needs=tuple(needs), pairs=Pairs.of(rivals, NEVER))
        return problem.with_groups(Group(hopeless, most=0)) if hopeless else problem

    problem = with_rules(pool.faults, pool.repeats)
    if pool.naming and complete(problem) is None:
        # What must be mentioned is better read badly than left out.
        naming = set(chain(*pool.naming))
        faults = [f for f in pool.faults if f.row not in naming or f.reason == Reason.TABLE]
        problem = with_rules(faults, find_copies(corpus, pool.rows))
        _require_a_way(task, pool, problem)
    for wish in pool.wishes:
        problem = if_possible(problem, problem.with_groups(Group(places(wish), least=1)))
    return Candidates(pool, problem, rows, used.nonzero()[0])


def _tables(task: Task, pool: Pool) -> dict[int, list[int]]:
    """Each header that was not asked for, with its rows. It says nothing without one of them."""
    rows = [(fault.mended_by, fault.row) for fault in pool.faults if fault.reason == Reason.TABLE]
    pairs = [(header, row) for headers, row in rows for header in headers]
    return grouped(pair for pair in pairs if pair[0] not in task.marks.kept)


def _require_a_way(task: Task, pool: Pool, problem: Problem) -> None:
    for name, rows in zip(task.marks.naming, pool.naming, strict=True):
        if not rows:
            raise InputError(f"no sentence that names {quoted(name)} can be chosen")
    if complete(problem) is None:
        names = " and ".join(map(quoted, task.marks.naming))
        beside = " beside what is to be kept" if problem.pinned else ""
        budget = f"{task.budget.amount} {task.budget.unit}"
        raise InputError(f"no summary of {budget} can name {names}{beside}")


def _nouns(corpus: Corpus, used: Bools) -> Bools:
    """For each used term, whether it is a noun. A stem is one if most of its occurrences are."""
    tokens = corpus.tokens
    forms, form = np.unique(tokens.form, return_inverse=True)
    test = corpus.language.noun_test()
    is_noun = np.array([test(tokens.forms[index]) for index in forms])[form]
    votes = np.bincount(tokens.stem, is_noun - 0.5, len(corpus.terms))
    return np.asarray(((votes > 0) & corpus.terms.is_content_word)[used])
