"""Work is done in other processes, so that a slow call holds up no other and can be stopped."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import anyio
from anyio import to_process

from nutgraf.errors import InputError, collecting_warnings
from nutgraf.server import limits

Result = TypeVar("Result")

_WARM_WORKERS = 2  # so that neither a first call nor one beside it waits for imports


class Workers:
    def __init__(self, extra_seconds: float = 0) -> None:
        self._extra_seconds = extra_seconds
        self._free = anyio.Semaphore(limits.WORKERS)
        self._limiter = anyio.CapacityLimiter(limits.WORKERS)  # anyio's own counts the cores
        # A worker must not import a `random.py` from the folder of documents that we run in.
        os.environ["PYTHONSAFEPATH"] = "1"

    async def run(self, job: Callable[..., Result], *arguments: Any) -> tuple[Result, list[str]]:
        """The job's result and its warnings. The worker that was used last is tried first."""
        seconds = limits.WORK_SECONDS + self._extra_seconds
        try:
            async with self._free:  # the wait for a worker is not counted
                with anyio.fail_after(seconds):
                    return await to_process.run_sync(
                        _do, job, arguments, cancellable=True, limiter=self._limiter
                    )
        except TimeoutError:
            raise InputError(
                f"stopped at a server's limit of {seconds:g} seconds; "
                "ask for less, or use the command"
            ) from None
        except KeyboardInterrupt:  # the worker's own: Ctrl+C reaches it too
            raise InputError("interrupted") from None
        except MemoryError:
            raise limits.TooLargeError("out of memory") from None
        except anyio.BrokenWorkerProcess:
            raise InputError("the process that worked on it died, perhaps out of memory") from None

    async def warm_up(self, job: Callable[[], object]) -> None:
        async def start() -> None:
            with suppress(InputError):
                await self.run(job)

        async with anyio.create_task_group() as group:
            for _ in range(_WARM_WORKERS):
                group.start_soon(start)


def _do(job: Callable[..., Result], arguments: tuple[Any, ...]) -> tuple[Result, list[str]]:
    with _silence(), collecting_warnings() as warnings:
        return job(*arguments), warnings


@contextmanager
def _silence() -> Iterator[None]:
    """A worker answers on its standard output, where HiGHS may print from C."""
    saved = {stream: os.dup(stream) for stream in (1, 2)}
    nowhere = os.open(os.devnull, os.O_WRONLY)
    try:
        for stream in saved:
            os.dup2(nowhere, stream)
        yield
    finally:
        for stream, copy in saved.items():
            os.dup2(copy, stream)
            os.close(copy)
        os.close(nowhere)
