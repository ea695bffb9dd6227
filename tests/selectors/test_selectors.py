"""Coverage selectors against brute force, and the others against dense reference code."""

from itertools import combinations

import numpy as np
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st
from support import by_beam_search, problem_of

import nutgraf
from nutgraf.selectors import SELECTORS
from nutgraf.selectors.occams import branches, knapsack


def random_problem(seed, rows=8, terms=12, budget=12):
    random = np.random.default_rng(seed)
    costs = random.integers(1, 9, rows).tolist()
    return problem_of(random.random((rows, terms)) < 0.3, random.random(terms), costs, budget)


def subsets(count):
    return (list(rows) for size in range(count + 1) for rows in combinations(range(count), size))


def solve(spec, problem):
    return SELECTORS.parse(spec).select(problem)


@given(st.integers(0, 10**6))
@by_beam_search()
def test_ilp_equals_brute_force_and_the_heuristics_rank_below(seed):
    problem = random_problem(seed)
    dense = problem.counts.toarray()

    def value(rows):
        assert problem.costs[list(rows)].sum() <= problem.budget
        return problem.weights @ dense[list(rows)].any(axis=0)

    optimum = max(value(r) for r in subsets(8) if problem.costs[r].sum() <= problem.budget)
    names = ("greedy", "occams", "occams-plus", "ilp")
    values = [value(solve(name, problem).indices) for name in names]
    assert (np.diff(values) > -1e-9).all()
    assert values[-1] == pytest.approx(optimum)
    assert solve("ilp", problem).bound == pytest.approx(optimum, rel=1e-6)


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(1, 12)), max_size=8), st.integers(1, 30))
def test_knapsack_is_exact(items, capacity):
    profits, costs = np.array(items, dtype=int).reshape(-1, 2).T
    packed = knapsack(profits.tolist(), costs.tolist(), capacity)
    assert costs[packed].sum() <= capacity
    fitting = (rows for rows in subsets(len(items)) if costs[rows].sum() <= capacity)
    assert profits[packed].sum() == max(profits[rows].sum() for rows in fitting)


@given(st.integers(0, 10**6))
def test_lazy_greedy_equals_plain_greedy(seed):
    problem = random_problem(seed)
    dense, weights, room, chosen = problem.counts.toarray(), problem.weights, problem.budget, []
    while (rates := dense @ weights / problem.costs * (problem.costs <= room)).max() > 0:
        chosen.append(int(rates.round(10).argmax()))
        weights, room = weights * (1 - dense[chosen[-1]]), room - problem.costs[chosen[-1]]
    assert list(solve("greedy", problem).indices) == chosen


def test_each_branch_of_occams_is_sometimes_the_only_best():
    winners = set()
    for seed in range(600):
        problem = random_problem(seed, rows=20, terms=60, budget=14)
        values = np.array([problem.coverage(rows) for rows in branches(problem)])
        if np.count_nonzero(values > values.max() - 1e-9) == 1:
            winners.add(int(values.argmax()))
    assert winners == {0, 1, 2, 3}


@by_beam_search()
def test_exchanges_improve_on_occams():
    problems = [random_problem(seed, rows=20, terms=60, budget=14) for seed in range(20)]
    totals = [
        sum(problem.coverage(solve(name, problem).indices) for problem in problems)
        for name in ("occams", "occams-plus", "ilp")
    ]
    assert totals[0] < totals[1] > 0.99 * totals[2]


def test_an_ilp_that_times_out_in_the_solver_claims_no_proof():
    random = np.random.default_rng(0)
    problem = problem_of(random.random((400, 1500)) < 0.03, random.random(1500), budget=25)
    hurried = solve("ilp:time_limit=1.5", problem)
    value = problem.coverage(hurried.indices)
    assert len(hurried.indices) <= 25
    assert hurried.bound > 1.001 * value
    assert value >= problem.coverage(solve("occams-plus", problem).indices)


def scaled_columns(seed, norm):
    """A problem of unit costs, and its terms-by-sentences matrix as the talk scales it."""
    random = np.random.default_rng(seed)
    dense = 1.0 * (random.random((10, 40)) < 0.3)
    dense[:, 0] = 1
    problem = problem_of(dense, random.random(40), budget=5)
    return problem, dense.T / np.linalg.norm(dense, norm, axis=1) * (dense @ problem.weights)


@given(st.integers(0, 10**6))
def test_qr_follows_scipys_pivots(seed):
    problem, matrix = scaled_columns(seed, 2)
    pivots = scipy.linalg.qr(matrix, pivoting=True)[2]
    assert list(solve("qr", problem).indices) == pivots[:5].tolist()


@given(st.integers(0, 10**6))
def test_nr_follows_the_dense_recipe(seed):
    problem, matrix = scaled_columns(seed, 1)
    chosen = []
    for _ in range(5):
        chosen.append(int(matrix.sum(axis=0).argmax()))
        unit = matrix[:, chosen[-1]] / np.linalg.norm(matrix[:, chosen[-1]])
        matrix = np.maximum(matrix - np.outer(unit, unit @ matrix), 0)
    assert list(solve("nr", problem).indices) == chosen


@pytest.mark.parametrize("threshold", [0, 0.1])
def test_lexrank_is_the_stationary_distribution(threshold):
    problem = random_problem(3, rows=10, terms=30)
    counts = problem.counts.toarray()
    vectors = counts * np.log(10 / np.maximum(counts.sum(axis=0), 1))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    links = vectors @ vectors.T > threshold if threshold else vectors @ vectors.T
    wanted = np.linalg.solve(np.eye(10) - 0.85 * links / links.sum(axis=0), np.full(10, 0.015))
    method = SELECTORS.parse(f"lexrank:threshold={threshold}")
    assert method.centrality(problem.word_counts) == pytest.approx(wanted, abs=1e-8)


def test_lead(ferry):
    def sources(spec):
        return [s.document for s in nutgraf.summarize(ferry, selector=spec, sentences=3).sentences]

    names = [document.id for document in ferry.documents]
    assert sources("lead") == names[:1] * 3
    assert sources("lead:interleave=true") == names[:3]


def test_check_measures_the_problem_that_the_selector_solved(clusters):
    class Watched:
        def select(self, problem):
            self.problem, self.selection = problem, solve("greedy", problem)
            return self.selection

    for cluster in clusters.values():
        watched = Watched()
        checked = nutgraf.summarize(cluster, selector=watched, check=True)
        assert watched.problem.is_plain
        assert checked.text == nutgraf.summarize(cluster, selector="greedy").text
        gap = solve("ilp", watched.problem).bound - watched.problem.coverage(
            watched.selection.indices
        )
        assert checked.coverage.bound == pytest.approx(checked.coverage.value + gap, rel=1e-6)
        assert checked.coverage.optimal == (gap < 1e-6)
