"""nutgraf paper"""

import dataclasses
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nutgraf.cli import options
from nutgraf.cli.console import check_output, note, waiting_for_editor, with_progress
from nutgraf.cli.showing import show
from nutgraf.errors import InputError
from nutgraf.types.documents import Citance, Cluster, Document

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
@click.option(
    "--fetch-citances", is_flag=True, help="For a file with a DOI, look up its citances online."
)
@options.together(options.request("250"), options.encoding)
@options.together(options.showing, options.output(*options.SUMMARY_FORMATS))
def paper(
    path: str,
    cited_by: tuple[str, ...],
    citances: tuple[str, ...],
    fetch_citances: bool,
    encoding: str | None,
    show_sources: bool,
    explain: bool,
    form: str | None,
    output: str | None,
    **settings: Any,
) -> None:
    """Summarize PAPER from its own text and from the sentences that cite it.

    PAPER is a file: PDF, JATS, TEI, CL-SciSumm XML, LaTeX, Markdown, DOCX or plain text. Or it is
    an id, which is looked up online: a DOI, arXiv:2301.00001, PMID:123 or PMC123.
    """
    from nutgraf.lookup.ids import parse_id
    from nutgraf.pipeline import summarize_cluster
    from nutgraf.readers.datasets.citance_files import read_citances
    from nutgraf.readers.files import naming, read_as_cluster
    from nutgraf.readers.source import ReadOptions

    check_output(output, [path, *cited_by, *citances, *options.side_inputs(settings)])
    reading = ReadOptions(encoding)
    request = options.make_request(settings, reading)
    is_id = parse_id(path) and not os.path.exists(path)  # noqa: PTH110  (Path would fold a URL's //)
    cluster = Cluster(()) if is_id else read_as_cluster([path], reading)
    if len(cluster.documents) > 1:
        raise InputError(f"{path}: holds {len(cluster.documents)} documents; name one paper")
    if is_id or fetch_citances:
        from nutgraf.lookup.paper import look_up

        fetched = look_up(path if is_id else cluster.documents[0], with_progress)
        citing = (*(cluster.citances or ()), *(fetched.citances or ()))
        cluster = dataclasses.replace(fetched, citances=citing)
    found = list(cluster.citances or ())
    for name in citances:
        found += read_citances(name, reading)
    found += _extracted(cluster.documents[0], cited_by, reading)
    with naming(path), waiting_for_editor(request.editor):
        summary = summarize_cluster(dataclasses.replace(cluster, citances=tuple(found)), request)
    show(summary, form, output, sources=show_sources, explain=explain)


def _extracted(
    target: Document, places: tuple[str, ...], reading: "ReadOptions"
) -> Iterator[Citance]:
    from nutgraf.papers.citances import find_citances
    from nutgraf.readers.files import read_leniently, walk

    for place in places:
        is_local = "://" not in place and place != "-"
        if is_local and not Path(place).exists():
            raise InputError(f"{place}: No such file or directory")
    paths: list[str] = []
    for place in places:
        paths += walk(Path(place)) if Path(place).is_dir() else [place]
    for cluster in read_leniently(dict.fromkeys(paths), reading):
        for citing in cluster.documents:
            if citing.text == target.text:
                note(f"{citing.id}: the paper itself")
                continue
            finding = find_citances(target, citing)
            note(str(finding))
            yield from finding.citances
