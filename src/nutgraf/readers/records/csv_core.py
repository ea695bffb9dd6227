"""A CSV parser that takes long cells."""

from importlib.util import find_spec, module_from_spec
from typing import Any

from nutgraf.core import limits


def _private_csv() -> Any:
    """The csv module's limit on a cell is one setting for the whole program. A second instance
    of its C core has a limit of its own, so the program that calls us never sees a change."""
    spec = find_spec("_csv")
    assert spec is not None and spec.loader is not None
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(limits.FILE_BYTES)
    return module


csv_core = _private_csv()
