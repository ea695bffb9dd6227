"""nutgraf compare"""

from functools import partial
from typing import Any

import click

from nutgraf.cli import options
from nutgraf.cli.console import check_output, is_terminal, with_progress, write
from nutgraf.errors import OptionError
from nutgraf.render.extensions import COMPARISON_FORMATS


@click.command(short_help="Rank methods over a data set.")
@click.argument("clusters", type=options.PATH)
@options.flag("weights", help="Weights to try, repeatable", multiple=True, default=())
@options.flag("selector", help="Selectors to try, repeatable", multiple=True, default=())
@click.option(
    "--system",
    type=options.PATH,
    metavar="[NAME=]FILE",
    multiple=True,
    help="Another program's summaries: JSON Lines or CSV with `id` and `summary`, or one a line "
    "in the clusters' order. Repeatable.",
)
@options.words("each cluster's own, else 100")
@options.together(*map(options.flag, ("sentences", "ratio", "characters")))
@options.flag("style", default=None, help="For the methods.  [default: coverage]")
@options.flag("filter", help="[default: the style's, or readable if no style is given]")
@options.rouge
@click.option(
    "--metric",
    type=click.Choice([f"rouge-{name}" for name in "1 2 3 4 l su4 lsum l-flat".split()]),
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
@click.option(
    "--against",
    metavar="NAME",
    help="The method or system that the p columns and the verdict are about.  [default: the best]",
)
@options.together(
    options.flag("language"), options.encoding, options.jobs, options.output(*COMPARISON_FORMATS)
)
def compare(
    clusters: str, selector: tuple[str, ...], form: str | None, output: str | None, **settings: Any
) -> int:
    """Run every pair of weights and selector over CLUSTERS, and rank them.

    With no methods named, the styles are set against the five LSA selectors, LexRank and the lead.
    CLUSTERS is a cluster file; or Multi-News, CNN/DailyMail or WCEP as JSON Lines or CSV; or a
    folder of documents to take as one cluster. The formats svg, pdf and png draw the intervals.
    """
    from nutgraf.evaluation import comparison
    from nutgraf.evaluation.systems import name_and_path
    from nutgraf.render.comparison.formats import check_format

    models = [spec.partition("model=")[2] for spec in settings["weights"]]
    system_files = [name_and_path(spec)[1] for spec in settings["system"]]
    check_output(output, [clusters, *models, *system_files])
    form = check_format(form, output)
    if form in ("pdf", "png") and is_terminal(output):
        raise OptionError(f"the {form} format needs a file: give -o plot.{form}")
    progress = partial(with_progress, label="clusters")
    report = comparison.compare(clusters, selectors=selector, progress=progress, **settings)
    write(report.render(form), output)
    return 1 if report["skipped"] else 0
