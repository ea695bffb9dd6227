"""What a sentence denies, so that "may not delete" is never taken for a repeat of "may delete"."""

from collections import defaultdict

import numpy as np

from nutgraf.text import traits
from nutgraf.text.tokens import Tokens

_REACH = 4  # words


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


class Denials:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens, self._denied = tokens, _denied_words(tokens)
        self.has_any = np.zeros(len(tokens.chunk_counts), dtype=bool)
        self.has_any[list(self._denied)] = True

    def oppose(self, text: int, others: "Denials", other: int) -> bool:
        """Whether one of two sentences denies a word that the other asserts."""
        mine, theirs = self._denied.get(text, set()), others._denied.get(other, set())
        return mine != theirs and bool(
            (mine - theirs) & _stems_of(others._tokens, other)
            or (theirs - mine) & _stems_of(self._tokens, text)
        )
