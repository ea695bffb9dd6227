"""Plots: the intervals of a comparison, and the stability study."""

import io
import textwrap
from typing import Any

from nutgraf.core.arrays import Floats
from nutgraf.render.comparison.plot_points import plotted_points, plotted_score
from nutgraf.render.comparison.table import notes
from nutgraf.render.escaping import for_terminal
from nutgraf.render.tables import Report

_STYLE: dict[Any, Any] = {
    "font.size": 8,
    "text.usetex": False,
    "text.parse_math": False,  # a name with two dollar signs is no formula
    "pdf.fonttype": 42,  # publishers refuse the default, Type 3
    "svg.fonttype": "none",
    "svg.hashsalt": "nutgraf",  # or each run has other ids
}
# They differ in shape too, for print in black and white.
_MARKERS = {"ours": ("o", "#1c5fa8"), "outside": ("s", "#a8480e"), "level": ("D", "#666666")}
_WIDTH_INCHES = 6.3  # the text of an A4 page
_ROW_INCHES = 0.19  # for each method
_AXIS_INCHES = 0.6  # for the scale and its label
_LINE_INCHES = 0.1  # for each line of small print
_PRINT_MARGIN_INCHES = 0.08
_PRINT_COLUMNS = 135  # the characters of small print that fit the width
_NAME_COLUMNS = 48  # a longer name would leave the intervals no room


def interval_plot(report: Report, image_format: str) -> bytes:
    """A row for each method, best first, with the settings in small print and in the metadata."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    points = plotted_points(report)
    command = for_terminal(report["settings"]["command"])
    said = (
        notes(report),
        *(f"Warning: {w}." for w in report["warnings"]),
        command,
    )
    small_print = [
        line
        for text in said
        for line in textwrap.wrap(for_terminal(text), _PRINT_COLUMNS, break_on_hyphens=False)
    ]
    print_height = _LINE_INCHES * len(small_print) + _PRINT_MARGIN_INCHES
    height = _ROW_INCHES * len(points) + _AXIS_INCHES + print_height
    with rc_context(_STYLE):
        figure = Figure(figsize=(_WIDTH_INCHES, height))
        share = print_height / height
        figure.set_layout_engine("constrained", rect=(0, share, 1, 1 - share))
        axes = figure.subplots()
        for row, point in enumerate(points):
            marker, colour = _MARKERS[point.kind]
            axes.plot([100 * point.low, 100 * point.high], [row, row], color=colour)
            axes.plot(100 * point.value, row, marker, color=colour, markersize=4)
        names = ["\n".join(textwrap.wrap(for_terminal(p.name), _NAME_COLUMNS)) for p in points]
        axes.set_yticks(range(len(points)), names)
        axes.set(ylim=(len(points) - 0.4, -0.6), xlabel=plotted_score(report))
        axes.grid(color="#e4e4e4", linewidth=0.5)
        axes.spines[["top", "right"]].set_visible(False)
        figure.text(0.01, 0.05 / height, "\n".join(small_print), size=5.5, va="bottom")
        # With no date, the same result gives the same bytes.
        metadata: dict[str, dict[str, str | None]] = {
            "svg": {"Description": command, "Date": None},
            "pdf": {"Subject": command, "CreationDate": None},
            "png": {"Description": command},
        }
        about = metadata[image_format] | {"Title": for_terminal(report["verdict"])}
        image = io.BytesIO()
        figure.savefig(image, format=image_format, dpi=200, metadata=about)
    return image.getvalue()


def stability_plot(proportions: Floats, names: tuple[str, ...], image_format: str) -> bytes:
    """A box for each part, over refits (rows) by parts."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.boxplot(proportions, tick_labels=names, flierprops={"markersize": 2})
    axes.axhline(1 / len(names), linestyle=":", color="grey", label="equal proportions")
    axes.set(ylim=(0, 1), ylabel="fitted proportion")
    axes.set_title(f"LM_4 refitted on {len(proportions):,} random halves of the papers")
    axes.legend(frameon=False)
    image = io.BytesIO()
    figure.savefig(image, format=image_format, dpi=120)
    return image.getvalue()
