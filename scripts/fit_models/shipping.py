"""Writing a fitted model where the package loads it from."""

import numpy as np

from nutgraf.models.linear import shipped
from nutgraf.models.model_file import SHIPPED, dump_json


def write(name, record):
    (SHIPPED / f"{name}.json").write_text(dump_json(record), encoding="utf-8")
    shipped.cache_clear()


def save(name, bias, cues, slots=(), words=None):
    """Write a `Linear` model."""

    def rounded(entries):
        return {key: np.round(value, 3).tolist() for key, value in entries.items()}

    record = {"bias": round(float(bias), 3), "cues": rounded(cues)}
    write(name, record | ({"slots": list(slots), "words": rounded(words)} if words else {}))
