"""The workbench's files, as they were read. The browser has the originals, and sends again any
that the server has let go."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from cachetools import LRUCache

from nutgraf.core.checksum import checksum
from nutgraf.core.privacy import public_name
from nutgraf.errors import InputError, collecting_warnings, warn
from nutgraf.readers.files import NOT_DOCUMENTS, read_leniently, read_one, walk
from nutgraf.readers.source import ReadOptions
from nutgraf.request.request import own_words
from nutgraf.server import limits
from nutgraf.types.documents import Cluster

STATIC = Path(__file__).parent / "static"
"""The folder of the workbench's page and its sample."""
_SAMPLE = STATIC / "sample.json"
_KEY_DIGITS = 20  # browsers store keys and names, so neither length may change
_NAME_DIGITS = 12
_BYTES_BESIDES_CONTENT = 1000  # so that many tiny files fill the cache too


@dataclass(frozen=True)
class File:
    key: str
    """Depends only on what was read, so it means the same after a restart. Browsers store it."""
    name: str
    """Stays the same when the file is edited."""
    title: str
    """Its name as a person knows it."""
    packed: bytes
    """Only workers look inside. These bytes are never sent to a client, or taken from one."""
    query: str
    words: int
    """A cluster file's own query and length, which the workbench starts from."""

    @classmethod
    def of(cls, cluster: Cluster, title: str = "") -> Self:
        limits.characters_in([cluster])
        return cls(
            key=checksum(repr(cluster), _KEY_DIGITS),
            name=checksum(cluster.documents[0].id, _NAME_DIGITS),
            title=title,
            packed=pickle.dumps(replace(cluster, query=None)),
            query=cluster.query or "",
            words=own_words(cluster),
        )

    def size(self) -> int:
        return len(self.packed) + len(self.query) + _BYTES_BESIDES_CONTENT

    def label(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "name": self.name,
            "title": self.title,
            "query": self.query,
            "words": self.words,
        }

    def cluster(self) -> Cluster:
        cluster: Cluster = pickle.loads(self.packed)
        return cluster


def read_upload(name: str, data: bytes, encoding: str | None) -> File:
    """`name` is only a label, which also tells the format."""
    return File.of(read_one(name, ReadOptions(encoding), data), title=name)


def read_sample() -> File:
    return read_upload(_SAMPLE.name, _SAMPLE.read_bytes(), "utf-8")


class NotHereError(InputError):
    def __init__(self, keys: list[str]) -> None:
        super().__init__("the server no longer has some of these files")
        self.keys = keys


class Shelf:
    """The sample and the paths of the command line stay. Uploads make way for newer ones."""

    def __init__(self, paths: Sequence[str], options: ReadOptions) -> None:
        full_paths = sorted(str(Path(path).resolve()) for path in paths)
        self._name = checksum(" ".join(full_paths), _NAME_DIGITS)
        with collecting_warnings() as self.problems:
            clusters = {
                path: cluster
                for path in dict.fromkeys(_files_in(paths))
                for cluster in read_leniently([path], options)
            }
        limits.characters_in(clusters.values())
        self._given = [File.of(cluster, public_name(path)) for path, cluster in clusters.items()]
        self._sample = read_sample()
        self._lasting = {file.key: file for file in (*self._given, self._sample)}
        self._uploads: LRUCache[str, File] = LRUCache(limits.FILE_CACHE_BYTES, getsizeof=File.size)

    def opening(self) -> dict[str, Any]:
        """What the page starts with. The browser keeps its work under `name`."""
        return {
            "name": self._name,
            "files": [file.label() for file in self._given],
            "problems": self.problems,
            "sample": self._sample.key,
            "skipped": NOT_DOCUMENTS,
            "limit": limits.REQUEST_BYTES,
        }

    def add(self, file: File) -> None:
        self._uploads[file.key] = file

    def get(self, keys: list[str]) -> list[File]:
        found = {key: self._lasting.get(key) or self._uploads.get(key) for key in keys}
        files = [file for file in found.values() if file]
        if sum(len(file.packed) for file in files) > limits.FILE_CACHE_BYTES // 2:
            raise limits.TooLargeError("these files are too large for the workbench; remove some")
        if len(files) < len(found):
            raise NotHereError([key for key, file in found.items() if not file])
        return files


def _files_in(paths: Iterable[str]) -> Iterator[str]:
    for path in paths:
        found = list(walk(Path(path))) if Path(path).is_dir() else [path]
        if not found:
            warn(f"{path}: no documents in this folder")
        yield from found
