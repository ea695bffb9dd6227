"""The exports of WhatsApp and Slack: what people wrote, without times and the app's notices."""

import html
import re
from typing import Any

from nutgraf.readers.transcripts.cues import Turn
from nutgraf.text.turns import LOG_LEVELS, are_labelled

# The telephone's language decides how a date and a time are written.
_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?,? "
_PART_OF_DAY = r"(?:[^\W\d][^\d\n\]-]{0,11}?)?"
_MINUTE = rf"{_PART_OF_DAY}\d{{1,2}}[:.]\d\d"
_WHATSAPP_STAMP = re.compile(
    rf"""^[\u200e\u200f]?
         (?: (?P<android>(?-x:{_DATE}{_MINUTE}\s?{_PART_OF_DAY} [-–] ))
           | (?-x:\[{_DATE}{_MINUTE}(?:[:.]\d\d)?\s?{_PART_OF_DAY}\] ) )
         (?: (?P<name>[^:\n"“„«]{{1,60}}):(?:\ |$) )?""",
    re.MULTILINE | re.VERBOSE,
)
_DELETED = (
    "This message was deleted",
    "You deleted this message",
    "Diese Nachricht wurde gelöscht",
    "Du hast diese Nachricht gelöscht",
    "Ce message a été supprimé",
    "Vous avez supprimé ce message",
    "Se eliminó este mensaje",
    "Eliminaste este mensaje",
    "Mensagem apagada",
    "Questo messaggio è stato eliminato",
    "Dit bericht is verwijderd",
    "Bu mesaj silindi",
)
# An iPhone puts a left-to-right mark before the app's own words, in every language.
_WHATSAPP_NOTICE = re.compile(
    rf"""\A\u200e.*
       | \A<[^<>\n]{{1,60}}>$                      # <Media omitted>
       | \A\S+\.\w{{3,4}}\ \([^()\d\n]{{1,30}}\)$  # IMG-0001.jpg (file attached)
       | \A(?-x:{"|".join(_DELETED)}|null|Missed (?:voice|video) call)\.?$
       | \u200e<[^<>\n]*> | \u200e\w+\ omitted$ | <This\ message\ was\ edited>""",
    re.MULTILINE | re.VERBOSE,
)
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")

# The other subtypes are notices, such as "channel_join".
_SLACK_SPEECH = (None, "bot_message", "file_share", "me_message", "thread_broadcast")
_SLACK_REFERENCE = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_SLACK_NOT_PROSE = re.compile(
    r"```.*?```"  # code
    r"|(?<!\S)~[^\s~\d][^~\n]*(?<!\s)~(?!\w)"  # struck-out text
    r"|(?<!\S)(?::(?:[a-z][a-z\d_+-]*|[+-]1):)+"  # emoji
    r"|^&gt; ?",  # the mark of a quotation
    re.DOTALL | re.MULTILINE,
)
_SLACK_EMPHASIS = re.compile(r"(?<![^\s(])([*_`])(?=\S)([^*_`\n]+)(?<=\S)\1(?!\w)")


def whatsapp_turns(text: str) -> list[Turn]:
    """There are none unless the text starts as an export does, and people speak in it."""
    text = text.lstrip().replace("\xa0", " ")
    if not _WHATSAPP_STAMP.match(text):
        return []
    stamps = list(_WHATSAPP_STAMP.finditer(text))
    names = [_DIRECTION_MARKS.sub("", stamp["name"] or "").strip("~ \u202f") for stamp in stamps]
    if not _is_conversation(names):
        return []
    ends = [stamp.start() for stamp in stamps[1:]] + [len(text)]
    turns = []
    for stamp, name, end in zip(stamps, names, ends, strict=True):
        if stamp["android"] and not name:  # a notice, such as that someone joined
            continue
        said = _WHATSAPP_NOTICE.sub("", _paragraphs(text[stamp.end() : end]))
        turns.append(Turn(name, _paragraphs(_DIRECTION_MARKS.sub("", said))))
    return turns


def _is_conversation(names: list[str]) -> bool:
    """A log or a diary also has a time on each line. In a small group, many lines are notices."""
    if not LOG_LEVELS.isdisjoint(name.upper() for name in names):
        return False
    named = [name for name in names if name]
    return are_labelled(names) or (len(set(named)) > 1 and len(named) >= len(names) / 3)


def slack_turns(value: Any) -> list[Turn]:
    """Those of a day's file in an export, or of the API's answer. Other JSON has none."""
    messages = value.get("messages") if isinstance(value, dict) else value
    if not (isinstance(messages, list) and all(map(_is_slack_record, messages))):
        return []
    if not any(message.get("type") == "message" and "user" in message for message in messages):
        return []
    names = {str(message.get("user")): name for message in messages if (name := _name(message))}
    turns = []
    for message in sorted(messages, key=lambda message: message["ts"]):
        user = str(message.get("user") or "")
        is_speech = message.get("subtype") in _SLACK_SPEECH
        said = _without_markup(str(message.get("text") or ""), names) if is_speech else ""
        turns.append(Turn(_name(message) or names.get(user, user), _paragraphs(said)))
    return turns


def _is_slack_record(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("ts"), str)


def _name(message: dict[str, Any]) -> str:
    profile = message.get("user_profile")
    if not isinstance(profile, dict):
        profile = {}
    return str(profile.get("real_name") or profile.get("name") or message.get("username") or "")


def _without_markup(text: str, names: dict[str, str]) -> str:
    def shown(reference: re.Match[str]) -> str:
        target, label = reference.groups()
        if target.startswith("@"):
            return str(names.get(target[1:]) or label or target)
        if target.startswith("#"):
            return f"#{label}" if label else str(target)
        if target.startswith("!"):  # <!here>
            return str(label or f"@{target[1:]}")
        return str(label or target)

    text = _SLACK_EMPHASIS.sub(r"\2", _SLACK_NOT_PROSE.sub("", text))
    return html.unescape(_SLACK_REFERENCE.sub(shown, text))


def _paragraphs(message: str) -> str:
    """In a chat a line break is never a wrap, and often stands for a full stop."""
    lines = (" ".join(line.split()) for line in message.splitlines())
    return "\n\n".join(line for line in lines if line)
