"""nutgraf evaluate"""

from typing import TYPE_CHECKING, Any

import click

from nutgraf.cli import options
from nutgraf.cli.console import check_output, write
from nutgraf.errors import OptionError, collecting_warnings, warn
from nutgraf.render.escaping import for_terminal
from nutgraf.render.extensions import choose_format
from nutgraf.render.json_text import to_json
from nutgraf.render.tables import evaluation_text

if TYPE_CHECKING:
    from nutgraf.evaluation.rouge import Flavour


@click.command(short_help="Score summaries against references.")
@click.argument("clusters", type=options.PATH)
@click.argument("summaries", type=options.PATH)
@options.rouge
@click.option(
    "--words", type=int, metavar="N", help="Cut texts at N words.  [default: each cluster's budget]"
)
@click.option("--system", metavar="NAME", help="Score only the lines with this `system`.")
@options.together(options.flag("language"), options.encoding, options.output("text", "json"))
def evaluate(
    clusters: str,
    summaries: str,
    flavour: "Flavour | None",
    words: int | None,
    system: str | None,
    language: str | None,
    encoding: str | None,
    form: str | None,
    output: str | None,
) -> None:
    """Score SUMMARIES against the references in CLUSTERS.

    CLUSTERS may also be a text file with a reference on each line.
    SUMMARIES is JSON Lines or CSV with `id` and `summary`, or has a summary a line, in order.
    """
    import dataclasses

    from nutgraf.evaluation.repeated_warnings import once_each
    from nutgraf.evaluation.report import evaluate_systems
    from nutgraf.readers.datasets.reference_files import read_references
    from nutgraf.readers.datasets.summary_files import read_summaries
    from nutgraf.readers.files import naming

    check_output(output, [clusters, summaries])
    systems = read_summaries(summaries, encoding)
    if system is not None:
        if system not in systems:
            raise OptionError(
                f"no system '{system}' in {summaries}; there are {', '.join(systems)}"
            )
        systems = {system: systems[system]}
    with collecting_warnings() as held:
        judged = [
            dataclasses.replace(
                cluster, documents=(), already_read=(), language=language or cluster.language
            )
            for cluster in read_references(clusters, encoding)
        ]
    for warning in once_each(held):
        warn(warning)
    with naming(f"{clusters} and {summaries}"):
        reports = evaluate_systems(judged, systems, flavour, words)
    write(_rendered(reports, choose_format(form, output, ["json"])), output)


def _rendered(reports: dict[str, dict[str, Any]], form: str) -> str:
    """A lone system's report stands without its name."""
    if len(reports) == 1:
        (report,) = reports.values()
        return to_json(report, indent=2) + "\n" if form == "json" else evaluation_text(report)
    if form == "json":
        return to_json({"systems": reports}, indent=2) + "\n"
    return "\n".join(
        f"{for_terminal(name)}\n{evaluation_text(report)}" for name, report in reports.items()
    )
