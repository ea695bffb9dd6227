"""What a sentence denies, so that "may not delete" is never taken for a repeat of "may delete"."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from nutgraf.text import traits
from nutgraf.text.languages import Language
from nutgraf.text.tokens import Tokens

_REACH = 4  # words
_SHORTEST_ROOT = 3


def _denied_words(tokens: Tokens) -> dict[int, set[str]]:
    """For each text with a negation, the stems that it bears on: the next content word or, where
    none follows, the one before."""
    denied = defaultdict(set)
    places = np.flatnonzero(tokens.has(traits.NEGATION))
    content = np.flatnonzero(~tokens.has(traits.STOP | traits.NEGATION))
    if len(content):
        after = np.searchsorted(content, places)
        following, preceding = (
            content[after.clip(0, len(content) - 1)],
            content[(after - 1).clip(0)],
        )
        follows = (tokens.text[following] == tokens.text[places]) & (
            np.abs(following - places) <= _REACH
        )
        word = np.where(follows, following, preceding)
        word = word[tokens.text[word] == tokens.text[places]]
        for text, stem in zip(tokens.text[word].tolist(), tokens.stem[word].tolist(), strict=True):
            denied[text].add(tokens.stems[stem])
    return dict(denied)


def _stems_of(tokens: Tokens, text: int) -> set[str]:
    own = tokens.stem[tokens.starts[text] : tokens.starts[text + 1]]
    return set(map(tokens.stems.__getitem__, own.tolist()))


def _opposed_words(tokens: Tokens, language: Language) -> Iterator[tuple[int, set[str]]]:
    """Texts with a word such as "fell" or "unsafe", each with the stems that it gainsays."""
    opposed = {
        i: stems
        for s, stems in language.opposed_stems.items()
        if (i := tokens.stem_ids.get(s)) is not None
    }
    if prefix := language.negative_prefix:
        for index, stem in enumerate(tokens.stems):
            if stem.startswith(prefix) and len(stem) >= len(prefix) + _SHORTEST_ROOT:
                root = stem.removeprefix(prefix)
                opposed[index] = {root, f"{root}e"}  # "unsafe" loses its last letter, "safe" not
    marked = np.zeros(len(tokens.stems), dtype=bool)
    marked[list(opposed)] = True
    for place in np.flatnonzero(marked[tokens.stem]).tolist():
        text = tokens.text.item(place)
        yield text, opposed[tokens.stem.item(place)] - _stems_of(tokens, text)


class Denials:
    def __init__(self, tokens: Tokens, language: Language) -> None:
        self._tokens, self._denied = tokens, _denied_words(tokens)
        for text, stems in _opposed_words(tokens, language):
            self._denied.setdefault(text, set()).update(stems)
        self.has_any = np.zeros(len(tokens.chunk_counts), dtype=bool)
        self.has_any[list(self._denied)] = True

    def oppose(self, text: int, others: "Denials", other: int) -> bool:
        """Whether one of two sentences denies a word that the other asserts."""
        mine, theirs = self._denied.get(text, set()), others._denied.get(other, set())
        return mine != theirs and bool(
            (mine - theirs) & _stems_of(others._tokens, other)
            or (theirs - mine) & _stems_of(self._tokens, text)
        )
