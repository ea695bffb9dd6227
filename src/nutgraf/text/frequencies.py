"""How common words are in everyday text, from wordfreq's small tables."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from nutgraf.core.arrays import Floats

_WORDFREQ_CODES = {"no": "nb", "tl": "fil", "hr": "sh", "bs": "sh"}


@cache
def frequency_table(code: str) -> Mapping[str, float]:
    """Each word's share of running text, down to one in a million. Empty if there is no table."""
    import wordfreq  # slow to import, and not every command needs it

    code = _WORDFREQ_CODES.get(code, code)
    # For a language that it lacks, wordfreq would give the table of a neighbour.
    if code not in wordfreq.available_languages("small"):
        return {}
    return wordfreq.get_frequency_dict(code, "small")


def rarity(shares: ArrayLike, start: float = 2, least: float = 0.2, most: float = 3.5) -> Floats:
    """How rare words are, from their shares of everyday text: by how many powers of ten each is
    below one in `10**start`, held between `least` and `most`."""
    return np.asarray((-start - np.log10(shares)).clip(least, most))
