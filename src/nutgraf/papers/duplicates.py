"""The records of one paper, as two databases or a PDF and its entry give them, made one."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise

from nutgraf.errors import warn
from nutgraf.papers.bibliography import squashed
from nutgraf.types.documents import Cluster, Document, Paper, as_paper, is_retracted

_TITLE_LIKENESS = 0.8  # it allows for a database's spelling of a formula or a Greek letter
_SHARED_WORDS = 0.8  # of the shorter text, which a licence or a label may add to
_CHARACTERS_COMPARED = 3000  # an abstract is among them
_YEARS_APART = 1  # online in one year, and in print in the next
_DETAILS = ("title", "url", "authors", "year", "doi", "key")


def distinct_papers(records: Sequence[Cluster]) -> list[Cluster]:
    """Each paper once, in an order of their own, so that the order given makes no difference.

    Each cluster has one document. Of a paper's records the longest is kept, with what only the
    others know.
    """
    kept: list[Cluster] = []
    with_sign: dict[tuple[str, str], list[int]] = defaultdict(list)
    for record in sorted(records, key=_longest_first):
        paper = record.documents[0]
        signs = _signs(paper)
        alike = (index for sign in signs for index in with_sign[sign])
        index = next((i for i in alike if _are_one(kept[i].documents[0], paper)), len(kept))
        if index == len(kept):
            kept.append(record)
        else:
            warn(f"skipped {paper.id}: the same paper as {kept[index].documents[0].id}")
            kept[index] = _merged(kept[index], record)
        for sign in signs:
            with_sign[sign].append(index)
    return kept


def titles_agree(one: str | None, other: str | None) -> bool:
    """One may lack a subtitle, or be marked as retracted. A missing title agrees with any."""
    shorter, longer = sorted((squashed(one or ""), squashed(other or "")), key=len)
    return shorter in longer or SequenceMatcher(None, shorter, longer).ratio() >= _TITLE_LIKENESS


def _longest_first(record: Cluster) -> tuple[int, str, str]:
    paper = record.documents[0]
    return -len(paper.text), paper.text, paper.id


def _signs(document: Document) -> list[tuple[str, str]]:
    """Two records of one paper share at least one of these."""
    paper = as_paper(document)
    signs = {
        "text": paper.text,
        "doi": (paper.doi or "").lower(),
        "title": squashed(paper.title or ""),
    }
    return [(kind, value) for kind, value in signs.items() if value]


def _are_one(first: Document, second: Document) -> bool:
    """Of two records that share a sign."""
    one = as_paper(first)
    other = as_paper(second)
    if one.text == other.text:
        return True
    if one.doi and other.doi and one.doi.lower() != other.doi.lower():
        return False
    if _texts_agree(one.text, other.text):
        return True
    if one.authors and other.authors and not _share_an_author(one, other):
        return False
    if one.doi and other.doi:
        # Chapters and the abstracts of a meeting often have the DOI of their volume.
        return _have_one_title(one, other)
    years_differ = one.year and other.year and abs(one.year - other.year) > _YEARS_APART
    return _share_an_author(one, other) and not years_differ


def _have_one_title(one: Paper, other: Paper) -> bool:
    """ "Part 1" and "Part 2" are much alike, but two papers."""
    numbers = [re.findall(r"\b(?:\d+|[IVX]+)\b", paper.title or "") for paper in (one, other)]
    numbers_differ = all(numbers) and numbers[0] != numbers[1]
    return titles_agree(one.title, other.title) and not numbers_differ


def _share_an_author(one: Paper, other: Paper) -> bool:
    return not set(map(squashed, one.authors)).isdisjoint(map(squashed, other.authors))


def _texts_agree(one: str, other: str) -> bool:
    fewer, more = sorted((_word_pairs(one), _word_pairs(other)), key=len)
    return bool(fewer) and len(fewer & more) >= _SHARED_WORDS * len(fewer)


def _word_pairs(text: str) -> set[tuple[str, str]]:
    words = re.findall(r"\w+", text[:_CHARACTERS_COMPARED].casefold())
    return set(pairwise(words))


def _merged(kept: Cluster, other: Cluster) -> Cluster:
    paper = with_missing_details(kept.documents[0], other.documents[0])
    citances = (*(kept.citances or ()), *(other.citances or ()))
    return replace(kept, documents=(paper,), citances=citances)


def with_missing_details(document: Document, record: Document) -> Paper:
    """With what only another record of the same paper knows."""
    paper = as_paper(document)
    other = as_paper(record)
    details = {name: getattr(paper, name) or getattr(other, name) for name in _DETAILS}
    knows_more = other.authors and not (paper.authors and paper.year)
    return replace(
        paper,
        source=other.source if knows_more else paper.source or other.source,
        retracted=is_retracted(paper) or is_retracted(other),
        **details,
    )
