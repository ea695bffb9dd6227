"""A story's articles, taken apart once. Every later step is a mask over these rows."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np

from nutgraf.analysis.analysis import Analysis
from nutgraf.analysis.genres import NEWS, RUNNING_STORY, Genre, is_running_story
from nutgraf.analysis.parsed_text import check_size
from nutgraf.analysis.sentence_table import Kind
from nutgraf.core.arrays import Bools, Floats
from nutgraf.digests.article import Article
from nutgraf.digests.identity import is_version
from nutgraf.request.request import Request
from nutgraf.text.furniture import is_pointer
from nutgraf.text.languages import Language
from nutgraf.text.sameness import copy_key, is_mostly_copied, keys_of_read, passages
from nutgraf.text.sentences import CUT_SHORT, is_terminated
from nutgraf.text.titles import announces_a_live_page, is_round_up
from nutgraf.types.documents import Cluster

ReadElsewhere: TypeAlias = Callable[[Language], set[tuple[str, ...]]]
"""It gives the `copy_key`s of all that the user says they have read."""

_GOES_ON = re.compile(r"://\S* .*[.!?]\Z")
_A_MOMENT = 1e-6  # days


@dataclass(frozen=True, eq=False)
class StoryText:
    articles: list[Article]
    """The analysis's sources: those that the user has had, and then the fresh ones."""
    known_count: int
    analysis: Analysis
    read_elsewhere: ReadElsewhere

    @classmethod
    def of(
        cls,
        known: Sequence[Article],
        fresh: Sequence[Article],
        pile: Cluster,
        request: Request,
        read_elsewhere: ReadElsewhere,
    ) -> Self:
        """Raises `InputError` if they have no words, or too many."""
        articles = [*known, *fresh]
        check_size([article.given.text for article in articles])
        languages = [article.language for article in fresh]
        cluster = replace(
            pile,
            documents=tuple(article.given for article in articles),
            language=max(dict.fromkeys(languages), key=languages.count).code,
            citances=None,
        )
        analysis = Analysis.of_cleaned(
            cluster,
            [article.clean for article in articles],
            one_per_line=request.one_per_line,
            genre=request.genre or _genre_of(known, fresh),
        )
        return cls(articles, len(known), analysis, read_elsewhere)

    @cached_property
    def is_fresh(self) -> Bools:
        """For each row."""
        return self.analysis.sentences.source >= self.known_count

    @cached_property
    def is_read(self) -> Bools:
        """For each row, whether the user has had it, here or in a copy."""
        table = self.analysis.sentences
        is_read = ~self.is_fresh
        if self._read_keys:
            for row in np.flatnonzero(self.is_fresh).tolist():
                is_read[row] = self.was_read(table.text(row))
        return is_read

    def was_read(self, sentence: str) -> bool:
        if not self._read_keys:
            return False
        key = copy_key(sentence, self.analysis.language)
        return any(key in keys for keys in self._read_keys)

    @cached_property
    def _read_keys(self) -> list[set[tuple[str, ...]]]:
        language = self.analysis.language
        texts = list(map(self.analysis.sentences.text, np.flatnonzero(~self.is_fresh).tolist()))
        texts += [article.title for article in self.articles[: self.known_count] if article.title]
        return [
            keys for keys in (keys_of_read(texts, language), self.read_elsewhere(language)) if keys
        ]

    @cached_property
    def with_news(self) -> list[int]:
        """The fresh sources that have a sentence or a title which was not read."""
        unread = set(self.analysis.sentences.source[~self.is_read].tolist())
        return [
            source
            for source, article in enumerate(
                self.articles[self.known_count :], start=self.known_count
            )
            if source in unread or (article.title and not self.was_read(article.title))
        ]

    @cached_property
    def is_prose(self) -> Bools:
        """The sentences, but for credits and for those that the feed broke off. A line with no full
        stop counts only if its article has nothing else, since some feeds never write one."""
        analysis = self.analysis
        table = analysis.sentences
        texts = [table.text(row) for row in range(len(table))]
        is_prose = table.body | table.of_kind(Kind.HEADING)
        is_prose &= [
            not (text.endswith(CUT_SHORT) or announces_a_live_page(text)) for text in texts
        ]

        def if_any(preferred: Bools) -> Bools:
            return np.where(table.source_totals(preferred) > 0, preferred, is_prose)

        points_elsewhere = np.array(list(map(is_pointer, texts)))
        if points_elsewhere.any():
            # A whole sentence with an address in its middle may be all that there is to tell.
            is_prose &= ~points_elsewhere | [bool(_GOES_ON.search(text)) for text in texts]
            is_prose = if_any(is_prose & ~points_elsewhere)
        if analysis.one_per_line or not analysis.language.has_full_stops:
            return is_prose
        return if_any(is_prose & list(map(is_terminated, texts)))

    def top(self, sentences: int) -> Bools:
        """So many of each article's first sentences of prose."""
        before = self.is_prose.cumsum() - self.is_prose
        places = before - before[self.analysis.sentences.tops]
        return np.asarray(self.is_prose & (places < sentences))

    @cached_property
    def times(self) -> Floats:
        """For each source. A fresh article with no date, or an edit that kept its date, is later
        than all that was read."""
        known = self.articles[: self.known_count]
        after_all = max((article.time for article in known), default=0) + _A_MOMENT
        times = np.array([article.time for article in self.articles])
        for source, article in enumerate(self.articles[self.known_count :], start=self.known_count):
            if not article.time or any(is_version(old.given, article.given) for old in known):
                times[source] = max(article.time, after_all)
        return times

    def days_between(self, row: int, other: int) -> float:
        """0 if either row has no date."""
        sources = self.analysis.sentences.source[[row, other]].tolist()
        if not all(self.articles[source].time for source in sources):
            return 0
        return float(np.ptp(self.times[sources]))


def _genre_of(known: Sequence[Article], fresh: Sequence[Article]) -> Genre | None:
    """A whole text that stands alone may be of any kind, so that is left to the usual guess."""
    if not known and len(fresh) == 1 and not fresh[0].is_teaser:
        return None
    return RUNNING_STORY if is_running_story([article.clean for article in fresh]) else NEWS


def originals_of(articles: Sequence[Article], *, exactly: bool) -> dict[Article, Article]:
    """For each, the latest whole one among it and its syndicated or trimmed copies. Where something
    was read, the least difference may be the news, so a copy must be one `exactly`."""
    kept: dict[Article, set[str]] = {}

    def is_copy(article: Article, own: set[str], other: Article) -> bool:
        if own <= kept[other]:
            return True
        if exactly or not is_mostly_copied(own, kept[other]):
            return False
        return not is_version(other.given, article.given)

    originals = {}
    # A round-up may hold a whole teaser, but it cannot stand for it.
    in_turn = sorted(articles, key=lambda a: (is_round_up(a.title), -a.time, -len(a.clean.text)))
    for article in in_turn:
        own = passages(article.clean.text)
        if exactly and (title := " ".join(article.title.split())):
            own.add(title)
        copied = (other for other in kept if own and is_copy(article, own, other))
        originals[article] = next(copied, article)
        if originals[article] is article:
            kept[article] = own
    return originals
