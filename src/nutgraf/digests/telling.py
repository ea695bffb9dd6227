"""One story through the usual pipeline, with a mask of the rows that are news, and a style."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from nutgraf.candidates.marks import comparable
from nutgraf.candidates.reasons import Reason
from nutgraf.compose.summary import no_summary
from nutgraf.core.arrays import Bools, Floats, Ints
from nutgraf.digests.story_text import StoryText
from nutgraf.errors import InputError, warn
from nutgraf.pipeline import summarize_corpus, summarize_story, weigh
from nutgraf.request.request import Request
from nutgraf.styles.teaser import Teaser, teaser_rows
from nutgraf.text import traits
from nutgraf.text.naming import names
from nutgraf.text.numbers import read_numbers
from nutgraf.text.titles import is_feature, is_report
from nutgraf.types.documents import Document
from nutgraf.types.summary import Summary
from nutgraf.weights.tf import TermFrequency

_USUAL = Request.of()
_SAME_EVENT = 0.0  # the pair score with the main article
_TOP_OF_ANOTHER = 3  # sentences


class _Nearness(NamedTuple):
    """What another article needs, to add a fact. That shows less of its event than a whole does."""

    score: float
    deeds: float
    """With less, two articles may have only a place or a person in common."""
    hours: float
    """Before the main article, from which its facts may be out of date."""
    admits: Callable[[Document], bool]


_USUALLY = _Nearness(score=2.0, deeds=0.15, hours=8, admits=is_report)
# Whoever names a budget wants it used.
_WITH_A_BUDGET = _Nearness(score=1.0, deeds=0.1, hours=24, admits=lambda d: not is_feature(d))


@dataclass(frozen=True, eq=False)
class Telling:
    text: StoryText
    main: int
    """The source that tells it best."""
    headline: str
    """That source's title, or ''."""
    likeness: Floats
    """Each source's pair score with the main one."""
    deeds: Floats
    """Each source's cosine with the main one, but for their names."""
    overtaken: Bools
    """The rows that a later one has corrected."""
    is_lone: bool
    """Whether all its news is from one outlet."""

    def on_the_event(self, least_score: float = _SAME_EVENT) -> list[int]:
        """The main source, and the others with news that are on its event and in its language."""
        articles = self.text.articles
        others = [
            source
            for source in self.text.with_news
            if source != self.main
            and self.likeness[source] >= least_score
            and articles[source].language is articles[self.main].language
        ]
        return [self.main, *sorted(others, key=lambda source: -self.likeness[source])]

    def summary(self, request: Request) -> Summary:
        """A story that cannot be summarized has no sentences, and the cause as a warning."""
        request = self._with_own_marks(request)
        main = self.text.articles[self.main]
        try:
            if main.is_teaser and self._is_plain(request):
                summary = self._of_teasers(request)
            else:
                summary = self._as_usual(request)
        except InputError as error:  # one odd article should not cost the other stories
            warn(f"no summary of the story of {main.given.id}: {error}")
            return self._nothing(request, str(error))
        return self._with_own_sources(summary) if summary else self._nothing(request)

    def _is_plain(self, request: Request) -> bool:
        """Whether nothing in particular is asked for, which the usual summary would give."""
        if request.keep or request.drop or request.mention:
            return False
        if request.is_timeline(self.text.analysis):
            return False
        if request.budget and request.budget.unit == "ratio":
            return False
        methods = ("style", "weights", "selector", "editor", "filter")
        return all(getattr(request, name) == getattr(_USUAL, name) for name in methods)

    def _of_teasers(self, request: Request) -> Summary | None:
        # The style judges the sentences itself, since a teaser with no full stop is no fragment.
        request = replace(request, filter="off", weights=TermFrequency())
        text = self.text
        corpus = request.corpus(text.analysis)
        barred = self._barred(self.on_the_event())
        has_budget = request.budget is not None
        # Some repeating is borne if no other outlet could do better, or to fill a budget.
        retells = text.retells(is_lenient=self.is_lone or has_budget)
        rows = teaser_rows(
            corpus,
            main=self.main,
            headline=self.headline,
            is_news=text.is_prose & (barred == Reason.NONE),
            may_add=self._may_add(_WITH_A_BUDGET if has_budget else _USUALLY),
            retells=retells,
            has_budget=has_budget,
        )
        if not rows.offered.any():
            return None
        is_passed_over = (barred == Reason.NONE) & ~rows.offered & ~corpus.sentences.is_title
        barred[is_passed_over] = Reason.LOW_SCORE
        style = partial(Teaser, rows=rows)
        return summarize_corpus(corpus, weigh(corpus, request), request, style, barred)

    def _may_add(self, near: _Nearness) -> Bools:
        """The tops of other reports, but for what may be behind the main one."""
        text = self.text
        analysis = text.analysis
        table = analysis.sentences
        earliest = text.times[self.main] - near.hours / 24
        reports = [
            source
            for source in self.on_the_event(near.score)[1:]
            if self.deeds[source] >= near.deeds
            and near.admits(text.articles[source].clean)
            and text.times[source] >= earliest
        ]
        if not reports:
            return np.zeros(len(table), dtype=bool)
        may_add = np.isin(table.source, reports) & text.top(_TOP_OF_ANOTHER)
        is_earlier = text.times[table.source] < text.times[self.main]
        may_add &= ~(is_earlier & analysis.tokens.texts_with(traits.FUTURE | traits.PENDING))
        # Outlets count at different hours, so each toll is given once, and by the main article.
        is_main = table.source == self.main
        numbers = list(read_numbers(analysis.tokens, analysis.language, may_add | is_main))
        given = {number.toll for number in numbers if is_main[number.row]} - {None}
        may_add[[number.row for number in numbers if number.toll in given]] = False
        return may_add

    def _as_usual(self, request: Request) -> Summary | None:
        text = self.text
        table = text.analysis.sentences
        is_timeline = request.is_timeline(text.analysis)
        barred = self._barred(text.with_news if is_timeline else self.on_the_event())
        if is_timeline:  # a line stands after its date, so it stays true
            barred[barred == Reason.OUTDATED_FIGURE] = Reason.NONE
        for name in request.mention:
            naming = self._naming(name)
            if barred[naming].all():
                barred[min(naming, key=self._cost_of_mentioning)] = Reason.NONE
        has_marks = bool(request.keep or request.mention)
        has_text = (text.is_prose & (barred == Reason.NONE) & (table.source == self.main)).any()
        if not (has_text or has_marks or is_timeline):
            return None  # its title is all its news
        if not has_marks:  # so that the weights favour what is new
            known = text.articles[: text.known]
            request = replace(request, already_read=tuple(article.clean for article in known))
        return summarize_story(text.analysis, request, barred)

    def _cost_of_mentioning(self, row: int) -> tuple[bool, bool, int]:
        """What has been corrected misleads, and what was read only bores."""
        text = self.text
        return self.overtaken.item(row), text.is_read.item(row), text.analysis.lengths.item(row)

    def _barred(self, sources: list[int]) -> Ints:
        """For each row, the `Reason` that it is no news of these sources."""
        table = self.text.analysis.sentences
        barred = np.zeros(len(table), dtype=np.int8)
        barred[~np.isin(table.source, sources)] = Reason.OTHER_SOURCE
        barred[self.overtaken] = Reason.OUTDATED_FIGURE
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
        fresh = self.text.articles[self.text.known :]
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
            kept.update(self.on_the_event())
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
