"""A report's brief: what it found, across its sections, and not its foreword."""

import re
from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Bools, Floats, Ints
from nutgraf.styles.general import GeneralBrief, GeneralScoring
from nutgraf.text import traits

_SENTENCES_AT_THE_TOP = 4  # a notice or two may stand above the definition
_WORDS_OF_A_SUBJECT = 10  # with which the definition starts
# "Mercury (planet) - Wikipedia" is about Mercury.
_AFTER_THE_SUBJECT = re.compile(r"\s[(|–—-].*")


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
    definition_bonus: float = 60
    """For the sentence that says what the subject is, unless a query asks for something else."""


class FindingsBrief(GeneralBrief):
    scoring: FindingsScoring = FindingsScoring()

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        corpus = self.corpus
        tokens = self.corpus.tokens
        scoring = self.scoring
        self._section, self._headings = corpus.sentences.outline
        preliminary = self._under(corpus.language.preliminary_heading)
        summary = self._under(corpus.language.summary_heading)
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
        self._definition = None if corpus.matches_query else _definition(corpus)
        if self._definition is not None:
            # The opening that defines a subject goes on to sum it up.
            in_opening = self._section == self._section[self._definition]
            self._bonuses[in_opening] += scoring.summary_bonus
            self._bonuses[self._definition] += scoring.definition_bonus

    def _under(self, heading: re.Pattern[str]) -> Bools:
        """Which sentences stand under such a heading."""
        matches = np.array([bool(heading.search(text)) for text in self._headings])
        return np.asarray(matches[self._section])

    def _topics(self) -> tuple[Ints, Floats]:
        return self._section, np.full(len(self._headings), self.scoring.topic_bonus)

    def why(self, rows: list[int], opener: int | None) -> list[str | None]:
        return [self._reason(row) for row in rows]

    def _reason(self, row: int) -> str | None:
        if row == self._definition:
            return "says what the subject is"
        heading = self._headings[self._section[row]]
        return f'speaks for the section "{heading}"' if heading else None


def _definition(corpus: Corpus) -> int | None:
    """The first sentence that starts with the title's subject, above any other heading. An
    encyclopedia's article or a manual opens so, and a report does not."""
    title = corpus.sentences.titles[0]
    named = corpus.analysis.tokenize([_AFTER_THE_SUBJECT.sub("", title)])
    stop_words = corpus.language.stop_words
    subject = {stem for stem in named.stems if stem not in stop_words} or set(named.stems)
    section, headings = corpus.sentences.outline
    tokens = corpus.tokens
    rows: list[int] = corpus.sentences.body.nonzero()[0][:_SENTENCES_AT_THE_TOP].tolist()
    for row in rows:
        if not subject or headings[section[row]] not in ("", title):
            break
        stems = tokens.stem[tokens.starts[row] : tokens.starts[row + 1]]
        opening = {tokens.stems[stem] for stem in stems[:_WORDS_OF_A_SUBJECT]}
        if len(subject & opening) >= len(subject) / 2:
            return row
    return None
