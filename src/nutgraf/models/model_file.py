"""Trained models on disk: versioned JSON, never a pickle."""

import json
from pathlib import Path
from typing import Any

from nutgraf.errors import InputError

FORMAT = "nutgraf-model"
VERSION = 1
SHIPPED = Path(__file__).parent


def dump_json(record: dict[str, Any]) -> str:
    """A model as readable JSON: a line for each key, and for each entry of a table."""

    def spell(value: Any) -> str:
        if isinstance(value, dict) and value:
            entries = (f"{json.dumps(key)}: {json.dumps(inner)}" for key, inner in value.items())
            return "{\n  " + ",\n  ".join(entries) + "\n }"
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n ]"
        return json.dumps(value)

    lines = (f' "{key}": {spell(value)}' for key, value in record.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def dump_model(kind: str, content: dict[str, Any]) -> str:
    """The file of a model of term weights, which users may keep, so it names its format."""
    return dump_json({"format": FORMAT, "version": VERSION, "weights": kind, **content})


def read_shipped(name: str) -> Any:
    """The content of one of the package's own models."""
    return json.loads((SHIPPED / f"{name}.json").read_bytes())


def load_model(path: str | Path, kind: str) -> dict[str, Any]:
    try:
        record = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise damaged(path, "it is not valid JSON") from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise InputError(f"{path}: not a nutgraf model file")
    version = record.get("version")
    if not isinstance(version, int) or version < 1:
        raise damaged(path, "it has no format version")
    if version > VERSION:
        raise InputError(
            f"{path}: model format {version} is newer than this nutgraf reads ({VERSION}); "
            "upgrade nutgraf"
        )
    if record.get("weights") != kind:
        raise InputError(f"{path}: a model for the {record.get('weights')} weights, not {kind}")
    return record


def damaged(path: str | Path, cause: str) -> InputError:
    return InputError(f"{path}: damaged model file: {cause}")
