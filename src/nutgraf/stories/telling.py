"""One story's articles to its headline, its summary and its changes."""

import dataclasses
from typing import NamedTuple

from nutgraf.candidates.marks import comparable, name_pattern
from nutgraf.core.documents import Cluster, Document
from nutgraf.core.story import Story
from nutgraf.core.summary import Summary
from nutgraf.errors import InputError, warn
from nutgraf.pipeline import no_summary, summarize_corpus, weigh
from nutgraf.request.request import Request
from nutgraf.stories.changes import Changes, find_changes
from nutgraf.stories.headlines import bare_title, headline
from nutgraf.stories.state import addresses
from nutgraf.stories.statements import Statement, statements_of
from nutgraf.text.languages import Language
from nutgraf.weights.focus import favouring


class Material(NamedTuple):
    """All that one story is told from."""

    id: str
    articles: tuple[Document, ...]
    """Today's, whether seen before or not."""
    fresh: tuple[Document, ...]
    distinct: tuple[Document, ...]
    """The fresh ones, without copies."""
    known: list[Statement]
    headline: str | None
    """The one that an earlier run gave it."""


def tell(material: Material, pile: Cluster, request: Request, language: Language) -> Story:
    """A story that cannot be summarized has a status of news, no sentences, and the cause."""
    articles = material.articles
    title = material.headline or bare_title(articles[0].title or "", articles[0]) or articles[0].id
    cluster = dataclasses.replace(pile, documents=material.distinct)
    nothing = dataclasses.replace(no_summary(cluster, request, ""), warnings=())
    if not material.fresh:
        return Story(title, articles, nothing, story=material.id, status="unchanged")
    by_line = request.one_per_line
    new = [s for a in material.fresh for s in statements_of(a, language, one_per_line=by_line)]
    changes = find_changes(material.known + new, language)
    is_old = bool(material.known or material.headline)
    story = Story(
        title,
        articles,
        nothing,
        story=material.id,
        status="updated" if is_old else "new",
        changes=tuple(changes.changes),
        conflicts=tuple(changes.conflicts),
    )
    if is_old and {s.text for s in new} <= {s.text for s in material.known + changes.overtaken}:
        return story if story.conflicts else dataclasses.replace(story, status="unchanged")
    try:
        title, summary = _summarize(material, new, changes, cluster, request)
    except InputError as error:  # one odd article should not cost the other stories
        warn(f"no summary of the story of {articles[0].id}: {error}")
        return dataclasses.replace(story, summary=no_summary(cluster, request, str(error)))
    if is_old and not (summary.sentences or story.changes or story.conflicts):
        title = material.headline or title
        return dataclasses.replace(story, headline=title, summary=summary, status="unchanged")
    return dataclasses.replace(story, headline=title, summary=summary)


def _summarize(
    material: Material, new: list[Statement], changes: Changes, cluster: Cluster, request: Request
) -> tuple[str, Summary]:
    # A copy is passed over, unless it alone has a correction or what the user asked for.
    wanted = {s.document.id for s in changes.corrections} | {d.id for d in material.distinct}
    documents = [article for article in material.fresh if article.id in wanted]
    for pattern in map(name_pattern, request.mention):
        for article in (*documents, *material.articles):
            if pattern.search(comparable(article.text)):
                documents += [article] * (article not in documents)
                break
    read = _reading(material, new)
    cluster = dataclasses.replace(cluster, documents=tuple(documents), already_read=read)
    request = dataclasses.replace(request, already_read=())
    analysis = request.analyze(cluster)
    texts = list(map(analysis.sentences.text, range(len(analysis.sentences))))
    request = _with_own_marks(request, texts, changes)
    corpus = request.corpus(analysis)
    corrections = {statement.text for statement in changes.corrections}
    weights = weigh(corpus, request)
    favoured = favouring(
        corpus, weights, [r for r, text in enumerate(texts) if text in corrections]
    )
    # A name is no news by itself, so whether there is any is settled without it.
    summary = summarize_corpus(corpus, favoured, dataclasses.replace(request, mention=()))
    if request.mention and (summary.sentences or changes.changes or changes.conflicts):
        try:
            summary = summarize_corpus(corpus, favoured, request)
        except InputError:  # only sentences that were read name it
            naming = (
                min((t for t in texts if p.search(comparable(t))), key=len, default="")
                for p in map(name_pattern, request.mention)
            )
            request = dataclasses.replace(request, keep=(*request.keep, *filter(None, naming)))
            summary = summarize_corpus(corpus, favoured, request)
    return headline(corpus, weights, summary, changes), summary


def _reading(material: Material, new: list[Statement]) -> tuple[Document, ...]:
    """What was read, less what has since been edited away: the least edit of a sentence is news."""
    edited = {address for article in material.fresh for address in addresses(article) if address}
    standing = {statement.text for statement in new}
    documents = {id(s.document): s.document for s in material.known}
    versions = {
        key for key, document in documents.items() if edited.intersection(addresses(document))
    }
    versions &= {id(s.document) for s in material.known if s.text in standing}
    gone = {s.text for s in material.known if id(s.document) in versions} - standing
    texts = [text for s in material.known if (text := s.text) not in gone]
    return (Document("read", "\n\n".join(dict.fromkeys(texts))),) if texts else ()


def _with_own_marks(request: Request, texts: list[str], changes: Changes) -> Request:
    """What is to be kept or dropped in this story. What has been corrected is dropped too, unless
    the user needs it."""
    if not (request.keep or request.drop or changes.overtaken):
        return request
    whole = "\n".join(map(comparable, texts))
    keep, drop = (
        tuple(mark for mark in marks if comparable(mark) in whole)
        for marks in (request.keep, request.drop)
    )
    stale = {s.text: s.as_sentence() for s in changes.overtaken if s.text in texts}
    standing = [comparable(text) for text in texts if text not in stale]
    needed = [name_pattern(name) for name in request.mention]
    needed = [pattern for pattern in needed if not any(map(pattern.search, standing))]
    for text, sentence in stale.items():
        text = comparable(text)
        if (
            standing
            and not any(comparable(m) in text for m in keep)
            and not any(p.search(text) for p in needed)
        ):
            drop += (sentence,)
    return dataclasses.replace(request, keep=keep, drop=drop)
