"""A pile of articles to the stories that the reader has not had yet."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence

from nutgraf.candidates.marks import comparable, name_pattern, quoted
from nutgraf.core import limits
from nutgraf.core.documents import Cluster, Document
from nutgraf.core.ids import with_distinct_ids
from nutgraf.core.story import Digest, Story
from nutgraf.errors import InputError, warn
from nutgraf.request.edition import Edition
from nutgraf.request.request import Request
from nutgraf.stories.recalling import share_out
from nutgraf.stories.state import State
from nutgraf.stories.statements import statements_of
from nutgraf.stories.telling import Material, tell
from nutgraf.stories.tracking import Thread, Tracker
from nutgraf.text.languages import detect_language, get_language


def make_digest(pile: Cluster, request: Request, edition: Edition, state: State) -> Digest:
    """Largest first, though `top` takes those with news before the others. Within a story, articles
    keep their order. Only what is told is recorded, so what is left out stays news."""
    articles = _articles(pile, request, edition)
    if edition.expire:
        state.forget(edition.expire)
    state.see_again(pile.documents)
    if not articles:
        return Digest()
    code = request.language or pile.language
    language = get_language(code) if code else detect_language([a.text for a in articles])
    tracker = Tracker(articles, state, language)
    threads = _naming(tracker, articles, request.mention)
    threads.sort(key=lambda thread: (not thread.fresh, -len(thread.members), thread.members))

    def among(indices: Iterable[int]) -> tuple[Document, ...]:
        return tuple(articles[index] for index in sorted(indices))

    by_line = request.one_per_line
    texts = ["\n".join(article.text for article in among(thread.fresh)) for thread in threads]
    read = share_out(
        request.already_read or pile.already_read, texts, language, one_per_line=by_line
    )
    news: list[Story] = []
    unchanged: list[Story] = []
    for thread, known in zip(threads, read, strict=True):
        if len(news) == edition.top:
            break
        recalled = tracker.recall(thread)
        for article in recalled:
            known += statements_of(article, language, known=True, one_per_line=by_line)
        members, fresh, distinct = map(among, (thread.members, thread.fresh, thread.distinct))
        material = Material(
            thread.id, members, fresh, distinct, recalled, known, state.headline(thread.id)
        )
        story = tell(material, pile, request, language)
        if story.status == "unchanged":
            unchanged.append(story)
        else:
            news.append(story)
        failed = (
            story.summary.warnings and not story.summary.sentences and story.status != "unchanged"
        )
        if story.changes or story.conflicts or not failed:
            tracker.record(thread, story.headline)
    told = (news + unchanged)[: edition.top]
    place = {article.id: index for index, article in enumerate(articles)}
    told.sort(key=lambda story: (-len(story.documents), place[story.documents[0].id]))
    numbered = (
        dataclasses.replace(story, summary=dataclasses.replace(story.summary, id=str(number)))
        for number, story in enumerate(told, start=1)
    )
    return Digest(numbered, left_out=len(threads) - len(told))


def _articles(pile: Cluster, request: Request, edition: Edition) -> tuple[Document, ...]:
    articles, warnings = with_distinct_ids(filter(edition.admits, pile.documents))
    for warning in warnings:
        warn(warning)
    if edition.since and not articles:
        warn(f"no article is from {edition.since:%Y-%m-%d %H:%M} UTC or later")
    if len(articles) > limits.DIGEST_ARTICLES:
        raise InputError(
            f"{len(articles):,} articles; the limit for one digest is {limits.DIGEST_ARTICLES:,}"
        )
    everything = "\n".join(comparable(a.text) for a in articles) if request.keep else ""
    for mark in request.keep:
        if comparable(mark) not in everything:
            raise InputError(f"no sentence to keep holds {quoted(mark)}")
    return articles


def _naming(tracker: Tracker, articles: Sequence[Document], names: Sequence[str]) -> list[Thread]:
    """A story that named the client yesterday is still the client's."""

    def texts(thread: Thread) -> Iterator[str]:
        yield from (comparable(articles[index].text) for index in thread.members)
        yield from (comparable(article.text) for article in tracker.recall(thread))

    threads = tracker.threads()
    for pattern in map(name_pattern, names):
        threads = [thread for thread in threads if any(map(pattern.search, texts(thread)))]
    if not threads:
        warn(f"no story names {' and '.join(map(quoted, names))}")
    return threads
