"""Figures in columns, and the table of an evaluation."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from nutgraf.render.escaping import for_terminal

Report = dict[str, Any]
MEASURES = ("recall", "precision", "f")


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """The first column to the left, and the others to the right."""
    cells = [[for_terminal(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in cells
    )
    return "".join(line.rstrip() + "\n" for line in lines)


def csv_text(records: Sequence[dict[str, Any]]) -> str:
    """The columns are the first record's keys."""
    output = io.StringIO()
    writer = csv.DictWriter(output, records[0], extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return output.getvalue()


def percent(value: float | None) -> str:
    return "" if value is None else f"{100 * value:.2f}"


def interval_text(bounds: Sequence[float]) -> str:
    return f"[{percent(bounds[0])}, {percent(bounds[1])}]"


def evaluation_text(report: Report) -> str:
    def row(name: str, scores: Report) -> list[str]:
        cells = [name]
        for measure in MEASURES:
            interval = interval_text(scores[f"{measure}_interval"])
            cells.append(f"{percent(scores[measure])} {interval}")
        return cells

    rows = [["x 100", *MEASURES]]
    rows += [row(name, scores) for name, scores in report.items() if "recall" in scores]
    rows += [
        row(f"rouge-2 in {code}", s["rouge-2"]) for code, s in report.get("by_language", {}).items()
    ]
    cosine = (
        f"cosine {percent(report['cosine']['mean'])} {interval_text(report['cosine']['interval'])}"
    )
    return f"{aligned(rows)}{cosine}\n{report['settings']['description']}\n"
