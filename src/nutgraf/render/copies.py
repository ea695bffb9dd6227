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


class Form(NamedTuple):
    escaped: Callable[[str], str]
    heading: str
    sentence: str
    source: str
    link: Callable[[str], str]


FORMS = {
    "text": Form(escaped=for_terminal, heading="\n{}\n", sentence="{}\n", source="{}\n", link=str),
    "markdown": Form(
        escaped=for_markdown,
        heading="\n**{}**\n\n",
        sentence="- {}\n",
        source="- {}\n",
        link=lambda to: markdown_link(to, to),
    ),
    "html": Form(
        escaped=lambda text: escape(for_terminal(text)),
        heading='<p dir="auto"><b>{}</b></p>',
        sentence='<p dir="auto">{}</p>',
        source='<div dir="auto">{}</div>',
        link=lambda to: f'<a href="{escape(to)}">{escape(to)}</a>',
    ),
}
_CITATION = re.compile(r"\[\d")


def copies(summary: Summary, headline: str = "", lines: Iterable[Line] = ()) -> dict[str, str]:
    """In each form, such as "html" and "html with sources". A story has its own `lines`."""
    told = list(lines) or [Line("", sentence) for sentence in summary.sentences]

    def written(form: Form, *, with_sources: bool) -> str:
        return "".join(_parts(summary, headline, told, form, with_sources=with_sources)).lstrip()

    by_name = {}
    for name, form in FORMS.items():
        by_name[name] = written(form, with_sources=False)
        by_name[f"{name} with sources"] = written(form, with_sources=True)
    return by_name


def _paper_title(paper: Document) -> str:
    names = dict.fromkeys(filter(None, (paper_name(paper), paper.title)))
    return ": ".join(names) or Sentence.of(paper, 0, 0).credit


def _parts(
    summary: Summary, headline: str, lines: list[Line], form: Form, *, with_sources: bool
) -> Iterator[str]:
    paper = _paper_title(summary.sources[0]) if summary.is_paper else ""
    # On the paper's own line, so that in a review it is not taken to be said of the one above.
    if summary.retracted:
        paper = f"{RETRACTED} {paper}"
    for heading in filter(None, (headline, paper)):
        yield form.heading.format(form.escaped(heading))
    headings = dict(zip(summary.sentences, summary.headings(), strict=True))
    notes = dict(zip(summary.sentences, summary.heading_notes(), strict=True))
    sources = {line.sentence.document: line.sentence for line in lines}
    # A sentence's own "[2]" is a citation, and must not be taken for a mark.
    has_citations = any(_CITATION.search(line.sentence.text) for line in lines)
    pattern = "[source {}]" if has_citations else "[{}]"
    marks = {document: pattern.format(number) for number, document in enumerate(sources, start=1)}
    for label, sentence, _ in lines:
        if above := headings.get(sentence):
            yield form.heading.format(form.escaped(above))
        if note := notes.get(sentence):
            yield form.sentence.format(form.escaped(note))
        text = label + sentence.line
        # Without its author, a citance's "we" would be taken for the paper's.
        if sentence.citance is not None:
            text += f" ({summary.attribution(sentence)})"
        elif with_sources and sentence.speaker:
            text += f" ({sentence.speaker})"
        if with_sources:
            text += f" {marks[sentence.document]}"
        yield form.sentence.format(form.escaped(text))
    if with_sources and sources:
        yield form.heading.format("Sources")
        for document, sentence in sources.items():
            yield source_line(marks[document], sentence, form)


def source_line(mark: str, sentence: Sentence, form: Form) -> str:
    """The entry for a sentence's document in the list of sources."""
    details = dict.fromkeys(filter(None, (sentence.title, sentence.credit, moment(sentence))))
    on_one_line = " ".join(", ".join(details).split())
    entry = form.escaped(f"{mark} {on_one_line}")
    if address := web_address(sentence.url):
        entry += f" {form.link(address)}"
    return form.source.format(entry)
