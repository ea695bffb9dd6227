"""Evaluations and comparisons as tables."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from nutgraf.render.escaping import for_spreadsheet, for_terminal

Report = dict[str, Any]
_MEASURES = ("recall", "precision", "f")
_SHOWN = {
    "rouge-1": "R-1",
    "rouge-2": "R-2",
    "rouge-4": "R-4",
    "rouge-l": "R-L",
    "rouge-su4": "SU4",
}


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """The first column to the left, and the others to the right."""
    cells = [[for_terminal(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in cells
    )
    return "".join(line.rstrip() + "\n" for line in lines)


def percent(value: float | None) -> str:
    return "" if value is None else f"{100 * value:.2f}"


def _interval(bounds: Sequence[float]) -> str:
    return f"[{percent(bounds[0])}, {percent(bounds[1])}]"


def evaluation_text(report: Report) -> str:
    def row(name: str, scores: Report) -> list[str]:
        return [
            name,
            *(f"{percent(scores[m])} {_interval(scores[f'{m}_interval'])}" for m in _MEASURES),
        ]

    rows = [["x 100", *_MEASURES]]
    rows += [row(name, scores) for name, scores in report.items() if "recall" in scores]
    rows += [
        row(f"rouge-2 in {code}", s["rouge-2"]) for code, s in report.get("by_language", {}).items()
    ]
    cosine = f"cosine {percent(report['cosine']['mean'])} {_interval(report['cosine']['interval'])}"
    return f"{aligned(rows)}{cosine}\n{report['settings']['description']}\n"


def comparison_rows(report: Report) -> list[list[str]]:
    """A header, the methods best first, then the human and oracle levels."""
    methods = report["methods"]

    def usage(row: Report) -> list[str]:
        return (
            [f"{row['words']:.0f}", f"{1000 * row['seconds']:.0f}"] if "words" in row else ["", ""]
        )

    if report["settings"]["ranked_by"] == ["coverage"]:
        body = [
            [r["method"], percent(r["coverage"]), percent(r["overlap"]), *usage(r)] for r in methods
        ]
        return [["method", "coverage %", "overlap %", "words", "ms"], *body]
    metric, measure = report["settings"]["ranked_by"]
    others = [name for name in _SHOWN if name != metric and name in methods[0]]
    rows = [
        [
            "method",
            f"{metric} {measure}",
            "95% interval",
            "p",
            *map(_SHOWN.__getitem__, others),
            "words",
            "ms",
        ]
    ]
    for row in methods + report["levels"]:
        p = row.get("p_value")
        rows.append(
            [
                row["method"] if "words" in row else f"({row['method']})",
                percent(row[metric][measure]),
                _interval(row[metric][f"{measure}_interval"]),
                "" if p is None else "<0.001" if p < 0.001 else f"{p:.3f}",
                *(percent(row[name][measure]) for name in others),
                *usage(row),
            ]
        )
    return rows


def comparison_text(report: Report) -> str:
    text = f"{aligned(comparison_rows(report))}\n{report['settings']['description']}\n"
    if report["settings"]["ranked_by"] == ["coverage"]:  # with no scores, one has to read them
        for cluster in report["clusters"]:
            text += f"\n{for_terminal(cluster['id'])}\n"
            for name, summary in cluster["summaries"].items():
                lines = [s["text"] for s in summary["sentences"]] or [summary["error"] or ""]
                text += f"  {for_terminal(name)}\n" + "".join(
                    f"    {for_terminal(x)}\n" for x in lines
                )
    return text


def comparison_csv(report: Report) -> str:
    records = []
    for row in report["methods"] + report["levels"]:
        record: Report = {}
        for key, value in row.items():
            if not isinstance(value, dict):
                record[key] = for_spreadsheet(value) if isinstance(value, str) else value
                continue
            for measure in _MEASURES:
                name, (low, high) = f"{key}_{measure}", value[f"{measure}_interval"]
                record |= {name: value[measure], f"{name}_low": low, f"{name}_high": high}
        records.append(record | {"settings": report["settings"]["description"]})
    output = io.StringIO()
    writer = csv.DictWriter(output, records[0], extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return output.getvalue()
