"""Printing one summary, for `summarize` and `paper`."""

from nutgraf.cli.console import is_terminal, note, write
from nutgraf.cli.options import SUMMARY_FORMATS
from nutgraf.render.escaping import for_terminal
from nutgraf.render.extensions import choose_format
from nutgraf.render.json_text import to_json
from nutgraf.render.summaries import check_line, explanation_lines, summary_markdown, summary_text
from nutgraf.types.summary import RETRACTED, Summary


def show(
    summary: Summary, form: str | None, output: str | None, *, sources: bool, explain: bool
) -> None:
    form = choose_format(form, output, SUMMARY_FORMATS)
    for warning in summary.warnings:
        note(f"warning: {warning}")
    if form == "json":
        write(to_json(summary.to_dict(explain=explain), indent=2) + "\n", output)
    elif form == "html":
        from nutgraf.render.pages import summary_page

        write(summary_page(summary), output)
    elif form == "markdown":
        write(summary_markdown(summary), output)
    elif is_terminal(output):
        print_beside_sources(summary)
    else:
        write(summary_text(summary, attributed=sources), output)
        if any(summary.heading_notes()):
            note(str(summary.cited))
        if not sources:  # the lines carry no marks, and a citing paper's "we" must not pass unseen
            for number, sentence in enumerate(summary.sentences, start=1):
                if sentence.citance is not None:
                    name = sentence.source or sentence.document
                    note(f"sentence {number} is from the citing paper {name}")
    if summary.provenance and form == "text":
        note(summary.provenance)
    if explain and form != "json":
        for line in explanation_lines(summary):
            note(line)
    if summary.coverage.bound is not None:
        note(check_line(summary))


def print_beside_sources(summary: Summary) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console()
    if summary.retracted:
        console.print(f"{RETRACTED}\n", style="bold red")
    table = Table.grid(padding=(0, 3, 1, 0))
    table.add_column(overflow="fold")
    table.add_column(style="dim", max_width=console.width // 3, overflow="fold")
    above = zip(summary.headings(), summary.heading_notes(), strict=True)
    for sentence, (heading, remark) in zip(summary.sentences, above, strict=True):
        said = Text(for_terminal(sentence.line))  # Text, so never markup
        whose = Text(for_terminal(summary.attribution(sentence, by_id=True)))
        if heading and remark:
            table.add_row(Text.assemble((for_terminal(heading), "bold"), "\n", (remark, "dim")))
        elif heading:
            said = Text.assemble((for_terminal(heading), "bold"), "\n", said)
            whose = Text.assemble("\n", whose)
        table.add_row(said, whose)
    console.print(table)
