"""WebVTT and SRT subtitles, as a transcript."""

import re
from itertools import pairwise

from nutgraf.errors import InputError
from nutgraf.readers.markup.fragments import unescaped
from nutgraf.readers.notation.characters import with_unix_ends
from nutgraf.readers.source import Source
from nutgraf.readers.transcripts.cues import TIME, Cue, seconds, transcript
from nutgraf.types.documents import Document

_TIMING = re.compile(rf"^[ \t]*({TIME})[ \t]*-->[ \t]*({TIME}).*", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[^ <>]*)? ([^<>]*)>")
_MARKUP = re.compile(
    r"<rt>[^<]*|</?(?:[biuc]|ruby|rt)(?:\.[\w.-]*)?>|</?(?:v|lang|font)(?:[ .][^<>]*)?>"
    r"|<[\d:.]{9,13}>|\{\\[^{}]*\}",
    re.IGNORECASE,
)


def read(source: Source) -> list[Document]:
    cues = _without_rolled_lines(_cues(with_unix_ends(source.text())))
    return [transcript(source.name, cues)]


def _cues(text: str) -> list[Cue]:
    head, *parts = _TIMING.split(text)
    is_webvtt = head.lstrip().startswith("WEBVTT")
    if not parts and not is_webvtt:
        raise InputError("no cue times, so not subtitles")
    cues: list[Cue] = []
    for index in range(0, len(parts), 3):
        start, end, body = parts[index : index + 3]
        if is_webvtt:  # after a blank line come notes, styles and the next cue's name
            body = body.partition("\n\n")[0]
        elif index + 3 < len(parts):  # the next cue's number
            rest, _, last = body.rstrip(" \t").removesuffix("\n").rpartition("\n")
            body = rest if last.strip().isdigit() else body
        first, *voices = _VOICE.split(body)
        # A voice lasts until another is named.
        speakers = [cues[-1].speaker if cues else "", *voices[::2]]
        for speaker, said in zip(speakers, [first, *voices[1::2]], strict=True):
            lines = [
                " ".join(unescaped(line).split()) for line in _MARKUP.sub("", said).split("\n")
            ]
            lines = [line for line in lines if line]
            cues.append(Cue(seconds(start), seconds(end), lines, unescaped(speaker).strip()))
    return [cue for cue in cues if cue.lines]


def _without_rolled_lines(cues: list[Cue]) -> list[Cue]:
    """Live captions scroll: each cue starts with the last lines of the one before."""
    shared = [_shared_lines(before, cue) for before, cue in pairwise(cues)]
    if sum(map(bool, shared)) <= len(shared) / 2 or all(len(cue.lines) == 1 for cue in cues):
        return cues
    return [cue._replace(lines=cue.lines[n:]) for cue, n in zip(cues, [0, *shared], strict=True)]


def _shared_lines(before: Cue, cue: Cue) -> int:
    for count in (3, 2, 1):
        if len(cue.lines) >= count and before.lines[-count:] == cue.lines[:count]:
            return count
    return 0
