"""Mean scores over clusters, with intervals and settings, for `evaluate` and `compare`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nutgraf.core.wording import counted, listed
from nutgraf.errors import warn
from nutgraf.evaluation.rouge import SETTINGS, Score
from nutgraf.evaluation.statistics import RESAMPLES, bootstrap_intervals
from nutgraf.version import __version__

Scores = dict[str, Score]

_MOST_CUTS_NAMED = 5  # each cluster may have a budget of its own


def summarize_scores(scores: Sequence[Scores]) -> dict[str, Any]:
    """{"rouge-2": {"recall": mean, ..., "recall_interval": [low, high], ...}, ...}"""
    values = np.array([list(cluster.values()) for cluster in scores])
    means = values.mean(axis=0)
    intervals = bootstrap_intervals(values)
    summary = {}
    for row, metric in enumerate(scores[0]):
        figures = dict(zip(Score._fields, means[row].tolist(), strict=True))
        for column, measure in enumerate(Score._fields):
            figures[f"{measure}_interval"] = intervals[:, row, column].tolist()
        summary[metric] = figures
    return summary


@dataclass(frozen=True)
class Setting:
    """How one cluster was scored."""

    flavour: str
    cut: int | None
    language: str


def describe(settings: Sequence[Setting]) -> dict[str, Any]:
    flavours = sorted({setting.flavour for setting in settings})
    cuts = sorted({s.cut for s in settings if s.cut is not None and s.flavour != "google"})
    lengths = " or ".join(str(cut) for cut in cuts[:_MOST_CUTS_NAMED])
    said = [
        *(f"ROUGE {name} ({SETTINGS[name]})" for name in flavours),
        f"cut at {lengths} words" if cuts else "no cut",
        f"means of {counted(len(settings), 'cluster')}",
        f"95% intervals from {RESAMPLES:,} bootstrap resamples",
        f"nutgraf {__version__}",
    ]
    return {
        "rouge": "+".join(flavours),
        "cut_at": cuts,
        "clusters": len(settings),
        "version": __version__,
        "description": "; ".join(said),
    }


def warn_of_unscored(ids: Sequence[str]) -> None:
    if ids:
        warn(f"{counted(len(ids), 'cluster')} with no references cannot be scored: {listed(ids)}")
