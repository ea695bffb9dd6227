"""What a story's articles have that the reader has not had."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from nutgraf.digests.article import Article
from nutgraf.digests.tracking import TrackedStory
from nutgraf.text.languages import Language
from nutgraf.text.sameness import copy_key, keys_of_read
from nutgraf.types.story import Status

_MOSTLY = 0.8


@dataclass(frozen=True)
class News:
    story: TrackedStory
    status: Status
    articles: list[Article]
    """The fresh ones that have a sentence or a title which was not read."""
    read: set[str]
    """Those of the fresh ones' sentences and titles that were."""

    @property
    def outlets(self) -> int:
        """How many tell it, or tell its news. An article with no source is an outlet of its own."""
        telling = self.articles or self.story.fresh + self.story.seen
        return len({article.given.source or article for article in telling})


def find_news(
    story: TrackedStory, was_told: bool, read_elsewhere: Callable[[Language], set[tuple[str, ...]]]
) -> News:
    read: set[str] = set()
    for language in {article.language for article in story.fresh}:
        known = keys_of_read((text for a in story.known for text in a.statements), language)
        own = (text for a in story.fresh if a.language is language for text in a.statements)
        read.update(
            text
            for text in own
            if copy_key(text, language) in known
            or copy_key(text, language) in read_elsewhere(language)
        )
    articles = [a for a in story.fresh if not (a.statements and read.issuperset(a.statements))]
    status: Status = (
        "unchanged" if not articles else "updated" if was_told or story.known else "new"
    )
    return News(story, status, articles, read)


def without_copies(articles: Sequence[Article]) -> list[Article]:
    """Of an article and its syndicated or trimmed copies, the latest whole one."""
    kept: dict[Article, set[str]] = {}
    for article in sorted(articles, key=lambda a: (-a.time, -len(a.clean.text))):
        own = set(article.sentences.values())
        if not any(own and len(own & other) >= _MOSTLY * len(own) for other in kept.values()):
            kept[article] = own
    return [article for article in articles if article in kept]
