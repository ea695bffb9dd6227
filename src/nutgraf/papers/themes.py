"""Which papers share a theme. The numbers were chosen on mixes of PLOS and ACL papers."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from nutgraf.core.arrays import Floats
from nutgraf.core.csr import column_sizes, count_pairs, row_products, unit_rows, with_values
from nutgraf.text import traits
from nutgraf.text.citations import without_markers
from nutgraf.text.frequencies import rarity
from nutgraf.text.languages import Language
from nutgraf.text.sections import Part, classify
from nutgraf.text.tokens import tokenize
from nutgraf.types.documents import Document

_CHARACTERS_READ, _TITLE_COUNTS = 60_000, 8
_A_CITATION = 0.1  # added to the cosine of two papers
# For n papers there are about 1.4 √n themes, or fewer if groups have a mean cosine above 0.25.
_THEMES, _ONE_THEME = 1.4, 0.25
# Up to 0.5 √n more are single papers, whose cosine with the nearest of their group was below 0.15.
_LONE_PAPERS, _MISFIT = 0.5, 0.15


def prose(paper: Document) -> str:
    """Its text, less the front and end matter."""
    parts = zip(paper.sections, classify(paper.sections), strict=True)
    kept = [paper.text[s.start : s.end] for s, part in parts if part is not Part.DROPPED]
    return "\n\n".join(kept)[:_CHARACTERS_READ].strip() or paper.text[:_CHARACTERS_READ]


def group_papers(
    papers: Sequence[Document],
    citations: Iterable[tuple[int, int]],
    language: Language,
    count: int | None = None,
) -> list[list[int]]:
    """The indices of each theme's papers, by Ward's method. `citations` are pairs of indices."""
    groups = {index: [index] for index in range(len(papers))}
    if len(papers) < 2:
        return list(groups.values())
    cosines = _cosines(papers, language)
    for pair in citations:
        cosines[pair] = cosines[pair[::-1]] = min(1, cosines[pair] + _A_CITATION)
    root = math.sqrt(len(papers))
    most = count or round(_THEMES * root)
    merges = linkage(squareform(np.sqrt(1 - cosines), checks=False), "ward")[:, :2].astype(int)
    for number, (one, other) in enumerate(merges.tolist(), start=len(papers)):
        alike = cosines[np.ix_(groups[one], groups[other])].mean()
        # With no count given, groups that are much alike are merged however few are left.
        if len(groups) <= most and (count or alike < _ONE_THEME):
            break
        groups[number] = sorted(groups.pop(one) + groups.pop(other))
    lone = [] if count else _misfits(cosines, groups.values())[: round(_LONE_PAPERS * root)]
    kept = ([index for index in group if index not in lone] for group in groups.values())
    return [*filter(None, kept), *([index] for index in lone)]


def _misfits(cosines: Floats, groups: Iterable[list[int]]) -> list[int]:
    """Papers that are little like their two nearest in their group, the least alike first. Ward's
    method puts every paper somewhere, and a label would be wrong for these."""
    fit = {
        index: np.sort(cosines[index, [other for other in group if other != index]])[-2:].mean()
        for group in groups
        for index in group
        if len(group) > 1
    }
    return sorted((index for index in fit if fit[index] < _MISFIT), key=fit.__getitem__)


def _cosines(papers: Sequence[Document], language: Language) -> Floats:
    """Of tf-idf vectors. A word counts for less if it is an everyday one, or in most papers."""
    texts = (f"{p.title or ''}. " * _TITLE_COUNTS + without_markers(prose(p)) for p in papers)
    tokens = tokenize(texts, language)
    kept = ~tokens.has(traits.STOP | traits.DIGITS)
    counts = count_pairs(tokens.text[kept], tokens.stem[kept], (len(papers), len(tokens.stems)))
    holders = column_sizes(counts)
    # A word of one paper alone says nothing of its likeness to the others.
    shared = np.where(holders > 1, 1, 0.3)
    idf = np.log((len(papers) + 10) / (holders + 1))
    worth = rarity(tokens.everyday, start=3, most=2.5) * idf * shared
    vectors = unit_rows(with_values(counts, np.log1p(counts.data) * worth[counts.indices]))
    return row_products(vectors, vectors).clip(0, 1).round(5)
