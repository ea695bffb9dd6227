"""Today's articles, scored against one another and against the earlier ones that bear on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from statistics import median_low
from typing import NamedTuple, Self

import numpy as np

from nutgraf.analysis.genres import FEWEST_RUNNING_DAYS, is_running_story
from nutgraf.core.arrays import Floats, Sparse, best_first
from nutgraf.core.grouping import grouped
from nutgraf.digests.article import Article, Preparation
from nutgraf.digests.memory import Memory
from nutgraf.digests.state import packed
from nutgraf.events.clustering import Linkage, cluster, group_cosines
from nutgraf.events.pair_score import PairScorer
from nutgraf.events.running import join_running
from nutgraf.events.vectors import ArticleVectors

_GROUPS_AT_ONCE = 100  # which bounds the memory
# A run brings only a few articles of a story, so smaller groups must show that they cohere.
_ACROSS_RUNS = Linkage(sizeable=2)
# "Updated" is a claim, so today's articles must be close to the one that gave the last headline:
# either most of them very close, or two fairly close, and all by more than names.
_SURE_LINK = 4.5
_LIKELY_LINK = 2.0
_SAME_DEEDS = 0.2
# The cosine that they need besides with the whole story. One article has few of its words.
_SAME_STORY = 0.42
_SAME_STORY_IF_ALONE = 0.33
_LONGEST_SILENCE = 3  # days, after which a teaser is more likely of another such event


class Likeness(NamedTuple):
    """Each is a matrix of some articles by the same."""

    scores: Floats
    deeds: Floats
    """See `PairScorer.deed_cosines`."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Comparison:
    articles: list[Article]
    """Today's, then the recalled ones, then those that were read elsewhere. A group is a list of
    rows of this."""
    row: dict[Article, int]
    fresh: set[int]
    """The rows of today's that no earlier run has seen."""
    told: dict[str, list[int]]
    """The recalled rows of each earlier story."""
    todays_words: Sparse
    scorer: PairScorer

    @classmethod
    def recalling(
        cls,
        today: list[Article],
        fresh: list[int],
        read: list[Article],
        memory: Memory,
        preparation: Preparation,
    ) -> Self:
        vectors = _vectors(today)
        recalled = memory.recall([today[row].given for row in fresh], vectors.words[fresh])
        articles = today + preparation.articles([document for _, document in recalled]) + read
        all_vectors = vectors if articles == today else _vectors(articles)
        return cls(
            articles=articles,
            row={article: row for row, article in enumerate(articles)},
            fresh=set(fresh),
            told=grouped((story, row) for row, (story, _) in enumerate(recalled, len(today))),
            todays_words=vectors.words,
            scorer=PairScorer([article.clean for article in articles], all_vectors),
        )

    def likeness(self, articles: Sequence[Article]) -> Likeness:
        rows = np.array([self.row[article] for article in articles])
        if len(rows) == 1:
            return Likeness(np.zeros((1, 1)), np.ones((1, 1)))
        return Likeness(self.scorer.scores(rows, rows), self.scorer.deed_cosines(rows, rows))

    def words(self, articles: Sequence[Article]) -> Sparse:
        """A unit row for each."""
        return self.scorer.words[[self.row[article] for article in articles]]

    def packed_words(self, article: Article) -> bytes:
        """As the state keeps them."""
        return packed(self.todays_words, self.row[article])

    def groups(self) -> list[list[int]]:
        """Today's rows, by event or running story. What was seen is grouped too, so that a state
        does not split what would be one story."""

        def is_running(rows: Sequence[int]) -> bool:
            return is_running_story([self.articles[row].clean for row in rows if row in self.fresh])

        events = cluster(self.scorer, np.arange(self.todays_words.shape[0]), Linkage())
        if len({self.articles[row].given.date for row in self.fresh}) < FEWEST_RUNNING_DAYS:
            return events
        return join_running(events, self.scorer.words, is_running)

    def mean_score(self, group: list[int], other: list[int]) -> float:
        return float(self.scorer.scores(np.array(group), np.array(other)).mean())

    def matches(
        self, groups: list[list[int]], others: list[list[int]], headed: list[list[int]]
    ) -> Iterator[list[int]]:
        """For each group, the places of the other groups that it goes on with, best first.
        `headed` has the rows of each that the reader knows it by."""
        if not others:
            yield from ([] for _ in groups)
            return
        theirs = np.array(list(chain(*others)))
        for start in range(0, len(groups), _GROUPS_AT_ONCE):
            some = groups[start : start + _GROUPS_AT_ONCE]
            scores = self.scorer.scores(np.array(list(chain(*some))), theirs)
            for group, means in zip(some, _means(_means(scores, some).T, others).T, strict=True):
                near = np.flatnonzero(means >= _ACROSS_RUNS.group_score)
                yield [
                    n
                    for n in near[best_first(means[near])].tolist()
                    if _ACROSS_RUNS.joins(group, others[n], means[n], self.scorer.words)
                    and self._goes_on_from(group, others[n], headed[n])
                ]

    def _goes_on_from(self, group: list[int], story: list[int], last: list[int]) -> bool:
        scorer = self.scorer
        links = sorted(scorer.scores(np.array(group), np.array(last)).max(axis=1).tolist())
        if median_low(links) >= _SURE_LINK:
            return True
        same_story = _SAME_STORY if len(group) > 1 else _SAME_STORY_IF_ALONE
        return (
            min(links[-2:]) >= _LIKELY_LINK
            and scorer.days_between_teasers(group, story) <= _LONGEST_SILENCE
            and _cosine(scorer.deeds, group, last) >= _SAME_DEEDS
            and _cosine(scorer.words, group, story) >= same_story
        )


def _vectors(articles: list[Article]) -> ArticleVectors:
    return ArticleVectors.of([a.clean for a in articles], [a.language for a in articles])


def _cosine(vectors: Sparse, group: list[int], other: list[int]) -> float:
    return float(group_cosines(vectors, [group, other])[0, 1])


def _means(scores: Floats, groups: list[list[int]]) -> Floats:
    """The mean of each group's rows, which stand one group after another."""
    sizes = np.array(list(map(len, groups)))
    return np.asarray(np.add.reduceat(scores, sizes.cumsum() - sizes) / sizes[:, None])
