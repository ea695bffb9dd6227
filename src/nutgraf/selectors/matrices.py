"""The six ways to fill the matrix in Özsoy's thesis (2011, section 3.1.2).

Here a row is a sentence and a column a word, the transpose of the thesis's A.
"""

from typing import Literal

import numpy as np

from nutgraf.core.arrays import Sparse, ratio
from nutgraf.core.csr import pattern, row_of_entries, with_values
from nutgraf.errors import OptionError
from nutgraf.selectors.problem import Problem

MatrixName = Literal["frequency", "binary", "tf-idf", "log-entropy", "root-type", "modified-tf-idf"]


def build_matrix(name: MatrixName, problem: Problem) -> Sparse:
    if name == "root-type":
        return root_type(problem)
    formulas = {
        "frequency": lambda counts: counts,
        "binary": pattern,
        "tf-idf": tf_idf,
        "log-entropy": log_entropy,
        "modified-tf-idf": modified_tf_idf,
    }
    return formulas[name](problem.word_counts)


def tf_idf(counts: Sparse) -> Sparse:
    """Equations 8 to 10: the word's share of its sentence, times log(sentences / holders)."""
    tf = counts.data / counts.sum(axis=1)[row_of_entries(counts)]
    holders = np.bincount(counts.indices)[counts.indices]
    return with_values(counts, tf * np.log(counts.shape[0] / holders))


def log_entropy(counts: Sparse) -> Sparse:
    """Equations 11 to 15: log2(1 + count), times 1 less the word's entropy over the sentences."""
    share = counts.data / counts.sum(axis=0)[counts.indices]
    entropy = -np.bincount(counts.indices, share * np.log2(share), counts.shape[1])
    spread = ratio(entropy, np.log2(counts.shape[0]))
    return with_values(counts, np.log2(1 + counts.data) * (1 - spread[counts.indices]))


def modified_tf_idf(counts: Sparse) -> Sparse:
    """tf-idf, with the cells at or below their word's mean over all sentences set to 0."""
    matrix = tf_idf(counts)
    means = matrix.sum(axis=0) / matrix.shape[0]
    return with_values(matrix, matrix.data * (matrix.data > means[matrix.indices]))


def root_type(problem: Problem) -> Sparse:
    """Counts of the nouns alone."""
    if problem.find_nouns is None:
        raise OptionError("matrix=root-type needs a problem that knows its nouns")
    return problem.counts[:, np.flatnonzero(problem.find_nouns())]
