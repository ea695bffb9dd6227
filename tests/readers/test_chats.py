"""Chat exports and timed segments are read as what people said."""

import json

import pytest

import nutgraf
from nutgraf.types.documents import Transcript

HALL = "Is the hall booked"
YARD = "No, the fair is in the yard: bring chairs"


def turns(path):
    (document,) = nutgraf.read(path)
    return [(turn.heading, document.text[turn.start : turn.end]) for turn in document.turns]


@pytest.mark.parametrize(
    "stamp",
    [
        "6/10/31, 9:10 AM - ",
        "6/10/31, 9:10\u202fPM - ",
        "10.06.31, 09:10 - ",
        "10/06/2031 09:10 - ",
        "10/6/31, 9:10 p. m. - ",
        "2031-06-10 09.10 - ",
        "2031/6/10 下午9:10 - ",
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_whatsapp_on_android(save, stamp, end):
    lines = [
        "Messages and calls are end-to-end encrypted.",
        'Mara changed the subject to "Fair: June"',
        f"Mara: {HALL}",
        "Mara: <Medien ausgeschlossen>",
        f"+44 7700 900123: {YARD}{end}and tables <This message was edited>",
        "Mara: This message was deleted",
        f"Mara: IMG-20310610-WA0001.jpg (file attached){end}The yard",
    ]
    path = save("chat.txt", "".join(stamp + line + end for line in lines).encode())
    assert turns(path) == [
        ("Mara", HALL),
        ("+44 7700 900123", f"{YARD}\n\nand tables"),
        ("Mara", "The yard"),
    ]


@pytest.mark.parametrize("stamp", ["[6/10/31, 9:10:05\u202fAM] ", "[10.06.31, 09:10:05] "])
def test_whatsapp_on_an_iphone(save, stamp):
    text = (
        f"{stamp}Fair: \u200eNachrichten und Anrufe sind verschlüsselt.\n"
        f"{stamp}Mara: {HALL}\n"
        f"\u200e{stamp}Mara: \u200eimage omitted\n"
        f"\u200e{stamp}~\u202fTobin: {YARD} \u200e<attached: 0001-PHOTO.jpg>\n"
    )
    assert turns(save("_chat.txt", text.encode())) == [("Mara", HALL), ("Tobin", YARD)]


@pytest.mark.parametrize(
    "lines",
    [
        ["INFO: The pump started.", "ERROR: The pump stopped.", "INFO: The pump started."],
        ["We left the harbour.", "Wind: north.", "We saw the island.", "We landed."],
    ],
)
def test_a_log_or_a_diary_is_no_chat(save, lines):
    text = "".join(f"10/06/2031, 09:10 - {line}\n" for line in lines)
    assert nutgraf.read(save("log.txt", text))[0].text == text


def test_slack(save):
    said = "*Note* <!here>: <@U2> put R&amp;D in <#C1|plans> :tada:\n~Monday~ <https://a.example|Friday>"
    messages = [
        {
            "ts": "3.0",
            "user": "U2",
            "text": "Yes, at 10:30:15",
            "user_profile": {"real_name": "Ann"},
        },
        {"ts": "1.0", "user": "U2", "text": "<@U2> has joined", "subtype": "channel_join"},
        {"ts": "2.0", "user": "U1", "text": said},
    ]
    messages = [{"type": "message", **message} for message in messages]
    for value in (messages, {"ok": True, "messages": messages}):
        assert turns(save("day.json", json.dumps(value))) == [
            ("U1", "Note @here: Ann put R&D in #plans\n\nFriday"),
            ("Ann", "Yes, at 10:30:15"),
        ]


@pytest.mark.parametrize(
    ("wrap", "times"),
    [
        (lambda s: {"transcription": s}, lambda n: {"offsets": {"from": n, "to": n + 1}}),
        (lambda s: {"text": "x", "chunks": s}, lambda n: {"timestamp": [n, None]}),
        (lambda s: {"utterances": s}, lambda n: {"start": n, "end": n + 1, "speaker": 0}),
        (lambda s: {"results": {"utterances": s}}, lambda n: {"start": n + 0.1, "end": n + 1.0}),
        (lambda s: {"segments": s}, lambda n: {"startTime": n, "endTime": n + 1}),
        (lambda s: {"segments": s}, lambda n: {"start": 10**400, "end": n}),
        (lambda s: s, lambda n: {"start": n, "duration": 1}),
    ],
)
def test_timed_segments_are_one_text(save, wrap, times):
    pieces = [" The old stone", " bridge will close."]
    value = wrap([{"text": text, **times(number)} for number, text in enumerate(pieces)])
    (document,) = nutgraf.read(save("talk.json", json.dumps(value)))
    assert isinstance(document, Transcript)
    assert document.text == "The old stone bridge will close."


@pytest.mark.parametrize(
    "fields", [{"start": 0, "end": 40}, {"title": "Talk", "start": 9.5, "duration": 1}]
)
def test_passages_and_events_are_no_segments(save, fields):
    rows = [{"text": "The old stone bridge will close in May.", **fields}] * 2
    assert len(nutgraf.read(save("rows.json", json.dumps({"chunks": rows})))) == 2
