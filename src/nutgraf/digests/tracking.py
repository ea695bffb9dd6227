"""Today's articles, sorted into new stories and those of earlier runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from nutgraf.core.arrays import Floats
from nutgraf.core.checksum import checksum
from nutgraf.core.grouping import grouped
from nutgraf.digests.article import Article, Preparation
from nutgraf.digests.identity import KEY_LENGTH, fingerprint
from nutgraf.digests.memory import Memory
from nutgraf.digests.state import packed
from nutgraf.events.clustering import Linkage, cluster
from nutgraf.events.pair_score import PairScorer
from nutgraf.events.vectors import ArticleVectors

_ID_LENGTH = 12
_GROUPS_AT_ONCE = 100
_SIBLING_SCORE = -1.0
# A run brings only a few articles of a story, so smaller groups must show that they cohere.
_ACROSS_RUNS = Linkage(sizeable=2)


@dataclass
class TrackedStory:
    id: str
    fresh: list[Article] = field(default_factory=list)
    """Those of today's articles that no earlier run has seen."""
    seen: list[Article] = field(default_factory=list)
    known: list[Article] = field(default_factory=list)
    """Some of its articles that the user has had, from earlier runs or elsewhere."""


class Tracker:
    """It sorts today's `articles` into `stories`, among which are none that have no article
    today."""

    def __init__(
        self, articles: list[Article], read: list[Article], memory: Memory, preparation: Preparation
    ) -> None:
        self._memory, self._stories = memory, dict[str, TrackedStory]()
        fresh: list[Article] = []
        for article, story in zip(
            articles, memory.stories_seen_in([a.given for a in articles]), strict=True
        ):
            (self._story(story).seen if story else fresh).append(article)
        # The order of the input must make no difference.
        fresh.sort(
            key=lambda article: (article.time, article.given.text, article.given.title or "")
        )
        self.vectors: dict[Article, bytes] = {}
        """The words of each fresh article, as the state keeps them."""
        if fresh:
            self._sort(fresh, read, preparation)
        self.stories = list(self._stories.values())

    def _story(self, name: str) -> TrackedStory:
        return self._stories.setdefault(name, TrackedStory(name))

    def _sort(self, fresh: list[Article], read: list[Article], preparation: Preparation) -> None:
        vectors = _vectors(fresh)
        self.vectors = {article: packed(vectors.words, row) for row, article in enumerate(fresh)}
        recalled = self._memory.recall([article.given for article in fresh], vectors.words)
        pile = fresh + preparation.articles([document for _, document in recalled]) + read
        self._row = {article: row for row, article in enumerate(pile)}
        self._scorer = PairScorer(
            [a.clean for a in pile], _vectors(pile) if pile != fresh else vectors
        )
        told = grouped((story, row) for row, (story, _) in enumerate(recalled, start=len(fresh)))
        groups = cluster(self._scorer, np.arange(len(fresh)), Linkage())
        names, each_read = list(told), [[self._row[article]] for article in read]
        matches = zip(
            groups,
            self._matches(groups, list(told.values())),
            self._matches(groups, each_read),
            strict=True,
        )
        going_on: dict[str, list[int]] = {}
        # The largest group goes on with a story. A further one must be on the same events, too.
        for group, stories, read_ones in sorted(matches, key=lambda match: -len(match[0])):
            members = [pile[row] for row in sorted(group)]
            edited = [self._memory.story_edited_by(article.given) for article in members]
            name = next(filter(None, edited), names[stories[0]] if stories else None)
            if name is None or not (
                self._may_share_a_story(group, going_on.setdefault(name, group)) or any(edited)
            ):
                name = self._new_id(members)
            for article, own in zip(members, edited, strict=True):
                self._story(own or name).fresh.append(article)
            self._story(name).known += [read[number] for number in read_ones]
        for name in told.keys() & self._stories.keys():
            self._story(name).known += [pile[row] for row in told[name]]

    def _may_share_a_story(self, group: list[int], other: list[int]) -> bool:
        return (
            group is other
            or self._scorer.scores(np.array(group), np.array(other)).mean() >= _SIBLING_SCORE
        )

    def _matches(self, groups: list[list[int]], others: list[list[int]]) -> Iterator[list[int]]:
        """For each group, the places of the other groups that it goes on with, best first."""
        if not others:
            yield from [[]] * len(groups)
            return
        linkage, theirs = _ACROSS_RUNS, np.array(list(chain(*others)))
        for start in range(0, len(groups), _GROUPS_AT_ONCE):
            some = groups[start : start + _GROUPS_AT_ONCE]
            scores = self._scorer.scores(np.array(list(chain(*some))), theirs)
            for group, means in zip(some, _means(_means(scores, some).T, others).T, strict=True):
                near = sorted(
                    np.flatnonzero(means >= linkage.group_score).tolist(), key=lambda n: -means[n]
                )
                yield [
                    n for n in near if linkage.joins(group, others[n], means[n], self._scorer.words)
                ]

    def scores(self, articles: Sequence[Article]) -> Floats:
        """A matrix of the pair scores of these fresh or known articles."""
        rows = np.array([self._row[article] for article in articles])
        return self._scorer.scores(rows, rows) if len(rows) > 1 else np.zeros((1, 1))

    def _new_id(self, articles: list[Article]) -> str:
        name = min((article.time, fingerprint(article.given)) for article in articles)[1]
        while self._memory.has_story(name[:_ID_LENGTH]):
            name = checksum(name, KEY_LENGTH)
        return name[:_ID_LENGTH]


def _vectors(articles: list[Article]) -> ArticleVectors:
    return ArticleVectors.of([a.clean for a in articles], [a.language for a in articles])


def _means(scores: Floats, groups: list[list[int]]) -> Floats:
    """The mean of each group's rows, which stand one group after another."""
    sizes = np.array(list(map(len, groups)))
    return np.asarray(np.add.reduceat(scores, sizes.cumsum() - sizes) / sizes[:, None])
