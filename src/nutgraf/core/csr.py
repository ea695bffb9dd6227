"""Helpers for scipy's sparse arrays in CSR format, whose rows are mostly sentences."""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from nutgraf.core.arrays import Bools, Floats, Ints, Numbers, Sparse, ratio, sums_by


def count_pairs(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    """A matrix of how often each pair of row and column occurs."""
    return weighted_pairs(rows, columns, np.ones(len(rows)), shape)


def weighted_pairs(rows: Ints, columns: Ints, values: Numbers, shape: tuple[int, int]) -> Sparse:
    """A matrix of the total value of each pair of row and column."""
    places = (rows.astype(np.int32), columns.astype(np.int32))
    return csr_array((values.astype(float, copy=False), places), shape=shape)


def membership(sets: Sequence[Sequence[int]], width: int) -> Sparse:
    """A row for each set, with 1 in the columns that it names."""
    members = np.fromiter(chain.from_iterable(sets), dtype=np.int32)
    starts = np.cumsum([0, *map(len, sets)], dtype=np.int32)
    return csr_array((np.ones(len(members), np.float32), members, starts), shape=(len(sets), width))


def with_values(matrix: Sparse, values: Floats) -> Sparse:
    """A matrix with the same pattern, which it shares, and other values."""
    other = copy(matrix)
    other.data = values
    return other


def pattern(matrix: Sparse) -> Sparse:
    """A matrix with 1 for each stored entry."""
    return with_values(matrix, np.ones(len(matrix.indices)))


def unit_rows(matrix: Sparse) -> Sparse:
    """The rows scaled to length 1, so that their products are cosines."""
    rows = row_of_entries(matrix)
    norms = np.sqrt(np.bincount(rows, matrix.data**2, matrix.shape[0]))
    return with_values(matrix, ratio(matrix.data, norms[rows]))


def row_products(first: Sparse, second: Sparse) -> Floats:
    """A dense matrix of each row of `first` times each row of `second`."""
    return np.asarray((first @ second.T).toarray())


def row_sizes(matrix: Sparse) -> Ints:
    """How many entries each row has."""
    return np.asarray(matrix.indptr[1:] - matrix.indptr[:-1])


def column_sizes(matrix: Sparse) -> Ints:
    """How many entries each column has."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def column_totals(matrix: Sparse, row_weights: Numbers) -> Floats:
    """`row_weights @ matrix`, which scipy would work out through a new, transposed matrix."""
    values = matrix.data * np.repeat(row_weights, row_sizes(matrix))
    return sums_by(matrix.indices, values, matrix.shape[1])


def row_of_entries(matrix: Sparse) -> Ints:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0]), row_sizes(matrix))


def columns_of(matrix: Sparse, row: int) -> Ints:
    """The columns that one row holds."""
    columns: Ints = matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
    return columns


def held_by(matrix: Sparse, rows: Iterable[int]) -> Bools:
    """For each column, whether any of these rows holds it."""
    held = np.zeros(matrix.shape[1], dtype=bool)
    for row in rows:
        held[columns_of(matrix, row)] = True
    return held
