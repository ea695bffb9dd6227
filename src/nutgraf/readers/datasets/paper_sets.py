"""The papers of a review. Those of a cluster file keep their citances."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from nutgraf.errors import InputError, warn
from nutgraf.readers.dispatch import format_of, is_json_suffix
from nutgraf.readers.files import (
    STANDARD_INPUT,
    load,
    naming,
    read_as_cluster,
    read_one,
    suffix_of,
    walk,
)
from nutgraf.readers.records.json_documents import clusters_in
from nutgraf.readers.source import ReadOptions
from nutgraf.types.documents import Cluster

_UNNAMED = "0"  # the id of a cluster's first document, if it has none


def read_papers(paths: Iterable[str], options: ReadOptions) -> list[Cluster]:
    papers: list[Cluster] = []
    for path in dict.fromkeys(paths):
        if Path(path).is_dir():
            found = list(_in_folder(Path(path), options))
            if not found:
                raise InputError(f"{path}: no readable documents in this folder")
            papers += found
        else:
            papers += _in_file(path, options)
    return papers


def _in_folder(folder: Path, options: ReadOptions) -> Iterator[Cluster]:
    for path in walk(folder):
        try:
            if _may_be_json(path):
                yield from _in_file(path, options)
            else:
                yield read_one(path, options)
        except InputError as error:
            warn(f"skipped {error}")


def _may_be_json(path: str) -> bool:
    return path == STANDARD_INPUT or is_json_suffix(suffix_of(path))


def _in_file(path: str, options: ReadOptions) -> list[Cluster]:
    if not _may_be_json(path):
        return [read_as_cluster([path], options)]
    with naming(path):
        source, suffix = load(path, options)
        is_json = source.data.strip() and format_of(suffix, source.data) == "records.json_documents"
        clusters = clusters_in(source) if is_json else []
    return list(map(_named, clusters)) or [read_one(path, options, source.data)]


def _named(cluster: Cluster) -> Cluster:
    paper, *others = cluster.documents
    if paper.id == _UNNAMED and cluster.id:
        paper = replace(paper, id=cluster.id)
    return replace(cluster, documents=(paper, *others))
