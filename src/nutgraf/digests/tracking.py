"""Today's articles, sorted into new stories and those of earlier runs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from statistics import median_low
from typing import NamedTuple

import numpy as np

from nutgraf.analysis.genres import FEWEST_RUNNING_DAYS, is_running_story
from nutgraf.core.arrays import Floats, Sparse, best_first
from nutgraf.core.checksum import checksum
from nutgraf.core.grouping import grouped
from nutgraf.digests.article import Article, Preparation
from nutgraf.digests.identity import KEY_LENGTH, fingerprint
from nutgraf.digests.memory import Memory
from nutgraf.digests.state import packed
from nutgraf.events.clustering import Linkage, cluster, group_cosines
from nutgraf.events.pair_score import PairScorer
from nutgraf.events.running import join_running
from nutgraf.events.vectors import ArticleVectors

_ID_LENGTH = 12
_GROUPS_AT_ONCE = 100  # which bounds the memory
_SIBLING_SCORE = -1.0  # the mean pair score of two groups that go on with one story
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
_MOST_READ = 8  # of a story's articles that were read elsewhere, or that today's feeds still carry


class Likeness(NamedTuple):
    """Each is a matrix of some articles by the same."""

    scores: Floats
    deeds: Floats
    """See `PairScorer.deed_cosines`."""


@dataclass
class TrackedStory:
    id: str
    earlier: str | None
    """Its last headline. It is None for a new story, and '' for one that has had none."""
    fresh: list[Article] = field(default_factory=list)
    """Those of today's articles that no earlier run has seen."""
    seen: list[Article] = field(default_factory=list)
    known: list[Article] = field(default_factory=list)
    """Some of its articles that the user has had, from earlier runs or elsewhere."""


class Tracker:
    """It sorts today's `articles` into `stories`, which are in the order of their first ones."""

    def __init__(
        self, articles: list[Article], read: list[Article], memory: Memory, preparation: Preparation
    ) -> None:
        self._memory = memory
        self._stories: dict[str, TrackedStory] = {}
        seen_in = memory.stories_seen_in([article.given for article in articles])
        self._seen_in = {a: story for a, story in zip(articles, seen_in, strict=True) if story}
        if len(self._seen_in) < len(articles):
            # The order of the input must make no difference.
            today = sorted(articles, key=lambda a: (a.time, a.given.text, a.given.title or ""))
            self._sort(today, read, preparation)
        else:
            self._leave_as_they_were(articles)
        place = {article: index for index, article in enumerate(articles)}
        self.stories = sorted(
            self._stories.values(), key=lambda s: min(map(place.__getitem__, s.fresh + s.seen))
        )

    def likeness(self, articles: Sequence[Article]) -> Likeness:
        rows = np.array([self._row[article] for article in articles])
        if len(rows) == 1:
            return Likeness(np.zeros((1, 1)), np.ones((1, 1)))
        return Likeness(self._scorer.scores(rows, rows), self._scorer.deed_cosines(rows, rows))

    def words(self, articles: Sequence[Article]) -> Sparse:
        """A unit row for each."""
        return self._scorer.words[[self._row[article] for article in articles]]

    def packed_words(self, article: Article) -> bytes:
        """As the state keeps them."""
        return packed(self._todays_words, self._row[article])

    def _story(self, name: str) -> TrackedStory:
        if name not in self._stories:
            self._stories[name] = TrackedStory(name, self._memory.headline(name))
        return self._stories[name]

    def _leave_as_they_were(self, seen: list[Article]) -> None:
        for article in seen:
            self._story(self._seen_in[article]).seen.append(article)

    def _sort(self, today: list[Article], read: list[Article], preparation: Preparation) -> None:
        """What was seen is grouped too, so that a state does not split what would be one story."""
        vectors = _vectors(today)
        self._todays_words = vectors.words
        fresh = [row for row, article in enumerate(today) if article not in self._seen_in]
        recalled = self._memory.recall([today[row].given for row in fresh], vectors.words[fresh])
        pile = today + preparation.articles([document for _, document in recalled]) + read
        self._row = {article: row for row, article in enumerate(pile)}
        self._scorer = PairScorer(
            [article.clean for article in pile], vectors if pile == today else _vectors(pile)
        )
        groups = []
        for group in self._groups(today):
            if any(today[row] not in self._seen_in for row in group):
                groups.append(sorted(group))
            else:
                self._leave_as_they_were([today[row] for row in group])
        groups.sort(key=len, reverse=True)

        told = grouped((story, row) for row, (story, _) in enumerate(recalled, start=len(today)))
        names = list(told)
        headed = [self._headed(name, [pile[row] for row in rows]) for name, rows in told.items()]
        like_told = self._matches(groups, list(told.values()), headed)
        each_read = [[self._row[article]] for article in read]
        like_read = self._matches(groups, each_read, each_read)
        first_group: dict[str, list[int]] = {}
        for group, stories, read_ones in zip(groups, like_told, like_read, strict=True):
            members = [pile[row] for row in group]
            earlier = self._stories_with(members)
            # The largest group goes on with a story. A further one must be on its events, too.
            if not earlier and stories:
                first = first_group.get(names[stories[0]])
                if first is None or self._mean_score(group, first) >= _SIBLING_SCORE:
                    earlier = [names[stories[0]]]
            story = self._story(earlier[0] if earlier else self._new_id(members))
            first_group.setdefault(story.id, group)
            known = [pile[row] for name in earlier for row in told.get(name, ())]
            self._add(story, members, known, [read[number] for number in read_ones[:_MOST_READ]])

    def _groups(self, today: list[Article]) -> list[list[int]]:
        def is_running(rows: Sequence[int]) -> bool:
            return is_running_story([today[r].clean for r in rows if today[r] not in self._seen_in])

        events = cluster(self._scorer, np.arange(len(today)), Linkage())
        if len({a.given.date for a in today if a not in self._seen_in}) < FEWEST_RUNNING_DAYS:
            return events
        return join_running(events, self._scorer.words, is_running)

    def _stories_with(self, articles: list[Article]) -> list[str]:
        """The stories that have had these articles or their earlier versions, the most first."""
        names = (self._seen_in.get(a) or self._memory.story_edited_by(a.given) for a in articles)
        return [name for name, _ in Counter(filter(None, names)).most_common()]

    def _add(
        self, story: TrackedStory, members: list[Article], told: list[Article], read: list[Article]
    ) -> None:
        seen = [article for article in members if article in self._seen_in]
        story.seen += seen
        story.fresh += [article for article in members if article not in self._seen_in]
        known = [*story.known, *told, *seen[-_MOST_READ:], *read]
        story.known = list({fingerprint(article.given): article for article in known}.values())
        if story.earlier is None and read:
            story.earlier = max(read, key=lambda article: article.time).title

    def _mean_score(self, group: list[int], other: list[int]) -> float:
        return float(self._scorer.scores(np.array(group), np.array(other)).mean())

    def _headed(self, story: str, told: list[Article]) -> list[int]:
        """The rows of the teasers that gave the story its last headline, or else of all its
        articles. A whole article gives the background, which is evidence enough."""
        headline = self._memory.headline(story)
        own = [article for article in told if article.title == headline and article.is_teaser]
        return [self._row[article] for article in own or told]

    def _matches(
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
            scores = self._scorer.scores(np.array(list(chain(*some))), theirs)
            for group, means in zip(some, _means(_means(scores, some).T, others).T, strict=True):
                near = np.flatnonzero(means >= _ACROSS_RUNS.group_score)
                yield [
                    n
                    for n in near[best_first(means[near])].tolist()
                    if _ACROSS_RUNS.joins(group, others[n], means[n], self._scorer.words)
                    and self._goes_on_from(group, others[n], headed[n])
                ]

    def _goes_on_from(self, group: list[int], story: list[int], last: list[int]) -> bool:
        scorer = self._scorer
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

    def _new_id(self, articles: list[Article]) -> str:
        name = min((article.time, fingerprint(article.given)) for article in articles)[1]
        while self._memory.has_story(name[:_ID_LENGTH]):
            name = checksum(name, KEY_LENGTH)
        return name[:_ID_LENGTH]


def _vectors(articles: list[Article]) -> ArticleVectors:
    return ArticleVectors.of([a.clean for a in articles], [a.language for a in articles])


def _cosine(vectors: Sparse, group: list[int], other: list[int]) -> float:
    return float(group_cosines(vectors, [group, other])[0, 1])


def _means(scores: Floats, groups: list[list[int]]) -> Floats:
    """The mean of each group's rows, which stand one group after another."""
    sizes = np.array(list(map(len, groups)))
    return np.asarray(np.add.reduceat(scores, sizes.cumsum() - sizes) / sizes[:, None])
