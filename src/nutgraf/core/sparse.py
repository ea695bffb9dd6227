"""A sparse matrix with only what a usual summary needs, in numpy alone.

Importing scipy.sparse would take a third of a cold run, and its checks on each new matrix a fifth
of the time for a short text. For anything that is not here, take `.scipy`.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from nutgraf.core.arrays import Bools, Floats, Ints, Sparse, sums_by
from nutgraf.core.cached import cached_property

# Dense products are quicker for up to so many rows, and of a whole matrix with so few cells.
_MOST_DENSE, _MOST_CELLS = 400, 10_000


class SparseRows:
    """Row `r` holds the columns `indices[indptr[r] : indptr[r + 1]]`, as in scipy's CSR format.

    Entry `e` is in row `rows[e]` and has the value `values[e]`. With no values, each is 1.
    """

    def __init__(
        self, rows: Ints, indices: Ints, values: Floats | None, shape: tuple[int, int]
    ) -> None:
        """The entries must be in order of their rows."""
        self.rows, self.indices, self.values, self.shape = rows, indices, values, shape

    @classmethod
    def of(cls, matrix: "SparseRows | Sparse | Floats") -> "SparseRows":
        if isinstance(matrix, SparseRows):
            return matrix
        from scipy.sparse import csr_array

        entries = csr_array(matrix).tocoo()
        rows, columns = entries.row.astype(np.intp), entries.col.astype(np.intp)
        return cls(rows, columns, entries.data, entries.shape)

    @classmethod
    def counting(cls, rows: Ints, columns: Ints, shape: tuple[int, int]) -> "SparseRows":
        """How often each pair of row and column occurs."""
        shift = shape[1].bit_length()
        kind = np.int32 if shape[0] << shift < 2**31 else np.int64  # the smaller sorts quicker
        keys: Ints = rows.astype(kind)
        keys <<= shift
        keys |= columns
        keys.sort()
        is_edge = np.ones(len(keys) + 1, dtype=bool)
        is_edge[1:-1] = keys[1:] != keys[:-1]
        edges = is_edge.nonzero()[0]
        keys = keys[edges[:-1]].astype(np.intp)
        counts = (edges[1:] - edges[:-1]).astype(np.float32)
        return cls(keys >> shift, keys & (1 << shift) - 1, counts, shape)

    @cached_property
    def indptr(self) -> Ints:
        return self.rows.searchsorted(np.arange(self.shape[0] + 1))

    @cached_property
    def sizes(self) -> Ints:
        """How many entries each row has."""
        return np.asarray(self.indptr[1:] - self.indptr[:-1])

    @property
    def data(self) -> Floats:
        return np.ones(len(self.rows), np.float32) if self.values is None else self.values

    @cached_property
    def scipy(self) -> Sparse:
        from scipy.sparse import csr_array

        kind = np.int32 if len(self.rows) < 2**31 else np.int64
        parts = self.data, self.indices.astype(kind), self.indptr.astype(kind)
        return csr_array(parts, shape=self.shape)

    @cached_property
    def transposed(self) -> "SparseRows":
        small = self.shape[1] <= 2**16  # numpy sorts 16-bit numbers in linear time
        order = (self.indices.astype(np.uint16) if small else self.indices).argsort(kind="stable")
        values = None if self.values is None else self.values[order]
        return SparseRows(self.indices[order], self.rows[order], values, self.shape[::-1])

    def with_values(self, values: Floats | None) -> "SparseRows":
        return SparseRows(self.rows, self.indices, values, self.shape)

    def unit_rows(self) -> "SparseRows":
        """Rows scaled to length 1, so that their products are cosines. No value may be 0."""
        values = self.data
        norms = np.sqrt(sums_by(self.rows, values * values, self.shape[0]))
        return self.with_values(values / norms[self.rows])

    def __matmul__(self, per_column: Floats | Bools) -> Floats:
        """For each row, the sum of its values, each times its column's number."""
        factors = per_column[self.indices]
        values = factors if self.values is None else factors * self.values
        return sums_by(self.rows, values, self.shape[0])

    def column_sums(self, per_row: Floats | Bools | None = None) -> Floats:
        """For each column, the sum of its values, each times its row's number."""
        if per_row is None:
            return sums_by(self.indices, self.data, self.shape[1])
        factors = per_row[self.rows]
        values = factors if self.values is None else factors * self.values
        return sums_by(self.indices, values, self.shape[1])

    def __getitem__(self, rows: Sequence[int] | Ints) -> "SparseRows":
        """These rows, in this order."""
        rows = np.asarray(rows, dtype=np.intp)
        sizes = self.sizes[rows]
        new_rows = np.arange(len(rows)).repeat(sizes)
        entries = (self.indptr[1:][rows] - sizes.cumsum())[new_rows] + np.arange(len(new_rows))
        values = None if self.values is None else self.values[entries]
        return SparseRows(new_rows, self.indices[entries], values, (len(rows), self.shape[1]))

    def only_columns(self, wanted: Bools) -> "SparseRows":
        """The marked columns, numbered afresh."""
        kept = wanted[self.indices].nonzero()[0]
        columns = wanted.nonzero()[0]
        numbers = np.empty(len(wanted), dtype=np.intp)
        numbers[columns] = np.arange(len(columns))
        values = None if self.values is None else self.values[kept]
        shape = self.shape[0], len(columns)
        return SparseRows(self.rows[kept], numbers[self.indices[kept]], values, shape)

    def rows_per_column(self) -> Ints:
        """For each column, how many rows hold it."""
        return np.bincount(self.indices, minlength=self.shape[1])

    def toarray(self, dtype: Any = float) -> Floats:
        dense = np.zeros(self.shape, dtype)
        dense[self.rows, self.indices] = 1 if self.values is None else self.values
        return dense

    def products(self, rows: Ints, first: int = 0) -> Floats:
        """Of these rows, those from `first` on times each, densely. Ignore a row times itself."""
        if self.shape[0] * self.shape[1] <= _MOST_CELLS:
            dense = self.toarray()[rows]
        elif len(rows) <= _MOST_DENSE:
            some = self[rows]
            dense = some.only_columns(some.rows_per_column() > 1).toarray(some.data.dtype)
        else:
            matrix = self[rows].scipy
            return np.asarray((matrix[first:] @ matrix.T).toarray())
        return np.asarray(dense[first:].dot(dense.T))


def columns_of(matrix: SparseRows | Sparse, row: int) -> Ints:
    """The columns that one row holds."""
    columns: Ints = matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
    return columns


def held_by(matrix: SparseRows | Sparse, rows: Iterable[int]) -> Bools:
    """Which columns any of these rows holds."""
    held = np.zeros(matrix.shape[1], dtype=bool)
    for row in rows:
        held[columns_of(matrix, row)] = True
    return held
