"""JSON and JSON Lines to Python's values, with one clear line for what is broken."""

import json
from typing import Any

from nutgraf.errors import InputError
from nutgraf.readers.notation.characters import with_unix_ends


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if error.lineno > 1 else ""
        cause = error.msg.removesuffix(" at")
        raise InputError(f"broken JSON: {cause} at {line}column {error.colno}") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except ValueError:
        raise InputError("broken JSON: a number is too long") from None


def parse_json_values(text: str) -> list[Any]:
    """The lines of JSON Lines, or the items of one JSON array, or one JSON value."""
    every_line = with_unix_ends(text).split("\n")
    lines = [(n, line) for n, line in enumerate(every_line, 1) if line.strip()]
    if len(lines) < 2 or not is_whole_line(lines[0][1]):
        value = parse_json(text)
        return value if isinstance(value, list) else [value]
    values = []
    for number, line in lines:
        try:
            values.append(parse_json(line))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    return values


def is_whole_line(line: str) -> bool:
    """Whether a file's first line is a record, rather than the start of indented JSON."""
    line = line.strip()
    return line[0] != "[" and line[-1] not in "{[,"
