"""The main things that a summary covers and leaves out, as phrases that the text really has."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Bools, Floats, Ints, best_first
from nutgraf.core.csr import row_of_entries
from nutgraf.text.traits import CAPITALIZED, DIGITS, SPEECH_VERB
from nutgraf.text.words import has_unspaced_script
from nutgraf.types.summary import Term

_LISTED = 10  # of the covered terms, and as many of the others
_LOOKED_AT = 60  # of each, since many share a word or name nothing
_COMMON = 7e-4  # as a share of everyday text; a commoner word names nothing by itself
_JOINS = (" ", "-", "", ". ", "–", "‑", "/", " & ")  # what may stand between a phrase's words
_LONGEST = 3  # words, as in "Mayor Julian Rask"
_LONGEST_UNSPACED = 6  # characters, in a script without spaces


class Phrase(NamedTuple):
    """The tokens from `start` to `end`, which one sentence writes as `text`."""

    sentence: "Wording"
    start: int
    end: int
    text: str


class Wording(NamedTuple):
    """A sentence, and its tokens."""

    text: str
    stems: list[int]
    forms: list[str]
    offset: int
    """Of its first token, among the whole text's."""

    def span(self, first: int, last: int, *, is_bigram: bool) -> tuple[int, int]:
        """Where the term with these stems first starts and ends."""
        at = self.stems.index(first)
        while is_bigram and self.stems[at + 1] != last:
            at = self.stems.index(first, at + 1)
        length = 2 if is_bigram else 1
        return at, at + length


def wording(corpus: Corpus, row: int) -> Wording:
    tokens = corpus.tokens
    own = slice(tokens.starts.item(row), tokens.starts.item(row + 1))
    forms = [tokens.forms[form] for form in tokens.form[own].tolist()]
    return Wording(corpus.sentences.text(row), tokens.stem[own].tolist(), forms, own.start)


def key_terms(
    corpus: Corpus,
    weights: Floats,
    rows: list[int],
    *,
    telling: Bools,
    uncovered: Bools,
    quotable: Bools,
) -> list[Term]:
    """Heaviest first, as the `quotable` sentences have them. A term counts as left out only if it
    has a word that the summary lacks."""
    lacks_a_word = uncovered[corpus.terms.first_stem] | uncovered[corpus.terms.last_stem]
    covered = _heaviest(weights, telling & ~uncovered)
    missed = _heaviest(weights, telling & lacks_a_word)
    row_of = _example_rows(corpus, np.concatenate((covered, missed)), rows, quotable)
    listed = [
        Term(phrase.text, round(weights.item(term), 6), terms is covered)
        for terms in (covered, missed)
        for term, phrase in _distinct_phrases(corpus, terms, row_of).items()
    ]
    return sorted(listed, key=lambda term: -term.weight)


def _heaviest(weights: Floats, among: Bools) -> Ints:
    terms = among.nonzero()[0]
    return terms[best_first(weights[terms])][:_LOOKED_AT]


def _example_rows(
    corpus: Corpus, terms: Ints, chosen: list[int], quotable: Bools
) -> dict[int, int]:
    """For each term that a quotable sentence holds, one such: the summary's, or else the first,
    outside quotations if that can be."""
    wanted = np.zeros(len(corpus.terms), dtype=bool)
    wanted[terms] = True
    holds = corpus.holds
    rows = row_of_entries(holds)
    entries = (wanted[holds.indices] & quotable[rows]).nonzero()[0][::-1]
    merit = -corpus.analysis.quoted_share.round()
    merit[chosen] = 1
    best_last = entries[merit[rows[entries]].argsort(kind="stable")]
    return dict(zip(holds.indices[best_last].tolist(), rows[best_last].tolist(), strict=True))


def _distinct_phrases(corpus: Corpus, terms: Ints, row_of: dict[int, int]) -> dict[int, Phrase]:
    """Phrases that share no word. "Julian Rask" and "Mayor Julian" become "Mayor Julian Rask"."""
    wording_of = cache(partial(wording, corpus))  # most terms are from a few sentences
    phrases: dict[int, Phrase] = {}
    owners: dict[int, int] = {}  # for each stem, the term whose phrase has it
    firsts = corpus.terms.first_stem[terms].tolist()
    lasts = corpus.terms.last_stem[terms].tolist()
    for term, first, last in zip(terms.tolist(), firsts, lasts, strict=True):
        if (first in owners and last in owners) or term not in row_of:
            continue
        owner = owners.get(first, owners.get(last, term))
        if owner == term:
            sentence = wording_of(row_of[term])
            start, end = sentence.span(first, last, is_bigram=term != first)
            phrase = _as_written(sentence, start, end)
        else:
            phrase = _extended(phrases[owner], [first, last])
        if phrase is None or _names_nothing(corpus, phrase):
            continue
        stems = phrase.sentence.stems[phrase.start : phrase.end]
        if all(owners.get(stem, owner) == owner for stem in stems):
            phrases[owner] = phrase
            owners |= dict.fromkeys(stems, owner)
            if len(phrases) == _LISTED:
                break
    return phrases


def _names_nothing(corpus: Corpus, phrase: Phrase) -> bool:
    tokens = corpus.tokens
    text = phrase.text
    start = phrase.sentence.offset + phrase.start
    end = phrase.sentence.offset + phrase.end
    last_traits = tokens.traits.item(end - 1)
    is_one_word = end - start == 1
    if last_traits & CAPITALIZED and not is_one_word:
        return False
    if last_traits & SPEECH_VERB or corpus.analysis.quoted[start]:
        return True  # "police said", or words that someone happened to use
    if not is_one_word:
        return bool(last_traits & DIGITS) and text[0].islower()  # the "cut 40" of "cut 40 meters"
    is_common = tokens.everyday.item(tokens.stem.item(start)) > _COMMON
    return len(text) == 1 or (is_common and not text.isupper())  # "year", but not "U.S."


def _extended(phrase: Phrase, pair: list[int]) -> Phrase | None:
    """The phrase with one more word, if this pair of stems overlaps one of its ends."""
    sentence, start, end, text = phrase
    if end - start >= (_LONGEST_UNSPACED if has_unspaced_script(text) else _LONGEST):
        return None
    for at in (end - 1, start - 1):
        if at >= 0 and sentence.stems[at : at + 2] == pair:
            # A name ends where its capitals do: not "Clara Voss said".
            one, other = sentence.forms[at : at + 2]
            if one[0].isupper() == other[0].isupper():
                return _as_written(sentence, min(start, at), max(end, at + 2))
    return None


def _as_written(sentence: Wording, start: int, end: int) -> Phrase | None:
    """None if punctuation parts the tokens, as in `"It was luck," Voss said`."""
    whole = sentence.text
    forms = sentence.forms
    text = forms[start]
    for form in forms[start + 1 : end]:
        for join in _JOINS:
            if text + join + form in whole:
                text += join + form
                break
        else:
            return None
    # Half of "century-old" is no word.
    while end < len(forms) and f"{text}-{forms[end]}" in whole:
        text = f"{text}-{forms[end]}"
        end = end + 1
    while start and f"{forms[start - 1]}-{text}" in whole:
        text = f"{forms[start - 1]}-{text}"
        start = start - 1
    is_initials = text[-2:-1] == "." and text[-1].isalpha() and f"{text}." in whole
    return Phrase(sentence, start, end, f"{text}." if is_initials else text)
