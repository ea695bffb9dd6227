"""nutgraf batch"""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from nutgraf.cli import options
from nutgraf.cli.console import check_output, note, with_progress, write, writing
from nutgraf.errors import OptionError

if TYPE_CHECKING:
    from nutgraf.batch.run import Outcome, Tally
    from nutgraf.readers.datasets.lines import Line


@click.command(short_help="Summarize every cluster or row of a file.")
@click.argument("clusters", type=options.PATH)
@options.output_file("jsonl", "json", default="-")
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
@click.option("--resume", is_flag=True, help="Finish an interrupted run with the same options.")
@options.together(
    options.request("each cluster's own, else 100"), options.encoding, options.text_column
)
def batch(
    clusters: str,
    output: str,
    jobs: int,
    scheduler: str | None,
    resume: bool,
    encoding: str | None,
    text_column: str | None,
    **settings: Any,
) -> int:
    """Write a JSON line for each cluster in CLUSTERS (JSON Lines, plain or gzipped), in order.

    CLUSTERS may also be a CSV file or JSON Lines of plain documents, which get a summary each.
    A cluster that fails gets an error line, the rest go on, and the exit status is 1.
    """
    from nutgraf.batch.rows import read_input
    from nutgraf.batch.run import Batch, Tally
    from nutgraf.readers.source import ReadOptions

    if scheduler and jobs > 1:
        raise OptionError("give --jobs or --scheduler, not both")
    if resume and output == "-":
        raise OptionError("--resume needs -o FILE")
    inputs = [clusters, *options.side_inputs(settings)]
    check_output(output, inputs)
    reading = ReadOptions(encoding, text_column)
    run = Batch.of(options.make_request(settings, reading), reading)
    lines = read_input(clusters, reading)
    first = list(islice(lines, 1))  # so that unreadable input fails before any output is made
    lines = chain(first, lines)
    tally = Tally()

    def write_to(file: IO[bytes], lines: Iterable["Line"]) -> None:
        with closing(run.run(lines, jobs, scheduler)) as outcomes:
            shown = outcomes if output == "-" else with_progress(outcomes, "clusters")
            _record(shown, file, clusters, tally)

    if output == "-":
        write_to(sys.stdout.buffer, lines)
        return 1 if tally.failed else 0

    from nutgraf.batch.output import appending, sole_writer, working_file

    with writing(output), sole_writer(Path(output)):
        working = working_file(Path(output), resume)
        check_output(str(working), inputs)
        again = []
        if resume and working.is_file():
            again = run.skip_finished(working, lines, tally)
        if tally.done:
            note(f"resuming after {tally.done:,} clusters, of which {tally.failed:,} had failed")
        try:
            if again:
                with _replacing_lines(working) as file:
                    write_to(file, again)
            with (
                writing(working, "; --resume will finish the run"),
                appending(working, Path(output), resume) as file,
            ):
                write_to(file, lines)
        except KeyboardInterrupt:
            note(f"interrupted; finished work is in {working}, and --resume will do the rest")
            return 130
    return 1 if tally.failed else 0


@contextmanager
def _replacing_lines(path: Path) -> Iterator[IO[bytes]]:
    """What is written here takes the place of the lines for the same input, even after Ctrl+C."""
    file = io.BytesIO()
    try:
        yield file
    finally:
        written = path.read_bytes() + file.getvalue()
        # A later line for the same input takes the earlier one's place in the dict.
        latest = {json.loads(line)["line"]: line for line in written.splitlines(keepends=True)}
        write(b"".join(latest.values()), str(path))


def _record(outcomes: Iterable["Outcome"], file: IO[bytes], name: str, tally: "Tally") -> None:
    """Write each line as it comes."""
    for outcome in outcomes:
        file.write(outcome.line)
        file.flush()
        repeated_id = tally.count(outcome.id, outcome.number, failed=bool(outcome.error))
        for warning in (*repeated_id, *outcome.warnings):
            note(f"warning: {name}: {warning}")
        if outcome.error:
            note(f"error: {name}: {outcome.error}")
