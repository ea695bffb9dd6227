"""WebVTT and SRT subtitles, as running prose."""

import re
from itertools import pairwise
from typing import NamedTuple

from nutgraf.errors import InputError
from nutgraf.readers.markup.fragments import unescaped
from nutgraf.readers.source import Source
from nutgraf.text.sentences import is_terminated
from nutgraf.text.words import has_unspaced_script
from nutgraf.types.documents import Document

_TIME = r"((?:\d{1,4}:){1,2}\d{1,2}(?:[.,]\d{1,3})?)"
_TIMING = re.compile(rf"^[ \t]*{_TIME}[ \t]*-->[ \t]*{_TIME}.*", re.MULTILINE)
_MARKUP = re.compile(
    r"<rt>[^<]*|</?(?:[biuc]|ruby|rt)(?:\.[\w.-]*)?>|</?(?:v|lang|font)(?:[ .][^<>]*)?>"
    r"|<[\d:.]{9,13}>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_NEW_SPEAKER = re.compile(r"(?:>>|[-–] ?(?=[^\W\d]|[\"“¿¡]))\s*")
_SOUND = re.compile(r"(?:\[[^][\d]{1,40}\]|\([A-Z ]{3,40}\)|[♪♫]+)(?:\s+|\Z)")
_PAUSE_SECONDS = 2.0
_UNPUNCTUATED_CHARACTERS = 150


class _Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]


def read(source: Source) -> list[Document]:
    cues = _without_rolled_lines(_cues(re.sub(r"\r\n?", "\n", source.text())))
    # Automatic captions have no full stops, and would be one endless sentence.
    stops = sum(bool(re.search(r"[.!?。！？।؟](?!\d)", line)) for cue in cues for line in cue.lines)
    punctuated = stops > len(cues) / 20
    pieces: list[str] = []
    previous_end, length = 0.0, 0
    for cue in cues:
        paused = cue.start - previous_end >= _PAUSE_SECONDS
        for line in cue.lines:
            speaker = _NEW_SPEAKER.match(line)
            line = line[speaker.end() :] if speaker else line
            sound = _SOUND.match(line)
            if not (line := line[sound.end() :] if sound else line):
                continue
            if pieces:
                if punctuated:
                    apart = speaker or (paused and is_terminated(pieces[-1]))
                else:
                    apart = speaker or paused or length > _UNPUNCTUATED_CHARACTERS
                unspaced = has_unspaced_script(pieces[-1][-2:]) and has_unspaced_script(line[:2])
                pieces.append("\n\n" if apart else "" if unspaced else " ")
                length = 0 if apart else length
            pieces.append(line)
            length, paused, previous_end = length + len(line), False, cue.end
    return [Document(source.name, "".join(pieces))]


def _cues(text: str) -> list[_Cue]:
    head, *parts = _TIMING.split(text)
    is_webvtt = head.lstrip().startswith("WEBVTT")
    if not parts and not is_webvtt:
        raise InputError("no cue times, so not subtitles")
    cues = []
    for index in range(0, len(parts), 3):
        start, end, body = parts[index : index + 3]
        if is_webvtt:  # after a blank line come notes, styles and the next cue's name
            body = body.partition("\n\n")[0]
        elif index + 3 < len(parts):  # the next cue's number
            rest, _, last = body.rstrip(" \t").removesuffix("\n").rpartition("\n")
            body = rest if last.strip().isdigit() else body
        lines = (" ".join(unescaped(line).split()) for line in _MARKUP.sub("", body).split("\n"))
        cues.append(_Cue(_seconds(start), _seconds(end), list(filter(None, lines))))
    return [cue for cue in cues if cue.lines]


def _seconds(time: str) -> float:
    parts = reversed(time.replace(",", ".").split(":"))
    return sum(float(part) * 60.0**place for place, part in enumerate(parts))


def _without_rolled_lines(cues: list[_Cue]) -> list[_Cue]:
    """Live captions scroll: each cue starts with the last lines of the one before."""
    shared = [
        next((n for n in (3, 2, 1) if len(b.lines) >= n and a.lines[-n:] == b.lines[:n]), 0)
        for a, b in pairwise(cues)
    ]
    if sum(map(bool, shared)) <= len(shared) / 2 or all(len(cue.lines) == 1 for cue in cues):
        return cues
    return [cue._replace(lines=cue.lines[n:]) for cue, n in zip(cues, [0, *shared], strict=True)]
