"""The tables that `nutgraf train` prints."""

from pathlib import Path
from statistics import fmean

import numpy as np

from nutgraf.core.arrays import Floats
from nutgraf.render.tables import aligned, percent
from nutgraf.training.cross_validation import Training
from nutgraf.weights.sections import PART_NAMES

_METRICS = ("rouge-1", "rouge-2", "rouge-4")


def scores_table(training: Training) -> str:
    rows = [["recall x 100", "clusters", "model", *_METRICS]]
    for name, results in training.held_out.items():
        for model in results[0].trials:
            scores = [s for result in results if (s := result.trials[model].scores)]
            means = (percent(fmean(s[metric].recall for s in scores)) for metric in _METRICS)
            rows.append([Path(name).name, str(len(results)), model, *means])
    return (
        f"{aligned(rows)}{training.folds} folds; the coverage style; ROUGE duc for English, else "
        "unicode, cut at the budget. The shipped model's figure flatters it on clusters that it "
        "was trained on.\n"
    )


def stability_table(halves: Floats, fitted: tuple[float, ...]) -> str:
    """Each part's fitted proportion, and its spread over fits to halves of the papers."""
    spread = np.percentile(halves, [2.5, 50, 97.5], axis=0)
    rows = [["part", "fitted", "2.5%", "median", "97.5%"]]
    for name, proportion, percentiles in zip(PART_NAMES, fitted, spread.T, strict=True):
        rows.append([name, *(f"{value:.3f}" for value in (proportion, *percentiles))])
    return f"{aligned(rows)}The spread is over {len(halves):,} random halves of the papers.\n"
