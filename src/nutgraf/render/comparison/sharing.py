"""A comparison without the user's folders, for the formats that are passed on to others."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

from nutgraf.core.privacy import public_name
from nutgraf.render.tables import Report

_QUOTED_FROM_THE_DATA = ("text", "references")


def short_names(files: Sequence[str], folder: str | None = None) -> dict[str, str]:
    """What to show for each of the paths that a comparison was given."""
    names = {folder: "FOLDER"} if folder else {}
    for path in files:
        name = PurePath(path).name
        number = 1
        while path not in names and name in names.values():  # two models may have one name
            number += 1
            name = f"{PurePath(path).name}~{number}"
        names.setdefault(path, name)
    return names


def without_folders(report: Report, names: Mapping[str, str]) -> Report:
    """`names` is from `short_names`."""
    # A path of one word could be any word of a warning, and names no folder unless more follows.
    spellings = {}
    for path, name in names.items():
        for spelling in (path, str(PurePath(path))):
            if len(PurePath(spelling).parts) > 1:
                spellings[spelling] = name
            spellings[spelling.rstrip(os.sep) + os.sep] = name + os.sep
    longest_first = sorted(spellings, key=len, reverse=True)
    paths = re.compile(rf"(?<![\w./\\-])(?:{'|'.join(map(re.escape, longest_first))})")

    def shortened(value: Any) -> Any:
        if isinstance(value, str):
            return paths.sub(lambda path: spellings[path[0]], value) if spellings else value
        if isinstance(value, list):
            return [shortened(item) for item in value]
        if isinstance(value, dict):
            return {
                shortened(key): inner if key in _QUOTED_FROM_THE_DATA else shortened(inner)
                for key, inner in value.items()
            }
        return value

    shared: Report = shortened(report)
    program, command, clusters, *flags = shlex.split(report["settings"]["command"])
    words = [program, command, names.get(clusters, clusters), *shortened(flags)]
    shared["settings"]["command"] = shlex.join(words)
    for cluster, original in zip(shared["clusters"], report["clusters"], strict=True):
        cluster["id"] = names.get(original["id"]) or public_name(cluster["id"])
        for summary in cluster["summaries"].values():
            for sentence in summary["sentences"]:
                sentence["document"] = sentence["document"] and public_name(sentence["document"])
    return shared
