"""Today's articles, sorted into new stories and those of earlier runs."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from nutgraf.core.checksum import checksum
from nutgraf.digests.article import Article, Preparation
from nutgraf.digests.comparison import Comparison
from nutgraf.digests.identity import KEY_LENGTH, fingerprint
from nutgraf.digests.memory import Memory

_ID_LENGTH = 12
_SIBLING_SCORE = -1.0  # the mean pair score of two groups that go on with one story
_MOST_READ = 8  # of a story's articles that were read elsewhere, or that today's feeds still carry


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
        self._articles = articles
        self._read = read
        self._preparation = preparation
        self._memory = memory
        self._stories: dict[str, TrackedStory] = {}
        seen_in = memory.stories_seen_in([article.given for article in articles])
        self._seen_in = {a: story for a, story in zip(articles, seen_in, strict=True) if story}
        if len(self._seen_in) < len(articles):
            self._assign(self._group())
        else:
            self._leave_as_they_were(articles)
        place = {article: index for index, article in enumerate(articles)}
        self.stories = sorted(
            self._stories.values(), key=lambda s: min(map(place.__getitem__, s.fresh + s.seen))
        )

    @cached_property
    def comparison(self) -> Comparison:
        """A run with nothing fresh never needs it."""
        # The order of the input must make no difference.
        today = sorted(self._articles, key=lambda a: (a.time, a.given.text, a.given.title or ""))
        fresh = [row for row, article in enumerate(today) if article not in self._seen_in]
        return Comparison.recalling(today, fresh, self._read, self._memory, self._preparation)

    def _story(self, name: str) -> TrackedStory:
        if name not in self._stories:
            self._stories[name] = TrackedStory(name, self._memory.headline(name))
        return self._stories[name]

    def _leave_as_they_were(self, seen: list[Article]) -> None:
        for article in seen:
            self._story(self._seen_in[article]).seen.append(article)

    def _group(self) -> list[list[int]]:
        """The groups with a fresh article, largest first. The others stay in their stories."""
        comparison = self.comparison
        groups = []
        for group in comparison.groups():
            if comparison.fresh.isdisjoint(group):
                self._leave_as_they_were([comparison.articles[row] for row in group])
            else:
                groups.append(sorted(group))
        return sorted(groups, key=len, reverse=True)

    def _assign(self, groups: list[list[int]]) -> None:
        """Put each group in the earlier story that it goes on with, or in a new one."""
        comparison = self.comparison
        articles = comparison.articles
        told = comparison.told
        names = list(told)
        headed = [self._headed(name) for name in names]
        like_told = comparison.matches(groups, list(told.values()), headed)
        each_read = [[comparison.row[article]] for article in self._read]
        like_read = comparison.matches(groups, each_read, each_read)
        first_group: dict[str, list[int]] = {}
        for group, stories, read_ones in zip(groups, like_told, like_read, strict=True):
            members = [articles[row] for row in group]
            earlier = self._stories_with(members)
            # The largest group goes on with a story. A further one must be on its events, too.
            if not earlier and stories:
                first = first_group.get(names[stories[0]])
                if first is None or comparison.mean_score(group, first) >= _SIBLING_SCORE:
                    earlier = [names[stories[0]]]
            story = self._story(earlier[0] if earlier else self._new_id(members))
            first_group.setdefault(story.id, group)
            known = [articles[row] for name in earlier for row in told.get(name, ())]
            read = [self._read[number] for number in read_ones[:_MOST_READ]]
            self._add(story, members, known, read)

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

    def _headed(self, story: str) -> list[int]:
        """The rows of the teasers that gave the story its last headline, or else of all its
        articles. A whole article gives the background, which is evidence enough."""
        headline = self._memory.headline(story)
        articles = self.comparison.articles
        told = self.comparison.told[story]
        own = [row for row in told if articles[row].title == headline and articles[row].is_teaser]
        return own or told

    def _new_id(self, articles: list[Article]) -> str:
        name = min((article.time, fingerprint(article.given)) for article in articles)[1]
        while self._memory.has_story(name[:_ID_LENGTH]):
            name = checksum(name, KEY_LENGTH)
        return name[:_ID_LENGTH]
