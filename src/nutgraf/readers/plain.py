"""Plain text. The document's text is the file's own, unless it is a transcript or a chat."""

import re

from nutgraf.readers.notation.characters import with_unix_ends
from nutgraf.readers.papers import with_paper_details
from nutgraf.readers.source import Source
from nutgraf.readers.transcripts.chats import whatsapp_turns
from nutgraf.readers.transcripts.cues import transcript, transcript_of_turns
from nutgraf.readers.transcripts.exports import cues_in_text
from nutgraf.text import sections
from nutgraf.text.layout import lines
from nutgraf.types.documents import Document, Section

_MAYBE_PAPER = re.compile(r"[\r\n][ \t\d.]{0,8}(?i:abstract|references|bibliography|özet|kaynak)")
_LONGEST_HEADING = 80  # characters
_LONGEST_TITLE = 250  # characters


def read(source: Source) -> list[Document]:
    text = source.text()
    unix_text = with_unix_ends(text)
    if turns := whatsapp_turns(unix_text):
        return [transcript_of_turns(source.name, turns)]
    if cues := cues_in_text(unix_text):
        return [transcript(source.name, cues)]
    outline = _outline(text) if _MAYBE_PAPER.search(f"\n{text}") else ()
    names = [sections.bare(section.heading) for section in outline]
    if not (sections.is_paper(outline) or any(map(sections.BIBLIOGRAPHY.match, names))):
        return [Document(source.name, text)]
    document = Document(source.name, text, _title(text, outline[0]), sections=outline)
    return [with_paper_details(document)]


def _title(text: str, first: Section) -> str | None:
    """The first line, if it stands above every heading and is no sentence."""
    spans = [] if first.heading else lines(text, 0, first.end)
    if not spans:
        return None
    start, end = spans[0]
    line = text[start:end]
    return line if len(line) < _LONGEST_TITLE and not line.endswith(".") else None


def _outline(text: str) -> tuple[Section, ...]:
    """Sections under lines that are a usual heading, or are numbered and set apart."""
    outline = []
    heading = ""
    level = 1
    start = 0
    previous_end = 0
    for first, last in lines(text, 0, len(text)):
        line = text[first:last]
        gap = text[previous_end:first]
        previous_end = last
        run_in = sections.RUN_IN_ABSTRACT.match(line)
        apart = gap.count("\n") > 1 or gap.count("\r") > 1
        in_bibliography = sections.is_bibliography(heading)
        numbered = apart and not in_bibliography and sections.is_numbered_heading(line)
        if run_in or (len(line) < _LONGEST_HEADING and (numbered or sections.is_usual(line))):
            if text[start:first].strip() or heading:
                outline.append(Section(heading, start, first, level))
            heading = "Abstract" if run_in else line
            start = first + run_in.end() if run_in else last
            level = sections.level_of(heading)
    return (*outline, Section(heading, start, len(text), level))
