"""A report's brief: what it found, across its sections, and not its foreword."""

from dataclasses import dataclass

import numpy as np

from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Floats, Ints
from nutgraf.styles.general import GeneralBrief, GeneralScoring
from nutgraf.text import traits


@dataclass(frozen=True)
class FindingsScoring(GeneralScoring):
    """No corpus of reports was at hand, so these were set by reading."""

    content_weight: float = 0.4
    worth_weight: float = 0.2
    topic_bonus: float = 3
    decision_bonus: float = 0
    sentence_penalty: float = 6
    finding_bonus: float = 6
    """For each of up to two words such as "declined"."""
    figure_bonus: float = 4
    summary_bonus: float = 6
    """Under a heading such as "Conclusions"."""
    preliminary_penalty: float = 40
    """Under one such as "Foreword", unless the query asks for what is there."""
    leaning_penalty: float = 8


class FindingsBrief(GeneralBrief):
    scoring: FindingsScoring = FindingsScoring()

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        corpus, tokens, scoring = self.corpus, self.corpus.tokens, self.scoring
        self._section, self._headings = corpus.sentences.outline
        preliminary, summary = (
            np.array([bool(pattern.search(h)) for h in self._headings])[self._section]
            for pattern in (corpus.language.preliminary_heading, corpus.language.summary_heading)
        )
        # A number that opens a sentence is its paragraph's.
        figures = tokens.has(traits.DIGITS) & ~tokens.has(traits.YEAR)
        figures &= np.arange(len(figures)) > tokens.starts[tokens.text]
        self._bonuses += (
            scoring.finding_bonus * np.minimum(tokens.count(tokens.has(traits.FINDING)), 2)
            + scoring.figure_bonus * (tokens.count(figures) > 0)
            + scoring.summary_bonus * summary
            - scoring.preliminary_penalty * preliminary * (1 - corpus.relevance**2)
            - scoring.leaning_penalty * corpus.analysis.leaning
        )

    def _topics(self) -> tuple[Ints, Floats]:
        return self._section, np.full(len(self._headings), self.scoring.topic_bonus)

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        headings = (self._headings[self._section[row]] for row in rows)
        return [f'speaks for the section "{heading}"' if heading else None for heading in headings]
