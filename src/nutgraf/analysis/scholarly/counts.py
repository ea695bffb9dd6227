"""What can be counted of the papers that cite one."""

import math
import re

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.analysis.scholarly.reception import COMPARISON, DESCRIPTION, USE, Reception
from nutgraf.core.arrays import Floats
from nutgraf.text.citations import YEAR
from nutgraf.types.citations import CitationCounts
from nutgraf.types.documents import Citance

_DEVIATIONS = 1.645  # a count falls further below its mean one time in twenty
_ENDS_IN_A_YEAR = re.compile(rf"\w\.? ({YEAR})(?: \(\d+\))?\Z")  # "Li et al. 2031 (2)"
_NO_SOURCE = re.compile(r"citance(?: \d+)?")  # as the readers name one that came without


def count_citations(parsed: ParsedText, reception: Reception) -> CitationCounts | None:
    """Of other authors' papers. None if there are none."""
    rows = np.flatnonzero(reception.by_others)
    if not len(rows):
        return None
    listed = parsed.cluster.citances or ()
    numbers = parsed.sentences.source[rows] - len(parsed.cluster.documents)
    citances = [listed[number] for number in numbers.tolist()]
    count = len(set(numbers.tolist()))
    if not _tell_their_papers(citances):
        return CitationCounts(citances=count)

    papers = reception.citing_paper[rows]
    by_paper = dict(zip(papers.tolist(), citances, strict=True))
    years = [year for year in map(_year, by_paper.values()) if year]
    chances = reception.chances[rows]
    relies = chances[:, USE - DESCRIPTION] + chances[:, COMPARISON - DESCRIPTION]
    likeliest = np.zeros(papers.max() + 1)
    np.maximum.at(likeliest, papers, relies)
    return CitationCounts(
        citances=count,
        papers=len(by_paper),
        dated_papers=len(years),
        first_year=min(years, default=None),
        last_year=max(years, default=None),
        using_or_comparing=at_least(likeliest),
    )


def at_least(chances: Floats) -> int:
    """So many of these things are true, nineteen times in twenty."""
    deviation = math.sqrt((chances * (1 - chances)).clip(0).sum())
    return max(0, math.floor(round(chances.sum() - _DEVIATIONS * deviation, 6)))


def _tell_their_papers(citances: list[Citance]) -> bool:
    """A bare list has no sources, or only the name of its own file."""
    if any(_NO_SOURCE.fullmatch(citance.source) for citance in citances):
        return False
    sources = {citance.source for citance in citances}
    return len(sources) > 1 or any(citance.name or citance.title for citance in citances)


def _year(citance: Citance) -> int | None:
    name = citance.name or citance.source
    found = _ENDS_IN_A_YEAR.search(name)
    return int(found[1]) if found and name != citance.title else None
