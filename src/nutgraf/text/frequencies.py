"""wordfreq's tables, read as data: importing that package makes a cold run a fifth slower."""

import gzip
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import msgpack
import numpy as np
from numpy.typing import ArrayLike

from nutgraf.core.arrays import Floats

_CODES = {"no": "nb", "tl": "fil", "hr": "sh", "bs": "sh"}


def frequency_table(code: str) -> dict[str, float]:
    """Each word's share of running text, down to one in a million. Empty if there is no table."""
    table: dict[str, float] = {}
    for share, words in commonest_words(code, 0):
        table.update(dict.fromkeys(words, share))
    return table


def rarity(shares: ArrayLike, start: float = 2, least: float = 0.2, most: float = 3.5) -> Floats:
    """How rare words are, from their shares of everyday text: by how many powers of ten each is
    below one in `10**start`, held between `least` and `most`."""
    return np.asarray((-start - np.log10(shares)).clip(least, most))


def commonest_words(code: str, least: float) -> Iterator[tuple[float, list[str]]]:
    """Each share above `least`, falling, with the words that have it. The rest is not read."""
    package = find_spec("wordfreq")
    assert package is not None and package.origin is not None
    path = Path(package.origin).parent / "data" / f"small_{_CODES.get(code, code)}.msgpack.gz"
    if not path.exists():
        return
    with gzip.open(path) as file:
        # wordfreq's cBpack format: a header, then a list of words for each centibel of rarity.
        bands = msgpack.Unpacker(file, read_size=2**14)
        count = bands.read_array_header() - 1
        bands.skip()
        for centibels in range(count):
            share = 10 ** (-centibels / 100)
            if share <= least:
                return
            yield share, bands.unpack()
