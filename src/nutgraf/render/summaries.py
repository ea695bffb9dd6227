"""Summaries as plain text and Markdown."""

from collections import Counter

from nutgraf.render.credits import markdown_link
from nutgraf.render.escaping import for_markdown, for_terminal
from nutgraf.types.summary import RETRACTED, Sentence, Summary


def summary_text(summary: Summary, *, attributed: bool = False) -> str:
    """A sentence a line, `attributed` with whose it is."""
    return f"{RETRACTED}\n" * bool(summary.retracted) + "".join(
        for_terminal(f"{s.line} [{summary.attribution(s, by_id=True)}]" if attributed else s.line)
        + "\n"
        for s in summary.sentences
    )


def summary_markdown(summary: Summary) -> str:
    """A list, with a heading above each story, or each part of a paper's brief."""
    lines = [f"**{RETRACTED}**\n"] if summary.retracted else []
    for sentence, heading in zip(summary.sentences, summary.headings(), strict=True):
        link = sentence.url if sentence.citance is not None else None
        whose = markdown_link(summary.attribution(sentence), link)
        lines += [f"\n### {for_markdown(heading)}\n\n"] if heading else []
        lines.append(f"- {for_markdown(sentence.line)} *({whose})*\n")
    if summary.provenance:
        lines.append(f"\n*{for_markdown(summary.provenance)}*\n")
    return "".join(lines).lstrip("\n")


def check_line(summary: Summary) -> str:
    """What the ILP proved."""
    value, bound = summary.objective.value, summary.objective.bound
    name = "coverage" if summary.objective == summary.coverage else "the objective"
    if bound is None or summary.objective.optimal:
        return f"{name} {value:.4g} is optimal for these candidates (proven by the ILP)"
    if value <= 0:
        return f"{name} is {value:.4g}, and the ILP's bound for these candidates is {bound:.4g}"
    # Rounded down, so that a summary short of the bound never reads as 100%.
    return (
        f"{name} {value:.4g} is at least {int(1000 * value / bound) / 10}% of the best possible "
        f"for these candidates (the ILP's bound is {bound:.4g})"
    )


def _place(sentence: Sentence) -> str:
    field = " title" if sentence.field == "title" else ""
    return f"{sentence.document}{field} [{sentence.start}:{sentence.end}]"


def explanation_lines(summary: Summary) -> list[str]:
    lines = [
        f"{number}. gain {s.gain:.3g}, from {_place(s)}: {', '.join(s.terms)}"
        + (f"; {s.why}" if s.why else "")
        for number, s in enumerate(summary.sentences, start=1)
    ]
    missed = [term.text for term in summary.terms if not term.covered]
    reasons = Counter(rejection.reason for rejection in summary.rejected).most_common()
    lines.append(f"Genre: {summary.genre}")
    lines.append(f"Not covered: {', '.join(missed) or 'nothing'}")
    lines.append(f"Set aside: {', '.join(f'{n} {reason}' for reason, n in reasons) or 'nothing'}")
    return lines
