"""Names for the array types, and the few idioms of dense arrays that several layers share."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[Any]
"""Any of the three, where true counts as 1."""
Cues: TypeAlias = dict[str, Numbers]
"""The named inputs of a fitted model, each with an entry for every item that it judges."""
Sparse: TypeAlias = Any
"""A `scipy.sparse.csr_array`; scipy ships no types."""


_ROUNDING_ERROR = 1e-9  # as a share of the best score; scores that differ by less are tied
_STEPS = 1e9  # its inverse


def ratio(numerator: Any, denominator: Any) -> Floats:
    """Elementwise division that gives 0 where the denominator is 0."""
    if not isinstance(denominator, np.ndarray):
        return np.asarray(numerator / np.float64(denominator or np.inf))
    return np.asarray(numerator / np.where(denominator, denominator, np.inf))


def relative(values: Numbers) -> Floats:
    """Values that are not negative, as shares of the largest."""
    return np.asarray(values / (values.max(initial=0) or 1.0))


def mask_of(rows: Sequence[int], size: int) -> Bools:
    mask = np.zeros(size, dtype=bool)
    mask[list(rows)] = True
    return mask


def sums_by(labels: Ints, values: Numbers, size: int) -> Floats:
    """For each label below `size`, the sum of its values."""
    return np.bincount(labels, values, size).astype(float, copy=False)


def changes(values: Numbers) -> Bools:
    """Which entries differ from the one before. The first does."""
    differs = np.ones(len(values), dtype=bool)
    differs[1:] = values[1:] != values[:-1]
    return differs


def of_previous(values: NDArray[Any], first: Any = 0) -> NDArray[Any]:
    """For each entry, the one before it."""
    return np.concatenate((np.full(1, first, values.dtype), values))[:-1]


def of_next(values: NDArray[Any]) -> NDArray[Any]:
    """For each entry, the one after it."""
    return np.concatenate((values, np.zeros(1, values.dtype)))[1:]


def best_first(scores: Numbers) -> Ints:
    """Indices by falling score. Ties, and gaps of rounding-error size, go to the earlier one."""
    scale = np.abs(scores).max(initial=0) or 1.0
    steps = np.rint(scores / scale * _STEPS)
    return np.argsort(-steps, kind="stable")


def best(scores: Floats) -> int:
    """The first index of `best_first`."""
    top = scores.item(scores.argmax())
    return int((scores >= top - _ROUNDING_ERROR * abs(top)).argmax())


def read_only(*arrays: NDArray[Any]) -> None:
    """Guard arrays that many requests and threads will share."""
    for array in arrays:
        array.setflags(write=False)
