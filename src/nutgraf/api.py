"""The functions that most programs need."""

import dataclasses
import datetime
import os
from collections.abc import Iterable, Iterator
from typing import Any, Unpack

from nutgraf.analysis.analysis import Analysis
from nutgraf.errors import InputError, NoQueryError, OptionError, require_type, warn
from nutgraf.pipeline import summarize_analysis, summarize_cluster
from nutgraf.readers.records.objects import as_document, as_documents, is_missing, named_items
from nutgraf.request.edition import USUAL_EXPIRY, Edition, When
from nutgraf.request.keywords import takes_options
from nutgraf.request.options import OPTIONS, GenreName, Options, Texts
from nutgraf.request.request import Request
from nutgraf.text.languages import get_language
from nutgraf.types.documents import Citance, Cluster, Document
from nutgraf.types.review import Review
from nutgraf.types.story import Digest
from nutgraf.types.summary import Summary

Citances = Iterable[str | Citance] | None


@takes_options
def summarize(
    documents: Texts | Cluster | Analysis, *, citances: Citances = None, **options: Unpack[Options]
) -> Summary:
    """Summarize documents in their own sentences. A `str` is always text, never a path.

    Give at most one budget. The default is 100 words, or 250 for a paper with `citances`. Raises
    `OptionError` for a wrong call, and `InputError` for input that cannot be summarized.
    """
    request = _request(options)
    if not isinstance(documents, Analysis):
        return summarize_cluster(_as_cluster(documents, citances), request)
    other_language = request.language and get_language(request.language) != documents.language
    other_genre = request.genre not in (None, documents.genre)
    other_units = request.one_per_line and not documents.one_per_line
    if citances is not None or other_language or other_genre or other_units:
        raise OptionError(
            "give citances, language, genre and one_per_line to analyze(), not with its result"
        )
    return summarize_analysis(documents, request)


def analyze(
    documents: Texts | Cluster,
    *,
    citances: Citances = None,
    language: str | None = None,
    genre: GenreName | None = None,
    one_per_line: bool = False,
) -> Analysis:
    """Take the documents apart once. `summarize` takes the result in their place, any number of
    times and from any thread."""
    request = Request.of(language=language, genre=genre, one_per_line=one_per_line)
    return request.analyze(_as_cluster(documents, citances))


@takes_options
def summarize_each(rows: Texts, **options: Unpack[Options]) -> Iterator[Summary]:
    """A summary of each row, in order. Rows are read one at a time, as needed.

    A row that is missing or cannot be summarized gets an empty summary, and a warning.
    """
    from nutgraf.batch.each import summarize_rows

    request = _request(options)
    if request.style == "passages" and not request.query:
        raise NoQueryError
    return summarize_rows(named_items(rows), request)


@takes_options
def digest(
    documents: Texts,
    *,
    top: int | None = None,
    since: When | datetime.timedelta | None = None,
    now: When | None = None,
    state: str | os.PathLike[str] | None = None,
    expire: int = USUAL_EXPIRY,
    preview: bool = False,
    mute: str | Iterable[str] = (),
    follow: str | Iterable[str] = (),
    full_text: bool = False,
    **options: Unpack[Options],
) -> Digest:
    """Group articles into stories, and summarize each. Those that are told most come first.

    With a `state` file, say only what earlier calls have not, and record these articles in it
    unless this is a `preview`. With `full_text`, the pages behind teasers are fetched.
    """
    from nutgraf.digests.digest import make_digest
    from nutgraf.digests.state import open_state
    from nutgraf.readers.feeds.crowding import with_large_feeds_cut
    from nutgraf.readers.feeds.full_text import with_full_text

    request = _request(options)
    edition = Edition.of(top=top, since=since, now=now, expire=expire, mute=mute, follow=follow)
    pile = _as_cluster(documents, None)
    pile = with_large_feeds_cut(pile, edition.admits)
    with open_state(state, edition.now, preview=preview) as told:
        return make_digest(pile, request, edition, told, with_full_text if full_text else None)


def fetch_paper(id: str | Document) -> Cluster:
    """A paper and its citances from public services, ready for `summarize`.

    `id` is a DOI, or such as "arXiv:2301.00001", "PMID:123" or "PMC123". A paper from `read` that
    has a DOI keeps its own text.
    """
    from nutgraf.lookup.paper import look_up

    require_type("id", id, str, Document)
    return look_up(id)


def review(
    documents: Texts | Iterable[Cluster],
    *,
    themes: int | None = None,
    sentences: int = 2,
    language: str | None = None,
    query: str | None = None,
    fetch_citances: bool = False,
) -> Review:
    """Group papers by theme, and give each at most `sentences` on what it found and is cited for.

    A `Cluster` brings its citances, and `fetch_citances` looks up those of each paper with a DOI
    or an arXiv id. Papers from `read` have bibliographies, so what they say of one another is used
    too. A `query` puts the nearest themes and papers first.
    """
    from nutgraf.lookup.many import with_fetched_citances
    from nutgraf.papers.review import review_papers  # it loads scipy

    papers: list[Cluster] = []
    for name, item in named_items(documents):
        if isinstance(item, Cluster):
            papers.append(item)
        elif is_missing(item):
            warn(f"skipped {name}: no text")
        else:
            papers.append(Cluster((as_document(item, name),)))
    return review_papers(
        papers,
        themes=themes,
        sentences=sentences,
        language=language,
        query=query,
        fetch_citances=with_fetched_citances if fetch_citances else None,
    )


def _request(options: Options) -> Request:
    given: dict[str, Any] = dict(options)
    for name, value in given.items():
        if OPTIONS[name].kind is Document and value is not None:
            given[name] = as_documents(value)
    return Request.of(**given)


def _as_cluster(documents: Texts | Cluster, citances: Citances) -> Cluster:
    cluster = documents if isinstance(documents, Cluster) else Cluster(as_documents(documents))
    if not cluster.documents:
        raise InputError("no documents to summarize")
    if citances is None:
        return cluster
    listed = [citances] if isinstance(citances, str) else citances
    given = tuple(
        Citance(f"citance {number}", citance) if isinstance(citance, str) else citance
        for number, citance in enumerate(listed, start=1)
    )
    return dataclasses.replace(cluster, citances=given)
