"""A comparison as plain text."""

from nutgraf.render.comparison.table import comparison_table, has_no_references, notes
from nutgraf.render.escaping import for_terminal
from nutgraf.render.tables import Report, aligned


def comparison_text(report: Report) -> str:
    table = comparison_table(report)
    below = (report["verdict"], notes(report), f"To repeat it: {report['settings']['command']}")
    text = aligned([table.header, *table.methods, *table.levels])
    text += "".join(f"\n{for_terminal(paragraph)}\n" for paragraph in below)
    if has_no_references(report):  # with no scores, one has to read them
        for cluster in report["clusters"]:
            text += f"\n{for_terminal(cluster['id'])}\n"
            for name, summary in cluster["summaries"].items():
                lines = [s["text"] for s in summary["sentences"]] or [summary["error"] or ""]
                text += f"  {for_terminal(name)}\n"
                text += "".join(f"    {for_terminal(line)}\n" for line in lines)
    return text
