"""nutgraf collect"""

from pathlib import Path
from typing import Any

import click

from nutgraf.cli import options
from nutgraf.cli.console import check_output, write
from nutgraf.render.json_text import to_json

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(short_help="Make a cluster file from folders, such as DUC's or TAC's.")
@click.argument("folders", nargs=-1, required=True, type=_FOLDER)
@click.option(
    "--references",
    type=_FOLDER,
    metavar="FOLDER",
    multiple=True,
    help="People's summaries. Repeatable.",
)
@click.option(
    "--topics", type=options.PATH, metavar="FILE", help="NIST's topic statements, for queries."
)
@click.option(
    "--words", type=int, default=100, metavar="N", help="The clusters' budget.  [default: 100]"
)
@click.option("--per-document", is_flag=True, help="A cluster for each document, not each folder.")
@options.encoding
@options.output_file("jsonl", "json")
def collect(
    folders: tuple[Path, ...],
    references: tuple[Path, ...],
    topics: str | None,
    words: int,
    per_document: bool,
    encoding: str | None,
    output: str | None,
) -> None:
    """Make a cluster of each of FOLDERS: documents, or a paper of CL-SciSumm or ScisummNet.

    A reference belongs to a folder if it has NIST's name for it, or starts with the folder's name
    and a full stop.
    """
    from nutgraf.readers.datasets.releases import Release
    from nutgraf.readers.source import ReadOptions
    from nutgraf.types.budget import Budget

    check_output(output, [*map(str, folders + references), topics])
    release = Release(references, topics, int(Budget(words).amount), ReadOptions(encoding))
    records: list[dict[str, Any]] = []
    for folder in folders:
        records += release.records(folder, per_document=per_document)
    write("".join(to_json(record) + "\n" for record in records), output)
