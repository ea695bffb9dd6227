"""Articles as vectors of their words, comparable from one run to the next."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from nutgraf.core.arrays import Floats, Sparse
from nutgraf.core.csr import count_pairs, pattern, unit_rows
from nutgraf.text.frequencies import rarity
from nutgraf.text.languages import Language
from nutgraf.text.tokens import Tokens, tokenize
from nutgraf.text.traits import DAY, STOP
from nutgraf.types.documents import Document

_WIDTH = 2**20
"""A stem's column is its checksum, so that no vocabulary has to be stored."""
_LEAD_BOOST, _LEAD_WORDS = 3, 80
_PRIOR_ARTICLES, _ARTICLE_WORDS, _MOST_IDF = 200, 300, 6
_CHARACTERS_READ = 12_000
_STORED_WORDS = 120
_ENTRY = np.dtype([("column", "<i4"), ("value", "<f2")])


def vectors_of(articles: Sequence[Document], language: Language) -> Sparse:
    """tf-idf of length 1 that favours the top of an article. A small pile says little of how rare
    a word is, so it is padded with imaginary articles of everyday language."""
    tokens = tokenize((f"{a.title or ''} {a.text[:_CHARACTERS_READ]}" for a in articles), language)
    place = np.arange(len(tokens.text)) - np.searchsorted(tokens.text, tokens.text)
    kept = ~tokens.has(STOP | DAY)
    worth = 1 + _LEAD_BOOST * np.exp(-place[kept] / _LEAD_WORDS)
    shape = (len(articles), len(tokens.stems) + 1)  # never no column
    counts = csr_array((worth, (tokens.text[kept], tokens.stem[kept])), shape=shape)
    everyday = tokens.everyday[counts.indices]
    holders = np.bincount(counts.indices)[counts.indices]
    holders = holders - _PRIOR_ARTICLES * np.expm1(-_ARTICLE_WORDS * everyday)
    idf = np.log((len(articles) + _PRIOR_ARTICLES) / holders)
    values = np.log1p(counts.data) * np.minimum(idf, _MOST_IDF)
    sums = [crc32(stem.encode(errors="replace")) % _WIDTH for stem in tokens.stems]
    columns = np.array(sums, dtype=np.int32)[counts.indices]
    vectors = csr_array((values, columns, counts.indptr), shape=(len(articles), _WIDTH))
    vectors.sum_duplicates()
    return unit_rows(vectors).astype(np.float32)


def without_empty_columns(vectors: Sparse) -> Sparse:
    """The same products between rows, at far less cost."""
    used, columns = np.unique(vectors.indices, return_inverse=True)
    shape = (vectors.shape[0], len(used) + 1)
    return csr_array((vectors.data, columns.astype(np.int32), vectors.indptr), shape=shape)


def packed(vectors: Sparse, row: int) -> bytes:
    """The heaviest entries of one row."""
    start, end = vectors.indptr[row : row + 2]
    heaviest = start + np.sort(np.argsort(-vectors.data[start:end], kind="stable")[:_STORED_WORDS])
    entries = np.empty(len(heaviest), _ENTRY)
    entries["column"], entries["value"] = vectors.indices[heaviest], vectors.data[heaviest]
    return entries.tobytes()


def unpacked(rows: Sequence[bytes]) -> Sparse:
    entries = np.frombuffer(b"".join(rows), _ENTRY)
    starts = np.cumsum([0, *map(len, rows)]) // _ENTRY.itemsize
    values, columns = entries["value"].astype(np.float32), entries["column"] % _WIDTH
    return csr_array((values, columns, starts.astype(np.int32)), shape=(len(rows), _WIDTH))


def words_held(tokens: Tokens) -> tuple[Sparse, Floats]:
    """Texts by stems, 0 or 1, without the stop words; and each stem's rarity, from 0.2 to 3.5."""
    kept, shape = ~tokens.has(STOP), (len(tokens.chunk_counts), len(tokens.stems))
    counts = count_pairs(tokens.text[kept], tokens.stem[kept], shape)
    return pattern(counts).astype(np.float32), rarity(tokens.everyday)
