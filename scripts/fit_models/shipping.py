"""Writing a fitted model where the package loads it from."""

import numpy as np

from nutgraf.models.linear import shipped
from nutgraf.models.model_file import SHIPPED, dump_json

DECIMALS = 3  # of a weight


def write(name, record):
    (SHIPPED / f"{name}.json").write_text(dump_json(record), encoding="utf-8")
    shipped.cache_clear()


def save(name, bias, cues, slots=(), words=None):
    """Write a `Linear` model."""
    record = {"bias": round(float(bias), DECIMALS), "cues": rounded(cues)}
    if words:
        record["slots"] = list(slots)
        record["words"] = rounded(words)
    write(name, record)


def rounded(weights):
    return {name: np.round(weight, DECIMALS).tolist() for name, weight in weights.items()}
