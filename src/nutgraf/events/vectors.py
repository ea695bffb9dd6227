"""Articles as vectors of length 1: of their words, of their names, and of runs of their letters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from nutgraf.core.arrays import Floats, Numbers, Sparse
from nutgraf.core.csr import column_sizes, count_pairs, unit_rows, with_values
from nutgraf.core.grouping import grouped
from nutgraf.text import traits
from nutgraf.text.furniture import is_pointer
from nutgraf.text.languages import Language
from nutgraf.text.tokens import tokenize
from nutgraf.text.vectors import letter_runs
from nutgraf.text.words import find_words
from nutgraf.types.documents import Document

WIDTH = 2**20
"""A stem's column is its checksum, so that a state file need not store a vocabulary."""
_PRIME = WIDTH - 3  # so that a remainder depends on all four letters

# An article's first word counts so much more, and the boost fades over so many words.
_LEAD_BOOST = 3
_LEAD_WORDS = 80
# A small pile says little of how rare a word is, so it is padded with articles of everyday text.
_PRIOR_ARTICLES = 200
_ARTICLE_WORDS = 300
_MOST_IDF = 6  # or one misspelt word would outweigh the rest
_CHARACTERS_READ = 12_000  # by which an article has long said what it is about
_TOP_CHARACTERS = 300  # about two sentences
_TOP_WORDS = 170  # in which a report names those whom it is about
_USUALLY_CAPITALIZED = 0.8  # the share of its uses from which a word is a name


@dataclass(frozen=True)
class ArticleVectors:
    """Each has a row an article."""

    words: Sparse
    """tf-idf that favours the top of an article."""
    names: Sparse
    """The words near the top that the pile nearly always writes with a capital."""
    deeds: Sparse
    """`words` without the names. They say what happened, and not where or to whom."""
    titles: Sparse
    """The counts of the title's words."""
    letters: Sparse
    """Runs of four letters at the very top. They match the forms of a word in any language."""
    languages: Sequence[Language]

    @classmethod
    def of(cls, articles: Sequence[Document], languages: Sequence[Language]) -> Self:
        members = grouped((language, row) for row, language in enumerate(languages))
        parts = [_words_of(articles, rows, language) for language, rows in members.items()]
        words, names, deeds, titles = (sum(own[1:], own[0]) for own in zip(*parts, strict=True))
        runs = [letter_runs(top_of(article).casefold()) % _PRIME for article in articles]
        rows = np.arange(len(runs)).repeat(list(map(len, runs)))
        letters = count_pairs(rows, np.concatenate(runs), (len(articles), WIDTH))
        return cls(
            words=unit_rows(words),
            names=_tf_idf(names),
            deeds=unit_rows(deeds),
            titles=titles,
            letters=_tf_idf(letters),
            languages=languages,
        )


def top_of(article: Document) -> str:
    """Its title and its first few lines."""
    text = " ".join(_prose_of(article).split(maxsplit=_TOP_WORDS)[:_TOP_WORDS])
    return f"{article.title or ''}. {text[:_TOP_CHARACTERS]}"


def _prose_of(article: Document) -> str:
    """A sponsor's line or a list of chapters says nothing of an item's subject."""
    lines = article.text[:_CHARACTERS_READ].splitlines()
    return "\n".join(line for line in lines if line and not is_pointer(line)) or "\n".join(lines)


class _Words(NamedTuple):
    weights: Sparse
    name_counts: Sparse
    deed_weights: Sparse
    title_counts: Sparse


def _words_of(articles: Sequence[Document], members: list[int], language: Language) -> _Words:
    """In the rows of these members, which are those in this language."""
    own = [articles[row] for row in members]
    tokens = tokenize((f"{a.title or ''} {_prose_of(a)}" for a in own), language)
    place = np.arange(len(tokens.text)) - tokens.starts[tokens.text]
    row = np.take(members, tokens.text)
    columns = np.array([crc32(s.encode(errors="replace")) % WIDTH for s in tokens.stems], dtype=int)
    column = columns[tokens.stem]
    is_content = ~tokens.has(traits.STOP | traits.DAY)

    def summed(values: Numbers, kept: Numbers) -> Sparse:
        return csr_array((values[kept], (row[kept], column[kept])), shape=(len(articles), WIDTH))

    counts = summed(1 + _LEAD_BOOST * np.exp(-place / _LEAD_WORDS), is_content)
    everyday: Floats = np.bincount(columns, tokens.everyday, WIDTH)[counts.indices]
    prior_holders = -_PRIOR_ARTICLES * np.expm1(-_ARTICLE_WORDS * everyday)
    holders = column_sizes(counts)[counts.indices] + prior_holders
    idf = np.minimum(np.log((len(members) + _PRIOR_ARTICLES) / holders), _MOST_IDF)

    capitals = np.bincount(tokens.stem, tokens.has(traits.CAPITALIZED))
    is_capitalized = capitals > _USUALLY_CAPITALIZED * np.bincount(tokens.stem)
    weights = with_values(counts, np.log1p(counts.data) * idf)
    is_deed = ~np.isin(counts.indices, columns[is_capitalized])
    is_name = (
        is_capitalized[tokens.stem] & is_content & ~tokens.has(traits.MONTH) & (place < _TOP_WORDS)
    )
    title_sizes = np.array([len(find_words(article.title or "")) for article in own])
    return _Words(
        weights=weights,
        name_counts=summed(np.ones(len(row)), is_name),
        deed_weights=with_values(counts, weights.data * is_deed),
        title_counts=summed(np.ones(len(row)), place < title_sizes[tokens.text]),
    )


def _tf_idf(counts: Sparse) -> Sparse:
    idf = np.log((counts.shape[0] + _PRIOR_ARTICLES) / column_sizes(counts)[counts.indices])
    return unit_rows(with_values(counts, np.log1p(counts.data) * idf))


def without_empty_columns(vectors: Sparse) -> Sparse:
    """The same products between rows, at far less cost."""
    used, columns = np.unique(vectors.indices, return_inverse=True)
    shape = (vectors.shape[0], len(used) + 1)
    return csr_array((vectors.data, columns.astype(np.int32), vectors.indptr), shape=shape)
