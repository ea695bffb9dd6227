"""One sentence, read closely: its figures, its names, and what it denies."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple

from nutgraf.analysis.claims.quantities import Quantity, quantities_in
from nutgraf.analysis.claims.words import Word, names_in, words_of
from nutgraf.text import traits
from nutgraf.text.languages import Language

_DENIED_WORDS = 4
_NEARNESS = 0.8  # of a word, for each other content word in between
_SHORTEST_ROOT = 4


class Denial(NamedTuple):
    place: int
    stems: tuple[str, ...]
    """What it bears on, nearest first."""
    is_negation: bool
    """It is "not" or the like, and no verb such as "ruled out"."""


class Claim:
    def __init__(self, text: str, language: Language) -> None:
        self.text, self.language = text, language
        self.words = words_of(text, language)
        self.places = {w.stem: place for place, w in enumerate(self.words) if w.rarity}
        """Where the stem of each content word stands."""

    @cached_property
    def quantities(self) -> list[Quantity]:
        return list(quantities_in(self.words, self.text, self.language))

    @cached_property
    def names(self) -> set[str]:
        return names_in(self.words, self.language)

    @cached_property
    def locations(self) -> set[str]:
        """The names that come after "in" or the like."""
        found, follows = set(), False
        for word in self.words:
            if follows and word.stem in self.names:
                found.add(word.stem)
            else:
                follows = word.folded in self.language.before_places
        return found

    @cached_property
    def subject(self) -> set[str]:
        """The name that it opens with, unless that is only who says it."""
        name = list(takewhile(lambda word: word.stem in self.names, self.words))
        following = self.words[len(name) : len(name) + 2]
        has_speech_verb = any(word.traits & traits.SPEECH_VERB for word in following[:1])
        # "Brell reported a profit" tells of Brell, and "Brell reported that" of something else.
        has_object = any(w.folded in self.language.indefinite_articles for w in following[1:])
        return set() if has_speech_verb and not has_object else {word.stem for word in name}

    def has_other_names_than(self, other: "Claim") -> bool:
        """Whether each has a subject, or each has a place, that the other does not name."""
        return any(
            ours and theirs and ours.isdisjoint(other.places) and theirs.isdisjoint(self.places)
            for ours, theirs in ((self.subject, other.subject), (self.locations, other.locations))
        )

    @cached_property
    def content(self) -> dict[str, float]:
        """What it is about: each stem, but for numbers, with its rarity."""
        return {w.stem: w.rarity for w in self.words if w.rarity and not self._is_amount(w)}

    @cached_property
    def times(self) -> set[str]:
        """The years and months that it names."""
        month = traits.MONTH | traits.CAPITALIZED
        return {
            w.folded[:4] if w.is_number else w.folded[:3]
            for w in self.words
            if w.traits & traits.YEAR or w.traits & month == month
        }

    @cached_property
    def weekdays(self) -> set[str]:
        return {word.folded for word in self.words if word.traits & traits.DAY}

    @cached_property
    def pairs(self) -> set[tuple[str, str]]:
        """Each two words of its content that follow one another."""
        return set(pairwise(word.stem for word in self.words if word.stem in self.content))

    @cached_property
    def denials(self) -> list[Denial]:
        found = [*self._negations(), *self._denying_verbs()]

        def undo_each_other(place: int, other: int) -> bool:
            """As in "has not ruled out" and "refused to postpone", which deny nothing."""
            in_one_clause = self.words[place].clause == self.words[other].clause
            return 0 < abs(place - other) <= 2 and in_one_clause

        return [
            denial
            for denial in found
            if not any(undo_each_other(denial.place, other.place) for other in found)
        ]

    @cached_property
    def opposites(self) -> dict[str, int]:
        """The stems that its words contradict, such as "rose" for "fell", and by which word."""
        opposed, prefix = self.language.contrary_stems, self.language.negative_prefix
        found = {stem: at for own, at in self.places.items() for stem in opposed.get(own, ())}
        for at in self.places.values():
            root = self.words[at].folded.removeprefix(prefix or "")
            if _SHORTEST_ROOT <= len(root) < len(self.words[at].folded):
                found[self.language.stem(root)] = at
        # A sentence with "rose" and "fell" in it contradicts neither.
        mixed = {at for stem, at in found.items() if stem in self.places}
        return {stem: at for stem, at in found.items() if at not in mixed}

    def is_denied(self, place: int) -> bool:
        stem = self.words[place].stem
        return any(stem in denial.stems and denial.place != place for denial in self.denials)

    def clause_of(self, place: int) -> dict[str, float]:
        """The part of `content` that is in one clause with a word."""
        clause = self.words[place].clause
        return {
            w.stem: w.rarity for w in self.words if w.clause == clause and w.stem in self.content
        }

    def is_doubted(self, place: int) -> bool:
        """Whether the word is only supposed or asked."""
        clause, doubts = self.words[place].clause, self.language.doubts
        before = (w for w in self.words[: place + 2] if w.clause == clause)
        return "?" in self.text or any(
            (w.folded in doubts and not w.traits & traits.CAPITALIZED) or w.folded == "if"
            for w in before
        )

    def around(self, place: int) -> dict[str, float]:
        """The stems of the sentence, each weighed by its rarity and its nearness to a word."""
        near: dict[str, float] = {}
        for side in (self.words[:place][::-1], self.words[place + 1 :]):
            nearness, clause = 1.0, self.words[place].clause
            for word in side:
                nearness, clause = nearness * _NEARNESS ** abs(word.clause - clause), word.clause
                if word.stem in self.content:
                    near[word.stem] = max(near.get(word.stem, 0), nearness * word.rarity)
                    nearness *= _NEARNESS
        return near

    def _negations(self) -> Iterator[Denial]:
        idioms = self.language.after_empty_negations
        for place, word in enumerate(self.words):
            if word.traits & traits.NEGATION:
                following = self.words[place + 1 : place + 2]
                if not any(w.folded in idioms for w in following):
                    yield Denial(place, self._denied(place, place + 1), is_negation=True)

    def _denying_verbs(self) -> Iterator[Denial]:
        if not self.language.denies:
            return
        for match in self.language.denies.finditer(self.language.lower(self.text)):
            inside = [
                at for at, w in enumerate(self.words) if match.start() <= w.start < match.end()
            ]
            if inside:
                has_particle = len(inside) == 2 and not self.words[inside[1]].rarity  # "ruled out"
                end = inside[0] + (2 if has_particle else 1)
                yield Denial(inside[0], self._denied(inside[0], end), is_negation=False)

    def _is_amount(self, word: Word) -> bool:
        return word.folded in self.language.scales or (
            word.is_number and not word.traits & traits.YEAR
        )

    def _denied(self, place: int, end: int) -> tuple[str, ...]:
        """The words that follow in its clause or, in "the plan was dropped", those before."""
        following = tuple(self._content_stems(self.words[end:], place))
        passive = (
            place
            and self.words[place - 1].folded in self.language.passives
            and not self.words[place].traits & traits.NEGATION
        )
        if following and not passive:
            return following[:_DENIED_WORDS]
        return tuple(self._content_stems(self.words[:place][::-1], place))[:_DENIED_WORDS]

    def _content_stems(self, words: list[Word], place: int) -> Iterator[str]:
        for word in words:
            if word.clause != self.words[place].clause:
                break
            if word.rarity:
                yield word.stem
