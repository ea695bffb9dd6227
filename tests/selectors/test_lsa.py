"""The worked example and the matrix formulas of Özsoy's thesis."""

from math import log, log2

import numpy as np
import pytest
from scipy.sparse import csr_array, random_array
from support import problem_of

import nutgraf
from nutgraf import InputError, OptionError
from nutgraf.core.svd import truncated_svd
from nutgraf.selectors import SELECTORS
from nutgraf.selectors.matrices import build_matrix
from nutgraf.text.languages import get_language
from nutgraf.text.languages.english import English

# Three sentences by eight words, with the SVD that the thesis prints.
COUNTS = [[2, 1, 1, 1, 0, 0, 0, 0], [3, 1, 0, 1, 1, 1, 1, 0], [2, 0, 0, 1, 0, 1, 1, 1]]
SIGMA = np.array([5.033, 1.574])
VT = np.array([[0.457, 0.728, 0.510], [-0.770, 0.037, 0.637]])


def chosen(spec, sentences, sigma=SIGMA):
    problem = problem_of(COUNTS, budget=sentences)
    return list(SELECTORS.parse(spec).choose(sigma, VT, problem).indices)


def near(values):
    return pytest.approx(np.array(values), abs=2e-3)


def test_the_svd_of_the_example():
    sigma, vt = truncated_svd(csr_array(COUNTS), 3)
    assert sigma == near([5.033, 1.574, 1.093])
    # The second vector sums to -0.096 as printed, so our sign rule turns it round.
    assert vt[:2] == near(VT * [[1], [-1]])


def test_gong_liu():
    assert chosen("gong-liu", 2) == [1, 2]


def test_steinberger_jezek():
    thesis = SELECTORS.parse("steinberger-jezek:length=thesis")
    assert thesis.lengths(SIGMA, VT) == near([1.043, 1.929, 1.889])
    assert SELECTORS.parse("steinberger-jezek").lengths(SIGMA, VT) == near([2.601, 3.666, 2.757])
    assert chosen("steinberger-jezek", 2) == [1, 2]


def test_murray():
    assert chosen("murray", 1) == [1]
    assert chosen("murray", 2) == [1, 2]


def test_murray_shares_the_summary_by_singular_value():
    vt = np.array([[6, 5, 4, 0, 0, 0], [0, 0, 0, 4, 5, 6]]) / 9
    problem = problem_of(np.eye(6), budget=4)
    selection = SELECTORS.parse("murray").choose(np.array([3, 1]), vt, problem)
    assert sorted(selection.indices) == [0, 1, 2, 5]


def test_cross():
    assert SELECTORS.parse("cross").lengths(VT) == near([0, 0.765, 0.637])
    assert chosen("cross", 2) == [1, 2]


def test_topic():
    concepts = SELECTORS.parse("topic").concept_matrix(VT)
    assert concepts == near([[1.456, 0.765], [0.765, 1.348]])
    assert concepts.sum(axis=1) == near([2.221, 2.113])
    assert chosen("topic", 2) == [1, 2]


def test_matrix_formulas():
    def matrix(name):
        return build_matrix(name, problem_of([[3, 1, 0], [1, 0, 4], [0, 0, 1]])).toarray()

    def spread(*shares):
        return 1 + sum(p * log2(p) for p in shares) / log2(3)

    assert matrix("frequency").tolist() == [[3, 1, 0], [1, 0, 4], [0, 0, 1]]
    assert matrix("binary").tolist() == [[1, 1, 0], [1, 0, 1], [0, 0, 1]]
    two, one = log(3 / 2), log(3)
    tf_idf = [[3 / 4 * two, one / 4, 0], [two / 5, 0, 4 / 5 * two], [0, 0, two]]
    assert matrix("tf-idf") == near(tf_idf)
    tf_idf[1][0] = 0  # the one cell below its word's mean
    assert matrix("modified-tf-idf") == near(tf_idf)
    first, last = spread(3 / 4, 1 / 4), spread(4 / 5, 1 / 5)
    assert matrix("log-entropy") == near(
        [[2 * first, 1, 0], [first, 0, log2(5) * last], [0, 0, last]]
    )


def test_root_type_counts_nouns_alone():
    class Spy:
        uses_weights = False

        def select(self, problem):
            self.matrix = build_matrix("root-type", problem).toarray()
            return problem.fill([0])

    spy = Spy()
    nutgraf.summarize("The river quickly destroyed the bridge. The river is wide.", selector=spy)
    assert spy.matrix.tolist() == [[1, 1], [1, 0]]


def test_turkish_nouns():
    is_noun = get_language("tr").noun_test()
    assert all(map(is_noun, ["köprüyü", "evler", "İzmir'deki", "trafiğe"]))
    assert not any(map(is_noun, ["söyledi", "geliyor"]))


def test_root_type_says_what_it_lacks(monkeypatch):
    with pytest.raises(InputError, match="English and Turkish"):
        get_language("de").noun_test()
    monkeypatch.setattr("nutgraf.errors.find_spec", lambda name: None)
    with pytest.raises(OptionError, match="pip install"):
        English("en").noun_test()


@pytest.mark.parametrize("columns", [300, 4])
def test_the_sparse_svd_agrees_with_lapack(columns):
    matrix = random_array((500, columns), density=0.1, format="csr", rng=1)
    vectors, values, _ = np.linalg.svd(matrix.toarray(), full_matrices=False)
    sigma, vt = truncated_svd(matrix, 6)
    assert sigma == pytest.approx(values[:6])
    assert vt == pytest.approx((vectors * np.sign(vectors.sum(axis=0))).T[:6], abs=1e-6)


def test_the_sparse_svd_is_repeatable_when_singular_values_are_tied():
    matrix = csr_array(np.eye(500))
    assert truncated_svd(matrix, 5)[1].tolist() == truncated_svd(matrix, 5)[1].tolist()
