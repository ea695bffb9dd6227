"""nutgraf compare"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from nutgraf.cli import options
from nutgraf.cli.console import check_output, choose_format, with_progress, write
from nutgraf.render.json_text import to_json
from nutgraf.render.tables import comparison_csv, comparison_text

_FORMATS = ("text", "json", "csv", "html")


@click.command(short_help="Rank methods over a corpus.")
@click.argument("clusters", type=options.PATH)
@options.flag("weights", help="Weights to try, repeatable", multiple=True, default=())
@options.flag("selector", help="Selectors to try, repeatable", multiple=True, default=())
@options.words("each cluster's own, else 100")
@options.together(*map(options.flag, ("sentences", "ratio", "characters")))
@options.flag("style", default=None, help="For the methods.  [default: coverage]")
@options.flag("filter", help="[default: the style's, or readable if no style is given]")
@options.rouge
@click.option(
    "--metric",
    type=click.Choice([f"rouge-{name}" for name in ("1", "2", "3", "4", "l", "su4")]),
    default="rouge-2",
    show_default=True,
    help="What to rank by.",
)
@click.option(
    "--measure",
    type=click.Choice(["recall", "precision", "f"]),
    default="recall",
    show_default=True,
    help="Which side of that metric.",
)
@options.together(
    options.flag("language"), options.encoding, options.jobs, options.output(*_FORMATS)
)
def compare(
    clusters: str,
    selector: tuple[str, ...],
    encoding: str | None,
    form: str | None,
    output: str | None,
    **settings: Any,
) -> int:
    """Run every pair of weights and selector over CLUSTERS, and rank them.

    With no methods named, the styles are set against the five LSA selectors, LexRank and the lead.
    CLUSTERS is a cluster file, or a folder of documents to take as one cluster.
    """
    from nutgraf.evaluation import comparison
    from nutgraf.readers.datasets.cluster_files import Unreadable
    from nutgraf.readers.files import read_as_cluster
    from nutgraf.readers.source import ReadOptions

    check_output(output, [clusters])
    unreadable = Unreadable()
    if Path(clusters).is_dir():
        found = iter([replace(read_as_cluster([clusters], ReadOptions(encoding)), id=clusters)])
    else:
        found = unreadable.skipped_in(clusters, encoding)
    report = comparison.compare(with_progress(found, "clusters"), selectors=selector, **settings)
    form = choose_format(form, output, _FORMATS)
    if form == "json":
        write(to_json(report, indent=2) + "\n", output)
    elif form == "html":
        from nutgraf.render.comparison_page import comparison_page

        write(comparison_page(report), output)
    else:
        write(comparison_csv(report) if form == "csv" else comparison_text(report), output)
    return 1 if unreadable.count or report["skipped"] else 0
