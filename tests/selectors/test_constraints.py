"""Problems with every kind of constraint, against brute force written apart from the product."""

import dataclasses
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import by_beam_search, problem_of

from nutgraf import OptionError
from nutgraf.selectors import SELECTORS
from nutgraf.selectors.problem import NEVER, Group, Need, Pairs
from nutgraf.selectors.solving import solve

SIZE = 9
SEEDS = st.integers(0, 10**6)


def constrained(seed):
    random = np.random.default_rng(seed)

    def some(most):
        return tuple(random.permutation(SIZE)[: random.integers(1, most + 1)].tolist())

    def up_to(count):
        return range(random.integers(count + 1))

    costs = random.integers(1, 7, SIZE).tolist()
    plain = problem_of(random.random((SIZE, 12)) < 0.3, random.random(12), costs, random.integers(8, 22))  # fmt: skip
    pairs = np.array([random.permutation(SIZE)[:2] for _ in range(random.integers(1, 9))])
    values = np.where(random.random(len(pairs)) < 0.4, NEVER, random.normal(size=len(pairs)))
    groups = [Group(some(5), fee=2 * random.random()) for _ in up_to(3)]
    groups += [Group(some(6), least=int(random.integers(1, 3))) for _ in up_to(2)]
    groups += [Group(some(6), 0.5, int(random.integers(2)), int(random.integers(1, 3))) for _ in up_to(2)]  # fmt: skip
    needs = [Need(rows[0], rows[1:]) for _ in up_to(5) if len(rows := some(4)) > 1]
    return dataclasses.replace(
        plain,
        bonuses=random.normal(size=SIZE) - random.integers(3) / 2,
        pairs=Pairs(*pairs.T, values),
        groups=tuple(groups),
        pinned=some(2) if random.random() < 0.3 else (),
        needs=tuple(needs),
    )


def worth(problem, rows):
    """The objective, or minus infinity if the rows break a constraint."""
    rows = list(rows)
    counts = [sum(row in rows for row in group.rows) for group in problem.groups]
    allowed = (
        len(set(rows)) == len(rows)
        and sum(problem.costs[rows]) <= problem.budget
        and all(row in rows for row in problem.pinned)
        and all(row not in rows or {*helpers} & {*rows} for row, helpers in problem.needs)
        and all(
            g.least <= n <= (g.most or SIZE) for g, n in zip(problem.groups, counts, strict=True)
        )
    )
    if not allowed:
        return -np.inf
    return (
        problem.weights @ problem.counts.toarray()[rows].any(axis=0)
        + sum(problem.bonuses[rows])
        + sum(v for a, b, v in zip(*problem.pairs, strict=True) if a in rows and b in rows)
        - sum(group.fee for group, count in zip(problem.groups, counts, strict=True) if count)
    )


def optimum(problem):
    subsets = (rows for size in range(SIZE + 1) for rows in combinations(range(SIZE), size))
    return max(worth(problem, rows) for rows in subsets)


@settings(max_examples=150)
@given(SEEDS)
@by_beam_search()
def test_the_ilp_equals_brute_force_and_occams_plus_is_feasible_and_no_higher(seed):
    problem = constrained(seed)
    best, ilp, heuristic = optimum(problem), SELECTORS.parse("ilp"), SELECTORS.parse("occams-plus")
    if best == -np.inf:
        with pytest.raises(OptionError, match="constraints"):
            heuristic.select(problem)
        return
    exact, rows = ilp.select(problem), heuristic.select(problem).indices
    assert worth(problem, exact.indices) == pytest.approx(best, abs=1e-6)
    assert exact.bound == pytest.approx(best, abs=1e-5)
    assert -np.inf < worth(problem, rows) <= exact.bound + 1e-9
    assert problem.objective(rows) == pytest.approx(worth(problem, rows))


@settings(max_examples=150)
@given(SEEDS)
def test_occams_plus_is_exact_on_a_small_problem_and_takes_no_idle_row(seed):
    problem = constrained(seed)
    if (best := optimum(problem)) > -np.inf:
        rows = SELECTORS.parse("occams-plus").select(problem).indices
        assert worth(problem, rows) == pytest.approx(best)
        assert all(worth(problem, {*rows} - {row}) < best for row in rows)


@given(SEEDS)
def test_the_ilp_needs_no_good_start(seed):
    """The heuristic is nearly always right on small problems, which could hide a wrong model."""
    from nutgraf.selectors.ilp import _solve

    problem = constrained(seed)
    if (best := optimum(problem)) > -np.inf:
        rows, bound = _solve(problem, np.inf)
        assert (worth(problem, rows), bound) == pytest.approx((best, best), abs=1e-5)


@given(SEEDS, st.sampled_from(["greedy", "occams", "lead", "lexrank", "qr", "cross"]))
def test_a_selector_that_knows_no_constraints_still_keeps_them(seed, name):
    problem = constrained(seed)
    if optimum(problem) > -np.inf:
        solution = solve(problem, SELECTORS.parse(name), range(SIZE), check=True)
        assert worth(problem, solution.rows) > -np.inf
        assert solution.value <= solution.bound + 1e-6


@given(SEEDS)
@by_beam_search()
def test_a_narrow_search_is_feasible_too(seed):
    """As on a problem too large for a beam."""
    problem = constrained(seed)
    if optimum(problem) > -np.inf:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("nutgraf.selectors.occams_plus._MOST_WORK", 1)
            assert worth(problem, SELECTORS.parse("occams-plus").select(problem).indices) > -np.inf


@by_beam_search()
def test_a_row_that_two_others_need_is_paid_for_once():
    problem = problem_of(np.eye(4), [0.1, 2, 2, 2.5], [2, 1, 1, 3], budget=4)
    problem = dataclasses.replace(problem, needs=(Need(1, (0,)), Need(2, (0,))))
    for name in ("occams-plus", "ilp"):
        assert sorted(SELECTORS.parse(name).select(problem).indices) == [0, 1, 2]
