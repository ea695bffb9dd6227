"""Transcripts as Whisper, Zoom and Teams save them in text and Word files."""

import re

from nutgraf.readers.transcripts.cues import TIME, Cue, seconds
from nutgraf.text.turns import LABEL, are_labelled, speaker_of

_NAME = r"(?P<name>[^\s\[][^\n:]{0,59}?)"
_SPAN = rf"(?P<start>{TIME}) *--> *(?P<end>{TIME})"
_HEADS = [
    re.compile(rf"^[ \t]*{head}", re.MULTILINE)
    for head in (
        rf"\[{_SPAN}\]",  # Whisper
        rf"{_SPAN} *\n{_NAME} *\n(?=\S)(?!{TIME} *-->)",  # Teams
        rf"\[{_NAME}\] +(?P<start>{TIME}) *$",  # Zoom's saved captions
        rf"{_NAME}(?:  +|\t| (?=\d+:\d\d:))(?P<start>{TIME}) *$",  # Teams and Otter
        rf"[\[(]?(?P<start>{TIME})[\])]?[ \t]+(?=[^\n:]{{1,60}}: )",  # a time before "Ann: ..."
    )
]
_LATEST_START = 120  # seconds into a recording, by which someone has spoken
_FEWEST_CUES = 3
_LONGEST_PREAMBLE = 400  # characters above the first time, such as a title and a date
_CHARACTERS_TRIED = 20_000  # since most texts are no transcripts


def cues_in_text(text: str) -> list[Cue]:
    """There are none unless times divide the whole text. What stands above the first is kept."""
    text = text.replace("\xa0", " ")
    for pattern in _HEADS:
        first = pattern.search(text, 0, _CHARACTERS_TRIED)
        if not first or first.start() > _LONGEST_PREAMBLE:
            continue
        heads = list(pattern.finditer(text))
        ends = [head.start() for head in heads[1:]] + [len(text)]
        cues = [
            _cue(head.groupdict(), text[head.end() : end])
            for head, end in zip(heads, ends, strict=True)
        ]
        if len(cues) >= _FEWEST_CUES and _are_speech(cues, first_head=first[0]):
            above = text[: first.start()].splitlines()
            return [Cue(0, 0, [f">> {line.strip()}" for line in above if line.strip()]), *cues]
    return []


def _are_speech(cues: list[Cue], first_head: str) -> bool:
    if "-->" in first_head:
        return True
    # "Vote  10:30" and "John  3:16" do not count up from the start of a recording.
    starts = [cue.start for cue in cues]
    has_hours = first_head.count(":") > 1
    if starts != sorted(starts) or not (starts[0] < _LATEST_START or has_hours):
        return False
    # An agenda or a log also has times, but no speaker who comes again.
    return are_labelled([_speaker(cue) for cue in cues])


def _speaker(cue: Cue) -> str:
    if cue.speaker or not cue.lines:
        return cue.speaker
    return speaker_of(LABEL.match(cue.lines[0]))


def _cue(head: dict[str, str], body: str) -> Cue:
    lines = [" ".join(line.split()) for line in body.splitlines() if line.strip()]
    end = head.get("end", head["start"])
    return Cue(seconds(head["start"]), seconds(end), lines, head.get("name", "").strip())
