"""The timed segments in a transcriber's JSON."""

import sys
from typing import Any

from nutgraf.readers.transcripts.cues import Cue

_LISTS = ("segments", "transcription", "utterances", "chunks", "transcript", "results")
_TEXTS = ("text", "transcript", "body")
_STARTS_AND_ENDS = (("start", "end"), ("start_time", "end_time"), ("startTime", "endTime"))
_MILLISECONDS = 1000  # in a second


def cues_in_json(value: Any) -> list[Cue]:
    """There are none unless it has a list of texts that each have their time in a recording."""
    if not isinstance(value, dict):
        return _cues(value, is_named=False)
    for key in _LISTS:
        found = value.get(key)
        if isinstance(found, dict):  # Deepgram has {"results": {"utterances": [...]}}
            found = found.get("utterances")
        if cues := _cues(found, is_named=key in ("segments", "transcription", "utterances")):
            return cues
    return []


def _cues(segments: Any, *, is_named: bool) -> list[Cue]:
    """`is_named` says that the list's key shows it to be speech."""
    if not isinstance(segments, list):
        return []
    cues = []
    for segment in segments:
        times = _times(segment) if isinstance(segment, dict) else None
        if times is None or not (is_named or _is_in_a_recording(segment, times[1])):
            return []
        texts = [segment[key] for key in _TEXTS if isinstance(segment.get(key), str)]
        if texts:
            start, end = map(_seconds, times)
            cues.append(Cue(start, end, [" ".join(texts[0].split())], _speaker(segment)))
    return cues


def _times(segment: dict[str, Any]) -> tuple[Any, Any] | None:
    for start, end in _STARTS_AND_ENDS:
        if start in segment and end in segment:
            return segment[start], segment[end]
    offsets = segment.get("offsets")
    if isinstance(offsets, dict) and offsets.keys() >= {"from", "to"}:  # whisper.cpp
        return _seconds(offsets["from"]) / _MILLISECONDS, _seconds(offsets["to"]) / _MILLISECONDS
    pair = segment.get("timestamp")
    if isinstance(pair, list) and len(pair) == 2:  # Hugging Face's pipelines
        return _seconds(pair[0]), _seconds(pair[1])
    if _is_number(segment.get("start")) and _is_number(segment.get("duration")):  # YouTube
        return segment["start"], _seconds(segment["start"]) + _seconds(segment["duration"])
    return None


def _is_in_a_recording(segment: dict[str, Any], end: Any) -> bool:
    """Elsewhere, "start" and "end" may be an event's dates, or offsets into a text."""
    if "title" in segment:
        return False
    return type(end) is float or (type(end) is int and "speaker" in segment)


def _speaker(segment: dict[str, Any]) -> str:
    speaker = segment.get("speaker")
    return f"Speaker {speaker}" if type(speaker) is int else str(speaker or "")


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float)


def _seconds(value: Any) -> float:
    """Times only tell the pauses, so one that is missing does no harm."""
    return float(value) if _is_number(value) and abs(value) <= sys.float_info.max else 0.0
