"""Our sparse matrix against dense arithmetic, and the promise that scipy stays unloaded."""

import subprocess
import sys
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from support import DATA

import nutgraf
from nutgraf.core.sparse import SparseRows

TEXT = "The ferry left Marlow at dawn. Ice closed the river by noon. The ferry turned back."


@given(st.integers(0, 10**6), st.integers(0, 6), st.integers(1, 9), st.integers(0, 30))
def test_sparse_rows_agree_with_a_dense_matrix(seed, height, width, count):
    random = np.random.default_rng(seed)
    rows = random.integers(0, max(1, height), count * bool(height))
    columns = random.integers(0, width, len(rows))
    counts = np.zeros((height, width))
    np.add.at(counts, (rows, columns), 1)
    counted = SparseRows.counting(rows, columns, (height, width))
    per_row, per_column = random.random(height), random.random(width)
    picked, wanted = random.permutation(height)[:3].repeat(2), per_column < 0.5
    for matrix, dense in [
        (counted, counts),
        (counted.with_values(None), np.sign(counts)),
        (SparseRows.of(csr_array(counts)), counts),
    ]:
        assert (matrix.toarray() == dense).all()
        assert (matrix.scipy.toarray() == dense).all()
        assert (matrix.transposed.scipy.toarray() == dense.T).all()
        assert (matrix[picked].toarray() == dense[picked]).all()
        assert (matrix.only_columns(wanted).toarray() == dense[:, wanted]).all()
        assert matrix @ per_column == pytest.approx(dense @ per_column)
        assert matrix.column_sums(per_row) == pytest.approx(per_row @ dense)
        assert (matrix.rows_per_column() == np.count_nonzero(dense, axis=0)).all()
        for cells, most in [(99, 99), (0, 99), (0, 0)]:
            with patch.multiple("nutgraf.core.sparse", _MOST_CELLS=cells, _MOST_DENSE=most):
                products = matrix.products(picked, 1)
            assert (np.tril(products) == np.tril(dense[picked[1:]] @ dense[picked].T)).all()
        lengths = np.linalg.norm(matrix.unit_rows().toarray(), axis=1)
        assert lengths == pytest.approx(1.0 * dense.any(axis=1))


def test_rows_and_columns_too_many_for_32_bits_are_counted():
    counted = SparseRows.counting(np.array([70_000] * 2), np.array([90_000] * 2), (70_001, 90_001))
    assert (counted.rows[0], counted.indices[0], *counted.data) == (70_000, 90_000, 2)


@pytest.mark.parametrize("style", ["brief", "coverage"])
def test_users_methods_are_given_scipy_arrays(style):
    seen = []

    class Own:
        def weigh(self, corpus):
            seen.extend([corpus.counts, corpus.holds, corpus.count_terms(["ferry"])])
            return corpus.totals()

        def select(self, problem):
            seen.extend([problem.counts, problem.holds])
            return problem.fill(range(len(problem.costs)))

    nutgraf.summarize(TEXT, weights=Own(), selector=Own(), style=style)
    assert [type(matrix) for matrix in seen] == [csr_array] * 5


def test_a_usual_summary_loads_no_scipy():
    program = """
import sys, nutgraf
for cluster in nutgraf.read_clusters(sys.argv[1]):
    for style in ("brief", "coverage", "passages"):
        nutgraf.summarize(cluster, style=style, words=40, query="the" * (style == "passages"))
        nutgraf.summarize(cluster.documents[0], style=style, query=cluster.documents[0].text[:40])
assert "scipy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program, DATA / "clusters.jsonl"], check=True)
