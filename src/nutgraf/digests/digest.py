"""A pile of articles to the stories that the reader has not had yet."""

from collections.abc import Sequence
from functools import cache

from nutgraf.candidates.marks import comparable, name_pattern, quoted
from nutgraf.core import limits
from nutgraf.core.waiting import Progress, no_progress
from nutgraf.digests.article import Article, Preparation
from nutgraf.digests.draft import Draft, FetchArticles, fetch_articles, summaries
from nutgraf.digests.memory import Memory
from nutgraf.digests.news import News, find_news
from nutgraf.digests.state import State
from nutgraf.digests.tracking import TrackedStory, Tracker
from nutgraf.errors import InputError, warn
from nutgraf.request.edition import Edition
from nutgraf.request.request import Request
from nutgraf.text.languages import Language, get_language
from nutgraf.text.sameness import keys_of_read
from nutgraf.types.documents import Cluster, Document
from nutgraf.types.ids import told_apart
from nutgraf.types.story import Digest

_EARLIER_OF_A_SOURCE = 20


def make_digest(
    pile: Cluster,
    request: Request,
    edition: Edition,
    state: State,
    fetch: FetchArticles | None = None,
    progress: Progress = no_progress,
) -> Digest:
    """The stories with news come first, and among them those that most outlets tell. Only what is
    shown is recorded, so what is left out stays news."""
    documents = _admitted(pile, request, edition)
    if edition.expire:
        state.forget(edition.expire)
    state.see_again(pile.documents)
    if not documents:
        since = (
            f"is from {edition.since:%Y-%m-%d %H:%M} UTC or later" if edition.since else "was given"
        )
        return _empty(f"no article {since}")
    code, earlier = (
        request.language or pile.language,
        state.latest_of_each_source(_EARLIER_OF_A_SOURCE),
    )
    preparation = Preparation(get_language(code) if code else None, request.one_per_line, earlier)
    articles, read = map(
        preparation.articles, (documents, request.already_read or pile.already_read)
    )
    memory, place = Memory(state), {article: index for index, article in enumerate(articles)}
    tracker = Tracker(articles, read, memory, preparation)

    @cache
    def read_elsewhere(language: Language) -> set[tuple[str, ...]]:
        return keys_of_read((text for article in read for text in article.statements), language)

    def todays(news: News) -> list[Article]:
        return sorted(news.story.fresh + news.story.seen, key=place.__getitem__)

    wanted = _wanted(tracker.stories, request.mention, edition.mute)
    if not wanted:
        asked = (("names", request.mention), ("is without", edition.mute))
        causes = [f"{verb} {' and '.join(map(quoted, names))}" for verb, names in asked if names]
        return _empty(f"no story {' and '.join(causes) or 'is new'}")
    found = [find_news(story, memory.has_story(story.id), read_elsewhere) for story in wanted]
    found.sort(
        key=lambda n: (
            not n.articles,
            -n.outlets,
            -len(n.articles or todays(n)),
            place[todays(n)[0]],
        )
    )
    drafts = [Draft(news, tracker) for news in found[: edition.top]]
    if fetch:
        fetch_articles(drafts, fetch, preparation)
    digest = Digest(left_out=len(found) - len(drafts))
    for draft, summary in zip(drafts, summaries(drafts, pile, request, progress), strict=True):
        news, given = draft.news, tuple(article.given for article in todays(draft.news))
        story = draft.told(given, summary, state.headline(news.story.id))
        digest.append(story)
        if story.summary.sentences or not story.summary.warnings:
            state.record(
                story.story,
                story.headline,
                [(a.given, tracker.vectors[a]) for a in news.story.fresh],
            )
    return digest


def _empty(reason: str) -> Digest:
    warn(reason)
    return Digest(why_empty=reason)


def _admitted(pile: Cluster, request: Request, edition: Edition) -> tuple[Document, ...]:
    articles = tuple(told_apart(filter(edition.admits, pile.documents), "documents"))
    if len(articles) > limits.DIGEST_ARTICLES:
        raise InputError(
            f"{len(articles):,} articles; the limit for one digest is {limits.DIGEST_ARTICLES:,}"
        )
    everything = "\n".join(comparable(a.text) for a in articles) if request.keep else ""
    for mark in request.keep:
        if comparable(mark) not in everything:
            raise InputError(f"no sentence to keep holds {quoted(mark)}")
    return articles


def _wanted(
    stories: list[TrackedStory], names: Sequence[str], muted: Sequence[str]
) -> list[TrackedStory]:
    """Those whose text has all the names, and whose articles of today have no muted one. A story
    that named the client yesterday is still the client's."""
    for pattern in map(name_pattern, names):
        stories = [
            s
            for s in stories
            if any(pattern.search(comparable(a.clean.text)) for a in s.fresh + s.seen + s.known)
        ]
    for pattern in map(name_pattern, muted):
        stories = [
            s
            for s in stories
            if not any(
                pattern.search(comparable(t)) for a in s.fresh + s.seen for t in a.statements
            )
        ]
    return stories
