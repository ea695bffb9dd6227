"""One story through the usual pipeline, with a mask of the rows that are news, and a style."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

import numpy as np

from nutgraf.candidates.marks import comparable, find_marks
from nutgraf.candidates.reasons import Reason
from nutgraf.compose.summary import no_summary
from nutgraf.core.arrays import Ints
from nutgraf.digests.article import Article, count_outlets
from nutgraf.digests.changes import Changes, Claims
from nutgraf.digests.main_article import headline_of, stand_in_headline
from nutgraf.digests.news import News
from nutgraf.digests.story_text import StoryText
from nutgraf.digests.teaser_rules import USUAL, WITH_A_BUDGET, Neighbour, TeaserJudge
from nutgraf.errors import InputError, warn
from nutgraf.pipeline import summarize_corpus, summarize_story, unweighed_task, weigh
from nutgraf.request.request import Request
from nutgraf.styles.teaser import Teaser
from nutgraf.text.naming import names
from nutgraf.types.summary import Summary
from nutgraf.weights.tf import TermFrequency

_DEFAULTS = Request.of()
_METHODS = ("style", "weights", "selector", "editor", "filter")
_SAME_EVENT = 0.0  # the pair score with the main article
_FETCHED_FOR_A_STORY = 2  # in case one is paywalled


@dataclass(frozen=True, eq=False, kw_only=True)
class Telling:
    """A story with news: what changed in it, and the article to tell it by."""

    news: News
    request: Request
    text: StoryText
    changes: Changes
    main: int
    """The source that tells it best."""
    stands_alone: bool
    """Whether no other may add to it."""

    @cached_property
    def _title(self) -> str:
        """The main article's, or '' if it will not do as the headline."""
        return headline_of(self.text, self.main, self.changes.overtaken)

    def headline(self, summary: Summary) -> str:
        return self._title or stand_in_headline(
            self.text, self.main, self.changes.overtaken, summary
        )

    def claims(self, summary: Summary) -> Claims:
        told = {self.headline(summary), *(sentence.text for sentence in summary.sentences)}
        return self.changes.claims(told)

    @cached_property
    def _neighbours(self) -> list[Neighbour]:
        """The others with news on the main source's event and in its language, nearest first."""
        if self.stands_alone:
            return []
        articles = self.text.articles
        scores = self.news.likeness.scores[self.main]
        deeds = self.news.likeness.deeds[self.main]
        others = [
            Neighbour(source, scores[source], deeds[source])
            for source in self.text.with_news
            if source != self.main
            and scores[source] >= _SAME_EVENT
            and articles[source].language is articles[self.main].language
        ]
        return sorted(others, key=lambda other: -other.score)

    def _on_the_event(self) -> list[int]:
        return [self.main, *(other.source for other in self._neighbours)]

    def best_teasers(self) -> list[Article]:
        """Those whose pages are worth fetching."""
        if self.request.is_timeline(self.text.analysis):
            return []
        best = self._on_the_event()[:_FETCHED_FOR_A_STORY]
        articles = [self.text.articles[source] for source in best]
        return [article for article in articles if article.given.url and article.is_teaser]

    def with_pages(self, pages: dict[Article, Article]) -> Self:
        """With whole articles in the place of their teasers. The main article stays, but the
        changes are found afresh, since a page may be later than its teaser."""
        old = self.text
        if pages.keys().isdisjoint(old.articles):
            return self
        articles = [pages.get(article, article) for article in old.articles]
        known = articles[: old.known_count]
        fresh = articles[old.known_count :]
        with suppress(InputError):  # pages that are too long leave the teasers to tell it
            text = StoryText.of(known, fresh, self.news.pile, self.request, old.read_elsewhere)
            return replace(self, text=text, changes=Changes(text, self.news.likeness.scores))
        return self

    def summary(self, *, with_editor: bool = True) -> Summary:
        """A story that cannot be summarized has no sentences, and the cause as a warning."""
        editor = self.request.editor if with_editor else None
        editor = editor and replace(editor, headline=self._title)
        request = self._with_own_marks(replace(self.request, editor=editor, already_read=()))
        main = self.text.articles[self.main]
        try:
            if main.is_teaser and self._leaves_the_method_open(request):
                summary = self._of_teasers(request)
            else:
                summary = self._as_usual(request)
        except InputError as error:  # one odd article should not cost the other stories
            warn(f"no summary of the story of {main.given.id}: {error}")
            return self._nothing(request, str(error))
        return self._with_own_sources(summary) if summary else self._nothing(request)

    def _leaves_the_method_open(self, request: Request) -> bool:
        """A timeline, a share of the text and a named method all need the usual summary."""
        if request.is_timeline(self.text.analysis):
            return False
        if request.budget and request.budget.unit == "ratio":
            return False
        return all(getattr(request, name) == getattr(_DEFAULTS, name) for name in _METHODS)

    def _of_teasers(self, request: Request) -> Summary | None:
        # The teaser's rules take the place of the filter.
        request = replace(request, filter="off", weights=TermFrequency())
        corpus = request.corpus(self.text.analysis)
        table = corpus.sentences
        fits = unweighed_task(self.text.analysis, request).fits if request.budget else None
        no_news = self._barred(self._on_the_event())
        judge = TeaserJudge(
            rules=WITH_A_BUDGET if request.budget else USUAL,
            text=self.text,
            corpus=corpus,
            main=self.main,
            headline=self._title,
            neighbours=self._neighbours,
            is_lone=count_outlets(self.news.articles) == 1,
            no_news=no_news,
            fits=fits,
        )
        offer = judge.offer(
            find_marks(table, corpus.language, ~table.is_title, request),
            may_mention=self._with_mentions(no_news, request) == Reason.NONE,
        )
        is_offered = offer.barred == Reason.NONE
        if fits is not None and not (request.keep or request.mention):  # those fail with a cause
            is_offered &= fits
        if not is_offered.any():
            return None
        style = partial(Teaser, rows=offer.rows)
        return summarize_corpus(corpus, weigh(corpus, request), request, style, offer.barred)

    def _as_usual(self, request: Request) -> Summary | None:
        text = self.text
        table = text.analysis.sentences
        is_timeline = request.is_timeline(text.analysis)
        barred = self._barred(text.with_news if is_timeline else self._on_the_event())
        if is_timeline:  # a line stands after its date, so it stays true
            barred[barred == Reason.OUTDATED_FIGURE] = Reason.NONE
        barred = self._with_mentions(barred, request)
        has_marks = bool(request.keep or request.mention)
        has_text = (text.is_prose & (barred == Reason.NONE) & (table.source == self.main)).any()
        if not (has_text or has_marks or is_timeline):
            return None  # its title is all its news
        if not has_marks:  # so that the weights favour what is new
            known = text.articles[: text.known_count]
            request = replace(request, already_read=tuple(article.clean for article in known))
        return summarize_story(text.analysis, request, barred)

    def _with_mentions(self, barred: Ints, request: Request) -> Ints:
        """A name that no news has is given in a sentence that is none."""
        barred = barred.copy()
        for name in request.mention:
            naming = self._naming(name)
            if barred[naming].all():
                barred[min(naming, key=self._cost_of_mentioning)] = Reason.NONE
        return barred

    def _cost_of_mentioning(self, row: int) -> tuple[bool, bool, int]:
        """What has been corrected misleads, and what was read only bores."""
        text = self.text
        is_overtaken = self.changes.overtaken.item(row)
        return is_overtaken, text.is_read.item(row), text.analysis.lengths.item(row)

    def _barred(self, sources: list[int]) -> Ints:
        """For each row, the `Reason` that it is no news of these sources."""
        by_source = np.full(len(self.text.articles), Reason.OTHER_SOURCE, dtype=np.int8)
        by_source[sources] = Reason.NONE
        barred: Ints = by_source[self.text.analysis.sentences.source]
        barred[self.changes.overtaken] = Reason.OUTDATED_FIGURE
        barred[self.text.is_read] = Reason.ALREADY_READ
        return barred

    def _naming(self, name: str) -> list[int]:
        analysis = self.text.analysis
        rows = np.flatnonzero(~analysis.sentences.is_title).tolist()
        return [row for row in rows if names(analysis.sentences.text(row), name, analysis.language)]

    def _with_own_marks(self, request: Request) -> Request:
        """The request with only what this story has to keep or drop. A name that only titles have
        is left to the headline."""
        if not (request.keep or request.drop or request.mention):
            return request
        fresh = self.text.articles[self.text.known_count :]
        whole = "\n".join(comparable(article.clean.text) for article in fresh)
        return replace(
            request,
            keep=tuple(mark for mark in request.keep if comparable(mark) in whole),
            drop=tuple(mark for mark in request.drop if comparable(mark) in whole),
            mention=tuple(name for name in request.mention if self._naming(name)),
        )

    def _with_own_sources(self, summary: Summary) -> Summary:
        """With only the articles that it drew on, or could have."""
        kept = {place.source for place in summary.places}
        if summary.sentences and summary.sentences[0].dated:
            kept.update(self.text.with_news)
        elif not self.text.articles[self.main].is_teaser:
            kept.update(self._on_the_event())
        sources = [self.main, *sorted(kept - {self.main})]
        ids = {summary.sources[source].id for source in sources}
        return replace(
            summary,
            sources=tuple(summary.sources[source] for source in sources),
            places=tuple(p._replace(source=sources.index(p.source)) for p in summary.places),
            rejected=tuple(row for row in summary.rejected if row.document in ids),
        )

    def _nothing(self, request: Request, *causes: str) -> Summary:
        main = self.text.articles[self.main].given
        return no_summary(replace(self.text.analysis.cluster, documents=(main,)), request, *causes)
