"""Every space-separated chunk of text met so far, and its words, analysed once.

Ids depend on what was met before, so nothing may be ordered by them.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count, islice
from typing import Any

from nutgraf.text.languages import Language
from nutgraf.text.traits import traits_of
from nutgraf.text.words import find_words

# The marks on a token.
OPENS = 1  # a quotation
CLOSES = 2  # a quotation
PAUSES = 4  # punctuation follows
BRACKETED = 8  # a bracket comes before

_OPENS_QUOTE = re.compile(r"""[(\[]?(?:``|["“„«‘`]|''?(?=[^\W\d]))""")
_CLOSES_QUOTE = re.compile(r"""(?:''|(?<=.)["“]|[”»]|[.,!?]['’])(?:\W*|['’]?[a-zçğıöşü]+\W*)\Z""")
_CLOSES_SINGLE = re.compile(r"""[^s]['’]\W*\Z|['’][.,;:]""")

_MOST_KEPT = 1_000_000  # characters, which is about 50 MB


class Lexicon:
    """Its lists only grow, so a reader may keep them while others add to them."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self.characters = 0
        # Looking a key up gives it the next id.
        self.chunk_ids: defaultdict[str, int] = defaultdict(count().__next__)
        self._form_ids: defaultdict[str, int] = defaultdict(count().__next__)
        self._stem_ids: defaultdict[str, int] = defaultdict(count().__next__)
        self._spelling_ids: defaultdict[str, int] = defaultdict(count().__next__)

        # The tokens of each chunk in turn, as their forms and marks, and where each chunk's start.
        self.chunk_forms = array("q")
        self.chunk_marks = array("b")
        self.chunk_starts = array("q", [0])
        self.bare_marks: dict[int, int] = {}
        """The marks of the chunks that have no token."""
        self.stems: list[str] = []
        # An entry for each form, which is a word as written.
        self.forms: list[str] = []
        self.folded: list[str] = []
        self.stem = array("q")
        self.traits = array("i")
        self.everyday = array("d")
        self.spelling = array("q")
        """The same for forms that differ only in case."""

    def analyse_new_chunks(self) -> None:
        form_id = self._form_ids.__getitem__
        forms = self.chunk_forms
        marks = self.chunk_marks
        chunks = _newest(self.chunk_ids, len(self.chunk_starts) - 1)
        self.characters += sum(map(len, chunks))
        for chunk in chunks:
            word = chunk[:-1] if chunk[-1] in ".," else chunk
            if word.isascii() and word.isalnum():  # as most are
                forms.append(form_id(word))
                marks.append(PAUSES if chunk[-1] == "," else 0)
            elif words := find_words(chunk):
                forms.extend(map(form_id, words))
                marks.append(_marks_before(chunk))
                marks.frombytes(bytes(len(words) - 1))
                marks[-1] |= _marks_after(chunk)
            else:
                self.bare_marks[self.chunk_ids[chunk]] = _marks_after(chunk) | PAUSES
            self.chunk_starts.append(len(forms))
        self._analyse_new_forms()

    def _analyse_new_forms(self) -> None:
        forms = _newest(self._form_ids, len(self.forms))
        # A tuple kept for each form would set off the garbage collector again and again.
        flat: list[Any] = list(chain.from_iterable(map(self._language.analyse, forms)))
        folded = flat[::3]
        stems = flat[1::3]
        stops = flat[2::3]
        self.forms += forms
        self.folded += folded
        self.stem.extend(map(self._stem_ids.__getitem__, stems))
        listed = self._language.traits_of(folded)
        self.traits.extend(map(traits_of, forms, listed, stops))
        self.everyday.extend(self._language.everyday_frequencies(folded))
        # "US" is not "us", and only its stem shows that.
        spellings = (
            stem if stem.isupper() else word for word, stem in zip(folded, stems, strict=True)
        )
        self.spelling.extend(map(self._spelling_ids.__getitem__, spellings))
        self.stems += _newest(self._stem_ids, len(self.stems))


_idle: dict[Language, Lexicon] = {}


@contextmanager
def borrow_lexicon(language: Language) -> Iterator[Lexicon]:
    """One that no other thread has. It is kept only if left whole and still small."""
    lexicon = _idle.pop(language, None) or Lexicon(language)
    yield lexicon
    if lexicon.characters < _MOST_KEPT:
        _idle[language] = lexicon


def _newest(ids: dict[str, int], known: int) -> list[str]:
    return list(islice(reversed(ids), len(ids) - known))[::-1]


def _marks_before(chunk: str) -> int:
    marks = OPENS if _OPENS_QUOTE.match(chunk) else 0
    if chunk[0] == "(":
        marks |= BRACKETED
    return marks


def _marks_after(chunk: str) -> int:
    tail = chunk[-16:]
    closes = _CLOSES_QUOTE.search(tail) or _CLOSES_SINGLE.search(tail)
    marks = CLOSES if closes else 0
    if tail[-1] in ",;:)":
        marks |= PAUSES
    return marks
