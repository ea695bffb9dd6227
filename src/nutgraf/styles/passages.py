"""The evidence for a query: the sentences likeliest to answer it, under their sources."""

from dataclasses import dataclass, replace

import numpy as np

from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.pool import Pool
from nutgraf.candidates.rules import leaning, names
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Floats, Ints, ratio
from nutgraf.selectors.problem import Pairs, Problem
from nutgraf.styles.answers import overlaps
from nutgraf.styles.base import Style

_CERTAIN_ANSWER = 100  # what it earns, so that a sentence's worth is its chance in percent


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
        self._worth = _CERTAIN_ANSWER * task.corpus.answer_chances

    def ranking(self, openers: list[int]) -> Floats:
        as_context = self.scoring.context_share * np.append(self._worth[1:], 0)
        return np.asarray((self._worth + as_context) / self.task.costs.clip(1))

    def objective(self, candidates: Candidates) -> Problem:
        """Context is a bonus and not a need, so that it never crowds out the answer itself."""
        corpus = self.corpus
        scoring = self.scoring
        rows = candidates.rows
        asked = corpus.query_terms & corpus.terms.is_content_word
        rarity = asked / np.sqrt(corpus.document_frequency.clip(1))
        weights = scoring.query_words_bonus * ratio(rarity, rarity.sum())
        bonuses = (
            self._worth
            - scoring.word_penalty * corpus.lengths
            - scoring.stale_penalty * corpus.stale_answers
        )
        pairs = candidates.problem.pairs.joined(
            self._context(rows), overlaps(self.task, rows, _CERTAIN_ANSWER)
        )
        return replace(
            candidates.problem,
            weights=weights[candidates.terms],
            bonuses=bonuses[rows],
            pairs=pairs,
        )

    def _context(self, rows: Ints) -> Pairs:
        """A bonus for each row together with the one that explains its pronoun or its name."""
        place = {row: index for index, row in enumerate(rows.tolist())}
        bonuses = {}
        for rule in (leaning, names):
            for row, _, helpers in rule.judge(self.corpus, list(place), ()):
                if helpers and helpers[0] in place:
                    pair = (place[helpers[0]], place[row])
                    bonuses[pair] = self.scoring.context_share * self._worth[row]
        return Pairs.of(list(bonuses), np.array(list(bonuses.values())))

    def order(self, rows: list[int], pool: Pool) -> list[int]:
        """The likeliest source first, and each source's sentences in its own order."""
        source = self.corpus.sentences.source
        worth = np.bincount(source[rows], self._worth[rows])
        return sorted(rows, key=lambda row: (-worth[source[row]], row))

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        return [f"the chance that it answers the query is {self._worth[row]:.1f}%" for row in rows]
