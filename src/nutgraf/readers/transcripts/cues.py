"""Timed pieces of speech, joined into a transcript's turns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from nutgraf.text.sentences import is_terminated
from nutgraf.text.turns import LABEL, are_labelled, speaker_of
from nutgraf.text.words import has_unspaced_script
from nutgraf.types.documents import Document, Transcript

TIME = r"(?:\d{1,4}:){1,2}\d{1,2}(?:[.,]\d{1,3})?"
_NEW_SPEAKER = re.compile(r"(?:>>|[-–] ?(?=[^\W\d]|[\"“¿¡]))\s*")
_SOUND = re.compile(r"(?:\[[^][\d]{1,40}\]|\([A-Z ]{3,40}\)|[♪♫]+)(?:\s+|\Z)")
_PAUSE_SECONDS = 2.0  # a silence that starts a paragraph
_UNPUNCTUATED_CHARACTERS = 150  # of a paragraph, where no full stop ends a sentence
_CUES_FOR_A_STOP = 20  # with fewer stops than one in so many cues, a text is unpunctuated


class Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]
    speaker: str = ""


class Turn(NamedTuple):
    speaker: str
    text: str


def seconds(time: str) -> float:
    *hours, minutes, rest = time.replace(",", ".").split(":")
    return 3600 * sum(map(int, hours)) + 60 * int(minutes) + float(rest)


def transcript(name: str, cues: Sequence[Cue], title: str | None = None) -> Transcript:
    """Its text has only what was said. A sentence may run over several cues of one speaker."""
    cues = _with_labels_read([cue for cue in cues if cue.lines])
    # Automatic captions have no full stops, and would be one endless sentence.
    stops = sum(bool(re.search(r"[.!?。！？।؟](?!\d)", line)) for cue in cues for line in cue.lines)
    uses = Counter(line for cue in cues for line in cue.lines)
    loops = {line for line, count in uses.items() if count > 2 and line.count(" ") > 1}
    is_punctuated = stops > len(cues) / _CUES_FOR_A_STOP
    turns = [
        Turn(speaker, "".join(_pieces(list(own), is_punctuated, loops)).lstrip())
        for speaker, own in groupby(cues, key=lambda cue: cue.speaker)
    ]
    return transcript_of_turns(name, turns, title)


def transcript_of_turns(name: str, turns: Sequence[Turn], title: str | None = None) -> Transcript:
    spoken = [(speaker, text, 1) for speaker, text in turns if text]
    joined = Document.from_sections(name, spoken)
    return Transcript(name, joined.text, title, turns=joined.sections)


def _with_labels_read(cues: list[Cue]) -> list[Cue]:
    """Zoom and others put the speaker's name into the text of each cue."""
    labels = [LABEL.match(cue.lines[0]) for cue in cues]
    speakers = list(map(speaker_of, labels))
    if not are_labelled(speakers):
        return cues
    if all(labels):  # then even "iPhone de María" is a name
        speakers = [label[0].rstrip(": \t") for label in labels if label]
    read = []
    for cue, label, speaker in zip(cues, labels, speakers, strict=True):
        if label and speaker:
            lines = [cue.lines[0][label.end() :], *cue.lines[1:]]
            cue = cue._replace(lines=lines, speaker=speaker)
        read.append(cue)
    return read


def _pieces(cues: list[Cue], punctuated: bool, loops: set[str]) -> Iterator[str]:
    """The lines, each after a space or the break of a paragraph. One that the transcriber repeats
    stands apart, so that it runs into no real sentence."""
    previous = ""
    previous_end = 0.0
    length = 0
    for cue in cues:
        paused = cue.start - previous_end >= _PAUSE_SECONDS
        for line in cue.lines:
            if new_speaker := _NEW_SPEAKER.match(line):
                line = line[new_speaker.end() :]
            if sound := _SOUND.match(line):
                line = line[sound.end() :]
            if not line:
                continue
            if punctuated:
                ends_paragraph = paused and is_terminated(previous)
            else:
                ends_paragraph = paused or length > _UNPUNCTUATED_CHARACTERS
            if new_speaker or ends_paragraph or line in loops or previous in loops:
                yield "\n\n"
                length = 0
            elif not (has_unspaced_script(previous[-2:]) and has_unspaced_script(line[:2])):
                yield " "
            yield line
            length += len(line)
            previous = line
            previous_end = cue.end
            paused = False
