"""Summaries as plain text and Markdown."""

from collections import Counter

from nutgraf.render.credits import markdown_link
from nutgraf.render.escaping import for_markdown, for_terminal
from nutgraf.types.summary import RETRACTED, Sentence, Summary


def summary_text(summary: Summary, *, attributed: bool = False) -> str:
    """A sentence a line, `attributed` with whose it is."""
    lines = [RETRACTED] if summary.retracted else []
    for sentence in summary.sentences:
        line = sentence.line
        if attributed:
            line += f" [{summary.attribution(sentence, by_id=True)}]"
        lines.append(for_terminal(line))
    return "".join(f"{line}\n" for line in lines)


def summary_markdown(summary: Summary) -> str:
    """A list, with a heading above each story, or each part of a paper's brief."""
    lines = [f"**{RETRACTED}**\n"] if summary.retracted else []
    above = zip(summary.headings(), summary.heading_notes(), strict=True)
    for sentence, (heading, note) in zip(summary.sentences, above, strict=True):
        link = sentence.url if sentence.citance is not None else None
        whose = markdown_link(summary.attribution(sentence), link)
        if heading:
            lines.append(f"\n### {for_markdown(heading)}\n\n")
        if note:
            lines.append(f"*{note}*\n\n")
        lines.append(f"- {for_markdown(sentence.line)} *({whose})*\n")
    if summary.provenance:
        lines.append(f"\n*{for_markdown(summary.provenance)}*\n")
    return "".join(lines).lstrip("\n")


def check_line(summary: Summary) -> str:
    """What the ILP proved."""
    value = summary.objective.value
    bound = summary.objective.bound
    name = "coverage" if summary.objective == summary.coverage else "the objective"
    if bound is None or summary.objective.optimal:
        return f"{name} {value:.4g} is optimal for these candidates (proven by the ILP)"
    if value <= 0:
        return f"{name} is {value:.4g}, and the ILP's bound for these candidates is {bound:.4g}"
    # Rounded down, so that a summary short of the bound never reads as 100%.
    percent = int(1000 * value / bound) / 10
    return (
        f"{name} {value:.4g} is at least {percent}% of the best possible "
        f"for these candidates (the ILP's bound is {bound:.4g})"
    )


def _place(sentence: Sentence) -> str:
    field = " title" if sentence.field == "title" else ""
    return f"{sentence.document}{field} [{sentence.start}:{sentence.end}]"


def explanation_lines(summary: Summary) -> list[str]:
    lines = []
    for number, sentence in enumerate(summary.sentences, start=1):
        terms = ", ".join(sentence.terms)
        line = f"{number}. gain {sentence.gain:.3g}, from {_place(sentence)}: {terms}"
        if sentence.why:
            line += f"; {sentence.why}"
        lines.append(line)
    missed = [term.text for term in summary.terms if not term.covered]
    reasons = Counter(rejection.reason for rejection in summary.rejected).most_common()
    lines.append(f"Genre: {summary.genre}")
    lines.append(f"Not covered: {', '.join(missed) or 'nothing'}")
    set_aside = ", ".join(f"{count} {reason}" for reason, count in reasons)
    lines.append(f"Set aside: {set_aside or 'nothing'}")
    return lines
