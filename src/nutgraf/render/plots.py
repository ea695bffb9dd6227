"""The plot of the stability study."""

import io

from nutgraf.core.arrays import Floats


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
