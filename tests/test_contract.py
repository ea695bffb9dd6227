"""What every method in the tables promises."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from typing import get_args

import numpy as np
import pytest
from support import CLUSTERS, FLOOD, assert_traceable, problem_of

import nutgraf
from nutgraf import Cluster, Document, OptionError, Selection
from nutgraf.selectors import SELECTORS
from nutgraf.selectors.matrices import MatrixName
from nutgraf.weights import WEIGHTS

LSA = ["gong-liu", "steinberger-jezek", "murray", "cross", "topic"]
DEGENERATE = ["Flood.", "It is what it is. So be it.", "Red. Green. Blue. Pink.", "1 2 3. 4 5 6."]


@pytest.mark.parametrize(("weights", "selector"), list(product(WEIGHTS.rows, SELECTORS.rows)))
def test_every_pair(clusters, weights, selector):
    cluster = clusters["painting"]
    for budget in ({"words": 60}, {"sentences": 2}, {"ratio": 0.15}):
        summary = nutgraf.summarize(cluster, weights=weights, selector=selector, **budget)
        assert summary.sentences
        assert summary.words == len(summary.text.split())
        assert_traceable(summary, cluster.documents)
        gains = sum(sentence.gain for sentence in summary.sentences)
        assert gains == pytest.approx(summary.coverage.value, abs=1e-4)
        assert summary.coverage.optimal == (selector == "ilp")
    for text in DEGENERATE:
        odd = Cluster((Document("0", text),), references=("A flood.",))
        summary = nutgraf.summarize(odd, weights=weights, selector=selector, words=4)
        assert summary.sentences
        assert_traceable(summary, odd.documents)


@pytest.mark.parametrize(("selector", "matrix"), list(product(LSA, get_args(MatrixName))))
def test_every_lsa_matrix(ferry, selector, matrix):
    for documents in (ferry.documents, ferry.documents[:1], [Document("0", DEGENERATE[1])]):
        summary = nutgraf.summarize(documents, selector=f"{selector}:matrix={matrix}", words=50)
        assert summary.sentences
        assert_traceable(summary, documents)


@pytest.mark.parametrize("selector", SELECTORS.rows)
@pytest.mark.parametrize(
    "rows", [[[0, 0]] * 3, [[1, 1]] * 3, [[1]], np.eye(4).tolist(), [[1, 0], [0, 0], [1, 0]]]
)
def test_degenerate_matrices(selector, rows):
    for weight in (0, 1):
        problem = problem_of(rows, [weight] * len(rows[0]), budget=2)
        chosen = SELECTORS.parse(selector).select(problem).indices
        assert len(set(chosen)) == len(chosen) <= 2
        assert all(0 <= row < len(rows) for row in chosen)


def test_the_same_bytes_under_any_hash_seed():
    program = f"""
import itertools, nutgraf
from nutgraf.selectors import SELECTORS
from nutgraf.weights import WEIGHTS
cluster = next(nutgraf.read_clusters({str(CLUSTERS)!r}))
for weights, selector in itertools.product(WEIGHTS.rows, SELECTORS.rows):
    print(nutgraf.summarize(cluster, weights=weights, selector=selector, words=50).to_dict())
"""
    runs = [
        subprocess.Popen(
            [sys.executable, "-c", program],
            env=os.environ | {"PYTHONHASHSEED": seed},
            stdout=subprocess.PIPE,
        )
        for seed in ("1", "2")
    ]
    first, second = (process.communicate()[0] for process in runs)
    assert first.count(b"\n") == len(WEIGHTS.rows) * len(SELECTORS.rows)
    assert first == second


def test_earlier_calls_and_other_threads_make_no_difference(clusters, monkeypatch):
    jobs = list(clusters.values()) * 4
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(nutgraf.summarize, jobs))
    monkeypatch.setattr("nutgraf.text.lexicon._idle", {})
    monkeypatch.setattr("nutgraf.text.lexicon._MOST_KEPT", 0)
    assert together == [nutgraf.summarize(cluster) for cluster in jobs]


def test_users_pass_their_own_methods():
    class Bread:
        def weigh(self, corpus):
            return corpus.count_terms(["free bread"]).toarray()[0]

    class First:
        def select(self, problem):
            return Selection((0,))

    options = {"sentences": 1, "filter": "off"}
    assert nutgraf.summarize(FLOOD, weights=Bread(), **options).text == FLOOD[5]
    assert nutgraf.summarize(FLOOD, selector=First(), **options).text == FLOOD[0]


def test_a_method_of_the_users_cannot_break_the_budget():
    class Everything:
        def select(self, problem):
            return Selection(tuple(range(len(problem.costs))))

    with pytest.raises(OptionError, match="fit the budget"):
        nutgraf.summarize(FLOOD, selector=Everything(), words=30)
