"""A summary to paste into a message. Every page's Copy gives what `copies` makes."""

import re
from collections.abc import Callable, Iterable, Iterator
from html import escape
from typing import NamedTuple

from nutgraf.render.credits import markdown_link, moment, web_address
from nutgraf.render.digests import Line
from nutgraf.render.escaping import for_markdown, for_terminal
from nutgraf.types.documents import Document, paper_name
from nutgraf.types.summary import RETRACTED, Sentence, Summary


class _Form(NamedTuple):
    escaped: Callable[[str], str]
    heading: str
    sentence: str
    source: str
    link: Callable[[str], str]


_FORMS = {
    "text": _Form(for_terminal, "\n{}\n", "{}\n", "{}\n", str),
    "markdown": _Form(
        for_markdown, "\n**{}**\n\n", "- {}\n", "- {}\n", lambda to: markdown_link(to, to)
    ),
    "html": _Form(
        lambda text: escape(for_terminal(text)),
        '<p dir="auto"><b>{}</b></p>',
        '<p dir="auto">{}</p>',
        '<div dir="auto">{}</div>',
        lambda to: f'<a href="{escape(to)}">{escape(to)}</a>',
    ),
}


def copies(summary: Summary, headline: str = "", lines: Iterable[Line] = ()) -> dict[str, str]:
    """In each form, such as "html" and "html with sources". A story has its own `lines`."""
    told = list(lines) or [Line("", sentence) for sentence in summary.sentences]
    return {
        name + " with sources" * sourced: "".join(
            _parts(summary, headline, told, form, sourced)
        ).lstrip()
        for name, form in _FORMS.items()
        for sourced in (False, True)
    }


def _paper_title(paper: Document) -> str:
    names = dict.fromkeys(filter(None, (paper_name(paper), paper.title)))
    return ": ".join(names) or Sentence.of(paper, 0, 0).credit


def _parts(
    summary: Summary, headline: str, lines: list[Line], form: _Form, sourced: bool
) -> Iterator[str]:
    paper = _paper_title(summary.sources[0]) if summary.is_paper else ""
    # On the paper's own line, so that in a review it is not taken to be said of the one above.
    for heading in filter(None, (headline, f"{RETRACTED} {paper}" if summary.retracted else paper)):
        yield form.heading.format(form.escaped(heading))
    headings = dict(zip(summary.sentences, summary.headings(), strict=True))
    sources = {line.sentence.document: line.sentence for line in lines}
    # A sentence's own "[2]" is a citation, and must not be taken for a mark.
    marked = (
        "[source {}]" if any(re.search(r"\[\d", line.sentence.text) for line in lines) else "[{}]"
    )
    for label, sentence, _ in lines:
        if above := headings.get(sentence):
            yield form.heading.format(form.escaped(above))
        # Without its author, a citance's "we" would be taken for the paper's.
        whose = (
            summary.attribution(sentence)
            if sentence.citance is not None
            else sourced and sentence.speaker
        )
        mark = f" {marked.format(list(sources).index(sentence.document) + 1)}" if sourced else ""
        yield form.sentence.format(
            form.escaped(f"{label}{sentence.line}{f' ({whose})' if whose else ''}{mark}")
        )
    if sourced and sources:
        yield form.heading.format("Sources")
        for number, said in enumerate(sources.values(), start=1):
            details = ", ".join(
                dict.fromkeys(filter(None, (said.title, said.credit, moment(said))))
            )
            link = f" {form.link(address)}" if (address := web_address(said.url)) else ""
            yield form.source.format(
                form.escaped(f"{marked.format(number)} {' '.join(details.split())}") + link
            )
