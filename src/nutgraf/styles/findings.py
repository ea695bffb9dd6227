"""A report's brief: what it found, across its sections, and not its foreword."""

import numpy as np

from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.task import Task
from nutgraf.selectors.problem import Problem
from nutgraf.styles.brief import BriefByBonuses, with_topics
from nutgraf.text import traits

# In points. No corpus of reports was at hand, so these were set by reading, and are not fitted.
_A_SECTION = 5
_FINDING_WORD, _FIGURE, _IN_A_SUMMARY, _TOP_OF_SECTION, _MATCHES_QUERY = 6, 3, 6, 3, 40
_PRICE, _LEANING, _PERSONAL, _PRELIMINARY = 7, 8, 3, 40
_CONTENT = 0.5


class Findings(BriefByBonuses):
    def __init__(self, task: Task) -> None:
        super().__init__(task)
        corpus, tokens, language = task.corpus, task.corpus.tokens, task.corpus.language
        self._section, self._headings = corpus.sentences.outline
        preliminary, summary = (
            np.array([bool(pattern.search(h)) for h in self._headings])[self._section]
            for pattern in (language.preliminary_heading, language.summary_heading)
        )
        figures = tokens.has(traits.DIGITS) & ~tokens.has(traits.YEAR)
        top = np.arange(len(summary)) - np.searchsorted(self._section, self._section)
        self._bonuses = (
            _FINDING_WORD * np.minimum(tokens.count(tokens.has(traits.FINDING)), 2)
            + _FIGURE * (tokens.count(figures) > 0)
            + _IN_A_SUMMARY * summary
            + _TOP_OF_SECTION / (1 + top)
            - _PRICE
            - _LEANING * corpus.analysis.leaning
            - _PERSONAL * tokens.texts_with(traits.PERSONAL)
            - _PRELIMINARY * preliminary
        )
        if corpus.matches_query:
            self._bonuses += (_MATCHES_QUERY + _PRELIMINARY * preliminary) * corpus.relevance**2
        # The weights favour the top of a document, which a report spends on courtesies.
        flattened = task.weights**0.25 * corpus.terms.is_content_word
        flattened[: corpus.terms.stem_count] *= corpus.analysis.rarity
        self._content = _CONTENT * self.in_points(flattened)

    def scored(self, candidates: Candidates) -> Problem:
        problem = super().scored(candidates)
        return with_topics(
            problem, self._section[candidates.rows], [_A_SECTION] * len(self._headings)
        )

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        headings = (self._headings[self._section[row]] for row in rows)
        return [f'speaks for the section "{heading}"' if heading else None for heading in headings]
