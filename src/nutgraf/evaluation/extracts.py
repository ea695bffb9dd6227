"""The thesis's measures other than ROUGE: sentences shared with an extract, and cosine."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from nutgraf.evaluation.rouge import Score
from nutgraf.text.languages import Language
from nutgraf.text.layout import lines
from nutgraf.text.sentences import split_sentences
from nutgraf.text.words import WORD


def sentence_score(summary: str, references: Sequence[str], language: Language) -> Score:
    """Whole sentences in common, references pooled. Meaningful only if they are extracts."""
    given = _sentences(summary, language)
    wanted = [_sentences(reference, language) for reference in references]
    hits = sum(len(given & sentences) for sentences in wanted)
    return Score.of(hits, sum(map(len, wanted)), len(given) * len(wanted))


def cosine(summary: str, references: Sequence[str], language: Language) -> float:
    """Between counts of stems other than stop words; the mean over the references."""
    given = _content(summary, language)

    def to(wanted: Counter[str]) -> float:
        product = sum(count * wanted[stem] for stem, count in given.items())
        return product and product / math.hypot(*given.values()) / math.hypot(*wanted.values())

    return fmean(to(_content(reference, language)) for reference in references)


def sentences_in(text: str, language: Language) -> list[str]:
    """In a summary, a line break always ends a sentence."""
    return [s for a, b in lines(text, 0, len(text)) for s in split_sentences(text[a:b], language)]


def _sentences(text: str, language: Language) -> set[str]:
    """Case, punctuation and spacing are ignored."""
    found = sentences_in(text, language)
    return {"".join(WORD.findall(language.fold(sentence))) for sentence in found} - {""}


def _content(text: str, language: Language) -> Counter[str]:
    return Counter(stem for _, stem, stop in map(language.analyse, WORD.findall(text)) if not stop)
