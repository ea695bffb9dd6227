"""Nouns that a sentence takes as known: "the meeting", "the three officials". English only."""

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.text import traits
from nutgraf.text.lexicon import PAUSES

# A noun in this share of the documents is the story's own, and needs no introduction.
_TOPICAL = 0.6
_MOST_MODIFIERS = 4
_DEFINED_BY = frozenset("of that who which where between".split())
_KNOWN_TO_ALL = frozenset(
    """air army border capital city coast country day earth economy end environment first future
    government ground internet last law military moon morning nation night north south east west
    past people police president public region sea state sun time top war water way week weekend
    world year""".split()
)


class Definites:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._places: dict[int, list[int]] = {}
        if traits.THE in corpus.language.word_kinds and len(corpus.cluster.documents) > 2:
            for place, row in zip(*_anaphoric(corpus), strict=True):
                self._places.setdefault(row, []).append(place)

    def lean_on_others(self, row: int, opener: int | None) -> bool:
        """Whether some such noun is neither in the opener nor defined where it stands."""
        tokens, starts = self._corpus.tokens, self._corpus.tokens.starts
        for place in self._places.get(row, ()):
            word, *after = (tokens.folded[f] for f in tokens.form[place : starts[row + 1]][:2])
            if word in _KNOWN_TO_ALL or _DEFINED_BY.intersection(after):
                continue
            opening = () if opener is None else tokens.stem[starts[opener] : starts[opener + 1]]
            first = place
            while not tokens.traits[first - 1] & traits.THE:
                first -= 1
            if not any(stem in opening for stem in tokens.stem[first : place + 1]):
                return True
        return False


def _anaphoric(corpus: Corpus) -> tuple[list[int], list[int]]:
    """Tokens and their rows: nouns that stand alone after "the", and either open their sentence or
    were in an earlier one of their document."""
    tokens = corpus.tokens
    the = np.append(False, tokens.has(traits.THE)[:-1])
    the[1:] |= (the & tokens.has(traits.NUMBER_WORD))[:-1]
    ends_a_phrase = tokens.has(traits.STOP | traits.SPEECH_VERB | traits.ENDS_IN_ED)
    known = corpus.document_frequency >= _TOPICAL * len(corpus.cluster.documents)
    known = (known | corpus.was_read)[tokens.stem]
    opens = the & np.append([False, True], ~tokens.continues[:-1])[: len(the)]
    # A word that describes the noun does not introduce it: "the wooden crate".
    describes = ~ends_a_phrase & ~known & ~tokens.has(traits.CAPITALIZED | traits.APOSTROPHE)
    describes &= tokens.marks & PAUSES == 0
    for _ in range(_MOST_MODIFIERS):
        opens[1:] |= (opens & describes)[:-1]
    the |= opens
    last = np.append(ends_a_phrase[1:] | ~tokens.continues, True)
    last |= tokens.marks & PAUSES > 0
    noun = ~ends_a_phrase & ~tokens.has(traits.CAPITALIZED | traits.DIGITS | traits.NUMBER_WORD)
    places = np.flatnonzero(the & last & noun & ~known)
    wanted = np.zeros(corpus.terms.stem_count, dtype=bool)
    wanted[tokens.stem[places]] = True
    mentions = np.flatnonzero(wanted[tokens.stem])
    source = corpus.sentences.source[tokens.text[mentions]].astype(np.int64)
    keys = source * corpus.terms.stem_count + tokens.stem[mentions]
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    first_rows = tokens.text[mentions[first[which]]][np.searchsorted(mentions, places)]
    rows = tokens.text[places]
    is_subject = opens[places] & (corpus.positions[rows] > 0)
    places = places[(first_rows < rows) | is_subject]
    return places.tolist(), tokens.text[places].tolist()
