"""A comparison, and the formats that it can be written in."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from nutgraf.errors import OptionError, require_extra
from nutgraf.render.comparison.csv_table import comparison_csv
from nutgraf.render.comparison.latex_table import comparison_latex
from nutgraf.render.comparison.markdown_table import comparison_markdown
from nutgraf.render.comparison.sharing import without_folders
from nutgraf.render.comparison.text_table import comparison_text
from nutgraf.render.extensions import COMPARISON_FORMATS, PICTURES, choose_format
from nutgraf.render.json_text import to_json


def check_format(given: str | None, output: str | None) -> str:
    """The format to write, or a refusal while there is still no work to lose."""
    if given is not None and given not in COMPARISON_FORMATS:
        raise OptionError(f"unknown format '{given}'; choose from {', '.join(COMPARISON_FORMATS)}")
    form = choose_format(given, output, COMPARISON_FORMATS)
    if form in PICTURES:
        require_extra("matplotlib", "plot", f"the {form} format")
    return form


class Comparison(dict[str, Any]):
    """What `nutgraf compare --format json` prints. A notebook shows it as a table."""

    short_names: Mapping[str, str] = MappingProxyType({})
    """What every format but JSON shows for each path that the comparison was given."""

    def render(self, format: str = "text") -> str | bytes:
        """What the command writes in that format: bytes for `pdf` and `png`, else text."""
        if check_format(format, None) == "json":
            return to_json(self, indent=2) + "\n"
        shared = without_folders(self, self.short_names)
        if format in PICTURES:
            from nutgraf.render.comparison.plots import interval_plot

            image = interval_plot(shared, format)
            return image.decode() if format == "svg" else image
        if format == "html":
            from nutgraf.render.comparison.page import comparison_page

            return comparison_page(shared)
        tables = {
            "text": comparison_text,
            "csv": comparison_csv,
            "markdown": comparison_markdown,
            "latex": comparison_latex,
        }
        return tables[format](shared)

    def _repr_markdown_(self) -> str:
        return comparison_markdown(without_folders(self, self.short_names))
