"""A summary to paste into a message, where an outlet and a date say more than a document's id."""

from nutgraf.render.credits import credit, markdown_link
from nutgraf.render.escaping import for_markdown, for_terminal
from nutgraf.types.summary import Sentence, Summary


def copy_as_text(summary: Summary, *, sources: bool) -> str:
    return "".join(
        for_terminal(f"{s.text} [{_whose(summary, s)}]" if sources else s.text) + "\n"
        for s in summary.sentences
    )


def copy_as_markdown(summary: Summary, *, sources: bool) -> str:
    lines = []
    for sentence, heading in zip(summary.sentences, summary.headings(), strict=True):
        whose = markdown_link(_whose(summary, sentence), sentence.url)
        lines += [f"\n**{heading}**\n"] if heading else []
        lines.append(f"- {for_markdown(sentence.text)}" + (f" *({whose})*" if sources else ""))
    return "\n".join(lines).lstrip() + "\n"


def _whose(summary: Summary, sentence: Sentence) -> str:
    return summary.attribution(sentence) if summary.is_paper else credit(sentence)
