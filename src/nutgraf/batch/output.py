"""The file that a batch writes to."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from nutgraf.core.output_files import open_successor
from nutgraf.errors import OptionError

_LINE_OPENING = b'{"id": '


@contextmanager
def sole_writer(output: Path) -> Iterator[None]:
    """Refuse while another batch writes the same file. The lock dies with its process."""
    if output.exists() and not output.is_file():  # a device or a pipe
        yield
        return
    target = output.resolve()
    path = target.with_name(f".{target.name}.nutgraf-lock")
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
    partial = _partial_file(output)
    if partial.exists():
        return partial
    has_earlier_result = output.is_file() and output.stat().st_size > 0
    return partial if has_earlier_result and not resume else output


def _partial_file(output: Path) -> Path:
    """FILE.partial, or FILE.partial-2 and so on if the user has a file of that name."""
    if output.is_symlink() and output.is_file():
        output = output.resolve()  # a file can replace another only on the same disk
    for number in count(1):
        ending = ".partial" if number == 1 else f".partial-{number}"
        path = output.with_name(output.name + ending)
        if not os.path.lexists(path) or _is_batch_output(path):
            break
    return path


def _is_batch_output(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        first = file.readline()
    return is_unfinished_line(first) or (first.startswith(b"{") and b'"fingerprint": "' in first)


def is_unfinished_line(line: bytes) -> bool:
    """Whether a batch was stopped while it wrote this. A file of the user's may lack its last
    line break too, but then its record is whole, and has no fingerprint."""
    if line.endswith(b"\n") or not _LINE_OPENING.startswith(line[: len(_LINE_OPENING)]):
        return False
    try:
        return "fingerprint" in json.loads(line)
    except (ValueError, RecursionError):
        return True


@contextmanager
def appending(working: Path, output: Path, resume: bool) -> Iterator[IO[bytes]]:
    mode = "ab" if resume else "wb"
    if working == output:
        with working.open(mode) as file:
            yield file
        return
    with open_successor(working, output, mode) as file:
        yield file
    working.replace(output.resolve())
