"""Writing a fitted model where the package loads it from."""

import json

import numpy as np

from nutgraf.models import linear as fitted


def save(name, bias, cues, slots=(), words=None):
    def table(entries):
        lines = (
            f"  {json.dumps(k)}: {json.dumps(np.round(v, 3).tolist())}" for k, v in entries.items()
        )
        return "{\n" + ",\n".join(lines) + "\n }"

    parts = [f'"bias": {bias:.3f}', f'"cues": {table(cues)}']
    if words:
        parts += [f'"slots": {json.dumps(slots)}', f'"words": {table(words)}']
    fitted.FOLDER.mkdir(exist_ok=True)
    (fitted.FOLDER / f"{name}.json").write_text("{\n " + ",\n ".join(parts) + "\n}\n")
    fitted.shipped.cache_clear()
