"""What the citing papers say: the role and the worth of each citance."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.analysis.scholarly.wording import Span, features, first_author, own_citations
from nutgraf.core.arrays import Bools, Floats, Ints
from nutgraf.models.model_file import read_shipped
from nutgraf.text.languages import Language

# Places in `ROLE_HEADINGS`.
DESCRIPTION = 3
USE = 4
COMPARISON = 5
LIMIT = 6
SURE = np.array([0.6, 0.6, 0.85, np.inf])
"""For each role, the least chance at which cross-validation finds it right four times in five. Too
few limits are that likely to tell."""


class Judgement(NamedTuple):
    """Of one text, read alone."""

    features: list[str]
    chances: Floats
    """Of each of the four roles."""
    worth: float


@dataclass(frozen=True, kw_only=True)
class Reception:
    """All but `roles` have an entry a sentence."""

    roles: list[int]
    """For each citance."""
    role: Ints
    """That of its citance."""
    chances: Floats
    """That the sentence, read alone, has each of the four roles."""
    features: list[list[str]]
    """Its wording, as the models read it."""
    worth: Floats
    """How much it says of the paper to one who reads it alone, about 0 to 1."""
    cites: Bools
    """It holds the citation, or is all of its citance. Otherwise it is only context."""
    citing_paper: Ints
    """A number for each paper, and -1 outside the citances."""
    by_others: Bools
    """It holds the citation, in a paper that is not known to share an author with this one."""

    @property
    def in_citance(self) -> Bools:
        return self.citing_paper >= 0

    @property
    def by_its_authors(self) -> Bools:
        return self.cites & ~self.by_others

    @property
    def chance(self) -> Floats:
        """That the sentence has the role of its citance."""
        return np.asarray(self.chances[np.arange(len(self.role)), self._column])

    @property
    def criticism(self) -> Floats:
        """The chance that the sentence names a limit, even where another role is likelier."""
        return self.chances[:, LIMIT - DESCRIPTION]

    @property
    def sure(self) -> Bools:
        """Such a sentence has that role at least four times in five."""
        return np.asarray(self.chance >= SURE[self._column])

    @property
    def _column(self) -> Ints:
        return (self.role - DESCRIPTION).clip(0)


def find_reception(parsed: ParsedText) -> Reception:
    sentences = parsed.sentences
    documents = parsed.cluster.documents
    citances = parsed.cluster.citances or ()
    size = len(sentences)
    found = Reception(
        roles=[],
        role=np.zeros(size, int),
        chances=np.zeros((size, len(SURE))),
        features=[[] for _ in range(size)],
        worth=np.zeros(size),
        cites=np.zeros(size, bool),
        citing_paper=np.full(size, -1),
        by_others=np.zeros(size, bool),
    )
    author = first_author(documents[0], citances)
    bounds = np.searchsorted(sentences.source, len(documents) + np.arange(len(citances) + 1))
    papers: dict[tuple[str, str | None], int] = {}
    for citance, first, last in zip(citances, bounds, bounds[1:], strict=False):
        own = own_citations(citance.text, author, citance.cites_at)
        whole = judge(citance.text, own, parsed.language)
        role = DESCRIPTION + int(whole.chances.argmax())
        paper = (citance.name or citance.source, citance.title or citance.url)
        found.roles.append(role)
        found.role[first:last] = role
        found.citing_paper[first:last] = papers.setdefault(paper, len(papers))
        for row in range(first, last):
            start = sentences.start.item(row)
            end = sentences.end.item(row)
            inside = _within(own, start, end)
            if last - first == 1:
                judgement = whole
            else:
                judgement = judge(citance.text[start:end], inside, parsed.language)
            found.chances[row] = judgement.chances
            found.features[row] = judgement.features
            found.worth[row] = judgement.worth
            found.cites[row] = bool(inside) or not own
            found.by_others[row] = found.cites[row] and not citance.self_citation
    return found


def _within(spans: list[Span], start: int, end: int) -> list[Span]:
    """Those that start in this stretch, counted from its start."""
    return [(left - start, min(right, end) - start) for left, right in spans if start <= left < end]


def judge(text: str, own: list[Span], language: Language) -> Judgement:
    bias, weights = _model()
    names = features(text, own, language)
    known = [weights[name] for name in names if name in weights]
    # The rounding hides the last digits, in which builds of numpy differ.
    scores = np.sum([bias, *known], axis=0).round(6)
    return Judgement(names, role_chances(scores), worth=float(scores[4]))


def role_chances(scores: Floats) -> Floats:
    """The model's fourth score says whether it is a limit, and the first three what else it is."""
    odds = np.exp(scores[:3])
    limit = 1 / (1 + np.exp(-scores[3]))
    return np.append((1 - limit) * odds / odds.sum(), limit).round(6)


@cache
def _model() -> tuple[list[float], dict[str, list[float]]]:
    model = read_shipped("citances")
    return model["bias"], model["features"]
