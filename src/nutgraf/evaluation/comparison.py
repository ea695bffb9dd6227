"""Methods ranked over a data set."""

import dataclasses
import os
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from nutgraf.core.method_table import spell_value
from nutgraf.core.output_files import check_output_file, replace_file
from nutgraf.core.parallel import ordered_map
from nutgraf.errors import InputError, OptionError, collecting_warnings, warn
from nutgraf.evaluation.methods import requests_for
from nutgraf.evaluation.ranking import rank
from nutgraf.evaluation.repeated_warnings import once_each
from nutgraf.evaluation.rouge import METRICS, Flavour, Score
from nutgraf.evaluation.systems import System, Systems, match, read_systems
from nutgraf.evaluation.trials import ClusterTrials, run_trials
from nutgraf.readers.datasets.cluster_files import (
    Unreadable,
    file_entries,
    row_entries,
    warn_of_skipped,
)
from nutgraf.readers.files import Location, read_as_cluster
from nutgraf.readers.source import ReadOptions
from nutgraf.render.comparison.formats import Comparison, check_format
from nutgraf.render.comparison.sharing import short_names
from nutgraf.request.options import Filter, StyleName
from nutgraf.request.request import Request
from nutgraf.selectors import SELECTORS
from nutgraf.selectors.base import UsersSelector
from nutgraf.types.documents import Cluster
from nutgraf.types.ids import told_apart
from nutgraf.weights import WEIGHTS
from nutgraf.weights.base import UsersWeights

Entry = Cluster | Unreadable
Task = tuple[Entry, dict[str, str]]
"""A cluster, and each outside system's summary of it."""

_DEFAULT_METRIC = "rouge-2"
_DEFAULT_MEASURE = "recall"


def compare(
    clusters: Iterable[Cluster | Mapping[str, Any]] | Location,
    *,
    weights: Sequence[str | UsersWeights] = (),
    selectors: Sequence[str | UsersSelector] = (),
    system: Systems = (),
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    characters: int | None = None,
    style: StyleName | None = None,
    filter: Filter | None = None,
    language: str | None = None,
    flavour: Flavour | None = None,
    metric: str = _DEFAULT_METRIC,
    measure: str = _DEFAULT_MEASURE,
    against: str | None = None,
    encoding: str | None = None,
    jobs: int = 1,
    progress: Callable[[Iterable[Any]], Iterable[Any]] = iter,
    format: str | None = None,
    output: Location | None = None,
) -> Comparison:
    """Run every pair of weights and selector, and rank them by one measure of one metric.

    `clusters` is a path, or Clusters, or the rows of a data set. `system` adds other programs'
    summaries, as {name: summaries}, by cluster id, in order, or in a file. With no methods named,
    the styles and coverage under several weights meet the LSA selectors, LexRank and the lead.

    Returns a dict of what `nutgraf compare --format json` prints, which can `render()` itself. It
    is also written to `output`, in `format` or as the extension says. `progress` may be tqdm.
    """
    if metric not in METRICS or measure not in Score._fields:
        raise OptionError(f"rank by recall, precision or f of one of {', '.join(METRICS)}")
    if (flavour, metric) == ("google", "rouge-su4"):
        raise OptionError("the google flavour has no rouge-su4")
    if format and output is None:
        raise OptionError(
            f'format goes with output; for the text, use compare(...).render("{format}")'
        )
    form = None if output is None else check_format(format, os.fspath(output))
    weights = [weights] if isinstance(weights, str) else weights
    selectors = [selectors] if isinstance(selectors, str) else selectors
    budget = {"words": words, "sentences": sentences, "ratio": ratio, "characters": characters}
    requests = requests_for(weights, selectors, style, filter, language=language, **budget)
    given, system_flags = read_systems(system, encoding)
    systems = {
        f"{name} (outside)" if name in requests else name: texts for name, texts in given.items()
    }
    names = [*requests, *systems]
    if against is not None and against not in names:
        raise OptionError(f"no method '{against}' to test against; there are {', '.join(names)}")
    path = os.fspath(clusters) if isinstance(clusters, str | os.PathLike) else None
    side_files = [outside.file for outside in systems.values() if outside.file]
    side_files += [os.fspath(r.weights.model) for r in requests.values() if r.weights.model]
    if output is not None:
        check_output_file(os.fspath(output), [path, *side_files])

    with collecting_warnings() as held:
        tasks = _tasks(_with_distinct_ids(_entries(clusters, encoding)), systems)
        running = ordered_map(partial(_run, requests, flavour), tasks, jobs=jobs)
        outcomes = list(progress(running))
        results = [outcome for outcome in outcomes if isinstance(outcome, ClusterTrials)]
        skipped = [outcome for outcome in outcomes if isinstance(outcome, str)]
        if not results:
            cause = f": {skipped[0]}" if skipped else ""
            raise InputError(f"no cluster could be summarized{cause}")
        warn_of_skipped(skipped)
        ranking = rank(requests, results, metric, measure, against)
    warnings = once_each(held)
    for warning in warnings:
        warn(warning)

    ranking["settings"]["command"] = _command(
        path,
        system=system_flags,
        weights=[WEIGHTS.spell(WEIGHTS.parse(spec)) for spec in weights],
        selector=[SELECTORS.spell(SELECTORS.parse(spec)) for spec in selectors],
        **budget,
        style=style,
        filter=filter,
        language=language,
        rouge=flavour,
        metric=None if metric == _DEFAULT_METRIC else metric,
        measure=None if measure == _DEFAULT_MEASURE else measure,
        against=against,
        encoding=encoding,
    )
    details = [cluster.to_dict() for cluster in results]
    report = Comparison(ranking, warnings=warnings, skipped=skipped, clusters=details)
    if path and Path(path).is_dir():
        report.short_names = short_names(side_files, folder=path)
    else:
        report.short_names = short_names([path, *side_files] if path else side_files)
    if output is not None and form:
        content = report.render(form)
        replace_file(Path(output), content.encode() if isinstance(content, str) else content)
    return report


def _entries(clusters: Any, encoding: str | None) -> Iterable[Entry]:
    if not isinstance(clusters, str | os.PathLike):
        return row_entries(clusters)
    if not Path(clusters).is_dir():
        return file_entries(clusters, encoding)
    found = read_as_cluster([clusters], ReadOptions(encoding))
    return [dataclasses.replace(found, id=os.fspath(clusters))]


def _with_distinct_ids(entries: Iterable[Entry]) -> Iterator[Entry]:
    named = (
        dataclasses.replace(entry, id=entry.id or str(index)) for index, entry in enumerate(entries)
    )
    return told_apart(named, "clusters")


def _tasks(entries: Iterable[Entry], systems: Mapping[str, System]) -> Iterator[Task]:
    matched = {}
    if systems:  # read to the end first, so that a wrong file is found before hours of work
        entries = list(entries)
        ids = [str(entry.id) for entry in entries]
        if wanted := [str(entry.id) for entry in entries if isinstance(entry, Cluster)]:
            matched = match(systems, ids, wanted)
    for entry in entries:
        yield entry, {name: texts.get(str(entry.id), "") for name, texts in matched.items()}


def _run(requests: dict[str, Request], flavour: Flavour | None, task: Task) -> ClusterTrials | str:
    entry, outside = task
    if isinstance(entry, Unreadable):
        return entry.message
    return run_trials(requests, flavour, entry, outside)


def _command(path: str | None, **flags: Any) -> str:
    """The call that would give the same result. What Python held has a stand-in for its file."""
    words = ["nutgraf", "compare", path or "CLUSTERS"]
    for flag, given in flags.items():
        values = given if isinstance(given, list) else [given]
        for value in values:
            if value is not None:
                words += [f"--{flag}", spell_value(value)]
    return shlex.join(words)
