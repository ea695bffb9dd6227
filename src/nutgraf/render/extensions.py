"""The format that a file's extension stands for."""

from collections.abc import Collection
from pathlib import Path

from nutgraf.errors import OptionError

PICTURES = ("svg", "pdf", "png")
COMPARISON_FORMATS = ("text", "json", "csv", "html", "markdown", "latex", *PICTURES)
# Those that nutgraf cannot write are here too, so that text is never saved under such a name.
_NAMED_BY_THEIR_EXTENSION = (
    "json jsonl html csv tsv svg pdf png jpg jpeg gif eps tif tiff webp doc docx odt rtf epub "
    "xls xlsx ods ppt pptx parquet xml yaml yml gz zip atom eml"
).split()
_FORMATS = {f".{name}": name for name in _NAMED_BY_THEIR_EXTENSION} | {
    ".md": "markdown",
    ".markdown": "markdown",
    ".htm": "html",
    ".tex": "latex",
    ".latex": "latex",
    ".ndjson": "jsonl",
}


def format_of(path: str, offered: Collection[str]) -> str | None:
    """None if the extension names no format, as `.txt` and `.out` do not."""
    suffix = Path(path).suffix.lower()
    named = _FORMATS.get(suffix)
    if named and named not in offered:
        raise OptionError(
            f"{path}: this cannot be written as a {suffix} file; "
            f"the formats are {', '.join(offered)}"
        )
    return named


def choose_format(given: str | None, output: str | None, offered: Collection[str]) -> str:
    """The format named, else the one that the output file's extension stands for, else text."""
    implied = format_of(output or "", offered)
    if given and implied not in (None, given) and (given in PICTURES or implied in PICTURES):
        raise OptionError(f"{output}: that is no name for a file in the {given} format")
    return given or implied or "text"
