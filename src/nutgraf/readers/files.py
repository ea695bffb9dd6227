"""Paths, folders, URLs and standard input to one cluster of documents."""

import dataclasses
import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeAlias

from nutgraf.core import limits
from nutgraf.errors import InputError, require_type, warn
from nutgraf.readers.dispatch import reader_for
from nutgraf.readers.source import ReadOptions, Source
from nutgraf.types.documents import Cluster, Document
from nutgraf.types.ids import with_distinct_ids

Location: TypeAlias = str | os.PathLike[str]
_SYSTEM_FILES = ("__MACOSX", "desktop.ini", "Thumbs.db")
STANDARD_INPUT = "-"
GZIP_MAGIC = b"\x1f\x8b"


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
    paths: Iterable[Location], options: ReadOptions, *, past_dead_feeds: bool = False
) -> Cluster:
    """All the documents together. A lone cluster file keeps its query, budget and the rest.

    With `past_dead_feeds`, a feed that is empty or cannot be had is only a warning, as long as
    something else can be read.
    """
    clusters: list[Cluster] = []
    dead: list[InputError] = []
    for path in dict.fromkeys(os.fspath(given) for given in paths):
        if os.path.isdir(path):  # noqa: PTH112  (Path would fold the // of a URL)
            found = list(read_leniently(walk(Path(path)), options))
            if not found:
                raise InputError(f"{path}: no readable documents in this folder")
            clusters += found
            continue
        try:
            clusters.append(read_one(path, options))
        except InputError as error:
            if not (past_dead_feeds and _may_be_feed(path)):
                raise
            dead.append(error)
    for failure in dead if clusters else dead[:-1]:
        warn(f"skipped {failure}")
    if dead and not clusters:
        raise dead[-1]
    documents, warnings = with_distinct_ids(d for cluster in clusters for d in cluster.documents)
    for warning in warnings:
        warn(warning)
    if len(clusters) == 1:
        return dataclasses.replace(clusters[0], documents=documents)
    return Cluster(documents)


def _may_be_feed(path: str) -> bool:
    endings = ("", ".atom", ".rdf", ".rss", ".xml")
    return _is_url(path) or (suffix_of(path) in endings and Path(path).is_file())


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
        source, suffix = load(path, options, data)
        if not source.data.strip():
            raise InputError("the file is empty")
        found = reader_for(suffix, source.data)(source)
        cluster = found if isinstance(found, Cluster) else Cluster(tuple(found))
        documents = tuple(document for document in cluster.documents if document.text.strip())
        if not documents:
            raise InputError("no text in the file")
        return dataclasses.replace(cluster, documents=documents)


def load(path: str, options: ReadOptions, given: bytes | None = None) -> tuple[Source, str]:
    """The bytes, decompressed, and the file extension that goes with them.

    With bytes `given`, the path is only their name, and nothing is opened.
    """
    suffix, charset, folder = suffix_of(path), None, None
    if given is not None:
        data = given
    elif _is_url(path):
        from nutgraf.readers.web import fetch

        data, suffix, charset = fetch(path)
    elif path == STANDARD_INPUT:
        data = _bounded(sys.stdin.buffer)
    else:
        folder = Path(path).parent
        with Path(path).open("rb") as file:
            _check_size(os.fstat(file.fileno()).st_size)
            data = _bounded(file)
    if data.startswith(GZIP_MAGIC):
        with gzip.open(io.BytesIO(data)) as expanded:
            data = _bounded(expanded)
    return Source(path, data, options, charset, folder), suffix


@contextmanager
def naming(path: Location) -> Iterator[None]:
    """Put the file's name on whatever goes wrong in reading it."""
    name = "standard input" if path == STANDARD_INPUT else path
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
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
        if entry.name.startswith((".", "~$")) or entry.name in _SYSTEM_FILES:
            warn(f"skipped {entry}: hidden")
        elif entry.is_file():
            yield str(entry)
        elif entry.is_symlink() or not entry.is_dir():
            warn(f"skipped {entry}: neither a file nor a real folder")
        elif entry.name.endswith("_files") and Path(f"{str(entry)[:-6]}.html").exists():
            warn(f"skipped {entry}: the scripts and images of a saved page")
        else:
            yield from walk(entry)


def _bounded(stream: IO[bytes] | gzip.GzipFile) -> bytes:
    pieces, size = [], 0
    while piece := stream.read(2**20):
        pieces.append(piece)
        _check_size(size := size + len(piece))
    return b"".join(pieces)


def _check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(f"larger than the limit of {limits.FILE_BYTES // 2**20} MB for one file")
