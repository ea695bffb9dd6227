"""Summaries that other programs made, matched with the clusters that they are of."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from nutgraf.core.wording import counted, listed
from nutgraf.errors import InputError, OptionError, warn
from nutgraf.readers.datasets.published import with_line_breaks
from nutgraf.readers.datasets.summary_files import UNNAMED, Summaries, read_summaries
from nutgraf.readers.files import STANDARD_INPUT, Location, naming
from nutgraf.readers.records.objects import is_missing
from nutgraf.types.summary import Summary

Systems: TypeAlias = Mapping[str, Any] | Iterable[Location] | Location
"""Names to summaries (by id, in order, or in a file), or else `[NAME=]FILE` as the flag has it."""


class System(NamedTuple):
    summaries: Summaries
    origin: str = ""
    """Its file, or its name in Python, for an error to give."""
    file: str | None = None


def read_systems(given: Systems, encoding: str | None) -> tuple[dict[str, System], list[str]]:
    """The systems by name, and the values of `--system` that stand for them."""
    systems: dict[str, System] = {}
    flags = []
    for name, source in _sources(given):
        if isinstance(source, str | os.PathLike):
            path = os.fspath(source)
            in_file = _from_file(name, path, encoding)
            found = {own: System(texts, origin=path, file=path) for own, texts in in_file.items()}
        else:
            path = "FILE"
            found = {name: System(_from_python(name, source), origin=name)}
        if twice := sorted(found.keys() & systems.keys()):
            raise OptionError(f"two systems are called '{twice[0]}'; name them, as in NAME=FILE")
        systems |= found
        flags.append(f"{name}={path}" if name else path)
    return systems, flags


def _sources(given: Systems) -> Iterator[tuple[str, Any]]:
    if hasattr(given, "items"):
        yield from ((str(name), source) for name, source in given.items())
        return
    is_single = isinstance(given, str | os.PathLike) or not isinstance(given, Iterable)
    for spec in [given] if is_single else given:  # type: ignore[union-attr]
        if not isinstance(spec, str | os.PathLike):
            raise OptionError("system must be {name: summaries}, or files of summaries")
        yield name_and_path(os.fspath(spec))


def name_and_path(spec: str) -> tuple[str, str]:
    """A name or a path may have an equals sign of its own, as in `beam=4/test.txt`."""
    splits = [(spec[:i], spec[i + 1 :]) for i, sign in enumerate(spec) if sign == "="]
    for name, path in [("", spec), *splits]:
        if os.path.exists(path):  # noqa: PTH110  (Path raises on a name that is too long)
            return name, path
    return splits[0] if splits else ("", spec)


def _from_file(name: str, path: str, encoding: str | None) -> dict[str, Summaries]:
    found = read_summaries(path, encoding)
    if name in found:
        return {name: found[name]}
    if name and len(found) == 1:
        (only,) = found.values()
        return {name: only}
    stem = "outside" if path == STANDARD_INPUT else Path(path.removesuffix(".gz")).stem
    prefix = f"{name}: " if name else ""
    return {prefix + (stem if own == UNNAMED else own): texts for own, texts in found.items()}


def _from_python(name: str, source: Any) -> Summaries:
    def text(summary: object) -> str:
        if not (isinstance(summary, str | Summary) or is_missing(summary)):
            raise OptionError(f"{name}: a summary must be a text, not a {type(summary).__name__}")
        return "" if is_missing(summary) else str(summary)

    if isinstance(source, Mapping):
        return {str(key): text(summary) for key, summary in source.items()}
    if not isinstance(source, Iterable):
        raise OptionError(f"{name}: give its summaries by cluster id, or in the clusters' order")
    return list(map(text, source))


def match(
    systems: Mapping[str, System], ids: Sequence[str], wanted: Sequence[str]
) -> dict[str, dict[str, str]]:
    """Each system's summaries by cluster id, with a warning for what is missing or left over.

    `ids` has a place for every record of the data set, even one that could not be read, so that
    summaries in order keep in step. `wanted` are those that will be scored.
    """
    matched = {}
    known = set(ids)
    troubles: dict[str, list[str]] = {}  # systems often share one
    for name, system in systems.items():
        with naming(system.origin) if system.origin else nullcontext():
            if isinstance(system.summaries, list):
                texts = _in_order(system.summaries, ids)
            else:
                texts = _by_id(system.summaries, ids)
            _check_ids(texts, ids)
        texts = {key: with_line_breaks(text) for key, text in texts.items()}
        if missing := [key for key in wanted if not texts.get(key)]:
            trouble = counted(
                len(missing),
                "cluster has no summary and scores zero",
                "clusters have no summary and score zero",
            )
            troubles.setdefault(f"{trouble}: {listed(missing)}", []).append(name)
        if extra := [key for key in texts if key not in known]:
            trouble = f"left out {counted(len(extra), 'extra id')} that no cluster has"
            troubles.setdefault(f"{trouble}: {listed(extra)}", []).append(name)
        matched[name] = texts
    for trouble, names in troubles.items():
        warn(trouble if names == [UNNAMED] else f"{listed(names)}: {trouble}")
    return matched


def _by_id(texts: Mapping[str, str], ids: Sequence[str]) -> dict[str, str]:
    """Spreadsheets and data frames export the id 12 as 12.0, in either file."""
    cluster_ids = {id.removesuffix(".0"): id for id in ids}
    cluster_ids |= {id: id for id in ids}  # an exact match comes first
    matched = {}
    for key, text in texts.items():
        id = cluster_ids.get(key) or cluster_ids.get(key.removesuffix(".0"), key)
        matched[id] = text
    return matched


def _in_order(texts: list[str], ids: Sequence[str]) -> dict[str, str]:
    """A blank line is an empty summary, unless the count shows it to be only spacing."""
    if len(texts) > len(ids) and not any(text.strip() for text in texts[len(ids) :]):
        texts = texts[: len(ids)]
    elif len(texts) > len(ids):
        texts = [text for text in texts if text.strip()]
    if len(texts) != len(ids):
        raise InputError(
            f"{counted(len(texts), 'summary', 'summaries')} for {counted(len(ids), 'cluster')}; "
            "give exactly one for each, in order, or JSON Lines with `id` and `summary`"
        )
    return dict(zip(ids, texts, strict=True))


def _check_ids(texts: Mapping[str, str], ids: Sequence[str]) -> None:
    if texts.keys().isdisjoint(ids):
        raise InputError(f"no summary has the id of a cluster, such as '{ids[0]}'")
    clusters_count_from_1 = list(ids) == [str(number) for number in range(1, len(ids) + 1)]
    if clusters_count_from_1 and "0" in texts and ids[-1] not in texts:
        raise InputError(
            "its ids count from 0 and the clusters' from 1, so each summary would be scored "
            "against the wrong cluster; add 1, or leave the ids out"
        )
