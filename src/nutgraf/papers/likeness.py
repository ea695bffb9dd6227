"""How alike papers are, by their own words and those that cite them, and how near to a query."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.scholarly.own_roles import cue
from nutgraf.core.arrays import Bools, Floats, Sparse
from nutgraf.core.csr import column_sizes, count_pairs, row_products, unit_rows, with_values
from nutgraf.text import traits
from nutgraf.text.citations import without_markers
from nutgraf.text.frequencies import rarity
from nutgraf.text.languages import Language
from nutgraf.text.sections import Part, classify
from nutgraf.text.tokens import Tokens, tokenize
from nutgraf.types.documents import Cluster, Document

_CHARACTERS_READ = 8000  # the abstract and the introduction; methods make unlike papers look alike
_CITANCES_READ = 100  # more add little, and would drown the paper's own words
_TITLE_COUNTS = 8  # times
_UNSEEN_PAPERS = 10  # added to the set's size, so that a small set's common words still count
_UNTELLING = 0.3  # the weight of a word that one paper alone has, or that any field uses
_EVERYDAY = 3  # a word is one if it is commoner than one in ten to this power
_MOST_RARITY = 2.5  # powers of ten; a rarer word tells no more


class Likeness(NamedTuple):
    between: Floats
    """Papers by papers, from 0 to 1."""
    to_query: Floats
    """For each paper. With no query, all have 0."""


def prose(paper: Document) -> str:
    """Its text, less the front and end matter."""
    parts = zip(paper.sections, classify(paper.sections), strict=True)
    kept = [paper.text[s.start : s.end] for s, part in parts if part is not Part.DROPPED]
    return "\n\n".join(kept)[:_CHARACTERS_READ].strip() or paper.text[:_CHARACTERS_READ]


def find_likeness(papers: Sequence[Cluster], language: Language, query: str | None) -> Likeness:
    """Cosines of tf-idf vectors. A word counts for less if it is an everyday one, or in most
    papers."""
    texts = [*map(_all_said, papers), query or ""]
    tokens = tokenize(texts, language)
    kept = ~tokens.has(traits.STOP | traits.DIGITS)
    counts = count_pairs(tokens.text[kept], tokens.stem[kept], (len(texts), len(tokens.stems)))
    of_papers = counts[:-1]
    holders = column_sizes(of_papers)
    idf = np.log((len(papers) + _UNSEEN_PAPERS) / (holders + 1))
    worth = rarity(tokens.everyday, start=_EVERYDAY, most=_MOST_RARITY) * idf
    is_telling = (holders > 1) & ~_are_vague(tokens, language)
    shared_worth = worth * np.where(is_telling, 1, _UNTELLING)
    vectors = _vectors(of_papers, shared_worth)
    to_query = row_products(_vectors(of_papers, worth), _vectors(counts[-1:], worth))
    # The rounding hides digits in which machines differ.
    return Likeness(row_products(vectors, vectors).clip(0, 1).round(5), to_query[:, 0].round(5))


def _are_vague(tokens: Tokens, language: Language) -> Bools:
    """For each stem."""
    pattern = cue(language, "vague")
    forms = np.array([bool(pattern.fullmatch(form)) for form in tokens.forms], dtype=bool)
    return np.bincount(tokens.stem[forms[tokens.form]], minlength=len(tokens.stems)) > 0


def _vectors(counts: Sparse, worth: Floats) -> Sparse:
    return unit_rows(with_values(counts, np.log1p(counts.data) * worth[counts.indices]))


def _all_said(cluster: Cluster) -> str:
    paper = cluster.documents[0]
    titles = [paper.title or ""] * _TITLE_COUNTS
    citances = [citance.text for citance in (cluster.citances or ())[:_CITANCES_READ]]
    return ". ".join([*titles, *map(without_markers, [prose(paper), *citances])])
