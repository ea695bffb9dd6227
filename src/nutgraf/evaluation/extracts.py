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
    return fmean(_cosine(given, _content(reference, language)) for reference in references)


def _cosine(first: Counter[str], second: Counter[str]) -> float:
    product = sum(count * second[stem] for stem, count in first.items())
    if not product:
        return 0
    return product / math.hypot(*first.values()) / math.hypot(*second.values())


def sentences_in(text: str, language: Language) -> list[str]:
    """In a summary, a line break always ends a sentence."""
    sentences: list[str] = []
    for start, end in lines(text, 0, len(text)):
        sentences += split_sentences(text[start:end], language)
    return sentences


def _sentences(text: str, language: Language) -> set[str]:
    """Case, punctuation and spacing are ignored."""
    found = sentences_in(text, language)
    return {"".join(WORD.findall(language.fold(sentence))) for sentence in found} - {""}


def _content(text: str, language: Language) -> Counter[str]:
    words = map(language.analyse, WORD.findall(text))
    return Counter(stem for _, stem, is_stop_word in words if not is_stop_word)
