"""Short forms of names: "Vale" for "Ines Vale", "MRA" for "Marlow River Authority (MRA)".

English and Turkish only, since it reads capitals as marks of names.
"""

from functools import cached_property

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Bools, Ints
from nutgraf.text import traits
from nutgraf.text.lexicon import BRACKETED, PAUSES

_RARE = 3e-5  # of everyday text; a commoner word is a country or the like


class Names:
    """A name is the stem of its last word."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._full = self._short = np.zeros(len(corpus.tokens.stem), dtype=bool)
        if corpus.language.capitals_mark_names and corpus.analysis.genre.shortens_names:
            self._full, self._short = _mentions(corpus)
        self._rows_with_short = set(corpus.tokens.text[self._short].tolist())

    def introduced(self, row: int) -> set[int]:
        start, end = self._corpus.tokens.starts[row : row + 2]
        return set(self._corpus.tokens.stem[start:end][self._full[start:end]].tolist())

    def assumed(self, row: int) -> set[int]:
        """The names that the sentence shortens and does not itself give in full."""
        if row not in self._rows_with_short:
            return set()
        start, end = self._corpus.tokens.starts[row : row + 2]
        short = set(self._corpus.tokens.stem[start:end][self._short[start:end]].tolist())
        return short - self.introduced(row)

    def introduction(self, name: int, row: int) -> int | None:
        """The first earlier sentence of this one's document that gives the name in full."""
        corpus = self._corpus
        top = np.searchsorted(corpus.sentences.source, corpus.sentences.source[row])
        places = self._places(name)
        found = np.searchsorted(places, corpus.tokens.starts[top])
        if found < len(places) and places[found] < corpus.tokens.starts[row]:
            return int(corpus.tokens.text[places[found]])
        return None

    def _places(self, name: int) -> Ints:
        places, names = self._full_by_name
        return places[np.searchsorted(names, name) : np.searchsorted(names, name, side="right")]

    @cached_property
    def _full_by_name(self) -> tuple[Ints, Ints]:
        places = np.flatnonzero(self._full)
        names = self._corpus.tokens.stem[places]
        order = np.argsort(names, kind="stable")
        return places[order], names[order]


def _mentions(corpus: Corpus) -> tuple[Bools, Bools]:
    """Which tokens end a name in full, and which are a name cut short."""
    tokens, size = corpus.tokens, corpus.terms.stem_count
    stem, in_body = tokens.stem, corpus.body[tokens.text]
    not_names = tokens.has(traits.STOP | traits.DAY | traits.MONTH | traits.COURTESY_TITLE)
    capital = tokens.has(traits.CAPITALIZED) & ~not_names & in_body
    possessive = tokens.has(traits.APOSTROPHE)
    joined = tokens.continues & (tokens.marks[:-1] & PAUSES == 0) & ~possessive[:-1]
    joined &= capital[:-1] & capital[1:] & (tokens.marks[1:] & BRACKETED == 0)
    joins_next, joins_previous = np.append(joined, False), np.append(False, joined)
    last = capital & ~joins_next
    acronym = tokens.has(traits.ACRONYM)
    defined = last & acronym & (tokens.marks & BRACKETED > 0)
    full = (last & joins_previous & ~acronym) | defined

    # News gives a person in full at the first mention in each article. It does not do so for a
    # place, which also follows "in" or "the".
    places = np.flatnonzero(last)
    source = corpus.sentences.source[tokens.text[places]].astype(np.int64)
    firsts = places[np.unique(source * size + stem[places], return_index=True)[1]]
    documents = np.bincount(stem[firsts], minlength=size)
    begins_in_full = np.bincount(stem[firsts], full[firsts], size) > 0.6 * documents
    short = last & ~full
    after_article = np.append(False, tokens.has(traits.BEFORE_A_PLACE)[:-1]) & short & ~acronym
    like_a_place = np.bincount(stem, after_article, size) > 0.3 * np.bincount(stem, short, size)
    lower_case = np.bincount(stem, ~tokens.has(traits.CAPITALIZED), size) > 0.2 * np.bincount(stem)
    speech = tokens.has(traits.SPEECH_VERB)
    before_speech = np.append(speech[1:], False)
    speaks = short & (np.append(False, speech[:-1]) | before_speech)
    lower_case &= np.bincount(stem, speaks, size) < 2  # "said White"
    titled = short & np.append(False, tokens.has(traits.COURTESY_TITLE)[:-1])  # "Mr. Vale"
    is_name = (begins_in_full & ~like_a_place & ~lower_case) | (np.bincount(stem, titled, size) > 0)

    # "Vale agreed": of some names the first word is the short form, and some are never given whole.
    in_lead = corpus.positions[tokens.text] == 0
    acts = tokens.has(traits.SPEECH_VERB | traits.ENDS_IN_ED | traits.AUXILIARY)
    subject = short & np.append(acts[1:] & tokens.continues, False)
    subject &= np.append(True, ~tokens.continues) | before_speech
    actor = (subject | speaks) & ~in_lead & ~after_article
    actor &= ~(like_a_place | lower_case | is_name)[stem] & (tokens.everyday[stem] < _RARE)
    introduces = capital & (joins_next | joins_previous | in_lead)
    full = (full & is_name[stem]) | (introduces & (np.bincount(stem, actor, size) > 0)[stem])
    short = (short & is_name[stem]) | actor
    return full, short & ~corpus.was_read[stem]  # or the reader knows it
