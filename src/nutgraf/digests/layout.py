"""Which stories are shown, in what order, and under which headings."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from nutgraf.core.grouping import grouped
from nutgraf.digests.article import any_names
from nutgraf.digests.news import News
from nutgraf.digests.ranking import importance, is_shopping
from nutgraf.digests.topics import find_topics
from nutgraf.digests.tracking import Tracker
from nutgraf.request.edition import Edition

_TOPICS_SHARE = 1 / 3  # of the top stories, which is the most that one topic gets


class Slot(NamedTuple):
    news: News
    topic: str | None = None
    section: str | None = None


def lay_out(
    stories: Sequence[News], matches: dict[News, float], edition: Edition, tracker: Tracker
) -> list[Slot]:
    """First come the stories that the user follows, then those that `matches` the query, then the
    sections, and last those with no news. Stories that tie stay in the order given."""
    ranked = sorted(
        stories, key=lambda news: (-matches.get(news, 0), is_shopping(news), -importance(news))
    )
    waiting = dict.fromkeys(news for news in ranked if news.articles)
    followed = []
    for name in edition.follow:
        for news in [n for n in waiting if any_names(n.today, name)]:
            followed.append(Slot(news, topic=name))
            del waiting[news]

    matching = [Slot(news) for news in waiting if news in matches][: edition.top]
    others = [news for news in waiting if news not in matches]
    sections = _sections(stories)
    slots = _with_topics(others, sections, tracker)
    unchanged = [Slot(news) for news in ranked if not news.articles]
    if edition.top:
        slots = _top(slots, edition.top - len(matching))
        unchanged = unchanged[: edition.top - len(matching) - len(slots)]
    return [*followed, *matching, *_gathered(slots, sections), *unchanged]


def _sections(stories: Sequence[News]) -> dict[News, str | None]:
    """The folder that most of each story's feeds are in. One folder alone is no section."""
    folders = {
        news: Counter(article.given.feed_folder for article in news.today).most_common(1)[0][0]
        for news in stories
    }
    return folders if len(set(folders.values())) > 1 else dict.fromkeys(stories)


def _with_topics(
    stories: list[News], sections: dict[News, str | None], tracker: Tracker
) -> list[Slot]:
    topics: dict[News, str | None] = {}
    by_section = grouped((sections[news], news) for news in stories if not is_shopping(news))
    for own in by_section.values():
        articles = [news.articles for news in own]
        found = find_topics(articles, tracker.comparison.words(list(chain(*articles))))
        topics.update(zip(own, found, strict=True))
    return [Slot(news, topics.get(news), sections[news]) for news in stories]


def _top(slots: list[Slot], count: int) -> list[Slot]:
    """A topic gets more than its share only if there is nothing else but shopping."""
    most = math.ceil(_TOPICS_SHARE * count)
    taken: Counter[str | None] = Counter()
    is_extra = {}
    for slot in slots:
        taken[slot.topic] += 1
        is_extra[slot] = slot.topic is not None and taken[slot.topic] > most
    kept = set(sorted(slots, key=lambda slot: (is_shopping(slot.news), is_extra[slot]))[:count])
    # A heading is for several stories.
    sizes = Counter(slot.topic for slot in kept)
    return [s if sizes[s.topic] > 1 else s._replace(topic=None) for s in slots if s in kept]


def _gathered(slots: list[Slot], sections: dict[News, str | None]) -> list[Slot]:
    """A topic stands where its best story would. Sections keep the user's order, after the stories
    that are in none."""
    order = list(dict.fromkeys([None, *sections.values()]))
    by_topic = grouped(((slot.section, slot.topic or slot.news), slot) for slot in slots)
    return sorted(chain(*by_topic.values()), key=lambda slot: order.index(slot.section))
