"""A sentence as a list of words, for the few sentences that are read closely."""

import re
from functools import lru_cache
from typing import NamedTuple

from nutgraf.text import traits
from nutgraf.text.frequencies import rarity
from nutgraf.text.languages import Language
from nutgraf.text.words import WORD

_ENDS_A_CLAUSE = re.compile(r"[,;:()–—]|--")
_RARE_NAME = 3.3
_NO_NAME = traits.STOP | traits.DAY | traits.MONTH | traits.COURTESY_TITLE
_NO_CONTENT = traits.STOP | traits.DAY | traits.SPEECH_VERB | traits.NEGATION


class Word(NamedTuple):
    folded: str
    stem: str
    traits: int
    rarity: float
    """From 0.2 for the commonest words to 3.5, and 0 for one that is no content word."""
    start: int
    gap: str
    """What stands between it and the word before."""
    clause: int

    @property
    def is_number(self) -> bool:
        return bool(self.traits & (traits.DIGITS | traits.NUMBER_WORD))


def words_of(text: str, language: Language) -> list[Word]:
    words, end, clause = [], 0, 0
    for match in WORD.finditer(text):
        gap = text[end : match.start()]
        clause += gap != " " and bool(_ENDS_A_CLAUSE.search(gap))
        words.append(Word(*_analysed(match[0], language), match.start(), gap, clause))
        end = match.end()
    return words


def names_in(words: list[Word], language: Language) -> set[str]:
    """The stems of the capitalized words. Any word may open a sentence, so that one must be rare,
    or run on into another name."""
    capitals = [w for w in words if w.traits & traits.CAPITALIZED and not w.traits & _NO_NAME]
    opens_alone = capitals[:1] == words[:1] and capitals[:2] != words[:2]
    if opens_alone and words[0].rarity < _RARE_NAME:
        del capitals[0]
    # In a headline in capitals, or in German, a capital shows nothing.
    if not language.capitals_mark_names or len(capitals) > 0.7 * len(words) > 3:
        capitals = [word for word in capitals if word.rarity >= _RARE_NAME]
    return {word.stem for word in capitals}


@lru_cache(maxsize=2**15)
def _analysed(form: str, language: Language) -> tuple[str, str, int, float]:
    folded, stem, stop = language.analyse(form)
    (listed,), (everyday,) = language.traits_of([folded]), language.everyday_frequencies([folded])
    kinds = traits.traits_of(form, listed, stop)
    return folded, stem, kinds, 0.0 if kinds & _NO_CONTENT else float(rarity(everyday))
