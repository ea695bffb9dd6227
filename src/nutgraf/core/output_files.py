"""Writing files so that nothing of the user's is lost, or shown to more people than it was."""

import os
import secrets
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO

from nutgraf.errors import OptionError

_OWNER_ALONE = 0o600
_ANY_WRITER = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def check_output_file(output: str, inputs: Iterable[str | None]) -> None:
    """Refuse, before any work, an output that cannot be made or must not be replaced."""
    target = Path(output)
    try:
        target.stat()
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:  # such as a loop of links
        raise OptionError(f"{output}: cannot write: {error.strerror}") from None
    if target.is_dir():
        raise OptionError(f"{output}: a folder, so it cannot be the output file")
    if not target.absolute().parent.is_dir():
        raise OptionError(f"{output}: its folder does not exist")
    if not target.is_file():
        return
    if any(name and _is_or_holds(name, target) for name in inputs):
        raise OptionError(f"{output}: the output is also an input; write it somewhere else")
    if is_read_only(target):
        raise OptionError(f"{output}: the file is read-only; write the output somewhere else")


def _is_or_holds(name: str, target: Path) -> bool:
    if not os.path.exists(name):  # noqa: PTH110  (Path raises on a long address)
        return False
    if Path(name).is_dir():
        return target.resolve().is_relative_to(Path(name).resolve())
    return target.samefile(name)


def is_read_only(path: Path) -> bool:
    """Its mode counts even for an administrator, whom the system would let write it."""
    if not path.is_file():
        return False
    return not (path.stat().st_mode & _ANY_WRITER and os.access(path, os.W_OK))


def create_private(path: Path) -> None:
    """If there is no such file, make an empty one that only its owner can read."""
    if not path.exists():
        path.touch(_OWNER_ALONE)


def replace_file(path: Path, data: bytes) -> None:
    """In one step, so that a failure leaves the old file whole."""
    if path.exists() and not path.is_file():  # a device or a pipe
        path.write_bytes(data)
        return
    target = path.resolve()
    draft = target.with_name(f".nutgraf-{secrets.token_hex(8)}")
    file = open_successor(draft, target, "xb")
    try:
        with file:
            file.write(data)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def open_successor(path: Path, target: Path, mode: str) -> IO[bytes]:
    """Open a file that will take the target's place. From its first byte, it can be read by those
    who can read the target, and by no others."""
    if not target.is_file():
        return path.open(mode)
    old = target.stat()
    file = open(path, mode, opener=_open_privately)  # noqa: SIM115  (the caller closes it)
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(path, -1, old.st_gid)
            os.chown(path, old.st_uid, -1)  # only an administrator may
    permissions = stat.S_IMODE(old.st_mode)
    if os.fstat(file.fileno()).st_gid != old.st_gid:  # the writer is not in the target's group
        permissions &= ~stat.S_IRWXG
    with suppress(OSError):  # some file systems have no modes
        path.chmod(permissions)
    return file


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, _OWNER_ALONE)
