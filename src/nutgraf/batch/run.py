"""Many clusters to one JSON line each, in a file that survives interruption.

Each line carries a fingerprint of the options and of its input record. That is all the state
there is: resuming checks the lines that exist against the input, and appends the rest.
"""

import dataclasses
import hashlib
import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from nutgraf.batch.output import is_unfinished_line
from nutgraf.batch.rows import cluster_of
from nutgraf.core.checksum import checksum
from nutgraf.core.parallel import ordered_map
from nutgraf.core.tokenizer import TokenizerFile
from nutgraf.errors import EditorError, InputError, NoQueryError, OptionError, collecting_warnings
from nutgraf.pipeline import summarize_cluster
from nutgraf.readers.datasets.lines import Line
from nutgraf.readers.records.clusters import identifier
from nutgraf.readers.records.json_values import parse_json
from nutgraf.readers.source import ReadOptions
from nutgraf.render.json_text import to_json
from nutgraf.request.request import Request
from nutgraf.version import __version__

_FINGERPRINT_DIGITS = 12  # for the options, and as many for the record


class Outcome(NamedTuple):
    line: bytes
    id: str
    number: int
    """Of the input's line."""
    error: str | None
    warnings: tuple[str, ...]


@dataclasses.dataclass
class Tally:
    """What a run has written so far."""

    done: int = 0
    failed: int = 0
    first_lines: dict[str, int] = dataclasses.field(default_factory=dict)

    def count(self, id: str, number: int, *, failed: bool) -> list[str]:
        """Returns a warning if the id was met before."""
        self.done += 1
        if failed:
            self.failed += 1
        first = self.first_lines.setdefault(id, number)
        if first == number:
            return []
        advice = "the key `line` tells them apart"
        return [f"line {number}: line {first} has the id '{id}' too; {advice}"]


@dataclasses.dataclass(frozen=True)
class Batch:
    request: Request
    reading: ReadOptions
    options_checksum: str
    """Of all that could change the output."""

    @classmethod
    def of(cls, request: Request, reading: ReadOptions) -> "Batch":
        digest = hashlib.sha256(f"{__version__}{request!r}{reading.text_column}".encode())
        if model := request.weights.model:
            digest.update(Path(model).read_bytes())
        if isinstance(request.tokenizer, TokenizerFile):
            digest.update(request.tokenizer.content.encode())
        return cls(request, reading, digest.hexdigest()[:_FINGERPRINT_DIGITS])

    def fingerprint(self, line: Line) -> str:
        record = checksum(line.text or "", _FINGERPRINT_DIGITS)
        return f"{self.options_checksum}-{record}"

    def run(
        self, lines: Iterable[Line], jobs: int, scheduler: str | None
    ) -> Generator[Outcome, None, None]:
        crashed = partial(self._failure, cause="the worker died, perhaps for lack of memory")
        return ordered_map(self.summarize, lines, jobs=jobs, scheduler=scheduler, on_crash=crashed)

    def summarize(self, line: Line) -> Outcome:
        name = None
        try:
            with collecting_warnings() as found:
                cluster = cluster_of(line.value(), line.number, self.reading)
                name = cluster.id
                summary = summarize_cluster(cluster, self.request)
            notes = tuple(f"line {line.number}: {note}" for note in (*found, *summary.warnings))
            record = summary.to_dict() | {"id": _id(line, name)}
            return self._outcome(record, line, notes)
        except (InputError, NoQueryError) as error:
            if isinstance(error, NoQueryError) and line.number == 1:
                raise
            return self._failure(line, str(error), name)
        except EditorError as error:
            return self._failure(line, str(error), name, retry=True)
        except OptionError:  # it would fail every cluster alike
            raise
        except Exception as error:  # a night's run must outlive even a fault of ours
            return self._failure(line, f"unexpected {type(error).__name__}: {error}", name)

    def _failure(
        self, line: Line, cause: str, name: str | None = None, *, retry: bool = False
    ) -> Outcome:
        """With `retry`, resuming does the line again."""
        record = {"id": _id(line, name), "error": f"line {line.number}: {cause}"}
        if retry:
            record["retry"] = True
        return self._outcome(record, line)

    def _outcome(self, record: dict[str, Any], line: Line, notes: tuple[str, ...] = ()) -> Outcome:
        text = to_json(record | {"line": line.number, "fingerprint": self.fingerprint(line)})
        return Outcome(
            line=f"{text}\n".encode(),
            id=str(record["id"]),
            number=line.number,
            error=record.get("error"),
            warnings=notes,
        )

    def skip_finished(self, path: Path, lines: Iterator[Line], tally: Tally) -> list[Line]:
        """Take from `lines` those that `path` answers, and cut off its unfinished last line.
        Returns those on which the editor failed."""
        size = 0
        again: list[Line] = []
        with path.open("rb") as output:
            for written in output:
                if is_unfinished_line(written):
                    break
                place = tally.done + len(again) + 1
                record = self._earlier_record(written, path, place)
                line = next(lines, None)
                if line is None or record["fingerprint"] != self.fingerprint(line):
                    raise OptionError(f"{path}: cannot resume: line {place} is from other input")
                if record.get("retry"):
                    again.append(line)
                else:
                    tally.count(str(record.get("id")), line.number, failed="error" in record)
                size += len(written)
        if size < path.stat().st_size:
            os.truncate(path, size)
        return again

    def _earlier_record(self, written: bytes, path: Path, place: int) -> dict[str, Any]:
        """Refuses a line that this batch would not have written."""
        record = None
        with suppress(InputError):
            record = parse_json(written.decode(errors="replace"))
        if not isinstance(record, dict) or "fingerprint" not in record:
            raise OptionError(f"{path}: cannot resume: line {place} is not batch output")
        if not str(record["fingerprint"]).startswith(self.options_checksum):
            raise OptionError(f"{path}: cannot resume: made with other options or another version")
        return record


def _id(line: Line, known: str | None) -> object:
    """The record's id as it was given, so that a number stays a number."""
    if known is not None and not known.lstrip("-").isdigit():
        return known
    with suppress(InputError):
        record = line.value()
        if isinstance(record, dict):
            given = record.get("id")
            return given if type(given) is int else identifier(record, known or str(line.number))
    return str(line.number)
