"""Who speaks when, in a transcript."""

import re
from collections.abc import Sequence

from nutgraf.text.tables import text_before_tables
from nutgraf.types.documents import Document, Section, Transcript

LABEL = re.compile(r"^([^\s:][^\n:?!]{0,79}):(?<!\d:)[ \t]+(?=\S)|^(\w+ ?\d{1,2}): +", re.MULTILINE)
LOG_LEVELS = {"DEBUG", "INFO", "WARN", "WARNING", "ERROR", "FATAL"}
_FIRST_PERSON = re.compile(r"\b(?:I|[Ww]e)\b")
_FEWEST_TURNS = 6  # an article may have a few labels, such as "Update:"
_SHARE_LABELLED = 0.6  # of a transcript's paragraphs
_SHARE_CAPITALIZED = 0.6  # of the words in a name
_LONGEST_NAME = 10  # words, with a title and a seat


def speaker_of(label: re.Match[str] | None) -> str:
    """The name in a match of `LABEL`, or '' if that is more likely the start of a sentence."""
    words = (label[1] or label[2]).split() if label else []
    capitals = sum(not word[0].islower() for word in words)
    is_name = len(words) == 1 or (
        len(words) <= _LONGEST_NAME and capitals > _SHARE_CAPITALIZED * len(words)
    )
    return " ".join(words) if is_name and not LOG_LEVELS.issuperset(words) else ""


def are_labelled(speakers: Sequence[str]) -> bool:
    """Whether most of these lines have a name, and some name comes again."""
    named = list(filter(None, speakers))
    return len(named) >= _SHARE_LABELLED * len(speakers) and len(set(named)) < len(named)


def turns_of(document: Document) -> tuple[Section, ...]:
    """Each turn, with its speaker as the heading. There are none unless it is a transcript, which
    any text is if its paragraphs start as "Ann: ..." does."""
    if isinstance(document, Transcript):
        return document.turns
    text = text_before_tables(document)
    if text.count(":") < _FEWEST_TURNS:
        return ()
    labels = [label for label in LABEL.finditer(text) if speaker_of(label)]
    speakers = set(map(speaker_of, labels))
    paragraphs = text.count("\n\n") or text.count("\n")
    if len(labels) < max(_FEWEST_TURNS, _SHARE_LABELLED * paragraphs):
        return ()
    if not 1 < len(speakers) <= len(labels) / 2:
        return ()
    # Two plain words may be no names, and "Myth:" is a part of its sentence.
    are_plain = len(speakers) < 3 and all(map(str.isalpha, speakers))
    if are_plain and len(_FIRST_PERSON.findall(text)) < len(labels) / 4:
        return ()
    ends = [label.start() for label in labels[1:]] + [len(text)]
    turns = (Section(speaker_of(m), m.end(), end) for m, end in zip(labels, ends, strict=True))
    return (Section("", 0, labels[0].start()), *turns)
