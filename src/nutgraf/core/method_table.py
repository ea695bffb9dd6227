"""Method tables, and the parser that turns `lsa:rank=20` into an object."""

import dataclasses
import math
import re
import types
import typing
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal

from nutgraf.errors import OptionError

_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}
_EXPECTED = {bool: "true or false", int: "a whole number", float: "a number"}


@dataclass(frozen=True)
class MethodTable:
    """A table of methods. Rows name their class as text, so listing them imports nothing."""

    noun: str
    package: str
    verb: str
    rows: dict[str, tuple[str, str]]
    """name -> ("module.Class", one-line description)"""

    def method_class(self, name: str) -> Any:
        if name not in self.rows:
            raise OptionError(f"unknown {self.noun} '{name}'; choose from {', '.join(self.rows)}")
        location, _ = self.rows[name]
        module, _, attribute = location.rpartition(".")
        return getattr(import_module(f"{self.package}.{module}"), attribute)

    def parse(self, spec: Any) -> Any:
        """The method that a spec names, or a user's own object made a full method."""
        if not isinstance(spec, str):
            if isinstance(spec, type) or not callable(getattr(spec, self.verb, None)):
                raise OptionError(f"{self.noun} must be a name, or an instance with {self.verb}()")
            return import_module(f"{self.package}.base").adopt(spec)
        name, _, settings = spec.strip().partition(":")
        method = self.method_class(name)
        valid = [field.name for field in dataclasses.fields(method)]
        options = {}
        # A comma starts a new option only before `key=`, so a path may hold commas.
        for setting in filter(None, re.split(r",(?=\s*[\w-]+=)", settings)):
            key, _, value = setting.partition("=")
            key = key.strip().replace("-", "_")
            if key not in valid:
                known = f"valid options: {', '.join(valid)}" if valid else "it takes none"
                raise OptionError(f"{name} has no option '{key}'; {known}")
            hint = typing.get_type_hints(method)[key]
            options[key] = _convert(value.strip(), hint, f"{name}:{key}")
        return method(**options)

    def spell(self, method: Any) -> str:
        """The spec that `parse` would turn into this method, without the default options."""
        path = f"{type(method).__module__}.{type(method).__name__}"
        for name, (location, _) in self.rows.items():
            if path == f"{self.package}.{location}":
                changed = [
                    f"{field.name}={spell_value(getattr(method, field.name))}"
                    for field in dataclasses.fields(method)
                    if getattr(method, field.name) != field.default
                ]
                return f"{name}:{','.join(changed)}" if changed else name
        return str(method.name)


def spell_value(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(value).lower() if isinstance(value, bool) else str(value)


def require_positive(**options: float | None) -> None:
    for name, value in options.items():
        if value is not None and not value > 0:
            raise OptionError(f"{name} must be above 0, not {spell_value(value)}")


def _convert(text: str, hint: Any, where: str) -> object:
    if isinstance(hint, types.UnionType):
        hint = typing.get_args(hint)[0]
    if typing.get_origin(hint) is Literal:
        if text not in typing.get_args(hint):
            choices = ", ".join(typing.get_args(hint))
            raise OptionError(f"{where} cannot be '{text}'; choose from {choices}")
        return text
    try:
        value = _BOOLEANS[text.lower()] if hint is bool else hint(text)
        if value == "" or (hint is float and not math.isfinite(value)):
            raise ValueError(text)
    except (KeyError, ValueError):
        raise OptionError(f"{where} needs {_EXPECTED.get(hint, 'a value')}, not '{text}'") from None
    return value
