"""A mail thread's brief: what was decided in the end, and not the plan that was given up."""

import re

import numpy as np

from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Bools, of_previous, relative
from nutgraf.styles.brief import BriefByBonuses
from nutgraf.text import traits

# In points. No corpus of threads was at hand, so these were set by reading, and are not fitted.
_CONTENT, _PRICE, _LATE, _SPECIFIC, _MATCHES_QUERY = 0.4, 4, 8, 3, 60
_DECISION, _BESIDE_IT, _CANCELS, _OVERTAKEN, _GIVEN_UP = 30, 4, 10, 12, 60
_MOST_READ = 500  # the latest sentences


class ThreadBrief(BriefByBonuses):
    def __init__(self, task: Task) -> None:
        super().__init__(task)
        corpus, tokens = task.corpus, task.corpus.tokens
        self._time = corpus.analysis.timeline.rank[corpus.sentences.source]
        self._read = np.argsort(self._time, kind="stable")[-_MOST_READ:].tolist()
        is_name = tokens.has(traits.CAPITALIZED) & ~tokens.has(traits.STOP)
        self._names = is_name & np.isin(
            tokens.stem, tokens.stem[is_name & ~of_previous(tokens.ends_a_text, True)]
        )
        specific = tokens.texts_with(traits.DIGITS | traits.NUMBER_WORD | traits.DAY)
        specific |= tokens.count(self._names) > 0
        asks = self._matching(re.compile(r"\?"))
        proposes = asks | self._matching(corpus.language.proposes)
        decides = self._matching(corpus.language.decides) & ~proposes
        cancels, given_up = self._cancellations(~asks)
        self._decision = self._last_decision(decides & ~given_up, proposes & ~given_up, specific)
        decided_at = self._time[self._decision].max(initial=-1)
        self._bonuses = (
            _LATE * relative(self._time)
            + _SPECIFIC * specific
            + _DECISION * self._decision
            + _BESIDE_IT * (self._time == decided_at)
            + _CANCELS * cancels
            - _OVERTAKEN * ((proposes | decides) & ~self._decision & (self._time < decided_at))
            - _GIVEN_UP * given_up
            - _PRICE
        )
        if corpus.matches_query:
            self._bonuses += _MATCHES_QUERY * corpus.relevance**2
        # The weights favour what is said first and most often, which is the first plan.
        self._content = _CONTENT * self.in_points(task.weights**0.25 * corpus.terms.is_content_word)

    def _matching(self, pattern: re.Pattern[str] | None) -> Bools:
        found = np.zeros(len(self._time), dtype=bool)
        for row in self._read:
            found[row] = bool(
                pattern
                and pattern.search(self.corpus.language.fold(self.corpus.sentences.text(row)))
            )
        return found

    def _cancellations(self, states: Bools) -> tuple[Bools, Bools]:
        """Sentences such as "Lisbon is off", and the earlier ones that count on what they name."""
        corpus, calls_off = self.corpus, self.corpus.language.calls_off
        cancels, given_up = np.zeros((2, len(self._time)), dtype=bool)
        for row in np.flatnonzero(self._matching(calls_off) & states).tolist():
            clauses = re.split(r"[,;:–—]", corpus.language.fold(corpus.sentences.text(row)))
            called_off = corpus.count_terms(
                [c for c in clauses if calls_off and calls_off.search(c)]
            ).indices
            naming = corpus.tokens.count(self._names & np.isin(corpus.tokens.stem, called_off)) > 0
            earlier = naming & (self._time < self._time[row])
            cancels[row], given_up = earlier.any(), given_up | earlier
        return cancels, given_up

    def _last_decision(self, decides: Bools, proposes: Bools, specific: Bools) -> Bools:
        """Its sentences and, where it says no more than "agreed", the proposal before it."""
        decision: Bools = decides & (self._time == self._time[decides].max(initial=-1))
        if decision.any() and not (decision & specific).any():
            stated = (proposes | decides) & specific & (self._time < self._time[decision].max())
            decision |= stated & (self._time == self._time[stated].max(initial=-1))
        return decision

    def order(self, rows: list[int], opener: int | None) -> list[int]:
        return sorted(rows, key=lambda row: (self._time[row], row))

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        return ["gives the last decision" if self._decision[row] else None for row in rows]
