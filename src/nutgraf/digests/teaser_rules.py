"""Which sentences a story of teasers may be told with, and the `Reason` against each of the rest.

These tests take the place of the reading rules in `candidates/rules/`. Those know nothing of a
headline above the text, and take a teaser with no full stop for a fragment.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.sentence_table import Kind
from nutgraf.candidates.marks import Marks
from nutgraf.candidates.reasons import Reason
from nutgraf.candidates.rules import leaning
from nutgraf.core.arrays import Bools, Ints, mask_of, of_previous
from nutgraf.digests.retelling import MILD, NO_NEWS, STRICT, TITLE_RETOLD, Price, retells_its_title
from nutgraf.digests.story_text import StoryText
from nutgraf.styles.teaser import TeaserRows
from nutgraf.text import traits
from nutgraf.text.furniture import is_pointer
from nutgraf.text.numbers import read_numbers
from nutgraf.text.sameness import repeats_more_than, restates_more_than
from nutgraf.text.titles import is_feature, is_report
from nutgraf.text.words import english_length
from nutgraf.types.documents import Document

_SHORTEST = 3  # words; "What's Changed" is only a label
_TOP_OF_ANOTHER = 3  # sentences
_PARTICULAR = traits.CAPITALIZED | traits.DIGITS | traits.NUMBER_WORD


@dataclass(frozen=True, kw_only=True)
class TeaserRules:
    """A limit of None does not apply."""

    # The main article.
    most_own_words: int | None
    """A teaser's end is seldom news."""
    retelling: Price
    """Where another outlet might tell it better. Elsewhere it is always mild."""
    restores_the_lead: bool
    """Whether a lead that says nothing new is told after all, so that additions may follow it."""

    # Another article. A single fact shows less of its event than a whole text does.
    least_score: float
    """Its pair score with the main one."""
    least_deeds: float
    """With less, two articles may have only a place or a person in common."""
    most_hours_behind: float
    """From then on, its facts may be out of date."""
    admits: Callable[[Document], bool]

    # An addition. It must say a good deal that is new, and little else, since every outlet opens
    # with the same news in other words.
    fewest_new_words: int
    needs_a_particular: bool
    """A new name or figure."""
    most_repeated: float
    """The share of its words that are told already."""
    most_in_titles: float | None
    """The same, with all the story's titles. They give its main news in many wordings."""
    most_of_the_headline: float | None
    """The share of the headline's words that it has."""
    most_leaning: float | None
    """The chance that it needs the sentence before it."""
    most_additions: int | None


USUAL = TeaserRules(
    most_own_words=60,
    retelling=STRICT,
    restores_the_lead=False,
    least_score=2.0,
    least_deeds=0.15,
    most_hours_behind=8,
    admits=is_report,
    fewest_new_words=6,
    needs_a_particular=True,
    most_repeated=0.25,
    most_in_titles=0.4,
    most_of_the_headline=TITLE_RETOLD,
    most_leaning=leaning.LIKELY,
    most_additions=2,
)
# Whoever names a budget wants it used, and will bear more repeating.
WITH_A_BUDGET = TeaserRules(
    most_own_words=None,
    retelling=MILD,
    restores_the_lead=True,
    least_score=1.0,
    least_deeds=0.1,
    most_hours_behind=24,
    admits=lambda document: not is_feature(document),
    fewest_new_words=4,
    needs_a_particular=False,
    most_repeated=0.45,
    most_in_titles=None,
    most_of_the_headline=None,
    most_leaning=None,
    most_additions=None,
)


class Neighbour(NamedTuple):
    """Another article on the main one's event."""

    source: int
    score: float
    """Their pair score."""
    deeds: float
    """Their cosine, but for their names."""


class Offer(NamedTuple):
    barred: Ints
    """A `Reason` for each row."""
    rows: TeaserRows


@dataclass(frozen=True, eq=False, kw_only=True)
class TeaserJudge:
    """Each test gives a `Reason` for each row, which is `NONE` where it finds nothing. One that is
    slow looks only `among` the rows that are still in question."""

    rules: TeaserRules
    text: StoryText
    corpus: Corpus
    main: int
    headline: str
    neighbours: list[Neighbour]
    is_lone: bool
    """Whether all the news is from one outlet, so that no other could tell it better."""
    no_news: Ints
    """The `Reason` of each row that was read, was corrected or is on another event."""
    fits: Bools | None
    """The rows that are within the budget, if one is named."""

    def offer(self, marks: Marks, may_mention: Bools) -> Offer:
        """The user's marks come last, so that they change no verdict on an unrelated sentence."""
        is_dropped = self._mask_of(marks.dropped)
        judged = self._without(is_dropped, self._verdicts())
        for_query = self._best_for_the_query(_passes(self._unusable) & ~is_dropped)
        is_offered = _passes(judged) | for_query | self._mask_of(marks.kept)
        spare = self._naming(marks, may_mention & ~is_dropped) & ~is_offered
        rows = TeaserRows(
            main=self.main,
            own=self._own(judged),
            for_query=for_query,
            spare=spare,
            read=self.text.is_read,
            most_additions=self.rules.most_additions,
            most_repeated=self.rules.most_repeated,
        )
        return Offer(_where(~is_offered & ~spare, judged), rows)

    def _without(self, is_dropped: Bools, verdicts: Ints) -> Ints:
        """What leans on a dropped sentence goes with it."""
        if not is_dropped.any():
            return verdicts
        judged = _first(_where(is_dropped, Reason.DROPPED), verdicts)
        judged = _first(judged, self._leans_on(is_dropped, self._own(judged)))
        return _first(judged, self._lacks_own_text(judged))

    def _verdicts(self) -> Ints:
        of_main = self._of_the_main_article()
        if not self.neighbours:  # as in most stories; `no_news` has barred every other source
            return of_main
        of_others = self._of_the_others(self._own(of_main))
        judged = np.where(self._is_main, of_main, of_others)
        if self.rules.restores_the_lead and self._lacks_own_text(judged).any():
            lead = np.flatnonzero(self._own(_first(self._unusable, self._patter)))[:1]
            judged = _where(~self._mask_of(lead.tolist()), judged)
        return _first(judged, self._lacks_own_text(judged))

    def _of_the_main_article(self) -> Ints:
        judged = self._unusable
        is_cut = self._mask_of([])
        if self.headline:  # without one, the first sentence takes its place
            cut = _first(self._patter, self._retells_the_title())
            judged = _first(judged, cut, self._says_no_more())
            is_cut = ~_passes(cut)
        is_cut |= self.no_news == Reason.OUTDATED_FIGURE
        if self.fits is not None:
            is_cut |= ~self.fits
        is_cut &= self.corpus.sentences.body
        judged = _first(judged, self._leans_on(is_cut, self._own(judged)))
        return _first(judged, self._past_the_top(self._own(judged)))

    def _of_the_others(self, own: Bools) -> Ints:
        judged = _first(self._unusable, self._is_far(), self._patter)
        if not _passes(judged).any():
            return judged
        judged = _first(judged, self._may_be_behind(_passes(judged)), self._adds_nothing(own))
        return _first(judged, self._leans(_passes(judged)))

    # Tests of any row.

    @cached_property
    def _unusable(self) -> Ints:
        """It is no news, or no prose."""
        table = self.corpus.sentences
        is_scrap = ~self.text.is_prose & ~table.is_title
        unusable = _first(self.no_news, _where(table.is_title, Reason.TITLE))
        if not is_scrap.any():
            return unusable
        pointers = [row for row in np.flatnonzero(is_scrap).tolist() if is_pointer(table.text(row))]
        return _first(
            unusable,
            _where(self._mask_of(pointers), Reason.POINTS_ELSEWHERE),
            _where(is_scrap & table.of_kind(Kind.FURNITURE), Reason.SIGN_OFF_OR_CAPTION),
            _where(is_scrap, Reason.FRAGMENT),
        )

    @cached_property
    def _patter(self) -> Ints:
        """A writer's chat with the reader: a question, or "we" and "you" with no name or figure."""
        tokens = self.corpus.tokens
        is_personal = tokens.has(traits.PERSONAL)
        if is_personal.any():
            is_personal &= ~self.corpus.analysis.quoted
        is_chat = (tokens.count(is_personal) > 0) & (tokens.count(self._particulars) == 0)
        return _first(
            _where(self.corpus.sentences.asks, Reason.QUESTION), _where(is_chat, Reason.CANNED)
        )

    # Tests of the main article's rows.

    def _retells_the_title(self) -> Ints:
        price = MILD if self.is_lone else self.rules.retelling
        return _where(retells_its_title(self.text, price), Reason.REPEAT)

    def _says_no_more(self) -> Ints:
        """It has no word beyond the headline's. One can be the news, as "convicted" or "not" is."""
        table = self.corpus.sentences
        tokens = self.corpus.tokens
        is_filler = tokens.has(traits.STOP) & ~tokens.has(traits.NEGATION)
        has_no_more = tokens.count(~self._tokens_said_in(self._is_headline) & ~is_filler) == 0
        is_headline = [table.text(row) == self.headline for row in range(len(table))]
        return _first(
            _where(has_no_more | is_headline, Reason.REPEAT),
            _where(self.corpus.lengths < _SHORTEST, Reason.FRAGMENT),
        )

    def _leans_on(self, is_cut: Bools, among: Bools) -> Ints:
        """It opens on a dangling word, and the sentence before it is gone."""
        found: list[int] = []
        for row in np.flatnonzero(among).tolist():
            follows_a_gap = row > 0 and (is_cut[row - 1] or row - 1 in found)
            if follows_a_gap and self._dangles(row):
                found.append(row)
        return _where(self._mask_of(found), Reason.DANGLING_OPENING)

    def _past_the_top(self, among: Bools) -> Ints:
        """The first sentence is told however long it is."""
        past = []
        if self.rules.most_own_words is not None:
            rows = np.flatnonzero(among)
            words = np.cumsum(
                [english_length(self.corpus.sentences.text(r)) for r in rows.tolist()]
            )
            past = rows[1:][words[1:] > self.rules.most_own_words].tolist()
        return _where(self._mask_of(past), Reason.LOW_SCORE)

    # Tests of the other articles' rows.

    def _is_far(self) -> Ints:
        """It is not at the top of a report that is near the main one, in event and in time."""
        rules = self.rules
        text = self.text
        earliest = text.times[self.main] - rules.most_hours_behind / 24
        near = [
            other.source
            for other in self.neighbours
            if other.score >= rules.least_score
            and other.deeds >= rules.least_deeds
            and rules.admits(text.articles[other.source].clean)
            and text.times[other.source] >= earliest
        ]
        if not near:
            return np.full_like(self.no_news, Reason.OTHER_SOURCE)
        return _first(
            _where(~np.isin(self.corpus.sentences.source, near), Reason.OTHER_SOURCE),
            _where(~text.top(_TOP_OF_ANOTHER), Reason.LOW_SCORE),
        )

    def _may_be_behind(self, among: Bools) -> Ints:
        """It awaits what may since have happened, or counts what the main article counts. Outlets
        count at different hours, so each toll is given once."""
        times = self.text.times
        tokens = self.corpus.tokens
        is_earlier = times[self.corpus.sentences.source] < times[self.main]
        awaits = is_earlier & tokens.texts_with(traits.FUTURE | traits.PENDING)
        numbers = list(read_numbers(tokens, self.corpus.language, among | self._is_main))
        given = {number.toll for number in numbers if self._is_main[number.row]} - {None}
        recounts = self._mask_of([number.row for number in numbers if number.toll in given])
        return _where(awaits | recounts, Reason.OUTDATED_FIGURE)

    def _adds_nothing(self, own: Bools) -> Ints:
        """It repeats the headline and the main article's `own` text, or has too little besides."""
        rules = self.rules
        tokens = self.corpus.tokens
        words = self.corpus.analysis.words.holds
        said = self._is_headline | own
        repeats = repeats_more_than(rules.most_repeated, words, said)
        if rules.most_in_titles is not None:
            with_titles = said | self.corpus.sentences.is_title
            repeats |= repeats_more_than(rules.most_in_titles, words, with_titles)
        if rules.most_of_the_headline is not None:
            repeats |= restates_more_than(rules.most_of_the_headline, words, self._is_headline)

        is_new = ~self._tokens_said_in(said) & ~tokens.has(NO_NEWS)
        is_thin = tokens.count(is_new) < rules.fewest_new_words
        is_thin |= tokens.texts_with(traits.PERSONAL)  # a writer's view, or a lone quotation
        if rules.needs_a_particular:
            is_thin |= tokens.count(is_new & self._particulars) == 0
        return _first(_where(repeats, Reason.REPEAT), _where(is_thin, Reason.LOW_SCORE))

    def _leans(self, among: Bools) -> Ints:
        """It would not be understood away from its article."""
        rows = np.flatnonzero(among).tolist()
        dangling = [r for r in rows if self._dangles(r)]
        referring = [row for row in rows if row not in dangling and self._may_refer_back(row)]
        return _first(
            _where(self._mask_of(dangling), Reason.DANGLING_OPENING),
            _where(self._mask_of(referring), Reason.DANGLING_REFERENCE),
        )

    def _may_refer_back(self, row: int) -> bool:
        corpus = self.corpus
        if corpus.positions[row] == 0:
            return False
        if corpus.language.dangling_opening is None:  # there is no telling
            return True
        if corpus.language.refers_back(corpus.sentences.text(row)):
            return True
        most = self.rules.most_leaning
        return most is not None and bool(corpus.analysis.leaning[row] > most)

    def _lacks_own_text(self, judged: Ints) -> Ints:
        """A headline never stands over another article's text alone."""
        return _where(_passes(judged) & ~self._own(judged).any(), Reason.OTHER_SOURCE)

    # What the user asks for.

    def _naming(self, marks: Marks, among: Bools) -> Bools:
        """The rows that name a thing to mention. Patter or a scrap will do only if nothing else
        names it."""
        found = []
        for naming in marks.naming.values():
            rows = [row for row in naming if among[row]]
            found += [
                row for row in rows if self.text.is_prose[row] and not self._patter[row]
            ] or rows
        return self._mask_of(found)

    def _best_for_the_query(self, among: Bools) -> Bools:
        corpus = self.corpus
        if not corpus.matches_query:
            return self._mask_of([])
        match = among * (corpus.answer_chances if corpus.asks_question else corpus.match)
        return self._mask_of([int(match.argmax())] if match.max() > 0 else [])

    # What the tests share.

    @cached_property
    def _is_main(self) -> Bools:
        return np.asarray(self.corpus.sentences.source == self.main)

    @cached_property
    def _is_headline(self) -> Bools:
        return self._is_main & self.corpus.sentences.is_title & bool(self.headline)

    @cached_property
    def _particulars(self) -> Bools:
        """The tokens that are names or figures."""
        tokens = self.corpus.tokens
        shape_tells = ~of_previous(tokens.ends_a_text, first=True) | tokens.has(traits.DIGITS)
        is_particular = tokens.has(_PARTICULAR) & ~tokens.has(NO_NEWS | traits.PERSONAL)
        return np.asarray(is_particular & shape_tells)

    def _dangles(self, row: int) -> bool:
        return self.corpus.language.opens_on_a_dangling_word(self.corpus.sentences.text(row))

    def _own(self, judged: Ints) -> Bools:
        """The main article's rows that pass."""
        return self._is_main & _passes(judged)

    def _tokens_said_in(self, rows: Bools) -> Bools:
        """The tokens whose word these rows have."""
        tokens = self.corpus.tokens
        return np.asarray(np.bincount(tokens.stem, rows[tokens.text])[tokens.stem] > 0)

    def _mask_of(self, rows: list[int]) -> Bools:
        return mask_of(rows, len(self.no_news))


def _where(holds: Bools, reason: Reason | Ints) -> Ints:
    return np.where(holds, np.asarray(reason, dtype=np.int8), 0)


def _first(*verdicts: Ints) -> Ints:
    """For each row, the first reason that any of these gives."""
    found = verdicts[0]
    for verdict in verdicts[1:]:
        found = np.where(found, found, verdict)
    return found


def _passes(verdict: Ints) -> Bools:
    return np.logical_not(verdict)
