"""What to call a theme: phrases that many of its papers have near the top, and few others have."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from nutgraf.papers.themes import prose
from nutgraf.text.citations import without_markers
from nutgraf.text.frequencies import rarity
from nutgraf.text.languages import Language
from nutgraf.types.documents import Document

_WORD = re.compile(r"\w+(?:[-‐'’]\w+)*|\S")
_CHARACTERS_READ, _LONGEST_PHRASE, _PHRASES = 1500, 3, 3
_IN_A_TITLE, _IN_THE_TEXT, _MOST_IN_A_PAPER = 2, 0.5, 3
_WEAKEST = 0.3  # a phrase's score, as a share of the best

Stems = tuple[str, ...]


def label_themes(
    papers: Sequence[Document], groups: list[list[int]], language: Language
) -> list[str]:
    held: list[dict[Stems, float]] = []
    spellings: dict[Stems, Counter[str]] = {}
    lower_case: set[str] = set()
    for paper in papers:
        text = prose(paper)
        lower_case.update(filter(str.islower, _WORD.findall(text)))
        top, own = without_markers(text[:_CHARACTERS_READ]), dict[Stems, float]()
        for part, worth in ((paper.title or "", _IN_A_TITLE), (top, _IN_THE_TEXT)):
            for stems, spelling in _phrases(part, language):
                own[stems] = min(_MOST_IN_A_PAPER, own.get(stems, 0) + worth)
                spellings.setdefault(stems, Counter())[spelling] += 1
        held.append(own)
    everywhere = Counter(stems for own in held for stems in own)

    def spelled(stems: Stems) -> str:
        """Without the capitals of a title."""
        words = spellings[stems].most_common(1)[0][0].split()
        return " ".join(w.lower() if w.lower() in lower_case and w.istitle() else w for w in words)

    labels = []
    for group in groups:
        holders = Counter(stems for index in group for stems in held[index])
        scores = {
            stems: sum(held[index].get(stems, 0) for index in group)
            * (count / everywhere[stems])
            * min(count, 3)
            * _specificity(spelled(stems), language)
            for stems, count in holders.items()
        }
        chosen: list[Stems] = []
        least = _WEAKEST * max(scores.values(), default=0)
        for stems in sorted(scores, key=lambda stems: -round(scores[stems], 6)):
            if scores[stems] < least:
                break
            if len(chosen) < _PHRASES and all(set(stems).isdisjoint(other) for other in chosen):
                chosen.append(stems)
        label = ", ".join(map(spelled, chosen)) or "other papers"
        labels.append(label[0].upper() + label[1:] if label.split()[0].islower() else label)
    return labels


def _specificity(phrase: str, language: Language) -> float:
    """More for more words, and for rarer ones."""
    shares = language.everyday_frequencies(re.findall(r"\w+", language.fold(phrase)))
    return math.sqrt(rarity(shares, start=3.3, most=2.5).sum() * len(phrase.split()))


def _phrases(text: str, language: Language) -> Iterator[tuple[Stems, str]]:
    """Each run of a few content words: its stems and its spelling."""
    run: list[str] = []
    for word in _WORD.findall(text):
        folded, _, is_stop = language.analyse(word)
        if is_stop or not word[0].isalpha() or len(word) < 2 or folded in language.papers_jargon:
            run = []
            continue
        run = [*run[1 - _LONGEST_PHRASE :], word]
        if not folded.endswith("ed"):  # "based" and "randomised" wait for a noun
            for start in range(len(run)):
                phrase = " ".join(run[start:])
                yield tuple(map(language.stem, re.findall(r"\w+", phrase))), phrase
