"""What nutgraf can do in any language. A subclass adds what it knows of one."""

import re
import threading
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from importlib.util import find_spec
from itertools import repeat
from pathlib import Path
from typing import ClassVar

import Stemmer

from nutgraf.errors import InputError, require_extra
from nutgraf.text import traits
from nutgraf.text.frequencies import frequency_table
from nutgraf.text.languages.negations import NEGATIONS

# Soft hyphens, joiners, and the optional vowel points of Hebrew and Arabic.
_SILENT = re.compile("[\u00ad\u200c\u200d\u0591-\u05c7\u0640\u064b-\u0652]")
# Shares of running text, for words that wordfreq's table lacks.
_RARE = 5e-7  # its small tables stop at one in a million
_UNKNOWN = 2e-5  # a long number, or any word of a language that has no table
_FUNCTION_WORD = 5e-3  # a stop word of such a language
OPENING_MARKS = "\"'`“‘«( "
_OPENING = 40  # characters, which hold any dangling opening


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def any_of(listed: str) -> str:
    """A pattern for any of these words. An underscore stands for a space."""
    return "(?:" + "|".join(word.replace("_", r"\s") for word in listed.split()) + r")\b"


class Language:
    """An empty list or a missing pattern switches off the rule that would read it."""

    # How it is written.
    right_to_left = False
    has_full_stops = True
    ordinals_take_a_stop = False
    enclosures: tuple[str, ...] = ("()", "[]", "（）")
    """Pairs of marks. No sentence ends inside a short stretch between them."""
    speech_tag: re.Pattern[str] | None = None
    """Matches what follows a quotation and belongs to its sentence, such as "Holm asked"."""
    capitals_mark_names = False
    shortest_sentence = 4
    """In words."""
    rouge_flavour = "unicode"

    # Its words, in lower case.
    abbreviations = words(
        """adm approx capt cf cmdr dr e.g eq eqn eqs fig figs gen gov i.e lt maj messrs mr mrs ms
        msgr pfc pp prof pvt sen sens sgt spc supt v viz vol vs"""
    )
    """Those that never end a sentence, beyond the ones that sentencex knows."""
    ambiguous_abbreviations = words("amb atty brig col engr ref refs rep reps rev sect tab")
    """Those that end a sentence only if the next word is one that opens sentences."""
    whole_words: frozenset[str] = frozenset()
    """As they are written. sentencex takes them for abbreviations."""
    has_own_abbreviations = False
    """Whether those two lists are enough. If not, `text.abbreviations` loads a library's."""
    sentence_openers: frozenset[str] = frozenset()
    """Words that have a capital only at the start of a sentence. If empty, stop words serve."""
    before_ordinals: frozenset[str] = frozenset()
    """After one of these, even a number that looks like a year is an ordinal."""
    word_kinds: ClassVar[Mapping[int, str]] = {}
    """For each trait of `text.traits`, the words that have it."""
    numbers: ClassVar[Mapping[str, int]] = {}
    scales: ClassVar[Mapping[str, float]] = {}
    """Words that multiply the number before them."""
    measures: frozenset[str] = frozenset()
    """A number before one of these is a measurement, not a running count."""
    tolls: ClassVar[Mapping[str, str]] = {}
    """For each thing that a toll counts, such as the dead, the words for it."""

    opposites: tuple[tuple[str, str], ...] = ()
    """Pairs of lists, where each word of one says the opposite of each word of the other."""
    negative_prefix: str | None = None
    calls_off: re.Pattern[str] | None = None
    """Finds, in lower case, words such as "ruled out", by which a message gives up a plan."""
    question_kinds: ClassVar[Mapping[str, re.Pattern[str]]] = {}
    """The signs of a question for an "amount", a "time", a "place", a "person" or a "thing"."""
    attribution: re.Pattern[str] | None = None
    """Finds, in lower case, an opening or an ending that only says who vouches for a sentence."""
    question_opening: re.Pattern[str] | None = None
    """Matches, in lower case, a question that lacks its question mark."""
    asks_for_number: re.Pattern[str] | None = None
    """Finds, in lower case, that a question asks how many or when."""
    joins_questions: re.Pattern[str] | None = None
    """Matches the "and" between two questions in one sentence."""
    proposes: re.Pattern[str] | None = None
    decides: re.Pattern[str] | None = None
    """These two find, in lower case, that a message suggests a plan or settles one."""
    courtesy: re.Pattern[str] | None = None
    """Finds, in lower case, a formula such as "thank you for contacting"."""
    preliminary_heading = re.compile(
        r"(?i)\b"
        + any_of(
            """vorwort grußwort danksagung impressum avant-propos préface remerciements prólogo
            prefacio presentación agradecimientos prefácio prefazione ringraziamenti voorwoord
            förord forord przedmowa предисловие"""
        )
    )
    """Finds a report's foreword and other sections that have no findings."""
    summary_heading = re.compile(
        r"(?i)\b"
        + any_of(
            """zusammenfassung ergebnisse fazit empfehlungen résumé conclusions? recommandations
            resumen conclusiones recomendaciones resumo conclusões conclusioni raccomandazioni
            samenvatting aanbevelingen wnioski выводы рекомендации"""
        )
    )
    """Finds the sections in which a report sums up."""

    # How its sentences lean on earlier ones.
    dangling_opening: re.Pattern[str] | None = None
    """Matches a sentence, in lower case, that opens with a pronoun or a connective."""
    leaning_model: str | None = None
    """The shipped model that finds the subtler cases."""

    report_model: str | None = None
    """The shipped model that tells a report of news from a feature, by its title and its lead."""

    # How its papers speak. The patterns are text, since most runs never need them compiled.
    citing_cues: ClassVar[Mapping[str, str]] = {}
    """For the model of citances' roles. `english_citing.py` says what they read."""
    paper_cues: ClassVar[Mapping[str, str]] = {}
    """For the roles of a paper's own sentences. `english_papers.py` lists their names."""
    papers_jargon: frozenset[str] = frozenset()
    """Words of papers on any subject, which cannot name a theme."""

    def __init__(self, code: str) -> None:
        self.code = code
        try:
            self._stemmer = Stemmer.Stemmer(code, 0)
        except KeyError:
            self._stemmer = None
        self._stemmer_lock = threading.Lock()  # a Snowball stemmer keeps state while it works
        self.stem = lru_cache(maxsize=2**16)(lambda form: self.analyse(form)[1])

    @cached_property
    def stop_words(self) -> frozenset[str]:
        import stopwordsiso

        return frozenset(map(self.fold, stopwordsiso.stopwords(self.code)))

    @cached_property
    def _listed_traits(self) -> Mapping[str, int]:
        listed = dict.fromkeys(map(str, range(1800, 2100)), traits.YEAR)
        kinds = {traits.NEGATION: NEGATIONS.get(self.code, ""), **self.word_kinds}
        for trait, found in {**kinds, traits.NUMBER_WORD: " ".join(self.numbers)}.items():
            for word in found.split():
                listed[word] = listed.get(word, 0) | trait
        return listed

    @cached_property
    def opposed_stems(self) -> Mapping[str, set[str]]:
        """For the stems of one side of `opposites`, the stems of the other."""
        return {
            self.stem(word): set(map(self.stem, other.split()))
            for one, other in self.opposites
            for word in one.split()
        }

    def fold(self, text: str) -> str:
        """Lower case, with one spelling for each character."""
        if not text.isascii():
            text = _SILENT.sub("", unicodedata.normalize("NFKC", text)).replace("’", "'")
            text = text.replace("İ", "i")
        return self.lower(text)

    def lower(self, text: str) -> str:
        return text.lower()

    def opens_sentence(self, word: str, next_word: str) -> bool:
        """Whether a word shows by its capital that a sentence starts with it."""
        if not word[0].isupper():
            return False
        if self.sentence_openers:
            return self.lower(word) in self.sentence_openers
        # Before another capital, a stop word may be part of a name: Van Dijk, Le Havre.
        return next_word[:1].islower() and self.fold(word) in self.stop_words

    def traits_of(self, folded: Iterable[str]) -> Iterable[int]:
        """For each word, the traits that the language's lists give it."""
        return map(self._listed_traits.get, folded, repeat(0))

    def without_clitics(self, folded: str) -> str:
        """The word without what an apostrophe joins to it."""
        return folded.removesuffix("'s")

    def analyse(self, form: str) -> tuple[str, str, bool]:
        """A word's folded form, its stem, and whether it is a stop word."""
        folded = self.fold(form)
        if not folded.isalpha():
            folded = self.without_clitics(folded)
        if folded in self.stop_words and form not in ("US", "WHO"):
            return folded, folded, True
        if "." in folded and not folded[0].isdigit():
            folded = folded.replace(".", "")  # U.S. and US are one word
        if folded in self.stop_words and form.isupper():
            return folded, folded.upper(), False
        if self._stemmer is None or not folded[:1].isalpha():
            return folded, folded, False
        with self._stemmer_lock:
            return folded, self._stemmer.stemWord(folded) or folded, False

    @cached_property
    def _frequencies(self) -> Mapping[str, float]:
        return frequency_table(self.code) or dict.fromkeys(self.stop_words, _FUNCTION_WORD)

    def everyday_frequencies(self, folded: Iterable[str]) -> list[float]:
        """The share of running text that each word makes up in the language at large."""
        table = self._frequencies
        rare = _RARE if len(table) > 5000 else _UNKNOWN
        return [table.get(w.casefold(), _UNKNOWN if w[:1].isdigit() else rare) for w in folded]

    def noun_test(self) -> Callable[[str], bool]:
        """Tells whether a word, as written, is a noun."""
        raise InputError(
            f"matrix=root-type knows the nouns of English and Turkish, not of '{self.code}'"
        )

    def opens_on_a_dangling_word(self, sentence: str) -> bool:
        """Such as "He" or "But", even in a quotation."""
        opening = self.fold(sentence[:_OPENING]).lstrip(OPENING_MARKS)
        return bool(self.dangling_opening and self.dangling_opening.match(opening))

    def refers_back(self, text: str) -> bool:
        """Whether words past the opening point to something said before."""
        return False

    def speaks_of_itself(self, opening: str) -> bool:
        """Whether a sentence, in lower case, opens as "this paper" does."""
        return False

    def kind_of_question(self, question: str) -> str:
        """The first key of `question_kinds` that fits it, or ''."""
        folded = self.fold(question)
        return next((kind for kind, sign in self.question_kinds.items() if sign.search(folded)), "")

    def has_demonstrative(self, text: str, within: int) -> bool:
        """Whether "this plan" or the like stands in the first so many characters."""
        return False


def dictionary_lines(package: str, name: str) -> list[str]:
    """A data file of the `nouns` extra. Importing its package would load all of nltk."""
    require_extra(package, "nouns", "matrix=root-type")
    spec = find_spec(package)
    assert spec is not None and spec.origin is not None
    return (Path(spec.origin).parent / name).read_text(encoding="utf-8").splitlines()
