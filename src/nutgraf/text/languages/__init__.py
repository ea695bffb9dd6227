"""What differs between languages is one object a language, found here by code or from a text."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib import import_module

import pycld2
import regex

from nutgraf.errors import OptionError
from nutgraf.text.languages.language import Language

# "module.Class" -> the codes that it serves. Any other language gets plain `Language`.
_CLASSES = {
    "english.English": "en",
    "turkish.Turkish": "tr",
    "turkish.Azerbaijani": "az",
    "german.German": "de",
    "russian.Russian": "ru",
    "east_asian.Chinese": "zh",
    "east_asian.Japanese": "ja",
    "families.Eliding": "ca fr it",
    "families.DottedOrdinals": "cs da et fi hr hu no pl sk sl sr",
    "families.WithoutFullStops": "lo th",
    "families.RightToLeft": "ar dv fa he ps sd ug ur yi",
}
_MODERN_CODES = {"iw": "he", "jw": "jv", "nb": "no", "nn": "no"}
_NAMES: dict[str, str] = {name.lower(): code for name, code in pycld2.LANGUAGES}
_CODES = {*_NAMES.values(), *_MODERN_CODES.values()}
_NOT_TEXT = regex.compile(r"[\p{C}<>]")

__all__ = ["Language", "detect_language", "get_language"]


def get_language(name: str) -> Language:
    """The language with this ISO 639 code (`tr`, `pt-BR`) or English name."""
    given = re.split("[-_]", name.strip().lower())[0]
    code = _NAMES.get(given, given).partition("-")[0]
    code = _MODERN_CODES.get(code, code)
    if code not in _CODES:
        raise OptionError(f"unknown language '{name}'; give an ISO 639-1 code such as en or tr")
    return _language(code)


@cache
def _language(code: str) -> Language:
    for location, codes in _CLASSES.items():
        if code in codes.split():
            module, _, name = location.partition(".")
            found: Language = getattr(import_module(f"{__name__}.{module}"), name)(code)
            return found
    return Language(code)


def detect_language(texts: Sequence[str]) -> Language:
    """The main language of some texts, judged by their openings. English when nothing shows."""
    sample = texts[:: max(1, len(texts) // 20)]
    joined = " ".join(text[: 4000 // len(sample)] for text in sample)
    joined = _NOT_TEXT.sub(" ", unicodedata.normalize("NFC", joined))
    code = pycld2.detect(joined, isPlainText=True)[2][0][1]
    if code == "un" and not joined.isascii():
        code = pycld2.detect(joined, isPlainText=True, bestEffort=True)[2][0][1]
    return get_language("en" if code == "un" or code.startswith("xx") else code)
