"""Work that mostly waits for a server, done a few items at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeAlias, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress: TypeAlias = Callable[[Iterable[Any], str], Iterable[Any]]
"""It passes the items on, and may show under this label how many have gone by."""

_AT_ONCE = 4  # enough to hide the waits, and few enough not to burden a server


def no_progress(items: Iterable[Item], label: str) -> Iterable[Item]:
    return items


def a_few_at_a_time(
    work: Callable[[Item], Result], items: Sequence[Item], label: str, progress: Progress
) -> Iterator[Future[Result]]:
    """Each item's result or error, in order."""
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        # With the caller's context, a warning goes where the caller's would.
        futures = [pool.submit(copy_context().run, work, item) for item in items]
        yield from progress(futures, label)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
