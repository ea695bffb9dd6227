"""The formatting of a Word paragraph or run, from its own properties and its style's ancestors."""

import re
from functools import cache
from typing import Any, NamedTuple

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_OFF = ("0", "false", "off")
_DEEPEST_ANCESTRY = 20  # a damaged file may have styles that are based on each other


class Format(NamedTuple):
    name: str = ""
    """The paragraph's style, in lower case. Word's own have English names in every language."""
    level: int = 0
    """A heading's level, from 1."""
    hidden: bool = False
    struck: bool = False
    script: str = "baseline"
    font: str = ""


class Styles:
    def __init__(self, root: Any) -> None:
        self._elements = {style.get(f"{W}styleId"): style for style in root.iterfind(f"{W}style")}
        self._inherited = cache(self._with_ancestors)

    def of_paragraph(self, properties: Any) -> Format:
        return Format(**(self._inherited(_value(properties, "pStyle")) | _settings(properties)))

    def of_run(self, properties: Any, paragraph: Format) -> Format:
        if properties is None:
            return paragraph
        inherited = self._inherited(_value(properties, "rStyle"))
        return paragraph._replace(**(inherited | _settings(properties)))

    def _with_ancestors(self, style_id: str | None) -> dict[str, Any]:
        settings: dict[str, Any] = {}
        for _ in range(_DEEPEST_ANCESTRY):
            if not style_id or style_id not in self._elements:
                break
            style = self._elements[style_id]
            name = (_value(style, "name") or "").lower()
            own: dict[str, Any] = {"name": name}
            if heading := re.fullmatch(r"heading ?(\d)", name):
                own["level"] = int(heading[1])
            own |= _settings(style.find(f"{W}pPr"))
            own |= _settings(style.find(f"{W}rPr"))
            settings = own | settings  # a style overrules its ancestors
            style_id = _value(style, "basedOn")
        return settings


def _value(parent: Any, name: str) -> str | None:
    child = None if parent is None else parent.find(f"{W}{name}")
    return None if child is None else str(child.get(f"{W}val", ""))


def _settings(properties: Any) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    if properties is None:
        return settings
    for child in properties:
        name = str(child.tag).removeprefix(W)
        value = child.get(f"{W}val", "")
        if name == "outlineLvl" and value.isdecimal():
            settings["level"] = (int(value) + 1) % 10  # 9 is body text
        elif name == "vanish":
            settings["hidden"] = value not in _OFF
        elif name in ("strike", "dstrike"):
            settings["struck"] = settings.get("struck") or value not in _OFF
        elif name == "vertAlign":
            settings["script"] = value
        elif name == "rFonts" and (font := child.get(f"{W}ascii")):
            settings["font"] = font
    return settings
