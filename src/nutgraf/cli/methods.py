"""nutgraf methods"""

import dataclasses
import typing
from typing import Any, Literal

import click

from nutgraf.cli.console import write
from nutgraf.core.method_table import spell_value
from nutgraf.selectors import DEFAULT_SELECTOR, SELECTORS
from nutgraf.weights import DEFAULT_WEIGHTS, WEIGHTS

_OPTION_INDENT = " " * 23  # a little deeper than the descriptions


@click.command(short_help="List the weights and selectors, with their options.")
def methods() -> None:
    """List the weights and selectors. Options go after a colon: lsa:rank=20,terms=both"""
    lines = []
    for family, default in ((WEIGHTS, DEFAULT_WEIGHTS), (SELECTORS, DEFAULT_SELECTOR)):
        lines.append(f"--{family.noun} (default: {default})")
        for name, (_, description) in family.rows.items():
            lines.append(f"  {name:19}{description}")
            lines += [_OPTION_INDENT + option for option in _options(family.method_class(name))]
        lines.append("")
    lines.append(
        "Options go after a colon, as in lsa:rank=20,terms=both. The first value is the default."
    )
    write("\n".join(lines) + "\n", None)


def _options(method: Any) -> list[str]:
    hints = typing.get_type_hints(method)
    listed = []
    for field in dataclasses.fields(method):
        values = [spell_value(field.default)]
        if typing.get_origin(hints[field.name]) is Literal:
            values += typing.get_args(hints[field.name])
        elif hints[field.name] is bool:
            values += ["true", "false"]
        elif field.default is None:
            values = ["FILE" if field.name == "model" else "N"]
        listed.append(f"{field.name}={'|'.join(dict.fromkeys(values))}")
    return listed
