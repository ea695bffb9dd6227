"""The cells and notes of a comparison's table, for each format to write out."""

from collections.abc import Sequence
from dataclasses import dataclass

from nutgraf.render.tables import Report, interval_text, percent

_SHOWN = ("rouge-1", "rouge-2", "rouge-4", "rouge-lsum", "rouge-l-flat", "rouge-su4")
_METRIC_NAMES = {"rouge-lsum": "ROUGE-Lsum", "rouge-l-flat": "ROUGE-L-flat"}
_LEVELS = {
    "human": "each reference against the others",
    "best human": "the best of those in each cluster",
    "oracle": "sentences chosen with sight of the references",
}


def score_name(metric: str, measure: str = "") -> str:
    """As a paper would write it: "ROUGE-2 recall"."""
    name = _METRIC_NAMES.get(metric, metric.upper())
    return f"{name} {'F' if measure == 'f' else measure}".strip()


def p_text(p: float | None) -> str:
    """Never rounded up to the level of significance from below it."""
    if p is None:
        return ""
    if p < 0.001:
        return "<0.001"
    if p < 0.05:
        p = min(p, 0.049)
    return f"{p:.3f}"


def lead_text(pair: Report) -> str:
    """How far apart two methods are, with the interval."""
    gap = percent(pair["difference"])
    low, high = map(percent, pair["interval"])
    lead = f"leads {pair['second']} by {gap}" if float(gap) else f"and {pair['second']} are tied"
    return f"{pair['first']} {lead} (95% interval of the gap {low} to {high})"


def has_no_references(report: Report) -> bool:
    return list(report["settings"]["ranked_by"]) == ["coverage"]


def is_level(row: Report) -> bool:
    """Whether the row only gives a sense of scale, as the humans' score does."""
    return "words" not in row


def row_name(row: Report) -> str:
    if is_level(row):
        return f"({row['method']})"
    return f"{row['method']} †" if row["outside"] else str(row["method"])


def levels_of(report: Report) -> list[Report]:
    return sorted(report["levels"], key=lambda row: list(_LEVELS).index(row["method"]))


@dataclass(frozen=True)
class Table:
    """Cells as plain text, for each format to escape."""

    header: list[str]
    methods: list[list[str]]
    levels: list[list[str]]

    @property
    def score_columns(self) -> list[int]:
        others = [i for i, name in enumerate(self.header) if i > 1 and name.startswith("R-")]
        return [1, *others]  # the score that the methods are ranked by comes after their names

    def without(self, names: Sequence[str]) -> "Table":
        """The method and the score that it is ranked by always stay."""
        kept = [i for i, name in enumerate(self.header) if i < 2 or name not in names]

        def cells(row: list[str]) -> list[str]:
            return [row[column] for column in kept]

        return Table(
            header=cells(self.header),
            methods=[cells(row) for row in self.methods],
            levels=[cells(row) for row in self.levels],
        )


def comparison_table(report: Report) -> Table:
    methods = report["methods"]

    def usage(row: Report) -> list[str]:
        words = row.get("words")
        seconds = row.get("seconds")
        return [
            "" if words is None else f"{words:.0f}",
            "" if seconds is None else f"{1000 * seconds:.0f}",
        ]

    if has_no_references(report):
        body = [
            [row_name(r), percent(r["coverage"]), percent(r["overlap"]), *usage(r)] for r in methods
        ]
        return Table(["method", "coverage %", "overlap %", "words", "ms"], body, [])
    metric, measure = report["settings"]["ranked_by"]
    others = [name for name in _SHOWN if name != metric and name in methods[0]]

    def cells(row: Report) -> list[str]:
        return [
            row_name(row),
            percent(row[metric][measure]),
            interval_text(row[metric][f"{measure}_interval"]),
            p_text(row.get("p_value")),
            p_text(row.get("p_adjusted")),
            *(percent(row[name][measure]) for name in others),
            *usage(row),
        ]

    first, *rest = (score_name(name).replace("ROUGE", "R") for name in (metric, *others))
    header = ["method", first, "95% interval", "p", "adjusted p", *rest, "words", "ms"]
    return Table(header, list(map(cells, methods)), list(map(cells, levels_of(report))))


def notes(report: Report) -> str:
    """What the table's figures and marks mean, and the settings behind them."""
    settings = report["settings"]
    said = [settings["description"]]
    if not has_no_references(report):
        said.insert(0, f"Scores are {score_name('rouge', settings['ranked_by'][1])} × 100")
    if any(row["outside"] for row in report["methods"]):
        uncut = ", whose words are counted before the cut" if settings.get("cut_at") else ""
        said.append(f"† marks an outside system{uncut}")
    levels = [row["method"] for row in levels_of(report)]
    if levels:
        said.append("; ".join(f"({level}) is {_LEVELS[level]}" for level in levels))
    return ". ".join(said) + "."
