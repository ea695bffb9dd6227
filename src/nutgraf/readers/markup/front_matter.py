"""The fields at the top of a Markdown file, in YAML or TOML."""

import re
from typing import Any

from nutgraf.errors import warn

_FENCED = re.compile(
    r"\s*(?:---[ \t]*\n(?P<yaml>(?:[ \t]*(?:#.*)?\n)*+[\w\"'-]+[ \t]*:(?s:.*?))^(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\n(?P<toml>(?s:.*?))^\+\+\+)[ \t]*$",
    re.MULTILINE,
)


def split_front_matter(text: str, name: str) -> tuple[dict[str, Any], str]:
    """The fields, with their names in lower case, and the rest of the text."""
    fenced = _FENCED.match(text)
    if not fenced:
        return {}, text
    fields = _toml(fenced["toml"]) if fenced["yaml"] is None else _yaml(fenced["yaml"])
    if not isinstance(fields, dict):
        warn(f"{name}: the front matter is not valid YAML or TOML, so its fields are left out")
        fields = {}
    return {str(key).lower(): value for key, value in fields.items()}, text[fenced.end() :]


def _toml(text: str) -> object:
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None


def _yaml(text: str) -> object:
    import yaml

    # People leave the quotes off "title: Floods: a history", which YAML does not allow.
    text = re.sub(r"(?mi)^(title:)[ \t]+(?![\"'>|])(.*: .*)", r"\1 >-\n  \2", text)
    try:
        return yaml.load(text, yaml.BaseLoader)  # every value stays a string
    except (yaml.YAMLError, RecursionError):
        return None
