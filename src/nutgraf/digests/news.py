"""What a story's articles have that the reader has not had."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from nutgraf.digests.article import Article
from nutgraf.digests.changes import Changes
from nutgraf.digests.comparison import Comparison, Likeness
from nutgraf.digests.story_text import ReadElsewhere, StoryText, without_copies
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
    def text(self) -> StoryText | InputError:
        """For a story with fresh articles. It is made only if it is needed."""
        story = self.story
        fresh = without_copies(story.fresh, exactly=self._may_be_read)
        try:
            return StoryText.of(story.known, fresh, self.pile, self.request, self.read_elsewhere)
        except InputError as error:
            return error

    @cached_property
    def likeness(self) -> Likeness:
        """Of the text's sources."""
        return self.comparison.likeness(self._sound_text().articles)

    @cached_property
    def changes(self) -> Changes:
        return Changes(self._sound_text(), self.likeness.scores)

    def _sound_text(self) -> StoryText:
        if isinstance(self.text, InputError):
            raise self.text
        return self.text

    @cached_property
    def articles(self) -> list[Article]:
        """The fresh ones, less those that say only what was read or is out of date."""
        fresh = self.story.fresh
        if not (fresh and self._may_be_read) or isinstance(text := self.text, InputError):
            return fresh
        with_news = {text.articles[n] for n in text.with_news if not self._is_behind(n)}
        without = set(text.articles) - with_news
        return [article for article in fresh if article not in without] if with_news else []

    def _is_behind(self, source: int) -> bool:
        """Whether all that is unread of it has been overtaken, as in an early report that came
        late."""
        text = self._sound_text()
        is_unread = (text.analysis.sentences.source == source) & ~text.is_read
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
