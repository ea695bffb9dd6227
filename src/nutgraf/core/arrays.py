"""Names for the array types, and the few array idioms that several layers share."""

from collections.abc import Iterable, Sequence
from copy import copy
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[Any]
Bools: TypeAlias = NDArray[Any]
Sparse: TypeAlias = Any
"""A `scipy.sparse.csr_array`; scipy ships no types."""


def ratio(numerator: Any, denominator: Any) -> Floats:
    """Elementwise division that gives 0 where the denominator is 0."""
    return np.asarray(numerator / np.where(denominator == 0, np.inf, denominator))


def best_first(scores: Floats) -> Ints:
    """Indices by falling score. Ties, and gaps of rounding-error size, go to the earlier one."""
    scale = np.abs(scores).max(initial=0.0) or 1.0
    return np.argsort(-np.round(scores / scale, 9), kind="stable")


def best(scores: Floats) -> int:
    """The first index of `best_first`."""
    top = scores.max()
    return int(np.argmax(scores >= top - 1e-9 * abs(top)))


def row_of_entries(matrix: Sparse) -> Ints:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def columns_of(matrix: Sparse, row: int) -> Ints:
    """The columns that one row holds."""
    columns: Ints = matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
    return columns


def held_by(matrix: Sparse, rows: Iterable[int]) -> Bools:
    """Which columns any of these rows holds."""
    held = np.zeros(matrix.shape[1], dtype=bool)
    for row in rows:
        held[columns_of(matrix, row)] = True
    return held


def membership(sets: Sequence[Sequence[int]], width: int) -> Sparse:
    """A row for each set, with 1 in the columns that it names."""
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
    return with_values(matrix, np.ones(matrix.nnz, dtype=np.float32))


def unit_rows(matrix: Sparse) -> Sparse:
    """Rows scaled to length 1, so that their products are cosines."""
    rows = row_of_entries(matrix)
    norms = np.sqrt(np.bincount(rows, matrix.data**2, matrix.shape[0]))
    return with_values(matrix, ratio(matrix.data, norms[rows]))


def read_only(*arrays: NDArray[Any]) -> None:
    """Guard arrays that many requests and threads will share."""
    for array in arrays:
        array.flags.writeable = False


def row_products(matrix: Sparse, first: int = 0) -> Floats:
    """The rows from `first` on, times each other row, as a dense matrix. Ignore its diagonal."""
    if matrix.shape[0] > 300:  # below this, dense arithmetic is quicker
        return np.asarray((matrix[first:] @ matrix.T).toarray())
    shared = np.bincount(matrix.indices, minlength=1) > 1
    dense = np.zeros((matrix.shape[0], shared.sum() + 1), dtype=matrix.dtype)
    dense[row_of_entries(matrix), (np.cumsum(shared) * shared)[matrix.indices]] = matrix.data
    return np.asarray(dense[first:, 1:] @ dense[:, 1:].T)
