"""A mail thread's brief: what was decided in the end, and not the plan that was given up."""

import re
from dataclasses import dataclass

import numpy as np

from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Bools, of_previous, relative
from nutgraf.styles.general import GeneralBrief, GeneralScoring
from nutgraf.text import traits

_MOST_READ = 500  # the latest sentences, for what they call off
_CLAUSE_BREAK = re.compile(r"[,;:–—]")


@dataclass(frozen=True)
class ThreadScoring(GeneralScoring):
    """No corpus of threads was at hand, so these were set by reading."""

    content_weight: float = 0.4
    worth_weight: float = 0.3
    topic_bonus: float = 1
    decision_bonus: float = 0
    sentence_penalty: float = 8
    late_bonus: float = 5
    specific_bonus: float = 5
    """For a number, a day or a name."""
    last_decision_bonus: float = 30
    cancellation_bonus: float = 10
    overtaken_penalty: float = 12
    """For a proposal or a decision from before the last decision."""
    given_up_penalty: float = 60


class ThreadBrief(GeneralBrief):
    scoring: ThreadScoring = ThreadScoring()

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        corpus = self.corpus
        tokens = self.corpus.tokens
        scoring = self.scoring
        self._time = corpus.analysis.times.rank[corpus.sentences.source]
        is_name = tokens.has(traits.CAPITALIZED) & ~tokens.has(traits.STOP)
        is_inside = ~of_previous(tokens.ends_a_text, True)
        self._names = is_name & np.isin(tokens.stem, tokens.stem[is_name & is_inside])
        specific = tokens.texts_with(traits.DIGITS | traits.NUMBER_WORD | traits.DAY)
        specific |= tokens.count(self._names) > 0
        asks = self._cues["asks"] > 0
        proposes = self._cues["proposes"] > 0
        decides = self._cues["decides"] > 0
        cancels, given_up = self._cancellations(~asks)
        self._decision = self._last_decision(decides & ~given_up, proposes & ~given_up, specific)
        is_earlier = self._time < self._time[self._decision].max(initial=-1)
        self._bonuses += (
            scoring.late_bonus * relative(self._time)
            + scoring.specific_bonus * specific
            + scoring.last_decision_bonus * self._decision
            + scoring.cancellation_bonus * cancels
            - scoring.overtaken_penalty * ((proposes | decides) & ~self._decision & is_earlier)
            - scoring.given_up_penalty * given_up
        )

    def _cancellations(self, is_statement: Bools) -> tuple[Bools, Bools]:
        """Sentences such as "Lisbon is off", and the earlier ones that count on what they name."""
        corpus = self.corpus
        tokens = corpus.tokens
        calls_off = corpus.language.calls_off
        cancels = np.zeros(len(self._time), dtype=bool)
        given_up = np.zeros(len(self._time), dtype=bool)
        if not calls_off:
            return cancels, given_up
        latest = np.argsort(self._time, kind="stable")[-_MOST_READ:]
        for row in latest[is_statement[latest]].tolist():
            text = corpus.language.fold(corpus.sentences.text(row))
            clauses = [clause for clause in _CLAUSE_BREAK.split(text) if calls_off.search(clause)]
            if not clauses:
                continue
            called_off = corpus.count_terms(clauses).indices
            names_it = tokens.count(self._names & np.isin(tokens.stem, called_off)) > 0
            counts_on_it = names_it & (self._time < self._time[row])
            cancels[row] = counts_on_it.any()
            given_up |= counts_on_it
        return cancels, given_up

    def _last_decision(self, decides: Bools, proposes: Bools, specific: Bools) -> Bools:
        """Its sentences and, where it says no more than "agreed", the proposal before it."""
        decision: Bools = decides & (self._time == self._time[decides].max(initial=-1))
        if decision.any() and not (decision & specific).any():
            stated = (proposes | decides) & specific & (self._time < self._time[decision].max())
            decision |= stated & (self._time == self._time[stated].max(initial=-1))
        return decision

    def order(self, rows: list[int], pool: Pool) -> list[int]:
        return sorted(rows, key=lambda row: (self._time[row], row))

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        return ["gives the last decision" if self._decision[row] else None for row in rows]
