"""The errors a user can cause. Each message is one line that names the cause."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec

_EXTRA_PACKAGES = {
    "dask": "distributed",
    "nouns": "textblob zeyrek",
    "plot": "matplotlib",
    "serve": "cachetools mcp pydantic starlette uvicorn",
    "tokens": "tokenizers",
}


class NutgrafError(Exception):
    """Base of every error that nutgraf raises on purpose."""


class InputError(NutgrafError, ValueError):
    """The input cannot be read or summarized."""


class OptionError(NutgrafError, ValueError):
    """The call itself is wrong: an unknown method, a bad value, a missing extra."""


class NoQueryError(OptionError):
    """A wrong call, unless it is one cluster of many that lacks its query."""

    def __str__(self) -> str:
        return "the passages style needs a query"


class EditorError(NutgrafError):
    """The editor could not be reached, or gave no answer that could be used."""


class UnusableAnswerError(EditorError):
    """The editor answered, and may do better if asked again. The message completes "its answer"."""

    def __init__(
        self,
        fault: str,
        advice: str = "this model cannot do the job, so use a larger one or no editor",
    ) -> None:
        super().__init__(fault)
        self.advice = advice


class NutgrafWarning(UserWarning):
    """Part of the input was skipped, and the work went on."""


_collected: ContextVar[list[str] | None] = ContextVar("collected", default=None)


def warn(message: str) -> None:
    if (collected := _collected.get()) is not None:
        collected.append(message)
    else:
        warnings.warn(message, NutgrafWarning, stacklevel=3)


@contextmanager
def collecting_warnings() -> Iterator[list[str]]:
    """Gather this thread's warnings in a list, for work whose result must carry them."""
    collected: list[str] = []
    token = _collected.set(collected)
    try:
        yield collected
    finally:
        _collected.reset(token)


_has_flags: ContextVar[bool] = ContextVar("has_flags", default=True)


@contextmanager
def without_flags() -> Iterator[None]:
    """For work whose messages are read in the workbench, where there is no flag to give."""
    token = _has_flags.set(False)
    try:
        yield
    finally:
        _has_flags.reset(token)


def remedy(usual: str, *, in_a_page: str) -> str:
    """The part of a message that names a flag or a command, or else its like in the workbench."""
    return usual if _has_flags.get() else in_a_page


def require_type(name: str, value: object, *kinds: type, advice: str = "") -> None:
    if not isinstance(value, kinds):
        wanted = " or ".join(kind.__name__ for kind in kinds)
        message = f"{name} must be a {wanted}, not a {type(value).__name__}"
        raise OptionError(f"{message}; {advice}" if advice else message)


def require_extra(module: str, extra: str, purpose: str) -> None:
    """Refuse, with the command that mends it, when an optional dependency is absent."""
    if find_spec(module) is None:
        raise OptionError(
            f"{purpose} needs the '{extra}' extra: pip install {_EXTRA_PACKAGES[extra]} "
            f'(or pip install ".[{extra}]" in the nutgraf checkout)'
        )
