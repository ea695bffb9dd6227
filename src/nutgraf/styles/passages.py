"""The evidence for a query: the sentences likeliest to answer it, under their sources."""

import dataclasses

import numpy as np

from nutgraf.candidates.pool import Pool
from nutgraf.candidates.rules import leaning, names
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Floats, Ints, ratio
from nutgraf.selectors.problem import Pairs, Problem
from nutgraf.styles.coverage import Coverage
from nutgraf.weights.answers import answer_chances

# The objective is in hundredths of the chance that the summary holds the answer.
_QUERY_WORDS = 5  # for having them all
_PRICE = 0.002  # of a word, which keeps out what has no bearing at all
_CONTEXT = 0.05  # the share of a leaning sentence's worth that the one before it earns


class Passages(Coverage):
    opener_count = 0
    always_sifts = True

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._worth = 100 * answer_chances(task.corpus)

    def ranking(self, openers: list[int]) -> Floats:
        as_context = _CONTEXT * np.append(self._worth[1:], 0)
        return np.asarray((self._worth + as_context) / self.task.costs.clip(1))

    def objective(self, problem: Problem, rows: Ints, terms: Ints, pool: Pool) -> Problem:
        """Context is a bonus and not a need, so that it never crowds out the answer itself."""
        corpus = self.corpus
        asked = corpus.query_terms & corpus.terms.is_content_word
        rarity = asked / np.sqrt(corpus.document_frequency.clip(1))
        place = {row: index for index, row in enumerate(rows.tolist())}
        context = {
            (place[helpers[0]], place[row]): None
            for rule in (leaning, names)
            for row, _, helpers in rule.judge(corpus, list(place), ())
            if helpers and helpers[0] in place
        }
        first, second = np.array(list(context), dtype=int).reshape(-1, 2).T
        return dataclasses.replace(
            problem,
            weights=_QUERY_WORDS * ratio(rarity, rarity.sum())[terms],
            bonuses=(self._worth - _PRICE * corpus.lengths)[rows],
            pairs=problem.pairs.joined(Pairs(first, second, _CONTEXT * self._worth[rows[second]])),
        )

    def order(self, rows: list[int], opener: int | None) -> list[int]:
        """The likeliest source first, and each source's sentences in its own order."""
        source = self.corpus.sentences.source
        worth = np.bincount(source[rows], self._worth[rows])
        return sorted(rows, key=lambda row: (-worth[source[row]], row))

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        return [f"the chance that it answers the query is {self._worth[row]:.1f}%" for row in rows]
