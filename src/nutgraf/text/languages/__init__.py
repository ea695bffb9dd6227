"""What differs between languages is one object a language, found here by code or from a text."""

import re
from collections.abc import Sequence
from functools import cache
from importlib import import_module

from nutgraf.errors import OptionError
from nutgraf.text.languages.codes import CODES
from nutgraf.text.languages.detection import detect_code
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
    "families.Hindi": "hi",
    "families.WithoutFullStops": "lo th",
    "families.RightToLeft": "ar dv fa he ps sd ug ur yi",
}

__all__ = ["Language", "detect_language", "get_language"]


def get_language(name: str) -> Language:
    """The language with this ISO 639 code (`tr`, `pt-BR`) or English name."""
    code = CODES.get(re.split("[-_]", name.strip().lower())[0])
    if code is None:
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
    return _language(detect_code(texts))
