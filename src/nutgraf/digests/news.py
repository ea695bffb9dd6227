"""What a story's articles have that the reader has not had."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from nutgraf.digests.article import Article
from nutgraf.digests.changes import Changes
from nutgraf.digests.comparison import Comparison, Likeness
from nutgraf.digests.story_text import ReadElsewhere, StoryText, originals_of
from nutgraf.digests.tracking import TrackedStory
from nutgraf.errors import InputError
from nutgraf.request.request import Request
from nutgraf.text.languages import Language
from nutgraf.text.sameness import keys_of_read
from nutgraf.text.sentences import split_sentences
from nutgraf.types.documents import Cluster
from nutgraf.types.story import Status


@dataclass(frozen=True, eq=False)
class News:
    story: TrackedStory
    pile: Cluster
    """Of this run, for what its stories inherit, such as its budget. It has no query."""
    request: Request
    read_elsewhere: ReadElsewhere
    comparison: Comparison

    @cached_property
    def text(self) -> StoryText:
        """For a story with fresh articles and no `error`. It is made only if it is needed."""
        fresh = [article for article in self.story.fresh if self._originals[article] is article]
        return StoryText.of(self.story.known, fresh, self.pile, self.request, self.read_elsewhere)

    @cached_property
    def error(self) -> InputError | None:
        """Why its articles cannot be taken apart."""
        try:
            _ = self.text
        except InputError as error:
            return error
        return None

    @cached_property
    def _originals(self) -> dict[Article, Article]:
        return originals_of(self.story.fresh, exactly=self._may_be_read)

    @cached_property
    def likeness(self) -> Likeness:
        """Of the text's sources."""
        return self.comparison.likeness(self.text.articles)

    @cached_property
    def changes(self) -> Changes:
        return Changes(self.text, self.likeness.scores)

    @cached_property
    def articles(self) -> list[Article]:
        """The fresh ones, less those that say only what was read or is out of date."""
        fresh = self.story.fresh
        if not (fresh and self._may_be_read) or self.error:
            return fresh
        with_news = {self.text.articles[n] for n in self.text.with_news if not self._is_behind(n)}
        return [article for article in fresh if self._originals[article] in with_news]

    def _is_behind(self, source: int) -> bool:
        """Whether all that is unread of it has been overtaken, as in an early report that came
        late."""
        is_unread = (self.text.analysis.sentences.source == source) & ~self.text.is_read
        return bool(is_unread.any() and self.changes.overtaken[is_unread].all())

    @property
    def _may_be_read(self) -> bool:
        return bool(self.story.known or self.request.already_read)

    @property
    def status(self) -> Status:
        if not self.articles:
            return "unchanged"
        return "updated" if self.story.earlier is not None else "new"

    @property
    def today(self) -> list[Article]:
        return self.story.fresh + self.story.seen


def keys_of(read: Sequence[Article], *, one_per_line: bool) -> ReadElsewhere:
    @cache
    def keys(language: Language) -> set[tuple[str, ...]]:
        texts = [article.title for article in read if article.title]
        for article in read:
            text = article.clean.text
            texts += text.splitlines() if one_per_line else split_sentences(text, article.language)
        return keys_of_read(texts, language)

    return keys
