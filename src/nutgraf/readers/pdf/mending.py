"""Words that a line's end or a drop capital has cut in two."""

import re
from functools import cached_property

from nutgraf.readers.pdf.margins import MAYBE_SPACE
from nutgraf.readers.pdf.words import SOFT_HYPHEN
from nutgraf.text.languages import Language, detect_language

_HYPHENS = f"{SOFT_HYPHEN}\u00ad\u2010-"
_BROKEN_WORD = re.compile(rf"(?<!\w)(\w+|(?<=[^\s\w]))[{_HYPHENS}]\n(\w*)")
_BREAK_AFTER_DASH = re.compile(r"(?<=\S[–—/])\n")
_DROP_CAPITAL = re.compile(rf"(\w){MAYBE_SPACE}(\w*)")
_NEXT_COMPOUND = re.compile(rf"\s\w+[{_HYPHENS}]")
_KNOWN_WORD = 1e-6  # its share of everyday text, which is where wordfreq's tables stop
_CONJUNCTIONS = ("and", "or", "to", "und", "oder", "ve")
# These are words too, but at a line's end they are nearly always part of a longer one.
_PREFIXES = frozenset(
    "com con counter dis inter mis out over per pre pro sub super trans under".split()
)
_SUFFIXES = frozenset("able ally ate ful hood ing ion ions ism ist less ness ship ted ties".split())
_SHORT_WORD = 6  # letters; so few are more often one word than two


class Mender:
    def __init__(self, text: str) -> None:
        self._text = text

    def mended(self, text: str) -> str:
        text = _DROP_CAPITAL.sub(self._with_capital, text).replace(MAYBE_SPACE, "")
        text = _BROKEN_WORD.sub(self._rejoined, _BREAK_AFTER_DASH.sub("", text))
        return text.replace(SOFT_HYPHEN, "-")

    @cached_property
    def _language(self) -> Language:
        return detect_language([self._text])

    @cached_property
    def _words(self) -> set[str]:
        """The document's own words and compounds, where no line's end cuts them."""
        text = _BROKEN_WORD.sub(" ", self._text).lower()
        pairs = re.findall(r"(?<!\w)(?=(\w+-\w+))", text)
        return {*re.findall(r"\w+", text), *pairs}

    @cached_property
    def _splits_words(self) -> bool:
        """TeX splits words. Most word processors do not, and then every hyphen belongs."""
        breaks = _BROKEN_WORD.findall(self._text)
        return len(breaks) < 3 or any(
            self._is_known(head + tail) or not self._is_known(tail)
            for head, tail in breaks
            if len(head) > 1 and head.isalpha() and tail.isalpha()
        )

    def _is_known(self, word: str) -> bool:
        if word.lower() in self._words:
            return True
        return self._language.everyday_frequencies([self._language.fold(word)])[0] >= _KNOWN_WORD

    def _with_capital(self, match: re.Match[str]) -> str:
        capital, rest = match.groups()
        alone = capital in "AÀEÉIOY" and self._is_known(rest) and not self._is_known(capital + rest)
        return f"{capital} {rest}" if alone else capital + rest

    def _rejoined(self, match: re.Match[str]) -> str:
        """A word broken at a line's end keeps its hyphen if it is a compound: "oil-stained"."""
        head, tail = match.groups()
        joined = f"{head}{tail}"
        compound = f"{head}-{tail}"
        if not (head[-1:].isalpha() and tail[:1].isalpha()):  # 10-14, COVID-19
            return compound
        if joined.lower() in self._words:
            return joined
        if compound.lower() in self._words or len(head) == 1:  # no typesetter splits off a letter
            return compound
        if tail[0].isupper() and not joined.isupper():
            return compound
        if self._is_known(joined):
            return joined
        if tail in _CONJUNCTIONS and _NEXT_COMPOUND.match(match.string, match.end()):
            return f"{head}- {tail}"  # pre- and post-war
        if head.isupper() or not self._splits_words:
            return compound
        both_words = self._is_known(head) and self._is_known(tail)
        hyphen_before = match.string.endswith("-", 0, match.start())
        hyphen_after = match.string.startswith("-", match.end())
        if hyphen_before or hyphen_after:
            return compound if both_words else joined  # state-of-the-art
        if head.lower() in _PREFIXES or tail in _SUFFIXES or min(len(head), len(tail)) < 3:
            return joined
        return compound if both_words and len(joined) > _SHORT_WORD else joined
