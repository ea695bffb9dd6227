"""What differs between languages: casing, stems, stop words and everyday word frequencies."""

import re
import threading
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache

import pycld2
import regex
import Stemmer

from nutgraf.errors import OptionError
from nutgraf.text import wordlists
from nutgraf.text.frequencies import frequency_table

_MODERN_CODES = {"iw": "he", "jw": "jv", "nb": "no", "nn": "no"}
_NAMES: dict[str, str] = {name.lower(): code for name, code in pycld2.LANGUAGES}
_CODES = {*_NAMES.values(), *_MODERN_CODES.values()}
_NOT_TEXT = regex.compile(r"[\p{C}<>]")
# Soft hyphens, joiners, and the optional vowel points of Hebrew and Arabic.
_SILENT = re.compile("[\u00ad\u200c\u200d\u0591-\u05c7\u0640\u064b-\u0652]")
# wordfreq's small tables stop at one in a million, and hold no long numbers.
_RARE, _UNKNOWN, _FUNCTION_WORD = 5e-7, 2e-5, 5e-3


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.abbreviations = wordlists.ABBREVIATIONS.get(code, wordlists.ABBREVIATIONS["en"])
        try:
            self._stemmer = Stemmer.Stemmer(code, 0)
        except KeyError:
            self._stemmer = None
        self._stemmer_lock = threading.Lock()  # a Snowball stemmer keeps state while it works
        self.stem = lru_cache(maxsize=2**16)(lambda form: self.analyse(form)[1])

    @cached_property
    def stop_words(self) -> frozenset[str]:
        if self.code in wordlists.STOP_WORDS:
            return wordlists.STOP_WORDS[self.code]
        import stopwordsiso

        return frozenset(map(self.fold, stopwordsiso.stopwords(self.code)))

    def fold(self, text: str) -> str:
        """Lower case, with one spelling for each character."""
        if not text.isascii():
            text = _SILENT.sub("", unicodedata.normalize("NFKC", text)).replace("’", "'")
            text = text.replace("İ", "i")
        return (text.replace("I", "ı") if self.code in ("tr", "az") else text).lower()

    def analyse(self, form: str) -> tuple[str, str, bool]:
        """A word's folded form, its stem, and whether it is a stop word."""
        folded = self.fold(form)
        if not folded.isalpha():
            folded = self._without_clitics(folded)
        if folded in self.stop_words and form not in ("US", "WHO"):
            return folded, folded, True
        if "." in folded and not folded[0].isdigit():
            folded = folded.replace(".", "")  # U.S. and US are one word
        if folded in self.stop_words and form.isupper():
            return folded, folded.upper(), False
        if self._stemmer is None or not folded[:1].isalpha():
            return folded, folded, False
        with self._stemmer_lock:
            return folded, self._stemmer.stemWord(folded) or folded, False

    def _without_clitics(self, folded: str) -> str:
        if self.code in ("tr", "az"):
            return folded.partition("'")[0]  # İzmir'deki
        if self.code in ("fr", "it", "ca"):
            return folded.rpartition("'")[2]  # l'État
        return folded.removesuffix("'s")

    @cached_property
    def _frequencies(self) -> Mapping[str, float]:
        return frequency_table(self.code) or dict.fromkeys(self.stop_words, _FUNCTION_WORD)

    def everyday_frequencies(self, folded: Iterable[str]) -> list[float]:
        """The share of running text that each word makes up in the language at large."""
        table = self._frequencies
        rare = _RARE if len(table) > 5000 else _UNKNOWN
        return [table.get(w.casefold(), _UNKNOWN if w[:1].isdigit() else rare) for w in folded]


def get_language(name: str) -> Language:
    """The language with this ISO 639 code (`tr`, `pt-BR`) or English name."""
    given = re.split("[-_]", name.strip().lower())[0]
    code = _NAMES.get(given, given).partition("-")[0]
    code = _MODERN_CODES.get(code, code)
    if code not in _CODES:
        raise OptionError(f"unknown language '{name}'; give an ISO 639-1 code such as en or tr")
    return _language(code)


_language = cache(Language)


def detect_language(texts: Sequence[str]) -> Language:
    """The main language of some texts, judged by their openings. English when nothing shows."""
    sample = texts[:: max(1, len(texts) // 20)]
    joined = " ".join(text[: 4000 // len(sample)] for text in sample)
    joined = _NOT_TEXT.sub(" ", unicodedata.normalize("NFC", joined))
    code = pycld2.detect(joined, isPlainText=True)[2][0][1]
    if code == "un" and not joined.isascii():
        code = pycld2.detect(joined, isPlainText=True, bestEffort=True)[2][0][1]
    return get_language("en" if code == "un" or code.startswith("xx") else code)
