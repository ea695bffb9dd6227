"""How likely two articles are to tell the same story, as a logit.

Two fitted models, one of teasers and one of whole articles, are blended by the articles' length.
`pair_models.py` in scripts/fit_models makes them.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from nutgraf.core.arrays import Cues, Floats, Ints
from nutgraf.core.csr import row_products
from nutgraf.events.times import time_of
from nutgraf.events.vectors import ArticleVectors, top_of, without_empty_columns
from nutgraf.models.linear import shipped
from nutgraf.text.traits import DAY, MONTH
from nutgraf.text.words import count_words, find_words
from nutgraf.types.documents import Document

_TEASER_WORDS, _WHOLE_WORDS = 150, 250  # the mean of the two; in between, the models are blended
_APART = -8.0
_MUCH_ALIKE = 0.45  # the cosine of letters from which two articles may be of one template
_TEMPLATE_SHARE = 0.7
_SAME_EVENT_DAYS = 7
_RARE = 1e-6  # as a share of everyday text


class _Wording(NamedTuple):
    """The top of an article, in lower case."""

    names: set[str]
    words: set[str]
    """All the others."""


class PairScorer:
    def __init__(self, articles: Sequence[Document], vectors: ArticleVectors) -> None:
        self._articles, self._languages = articles, vectors.languages
        self._wording = cache(self._read_wording)
        self.words, self._names, self._letters = map(
            without_empty_columns, (vectors.words, vectors.names, vectors.letters)
        )
        self._lengths = np.array([count_words(article.text[:3000]) for article in articles])
        self._times = np.array(list(map(time_of, articles)))
        self._outlets = np.unique([a.source or "" for a in articles], return_inverse=True)[1]
        self._in_a_feed = np.array([bool(article.url and article.source) for article in articles])

    def cues(self, rows: Ints, others: Ints) -> Cues:
        """The models' inputs, each as a matrix of these articles by those."""
        words, names, letters = (
            row_products(vectors[rows], vectors[others])
            for vectors in (self.words, self._names, self._letters)
        )
        same_outlet = self._outlets[rows, None] == self._outlets[others]
        return {
            "words": words,
            "root_words": np.sqrt(words),
            "root_names": np.sqrt(names),
            "root_letters": np.sqrt(letters),
            "same_feed": same_outlet & self._in_a_feed[others],
        }

    def scores(self, rows: Ints, others: Ints) -> Floats:
        """A matrix of these articles by those."""
        cues = self.cues(rows, others)
        lengths = (self._lengths[rows, None] + self._lengths[others]) / 2
        whole = np.interp(lengths, (_TEASER_WORDS, _WHOLE_WORDS), (0, 1))
        scores = whole * shipped("article-pairs").logits(cues)
        scores += (1 - whole) * shipped("teaser-pairs").logits(cues)
        times, other_times = self._times[rows, None], self._times[others]
        far = (
            (np.abs(times - other_times) > _SAME_EVENT_DAYS)
            & (times * other_times > 0)
            & (whole == 0)
        )
        alike = cues["root_letters"] ** 2 >= _MUCH_ALIKE
        alike &= self._outlets[rows, None] == self._outlets[others]
        for row, other in np.argwhere(alike & (rows[:, None] != others)).tolist():
            if self._from_one_template(rows[row], others[other]):
                scores[row, other] = _APART
        # A short report of a fire is much like that of last month's fire in the same town.
        for row, other in np.argwhere(far & (scores > 0)).tolist():
            if len(self._wording(rows[row]).names & self._wording(others[other]).names) < 2:
                scores[row, other] = _APART
        return np.asarray(scores)

    def _from_one_template(self, row: int, other: int) -> bool:
        """Whether two articles are alike but for their names, as flood warnings for two towns
        are."""
        first, second = self._wording(row), self._wording(other)
        is_alike = len(first.words & second.words) >= _TEMPLATE_SHARE * max(
            len(first.words), len(second.words)
        )
        return is_alike and all(
            a.names - b.names - b.words for a, b in ((first, second), (second, first))
        )

    def _read_wording(self, row: int) -> _Wording:
        language, names, words = self._languages[row], set[str](), set[str]()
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
                is_name = (
                    form[0].isupper() if place and form.lower() != form.upper() else share <= _RARE
                )
                if word.isalpha() and not kinds & (DAY | MONTH):
                    (names if is_name else words).add(word)
        return _Wording(names - words, words)
