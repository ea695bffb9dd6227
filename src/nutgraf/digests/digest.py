"""A pile of articles to the stories that the reader has not had yet."""

from collections.abc import Sequence
from dataclasses import replace

from nutgraf.candidates.marks import comparable, quoted
from nutgraf.core import limits
from nutgraf.core.waiting import Progress, no_progress
from nutgraf.digests.article import Preparation, any_names
from nutgraf.digests.draft import FetchArticles, draft_of, story_of, summaries, with_pages
from nutgraf.digests.layout import lay_out
from nutgraf.digests.memory import Memory
from nutgraf.digests.news import News, keys_of
from nutgraf.digests.ranking import query_matches
from nutgraf.digests.state import State
from nutgraf.digests.tracking import TrackedStory, Tracker
from nutgraf.errors import InputError, warn
from nutgraf.request.edition import Edition
from nutgraf.request.request import Request
from nutgraf.text.languages import get_language
from nutgraf.types.documents import Cluster, Document
from nutgraf.types.ids import told_apart
from nutgraf.types.story import Digest, Story

_EARLIER_OF_A_SOURCE = 20  # articles, which are enough to show its boilerplate


def make_digest(
    pile: Cluster,
    request: Request,
    edition: Edition,
    state: State,
    fetch: FetchArticles | None = None,
    progress: Progress = no_progress,
) -> Digest:
    """Only what is shown is recorded in the state, so what is left out stays news."""
    documents = _admitted(pile, request, edition)
    if edition.expire:
        state.forget(edition.expire)
    state.see_again(pile.documents)
    if not documents:
        return _empty(_why_no_article(edition))

    # Clean the articles, and sort them into stories.
    code = request.language or pile.language
    preparation = Preparation(
        language=get_language(code) if code else None,
        earlier=state.latest_of_each_source(_EARLIER_OF_A_SOURCE),
    )
    articles = preparation.articles(documents)
    read = preparation.articles(request.already_read or pile.already_read)
    tracker = Tracker(articles, read, Memory(state), preparation)
    wanted = [s for s in tracker.stories if _is_wanted(s, request.mention, edition.mute)]
    if not wanted:
        return _empty(_why_no_story(request.mention, edition.mute))

    # Find what is new in each, and which to show.
    query = request.query or pile.query
    request = replace(request, already_read=tuple(article.given for article in read))
    pile = replace(pile, query=None, already_read=())
    read_elsewhere = keys_of(read, one_per_line=request.one_per_line)
    found = [News(story, pile, request, read_elsewhere, tracker.comparison) for story in wanted]
    matches = query_matches(found, query) if query else {}
    slots = lay_out(found, matches, edition, tracker)

    # Tell them. A query steers only the stories that match it, but passages always need one.
    drafts = []
    for slot in slots:
        is_asked = slot.news in matches or request.style == "passages"
        own_request = replace(request, query=query if is_asked else None)
        drafts.append(draft_of(slot.news, own_request))
    if fetch:
        drafts = with_pages(drafts, fetch, preparation)
    told = summaries(drafts, with_editor=request.editor is not None, progress=progress)

    place = {article: index for index, article in enumerate(articles)}
    digest = Digest(left_out=len(found) - len(slots))
    for number, (slot, draft, summary) in enumerate(zip(slots, drafts, told, strict=True), 1):
        given = tuple(a.given for a in sorted(slot.news.today, key=place.__getitem__))
        story = story_of(draft, given, replace(summary, id=str(number)))
        digest.append(replace(story, topic=slot.topic, section=slot.section))
        if summary.sentences or not summary.warnings:
            fresh = [(a.given, tracker.comparison.packed_words(a)) for a in slot.news.story.fresh]
            state.record(story.story, story.headline, fresh)
    if query:
        shown = zip(slots, digest, strict=True)
        _warn_of_the_query([s for slot, s in shown if slot.news in matches], digest)
    return digest


def _warn_of_the_query(matching: list[Story], digest: Digest) -> None:
    """Only the best match speaks for the query. The others may well have a mere word of it."""
    if matching:
        for warning in matching[0].summary.warnings:
            warn(f"{matching[0].headline}: {warning}")
    elif any(story.status != "unchanged" for story in digest):
        warn("the query matches no story, so it had no effect")


def _empty(reason: str) -> Digest:
    warn(reason)
    return Digest(why_empty=reason)


def _why_no_article(edition: Edition) -> str:
    if edition.since is None:
        return "no article was given"
    return f"no article is from {edition.since:%Y-%m-%d %H:%M} UTC or later"


def _why_no_story(names: Sequence[str], muted: Sequence[str]) -> str:
    asked = (("names", names), ("is without", muted))
    causes = [f"{verb} {' and '.join(map(quoted, own))}" for verb, own in asked if own]
    return f"no story {' and '.join(causes) or 'is new'}"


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


def _is_wanted(story: TrackedStory, names: Sequence[str], muted: Sequence[str]) -> bool:
    """Whether it has all the names, and its articles of today have no muted one. A story that
    named the client yesterday is still the client's."""
    today = story.fresh + story.seen
    if any(any_names(today, name) for name in muted):
        return False
    return all(any_names(today + story.known, name) for name in names)
