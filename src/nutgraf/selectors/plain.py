"""A plain coverage problem cut from a constrained one, for selectors that know no constraints."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from nutgraf.core.csr import held_by, membership
from nutgraf.core.grouping import grouped
from nutgraf.selectors.problem import Problem


@dataclass(frozen=True)
class PlainPart:
    """The whole problem allows `fixed` together with any passages that fit."""

    fixed: list[int]
    passages: list[tuple[int, ...]]
    """Each is a row with the rows that it needs. No two share a row, so none is paid for twice."""
    problem: Problem | None
    """A row for each passage, or None if there are none."""

    def rows(self, indices: Iterable[int]) -> list[int]:
        return [*self.fixed, *chain.from_iterable(self.passages[index] for index in indices)]


def plain_part(whole: Problem, fixed: list[int], preference: Sequence[int]) -> PlainPart:
    """`fixed` must be allowed. Of two rows that cannot both be offered, the preferred one is."""
    room = whole.budget - int(whole.costs[fixed].sum())
    passages = sorted(_passages(whole, fixed, preference, room), key=lambda passage: passage[-1])
    if not passages:
        return PlainPart(fixed, [], None)
    members = membership(passages, len(whole.costs))
    counts = members @ whole.counts
    counts.sort_indices()
    used = held_by(counts, range(len(passages)))
    nouns = whole.find_nouns
    last_rows = [passage[-1] for passage in passages]
    problem = Problem(
        counts=counts[:, np.flatnonzero(used)],
        weights=(whole.weights * ~held_by(whole.holds, fixed))[used],
        costs=(members @ whole.costs).astype(int),
        budget=room,
        positions=None if whole.positions is None else whole.positions[last_rows],
        is_word=None if whole.is_word is None else whole.is_word[used],
        find_nouns=None if nouns is None else lambda: nouns()[used],
    )
    return PlainPart(fixed, passages, problem)


def _passages(
    whole: Problem, fixed: list[int], preference: Sequence[int], room: int
) -> list[tuple[int, ...]]:
    rivals = grouped([*whole.rivals, *((second, first) for first, second in whole.rivals)])
    needs = grouped((need.row, need.helpers) for need in whole.needs)
    caps = [(set(group.rows), group.most) for group in whole.groups if group.most is not None]
    costs = whole.costs.tolist()
    given = set(fixed)
    offered = set(fixed)
    passages = []
    for row in preference:
        passage = [row]
        for member in passage:  # it grows as it is read
            for helpers in needs.get(member, ()):
                if given.isdisjoint(helpers) and set(passage).isdisjoint(helpers):
                    free = (helper for helper in helpers if helper not in offered)
                    passage.append(next(free, helpers[0]))
        cost = sum(costs[member] for member in passage)
        if cost > room or not offered.isdisjoint(passage):
            continue
        offered.update(passage)
        clashes = any(not offered.isdisjoint(rivals.get(member, ())) for member in passage)
        if clashes or any(len(rows & offered) > most for rows, most in caps):
            offered.difference_update(passage)
        else:
            passages.append(tuple(sorted(passage)))
    return passages
