"""What to call a theme: the phrases that set it apart in this set, or else its central paper."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from nutgraf.core.arrays import Floats
from nutgraf.core.privacy import public_name
from nutgraf.papers.phrases import Phrases, Stems
from nutgraf.papers.themes import most_central
from nutgraf.text.languages import Language
from nutgraf.types.documents import Cluster, Document, paper_name

_SHARE_FOR_A_FIELD = 0.25  # of the set's papers, if a subject is to be that of the set's field
_FEWEST_FOR_A_FIELD = 6  # papers
_MOST_OF_A_THEME = 0.7  # the share of its papers, so all of up to three
_TECHNICAL = 1.3  # the specificity of a word such as "insulin"
_COSINE_FOR_A_WORD = 0.2  # papers that are less alike mostly use one word in different senses
_LEAST_OWNERSHIP = 0.55  # the theme's share of the stress on it; over a half, so no two share it
_A_SUBJECT = 1.5  # the stress of three mentions in an abstract, and less than one in a title
_WEAKEST = 0.6  # a further phrase's score, as a share of the best
_LETTERS_OF_A_ROOT = 4  # "parser" adds nothing to "parsing", though their stems differ
_MOST_PHRASES = 2  # each further one is less likely to be true of every paper


class Labeller:
    """For the groups of one set of papers. A group is a list of their indices."""

    def __init__(self, papers: Sequence[Cluster], language: Language) -> None:
        self._papers = papers
        self._phrases = Phrases(papers, language)
        self._subjects = [self._subjects_of(stress) for stress in self._phrases.stress]
        holders = Counter(chain.from_iterable(self._subjects))
        many = max(_FEWEST_FOR_A_FIELD, _SHARE_FOR_A_FIELD * len(papers))
        field = {stems for stems, count in holders.items() if count >= many}
        # A paper takes its own field for granted, so one mention of that is enough.
        self._fields = [field.intersection(stress) for stress in self._phrases.stress]

    def _subjects_of(self, stress: dict[Stems, float]) -> set[Stems]:
        stressed = [stems for stems, value in stress.items() if value >= _A_SUBJECT]
        return {stems for stems in stressed if not self._phrases.is_vague(stems)}

    def share_a_subject(self, group: list[int], cosine: float) -> bool:
        """`cosine` is how alike the group's two halves are."""
        subjects = _in_all(self._subjects, group)
        if cosine < _COSINE_FOR_A_WORD:
            subjects = {stems for stems in subjects if len(stems) > 1}
        return bool(subjects or _in_all(self._fields, group))

    def labels(self, groups: list[list[int]], likeness: Floats) -> list[str]:
        """No two are alike. A paper that stands alone takes no phrase from a theme of several."""
        in_the_set = self._total_stress(chain.from_iterable(groups))
        shared = [group for group in groups if len(group) > 1]
        in_themes = self._total_stress(chain.from_iterable(shared))
        labels = []
        for group in groups:
            is_alone = len(group) == 1
            scores = self._scores(group, in_the_set, in_the_set if is_alone else in_themes)
            of_all = _in_all(self._subjects, group)
            surest = {stems: score for stems, score in scores.items() if stems in of_all}
            central = self._papers[most_central(likeness, group)].documents[0]
            label = self._by_phrases(surest or scores)
            labels.append(label or _by_paper(central, is_alone=is_alone))
        return _numbered_if_alike(labels)

    def _total_stress(self, indices: Iterable[int]) -> dict[Stems, float]:
        total: dict[Stems, float] = defaultdict(float)
        for index in indices:
            for stems, stress in self._phrases.stress[index].items():
                total[stems] += stress
        return total

    def _scores(
        self, group: list[int], in_the_set: dict[Stems, float], in_rivals: dict[Stems, float]
    ) -> dict[Stems, float]:
        """Of the subjects that most of these papers mention, and that the group's rivals make
        little of. `in_rivals` counts the group too."""
        scores = {}
        for stems, stress in self._total_stress(group).items():
            if stress < _LEAST_OWNERSHIP * in_rivals[stems]:
                continue
            coverage = sum(stems in self._phrases.stress[index] for index in group) / len(group)
            about_it = sum(stems in self._subjects[index] for index in group)
            if not about_it or coverage < _MOST_OF_A_THEME:
                continue
            specificity = self._phrases.specificity(stems)
            # An everyday word has many senses, so most of the papers must make much of it.
            if specificity >= _TECHNICAL or about_it > len(group) / 2:
                ownership = stress / in_the_set[stems]
                scores[stems] = round(stress * specificity * coverage * math.sqrt(ownership), 6)
        return scores

    def _by_phrases(self, scores: dict[Stems, float]) -> str:
        """The best few that share no word. Empty if there are none."""
        least = _WEAKEST * max(scores.values(), default=0)
        chosen: list[Stems] = []
        for stems in sorted(scores, key=scores.__getitem__, reverse=True):
            is_new = all(_roots(stems).isdisjoint(_roots(other)) for other in chosen)
            if is_new and scores[stems] >= least:
                chosen.append(stems)
        label = ", ".join(map(self._phrases.spelled, chosen[:_MOST_PHRASES]))
        first_word = label.partition(" ")[0]
        return label[0].upper() + label[1:] if first_word.islower() else label  # but not "mRNA"


def _in_all(phrases: list[set[Stems]], group: list[int]) -> set[Stems]:
    return set.intersection(*(phrases[index] for index in group))


def _roots(stems: Stems) -> set[str]:
    return {stem[:_LETTERS_OF_A_ROOT] for stem in stems}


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
