"""Digests as plain text and Markdown."""

from collections.abc import Sequence

from nutgraf.core.story import Story
from nutgraf.render.escaping import for_markdown, for_terminal
from nutgraf.render.summaries import summary_markdown, summary_text


def digest_text(stories: Sequence[Story]) -> str:
    return "\n".join(
        f"{for_terminal(story.headline)}\n{summary_text(story.summary)}"
        f"{for_terminal(sources_line(story))}\n"
        for story in stories
    )


def digest_markdown(stories: Sequence[Story]) -> str:
    return "\n".join(
        f"## {for_markdown(story.headline)}\n\n{summary_markdown(story.summary)}\n"
        f"{for_markdown(sources_line(story))}\n"
        for story in stories
    )


def sources_line(story: Story) -> str:
    names = [document.id for document in story.documents]
    note = "" if story.summary.sentences else f"({story.summary.warnings[-1]}) "
    return f"{note}Source{'s' * (len(names) > 1)} ({len(names)}): {', '.join(names)}"
