"""The state file: the articles that earlier digests have told, in SQLite."""

import dataclasses
import datetime
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from nutgraf.core.arrays import Sparse
from nutgraf.core.output_files import create_private, is_read_only
from nutgraf.core.privacy import Tokens, without_secrets
from nutgraf.digests.identity import addresses, fingerprint
from nutgraf.errors import InputError
from nutgraf.events.times import in_days, time_of
from nutgraf.events.vectors import WIDTH
from nutgraf.types.documents import Document, without_tokens

FORMAT = 2
"""Format 1 has the same tables, but its ids and links may hold a feed's token."""
_APPLICATION = int.from_bytes(b"nutg")
_WAIT_SECONDS = 300  # for another run to finish
_SMALLEST_DATABASE = 512  # bytes: one page of the smallest size
_TABLES = (
    "CREATE TABLE stories (id TEXT PRIMARY KEY, headline TEXT NOT NULL)",
    """CREATE TABLE articles (fingerprint TEXT PRIMARY KEY, story TEXT NOT NULL, id TEXT NOT NULL,
        url TEXT, time REAL NOT NULL, last_seen REAL NOT NULL, vector BLOB NOT NULL)""",
    # Apart, because every run loads all of `articles`, and few of these.
    """CREATE TABLE texts (
        fingerprint TEXT PRIMARY KEY REFERENCES articles ON DELETE CASCADE, json TEXT NOT NULL)""",
)
_FIELDS = ("id", "text", "title", "date", "source", "url", "published")
_STORED_WORDS = 120
_WORD = np.dtype([("column", "<i4"), ("value", "<f2")])


class Entry(NamedTuple):
    """What is kept at hand of an article."""

    fingerprint: str
    story: str
    id: str
    url: str | None
    """Like `id`, a checksum."""
    time: float
    vector: bytes


class State:
    def __init__(self, database: sqlite3.Connection, now: datetime.datetime) -> None:
        self._database = database
        self._now = in_days(now)

    def forget(self, days: int) -> None:
        """Drop the articles that no run has seen for so long, and any story left with none."""
        self._database.execute("DELETE FROM articles WHERE last_seen < ?", [self._now - days])
        self._database.execute("DELETE FROM stories WHERE id NOT IN (SELECT story FROM articles)")

    def entries(self) -> list[Entry]:
        rows = self._database.execute(
            "SELECT fingerprint, story, id, url, time, vector FROM articles ORDER BY rowid"
        )
        return list(map(Entry._make, rows))

    def article(self, entry: Entry) -> Document:
        query = "SELECT json FROM texts WHERE fingerprint = ?"
        (stored,) = self._database.execute(query, [entry.fingerprint]).fetchone()
        return Document(**json.loads(stored))

    def latest_of_each_source(self, most: int) -> list[Document]:
        query = """
            WITH ranked AS (SELECT rowid AS id, row_number()
                OVER (PARTITION BY json_extract(json, '$.source') ORDER BY rowid DESC) AS place
                FROM texts)
            SELECT json FROM texts JOIN ranked ON texts.rowid = id WHERE place <= ? ORDER BY id"""
        return [
            Document(**json.loads(stored)) for (stored,) in self._database.execute(query, [most])
        ]

    def headline(self, story: str) -> str | None:
        row = self._database.execute(
            "SELECT headline FROM stories WHERE id = ?", [story]
        ).fetchone()
        return str(row[0]) if row else None

    def see_again(self, articles: Iterable[Document]) -> None:
        """An article that a feed still carries must not expire, or it would come back as news."""
        self._database.executemany(
            "UPDATE articles SET last_seen = max(last_seen, ?) WHERE fingerprint = ?",
            [(self._now, fingerprint(article)) for article in articles],
        )

    def record(self, story: str, headline: str, articles: Iterable[tuple[Document, bytes]]) -> None:
        self._database.execute(
            "REPLACE INTO stories VALUES (?, ?)",
            [story, headline.encode(errors="replace").decode()],
        )
        for article, vector in articles:
            _store(self._database, article, story, vector, time_of(article), self._now)


def _store(
    database: sqlite3.Connection,
    article: Document,
    story: str,
    vector: bytes,
    time: float,
    last_seen: float,
) -> None:
    key = fingerprint(article)
    # An article that went back to an earlier wording is the latest version again.
    database.execute("DELETE FROM articles WHERE fingerprint = ?", [key])
    database.execute(
        "INSERT INTO articles VALUES (?, ?, ?, ?, ?, ?, ?)",
        [key, story, *addresses(article), time, last_seen, vector],
    )
    fields = json.dumps({name: getattr(article, name) for name in _FIELDS}, default=str)
    database.execute("INSERT INTO texts VALUES (?, ?)", [key, fields])


def packed(vectors: Sparse, row: int) -> bytes:
    """The heaviest entries of one row."""
    start, end = vectors.indptr[row : row + 2]
    heaviest = start + np.sort(np.argsort(-vectors.data[start:end], kind="stable")[:_STORED_WORDS])
    entries = np.empty(len(heaviest), _WORD)
    entries["column"] = vectors.indices[heaviest]
    entries["value"] = vectors.data[heaviest]
    return entries.tobytes()


def unpacked(rows: list[bytes]) -> Sparse:
    """Stored vectors as the rows of a matrix."""
    entries = np.frombuffer(b"".join(rows), _WORD)
    starts = np.cumsum([0, *map(len, rows)]) // _WORD.itemsize
    values = entries["value"].astype(np.float32)
    columns = entries["column"] % WIDTH
    return csr_array((values, columns, starts.astype(np.int32)), shape=(len(rows), WIDTH))


@contextmanager
def open_state(
    path: str | os.PathLike[str] | None, now: datetime.datetime, *, preview: bool = False
) -> Iterator[State]:
    """One transaction, which is committed only if the block ends well. Another run waits for it.

    With no path, nothing was told before and nothing is kept.
    """
    try:
        with closing(_connect(path, preview)) as database:
            if not _format_of(database, path):
                database.execute("PRAGMA auto_vacuum = FULL")  # so that the file shrinks again
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("BEGIN IMMEDIATE")
            found = _format_of(database, path)  # again, now that no other run can be filling it
            if not found:
                _create_tables(database)
            elif found == 1:
                _upgrade_from_format_1(database)
            yield State(database, now)
            database.execute("COMMIT")
    except sqlite3.Error as error:
        causes = {
            "SQLITE_NOTADB": "not a nutgraf state file",
            "SQLITE_BUSY": f"another run has held the state file for {_WAIT_SECONDS} seconds",
        }
        cause = causes.get(
            getattr(error, "sqlite_errorname", ""), f"cannot use the state file: {error}"
        )
        raise InputError(f"{path}: {cause}") from None


def _connect(path: str | os.PathLike[str] | None, preview: bool) -> sqlite3.Connection:
    """For a preview it is a copy in memory, so the file need not be writable."""
    if path is None or (preview and not os.path.exists(path)):  # noqa: PTH110
        return sqlite3.connect(":memory:", isolation_level=None)
    file = Path(path).absolute()  # so that a file that is named ":memory:" is a file too
    try:
        # SQLite would take a file of a few bytes for an empty one, and write over it.
        if file.is_file() and 0 < file.stat().st_size < _SMALLEST_DATABASE:
            raise InputError(f"{path}: not a nutgraf state file")
        if not preview and is_read_only(file):
            raise InputError(f"{path}: the state file is read-only, so it serves only a preview")
        create_private(file)
    except OSError as error:
        raise InputError(f"{path}: cannot use the state file: {error.strerror}") from None
    database = sqlite3.connect(file, _WAIT_SECONDS, isolation_level=None)
    if not preview:
        return database
    with closing(database):
        database.execute("BEGIN")
        _format_of(database, path)  # this waits for a lock no longer than we allow, unlike a backup
        copy = sqlite3.connect(":memory:", isolation_level=None)
        database.backup(copy)
        return copy


def _create_tables(database: sqlite3.Connection) -> None:
    for table in _TABLES:
        database.execute(table)
    database.execute(f"PRAGMA application_id = {_APPLICATION}")
    database.execute(f"PRAGMA user_version = {FORMAT}")


def _upgrade_from_format_1(database: sqlite3.Connection) -> None:
    """Store everything again, without tokens. The old tables are overwritten with zeros, since
    their pages may still hold rows that were deleted long ago."""
    stories = database.execute("SELECT id, headline FROM stories ORDER BY rowid").fetchall()
    rows = database.execute(
        "SELECT json, story, vector, time, last_seen FROM articles JOIN texts USING (fingerprint) "
        "ORDER BY articles.rowid"
    ).fetchall()
    articles = [Document(**json.loads(row[0])) for row in rows]
    # Format 1 put the address of a feed or a page in the id, and took its query out of the link.
    typed = [article.id for article in articles if _has_typed_query(article)]
    typed_tokens = Tokens.of(*typed)

    database.execute("PRAGMA secure_delete = ON")
    for table in ("texts", "articles", "stories"):
        database.execute(f"DROP TABLE {table}")
    _create_tables(database)
    for story, headline in stories:
        headline = typed_tokens.masked_in(headline)
        database.execute("INSERT INTO stories VALUES (?, ?)", [story, headline])
    for article, (_, story, vector, time, last_seen) in zip(articles, rows, strict=True):
        # A link that repeats only a part of its feed's query is all the evidence of that token.
        named = typed_tokens.named | Tokens.of(article.id, article.url or "").named
        if _has_typed_query(article):
            article = dataclasses.replace(article, id=without_secrets(article.id))
        article = without_tokens(article, Tokens(named, typed_tokens.possible))
        _store(database, article, story, vector, time, last_seen)


def _has_typed_query(article: Document) -> bool:
    query = article.id.partition("#")[0].partition("?")[2]
    return bool(query) and query.partition("~")[0] not in (article.url or "")


def _format_of(database: sqlite3.Connection, path: object) -> int:
    """0 for an empty database. Refuses one that is someone else's, or a later version's."""
    application, version, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (application or version or tables):
        return 0
    if application != _APPLICATION:
        raise InputError(f"{path}: not a nutgraf state file")
    if version > FORMAT:
        raise InputError(
            f"{path}: the state file has format {version}, and this nutgraf reads up to "
            f"{FORMAT}; upgrade nutgraf"
        )
    return int(version)
