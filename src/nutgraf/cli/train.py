"""nutgraf train"""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nutgraf.cli import options
from nutgraf.cli.console import check_output, note, write, writing
from nutgraf.errors import OptionError, require_extra
from nutgraf.render.json_text import to_json
from nutgraf.weights import WEIGHTS

if TYPE_CHECKING:
    from nutgraf.training.cross_validation import Training

_FEW_CLUSTERS = 20  # with fewer, cross-validated scores are mostly chance


@click.command(short_help="Fit weights to your own clusters and references.")
@click.argument("paths", metavar="CLUSTERS...", nargs=-1, required=True, type=options.PATH)
@options.output_file("json", required=True, help="The model file to write.")
@click.option(
    "--weights",
    "kind",
    type=click.Choice(["learned", "sections"]),
    default="learned",
    show_default=True,
    help="Which weights to fit.",
)
@click.option(
    "--folds",
    type=click.IntRange(0, 100),
    default=5,
    metavar="N",
    help="Cross-validate in N folds; 0 skips it.  [default: 5]",
)
@click.option(
    "--held-out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Save the cross-validated summaries here, a file for each input.",
)
@click.option(
    "--plot",
    type=options.PATH,
    metavar="FILE",
    help="For sections: draw the stability study (PNG, SVG or PDF).",
)
@options.together(options.encoding, options.jobs)
def train(
    paths: tuple[str, ...],
    output: str,
    kind: str,
    folds: int,
    held_out: Path | None,
    plot: str | None,
    encoding: str | None,
    jobs: int,
) -> None:
    """Fit weights to clusters that have references, and print cross-validated ROUGE.

    Use the result with --weights learned:model=FILE, or sections:model=FILE.
    """
    from nutgraf.readers.datasets.cluster_files import file_entries, readable
    from nutgraf.render.comparison.plots import stability_plot
    from nutgraf.training import cross_validation
    from nutgraf.training.mixture import MixtureLearner
    from nutgraf.training.network import NetworkLearner
    from nutgraf.training.tables import scores_table, stability_table
    from nutgraf.weights.fingerprints import fingerprints
    from nutgraf.weights.sections import PART_NAMES

    held_out_files = _held_out_files(held_out, paths) if held_out else {}
    for target in (output, plot):
        check_output(target, paths)
    if held_out and held_out.is_dir():
        for target in held_out_files.values():
            check_output(target, paths)
    plot_format = Path(plot or "").suffix.lower().removeprefix(".")
    if plot:
        if kind != "sections" or plot_format not in ("png", "svg", "pdf"):
            raise OptionError(
                "--plot goes with --weights sections, and names a PNG, SVG or PDF file"
            )
        require_extra("matplotlib", "plot", "--plot")
    files = {path: readable(file_entries(path, encoding)) for path in paths}
    everything = [cluster for clusters in files.values() for cluster in clusters]
    learner: Any = NetworkLearner.suited_to(everything) if kind == "learned" else MixtureLearner()
    shipped = WEIGHTS.parse("learned" if kind == "learned" else "sections:mixture=fitted")
    training = cross_validation.train(learner, files, shipped, folds=folds, jobs=jobs, report=note)
    about = {
        "trained_on": {Path(path).name: len(clusters) for path, clusters in files.items()},
        "fingerprints": fingerprints(everything),
    }
    write(training.model.to_json(about), output)
    if training.folds:
        write(scores_table(training), None)
        if len(training.examples) < _FEW_CLUSTERS:
            note(f"warning: with under {_FEW_CLUSTERS} clusters these scores are mostly chance")
    elif folds:
        note("warning: cross-validation needs two clusters with no document in common")
    if held_out:
        _save_held_out(training, held_out, held_out_files)
    if kind == "sections":
        halves = learner.stability(training.examples)
        write("\n" + stability_table(halves, training.model.proportions), None)
        if plot:
            write(stability_plot(halves, PART_NAMES, plot_format), plot)


def _held_out_files(folder: Path, inputs: tuple[str, ...]) -> dict[str, str]:
    """A file for each input. Two inputs of one name must not write over each other's."""
    files = {}
    uses: Counter[str] = Counter()
    for path in dict.fromkeys(inputs):
        stem = Path(path).name.partition(".")[0]
        uses[stem] += 1
        if uses[stem] > 1:
            stem = f"{stem}~{uses[stem]}"
        files[path] = str(folder / f"{stem}.held-out.jsonl")
    return files


def _save_held_out(training: "Training", folder: Path, files: dict[str, str]) -> None:
    from nutgraf.training.cross_validation import FITTED

    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for name, results in training.held_out.items():
        lines = []
        for result in results:
            summary = "\n".join(text for text, _ in result.trials[FITTED].sentences)
            lines.append(to_json({"id": result.id, "summary": summary}) + "\n")
        write("".join(lines), files[name])
