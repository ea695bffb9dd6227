"""A story on its way to being shown."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from nutgraf.analysis.cues.answers import QUESTION_MARKS
from nutgraf.compose.summary import no_summary
from nutgraf.core.arrays import Bools
from nutgraf.core.privacy import public_name
from nutgraf.core.waiting import Progress, a_few_at_a_time
from nutgraf.digests.article import Article, Preparation, count_outlets
from nutgraf.digests.changes import Changes
from nutgraf.digests.main_article import headline_of, main_article
from nutgraf.digests.news import News
from nutgraf.digests.story_text import StoryText, without_copies
from nutgraf.digests.telling import Telling
from nutgraf.digests.tracking import Tracker
from nutgraf.errors import EditorError, InputError, warn
from nutgraf.request.request import Request
from nutgraf.text.naming import names
from nutgraf.types.documents import Document
from nutgraf.types.story import Pair, Story
from nutgraf.types.summary import Summary

FetchArticles = Callable[[Sequence[Document]], list[Document]]
"""It gives each teaser with the text of its page, or as it was."""

_FETCHED_FOR_A_STORY = 2  # in case one is paywalled
_FAILURES_IN_A_ROW = 8  # after which the editor is taken to be down


class Draft:
    """A story that will be shown: what changed in it, and the article to tell it by."""

    def __init__(self, news: News, tracker: Tracker, request: Request) -> None:
        self.news = news
        self.request = request
        self.telling: Telling | None = None
        """None if there is nothing to tell, or nothing to tell it with."""
        if not news.articles or isinstance(text := news.text, InputError):
            return
        self._scores, deeds = tracker.likeness(text.articles)
        self._changes = Changes(text, self._scores)
        overtaken = self._changes.overtaken
        sources = self._may_lead(text)
        main = main_article(text, sources, overtaken)
        likeness = self._scores[main]
        if self._changes.with_earlier_figures.any():  # the latest report stands alone
            counting = [source for source in sources if source in self._changes.with_figures]
            main = max(counting or sources, key=text.times.item)
            likeness = np.full(len(likeness), -np.inf)
        self.telling = Telling(
            text=text,
            main=main,
            headline=_headline(text, main, overtaken),
            likeness=likeness,
            deeds=deeds[main],
            overtaken=overtaken,
            is_lone=count_outlets(news.articles) == 1,
        )

    def _may_lead(self, text: StoryText) -> list[int]:
        """The sources with news, and if possible in the story's language, and with a title that
        has any name which is to be mentioned and which no text has."""
        language = text.analysis.language
        sources = text.with_news or [len(text.articles) - 1]
        sources = [n for n in sources if text.articles[n].language is language] or sources
        # A copy under another title would seem to confirm its original.
        originals = without_copies([text.articles[n] for n in sources], exactly=False)
        sources = [n for n in sources if text.articles[n] in originals]
        for name in self.request.mention:
            if not any(names(a.clean.text, name, language) for a in text.articles):
                sources = [n for n in sources if text.articles[n].names(name)] or sources
        return sources

    def best_teasers(self) -> list[Article]:
        """Those whose pages are worth fetching."""
        if not self.telling or self.request.is_timeline(self.telling.text.analysis):
            return []
        best = self.telling.on_the_event()[:_FETCHED_FOR_A_STORY]
        articles = [self.telling.text.articles[source] for source in best]
        return [article for article in articles if article.given.url and article.is_teaser]

    def take_pages(self, pages: dict[Article, Article]) -> None:
        """Put whole articles in the place of their teasers."""
        if not self.telling or pages.keys().isdisjoint(self.telling.text.articles):
            return
        text = self.telling.text
        articles = [pages.get(article, article) for article in text.articles]
        known = articles[: text.known]
        fresh = articles[text.known :]
        with suppress(InputError):  # pages that are too long leave the teasers to tell it
            text = StoryText.of(known, fresh, self.news.pile, self.request, text.read_elsewhere)
            overtaken = Changes(text, self._scores).overtaken
            headline = _headline(text, self.telling.main, overtaken)
            self.telling = replace(self.telling, text=text, overtaken=overtaken, headline=headline)

    def summary(self, *, with_editor: bool = True) -> Summary:
        request = self.request
        if self.telling:
            editor = request.editor and replace(request.editor, headline=self.telling.headline)
            request = replace(request, editor=editor if with_editor else None, already_read=())
            return self.telling.summary(request)
        nothing = replace(self.news.pile, documents=())
        if not self.news.articles:
            return no_summary(nothing, request)
        warn(f"no summary of the story of {self.news.articles[0].given.id}: {self.news.text}")
        return no_summary(nothing, request, str(self.news.text))

    def headline(self, summary: Summary | None = None) -> str:
        """Where there is no title that will do, the story's first words stand in."""
        if not self.telling:
            article = self.news.today[0]
            kept = None if self.news.articles else self.news.story.earlier
            return kept or article.title or public_name(article.given.id)
        if self.telling.headline:
            return self.telling.headline
        if summary and summary.sentences:
            return summary.sentences[0].text
        text = self.telling.text
        table = text.analysis.sentences
        main = text.articles[self.telling.main]
        own = np.flatnonzero(text.is_prose & (table.source == self.telling.main))
        return table.text(own[0]) if len(own) else main.title or public_name(main.given.id)

    def told(self, documents: tuple[Document, ...], summary: Summary) -> Story:
        headline = self.headline(summary)
        changes: list[Pair] = []
        conflicts: list[Pair] = []
        if self.telling:
            told = {headline, *(sentence.text for sentence in summary.sentences)}
            changes, conflicts = self._changes.claims(told)
        status = self.news.status
        return Story(
            headline,
            documents,
            summary,
            story=self.news.story.id,
            status=status,
            changes=tuple(changes),
            conflicts=tuple(conflicts),
            earlier=(self.news.story.earlier or None) if status == "updated" else None,
        )


def _headline(text: StoryText, main: int, overtaken: Bools) -> str:
    """A feed's lone teaser makes no sense without its title, even if that is a question."""
    article = text.articles[main]
    is_lone = len(text.with_news) == 1 and article.is_teaser and article.given.feed
    if is_lone and article.title.endswith(QUESTION_MARKS):
        return article.title
    return headline_of(text, main, overtaken)


def summaries(drafts: list[Draft], *, with_editor: bool, progress: Progress) -> list[Summary]:
    """A summary for each. A story on which the editor fails is told without one."""
    if not with_editor:
        return [draft.summary() for draft in drafts]
    failures: list[str] = []

    def edited(draft: Draft) -> Summary:
        try:
            if len(failures) < _FAILURES_IN_A_ROW:
                summary = draft.summary()
                if summary.editor:
                    failures.clear()
                return summary
        except EditorError as error:
            failures.append(str(error))
        note = f"told without the editor: {''.join(failures[-1:])}"
        summary = draft.summary(with_editor=False)
        if not summary.sentences:  # the editor had nothing to choose from
            return summary
        warn(f"{draft.headline(summary)}: {note}")
        return replace(summary, warnings=(note, *summary.warnings))

    return [future.result() for future in a_few_at_a_time(edited, drafts, "Stories", progress)]


def fetch_articles(drafts: list[Draft], fetch: FetchArticles, preparation: Preparation) -> None:
    teasers = [teaser for draft in drafts for teaser in draft.best_teasers()]
    fetched = preparation.articles(fetch([teaser.given for teaser in teasers]))
    pages = {
        teaser: page
        for teaser, page in zip(teasers, fetched, strict=True)
        if page.given != teaser.given
    }
    for draft in drafts:
        draft.take_pages(pages)
