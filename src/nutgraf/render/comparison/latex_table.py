"""A comparison as a table for a paper. It needs the booktabs package, and no other."""

from nutgraf.render.comparison.table import comparison_table, notes
from nutgraf.render.escaping import for_terminal
from nutgraf.render.latex_text import for_latex
from nutgraf.render.tables import Report

# Without these it fits the width of an article.
_LEFT_OUT = ("p", "R-4", "R-SU4", "ms")
_HEADINGS = {"adjusted p": r"$p_{\mathrm{adj}}$"}


def comparison_latex(report: Report) -> str:
    table = comparison_table(report).without(_LEFT_OUT)
    header = [_HEADINGS.get(cell) or for_latex(cell) for cell in table.header]
    methods = [list(map(for_latex, row)) for row in table.methods]
    for column in table.score_columns:
        best = max(float(row[column] or 0) for row in table.methods)
        for plain, row in zip(table.methods, methods, strict=True):
            if plain[column] and float(plain[column]) == best:
                row[column] = rf"\textbf{{{row[column]}}}"
    levels = [list(map(for_latex, row)) for row in table.levels]
    body = [r"\midrule", *map(_row, methods)]
    if levels:
        body += [r"\midrule", *map(_row, levels)]
    alignments = "l" + "r" * (len(header) - 1)
    warnings = (f"Warning: {warning}." for warning in report["warnings"])
    lines = [
        r"% Put \usepackage{booktabs} in the preamble, and \input this file. To make it again:",
        f"% {for_terminal(report['settings']['command'])}",
        r"\begin{table*}[tp]",
        r"\centering\footnotesize\setlength{\tabcolsep}{3pt}",
        rf"\begin{{tabular}}{{@{{}}{alignments}@{{}}}}",
        r"\toprule",
        _row(header),
        *body,
        r"\bottomrule",
        r"\end{tabular}",
        r"\par\smallskip\parbox{\linewidth}{\scriptsize\raggedright",
        *map(for_latex, (notes(report), *warnings)),
        "}",
        rf"\caption{{{for_latex(report['verdict'])}}}",
        r"\label{tab:comparison}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def _row(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"
