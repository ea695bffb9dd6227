"""The services' answers, kept for a while in one SQLite file.

With one file of our own, nothing beside it is ever deleted, and no answer is ever half written.
The usual libraries would not do: requests-cache reads a download of any size, and diskcache
unpickles whatever it finds. A cache is no reason to fail, so every error here is a miss.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from nutgraf.core.checksum import checksum
from nutgraf.core.output_files import create_private

_SECONDS_KEPT = 7 * 86_400
_SECONDS_KEPT_IF_ABSENT = 3600  # a new paper may be listed at any time
_KEY_DIGITS = 40  # only a checksum is kept, since a mirror's address may hold a password
_MARK = b"nutc"
_MARK_AT = 68  # where SQLite's header has the application's id
_PAGE = 512  # bytes; SQLite's pages are multiples of it
# Closing the file in one thread would drop the lock that SQLite holds on it in another.
_one_thread_at_a_time = threading.Lock()


class Answer(NamedTuple):
    body: bytes
    is_absent: bool = False
    """The service has no such thing, and the body is what it says of that."""


def cached_answer(url: str) -> Answer | None:
    with suppress(OSError, sqlite3.Error), _opened() as database:
        query = "SELECT body, is_absent FROM answers WHERE key = ? AND expires > ?"
        if row := database.execute(query, [checksum(url, _KEY_DIGITS), time.time()]).fetchone():
            return Answer(row[0], bool(row[1]))
    return None


def keep_answer(url: str, answer: Answer) -> None:
    now = time.time()
    expires = now + (_SECONDS_KEPT_IF_ABSENT if answer.is_absent else _SECONDS_KEPT)
    with suppress(OSError, sqlite3.Error), _opened() as database:
        database.execute("DELETE FROM answers WHERE expires <= ?", [now])
        database.execute(
            "REPLACE INTO answers VALUES (?, ?, ?, ?)",
            [checksum(url, _KEY_DIGITS), expires, answer.is_absent, answer.body],
        )


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    folder = Path(os.environ.get("NUTGRAF_CACHE") or user_cache_path("nutgraf"))
    folder.mkdir(parents=True, exist_ok=True)
    path = folder.absolute() / "nutgraf-papers.db"
    with _one_thread_at_a_time:
        create_private(path)  # it tells what the user has been reading
        size = path.stat().st_size
        if size and not _is_ours(path):
            raise FileExistsError(path)
        if size % _PAGE:  # it was cut off, and SQLite would read the lost part as zeros
            path.write_bytes(b"")
        is_new = path.stat().st_size == 0
        try:
            with closing(sqlite3.connect(path, isolation_level=None)) as database:
                if is_new:
                    database.execute("PRAGMA auto_vacuum = FULL")  # so that the file shrinks again
                    database.execute(f"PRAGMA application_id = {int.from_bytes(_MARK)}")
                database.execute(
                    "CREATE TABLE IF NOT EXISTS answers "
                    "(key TEXT PRIMARY KEY, expires REAL, is_absent INTEGER, body BLOB)"
                )
                yield database
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
                path.unlink()  # it is ours, and the next answer starts a new one
            raise


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(_MARK_AT)
        return file.read(len(_MARK)) == _MARK
