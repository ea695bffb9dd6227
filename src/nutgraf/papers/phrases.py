"""The phrases that a paper is about, from its title, its opening and its citances."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from nutgraf.analysis.scholarly.own_roles import cue
from nutgraf.papers.likeness import prose
from nutgraf.text.citations import without_markers
from nutgraf.text.frequencies import rarity
from nutgraf.text.languages import Language
from nutgraf.types.documents import Cluster

Stems: TypeAlias = tuple[str, ...]

_WORD = re.compile(r"\w+(?:[-‐'’]\w+)*|\S")
_CHARACTERS_READ = 1500  # about an abstract
_CITANCES_READ = 30  # enough to show what most of them say
_LONGEST_PHRASE = 3  # words
# How much a paper stresses a phrase.
_IN_A_TITLE = 2.0
_IN_THE_TEXT = 0.5  # each time
_IN_ALL_CITANCES = 4.0  # and in proportion for some
_MOST_STRESS = 3.0
_FEWEST_CITANCES = 2  # one alone may speak of the citing paper's subject
_EVERYDAY = 3.3  # a word is one if it is commoner than one in ten to this power
_LEAST_SPECIFICITY = 0.65  # "two" and "data" have less
_MOST_RARITY = 2.5  # powers of ten; a rarer word tells no more


class Phrases:
    """Of a set of papers."""

    def __init__(self, papers: Sequence[Cluster], language: Language) -> None:
        self._language = language
        self._lower_case: set[str] = set()
        self._spellings: dict[Stems, Counter[str]] = defaultdict(Counter)
        self.stress = list(map(self._stressed, papers))
        """For each paper, how much it stresses each of its phrases."""

    def _stressed(self, cluster: Cluster) -> dict[Stems, float]:
        paper = cluster.documents[0]
        text = prose(paper)
        self._lower_case.update(filter(str.islower, _WORD.findall(text)))
        stress: dict[Stems, float] = defaultdict(float)
        for stems in self._found_in(paper.title or ""):
            stress[stems] += _IN_A_TITLE
        for stems in self._found_in(text[:_CHARACTERS_READ]):
            stress[stems] += _IN_THE_TEXT
        citances = (cluster.citances or ())[:_CITANCES_READ]
        citing: Counter[Stems] = Counter()
        for citance in citances:
            self._lower_case.update(filter(str.islower, _WORD.findall(citance.text)))
            citing.update(list(dict.fromkeys(self._found_in(citance.text))))
        for stems, count in citing.items():
            if count >= _FEWEST_CITANCES:
                stress[stems] += _IN_ALL_CITANCES * count / len(citances)
        return {stems: min(value, _MOST_STRESS) for stems, value in stress.items()}

    def _found_in(self, text: str) -> Iterator[Stems]:
        for phrase in _runs(without_markers(text), self._language):
            stems = tuple(map(self._language.stem, re.findall(r"\w+", phrase)))
            self._spellings[stems][phrase] += 1
            yield stems

    def spelled(self, stems: Stems) -> str:
        """As it is most often written, without the capitals of a title."""
        ((spelling, _),) = self._spellings[stems].most_common(1)
        return re.sub(r"\w+", lambda word: self._in_usual_case(word[0]), spelling)

    def _in_usual_case(self, word: str) -> str:
        return word.lower() if word.istitle() and word.lower() in self._lower_case else word

    def is_vague(self, stems: Stems) -> bool:
        """Whether it is an everyday word, or one that any field uses, such as "function"."""
        if self.specificity(stems) < _LEAST_SPECIFICITY:
            return True
        vague = cue(self._language, "vague")
        too_broad = cue(self._language, "too_broad")
        spellings = map(str.lower, self._spellings[stems])
        return any(vague.fullmatch(word) or too_broad.fullmatch(word) for word in spellings)

    def specificity(self, stems: Stems) -> float:
        """More for more words, and for rarer ones."""
        language = self._language
        phrase = self.spelled(stems)
        shares = language.everyday_frequencies(re.findall(r"\w+", language.fold(phrase)))
        rarities = rarity(shares, start=_EVERYDAY, most=_MOST_RARITY)
        return math.sqrt(rarities.sum() * len(phrase.split()))


def _runs(text: str, language: Language) -> Iterator[str]:
    """Each run of a few content words."""
    waits_for_a_noun = cue(language, "waits_for_a_noun")
    run: list[str] = []
    for word in _WORD.findall(text):
        folded, _, is_stop = language.analyse(word)
        if is_stop or not word[0].isalpha() or len(word) < 2 or folded in language.papers_jargon:
            run = []
            continue
        run = [*run, word][-_LONGEST_PHRASE:]
        if not waits_for_a_noun.fullmatch(folded):
            for start in range(len(run)):
                yield " ".join(run[start:])
