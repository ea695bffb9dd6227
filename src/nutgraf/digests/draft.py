"""A story on its way to being shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from nutgraf.compose.summary import no_summary
from nutgraf.core.waiting import Progress, a_few_at_a_time
from nutgraf.digests.article import Preparation
from nutgraf.digests.changes import Claims
from nutgraf.digests.main_article import main_article, untold_headline
from nutgraf.digests.news import News
from nutgraf.digests.telling import Telling
from nutgraf.errors import EditorError, InputError, warn
from nutgraf.request.request import Request
from nutgraf.types.documents import Document
from nutgraf.types.story import Story
from nutgraf.types.summary import Summary

FetchArticles = Callable[[Sequence[Document]], list[Document]]
"""It gives each teaser with the text of its page, or as it was."""

_FAILURES_IN_A_ROW = 8  # after which the editor is taken to be down


@dataclass(frozen=True)
class Untold:
    """A story that is shown with a headline alone."""

    news: News
    request: Request
    error: InputError | None = None
    """Why its news cannot be told. Without one, it has no news."""

    def summary(self, *, with_editor: bool = True) -> Summary:
        nothing = replace(self.news.pile, documents=())
        if self.error is None:
            return no_summary(nothing, self.request)
        warn(f"no summary of the story of {self.news.articles[0].given.id}: {self.error}")
        return no_summary(nothing, self.request, str(self.error))

    def headline(self, summary: Summary) -> str:
        return untold_headline(self.news)

    def claims(self, summary: Summary) -> Claims:
        return Claims(changes=(), conflicts=())


Draft: TypeAlias = Telling | Untold


def draft_of(news: News, request: Request) -> Draft:
    if not news.articles:
        return Untold(news, request)
    if news.error:
        return Untold(news, request, news.error)
    main = main_article(news.text, news.changes, request.mention)
    return Telling(
        news=news,
        request=request,
        text=news.text,
        changes=news.changes,
        main=main.source,
        stands_alone=main.stands_alone,
    )


def story_of(draft: Draft, documents: tuple[Document, ...], summary: Summary) -> Story:
    news = draft.news
    claims = draft.claims(summary)
    return Story(
        draft.headline(summary),
        documents,
        summary,
        story=news.story.id,
        status=news.status,
        changes=claims.changes,
        conflicts=claims.conflicts,
        earlier=(news.story.earlier or None) if news.status == "updated" else None,
    )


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


def with_pages(drafts: list[Draft], fetch: FetchArticles, preparation: Preparation) -> list[Draft]:
    """The drafts, with the pages behind their best teasers."""
    tellings = [draft for draft in drafts if isinstance(draft, Telling)]
    teasers = [teaser for telling in tellings for teaser in telling.best_teasers()]
    fetched = preparation.articles(fetch([teaser.given for teaser in teasers]))
    pages = {
        teaser: page
        for teaser, page in zip(teasers, fetched, strict=True)
        if page.given != teaser.given
    }
    return [draft.with_pages(pages) if isinstance(draft, Telling) else draft for draft in drafts]
