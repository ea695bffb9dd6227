"""What to call a theme: the phrases that set it apart in this set, or else its central paper."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from nutgraf.core.arrays import Floats
from nutgraf.core.privacy import public_name
from nutgraf.papers.phrases import Phrases, Stems
from nutgraf.papers.themes import most_central
from nutgraf.text.languages import Language
from nutgraf.types.documents import Cluster, Document, paper_name

_LEAST_COVERAGE = 0.8  # the share of a theme's papers that have the phrase, so all of up to four
_LEAST_OWNERSHIP = 0.55  # the theme's share of all stress on it; over a half, so no two share it
_A_SUBJECT = 1.5  # the stress of three mentions in an abstract, and less than one in a title
_TECHNICAL = 1.3  # the specificity of a word such as "insulin"
_WEAKEST = 0.6  # a further phrase's score, as a share of the best
_MOST_PHRASES = 3


class Labeller:
    """For the groups of one set of papers. A group is a list of their indices."""

    def __init__(self, papers: Sequence[Cluster], language: Language) -> None:
        self._papers = papers
        self._phrases = Phrases(papers, language)
        self._in_the_set = self._total_stress(range(len(papers)))

    def has_a_phrase(self, group: list[int]) -> bool:
        return bool(self._scores(group))

    def labels(self, groups: list[list[int]], likeness: Floats) -> list[str]:
        """No two are alike."""
        labels = []
        for group in groups:
            central = self._papers[most_central(likeness, group)].documents[0]
            labels.append(self._by_phrases(group) or _by_paper(central, is_alone=len(group) == 1))
        return _numbered_if_alike(labels)

    def _total_stress(self, group: Sequence[int]) -> dict[Stems, float]:
        total: dict[Stems, float] = defaultdict(float)
        for index in group:
            for stems, stress in self._phrases.stress[index].items():
                total[stems] += stress
        return total

    def _scores(self, group: list[int]) -> dict[Stems, float]:
        """Of the phrases that nearly all these papers have, and that few others make much of."""
        stressed = [self._phrases.stress[index] for index in group]
        holders = Counter(stems for own in stressed for stems in own)
        scores = {}
        for stems, stress in self._total_stress(group).items():
            coverage = holders[stems] / len(group)
            ownership = stress / self._in_the_set[stems]
            if coverage < _LEAST_COVERAGE or ownership < _LEAST_OWNERSHIP:
                continue
            about_it = sum(own.get(stems, 0) >= _A_SUBJECT for own in stressed)
            if not about_it or self._phrases.is_vague(stems):
                continue
            specificity = self._phrases.specificity(stems)
            # An everyday word has many senses, so most of the papers must make much of it.
            if specificity >= _TECHNICAL or about_it > len(group) / 2:
                scores[stems] = round(stress * specificity * coverage * math.sqrt(ownership), 6)
        return scores

    def _by_phrases(self, group: list[int]) -> str:
        """The best few that share no word. Empty if there are none."""
        scores = self._scores(group)
        least = _WEAKEST * max(scores.values(), default=0)
        chosen: list[Stems] = []
        for stems in sorted(scores, key=scores.__getitem__, reverse=True):
            is_new = all(set(stems).isdisjoint(other) for other in chosen)
            if is_new and scores[stems] >= least:
                chosen.append(stems)
        label = ", ".join(map(self._phrases.spelled, chosen[:_MOST_PHRASES]))
        first_word = label.partition(" ")[0]
        return label[0].upper() + label[1:] if first_word.islower() else label  # but not "mRNA"


def _by_paper(paper: Document, *, is_alone: bool) -> str:
    name = " ".join((paper.title or paper_name(paper) or public_name(paper.id)).split())
    return name if is_alone else f"Papers like “{name}”"


def _numbered_if_alike(labels: list[str]) -> list[str]:
    """Two papers may have one title."""
    seen: Counter[str] = Counter()
    distinct = []
    for label in labels:
        seen[label.casefold()] += 1
        count = seen[label.casefold()]
        distinct.append(label if count == 1 else f"{label} ({count})")
    return distinct
