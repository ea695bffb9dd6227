"""The file that a batch writes to."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from nutgraf.errors import OptionError


@contextmanager
def sole_writer(output: Path) -> Iterator[None]:
    """Refuse while another batch writes the same file. The lock dies with its process."""
    if output.exists() and not output.is_file():  # a device or a pipe
        yield
        return
    target = output.resolve()
    path = target.with_name(f".{target.name}.lock")
    try:
        held = FileLock(path).acquire(blocking=False)
    except Timeout:
        raise OptionError(f"{output}: another nutgraf batch is writing this file") from None
    with held:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows removes it on release instead
                path.unlink()


def working_file(output: Path, resume: bool) -> Path:
    """Where lines go as they are finished. An earlier result stays whole until the new one is."""
    beside = output.with_name(output.name + ".partial")
    if resume:
        return beside if beside.exists() else output
    return beside if beside.exists() or (output.is_file() and output.stat().st_size) else output


@contextmanager
def appending(working: Path, output: Path, resume: bool) -> Iterator[IO[bytes]]:
    with working.open("ab" if resume else "wb") as file:
        yield file
    if working != output:
        working.replace(output.resolve())
