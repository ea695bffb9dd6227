"""The errors a user can cause. Each message is one line that names the cause."""

import warnings
from importlib.util import find_spec

_EXTRA_PACKAGES = {"dask": "distributed", "nouns": "textblob zeyrek", "plot": "matplotlib"}


class NutgrafError(Exception):
    """Base of every error that nutgraf raises on purpose."""


class InputError(NutgrafError, ValueError):
    """The input cannot be read or summarized."""


class OptionError(NutgrafError, ValueError):
    """The call itself is wrong: an unknown method, a bad value, a missing extra."""


class NutgrafWarning(UserWarning):
    """Part of the input was skipped, and the work went on."""


def warn(message: str) -> None:
    warnings.warn(message, NutgrafWarning, stacklevel=3)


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
