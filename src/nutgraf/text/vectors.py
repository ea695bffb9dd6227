"""Texts as vectors of their content words, or as runs of their letters."""

import numpy as np

from nutgraf.core.arrays import Bools, Ints, Sparse
from nutgraf.core.csr import count_pairs, unit_rows, with_values
from nutgraf.text.frequencies import rarity
from nutgraf.text.tokens import Tokens
from nutgraf.text.traits import STOP


def word_vectors(tokens: Tokens, kept: Bools | None = None) -> Sparse:
    """Texts by stems: vectors of length 1, in which a word counts once, by its rarity. `kept` marks
    the tokens that count, if these are not all but the stop words."""
    kept = ~tokens.has(STOP) if kept is None else kept
    shape = len(tokens.chunk_counts), len(tokens.stems)
    words = count_pairs(tokens.text[kept], tokens.stem[kept], shape)
    return unit_rows(with_values(words, rarity(tokens.everyday)[words.indices]))


def letter_runs(text: str) -> Ints:
    """Each four characters in a row, as one number."""
    units = np.frombuffer(f" {text} ".encode("utf-32-le", "replace"), "<u4").astype(np.uint64)
    return np.asarray(units[:-3] << 48 ^ units[1:-2] << 32 ^ units[2:-1] << 16 ^ units[3:])
