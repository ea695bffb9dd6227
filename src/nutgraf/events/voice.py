"""A feed's voice: the names and the jargon that it uses whatever an item is about."""

import numpy as np

from nutgraf.core.arrays import Ints, Sparse
from nutgraf.core.csr import row_of_entries, with_values

_FEWEST_ITEMS = 3  # two items with one word in common may well be on one subject
_SHARE_OF_ITEMS = 0.5


def voice_in(vectors: Sparse, titles: Sparse, feeds: Ints) -> Sparse:
    """The entries for words that a feed has in most of its items, but not in most of their titles,
    where a feed on one story has its subject. `feeds` numbers the feed of each row."""
    row_feed = feeds[row_of_entries(vectors)]
    keys, key, in_texts = np.unique(_keys(vectors, feeds), return_inverse=True, return_counts=True)
    title_keys = np.sort(_keys(titles, feeds))
    in_titles = title_keys.searchsorted(keys, "right") - title_keys.searchsorted(keys)
    most = _SHARE_OF_ITEMS * np.bincount(feeds)[row_feed]
    is_voice = (in_texts[key] >= np.maximum(_FEWEST_ITEMS, most)) & (in_titles[key] <= most)
    voice = with_values(vectors, vectors.data * is_voice).copy()
    voice.eliminate_zeros()
    return voice


def _keys(vectors: Sparse, feeds: Ints) -> Ints:
    """For each entry, one number for its feed and its word."""
    row_feed = feeds[row_of_entries(vectors)].astype(np.int64)
    return np.asarray(row_feed * vectors.shape[1] + vectors.indices)
