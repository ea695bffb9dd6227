"""Whether a sentence leans on the one before it. The word rules are for English and Turkish."""

import re

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.candidates.reasons import Reason
from nutgraf.core.arrays import Bools
from nutgraf.text import traits
from nutgraf.text.lexicon import CLOSES
from nutgraf.text.sections import Part

# A paper may speak of itself: its sentences are marked with their source.
_OF_ITSELF = re.compile(r"(?:in )?this (?:paper|article|work|study|report|review)\b|here,? we\b")
_POINTS_ELSEWHERE = re.compile(
    r"\b(?:Fig(?:ure)?s?|Tables?|[Ss]ections?|Eq(?:uation)?s?|Appendix|Box)\.? ?\(?[A-Z]?\d"
    r"|\b(?:as follows|the following|(?:shown|described|discussed|mentioned|see) (?:above|below))\b"
    r"|\b(?:next|previous|this) section\b"
)
_PLURAL = ("they", "them", "their")


class Leaning:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._opening = corpus.language.dangling_opening
        self._english = traits.THIRD_PERSON in corpus.language.word_kinds
        tokens, quoted, starts = corpus.tokens, corpus.analysis.quoted, corpus.tokens.starts
        last = np.maximum(starts[1:] - 1, 0)
        left_open = quoted[last] & (tokens.marks[last] & CLOSES == 0)
        same_paragraph = np.diff(corpus.sentences.paragraph) == 0
        self._half_quoted = left_open | np.append(False, left_open[:-1] & same_paragraph)
        self._attributed = self._sentences_with(tokens.has(traits.SPEECH_VERB) & ~quoted)
        self._is_first = (corpus.positions == 0) & (corpus.sentences.part != Part.CITANCE)
        self._has_pronoun = self._sentences_with(tokens.has(traits.THIRD_PERSON))
        self._personal = self._sentences_with(tokens.has(traits.PERSONAL) & ~quoted)

    def _sentences_with(self, marked: Bools) -> Bools:
        return np.bincount(self._corpus.tokens.text[marked], minlength=len(self._corpus.body)) > 0

    def fault(self, row: int, text: str) -> Reason:
        corpus = self._corpus
        if self._half_quoted[row]:
            return Reason.HALF_A_QUOTATION
        share = corpus.analysis.quoted_share[row]
        if share > 0.9 or (share > 0.6 and self._opening and not self._attributed[row]):
            return Reason.UNATTRIBUTED_QUOTATION
        if text.rstrip("\"'”’")[-1:] in "?؟？":
            return Reason.QUESTION
        if self._opening is None:
            return Reason.NONE
        if corpus.analysis.genre.scholarly and _POINTS_ELSEWHERE.search(text):
            return Reason.POINTS_ELSEWHERE
        # A document's first sentence has nothing before it to lean on.
        is_first = self._is_first[row]
        if is_first and len(corpus.cluster.documents) == 1:
            return Reason.NONE
        opening = corpus.language.fold(text[:40]).lstrip("\"'`“‘«( ")
        if self._opening.match(opening) and not (
            corpus.analysis.genre.scholarly and _OF_ITSELF.match(opening)
        ):
            return Reason.DANGLING_OPENING
        if self._english and (
            corpus.language.has_demonstrative(text, 60)
            if is_first
            else self._refers_back(row, text)
        ):
            return Reason.DANGLING_REFERENCE
        return Reason.NONE

    def _refers_back(self, row: int, text: str) -> bool:
        corpus = self._corpus
        if corpus.analysis.genre.scholarly:
            return corpus.language.has_demonstrative(text, 30)
        if self._personal[row] and len(corpus.cluster.documents) > 1:
            return True
        has_pronoun = bool(self._has_pronoun[row])
        return corpus.language.refers_back(text, has_pronoun) or (
            has_pronoun and self._pronoun_comes_first(row)
        )

    def _pronoun_comes_first(self, row: int) -> bool:
        """Whether a pronoun comes before any word that it could stand for."""
        tokens = self._corpus.tokens
        span = slice(*self._corpus.tokens.starts[row : row + 2])
        noun_seen = False
        words = zip(tokens.form[span].tolist(), tokens.traits[span].tolist(), strict=True)
        for place, (form, kind) in enumerate(words):
            word = tokens.folded[form]
            if kind & traits.THIRD_PERSON and not (noun_seen and word in _PLURAL):
                return True
            if not kind & traits.STOP:
                named = (
                    kind & (traits.CAPITALIZED | traits.DAY | traits.MONTH) == traits.CAPITALIZED
                )
                # The first word has a capital anyway, so its ending has to tell.
                if named and (place or not word.endswith(("ing", "ed", "ly", "ls", "ts", "rs"))):
                    return False
                noun_seen = True
        return False
