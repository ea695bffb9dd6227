"""A story on its way to being shown."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from nutgraf.compose.summary import no_summary
from nutgraf.core.waiting import Progress, a_few_at_a_time
from nutgraf.digests.article import Preparation
from nutgraf.digests.changes import Changes, find_changes
from nutgraf.digests.main_article import ranked_headlines
from nutgraf.digests.news import News, without_copies
from nutgraf.digests.telling import WHOLE_WORDS, first_words, summary_of
from nutgraf.digests.tracking import Tracker
from nutgraf.errors import EditorError, warn
from nutgraf.request.request import Request
from nutgraf.text.words import count_words
from nutgraf.types.documents import Cluster, Document
from nutgraf.types.story import Story
from nutgraf.types.summary import Summary

FetchArticles = Callable[[Sequence[Document]], list[Document]]
"""It gives each teaser with the text of its page, or as it was."""

_SAME_EVENT_SCORE = 0.0
_FETCHED_FOR_A_STORY = 2
_FAILURES_IN_A_ROW = 8  # after which the editor is taken to be down


class Draft:
    """A story that will be shown: what changed in it, and the articles to tell it from."""

    def __init__(self, news: News, tracker: Tracker) -> None:
        self.news, story = news, news.story
        self.changes = (
            find_changes(story.known, story.fresh, tracker.scores) if news.articles else Changes()
        )
        candidates = without_copies(news.articles or story.fresh or story.seen[:1])
        ranked = ranked_headlines(candidates, self.changes.overtaken)
        main, *others = ranked
        near = tracker.scores([main, *others])[0, 1:] >= _SAME_EVENT_SCORE if others else ()
        self.articles = [
            main,
            *(
                a
                for a, is_near in zip(others, near, strict=True)
                if is_near and a.language is main.language
            ),
        ]
        """The main one, and those on the same event."""
        self.headline = next(filter(None, map(ranked.get, self.articles)), "")

    def summary(self, pile: Cluster, request: Request) -> Summary:
        if not self.news.articles:
            return no_summary(replace(pile, documents=()), request)
        editor = request.editor and replace(request.editor, headline=self.headline)
        request = replace(request, editor=editor)
        return summary_of(self.news, self.articles, self.changes.overtaken, pile, request)

    def told(
        self,
        documents: tuple[Document, ...],
        summary: Summary,
        old_headline: str | None,
    ) -> Story:
        news, changes = self.news, self.changes
        headline = (
            (not news.articles and old_headline)
            or self.headline
            or first_words(self.articles[0], summary)
        )
        return Story(
            headline,
            documents,
            summary,
            story=news.story.id,
            status=news.status,
            changes=tuple(changes.changes),
            conflicts=tuple(changes.conflicts),
        )


def summaries(
    drafts: list[Draft], pile: Cluster, request: Request, progress: Progress
) -> list[Summary]:
    """A summary for each. A story on which the editor fails is told without one."""
    piles = {draft: replace(pile, id=str(number)) for number, draft in enumerate(drafts, start=1)}
    if not request.editor:
        return [draft.summary(own, request) for draft, own in piles.items()]
    failures: list[str] = []

    def edited(draft: Draft) -> Summary:
        try:
            if len(failures) < _FAILURES_IN_A_ROW:
                summary = draft.summary(piles[draft], request)
                if summary.editor:
                    failures.clear()
                return summary
        except EditorError as error:
            failures.append(str(error))
        note = f"told without the editor: {''.join(failures[-1:])}"
        warn(f"{draft.headline or draft.articles[0].given.id}: {note}")
        summary = draft.summary(piles[draft], replace(request, editor=None))
        return replace(summary, warnings=(note, *summary.warnings))

    return [future.result() for future in a_few_at_a_time(edited, drafts, "Stories", progress)]


def fetch_articles(drafts: list[Draft], fetch: FetchArticles, preparation: Preparation) -> None:
    """Put whole articles in the place of each story's best teasers."""
    places = [
        (draft, place, article.given)
        for draft in drafts
        for place, article in enumerate(draft.articles[:_FETCHED_FOR_A_STORY])
        if draft.news.articles
        and article.given.url
        and count_words(article.given.text) < WHOLE_WORDS
    ]
    pages = preparation.articles(fetch([teaser for _, _, teaser in places]))
    for (draft, place, teaser), page in zip(places, pages, strict=True):
        if page.given != teaser:
            draft.articles[place] = page
