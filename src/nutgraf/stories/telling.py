"""One story's articles to its headline, its summary and its changes."""

import dataclasses
from typing import NamedTuple

from nutgraf.candidates.marks import comparable, name_pattern
from nutgraf.compose.summary import no_summary
from nutgraf.errors import InputError, warn
from nutgraf.pipeline import summarize_corpus, weigh
from nutgraf.request.request import Request
from nutgraf.stories.changes import Changes, find_changes
from nutgraf.stories.headlines import bare_title, headline
from nutgraf.stories.novelty import new_statements, still_read, title_with_news
from nutgraf.stories.statements import Statement
from nutgraf.text.languages import Language
from nutgraf.types.documents import Cluster, Document
from nutgraf.types.story import Story
from nutgraf.types.summary import Summary
from nutgraf.weights.focus import favouring


class Material(NamedTuple):
    """All that one story is told from."""

    id: str
    articles: tuple[Document, ...]
    """Today's, whether seen before or not."""
    fresh: tuple[Document, ...]
    distinct: tuple[Document, ...]
    """The fresh ones, without copies."""
    recalled: list[Document]
    """Some from earlier runs."""
    known: list[Statement]
    """Their sentences, and those that the user has read elsewhere."""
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
    known = material.known
    new = list(new_statements(material.fresh, known, language, one_per_line=request.one_per_line))
    changes = find_changes(known + new, language)
    read = still_read(known, new, changes)
    is_old = bool(known or material.headline)
    story = Story(
        title,
        articles,
        nothing,
        story=material.id,
        status="updated" if is_old else "new",
        changes=tuple(changes.changes),
        conflicts=tuple(changes.conflicts),
    )
    summary = nothing
    if not is_old or {s.text for s in new} - {*read, *(s.text for s in changes.overtaken)}:
        try:
            latest, summary = _summarize(material, read, changes, cluster, request)
        except InputError as error:  # one odd article should not cost the other stories
            warn(f"no summary of the story of {articles[0].id}: {error}")
            return dataclasses.replace(story, summary=no_summary(cluster, request, str(error)))
        if summary.sentences or story.changes or story.conflicts or not is_old:
            return dataclasses.replace(story, headline=latest, summary=summary)
        title = material.headline or latest
    if story.conflicts:
        return story
    if material.headline and (news := title_with_news(material.fresh, known, language)):
        return dataclasses.replace(story, headline=news)
    return dataclasses.replace(story, headline=title, summary=summary, status="unchanged")


def _summarize(
    material: Material, read: list[str], changes: Changes, cluster: Cluster, request: Request
) -> tuple[str, Summary]:
    # A copy is passed over, unless it alone has a correction or what the user asked for.
    wanted = {s.document.id for s in changes.corrections} | {d.id for d in material.distinct}
    documents = [article for article in material.fresh if article.id in wanted]
    for pattern in map(name_pattern, request.mention):
        for article in (*documents, *material.articles, *material.recalled):
            if pattern.search(comparable(article.text)):
                if article not in documents:
                    documents.insert(0, article)
                break
    already_read = (Document("read", "\n\n".join(read)),) if read else ()
    cluster = dataclasses.replace(cluster, documents=tuple(documents), already_read=already_read)
    request = dataclasses.replace(request, already_read=())
    analysis = request.analyze(cluster)
    texts = list(map(analysis.sentences.text, range(len(analysis.sentences))))
    request = _with_own_marks(request, texts, changes)
    corpus = request.corpus(analysis)
    corrections = {statement.text for statement in changes.corrections}
    weights = weigh(corpus, request)
    correcting = [row for row, text in enumerate(texts) if text in corrections]
    favoured = favouring(corpus, weights, correcting)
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
        is_kept = any(comparable(mark) in text for mark in keep)
        is_needed = any(pattern.search(text) for pattern in needed)
        if standing and not (is_kept or is_needed):
            drop += (sentence,)
    return dataclasses.replace(request, keep=keep, drop=drop)
