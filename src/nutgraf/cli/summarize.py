"""nutgraf summarize"""

from typing import Any

import click

from nutgraf.cli import options
from nutgraf.cli.console import check_output, waiting_for_editor
from nutgraf.cli.showing import show


@click.command(short_help="Summarize files, folders, URLs or standard input.")
@click.argument("paths", nargs=-1, required=True, type=options.PATH)
@options.together(options.request("100"), options.encoding, options.text_column)
@options.together(options.showing, options.output(*options.SUMMARY_FORMATS))
def summarize(
    paths: tuple[str, ...],
    encoding: str | None,
    text_column: str | None,
    show_sources: bool,
    explain: bool,
    form: str | None,
    output: str | None,
    **settings: Any,
) -> None:
    """Summarize documents on one subject. PATHS are files, folders, URLs, or - for standard input.

    Reads text, Markdown, HTML, PDF, DOCX, feeds, e-mail, transcripts, chat exports, JSON, CSV,
    DUC/TAC SGML, JATS, TEI, LaTeX, and the abstracts in BibTeX, RIS and PubMed exports.
    """
    from nutgraf.pipeline import summarize_cluster
    from nutgraf.readers.files import naming, read_as_cluster
    from nutgraf.readers.source import ReadOptions

    check_output(output, [*paths, *options.side_inputs(settings)])
    reading = ReadOptions(encoding, text_column)
    request = options.make_request(settings, reading)
    cluster = read_as_cluster(paths, reading)
    name = paths[0] if len(paths) == 1 else f"{paths[0]} and {len(paths) - 1} more"
    with naming(name), waiting_for_editor(request.editor):
        summary = summarize_cluster(cluster, request)
    show(summary, form, output, sources=show_sources, explain=explain)
