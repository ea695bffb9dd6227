"""A news brief: one account, built on one article, with facts from the others."""

from dataclasses import dataclass, replace

import numpy as np

from nutgraf.analysis.cues.overtaken import runs_for_months
from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.task import Task
from nutgraf.compose.explanation import heaviest, spell
from nutgraf.core.arrays import Floats, Ints, relative
from nutgraf.core.csr import columns_of, held_by, row_products
from nutgraf.models.linear import shipped
from nutgraf.selectors.problem import Group, Pairs, Problem
from nutgraf.styles.answers import overlaps
from nutgraf.styles.brief import Brief, rows_by, with_topics
from nutgraf.styles.sentence_worth import worth_cues

_LONGEST_GAP = 365  # days; a longer one reads no worse
_MOST_ROWS_FOR_ECHOES = 1000  # in a summary so long, an echo goes unnoticed
_FACTS_NAMED = 3  # in the one line that explains a sentence


@dataclass(frozen=True)
class NewsScoring:
    """In points. They were chosen by blind readings of training clusters: see docs/styles.md."""

    # Content, which counts once however many sentences hold it.
    bigram_weight: float = 0.55
    word_weight: float = 0.6
    key_word_weight: float = 0.45
    """For the squares of the words' weights, which single out what most people would mention."""
    toll_bonus: float = 7
    """For giving the number of dead, injured or missing."""

    # Each sentence.
    worth_weight: float = 12
    """Times its fitted worth, which is from about 0 to 1."""
    sentence_penalty: float = 7.5
    leaning_penalty: float = 9
    quotation_penalty: float = 13
    speech_penalty: float = 2
    long_penalty: float = 9
    lead_penalty: float = 7
    """For an article's first sentence, which restates the story."""

    overtaken_penalty: float = 30
    """For looking ahead to what a later article has probably settled."""
    overtaken_opener_penalty: float = 30
    """The same again for the opening sentence, which sets the time of the whole."""

    answer_bonus: float = 600
    """Times the chance that it answers the question."""

    # The opening sentence.
    opener_weight: float = 6
    """Times its fitted score."""
    central_opener_bonus: float = 12
    """Times its article's likeness to the others. A side story is seldom overtaken, so without
    this it would often open."""
    outcome_opener_bonus: float = 15
    """In a pile of many months, for the article that is likeliest to report the outcome."""
    late_opener_bonus: float = 7
    lead_opener_bonus: float = 14

    # Two sentences together.
    adjacency_bonus: float = 2.5
    """For neighbours in an article, which read on."""
    leaning_adjacency_bonus: float = 7
    echo_penalty: float = 15
    """Times their cosine above `echo_floor`."""
    echo_floor: float = 0.25

    # Drawing on articles other than the opener's.
    article_fee: float = 4.5
    outside_leaning_penalty: float = 8
    other_day_penalty: float = 5
    """For a word such as "Monday" or "today", in an article of another day."""
    stale_forecast_penalty: float = 12
    """For looking ahead, in an article of an earlier day."""
    days_apart_penalty: float = 1.1
    """Times the logarithm of the days between the articles."""

    # The order in which sentences enter the pool, on the scale of the fitted worth.
    rank_density: float = 0.3
    rank_length: float = 0.1
    rank_with_opener: float = 0.15


class NewsBrief(Brief):
    opener_count = 7
    scoring = NewsScoring()

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        scoring = self.scoring
        cues = worth_cues(task.corpus, task.weights)
        self._cues = cues
        self._source = task.corpus.sentences.source
        overtaken = task.corpus.analysis.overtaken
        # A query asks for what bears on it, however long ago that was.
        self._overtaken = overtaken.by_a_report if task.corpus.matches_query else overtaken.in_all
        self._worth = shipped("worth").logits(cues)
        self._fitted_as_opener = (
            scoring.opener_weight * shipped("opener").logits(cues)
            + scoring.central_opener_bonus * cues["document_central"]
            + scoring.outcome_opener_bonus * self._outcomes()
            - scoring.overtaken_opener_penalty * self._overtaken
        )
        self._placed_as_opener = (
            scoring.late_opener_bonus * cues["late"] + scoring.lead_opener_bonus * cues["lead"]
        )

    def _outcomes(self) -> Floats:
        """For each sentence, its article's claim to tell how a story of many months ended."""
        analysis = self.corpus.analysis
        of_article = np.zeros(len(analysis.sentences.sources))
        is_long = runs_for_months(analysis.times.days)
        if is_long and not self.corpus.matches_query and len(analysis.dated_lines.rows):
            chances = analysis.developments.outcome_chances
            of_article[analysis.dated_lines.sources] = is_long * relative(chances)
        return of_article[self._source]

    def opener_scores(self) -> Floats:
        return np.asarray(self._fitted_as_opener + self._placed_as_opener / 2)

    def ranking(self, openers: list[int]) -> Floats:
        scoring = self.scoring
        cues = self._cues
        return np.asarray(
            self._worth
            + scoring.rank_density * cues["words_a_word"]
            - scoring.rank_length * cues["length"]
            + scoring.rank_with_opener * np.isin(self._source, self._source[openers])
        )

    def merit(self, openers: list[int]) -> Floats:
        return self._worth

    def scored(self, candidates: Candidates) -> Problem:
        problem = candidates.problem
        rows = candidates.rows
        openers = candidates.pool.openers
        bonuses = self._sentence_bonuses() + self._opener_bonuses(openers)
        pairs = [self._adjacency(rows), self._echoes(rows), self._after_openers(rows, openers)]
        if self.corpus.asks_question:
            pairs.append(overlaps(self.task, rows, self.scoring.answer_bonus))
        problem = replace(
            problem,
            weights=self._content()[candidates.terms],
            bonuses=bonuses[rows],
            pairs=problem.pairs.joined(*pairs),
            groups=problem.groups + self._article_fees(rows),
        )
        has_toll = self.corpus.analysis.figures.has_toll[rows]
        if not has_toll.any():
            return problem
        return with_topics(problem, np.where(has_toll, 0, -1), [self.scoring.toll_bonus])

    def _content(self) -> Floats:
        """What each term is worth."""
        scoring = self.scoring
        weights = self.task.weights
        terms = self.corpus.terms
        return np.asarray(
            scoring.bigram_weight * self.in_points(weights * terms.is_bigram)
            + scoring.word_weight * self.in_points(weights * terms.is_content_word)
            + scoring.key_word_weight * self.in_points(weights**2 * terms.is_content_word)
        )

    def _sentence_bonuses(self) -> Floats:
        """What each sentence of the text earns, whatever is chosen with it."""
        scoring = self.scoring
        cues = self._cues
        corpus = self.corpus
        return np.asarray(
            scoring.worth_weight * self._worth
            + scoring.answer_bonus * (corpus.answer_chances if corpus.asks_question else 0)
            - scoring.sentence_penalty
            - scoring.leaning_penalty * cues["leans"]
            - scoring.quotation_penalty * cues["quoted"]
            - scoring.speech_penalty * cues["speech"]
            - scoring.long_penalty * cues["long"]
            - scoring.lead_penalty * cues["lead"]
            - scoring.overtaken_penalty * self._overtaken
        )

    def _opener_bonuses(self, openers: list[int]) -> Floats:
        """For each sentence of the text, how much better it opens than the worst of the openers."""
        bonuses = np.zeros(len(self._source))
        scores = (self._fitted_as_opener + self._placed_as_opener)[openers]
        bonuses[openers] = scores - scores.min(initial=np.inf)
        return bonuses

    def _adjacency(self, rows: Ints) -> Pairs:
        """A bonus for each two rows that are neighbours in an article."""
        scoring = self.scoring
        are_neighbours = (np.diff(rows) == 1) & (np.diff(self._source[rows]) == 0)
        first = np.flatnonzero(are_neighbours)
        second = first + 1
        leans = self._cues["leans"][rows[second]]
        return Pairs(
            first, second, scoring.adjacency_bonus + scoring.leaning_adjacency_bonus * leans
        )

    def _echoes(self, rows: Ints) -> Pairs:
        """A penalty for each two rows that share rare words."""
        if len(rows) > _MOST_ROWS_FOR_ECHOES:
            return Pairs()
        vectors = self.corpus.analysis.vectors[rows]
        excess = row_products(vectors, vectors) - self.scoring.echo_floor
        first, second = np.triu(excess > 0, 1).nonzero()
        penalties = self.scoring.echo_penalty * excess[first, second]
        return Pairs(first, second, -penalties.round(6))

    def _after_openers(self, rows: Ints, openers: list[int]) -> Pairs:
        """A penalty for each opener and each row of another article, as it would read after it."""
        scoring = self.scoring
        cues = self._cues
        analysis = self.corpus.analysis
        places = rows.searchsorted(openers)
        source = self._source[rows]
        days = analysis.times.days if analysis.times.days.all() else analysis.figures.recency
        later = days[source] - days[source[places], None]  # openers by rows, as is all below
        penalties = (
            scoring.outside_leaning_penalty * cues["leans"][rows]
            + scoring.other_day_penalty * cues["day"][rows] * (later != 0)
            + scoring.stale_forecast_penalty * cues["future"][rows] * (later < 0)
            + scoring.days_apart_penalty * np.log1p(np.minimum(np.abs(later), _LONGEST_GAP))
        )
        penalties *= self._cohesion() * (source != source[places, None])
        penalties[:, places] = 0
        opener, other = penalties.nonzero()
        return Pairs(places[opener], other, -penalties[opener, other])

    def _article_fees(self, rows: Ints) -> tuple[Group, ...]:
        """A fee for each article that the summary draws on, if there are several."""
        articles = rows_by(self._source[rows])
        if len(articles) < 2:
            return ()
        fee = self.scoring.article_fee * self._cohesion()
        return tuple(Group(article, fee) for article in articles)

    def _cohesion(self) -> float:
        """How far to keep to one article, from 0 to 1. Where there is little text, no one article
        can tell the story."""
        return min(1.0, 1.05 - self.share_of_text()) ** 4

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        if opener is None:
            return [None] * len(rows)
        return [self._reason(row, rows, opener) for row in rows]

    def _reason(self, row: int, rows: list[int], opener: int) -> str:
        if row in self.task.likely_answers:
            return "may answer the question"
        if row == opener:
            return "opens the story"
        if self._source[row] != self._source[opener]:
            return self._facts_brought(row, rows)
        if len(self.corpus.cluster.documents) > 1:
            return "goes on with the main article"
        return "goes on with the story"

    def _facts_brought(self, row: int, rows: list[int]) -> str:
        """The heaviest words that no other sentence has, and how many articles report each."""
        corpus = self.corpus
        terms = self.corpus.terms
        words = columns_of(terms.content_words, row)
        words = words[~held_by(terms.content_words, set(rows) - {row})[words]]
        total = len(corpus.cluster.documents)
        named = heaviest(corpus, self.task.weights, words, _FACTS_NAMED)
        facts = [
            f'"{spelled}" (in {corpus.document_frequency[word]} of {total})'
            for word, spelled in zip(named, spell(corpus, named, row), strict=True)
        ]
        brings = f"alone brings {', '.join(facts)}" if facts else "introduces the next"
        return f"from another article, and {brings}"
