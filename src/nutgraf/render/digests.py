"""Digests as plain text and Markdown, and the outline and the lines that every format shares."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from nutgraf.core.privacy import public_name
from nutgraf.core.wording import counted
from nutgraf.render.credits import credit, date_range, markdown_link, outlet
from nutgraf.render.escaping import for_markdown, for_terminal
from nutgraf.types.documents import Document
from nutgraf.types.story import Digest, Story
from nutgraf.types.summary import Sentence

_SOURCES_SHOWN = 3
_INDENT = "  "


class Line(NamedTuple):
    label: str
    sentence: Sentence
    indent: str = ""
    """A line that belongs to the one before is set in."""


class Entry(NamedTuple):
    """A story, with the headings that start just above it."""

    story: Story
    section: str | None
    topic: str | None


def outline(digest: Digest) -> list[Entry]:
    entries = []
    section = None
    topic = None
    for story in digest:
        opens_section = story.section != section
        opens_topic = opens_section or story.topic != topic
        section = story.section
        topic = story.topic
        entries.append(
            Entry(story, section if opens_section else None, topic if opens_topic else None)
        )
    return entries


def with_news(digest: Digest) -> list[Entry]:
    return [entry for entry in outline(digest) if entry.story.status != "unchanged"]


def unchanged(digest: Digest) -> list[Story]:
    return [story for story in digest if story.status == "unchanged"]


def digest_title(digest: Digest) -> str:
    """Such as "Digest of 12 stories, 2031-03-10 to 2031-03-11"."""
    dates = date_range(document for story in digest for document in story.documents)
    title = f"Digest of {counted(len(digest), 'story', 'stories')}"
    return f"{title}, {dates}" if dates else title


def digest_text(digest: Digest) -> str:
    parts = []
    for story, section, topic in with_news(digest):
        if section:
            parts.append(f"==== {for_terminal(section)} ====\n")
        if topic:
            parts.append(f"== {for_terminal(topic)} ==\n")
        parts.append(textwrap.indent(_story_text(story), _INDENT if story.topic else ""))
    parts.append("".join(f"{for_terminal(s.headline)} (nothing new)\n" for s in unchanged(digest)))
    parts.append(left_out(digest))
    return "\n".join(filter(None, parts))


def _story_text(story: Story) -> str:
    lines = [heading_of(story, story.headline)]
    for label, sentence, indent in story_lines(story):
        if sentence.line == story.headline and len(lines) == 1 and not label:
            lines[0] += f" [{credit(sentence)}]"
        else:
            lines.append(f"{indent}{label}{sentence.line} [{credit(sentence)}]")
    if not story.summary.sentences and story.summary.sources:
        lines[0] += f" [{credit(story.summary.sources[0])}]"
    if earlier := earlier_headline(story):
        lines.append(f"Earlier: {earlier}")
    lines.append(_sources_line(story))
    return "".join(f"{for_terminal(line)}\n" for line in lines)


def digest_markdown(digest: Digest) -> str:
    """Headings, lists and links, and nothing that mail or chat would show as litter."""
    parts = []
    for story, section, topic in with_news(digest):
        if section:
            parts.append(f"# {for_markdown(section)}\n")
        if topic:
            parts.append(f"## {for_markdown(topic)}\n")
        parts += _story_markdown(story)
    if stories := unchanged(digest):
        parts.append("## Nothing new\n")
        parts.append("".join(f"- {for_markdown(story.headline)}\n" for story in stories))
    parts.append(left_out(digest))
    return "\n".join(filter(None, parts))


def _story_markdown(story: Story) -> Iterator[str]:
    level = "###" if story.topic else "##"
    yield f"{level} {heading_of(story, for_markdown(story.headline))}\n"
    lines = "".join(
        f"{indent}- {label}{for_markdown(sentence.line)} "
        f"({markdown_link(credit(sentence), sentence.url)})\n"
        for label, sentence, indent in story_lines(story)
    )
    yield lines
    if earlier := earlier_headline(story):
        yield f"Earlier: {for_markdown(earlier)}\n"
    count = len(story.documents)
    if cause := failure(story):
        yield f"{for_markdown(cause)}\n"
    elif count > 1 or not lines:
        links = ", ".join(markdown_link(outlet(d), d.url) for d in few_sources(story))
        more = " and others" if count > _SOURCES_SHOWN else ""
        yield f"From {counted(count, 'article')}: {links}{more}.\n"


def left_out(digest: Digest) -> str:
    if not digest.left_out:
        return ""
    return f"{counted(digest.left_out, 'more story was', 'more stories were')} left out.\n"


def heading_of(story: Story, headline: str) -> str:
    return f"{headline} (updated)" if story.status == "updated" else headline


def earlier_headline(story: Story) -> str | None:
    """Unless the reader has it before them already."""
    shown = [story.headline, *(earlier.text for earlier, _ in story.changes + story.conflicts)]
    return None if story.earlier in shown else story.earlier


def story_lines(story: Story) -> Iterator[Line]:
    """The summary, then the changes that it lacks. What a sentence corrects stands below it, and
    what the headline corrects stands first."""
    asides: dict[str, list[Line]] = {}
    latest = {sentence.text: Line("", sentence) for sentence in story.summary.sentences}
    told = {story.headline, *latest}
    for pairs, label, aside in (
        (story.changes, "Changed: ", "Was: "),
        (story.conflicts, "Disputed: ", "Another source: "),
    ):
        for earlier, later in pairs:
            only_earlier_is_told = earlier.text in told and later.text not in told
            is_reversed = pairs is story.conflicts and only_earlier_is_told
            above = earlier if is_reversed else later
            below = later if is_reversed else earlier
            if above.text not in told:
                latest.setdefault(above.text, Line(label, above))
            asides.setdefault(above.text, []).append(Line(aside, below, indent=_INDENT))
    if story.headline not in latest:
        yield from asides.get(story.headline, ())
    for text, line in latest.items():
        yield line
        yield from asides.get(text, ())


def failure(story: Story) -> str:
    """Why it has no text, if that is not by choice."""
    summary = story.summary
    said = summary.sentences or story.changes or story.conflicts
    return "" if said or not summary.warnings else f"({summary.warnings[-1]})"


def few_sources(story: Story) -> list[Document]:
    """The articles that it is told by, then those of other outlets, and only a few in all."""
    summary = story.summary
    quoted = {sentence.document for sentence in summary.sentences}
    main = {document.id for document in summary.sources[:1]}
    by_outlet: dict[str, Document] = {}
    for document in sorted(story.documents, key=lambda d: (d.id not in main, d.id not in quoted)):
        by_outlet.setdefault(document.source or document.id, document)
    return list(dict.fromkeys([*by_outlet.values(), *story.documents]))[:_SOURCES_SHOWN]


def _sources_line(story: Story) -> str:
    names = [d.id if d.id == d.url else public_name(d.id) for d in few_sources(story)]
    total = len(story.documents)
    more = f" and {total - len(names)} more" if total > len(names) else ""
    line = f"{'Sources' if total > 1 else 'Source'} ({total}): {', '.join(names)}{more}"
    return f"{failure(story)} {line}".lstrip()
