"""Articles as vectors of length 1: of their words, of their names, and of runs of their letters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from nutgraf.core.arrays import Floats, Ints, Numbers, Sparse, sums_by
from nutgraf.core.csr import column_sizes, count_pairs, unit_rows, with_values
from nutgraf.text import traits
from nutgraf.text.languages import Language
from nutgraf.text.tokens import tokenize
from nutgraf.text.vectors import letter_runs
from nutgraf.types.documents import Document

WIDTH = 2**20
"""A stem's column is its checksum, so that a state file need not store a vocabulary."""
_PRIME = WIDTH - 3  # so that a remainder depends on all four letters
_LEAD_BOOST, _LEAD_WORDS = 3, 80
_PRIOR_ARTICLES, _ARTICLE_WORDS, _MOST_IDF = 200, 300, 6
_CHARACTERS_READ, _TOP_CHARACTERS, _TOP_WORDS = 12_000, 300, 170
_USUALLY_CAPITALIZED = 0.8


@dataclass(frozen=True)
class ArticleVectors:
    """Each has a row an article."""

    words: Sparse
    """tf-idf that favours the top of an article."""
    names: Sparse
    """The words near the top that the pile nearly always writes with a capital."""
    letters: Sparse
    """Runs of four letters at the very top. They match the forms of a word in any language."""
    languages: Sequence[Language]

    @classmethod
    def of(cls, articles: Sequence[Document], languages: Sequence[Language]) -> Self:
        parts = [
            _words_and_names(
                articles, [n for n, own in enumerate(languages) if own is language], language
            )
            for language in dict.fromkeys(languages)
        ]
        words, names = (sum(matrices[1:], matrices[0]) for matrices in zip(*parts, strict=True))
        runs = [letter_runs(top_of(article).casefold()) % _PRIME for article in articles]
        rows = np.arange(len(runs)).repeat(list(map(len, runs)))
        letters = count_pairs(rows, np.concatenate(runs), (len(articles), WIDTH))
        return cls(unit_rows(words), _tf_idf(names), _tf_idf(letters), languages)


def top_of(article: Document) -> str:
    """Its title and its first few lines."""
    text = " ".join(article.text[:_CHARACTERS_READ].split(maxsplit=_TOP_WORDS)[:_TOP_WORDS])
    return f"{article.title or ''}. {text[:_TOP_CHARACTERS]}"


def _words_and_names(
    articles: Sequence[Document], members: list[int], language: Language
) -> tuple[Sparse, Sparse]:
    """The weights of the words and the counts of the names, in the rows of these members. A small
    pile says little of how rare a word is, so it is padded with imaginary articles of everyday
    text."""
    texts = (f"{articles[n].title or ''} {articles[n].text[:_CHARACTERS_READ]}" for n in members)
    tokens = tokenize(texts, language)
    place, row = (
        np.arange(len(tokens.text)) - tokens.starts[tokens.text],
        np.take(members, tokens.text),
    )
    columns = np.array([crc32(s.encode(errors="replace")) % WIDTH for s in tokens.stems], dtype=int)
    column, is_content = columns[tokens.stem], ~tokens.has(traits.STOP | traits.DAY)

    def summed(values: Numbers, kept: Numbers) -> Sparse:
        return csr_array((values[kept], (row[kept], column[kept])), shape=(len(articles), WIDTH))

    counts = summed(1 + _LEAD_BOOST * np.exp(-place / _LEAD_WORDS), is_content)
    everyday: Floats = sums_by(columns, tokens.everyday, WIDTH)[counts.indices]
    holders = column_sizes(counts)[counts.indices] - _PRIOR_ARTICLES * np.expm1(
        -_ARTICLE_WORDS * everyday
    )
    idf = np.minimum(np.log((len(members) + _PRIOR_ARTICLES) / holders), _MOST_IDF)
    capitals: Ints = np.bincount(tokens.stem, tokens.has(traits.CAPITALIZED))
    is_name = (capitals > _USUALLY_CAPITALIZED * np.bincount(tokens.stem))[tokens.stem]
    is_name &= is_content & ~tokens.has(traits.MONTH) & (place < _TOP_WORDS)
    return with_values(counts, np.log1p(counts.data) * idf), summed(np.ones(len(row)), is_name)


def _tf_idf(counts: Sparse) -> Sparse:
    idf = np.log((counts.shape[0] + _PRIOR_ARTICLES) / column_sizes(counts)[counts.indices])
    return unit_rows(with_values(counts, np.log1p(counts.data) * idf))


def without_empty_columns(vectors: Sparse) -> Sparse:
    """The same products between rows, at far less cost."""
    used, columns = np.unique(vectors.indices, return_inverse=True)
    shape = (vectors.shape[0], len(used) + 1)
    return csr_array((vectors.data, columns.astype(np.int32), vectors.indptr), shape=shape)
