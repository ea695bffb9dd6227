"""The evidence for a query: the sentences likeliest to answer it, under their sources."""

from dataclasses import dataclass, replace

import numpy as np

from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.rules import leaning, names
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Floats, ratio
from nutgraf.selectors.problem import Pairs, Problem
from nutgraf.styles.answers import overlaps
from nutgraf.styles.base import Style


@dataclass(frozen=True)
class PassageScoring:
    """In hundredths of the chance that the summary holds the answer."""

    query_words_bonus: float = 5
    """For having all the words of the query."""
    word_penalty: float = 0.002
    """It keeps out what has no bearing at all."""
    stale_penalty: float = 100
    """For an outdated figure, where the question asks for one."""
    context_share: float = 0.05
    """The share of a leaning sentence's worth that the one before it earns."""


class Passages(Style):
    always_deduplicates = True
    scoring = PassageScoring()

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._worth = 100 * task.corpus.answer_chances

    def ranking(self, openers: list[int]) -> Floats:
        as_context = self.scoring.context_share * np.append(self._worth[1:], 0)
        return np.asarray((self._worth + as_context) / self.task.costs.clip(1))

    def objective(self, candidates: Candidates) -> Problem:
        """Context is a bonus and not a need, so that it never crowds out the answer itself."""
        corpus, problem, rows = self.corpus, candidates.problem, candidates.rows
        asked = corpus.query_terms & corpus.terms.is_content_word
        rarity = asked / np.sqrt(corpus.document_frequency.clip(1))
        place = {row: index for index, row in enumerate(rows.tolist())}
        context = {
            (place[helpers[0]], place[row]): self.scoring.context_share * self._worth[row]
            for rule in (leaning, names)
            for row, _, helpers in rule.judge(corpus, list(place), ())
            if helpers and helpers[0] in place
        }
        stale = self.scoring.stale_penalty * corpus.stale_answers
        return replace(
            problem,
            weights=self.scoring.query_words_bonus * ratio(rarity, rarity.sum())[candidates.terms],
            bonuses=(self._worth - self.scoring.word_penalty * corpus.lengths - stale)[rows],
            pairs=problem.pairs.joined(
                Pairs.of(list(context), np.array(list(context.values()))),
                overlaps(self.task, rows, 100),
            ),
        )

    def order(self, rows: list[int], pool: Pool) -> list[int]:
        """The likeliest source first, and each source's sentences in its own order."""
        source = self.corpus.sentences.source
        worth = np.bincount(source[rows], self._worth[rows])
        return sorted(rows, key=lambda row: (-worth[source[row]], row))

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        return [f"the chance that it answers the query is {self._worth[row]:.1f}%" for row in rows]
