"""A pile of articles to the stories that the reader has not had yet."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence

from nutgraf.candidates.marks import comparable, name_pattern, quoted
from nutgraf.core import limits
from nutgraf.errors import InputError, warn
from nutgraf.request.edition import Edition
from nutgraf.request.request import Request
from nutgraf.stories.already_read import share_out
from nutgraf.stories.state import State
from nutgraf.stories.statements import statements_of
from nutgraf.stories.telling import Material, tell
from nutgraf.stories.tracking import TrackedStory, Tracker
from nutgraf.text.languages import detect_language, get_language
from nutgraf.types.documents import Cluster, Document
from nutgraf.types.ids import with_distinct_ids
from nutgraf.types.story import Digest, Story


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
    stories = _stories_naming(tracker, articles, request.mention)
    stories.sort(key=lambda tracked: (not tracked.fresh, -len(tracked.members), tracked.members))

    def among(indices: Iterable[int]) -> tuple[Document, ...]:
        return tuple(articles[index] for index in sorted(indices))

    one_per_line = request.one_per_line
    texts = ["\n".join(article.text for article in among(tracked.fresh)) for tracked in stories]
    read = share_out(
        request.already_read or pile.already_read, texts, language, one_per_line=one_per_line
    )
    news: list[Story] = []
    unchanged: list[Story] = []
    for tracked, known in zip(stories, read, strict=True):
        if len(news) == edition.top:
            break
        recalled = tracker.recall(tracked)
        for article in recalled:
            known += statements_of(article, language, known=True, one_per_line=one_per_line)
        members, fresh, distinct = map(among, (tracked.members, tracked.fresh, tracked.distinct))
        material = Material(
            tracked.id, members, fresh, distinct, recalled, known, state.headline(tracked.id)
        )
        story = tell(material, pile, request, language)
        (unchanged if story.status == "unchanged" else news).append(story)
        if not _has_failed(story):
            tracker.record(tracked, story.headline)
    told = (news + unchanged)[: edition.top]
    place = {article.id: index for index, article in enumerate(articles)}
    told.sort(key=lambda story: (-len(story.documents), place[story.documents[0].id]))
    numbered = (
        dataclasses.replace(story, summary=dataclasses.replace(story.summary, id=str(number)))
        for number, story in enumerate(told, start=1)
    )
    return Digest(numbered, left_out=len(stories) - len(told))


def _has_failed(story: Story) -> bool:
    """Whether it has news, but only a warning to show for it."""
    has_said = story.summary.sentences or story.changes or story.conflicts
    return story.status != "unchanged" and bool(story.summary.warnings) and not has_said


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


def _stories_naming(
    tracker: Tracker, articles: Sequence[Document], names: Sequence[str]
) -> list[TrackedStory]:
    """A story that named the client yesterday is still the client's."""

    def texts(tracked: TrackedStory) -> Iterator[str]:
        yield from (comparable(articles[index].text) for index in tracked.members)
        yield from (comparable(article.text) for article in tracker.recall(tracked))

    stories = tracker.stories()
    for pattern in map(name_pattern, names):
        stories = [tracked for tracked in stories if any(map(pattern.search, texts(tracked)))]
    if not stories:
        warn(f"no story names {' and '.join(map(quoted, names))}")
    return stories
