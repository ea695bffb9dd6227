"""Wildcards in paths, for Windows, whose shells leave them to the program.

click would expand them in every argument, so that the query "why?" could become a file's name.
"""

import glob
import os

import click


def with_paths_expanded(group: click.Group, arguments: list[str]) -> list[str]:
    context = click.Context(group)
    command = group.get_command(context, arguments[0]) if arguments else None
    if command is None:
        return arguments
    take_a_value = {
        flag: option
        for option in command.params
        if isinstance(option, click.Option) and not option.is_flag
        for flag in option.opts
    }
    expanded = arguments[:1]
    rest = iter(arguments[1:])
    for argument in rest:
        if argument == "--":
            expanded.append(argument)
            for pattern in rest:
                expanded += _matches(pattern)
        elif argument in take_a_value and (value := next(rest, None)) is not None:
            expanded += _with_value(take_a_value[argument], argument, value)
        elif argument.startswith("-"):
            expanded.append(argument)
        else:
            expanded += _matches(argument)
    return expanded


def _with_value(option: click.Option, flag: str, value: str) -> list[str]:
    if not isinstance(option.type, click.Path):
        return [flag, value]
    if not option.multiple:  # it may be an output, which a pattern must not pick
        return [flag, os.path.expanduser(value)]  # noqa: PTH111
    return [part for path in _matches(value) for part in (flag, path)]


def _matches(pattern: str) -> list[str]:
    """Only * and ? are wild, since brackets are common in names. A URL matches nothing."""
    pattern = os.path.expanduser(pattern)  # noqa: PTH111  (Path would fold the // of a URL)
    if not {"*", "?"} & set(pattern):
        return [pattern]
    found = glob.glob(pattern.replace("[", "[[]"), recursive=True)  # noqa: PTH207
    return sorted(found) or [pattern]
