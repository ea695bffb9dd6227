"""nutgraf paper"""

import dataclasses
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nutgraf.cli import options
from nutgraf.cli.console import check_output, note
from nutgraf.cli.showing import show
from nutgraf.errors import InputError
from nutgraf.types.documents import Citance, Document

if TYPE_CHECKING:
    from nutgraf.readers.source import ReadOptions


@click.command(short_help="Summarize a paper from its text and what others say of it.")
@click.argument("path", metavar="PAPER", type=options.PATH)
@click.option(
    "--cited-by",
    type=options.PATH,
    multiple=True,
    help="Citing papers: a file or a folder. Repeatable.",
)
@click.option(
    "--citances",
    type=options.PATH,
    metavar="FILE",
    multiple=True,
    help="Ready-made citing sentences: one a line, JSON (also Semantic Scholar's), or a "
    "CL-SciSumm annotation file.",
)
@options.together(options.request("250"), options.encoding)
@options.together(options.showing, options.output(*options.SUMMARY_FORMATS))
def paper(
    path: str,
    cited_by: tuple[str, ...],
    citances: tuple[str, ...],
    encoding: str | None,
    show_sources: bool,
    explain: bool,
    form: str | None,
    output: str | None,
    **settings: Any,
) -> None:
    """Summarize PAPER from its own text and from the sentences that cite it.

    The brief gives its problem, method and result, then what others say it did, used it for,
    compared it with and found wanting.

    Papers may be PDF, JATS, TEI, CL-SciSumm XML, LaTeX, Markdown, DOCX or plain text.
    """
    from nutgraf.pipeline import summarize_cluster
    from nutgraf.readers.datasets.citance_files import read_citances
    from nutgraf.readers.files import naming, read_as_cluster
    from nutgraf.readers.source import ReadOptions

    check_output(output, [path, *cited_by, *citances, *options.side_inputs(settings)])
    reading = ReadOptions(encoding)
    request = options.make_request(settings, reading)
    cluster = read_as_cluster([path], reading)
    if len(cluster.documents) > 1:
        raise InputError(f"{path}: holds {len(cluster.documents)} documents; name one paper")
    found = list(cluster.citances or ())
    for name in citances:
        found += read_citances(name, reading)
    found += _extracted(cluster.documents[0], cited_by, reading)
    with naming(path):
        summary = summarize_cluster(dataclasses.replace(cluster, citances=tuple(found)), request)
    show(summary, form, output, sources=show_sources, explain=explain)


def _extracted(
    target: Document, places: tuple[str, ...], reading: "ReadOptions"
) -> Iterator[Citance]:
    from nutgraf.papers.citances import find_citances
    from nutgraf.readers.files import read_leniently, walk

    for place in places:
        if "://" not in place and place != "-" and not Path(place).exists():
            raise InputError(f"{place}: No such file or directory")
    paths = (path for p in places for path in (walk(Path(p)) if Path(p).is_dir() else [p]))
    for cluster in read_leniently(dict.fromkeys(paths), reading):
        for citing in cluster.documents:
            if citing.text == target.text:
                note(f"{citing.id}: the paper itself")
                continue
            finding = find_citances(target, citing)
            note(str(finding))
            yield from finding.citances
