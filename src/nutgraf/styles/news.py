"""A news brief: one account, built on one article, with others' sentences where they bring a fact.

The numbers, in points, were fitted to blind readings of training clusters. docs/styles.md says how.
"""

import dataclasses

import numpy as np

from nutgraf.analysis.cues.figures import Figures
from nutgraf.analysis.cues.signals import Signals
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import Task
from nutgraf.compose.explanation import heaviest, spell
from nutgraf.core.arrays import Floats, Ints, below_diagonal
from nutgraf.core.sparse import columns_of, held_by
from nutgraf.models.linear import shipped
from nutgraf.selectors.problem import Group, Pairs, Problem
from nutgraf.styles.brief import Brief, rows_by, with_topics
from nutgraf.styles.sentence_worth import worth_cues

# Content. The squares of the words' weights single out what most people would mention.
_BIGRAMS, _WORDS, _KEY_WORDS = 0.55, 0.6, 0.45
_A_TOLL = 7
# A sentence earns its fitted worth, and pays a price and these for its cues.
_WORTH, _PRICE = 12, 7.5
_CUES = {"leans": -9, "quoted": -13, "speech": -2, "long": -9, "lead": -7}
# The opener earns its fitted score and these.
_OPENER_SCORE, _OPENER_CUES = 6, {"late": 7, "lead": 14}
# A sentence that follows the one before it in its article reads on, and may lean on it.
_FOLLOWS, _FOLLOWS_IF_LEANING = 2.5, 7
# Each further article has a fee. Its sentences pay for leaning, for a weekday that is not the
# opener's, for looking ahead from an earlier day, and for the logarithm of the days between.
_FEE = 4.5
_OUTSIDE_LEANING, _OTHER_WEEKDAY, _STALE_FORECAST, _DAYS_APART = 8, 5, 12, 1.1
_LONGEST_GAP = 365
_BEFORE_THE_OPENER = 40  # in its own article
# Two sentences pay for their cosine above this floor. In a long summary an echo is lost.
_ECHO, _ECHO_FLOOR, _MOST_ROWS_FOR_ECHOES = 15, 0.25, 1000


class StoryBrief(Brief):
    opener_count = 7
    pool_budgets = 11

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._cues = worth_cues(task.corpus, task.weights)
        self._worth = shipped("worth").logits(self._cues)
        if not np.count_nonzero(
            task.corpus.analysis.timeline.days
        ):  # the order given is weaker evidence
            self._cues["late"] = self._cues["late"] / 2
        self._figures = task.corpus.analysis.derived(Figures)
        self._source = task.corpus.sentences.source
        self._fitted_as_opener = _OPENER_SCORE * shipped("opener").logits(self._cues)
        self._as_opener = self._sum(_OPENER_CUES)

    def _sum(self, factors: dict[str, int]) -> Floats:
        return np.asarray(sum(factor * self._cues[name] for name, factor in factors.items()))

    def opener_scores(self) -> Floats:
        return np.asarray(self._fitted_as_opener + self._as_opener / 2)

    def ranking(self, openers: list[int]) -> Floats:
        has_opener = np.zeros(len(self.corpus.sentences.sources))
        has_opener[self._source[openers]] = 1
        dense = 0.3 * self._cues["words_a_word"] - 0.1 * self._cues["length"]
        return np.asarray(self._worth + dense + 0.15 * has_opener[self._source])

    def priced(self, problem: Problem, rows: Ints, terms: Ints, pool: Pool) -> Problem:
        weights, is_word = self.task.weights, self.corpus.terms.is_content_word
        content = (
            _BIGRAMS * self.in_points(weights * self.corpus.is_bigram)
            + _WORDS * self.in_points(weights * is_word)
            + _KEY_WORDS * self.in_points(weights**2 * is_word)
        )
        bonuses = (_WORTH * self._worth - _PRICE + self._sum(_CUES))[rows]
        # Where there is little text, no one article can tell the story.
        choosiness = min(1.0, 1.05 - self.share_of_text()) ** 4
        pairs = [self._neighbours(rows), self._echoes(rows)]
        if pool.openers:
            openers = rows.searchsorted(pool.openers)
            scores = (self._fitted_as_opener + self._as_opener)[pool.openers]
            bonuses[openers] += scores - min(scores.tolist())
            pairs.append(self._with_openers(rows, openers, choosiness))
        articles = rows_by(self._source[rows])
        fees = tuple(Group(article, _FEE * choosiness) for article in articles if len(articles) > 1)
        problem = dataclasses.replace(
            problem,
            weights=content[terms],
            bonuses=bonuses,
            pairs=problem.pairs.joined(*pairs),
            groups=problem.groups + fees,
        )
        has_toll = [bool(self._figures.tolls(row)) for row in rows.tolist()]
        return with_topics(problem, np.array(has_toll) - 1, [_A_TOLL]) if any(has_toll) else problem

    def _neighbours(self, rows: Ints) -> Pairs:
        source = self._source[rows]
        first = ((rows[1:] == rows[:-1] + 1) & (source[1:] == source[:-1])).nonzero()[0]
        values = _FOLLOWS + _FOLLOWS_IF_LEANING * self._cues["leans"][rows[first + 1]]
        return Pairs(first, first + 1, values)

    def _echoes(self, rows: Ints) -> Pairs:
        if len(rows) > _MOST_ROWS_FOR_ECHOES:
            return Pairs()
        excess = self.corpus.analysis.derived(Signals).vectors.products(rows) - _ECHO_FLOOR
        first, second = below_diagonal(excess > 0)[::-1]
        return Pairs(first, second, (-_ECHO * excess[first, second]).round(6))

    def _with_openers(self, rows: Ints, openers: Ints, choosiness: float) -> Pairs:
        """What each sentence is worth after each opener."""
        source = self._source[rows]
        own = source == source[openers, None]
        values = -float(_BEFORE_THE_OPENER) * (own & (rows < rows[openers, None]))
        if np.count_nonzero(own) < own.size:
            values += ~own * (choosiness * self._from_outside(rows, openers))
        values[:, openers] = 0
        opener, other = values.nonzero()
        return Pairs(openers[opener], other, values[opener, other])

    def _from_outside(self, rows: Ints, openers: Ints) -> Floats:
        """Openers by rows: what each row would pay if it came from another article."""
        cues, days = self._cues, self.corpus.analysis.timeline.days
        time = (days if days.all() else self._figures.recency)[self._source[rows]]
        later = time - time[openers, None]
        return np.asarray(
            -_OUTSIDE_LEANING * cues["leans"][rows]
            - _OTHER_WEEKDAY * cues["day"][rows] * (later != 0)
            - _STALE_FORECAST * cues["future"][rows] * (later < 0)
            - _DAYS_APART * np.log1p(np.minimum(np.abs(later), _LONGEST_GAP))
        )

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        if opener is None:
            return [None] * len(rows)
        main = "the main article" if len(self.corpus.cluster.documents) > 1 else "the story"
        return [
            "opens the story" if row == opener
            else f"goes on with {main}" if self._source[row] == self._source[opener]
            else self._facts_brought(row, rows)
            for row in rows
        ]  # fmt: skip

    def _facts_brought(self, row: int, rows: list[int]) -> str:
        """The heaviest words that no other sentence has, and how many articles report each."""
        corpus, terms = self.corpus, self.corpus.terms
        words = columns_of(terms.content_words, row)
        words = words[~held_by(terms.content_words, set(rows) - {row})[words]]
        total = len(corpus.cluster.documents)
        facts = [
            f'"{spell(corpus, word, row)}" (in {corpus.document_frequency[word]} of {total})'
            for word in heaviest(corpus, self.task.weights, words, 3)
        ]
        brings = f"alone brings {', '.join(facts)}" if facts else "introduces the next"
        return f"from another article, and {brings}"
