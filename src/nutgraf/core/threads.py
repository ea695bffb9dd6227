"""Keeping BLAS to one thread.

The last digits of a matrix product depend on how many threads shared it, and our matrices are too
small to gain from threads.
"""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

_lock = threading.Lock()
_callers: list[None] = []
_host_settings: dict[str, tuple[Any, int]] = {}


@contextmanager
def single_threaded() -> Iterator[None]:
    """One thread for the BLAS libraries that are loaded, until the last caller has left.

    threadpoolctl's own context would not do: of two threads that overlap in it, the second would
    take the first one's limit for the host program's setting, and restore that.
    """
    with _lock:
        for library in _blas_libraries("scipy.linalg" in sys.modules):
            _host_settings.setdefault(library.filepath, (library, library.num_threads))
            library.set_num_threads(1)
        _callers.append(None)
    try:
        yield
    finally:
        with _lock:
            _callers.pop()
            while not _callers and _host_settings:
                _, (library, threads) = _host_settings.popitem()
                library.set_num_threads(threads)


@cache
def _blas_libraries(with_scipys: bool) -> list[Any]:
    """The search is slow, so it is made again only once scipy has loaded a BLAS of its own."""
    from threadpoolctl import ThreadpoolController

    return list(ThreadpoolController().select(user_api="blas").lib_controllers)


def use_one_thread() -> None:
    """For our own processes, before numpy loads: its threads then never start."""
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")  # macOS's own BLAS
