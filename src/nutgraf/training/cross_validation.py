"""Fit on all the clusters, and measure by fitting on some and summarizing the others."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from nutgraf.core.arrays import Ints
from nutgraf.core.parallel import ordered_map
from nutgraf.errors import InputError, warn
from nutgraf.evaluation.trials import ClusterTrials, run_trials
from nutgraf.request.request import Request
from nutgraf.types.budget import NEWS_WORDS
from nutgraf.types.documents import Cluster
from nutgraf.weights.base import Weights

# The two models, as the table of scores names them.
FITTED = "cross-validated"
SHIPPED = "shipped"
# Copies of one document may differ in white space and further down.
_CHARACTERS_READ = 400
_CHARACTERS_COMPARED = 200


class Learner(Protocol):
    def example(self, cluster: Cluster) -> Any: ...
    def fit(self, examples: Sequence[Any], importance: Sequence[float]) -> Any: ...


@dataclass(frozen=True)
class Training:
    model: Any
    examples: list[Any]
    folds: int
    """0 if there were too few distinct clusters to hold any out."""
    held_out: dict[str, list[ClusterTrials]]
    """For each file, each cluster summarized by a model that never saw it, and by the shipped."""


def train(
    learner: Learner,
    files: Mapping[str, Sequence[Cluster]],
    shipped: Weights,
    *,
    folds: int,
    jobs: int,
    report: Callable[[str], None],
) -> Training:
    listed = [(name, cluster) for name, clusters in files.items() for cluster in clusters]
    report("measuring terms")
    names = []
    clusters = []
    examples = []
    found = ordered_map(partial(_example, learner), (c for _, c in listed), jobs=jobs)
    for (name, cluster), example in zip(listed, found, strict=True):
        if isinstance(example, InputError):
            warn(f"skipped {name}: cluster {cluster.id}: {example}")
        else:
            names.append(name)
            clusters.append(cluster)
            examples.append(example)
    if not examples:
        raise InputError(f"{', '.join(files)}: no cluster has both text and references")
    importance = [_importance(c, len(files[name])) for name, c in zip(names, clusters, strict=True)]

    fold = assign_folds(clusters, folds)
    folds = int(fold.max()) + 1 if fold.any() else 0
    report(f"fitting {folds + 1} models")
    if not folds:
        return Training(learner.fit(examples, importance), examples, folds=0, held_out={})

    def without_fold(held: int) -> tuple[list[Any], list[float]]:
        rows = np.flatnonzero(fold != held)
        return [examples[row] for row in rows], [importance[row] for row in rows]

    tasks = map(without_fold, range(folds + 1))  # the last holds nothing out
    *models, model = ordered_map(partial(_fit, learner), tasks, jobs=jobs)

    report("summarizing held-out clusters")
    pairs = ((cluster, models[held]) for cluster, held in zip(clusters, fold, strict=True))
    tried = ordered_map(partial(_try, shipped), pairs, jobs=jobs)
    held_out: dict[str, list[ClusterTrials]] = {}
    for name, trials in zip(names, tried, strict=True):
        if not isinstance(trials, str):
            held_out.setdefault(name, []).append(trials)
    return Training(model, examples, folds=folds, held_out=held_out)


def assign_folds(clusters: Sequence[Cluster], folds: int) -> Ints:
    """Clusters that share a document share a fold, or the test would have been seen."""
    numbers: dict[str, int] = {}
    rows = []
    columns = []
    for row, cluster in enumerate(clusters):
        for document in cluster.documents + cluster.already_read:
            opening = "".join(document.text[:_CHARACTERS_READ].split())[:_CHARACTERS_COMPARED]
            rows.append(row)
            columns.append(numbers.setdefault(opening, len(numbers)))
    uses = csr_array((np.ones(len(rows)), (rows, columns)))
    groups, group = connected_components(uses @ uses.T)
    shuffled = np.random.default_rng(0).permutation(groups)
    return np.asarray(shuffled[group] % max(1, folds))


def _importance(cluster: Cluster, clusters_in_file: int) -> float:
    """A large file, or one of long summaries, should not drown the others. More references are
    better evidence."""
    length = (cluster.budget or NEWS_WORDS) / NEWS_WORDS
    return float(np.sqrt(len(cluster.references) / clusters_in_file) / length)


def _example(learner: Learner, cluster: Cluster) -> Any:
    if not cluster.references:
        return InputError("no references")
    try:
        return learner.example(cluster)
    except InputError as error:
        return error


def _fit(learner: Learner, task: tuple[Sequence[Any], Sequence[float]]) -> Any:
    return learner.fit(*task)


def _try(shipped: Weights, task: tuple[Cluster, Weights]) -> ClusterTrials | str:
    cluster, fitted = task
    request = Request.of(weights=fitted, style="coverage")
    requests = {FITTED: request, SHIPPED: dataclasses.replace(request, weights=shipped)}
    return run_trials(requests, None, cluster)
