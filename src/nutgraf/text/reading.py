"""Whether a sentence has been read before."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

import regex

from nutgraf.text.languages import Language
from nutgraf.text.traits import NEGATION
from nutgraf.text.words import find_words

_SIGN = regex.compile(r"[\p{Sc}%]|(?<!\w)[-−+](?=\d)")
_FILLER = (
    0.007  # the share of everyday text from which a stop word says nothing: "the", not "after"
)


class ReadSentences:
    """A sentence has been read if its words stand side by side in one that was, which denies no
    more and no less. One word can be the news, so nothing looser will do."""

    def __init__(self, sentences: Iterable[str], language: Language) -> None:
        self._language = language
        self._holding: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for sentence in dict.fromkeys(sentences):
            words, denials = self._words(sentence)
            # Written twice over, "X, police said" holds "police said X".
            twice = f" {' '.join(words * 2)} "
            for word in set(words):
                self._holding[word].append((twice, denials))

    def __contains__(self, sentence: str) -> bool:
        if not self._holding:
            return False
        words, denials = self._words(sentence)
        run = f" {' '.join(words)} "
        holding = min((self._holding.get(word, []) for word in words), key=len, default=[])
        return any(run in twice and denials == theirs for twice, theirs in holding)

    def _words(self, sentence: str) -> tuple[list[str], int]:
        """The words that matter, and how many of them are negations."""
        language = self._language
        words = find_words(language.fold(_SIGN.sub(lambda sign: f" sign{ord(sign[0])} ", sentence)))
        denials = sum(bool(kinds & NEGATION) for kinds in language.traits_of(words))
        fillers = _fillers(language)
        return [str(language.numbers.get(w, w)) for w in words if w not in fillers], denials


@cache
def _fillers(language: Language) -> set[str]:
    words = list(language.stop_words)
    facts = zip(words, language.everyday_frequencies(words), language.traits_of(words), strict=True)
    return {word for word, share, kinds in facts if share > _FILLER and not kinds & NEGATION}
