"""Finding a name that a user typed, as whole words, whatever its case, accents and endings."""

import unicodedata
from functools import lru_cache

import regex

from nutgraf.text.languages import Language

# In other scripts, such as Devanagari, a mark makes another letter.
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Arabic}\p{Hebrew}е])\p{Mn}+")
_PLAIN = str.maketrans("‘’“”ıøłđ", "''\"\"iold")
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_SPACED_LETTER = rf"[\w--[{_UNSPACED}]]"
_KOREAN_PARTICLES = (
    r"(?:에게|께서|으로|부터|까지|보다|처럼|마저|조차|이다|이라|라고|라는"
    r"|[은는이가을를의에서와과도로만나랑며측들]){0,3}"
)
# Without their accents: the plural, a possessive, and a case.
_TURKISH_ENDINGS = (
    r"(?:l[ae]r)?(?:s?[iu])?(?:[yn]?[aeiu]|n?[dt][ae](?:n|ki)?|n?[iu]n|y?l[ae]|l[iu]|[dt][iu]r)?"
)
_SOFTENED = {"k": "[kg]", "p": "[pb]", "t": "[td]"}  # a Turkish word's last letter, before a vowel


def names(text: str, name: str, language: Language) -> bool:
    """Whether the text has the name."""
    return bool(_pattern(name, language.code == "tr").search(_plain(text)))


def _plain(text: str) -> str:
    text = text.casefold()
    if not text.isascii():
        bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
        text = unicodedata.normalize("NFKC", bare).translate(_PLAIN)
    return " ".join(text.split())


@lru_cache(maxsize=256)
def _pattern(name: str, is_turkish: bool) -> "regex.Pattern[str]":
    name = _plain(name)
    pattern = regex.escape(name)
    if is_turkish:
        last = _SOFTENED.get(name[-1:], regex.escape(name[-1:]))
        inflected = f"{regex.escape(name[:-1])}{last}(?=[aeiu])"
        pattern = f"(?:{pattern}|{inflected}){_TURKISH_ENDINGS}"
    if not regex.match(f"[{_UNSPACED}]", name):
        pattern = f"(?<!{_SPACED_LETTER}){pattern}"
    if not regex.match(f"[{_UNSPACED}]", name[-1:]):
        pattern = f"{pattern}{_KOREAN_PARTICLES}(?!{_SPACED_LETTER})"
    return regex.compile(pattern, regex.V1)
