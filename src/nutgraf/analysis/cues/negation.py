"""What a sentence denies, so that "may not delete" is never taken for a repeat of "may delete"."""

import re
from collections import defaultdict

import numpy as np

from nutgraf.text import traits
from nutgraf.text.languages import Language
from nutgraf.text.tokens import Tokens

_REACH = 4  # words after a negation, as in "not in the least safe"
_SHORTEST_ROOT = 3  # letters after a negative prefix; "unit" does not deny "it"


def _denied_words(tokens: Tokens) -> dict[int, set[str]]:
    """For each text with a negation, the stems that it bears on: the next content word or, where
    none follows, the one before."""
    negations = np.flatnonzero(tokens.has(traits.NEGATION))
    content = np.flatnonzero(~tokens.has(traits.STOP | traits.NEGATION))
    if not len(content):
        return {}
    after = np.searchsorted(content, negations)
    following = content[after.clip(0, len(content) - 1)]
    preceding = content[(after - 1).clip(0)]
    in_same_text = tokens.text[following] == tokens.text[negations]
    is_near = np.abs(following - negations) <= _REACH
    words = np.where(in_same_text & is_near, following, preceding)
    words = words[tokens.text[words] == tokens.text[negations]]
    denied = defaultdict(set)
    for text, stem in zip(tokens.text[words].tolist(), tokens.stem[words].tolist(), strict=True):
        denied[text].add(tokens.stems[stem])
    return dict(denied)


def _stems_of(tokens: Tokens, text: int) -> set[str]:
    own = tokens.stem[tokens.starts[text] : tokens.starts[text + 1]]
    return {tokens.stems[stem] for stem in own.tolist()}


def _opposed_words(tokens: Tokens, language: Language) -> dict[int, set[str]]:
    """For each text with a word such as "fell" or "unsafe", the stems that it gainsays."""
    known = tokens.stem_ids
    opposed = {
        known[stem]: language.opposed_stems[stem]
        for stem in language.opposed_stems
        if stem in known
    }
    if prefix := language.negative_prefix:
        # One search through all the stems is much quicker than one in each.
        on_lines = "\n" + "\n".join(tokens.stems)
        for stem in re.findall(rf"\n({prefix}.{{{_SHORTEST_ROOT},}})", on_lines):
            root = stem.removeprefix(prefix)
            opposed[known[stem]] = {root, f"{root}e"}  # "unsafe" loses its last letter, "safe" not
    places = np.isin(tokens.stem, list(opposed))
    found: dict[int, set[str]] = defaultdict(set)
    for text, stem_id in zip(
        tokens.text[places].tolist(), tokens.stem[places].tolist(), strict=True
    ):
        found[text] |= opposed[stem_id]
    return found


class Denials:
    def __init__(self, tokens: Tokens, language: Language) -> None:
        self._tokens = tokens
        self._negated = _denied_words(tokens)
        self._opposed = _opposed_words(tokens, language)
        self.has_any = np.zeros(len(tokens.chunk_counts), dtype=bool)
        self.has_any[[*self._negated, *self._opposed]] = True

    def _denied(self, text: int) -> set[str]:
        denied = self._negated.get(text, set())
        if text in self._opposed:  # "rose" is not gainsaid by a sentence that has it too
            return denied | (self._opposed[text] - _stems_of(self._tokens, text))
        return denied

    def oppose(self, text: int, other: int) -> bool:
        """Whether one of two sentences denies a word that the other asserts."""
        mine = self._denied(text)
        theirs = self._denied(other)
        return mine != theirs and bool(
            (mine - theirs) & _stems_of(self._tokens, other)
            or (theirs - mine) & _stems_of(self._tokens, text)
        )
