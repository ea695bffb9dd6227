"""The options as the keywords of a Python function."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from nutgraf.request.options import OPTIONS

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def takes_options(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Spell out a function's `**options`, for `help()` and for Python's own check of a call."""
    signature = inspect.signature(function)
    *own, _ = signature.parameters.values()
    listed = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=option.default)
        for name, option in OPTIONS.items()
        if name not in signature.parameters
    ]
    signature = signature.replace(parameters=own + listed)

    @wraps(function)
    def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        for name in keywords:
            if name not in signature.parameters:
                raise TypeError(
                    f"{function.__name__}() got an unexpected keyword argument '{name}'"
                )
        return function(*arguments, **keywords)

    checked.__dict__["__signature__"] = signature
    return checked
