"""Nouns that a sentence takes as known: "the meeting", "the three officials". English only."""

from collections.abc import Iterator, Sequence

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Fault, Reason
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


def judge(corpus: Corpus, rows: Sequence[int], openers: Sequence[int]) -> Iterator[Fault]:
    if traits.THE not in corpus.language.word_kinds or len(corpus.cluster.documents) < 3:
        return
    tokens, starts = corpus.tokens, corpus.tokens.starts
    places = corpus.analysis.derived(_anaphoric)
    stems = {
        opener: set(tokens.stem[starts[opener] : starts[opener + 1]].tolist()) for opener in openers
    }
    for row in rows:
        for place in places.get(row, ()):
            word, *after = (tokens.folded[f] for f in tokens.form[place : starts[row + 1]][:2])
            if (
                word in _KNOWN_TO_ALL
                or _DEFINED_BY.intersection(after)
                or corpus.was_read[tokens.stem[place]]
            ):
                continue
            first = place
            while not tokens.traits[first - 1] & traits.THE:
                first -= 1
            phrase = tokens.stem[first : place + 1].tolist()
            naming = [opener for opener in openers if not stems[opener].isdisjoint(phrase)]
            yield Fault(row, Reason.DANGLING_REFERENCE, (*corpus.sentences.before(row), *naming))


def _anaphoric(analysis: Analysis) -> dict[int, list[int]]:
    """For each row, its nouns that stand alone after "the", and either open their sentence or
    were in an earlier one of their document."""
    tokens = analysis.tokens
    the = np.append(False, tokens.has(traits.THE)[:-1])
    the[1:] |= (the & tokens.has(traits.NUMBER_WORD))[:-1]
    ends_a_phrase = tokens.has(traits.STOP | traits.SPEECH_VERB | traits.ENDS_IN_ED)
    known = analysis.document_frequency >= _TOPICAL * len(analysis.cluster.documents)
    known = known[tokens.stem]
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
    wanted = np.zeros(analysis.terms.stem_count, dtype=bool)
    wanted[tokens.stem[places]] = True
    mentions = np.flatnonzero(wanted[tokens.stem])
    source = analysis.sentences.source[tokens.text[mentions]].astype(np.int64)
    keys = source * analysis.terms.stem_count + tokens.stem[mentions]
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    first_rows = tokens.text[mentions[first[which]]][np.searchsorted(mentions, places)]
    rows = tokens.text[places]
    is_subject = opens[places] & (analysis.sentences.positions[rows] > 0)
    places = places[(first_rows < rows) | is_subject]
    by_row: dict[int, list[int]] = {}
    for place, row in zip(places.tolist(), tokens.text[places].tolist(), strict=True):
        by_row.setdefault(row, []).append(place)
    return by_row
