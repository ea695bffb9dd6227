"""A digest to paste into a message, in parts, since the page copies only the stories in sight."""

from typing import NamedTuple

from nutgraf.render.copies import FORMS, Form, source_line
from nutgraf.render.digests import digest_title, earlier_headline, heading_of, story_lines
from nutgraf.types.story import Digest, Story
from nutgraf.types.summary import Sentence

_PASTED_FORMS = ("text", "html")  # which the clipboard takes together


class DigestCopies(NamedTuple):
    whole: dict[str, dict[str, str]]
    """For each form, the `title`, and the heading of the `sources`."""
    stories: list[dict[str, dict[str, str]]]
    """By story and form: `section`, `topic`, its text `plain` and `marked`, and `sources`."""


def digest_copies(digest: Digest) -> DigestCopies:
    """The sources are numbered through the whole digest."""
    forms = {name: FORMS[name] for name in _PASTED_FORMS}
    whole = {
        name: {"title": _heading(form, digest_title(digest)), "sources": _heading(form, "Sources")}
        for name, form in forms.items()
    }
    stories = []
    count = 0
    for story in digest:
        main = [Sentence.of(document, 0, 0) for document in story.summary.sources[:1]]
        said = [*main, *(line.sentence for line in story_lines(story))]
        sources = {sentence.document: sentence for sentence in said}
        marks = {document: f"[{n}]" for n, document in enumerate(sources, start=count + 1)}
        count += len(marks)
        stories.append(
            {
                name: {
                    "section": _heading(form, story.section),
                    "topic": _heading(form, story.topic and f"{story.topic}:"),
                    "plain": _story(story, form, {}),
                    "marked": _story(story, form, marks),
                    "sources": "".join(source_line(marks[d], s, form) for d, s in sources.items()),
                }
                for name, form in forms.items()
            }
        )
    return DigestCopies(whole, stories)


def _heading(form: Form, text: str | None) -> str:
    return form.heading.format(form.escaped(text)) if text else ""


def _story(story: Story, form: Form, marks: dict[str, str]) -> str:
    heading = " ".join([heading_of(story, story.headline), *list(marks.values())[:1]])
    lines = [
        f"{label}{sentence.line} {marks.get(sentence.document, '')}".rstrip()
        for label, sentence, _ in story_lines(story)
    ]
    if earlier := earlier_headline(story):
        lines.append(f"Earlier: {earlier}")
    return _heading(form, heading) + "".join(form.sentence.format(form.escaped(x)) for x in lines)
