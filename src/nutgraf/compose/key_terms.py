"""The main things that a summary covers and leaves out, as phrases that the text really has."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Bools, Floats, Ints, best_first
from nutgraf.core.summary import Term
from nutgraf.text.words import has_unspaced_script

_LISTED = 10
_LOOKED_AT = 60
_COMMON = 7e-4  # as a share of everyday text
_JOINS = (" ", "-", "", ". ", "–", "‑", "/", " & ")
_LONGEST, _LONGEST_UNSPACED = 3, 6  # words; characters


class Phrase(NamedTuple):
    """The tokens from `start` to `end`, which one sentence writes as `text`."""

    row: int
    start: int
    end: int
    text: str


def key_terms(
    corpus: Corpus, weights: Floats, rows: list[int], telling: Bools, uncovered: Bools
) -> list[Term]:
    """Heaviest first. A term counts as left out only if it has a word that the summary lacks."""
    lacks_a_word = uncovered[corpus.terms.first_stem] | uncovered[corpus.terms.last_stem]
    covered, missed = (_best(weights, telling & side) for side in (~uncovered, lacks_a_word))
    row_of = _example_rows(corpus, np.r_[covered, missed], rows)
    listed = [
        Term(phrase.text, round(weights.item(term), 6), terms is covered)
        for terms in (covered, missed)
        for term, phrase in _apart(corpus, terms.tolist(), row_of).items()
    ]
    return sorted(listed, key=lambda term: -term.weight)


def _best(weights: Floats, among: Bools) -> Ints:
    terms = np.flatnonzero(among)
    if len(terms) > _LOOKED_AT:
        terms = terms[weights[terms] >= np.partition(weights[terms], -_LOOKED_AT)[-_LOOKED_AT]]
    return terms[best_first(weights[terms])][:_LOOKED_AT]


def _example_rows(corpus: Corpus, terms: Ints, chosen: list[int]) -> dict[int, int]:
    """For each term, a sentence that holds it: the summary's, or else the first of body text."""
    wanted = np.zeros(len(corpus.terms), dtype=bool)
    wanted[terms] = True
    entries = np.flatnonzero(wanted[corpus.terms.counts.indices])
    rows = np.searchsorted(corpus.terms.counts.indptr, entries, side="right") - 1
    merit = corpus.body.astype(np.int8)
    merit[chosen] = 2
    best_last = np.lexsort((-rows, merit[rows]))
    held = corpus.terms.counts.indices[entries[best_last]]
    return dict(zip(held.tolist(), rows[best_last].tolist(), strict=True))


def _apart(corpus: Corpus, terms: list[int], row_of: dict[int, int]) -> dict[int, Phrase]:
    """Phrases that share no word. "Julian Rask" and "Mayor Julian" become "Mayor Julian Rask"."""
    phrases: dict[int, Phrase] = {}
    owners: dict[int, int] = {}  # for each stem, the term whose phrase has it
    for term in terms:
        first, last = corpus.terms.first_stem.item(term), corpus.terms.last_stem.item(term)
        if first in owners and last in owners:
            continue
        owner = owners.get(first, owners.get(last, term))
        if owner == term:
            phrase = _written(corpus, row_of[term], *tokens_of(corpus, term, row_of[term]))
        else:
            phrase = _longer(corpus, phrases[owner], [first, last])
        if phrase is None or _names_nothing(corpus, phrase):
            continue
        stems = corpus.tokens.stem[phrase.start : phrase.end].tolist()
        if all(owners.get(stem, owner) == owner for stem in stems):
            phrases[owner] = phrase
            owners.update(dict.fromkeys(stems, owner))
            if len(phrases) == _LISTED:
                break
    return phrases


def _names_nothing(corpus: Corpus, phrase: Phrase) -> bool:
    """One character, or one word such as "said" or "year". "U.S." only looks like "us"."""
    if phrase.end - phrase.start > 1:
        return False
    common = corpus.tokens.everyday.item(corpus.tokens.stem.item(phrase.start)) > _COMMON
    return len(phrase.text) == 1 or (common and not phrase.text.isupper())


def tokens_of(corpus: Corpus, term: int, row: int) -> tuple[int, int]:
    """Where a term first starts and ends among the tokens of a sentence."""
    start, end = corpus.tokens.starts[row : row + 2].tolist()
    wanted = (
        [term]
        if term < corpus.terms.stem_count
        else [corpus.terms.first_stem.item(term), corpus.terms.last_stem.item(term)]
    )
    stems = corpus.tokens.stem[start:end].tolist()
    at = stems.index(wanted[0])
    while stems[at : at + len(wanted)] != wanted:
        at = stems.index(wanted[0], at + 1)
    return start + at, start + at + len(wanted)


def _longer(corpus: Corpus, phrase: Phrase, pair: list[int]) -> Phrase | None:
    """The phrase with one more word, if this pair of stems overlaps one of its ends."""
    row, start, end, text = phrase
    tokens = corpus.tokens
    low, high = tokens.starts[row : row + 2].tolist()
    if end - start >= (_LONGEST_UNSPACED if has_unspaced_script(text) else _LONGEST):
        return None
    for at in (end - 1, start - 1):
        if low <= at < high - 1 and tokens.stem[at : at + 2].tolist() == pair:
            # A name ends where its capitals do: not "Clara Voss said".
            capitals = {tokens.forms[form][0].isupper() for form in tokens.form[at : at + 2]}
            if len(capitals) == 1:
                return _written(corpus, row, min(start, at), max(end, at + 2))
    return None


def _written(corpus: Corpus, row: int, start: int, end: int) -> Phrase | None:
    """None if punctuation parts the tokens, as in `"It was luck," Voss said`."""
    sentence, tokens = corpus.sentences.text(row), corpus.tokens
    low, high = tokens.starts[row : row + 2].tolist()

    def forms(places: range) -> Iterator[str]:
        return (tokens.forms[tokens.form.item(place)] for place in places)

    text, *rest = forms(range(start, end))
    for form in rest:
        text = next((longer for j in _JOINS if (longer := text + j + form) in sentence), "")
        if not text:
            return None
    if "-" in sentence:  # half of "century-old" is no word
        for form in forms(range(end, high)):
            if f"{text}-{form}" not in sentence:
                break
            text, end = f"{text}-{form}", end + 1
        for form in forms(range(start - 1, low - 1, -1)):
            if f"{form}-{text}" not in sentence:
                break
            text, start = f"{form}-{text}", start - 1
    is_initials = text[-2:-1] == "." and text[-1].isalpha() and f"{text}." in sentence
    return Phrase(row, start, end, text + "." * is_initials)
