"""How likely two articles are to tell the same story, as a logit.

Two fitted models, one of teasers and one of whole articles, are blended by the articles' length.
`pair_models.py` in scripts/fit_models makes them.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from nutgraf.core.arrays import Cues, Floats, Ints, Sparse
from nutgraf.core.csr import row_products
from nutgraf.events.times import time_of
from nutgraf.events.vectors import ArticleVectors, top_of, without_empty_columns
from nutgraf.events.voice import voice_in
from nutgraf.models.linear import shipped
from nutgraf.text.titles import is_release
from nutgraf.text.traits import DAY, MONTH
from nutgraf.text.words import english_length, find_words
from nutgraf.types.documents import Document

# The mean length of two articles, in words. In between these, the two models are blended.
_TEASER_WORDS = 150
_WHOLE_WORDS = 250
_CHARACTERS_COUNTED = 3000  # enough to tell which
_APART = -8.0  # the score of two articles that have nothing in common
_MUCH_ALIKE = 0.45  # the cosine of letters from which two articles may be of one template
_TEMPLATE_SHARE = 0.7  # of their words, but for names
_COPY = 0.95  # the cosine of words from which two articles are one, come by two ways
# Two short reports that are further apart must share so many names.
_SAME_EVENT_DAYS = 7
_FEWEST_SHARED_NAMES = 2
_RARE = 1e-6  # as a share of everyday text


class _Wording(NamedTuple):
    """The top of an article, in lower case."""

    names: set[str]
    words: set[str]
    """All the others."""


class PairScorer:
    def __init__(self, articles: Sequence[Document], vectors: ArticleVectors) -> None:
        self._articles = articles
        self._languages = vectors.languages
        self._wording = cache(self._read_wording)
        self._lengths = np.array([english_length(a.text[:_CHARACTERS_COUNTED]) for a in articles])
        self.is_teaser = self._lengths <= _TEASER_WORDS
        self._times = np.array(list(map(time_of, articles)))
        self._outlets = np.unique([a.source or "" for a in articles], return_inverse=True)[1]
        self._in_a_feed = np.array([bool(article.url and article.source) for article in articles])
        self._is_release = np.array([is_release(article.title or "") for article in articles])
        self.words = without_empty_columns(vectors.words)
        self.deeds = without_empty_columns(vectors.deeds)
        self._names = without_empty_columns(vectors.names)
        self._letters = without_empty_columns(vectors.letters)
        self._voices = [
            without_empty_columns(voice_in(own, vectors.titles, self._outlets))
            for own in (vectors.words, vectors.names)
        ]

    def cues(self, rows: Ints, others: Ints) -> Cues:
        """The models' inputs, each as a matrix of these articles by those."""

        def cosines(vectors: Sparse) -> Floats:
            own = vectors[rows]
            return row_products(own, own if others is rows else vectors[others])

        words = cosines(self.words)
        names = cosines(self._names)
        same_feed = (self._outlets[rows, None] == self._outlets[others]) & self._in_a_feed[others]
        # What a feed says in every item does not make two of them one story, unless it is all.
        has_own_words = same_feed & (words < _COPY)
        for cosine, voice in zip((words, names), self._voices, strict=True):
            if voice.nnz and has_own_words.any():
                cosine[has_own_words] = (cosine - cosines(voice))[has_own_words].clip(0)
        return {
            "words": words,
            "root_words": np.sqrt(words),
            "root_names": np.sqrt(names),
            "root_letters": np.sqrt(cosines(self._letters)),
            "same_feed": same_feed,
        }

    def scores(self, rows: Ints, others: Ints) -> Floats:
        """A matrix of these articles by those."""
        cues = self.cues(rows, others)
        lengths = (self._lengths[rows, None] + self._lengths[others]) / 2
        whole = np.interp(lengths, (_TEASER_WORDS, _WHOLE_WORDS), (0, 1))
        as_teasers = shipped("teaser-pairs").logits(cues)
        as_whole = shipped("article-pairs").logits(cues)
        # One writer's articles are alike throughout, so their tops must be alike too.
        as_whole = np.where(cues["same_feed"], np.minimum(as_whole, as_teasers), as_whole)
        scores = whole * as_whole + (1 - whole) * as_teasers

        # Projects write their releases' notes with one tool.
        are_releases = self._is_release[rows, None] & self._is_release[others]
        scores[are_releases & (cues["words"] < _COPY)] = _APART

        alike = cues["root_letters"] ** 2 >= _MUCH_ALIKE
        alike &= self._outlets[rows, None] == self._outlets[others]
        for row, other in np.argwhere(alike & (rows[:, None] != others)).tolist():
            if self._from_one_template(rows[row], others[other]):
                scores[row, other] = _APART

        # A short report of a fire is much like that of last month's fire in the same town.
        is_far = self._days_apart(rows, others) > _SAME_EVENT_DAYS
        for row, other in np.argwhere(is_far & (whole == 0) & (scores > 0)).tolist():
            shared = self._wording(rows[row]).names & self._wording(others[other]).names
            if len(shared) < _FEWEST_SHARED_NAMES:
                scores[row, other] = _APART
        return np.asarray(scores)

    def days_between_teasers(self, rows: list[int], others: list[int]) -> float:
        """Between the nearest two of these articles and those. It is 0 if any is a whole article,
        which tells its background."""
        if not self.is_teaser[rows + others].all():
            return 0
        return float(self._days_apart(np.array(rows), np.array(others)).min())

    def _days_apart(self, rows: Ints, others: Ints) -> Floats:
        """A matrix of these articles by those. One with no date is near to any."""
        own = self._times[rows, None]
        theirs = self._times[others]
        return np.where((own > 0) & (theirs > 0), np.abs(own - theirs), 0)

    def deed_cosines(self, rows: Ints, others: Ints) -> Floats:
        """How alike articles are but for their names. Two events in one country, or with one
        person in them, have a good score and a low one of these."""
        own = self.deeds[rows]
        return row_products(own, own if others is rows else self.deeds[others])

    def _from_one_template(self, row: int, other: int) -> bool:
        """Whether two articles are alike but for their names, as flood warnings for two towns
        are."""
        first = self._wording(row)
        second = self._wording(other)
        most_words = max(len(first.words), len(second.words))
        if len(first.words & second.words) < _TEMPLATE_SHARE * most_words:
            return False
        only_in_first = first.names - second.names - second.words
        only_in_second = second.names - first.names - first.words
        return bool(only_in_first and only_in_second)

    def _read_wording(self, row: int) -> _Wording:
        language = self._languages[row]
        names: set[str] = set()
        words: set[str] = set()
        for sentence in re.split(r"[.!?:]\s", top_of(self._articles[row])):
            forms = find_words(sentence)
            folded = list(map(language.fold, forms))
            facts = zip(
                forms,
                folded,
                language.everyday_frequencies(folded),
                language.traits_of(folded),
                strict=True,
            )
            for place, (form, word, share, kinds) in enumerate(facts):
                # Any word has a capital at the start of a sentence, and none has in some scripts.
                case_tells = place > 0 and form.lower() != form.upper()
                is_name = form[0].isupper() if case_tells else share <= _RARE
                if word.isalpha() and not kinds & (DAY | MONTH):
                    (names if is_name else words).add(word)
        return _Wording(names - words, words)
