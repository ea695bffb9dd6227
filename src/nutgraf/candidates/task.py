"""What every step is given."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.cues.answers import is_put_as_question
from nutgraf.candidates.marks import Marks, find_marks
from nutgraf.core.arrays import Bools, Floats, Ints, best_first
from nutgraf.core.tokenizer import count_tokens
from nutgraf.request.request import Request
from nutgraf.types.budget import Budget
from nutgraf.types.summary import as_line

_LIKELY_ANSWER = 0.15  # as a share of the likeliest one's chance
_MOST_ANSWERS = 6
_PRICE = 0.7  # of a word, as a share of the weight per word of the densest sentences


@dataclass(frozen=True, eq=False)
class Task:
    """One request on one text."""

    corpus: Corpus
    request: Request
    weights: Floats
    budget: Budget
    is_pile: bool = False
    """Whether it is of several stories, each of which will have a task of its own."""
    barred: Ints | None = None
    """For each sentence, any `Reason` that the caller has to leave it out."""

    @cached_property
    def is_timeline(self) -> bool:
        return not self.is_pile and self.request.is_timeline(self.corpus.analysis)

    @cached_property
    def is_dated(self) -> Bools:
        """Which sentences would stand in a timeline, and so after their date."""
        analysis = self.corpus.analysis
        in_timeline = np.full(len(analysis.sentences.sources), self.is_timeline)
        for story in analysis.stories if self.is_pile else ():
            in_timeline[story.sources] = story.is_running
        return np.asarray((in_timeline & (analysis.times.days > 0))[analysis.sentences.source])

    @cached_property
    def is_line(self) -> Bools:
        """Of those, the one that stands for each article."""
        is_line = np.zeros_like(self.is_dated)
        if self.is_dated.any():
            is_line[self.corpus.analysis.dated_lines.rows] = True
        return is_line & self.is_dated

    @cached_property
    def may_quote(self) -> Bools:
        """Prose takes no title, and a timeline nothing without a date."""
        return (
            self.is_dated if self.is_timeline else self.is_dated | ~self.corpus.sentences.is_title
        )

    def line(self, row: int) -> str:
        """The sentence as the summary's text has it."""
        table = self.corpus.sentences
        date = table.sources[table.source[row]].date if self.is_dated[row] else None
        return as_line(table.text(row), date)

    @cached_property
    def words(self) -> Ints:
        """In each such line."""
        return np.asarray(self.corpus.lengths + self.is_dated)

    def size(self, text: str) -> int:
        """In characters or tokens, whichever the budget is in."""
        tokenizer = self.request.tokenizer
        return len(text) if tokenizer is None else count_tokens(tokenizer, text)

    @property
    def counts_joined_text(self) -> bool:
        return self.budget.unit in ("characters", "tokens")

    def overflows(self, rows: list[int]) -> bool:
        """Whether these sentences, each within its share, exceed the budget once joined."""
        return self.overflows_with([self.line(row) for row in rows])

    def overflows_with(self, lines: list[str]) -> bool:
        if len(lines) < 2 or not self.counts_joined_text:
            return False
        return self.size("\n".join(lines)) > self.budget.amount

    @cached_property
    def overhead(self) -> int:
        """What a sentence costs beyond its own size: its line break, less any tokens that the
        tokenizer puts around every text. The last needs no break, so `room` has as much more."""
        if not self.counts_joined_text:
            return 0
        around = self.size("")
        return max(0, self.size("\n") - around) - around

    @cached_property
    def room(self) -> int:
        """The budget, in the terms of `costs`."""
        return int(self.budget.amount) + self.overhead

    @cached_property
    def costs(self) -> Ints:
        """Each sentence's share of the budget."""
        if self.counts_joined_text:
            lines = map(self.line, range(len(self.words)))
            return np.array([max(1, self.size(line) + self.overhead) for line in lines])
        return self.words if self.budget.unit == "words" else np.ones_like(self.words)

    @cached_property
    def fits(self) -> Bools:
        return self.costs <= self.room

    @cached_property
    def marks(self) -> Marks:
        return find_marks(self.corpus.sentences, self.corpus.language, self.may_quote, self.request)

    @cached_property
    def likely_answers(self) -> list[int]:
        """For a question, the sentences that may well answer it, likeliest first."""
        if not (self.request.selector.uses_weights and self.corpus.asks_question):
            return []
        query = self.corpus.cluster.query or ""
        if self.is_timeline and not is_put_as_question(query, self.corpus.language):
            return []  # a subject has its headlines
        chances = self.corpus.answer_chances
        return [
            row
            for row in best_first(chances)[:_MOST_ANSWERS].tolist()
            if chances[row] > _LIKELY_ANSWER * chances.max()
        ]

    @cached_property
    def weight_held(self) -> Floats:
        """The weight of each sentence's terms."""
        return np.asarray(self.corpus.terms.holds @ self.weights)

    def price_of_words(self, among: Bools) -> Floats:
        """What each sentence's words would buy elsewhere, among these sentences."""
        lengths = self.corpus.lengths
        return np.asarray(_PRICE * densest(self.weight_held, lengths, among) * lengths)


def densest(weight_held: Floats, lengths: Ints, among: Bools) -> float:
    """The mean weight per word of the ten densest of these sentences."""
    top = np.sort((weight_held / np.maximum(lengths, 1))[among])[-10:]
    return float(top.mean()) if len(top) else 0.0
