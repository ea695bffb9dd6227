"""How well each sentence matches a question, as cues for the fitted model of answers."""

from typing import NamedTuple

import numpy as np

from nutgraf.analysis.parsed_text import ParsedText
from nutgraf.core.arrays import Bools, Cues, Floats, Ints, Numbers, changes, ratio
from nutgraf.core.grouping import grouped
from nutgraf.text import traits
from nutgraf.text.tokens import Tokens
from nutgraf.text.vectors import letter_runs

# BM25's usual constants (Robertson and Zaragoza, 2009).
_K1 = 1.2
_B = 0.75
_PREFIX = 4  # characters that a related word starts with
_LONG_PREFIX = 6  # characters; a word that shares fewer is only half related
_SHORTEST_PART = 5  # characters, of a compound
_RELATED = 0.7  # what a related word counts, beside the word itself
_PASSAGE = 12  # sentences, where a long document must be cut into passages
# Only so much of a question is read, which bounds the time.
_MOST_WORDS = 64
_MOST_CHARACTERS = 300
_WORDS_AT_ONCE = 100_000  # of the text, which bounds the memory


class Held(NamedTuple):
    """What each sentence has of a question."""

    stems: list[int]
    """The question's content words, as its own stems."""
    words: Floats
    """Sentences by those words: how often each, or a related one, occurs."""
    letters: Numbers
    """Sentences by the question's runs of letters."""
    passage: Ints
    starts: Ints
    """The first sentence of each passage."""
    asks_for_number: bool
    has_number: Bools

    def before_in_passage(self, by_sentence: Floats) -> Floats:
        before = np.roll(by_sentence, 1, axis=0)
        before[self.starts] = 0
        return before


def find_held(parsed: ParsedText, question: Tokens) -> Held:
    content = question.stem[~question.has(traits.STOP)].tolist()
    stems = list(dict.fromkeys(content))[:_MOST_WORDS]
    passage = _passages(parsed)
    asks = parsed.language.asks_for_number
    return Held(
        stems=stems,
        words=_with_headers(parsed, _occurrences(parsed, [question.stems[s] for s in stems])),
        letters=_with_headers(parsed, _letter_runs(parsed, _folded(question))),
        passage=passage,
        starts=np.flatnonzero(changes(passage)),
        asks_for_number=bool(asks and asks.search(_folded(question))),
        has_number=parsed.tokens.texts_with(traits.DIGITS | traits.NUMBER_WORD | traits.MONTH),
    )


def match_cues(parsed: ParsedText, question: Tokens) -> Cues:
    """Each cue is relative to the best sentence's, so it means the same for any question."""
    held = find_held(parsed, question)
    passage = held.passage
    starts = held.starts
    words = np.minimum(held.words, 1)
    weights = idf(held.words)
    before = np.zeros_like(words)
    before[1:] = words[:-1] * (np.diff(parsed.sentences.source) == 0)[:, None]
    best_of_passage = np.maximum.reduceat(words @ weights, starts)[passage]

    terms = parsed.terms
    asked = _asked_terms(parsed, question, held)

    passage_letters = np.maximum.reduceat(held.letters, starts)
    passage_words = np.add.reduceat(held.words, starts)
    passage_lengths = np.add.reduceat(parsed.tokens.sizes, starts)
    passage_bigrams = np.add.reduceat(terms.holds @ (asked * terms.is_bigram), starts)
    scores = {
        "letters": held.letters @ idf(held.letters),
        "passage_letters": (passage_letters @ idf(passage_letters))[passage],
        "rare_words": words @ weights,
        "exact_words": terms.holds @ (asked * ~terms.is_bigram),
        "share_of_best": ratio(words @ weights, best_of_passage),
        "adds_before": np.maximum(before - words, 0) @ weights,
        "with_before": np.maximum(before, words) @ weights,
        "passage_bm25": bm25(passage_words, passage_lengths)[passage],
        "passage_bigrams": passage_bigrams[passage],
    }
    cues: Cues = {name: ratio(score, score.max()) for name, score in scores.items()}
    return cues | {"number_asked": held.has_number & held.asks_for_number}


def _asked_terms(parsed: ParsedText, question: Tokens, held: Held) -> Floats:
    """For each term, how few sentences hold it if the question has it, and otherwise 0. Stop words
    count too: "first" or "before" may be the point."""
    terms = parsed.terms
    is_asked = np.zeros(len(terms), dtype=bool)
    is_asked[terms.count(question).indices] = True
    for stem in held.stems:
        is_asked[_same_toll(parsed, question.stems[stem])] = True
    holders = np.bincount(terms.holds.indices)
    return np.asarray(is_asked * np.log1p(len(parsed.sentences) / holders))


def _folded(question: Tokens) -> str:
    return " ".join(question.folded[form] for form in question.form.tolist())


def _with_headers(parsed: ParsedText, by_sentence: Numbers) -> Numbers:
    """A table's row is read with the words of its header."""
    headers = parsed.sentences.headers
    rows = np.flatnonzero(headers >= 0)
    by_sentence[rows] = np.maximum(by_sentence[rows], by_sentence[headers[rows]])
    return by_sentence


def _occurrences(parsed: ParsedText, words: list[str]) -> Floats:
    """Sentences by words: how often each word, or a related one, occurs."""
    tokens = parsed.tokens
    by_prefix = grouped((spelled[:_PREFIX], stem) for stem, spelled in enumerate(tokens.stems))
    counts = np.zeros((len(parsed.sentences), len(words)), dtype=np.float32)
    for column, word in enumerate(words):
        worth = _worth_of_stems(parsed, word, by_prefix.get(word[:_PREFIX], []))
        places = np.flatnonzero(worth[tokens.stem])
        found = worth[tokens.stem[places]]
        counts[:, column] = np.bincount(tokens.text[places], found, len(counts))
    return counts


def _worth_of_stems(parsed: ParsedText, word: str, with_its_prefix: list[int]) -> Floats:
    """How far each stem of the text stands for this word, from 0 to 1.

    Stemmers miss much, and some languages have none, so a word that starts alike or is part of a
    compound counts as related.
    """
    tokens = parsed.tokens
    worth = np.zeros(len(tokens.stems), dtype=np.float32)
    if len(word) >= _PREFIX and word.isalpha():
        for stem in with_its_prefix:
            other = tokens.stems[stem]
            size = min(len(word), len(other), _LONG_PREFIX)
            worth[stem] = _RELATED if word[:size] == other[:size] else _RELATED / 2
    if len(word) >= _SHORTEST_PART and word.isalpha():
        for stem, other in enumerate(tokens.stems):
            if word in other or (len(other) >= _SHORTEST_PART and other in word):
                worth[stem] = _RELATED
    worth[_same_toll(parsed, word)] = 1
    if word in tokens.stem_ids:
        worth[tokens.stem_ids[word]] = 1
    return worth


def _letter_runs(parsed: ParsedText, question: str) -> Bools:
    """Sentences by the question's runs of four characters: which has which. They match across
    endings, compounds and spellings in any language, and see the order of words."""
    tokens = parsed.tokens
    words = [tokens.folded[form] for form in tokens.form.tolist()]
    asked = np.unique(letter_runs(question[:_MOST_CHARACTERS]))
    held = np.zeros((len(parsed.sentences), len(asked)), dtype=bool)
    if not len(asked):
        return held
    for first in range(0, len(words), _WORDS_AT_ONCE):
        some = words[first : first + _WORDS_AT_ONCE]
        runs = letter_runs(" ".join(some))
        columns = asked.searchsorted(runs).clip(max=len(asked) - 1)
        places = (asked[columns] == runs).nonzero()[0]
        ends = np.cumsum(np.fromiter(map(len, some), int) + 1)
        word_of_run = first + ends.searchsorted(places + 1, "right")
        held[tokens.text[word_of_run], columns[places]] = True
    return held


def _same_toll(parsed: ParsedText, word: str) -> list[int]:
    """The stems that count what this word counts: "died" asks for "killed" and "toll" too."""
    known = parsed.tokens.stem_ids
    same = []
    for words in parsed.language.tolls.values():
        stems = set(map(parsed.language.stem, words.split()))
        if word in stems:
            same += [known[stem] for stem in stems if stem in known]
    return same


def _passages(parsed: ParsedText) -> Ints:
    """Each sentence's passage: its document or, in a long one, a run of whole paragraphs."""
    sentences = parsed.sentences
    first = np.searchsorted(sentences.paragraph, sentences.paragraph)
    stretch = sentences.positions[first] // _PASSAGE
    return np.asarray(np.cumsum(changes(sentences.source) | changes(stretch)) - 1)


def idf(counts: Numbers) -> Floats:
    """BM25's inverse document frequency of each column: high if few rows hold it."""
    holders = np.minimum(counts, 1).sum(axis=0)
    return np.asarray(np.log1p((len(counts) - holders + 0.5) / (holders + 0.5)))


def bm25(counts: Floats, lengths: Ints) -> Floats:
    damping = _K1 * (1 - _B + _B * lengths / lengths.mean())
    saturated = counts * (_K1 + 1) / (counts + damping[:, None])
    return np.asarray(saturated @ idf(counts))
