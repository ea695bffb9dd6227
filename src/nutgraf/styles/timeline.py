"""A timeline: how the story began, its main turns and where it stands, in a dated line for each."""

from dataclasses import dataclass, replace

import numpy as np

from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Bools, Floats, ratio, relative
from nutgraf.core.csr import with_values
from nutgraf.selectors.problem import Group, Pairs, Problem
from nutgraf.styles.base import Style
from nutgraf.styles.brief import place_among, with_topics
from nutgraf.text.words import words_to_an_english_word

_NO_LINE = -1  # for an article with no date, or with only a label for a title
_USUAL_WORDS = 100
_LEAST_SHARED_CHANCE = 0.02  # below which two lines are not worth a pair in the Problem
_LEAST_NEWS = 0.1  # in a word with no burst
_OUTCOME = 0.5  # as a share of the likeliest line's chance, from which `why` says so


@dataclass(frozen=True)
class TimelineScoring:
    """In events: a line that is sure to report one is worth 1. They were chosen on the training
    stories."""

    outcome_bonus: float = 1.0
    """Times the square of its chance, as a share of the likeliest line's."""
    beginning_bonus: float = 0.3
    """The share by which a line of the first day has its worth raised."""
    line_penalty: float = 0.3
    """In 100 words. A line must be worth more than this, so a timeline stops short."""
    repeat_penalty: float = 1.0
    """Times the chance that two lines tell one event, and the worth of the lesser."""
    toll_bonus: float = 0.6
    """Once, for the death toll as it stands. The first report's is far too low."""
    content_weight: float = 0.1
    """What the heaviest line's words are worth. Each counts once."""
    off_query_share: float = 0.5
    """What is left of a line's worth if it has no word of the query."""
    query_bonus: float = 2.0
    """The share that is added for the best match."""
    below_penalty: float = 0.45
    """In an editor's shortlist, for a first sentence beside its headline."""
    answer_bonus: float = 10
    """Times the chance that it answers the question."""
    turn_penalty: float = 0.1
    """In the ranking, for each better line of the same day."""


class Timeline(Style):
    scoring = TimelineScoring()

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._developments = self.corpus.analysis.developments
        lines = self._developments.lines
        sources = self.corpus.sentences.source
        line_of_source = np.full(sources.max() + 1, _NO_LINE)
        line_of_source[lines.sources] = np.arange(len(lines.sources))
        self._line = line_of_source[sources]
        """For each sentence, the number of its article's line."""
        self._has_last_toll = self._developments.has_last_toll[self._line] & task.is_line
        self._events = self._developments.event_chances
        self._outcomes = relative(self._developments.outcome_chances)
        self._worth = self._worth_of_lines()[self._line]
        self._worth[self._line == _NO_LINE] = 0
        self._worth[~task.is_line] /= 2  # a name is better mentioned by a headline
        if task.likely_answers:
            self._worth += self.scoring.answer_bonus * self.corpus.answer_chances

    def _worth_of_lines(self) -> Floats:
        scoring = self.scoring
        first_day = self._developments.cues["first_day"]
        # A few articles show little of what matters, and the best of them will have to do.
        worth = relative(self._events) * (1 + scoring.beginning_bonus * first_day)
        worth += scoring.outcome_bonus * self._outcomes**2
        return np.asarray(self._towards_the_query(worth) * self._share_unread())

    def _towards_the_query(self, worth: Floats) -> Floats:
        """The events that match count for more. Where only a few lines match, so does any line."""
        lines = self._developments.lines
        match = self.corpus.match
        of_article = np.zeros(len(lines.rows) + 1)  # the last is for `_NO_LINE`
        np.maximum.at(of_article, self._line, match)
        of_line = relative(np.maximum(match[lines.rows], of_article[:-1] / 2)) ** 2
        if not of_line.any():
            return worth
        factor = self.scoring.off_query_share + self.scoring.query_bonus * of_line
        return np.asarray(worth * factor + ratio(of_line, of_line.sum()))

    def _share_unread(self) -> Floats:
        """Of each line's news, by the burst of its words. A text can have told only what came
        before it."""
        read = self.corpus.already_read
        bursts = self._developments.bursts
        news = with_values(bursts, bursts.data + _LEAST_NEWS)
        is_known = read.has_term[self.corpus.analysis.words.terms]
        known = ratio(news @ is_known, news.sum(axis=1))
        return np.asarray(1 - known * (self._developments.lines.moments <= read.latest + 1))

    def ranking(self, openers: list[int]) -> Floats:
        """The days take turns, so that the busiest does not fill the pool."""
        day = self.corpus.analysis.times.days[self.corpus.sentences.source]
        worth = self._worth + self.scoring.toll_bonus * self._has_last_toll
        turn = place_among(day, worth * self.task.is_line)
        return np.asarray(worth - self.scoring.turn_penalty * np.log2(1 + turn))

    def merit(self, openers: list[int]) -> Floats:
        """A first sentence is offered soon after its headline."""
        lines = self._developments.lines
        of_lines = self.ranking(openers)[lines.rows]
        merit = np.zeros(len(self._line))
        merit[lines.below] = of_lines - self.scoring.below_penalty
        merit[lines.rows] = of_lines
        return merit

    def offered_to_an_editor(self, candidates: Bools) -> Bools:
        lines = self._developments.lines
        offered = candidates.copy()
        offered[lines.below] |= candidates[lines.rows] & self.task.fits[lines.below]
        offered[self.task.marks.dropped] = False
        return offered

    def objective(self, candidates: Candidates) -> Problem:
        problem = candidates.problem
        rows = candidates.rows
        content = ratio(problem.weights, (problem.holds @ problem.weights).max())
        same = self._developments.same_event_chances(self._line[rows], self._line[rows])
        worth = self._worth[rows]
        roominess = self._roominess()
        problem = replace(
            problem,
            weights=self.scoring.content_weight * content,
            bonuses=worth - self.scoring.line_penalty / roominess,
            pairs=problem.pairs.joined(self._repeats(same**roominess, worth)),
        )
        toll_topic = np.where(self._has_last_toll[rows], 0, -1)
        problem = with_topics(problem, toll_topic, [self.scoring.toll_bonus])
        return problem.with_groups(Group(tuple(range(len(rows))), least=1))

    def _roominess(self) -> float:
        """1 for the usual budget and a long story. With more room, or less to tell, lesser events
        get in, and two lines must be more surely on one event to count as a repeat."""
        words = self.task.budget.rough_words
        all_lines = self.task.words[self._developments.lines.rows].sum()
        usual = _USUAL_WORDS * words_to_an_english_word(self.corpus.cluster.documents)
        roominess = float(max(1, words / min(usual, all_lines / 2)))
        # Whoever asks for so many lines would rather have a lesser event than fewer.
        return 2 * roominess if self.task.budget.unit == "sentences" else roominess

    def _repeats(self, same: Floats, worth: Floats) -> Pairs:
        first, second = np.triu(same > _LEAST_SHARED_CHANCE, 1).nonzero()
        lesser = np.minimum(worth[first], worth[second])
        penalties = self.scoring.repeat_penalty * same[first, second] * lesser
        return Pairs(first, second, -penalties.round(6))

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        return [self._why(row) for row in rows]

    def _why(self, row: int) -> str:
        if row in self.task.likely_answers:
            return "may answer the question"
        line = self._line[row]
        if line == _NO_LINE:
            return "was asked for"
        reason = f"the chance that it reports an event is {self._events[line]:.0%}"
        if self._outcomes[line] >= _OUTCOME:
            return f"{reason}, and it may be the outcome"
        return reason
