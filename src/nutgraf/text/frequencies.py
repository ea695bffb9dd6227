"""wordfreq's tables, read as data: importing that package makes a cold run a fifth slower."""

import gzip
from importlib.util import find_spec
from pathlib import Path

import msgpack

_CODES = {"no": "nb", "tl": "fil", "hr": "sh", "bs": "sh"}


def frequency_table(code: str) -> dict[str, float]:
    """Each word's share of running text, down to one in a million. Empty if there is no table."""
    package = find_spec("wordfreq")
    assert package is not None and package.origin is not None
    path = Path(package.origin).parent / "data" / f"small_{_CODES.get(code, code)}.msgpack.gz"
    table: dict[str, float] = {}
    if path.exists():
        # wordfreq's cBpack format: a header, then a list of words for each centibel of rarity.
        _, *bands = msgpack.unpackb(gzip.decompress(path.read_bytes()))
        for centibels, words in enumerate(bands):
            table.update(dict.fromkeys(words, 10 ** (-centibels / 100)))
    return table
