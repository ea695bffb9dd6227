"""Work on the rows of scipy's sparse matrices. A usual summary uses `SparseRows` instead."""

from collections.abc import Sequence
from copy import copy
from itertools import chain

import numpy as np

from nutgraf.core.arrays import Floats, Ints, Sparse, ratio


def row_of_entries(matrix: Sparse) -> Ints:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def membership(sets: Sequence[Sequence[int]], width: int) -> Sparse:
    """A row for each set, with 1 in the columns that it names."""
    from scipy.sparse import csr_array

    members = np.fromiter(chain.from_iterable(sets), dtype=np.int32)
    starts = np.cumsum([0, *map(len, sets)], dtype=np.int32)
    return csr_array((np.ones(len(members), np.float32), members, starts), shape=(len(sets), width))


def with_values(matrix: Sparse, values: Floats) -> Sparse:
    """A matrix with the same pattern, which it shares, and other values."""
    other = copy(matrix)  # scipy's constructor would check the pattern again, which is slow
    other.data = values
    return other


def pattern(matrix: Sparse) -> Sparse:
    """1 for each stored entry."""
    return with_values(matrix, np.ones(len(matrix.indices), dtype=np.float32))


def unit_rows(matrix: Sparse) -> Sparse:
    """Rows scaled to length 1, so that their products are cosines."""
    rows = row_of_entries(matrix)
    norms = np.sqrt(np.bincount(rows, matrix.data**2, matrix.shape[0]))
    return with_values(matrix, ratio(matrix.data, norms[rows]))
