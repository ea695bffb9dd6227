"""Which language a text is in.

Google's CLD3, a small network over letter sequences, does most of it. But a mix of scripts throws
it, it lacks some languages, and it is often sure and wrong about a short text. So the script is
settled first, and on a short text the commonest words of each language have a vote too.
"""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

import regex

from nutgraf.text.frequencies import commonest_words
from nutgraf.text.languages.codes import CODES

_OPENINGS, _CHARACTERS = 20, 4000
_LOOKS = (20, 150)  # how many words CLD3 is shown at first, and then if it is not sure
_SURE, _SHORT = 0.999, 100  # a probability; a number of characters

# Common in English and in no other language, which "a", "in", "is", "to" and "was" are not.
_ENGLISH_ALONE = frozenset(
    """the The and of that with from this This have has been which were they their would said
    his she it It its not you who when what there about""".split()
)
_LATIN_WORD = regex.compile(r"\p{Latin}+(?:['’]\p{Latin}+)?")
_OTHER_WORD = regex.compile(r"[^\P{L}\p{Latin}][\p{L}\p{M}]*")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")

# Scripts, by the first word of their letters' Unicode names, that tell the language.
_BY_SCRIPT = {
    "CANADIAN": "iu",
    "CHEROKEE": "chr",
    "HANGUL": "ko",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "ORIYA": "or",
    "SYRIAC": "syr",
    "THAANA": "dv",
    "TIBETAN": "bo",
}
# Languages that CLD3 lacks, with their script and the letters that set them apart in it.
_BY_LETTERS = {"ARABIC": ("ug", "ۇۈۋڭ"), "BENGALI": ("as", "ৰৱ"), "CYRILLIC": ("tt", "җ")}
# The languages in Latin letters that wordfreq has. Its Croatian is Bosnian too.
_WITH_WORDS = "en ca cs da de es fi fr hr hu id is it lt lv ms nl no pl pt ro sk sl sv tl tr vi"


def detect_code(texts: Sequence[str]) -> str:
    sample = texts[:: max(1, len(texts) // _OPENINGS)]
    text = " ".join(text[: _CHARACTERS // len(sample)] for text in sample)
    chunks = text.split()
    if sum(map(_ENGLISH_ALONE.__contains__, chunks)) > max(1, len(text) / 50):
        return "en"  # English prose has such a word in every 30 characters
    script, letters = _main_script(text)
    if script == "CJK":
        return "ja" if len(_KANA.findall(letters)) > len(letters) / 20 else "zh"
    if script in _BY_SCRIPT:
        return _BY_SCRIPT[script]
    code, own = _BY_LETTERS.get(script, ("", ""))
    if sum(map(text.count, own)) > len(text) / 1000:
        return code
    for count in _LOOKS:
        spread = " ".join(chunks[:: max(1, len(chunks) // count)])[: 16 * count]
        words = (_LATIN_WORD if script == "LATIN" else _OTHER_WORD).findall(
            unicodedata.normalize("NFKC", spread)
        )
        if _are_names(words):
            return _vote(words, "en", 0)
        code, chance = _guess(" ".join(words))
        if chance > _SURE and len(text) > _SHORT:
            return code
        if len(chunks) < 2 * count:
            break
    return _vote(words, code, chance) if script == "LATIN" and code != "en" else code


def _main_script(text: str) -> tuple[str, str]:
    """With some of its letters. Latin must be well ahead, as others borrow words from it."""
    if len(text.encode(errors="ignore")) > 1.2 * len(text):  # other scripts take 2 or 3 bytes
        some = unicodedata.normalize("NFKC", text[:: 1 + len(text) // 100])
        latin = sum(map(len, _LATIN_WORD.findall(some)))
        letters = "".join(_OTHER_WORD.findall(_LATIN_WORD.sub(" ", some)))
        if 2 * len(letters) > latin + 2:
            middle = sorted(letters)[len(letters) // 2]
            return unicodedata.name(middle, "").partition(" ")[0], letters
    return "LATIN", ""


def _are_names(words: list[str]) -> bool:
    """CLD3 takes a list of names for Zulu or Welsh, and is sure of it."""
    return sum(word[0].isupper() and word.isascii() for word in words) > 0.9 * len(words)


def _guess(text: str) -> tuple[str, float]:
    """CLD3's language and its probability."""
    if not text:
        return "en", 1.0
    found = _network().FindLanguage(text)
    if found.language == "az" and "ə" not in text.lower():  # its second commonest letter
        return "tr", found.probability
    if found.language not in CODES:  # such as "ru-Latn", which is nearly always a list of names
        return "en", 0.0
    return CODES[found.language], found.probability


def _vote(words: list[str], guess: str, chance: float) -> str:
    """Scores are like logarithms of odds. The weights were fitted on short texts."""
    text = " ".join(words)
    scores = defaultdict[str, float](float, en=5.5 if text.isascii() else 1.5)
    for place, word in enumerate(words):
        if len(word) > 1 or word.islower():  # not an initial
            weight = 0.5 if place and word[0].isupper() else 1.0  # it may be a name
            for code, evidence in _evidence().get(word.replace("İ", "i").casefold(), ()):
                scores[code] += weight * evidence
    if guess == "bs":
        scores[guess] = scores["hr"]
    elif guess not in _WITH_WORDS.split():
        scores[guess] = 0.35 * len(words)  # in place of the votes that its words cannot cast
    scores[guess] += 1 - math.log10(max(1 - chance, 1e-6)) * (1.2 + len(text) / 40)
    return max(scores, key=scores.__getitem__)


@cache
def _evidence() -> dict[str, list[tuple[str, float]]]:
    """For a word, the languages where it is common, and how far above one in 100,000 it is."""
    table = defaultdict(list)
    for code in _WITH_WORDS.split():
        for share, words in commonest_words(code, 1e-4):
            vote = (code, math.log10(share) + 5)
            for word in words:
                table[word].append(vote)
    return table


@cache
def _network() -> Any:
    import gcld3

    return gcld3.NNetLanguageIdentifier(min_num_bytes=0, max_num_bytes=2000)
