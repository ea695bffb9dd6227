"""A comparison as Markdown."""

from nutgraf.render.comparison.table import comparison_table, notes
from nutgraf.render.escaping import for_markdown, for_terminal
from nutgraf.render.tables import Report


def comparison_markdown(report: Report) -> str:
    table = comparison_table(report)
    header = table.header
    body = [[for_markdown(name), *figures] for name, *figures in table.methods + table.levels]
    rule = [":--", *["--:"] * (len(header) - 1)]
    command = for_terminal(report["settings"]["command"])
    fence = "```"
    while fence in command:
        fence += "`"
    blocks = [
        for_markdown(report["verdict"]),
        *(f"> **Warning:** {for_markdown(warning)}" for warning in report["warnings"]),
        "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *body)),
        for_markdown(notes(report)),
        f"{fence}sh\n{command}\n{fence}",
    ]
    return "\n\n".join(blocks) + "\n"
