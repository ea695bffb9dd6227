"""An ordered, streaming map in this process, in local processes, or on a Dask cluster."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from itertools import islice
from typing import Any, TypeVar

from nutgraf.core.threads import use_one_thread
from nutgraf.errors import NutgrafError, OptionError, require_extra, warn

Item = TypeVar("Item")
Result = TypeVar("Result")

_QUEUED_A_WORKER = 8  # items, so that one slow item does not idle the other workers
_FEWEST_DASK_WORKERS = 4  # that are queued for, since more may join
_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there
_CONNECT_SECONDS = 10  # a scheduler that is there answers at once
_PATIENCE_SECONDS = 2  # between two looks at whether the scheduler has workers


def ordered_map(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    on_crash: Callable[[Item], Result] | None = None,
) -> Generator[Result, None, None]:
    """Results in the order of the items, with only a few items in memory at a time.

    When a worker dies, the items that were in flight are run again one at a time. One that kills
    its worker even then gets `on_crash(item)` as its result.
    """
    if jobs < 1:
        raise OptionError(f"jobs must be at least 1, not {jobs}")
    if jobs == 1 and scheduler is None:
        yield from map(work, items)
        return
    workers = _Local(jobs) if scheduler is None else _Dask(scheduler)
    waiting = iter(items)
    in_flight: deque[tuple[Item, Future[Result]]] = deque()
    try:
        while True:
            for item in islice(waiting, max(0, workers.window - len(in_flight))):
                in_flight.append((item, _submit(workers.executor, work, item)))
            if not in_flight:
                return
            _, oldest = in_flight[0]
            workers.wait_for(oldest)
            if not isinstance(oldest.exception(), workers.crash):
                in_flight.popleft()
                yield oldest.result()
                continue
            crashed = [isinstance(future.exception(), workers.crash) for _, future in in_flight]
            workers.restart()
            for lost in crashed:
                item, future = in_flight.popleft()
                if lost:
                    future = _submit(workers.executor, work, item)
                if not isinstance(future.exception(), workers.crash):
                    yield future.result()
                    continue
                workers.restart()
                if on_crash is None:
                    raise NutgrafError("a worker process died; it may have run out of memory")
                yield on_crash(item)
    except CancelledError:
        raise NutgrafError(f"{scheduler}: lost the connection to the scheduler") from None
    finally:
        workers.close()


def _submit(executor: Executor, work: Callable[[Item], Result], item: Item) -> Future[Result]:
    try:
        return executor.submit(work, item)
    except BrokenExecutor as error:
        failed: Future[Result] = Future()
        failed.set_exception(error)
        return failed


class _Local:
    crash: type[Exception] = BrokenExecutor

    def __init__(self, jobs: int) -> None:
        self._jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        self.window = _QUEUED_A_WORKER * self._jobs
        self.executor = self._start()

    def _start(self) -> Executor:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        # Not fork: the parent may have threads, such as a progress bar's.
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._jobs, context, initializer=_prepare_worker)

    def wait_for(self, future: Future[Any]) -> None:
        wait([future])

    def restart(self) -> None:
        self.close()
        self.executor = self._start()

    def close(self) -> None:
        self.executor.shutdown(cancel_futures=True)


def _prepare_worker() -> None:
    import multiprocessing

    from threadpoolctl import threadpool_limits

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    use_one_thread()
    threadpool_limits(1)  # for the libraries that are loaded already

    def leave_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


class _Dask:
    def __init__(self, address: str) -> None:
        require_extra("distributed", "dask", "--scheduler")
        from distributed import Client, KilledWorker

        self.crash: type[Exception] = KilledWorker
        self._address = address
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            raise NutgrafError(f"{address}: no Dask scheduler answers there") from None
        self.executor: Executor = self._client.get_executor(pure=False)
        threads = sum(self._client.nthreads().values())
        self.window = _QUEUED_A_WORKER * max(_FEWEST_DASK_WORKERS, threads)

    def wait_for(self, future: Future[Any]) -> None:
        """Workers may join at any time, so having none is no error. But the user should know."""
        while not wait([future], _PATIENCE_SECONDS).done:
            if not self._client.nthreads():
                warn(f"{self._address}: the scheduler has no workers; waiting for one to join")
                return

    def restart(self) -> None:
        """Dask's nannies replace dead workers themselves."""

    def close(self) -> None:
        self._client.close()
