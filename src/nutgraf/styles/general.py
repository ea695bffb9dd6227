"""The brief of text that is not news: what recurs and what was decided, from all through it."""

from dataclasses import dataclass, replace

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.analysis.cues.manner import manner_cues
from nutgraf.candidates.candidates import Candidates
from nutgraf.candidates.task import Task
from nutgraf.core.arrays import Cues, Floats, Ints, relative
from nutgraf.models.linear import shipped
from nutgraf.selectors.problem import Problem
from nutgraf.styles.brief import Brief, with_topics
from nutgraf.text import traits

_WORDS_FOR_A_TOPIC = 25  # of the budget: about one sentence
_LENGTH_SMOOTHING = 5  # words added to a length, so that a very short sentence does not seem dense


@dataclass(frozen=True)
class GeneralScoring:
    """In points. They were chosen on the training data."""

    content_weight: float = 0.7
    worth_weight: float = 1.0
    """For each word, times its sentence's fitted worth as a share of the best sentence's."""
    topic_bonus: float = 4
    """For the first sentence from each stretch of the text."""
    decision_bonus: float = 9
    sentence_penalty: float = 7
    hesitation_penalty: float = 2
    broken_penalty: float = 6
    dangling_penalty: float = 3
    query_bonus: float = 60
    """Times the square of its relevance."""
    answer_bonus: float = 100
    """Times the chance that it answers the question."""


def recurring_terms(corpus: Corpus) -> Floats:
    """Each term's weight: the more, the more sentences use it and the rarer its words. The learned
    weights favour the top of a text, which is where news has its point and others their
    courtesies."""
    terms = corpus.terms
    tokens = corpus.tokens
    stem_rarity = corpus.analysis.rarity * ~terms.is_stop[: terms.stem_count]
    stem_rarity[tokens.stem[tokens.has(traits.HESITATION)]] = -np.inf  # no term with "um" counts
    rarity = (stem_rarity[terms.first_stem] + stem_rarity[terms.last_stem]).clip(0)
    sentences_with_it = np.maximum(corpus.body @ terms.holds, 1)
    recurrence = np.log(sentences_with_it + 0.2) ** 2  # a term that is used once keeps a little
    return np.asarray(recurrence * np.sqrt(rarity))


def general_cues(corpus: Corpus, weights: Floats) -> Cues:
    """The inputs of the models "meeting-worth" and "review-worth"."""
    terms = corpus.terms
    words = corpus.lengths + _LENGTH_SMOOTHING
    return manner_cues(corpus.analysis) | {
        "words": relative(terms.holds @ (weights * terms.is_content_word) / words),
        "bigrams": relative(terms.holds @ (weights * terms.is_bigram) / words),
    }


class GeneralBrief(Brief):
    """It has no opening sentence, and goes mostly by a bonus for each sentence."""

    follows_weights = False
    scoring = GeneralScoring()
    model = "meeting-worth"

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        corpus = self.corpus
        scoring = self.scoring
        weights = recurring_terms(corpus)
        cues = general_cues(corpus, weights)
        self._cues = cues
        self._content = scoring.content_weight * self.in_points(weights)
        worth = relative(shipped(self.model).logits(cues).clip(0) * corpus.body)
        for_each_word = (
            scoring.worth_weight * worth - scoring.hesitation_penalty * cues["hesitations"]
        )
        share_whole = 1 - cues["broken"].mean()  # where all are broken, none stands out
        answer_chances = corpus.answer_chances if corpus.asks_question else 0
        self._bonuses = (
            for_each_word * corpus.lengths
            + scoring.decision_bonus * cues["decides"]
            - scoring.sentence_penalty
            - scoring.broken_penalty * cues["broken"] * share_whole
            - scoring.dangling_penalty * cues["dangles"]
            + scoring.query_bonus * corpus.relevance**2
            + scoring.answer_bonus * answer_chances
        )

    def _topics(self) -> tuple[Ints, Floats]:
        """Each sentence's topic, and what the first sentence on each earns. Here a topic is a
        stretch of the text, and there are about as many as the budget has room for."""
        count = max(2, self.task.budget.rough_words // _WORDS_FOR_A_TOPIC)
        lengths = self.corpus.lengths
        words_before = lengths.cumsum() - lengths
        topic = words_before * count // lengths.sum()
        return topic, np.full(count, self.scoring.topic_bonus)

    def ranking(self, openers: list[int]) -> Floats:
        worth = self.corpus.holds @ self._content + self._bonuses
        return np.asarray(worth / np.sqrt(self.corpus.lengths + _LENGTH_SMOOTHING))

    def scored(self, candidates: Candidates) -> Problem:
        problem = replace(
            candidates.problem,
            weights=self._content[candidates.terms],
            bonuses=self._bonuses[candidates.rows],
        )
        topic, worth = self._topics()
        return with_topics(problem, topic[candidates.rows], worth)
