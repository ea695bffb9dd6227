"""A truncated sparse SVD whose result does not depend on the LAPACK build."""

import numpy as np

from nutgraf.core.arrays import Floats, Sparse, best
from nutgraf.core.threads import single_threaded

_DENSE_BELOW = 400  # rows; up to here the whole eigendecomposition is quicker than ARPACK
_NO_CONCEPT = 1e-10  # as a share of the largest eigenvalue; a smaller one is rounding error
_ZERO_SUM = 1e-8  # a concept's sum that is so small has no sign to go by
_DECIMALS = 10  # LAPACK builds differ in the later ones


@single_threaded()
def truncated_svd(matrix: Sparse, rank: int) -> tuple[Floats, Floats]:
    """The leading concepts of a sentences-by-terms matrix.

    Returns the singular values, falling, and the thesis's V^T: concepts by sentences. The rank is
    clamped to the matrix's own. Sign rule: each row sums to a positive number or, where it sums
    to zero, its first entry of largest size is positive.
    """
    matrix = matrix.astype(np.float64)
    rows = matrix.shape[0]
    if matrix.count_nonzero() == 0:
        return np.zeros(1), np.zeros((1, rows))
    if rows <= max(_DENSE_BELOW, 2 * rank):
        squares, vectors = np.linalg.eigh((matrix @ matrix.T).toarray())
    else:
        squares, vectors = _leading_eigenpairs(matrix, rank)
    order = np.argsort(-squares, kind="stable")[:rank]
    order = order[squares[order] > _NO_CONCEPT * squares.max()]
    concepts = vectors[:, order].T.copy()
    for concept in concepts:
        total = concept.sum()
        largest = concept[best(np.abs(concept))]
        concept *= np.sign(total if abs(total) > _ZERO_SUM else largest)
    return np.sqrt(squares[order]), np.round(concepts, _DECIMALS)


def _leading_eigenpairs(matrix: Sparse, rank: int) -> tuple[Floats, Floats]:
    """ARPACK on A·Aᵀ, never formed. Unlike `svds`, this skips the term vectors, which nothing
    here needs, and has no trouble with a matrix of few columns."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    rows = matrix.shape[0]
    transposed = matrix.T.tocsr()
    gram = LinearOperator((rows, rows), lambda v: matrix @ (transposed @ v), dtype=np.float64)
    # A fixed start vector is not enough: ARPACK draws new ones when singular values are tied.
    with single_threaded():  # again, since the import may have loaded another BLAS
        squares, vectors = eigsh(gram, k=rank, tol=1e-10, rng=0)
    return squares, vectors
