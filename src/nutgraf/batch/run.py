"""Many clusters to one JSON line each, in a file that survives interruption.

Each line carries a fingerprint of the options and of its input record. That is all the state
there is: resuming checks the lines that exist against the input, and appends the rest.
"""

import dataclasses
import hashlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from nutgraf.core.parallel import ordered_map
from nutgraf.errors import InputError, OptionError
from nutgraf.pipeline import summarize_cluster
from nutgraf.readers.datasets.cluster_files import Line
from nutgraf.readers.records import identifier, parse_json, to_cluster
from nutgraf.render.json_text import to_json
from nutgraf.request.request import Request
from nutgraf.version import __version__


class Outcome(NamedTuple):
    line: bytes
    error: str | None = None
    warnings: tuple[str, ...] = ()


@dataclasses.dataclass(frozen=True)
class Batch:
    request: Request
    options: str
    """A digest of all that could change the output."""

    @classmethod
    def of(cls, request: Request) -> "Batch":
        digest = hashlib.sha256(f"{__version__}{request!r}".encode())
        if model := request.weights.model:
            digest.update(Path(model).read_bytes())
        return cls(request, digest.hexdigest()[:12])

    def fingerprint(self, line: Line) -> str:
        record = hashlib.sha256((line.text or "").encode(errors="backslashreplace"))
        return f"{self.options}-{record.hexdigest()[:12]}"

    def run(
        self, lines: Iterable[Line], jobs: int, scheduler: str | None
    ) -> Generator[Outcome, None, None]:
        crashed = partial(self._failure, cause="the worker died, perhaps for lack of memory")
        return ordered_map(self.summarize, lines, jobs=jobs, scheduler=scheduler, on_crash=crashed)

    def summarize(self, line: Line) -> Outcome:
        try:
            summary = summarize_cluster(to_cluster(line.value(), str(line.number)), self.request)
        except InputError as error:
            return self._failure(line, str(error))
        except OptionError:  # it would fail every cluster alike
            raise
        except Exception as error:  # a night's run must outlive even a fault of ours
            return self._failure(line, f"unexpected {type(error).__name__}: {error}")
        notes = tuple(f"line {line.number}: {note}" for note in summary.warnings)
        return Outcome(
            self._encode(summary.to_dict() | {"id": _id(line, summary.id)}, line), None, notes
        )

    def _failure(self, line: Line, cause: str) -> Outcome:
        message = f"line {line.number}: {cause}"
        return Outcome(self._encode({"id": _id(line, None), "error": message}, line), message)

    def _encode(self, record: dict[str, Any], line: Line) -> bytes:
        return (to_json(record | {"fingerprint": self.fingerprint(line)}) + "\n").encode()

    def skip_finished(self, path: Path, lines: Iterator[Line]) -> tuple[int, int]:
        """Take from `lines` those that `path` answers, and cut off its unfinished last line.

        Returns how many there were, and how many of them are errors.
        """
        done = failed = size = 0
        with path.open("rb") as output:
            for written in output:
                if not written.endswith(b"\n") and b'{"id": '.startswith(written[:7]):
                    break
                record = None
                with suppress(InputError):
                    record = parse_json(written.decode(errors="replace"))
                if not isinstance(record, dict) or "fingerprint" not in record:
                    raise OptionError(f"{path}: cannot resume: line {done + 1} is not batch output")
                if not str(record["fingerprint"]).startswith(self.options):
                    raise OptionError(
                        f"{path}: cannot resume: made with other options or another version"
                    )
                line = next(lines, None)
                if line is None or record["fingerprint"] != self.fingerprint(line):
                    raise OptionError(f"{path}: cannot resume: line {done + 1} is from other input")
                done, failed, size = done + 1, failed + ("error" in record), size + len(written)
        if size < path.stat().st_size:
            with path.open("r+b") as output:
                output.truncate(size)
        return done, failed


def _id(line: Line, known: str | None) -> object:
    """The record's id as it was given, so that a number stays a number."""
    if known is not None and not known.lstrip("-").isdigit():
        return known
    with suppress(InputError):
        if isinstance(record := line.value(), dict):
            given = record.get("id")
            return given if type(given) is int else identifier(record, str(line.number))
    return str(line.number)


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
