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

_lock = threading.RLock()


@contextmanager
def single_threaded() -> Iterator[None]:
    """One thread for the BLAS libraries that are loaded, and then the host program's setting again.

    That setting is one for the whole process, so callers take turns. Put this around our own
    arithmetic alone, and never around a user's code or anything that waits.
    """
    with _lock, _controller("scipy.linalg" in sys.modules).limit(limits=1, user_api="blas"):
        yield


@cache
def _controller(with_scipys_blas: bool) -> Any:
    """Finding the libraries is slow, so it is done again only once scipy has loaded its own."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def use_one_thread() -> None:
    """For our own processes, before numpy loads: its threads then never start."""
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")  # macOS's own BLAS
