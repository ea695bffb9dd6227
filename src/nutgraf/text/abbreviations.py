"""Whether a word before a full stop may be an abbreviation, though no list of ours has it.

The evidence is the word's form, its other uses in the paragraph, and the lists of the yasbd
library. Those also hold whole words, such as Dutch "weg", so none of them settles it alone.
"""

import re
from functools import cache
from importlib import import_module
from typing import NamedTuple

from nutgraf.text.languages import Language

_OWN_FULL_STOP = re.compile("[।॥۔։።]")  # of Indian scripts, Urdu, Armenian and Ethiopic
_CONSONANTS = re.compile("[B-DF-HJ-NP-TV-XZ][b-dfghj-np-tv-xz]{1,3}")  # Mgr, Bd
_DOUBLE_INITIAL = re.compile(r"\w\.?-[A-ZÀ-Þ]")  # J.-P
_LONGEST = 6  # characters
_TOO_SHORT_FOR_A_WORD = 2  # letters
_EVERYDAY = 1e-5  # a word with this share of running text, and a vowel, may well be whole
_VOWEL = re.compile("[aeiouyà-ÿаеиіоуыэюяα-ω]")


class _Lists(NamedTuple):
    before_names: frozenset[str]
    """Titles, kinds of street and the like."""
    others: frozenset[str]
    """Those that often end a sentence too, such as "Ltda." and "etc."."""


def may_precede_name(word: str, previous: str, paragraph: str, language: Language) -> bool:
    """`word` is as it is written, without its stop, and `previous` is the one before it."""
    if not word[:1].isalpha() or len(word) > _LONGEST:
        return False
    if _CONSONANTS.fullmatch(word):
        return True
    if language.has_own_abbreviations:
        return False
    if _DOUBLE_INITIAL.fullmatch(word):
        return True
    is_caseless = word.lower() == word.upper()
    if is_caseless and _OWN_FULL_STOP.search(paragraph):
        # A writer who ends sentences with another mark keeps the dot for abbreviations.
        return previous.endswith(".") or language.fold(word) not in language.stop_words
    if len(word) == 1 and (word.isupper() or language.right_to_left):
        return not previous[-1:].isdigit()  # an initial, unless it is a unit or an era
    if word.lower() in _lists(language.code).before_names:
        return not word.isupper() and not _is_everyday_word(word, language)
    return word.istitle() and _is_shown_to_be_one(word, paragraph)


def goes_on_with(word: str, following: str, language: Language) -> bool:
    """Whether the word is on a list, and the character `following` is a digit or in lower case."""
    if language.has_own_abbreviations or not (following.isdigit() or following.islower()):
        return False
    lists = _lists(language.code)
    if word.lower() in lists.others and following.isdigit():
        return True
    is_listed = word.lower() in lists.before_names or word.lower() in lists.others
    return is_listed and not _is_everyday_word(word, language)


def _is_everyday_word(word: str, language: Language) -> bool:
    if not (word.islower() and word.isalpha() and _VOWEL.search(word)):
        return False
    # Whole words so short are stop words. Polish "al." and Italian "on." are merely frequent.
    if len(word) <= _TOO_SHORT_FOR_A_WORD and word not in language.stop_words:
        return False
    return language.everyday_frequencies([word])[0] >= _EVERYDAY


def _is_shown_to_be_one(word: str, paragraph: str) -> bool:
    """Whether it has its stop elsewhere too, where no sentence can end."""
    for after in paragraph.split(f" {word}.")[1:]:
        if after[:1] in (",", ";") or after[:2].lstrip(" ").islower():
            return True
    return False


@cache
def _lists(code: str) -> _Lists:
    from yasbd import get_supported_langs
    from yasbd.rules.base import Rules

    rules = Rules  # what many languages share
    if code in get_supported_langs():
        rules = getattr(import_module(f"yasbd.rules.{code}"), f"{code.title()}Rules")
    return _Lists(
        before_names=frozenset(rules.TITLE_ABBRVS | rules.INLINE_ONLY_ABBRVS),
        others=frozenset(rules.CORP_ENTITY_ABBRVS | rules.REFERENCE_ABBRVS | rules.DATE_ABBRVS),
    )
