"""Paths, folders, URLs and standard input to one cluster of documents."""

import dataclasses
import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias

from nutgraf.core import limits
from nutgraf.core.privacy import Tokens, without_query, without_secrets
from nutgraf.core.waiting import Progress, a_few_at_a_time, no_progress
from nutgraf.errors import InputError, NutgrafError, require_type, warn
from nutgraf.readers.dispatch import format_of, reader_for
from nutgraf.readers.feeds.substitutes import (
    has_feed_suffix,
    is_substitute_page,
    is_whole_article,
    looks_like_a_feed,
)
from nutgraf.readers.source import ReadOptions, Source
from nutgraf.types.documents import Cluster, Document, without_tokens
from nutgraf.types.ids import told_apart

Location: TypeAlias = str | os.PathLike[str]
NOT_DOCUMENTS = r"^(?:\.|~\$|(?:__MACOSX|desktop\.ini|Thumbs\.db)$)|\.(?:css|js)$"
"""The names that are skipped in a folder. The workbench's script uses it too."""
STANDARD_INPUT = "-"
GZIP_MAGIC = b"\x1f\x8b"
# Those of a feed or a list of feeds, as a script may have saved it.
_POSSIBLE_FEED_SUFFIXES = ("", ".atom", ".json", ".opml", ".php", ".rdf", ".rss", ".xml")
_FEED_ELEMENT = re.compile(rb"<(?:rss|feed|rdf:RDF)[\s>]")
_PIECE_BYTES = 2**20


class Loaded(NamedTuple):
    source: Source
    suffix: str
    """The file extension that goes with its bytes."""


Loader: TypeAlias = Callable[[], Loaded]


def read(
    *paths: Location, encoding: str | None = None, text_column: str | None = None
) -> list[Document]:
    """The documents in files, folders and http(s) URLs.

    A file that is named and cannot be read raises `InputError`. One that is found in a folder
    is skipped with a `NutgrafWarning`.
    """
    for path in paths:
        require_type("each path", path, str, os.PathLike, advice="write read(*paths) for a list")
    return list(read_as_cluster(paths, ReadOptions(encoding, text_column)).documents)


def read_as_cluster(
    paths: Iterable[Location],
    options: ReadOptions,
    *,
    past_dead_feeds: bool = False,
    progress: Progress = no_progress,
) -> Cluster:
    """All the documents together. A lone cluster file keeps its query, budget and the rest.

    With `past_dead_feeds`, a feed that is empty or cannot be had is only a warning, as long as
    something else can be read. That is always so for the feeds of an OPML file.
    """
    clusters: list[Cluster] = []
    dead: list[InputError] = []
    names = list(dict.fromkeys(os.fspath(given) for given in paths))
    for path, loader in zip(names, _loaders(names, options, progress), strict=True):
        try:
            clusters += _read_named(path, loader, options, progress)
        except InputError as error:
            if not (past_dead_feeds and _may_be_feed(path)):
                raise
            dead.append(error)
    last_failure = dead.pop() if dead and not clusters else None
    for failure in dead:
        warn(f"skipped {failure}")
    if last_failure:
        raise last_failure
    everything = (document for cluster in clusters for document in cluster.documents)
    documents = tuple(told_apart(everything, "documents"))
    if len(clusters) == 1:
        return dataclasses.replace(clusters[0], documents=documents)
    return Cluster(documents)


def _loaders(
    paths: list[str], options: ReadOptions, progress: Progress, listed_in: Source | None = None
) -> Iterator[Loader]:
    """For each path, a call that gives its bytes. The URLs are fetched ahead, a few at a time."""
    urls = [path for path in paths if _is_url(path)]
    fetching = partial(load, options=options, listed_in=listed_in)
    downloads = a_few_at_a_time(fetching, urls, "Fetching", progress)
    for path in paths:
        if _is_url(path):
            yield next(downloads).result
        else:
            yield partial(load, path, options)


def _read_named(
    path: str, loader: Loader, options: ReadOptions, progress: Progress
) -> list[Cluster]:
    """What the user named: a file, a URL, a folder, or a list of feeds."""
    if os.path.isdir(path):  # noqa: PTH112  (Path would fold the // of a URL)
        clusters = list(read_leniently(walk(Path(path)), options))
        if not clusters:
            raise InputError(f"{path}: no readable documents in this folder")
        return clusters
    with naming(path):
        loaded = loader()
        if format_of(loaded.suffix, loaded.source.data) == "feeds.opml":
            return _read_listed(loaded.source, progress)
        return [_parsed(path, loaded)]


def _read_listed(feed_list: Source, progress: Progress) -> list[Cluster]:
    """The feeds of an OPML file, past those that fail."""
    from nutgraf.readers.feeds.opml import feeds_in

    feeds = feeds_in(feed_list)
    loaders = _loaders(list(feeds), feed_list.options, progress, listed_in=feed_list)
    clusters = []
    for (path, (title, folder)), loader in zip(feeds.items(), loaders, strict=True):
        try:
            with naming(path):
                cluster = _parsed(path, loader(), is_listed=True)
            items = (dataclasses.replace(item, feed_folder=folder) for item in cluster.documents)
            clusters.append(dataclasses.replace(cluster, documents=tuple(items)))
        except InputError as error:
            # Without their queries, a site's feeds may all look alike. A title that is only an
            # address would not help, and may hold a secret.
            needs_title = title and "?" in path and "?" not in title and "://" not in title
            warn(f"skipped {error} ({title})" if needs_title else f"skipped {error}")
    if not clusters:
        raise InputError("none of its feeds could be read")
    return clusters


def _may_be_feed(path: str) -> bool:
    if _is_url(path):
        return True
    name = path.partition("?")[0]  # wget keeps the query in the file's name
    return suffix_of(name) in _POSSIBLE_FEED_SUFFIXES and os.path.isfile(path)  # noqa: PTH113


def _is_url(path: str) -> bool:
    return path.lower().startswith(("http://", "https://"))


def suffix_of(path: str) -> str:
    """In lower case, and that of the file inside if it is gzipped."""
    return Path(path.lower().removesuffix(".gz")).suffix


def read_leniently(paths: Iterable[str], options: ReadOptions) -> Iterator[Cluster]:
    for path in paths:
        try:
            yield read_one(path, options)
        except InputError as error:
            warn(f"skipped {error}")


def read_one(path: str, options: ReadOptions, data: bytes | None = None) -> Cluster:
    with naming(path):
        return _parsed(path, load(path, options, data))


def _parsed(path: str, loaded: Loaded, *, is_listed: bool = False) -> Cluster:
    source = loaded.source
    if not source.data.strip():
        raise InputError("the file is empty")
    try:
        if has_feed_suffix(path) or (is_listed and source.is_download):
            cluster = _read_expected_feed(loaded, may_be_an_article=False)
        elif source.is_download and looks_like_a_feed(path):
            cluster = _read_expected_feed(loaded, may_be_an_article=True)
        else:
            cluster = _read(source, loaded.suffix)
    except (NutgrafError, Warning):
        raise
    except Exception as error:
        if not (is_listed or _may_be_feed(path)):
            raise
        # A stranger writes a feed, and even a fault of ours must not cost the other feeds.
        raise InputError(f"cannot be read (an unexpected {type(error).__name__})") from error
    documents = [document for document in cluster.documents if document.text.strip()]
    if not documents:
        raise InputError("no text in the file")
    if source.is_download and not documents[0].feed and is_substitute_page(documents):
        raise InputError("a parked domain or a check of the browser came in its place")
    if "?" in path or source.is_download:
        documents = _without_tokens(documents, path, source)
    return dataclasses.replace(cluster, documents=tuple(documents))


def _read(source: Source, suffix: str) -> Cluster:
    found = reader_for(suffix, source.data)(source)
    return found if isinstance(found, Cluster) else Cluster(tuple(found))


def _read_expected_feed(loaded: Loaded, *, may_be_an_article: bool) -> Cluster:
    """A paper's XML is named as a feed is, so other formats pass, but a page or a notice does
    not."""
    source, suffix = loaded
    shown = format_of(suffix, source.data)
    if shown in ("markup.html", "plain"):
        with suppress(InputError):
            if _FEED_ELEMENT.search(source.data):  # a server may print warnings above its feed
                return _read(source, ".rss")
            if may_be_an_article:
                page = _read(source, suffix)
                if is_whole_article(page.documents):
                    return page
        kind = "a notice" if shown == "plain" else "a web page"
        raise InputError(f"not a feed; {kind} came in its place")
    cluster = _read(source, suffix)
    if shown == "records.json_documents" and len(cluster.documents) == 1:
        (record,) = cluster.documents
        if not (record.feed or record.url):
            raise InputError("not a feed; a notice came in its place")
    return cluster


def _without_tokens(documents: list[Document], path: str, source: Source) -> list[Document]:
    tokens = Tokens.of(path, source.final_address or "")
    cleaned = []
    for document in documents:
        if document.url == source.name:  # a page's own address, whose query is hidden
            document = dataclasses.replace(document, url=without_query(source.name))
        cleaned.append(without_tokens(document, tokens) if tokens else document)
    return cleaned


def load(
    path: str, options: ReadOptions, given: bytes | None = None, listed_in: Source | None = None
) -> Loaded:
    """The bytes, decompressed. If they are `given`, the path is only their name, and nothing is
    opened."""
    name = without_secrets(path)
    suffix = suffix_of(path)
    if given is not None:
        source = Source(name, given, options)
    elif _is_url(path):
        from nutgraf.core.web import LinkGuard, fetch

        # A list on the user's disk is the user's word, and one from the web is not.
        guard = LinkGuard(listed_in.host) if listed_in and listed_in.is_download else None
        download = fetch(path, guard)
        suffix = download.suffix
        source = Source(
            name,
            download.data,
            options,
            charset=download.charset,
            is_download=True,
            final_address=download.address,
        )
    elif path == STANDARD_INPUT:
        source = Source(name, _bounded(sys.stdin.buffer), options)
    else:
        with Path(path).open("rb") as file:
            _check_size(os.fstat(file.fileno()).st_size)
            source = Source(name, _bounded(file), options, folder=Path(path).parent)
    if source.data.startswith(GZIP_MAGIC):
        with gzip.open(io.BytesIO(source.data)) as expanded:
            source = dataclasses.replace(source, data=_bounded(expanded))
    return Loaded(source, suffix)


@contextmanager
def naming(path: Location) -> Iterator[None]:
    """Put the file's name on whatever goes wrong in reading it."""
    name = "standard input" if path == STANDARD_INPUT else without_secrets(str(path))
    try:
        yield
    except InputError as error:
        cause = Tokens.of(str(path)).masked_in(str(error))  # it may quote the server
        raise InputError(f"{name}: {cause}") from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(f"{name}: the compressed data is damaged or cut short") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None


def walk(folder: Path) -> Iterator[str]:
    """Every file below a folder, by name, whatever order the file system keeps."""
    try:
        entries = sorted(folder.iterdir(), key=str)  # on Windows, paths would ignore case
    except OSError as error:
        warn(f"skipped {folder}: {error.strerror}")
        return
    for entry in entries:
        if re.search(NOT_DOCUMENTS, entry.name):
            warn(f"skipped {entry}: hidden, or not a document")
        elif entry.is_file():
            yield str(entry)
        elif entry.is_symlink() or not entry.is_dir():
            warn(f"skipped {entry}: neither a file nor a real folder")
        elif entry.name.endswith("_files") and _page_of(entry).exists():
            warn(f"skipped {entry}: the scripts and images of a saved page")
        else:
            yield from walk(entry)


def _page_of(folder: Path) -> Path:
    """A browser saves the parts of "news.html" in "news_files"."""
    return Path(str(folder).removesuffix("_files") + ".html")


def _bounded(stream: IO[bytes] | gzip.GzipFile) -> bytes:
    pieces = []
    size = 0
    while piece := stream.read(_PIECE_BYTES):
        pieces.append(piece)
        size += len(piece)
        _check_size(size)
    return b"".join(pieces)


def _check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(f"larger than the limit of {limits.FILE_BYTES // 2**20} MB for one file")
