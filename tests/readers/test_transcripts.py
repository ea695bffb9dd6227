"""A meeting gives the same turns, whichever program saved it."""

import json

import docx
import pytest
from support import FLOOD

import nutgraf

CUES = [
    ("Dana Whitlock", "We agreed to move the launch"),
    ("Dana Whitlock", "to the ninth of April."),
    ("Omar Reyl", "The plan is this: two more people."),
    ("Dana Whitlock", "Then it is settled."),
]
SAID = [("Dana Whitlock", "We agreed to move the launch to the ninth of April."), *CUES[2:]]


def written(form):
    return "".join(
        form.format(n=n + 1, start=f"00:00:0{n}", end=f"00:00:0{n + 1}", name=name, text=text)
        for n, (name, text) in enumerate(CUES)
    )


def said(path):
    documents = nutgraf.read(path)
    sentences = nutgraf.summarize(documents).sentences
    assert all(documents[0].text[s.start : s.end] == s.text for s in sentences)
    return [(sentence.speaker, sentence.text) for sentence in sentences]


LAYOUTS = [
    "{start}.0 --> {end}.0\n{name}\n{text}\n",
    "{name}   0:0{n}\n{text}\n\n",
    "[{name}] {start}\n{text}\n\n",
    "{start} {name}: {text}\n",
    "[{start}.000 --> {end}.000]  {name}: {text}\n",
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.vtt", "WEBVTT\n\n" + written("{n}\n{start}.000 --> {end}.000\n{name}: {text}\n\n")),
        ("a.vtt", "WEBVTT\n\n" + written("{start}.000 --> {end}.000\n<v {name}>{text}</v>\n\n")),
        ("a.srt", written("{n}\n{start},000 --> {end},000\n{name}: {text}\n\n")),
        *(("a.txt", written(layout)) for layout in LAYOUTS),
    ],
    ids=range(8),
)
def test_text_and_subtitles(save, name, content, newline):
    assert said(save(name, content.replace("\n", newline).encode())) == SAID


@pytest.mark.parametrize("layout", LAYOUTS[:2], ids=range(2))
def test_word(tmp_path, layout):
    document = docx.Document()
    for paragraph in written(layout.strip() + "|").split("|"):
        document.add_paragraph(paragraph)
    document.save(tmp_path / "a.docx")
    assert said(tmp_path / "a.docx") == SAID


def test_json(save):
    segments = [{"start": n, "end": n + 1, "speaker": s, "text": f" {t}"} for n, (s, t) in enumerate(CUES)]  # fmt: skip
    assert said(save("a.json", json.dumps({"text": "All of it.", "segments": segments}))) == SAID


def test_paragraphs_with_names_are_turns_without_any_times(save):
    turns = [*SAID, *zip(["Omar Reyl", "Ann", "Omar Reyl"], FLOOD, strict=False)]
    assert said(save("a.txt", "\n\n".join(f"{name}: {text}" for name, text in turns))) == turns


@pytest.mark.parametrize(
    "text",
    [
        "09:00 Doors open: coffee is served.\n10:00 First talk: levees leak.\n11:00 Lunch: bring your own.",
        "\n\n".join(f"Myth: Flu comes {n} ways.\n\nFact: It has {n} signs." for n in range(4)),
        "".join(f"10:00:0{n} INFO: Pump {n} has started.\n" for n in range(8)),
        "".join(f"John  {n + 3}:16\nThe river rose {n} feet.\n\n" for n in range(4)),
        "\n\n".join(f"Step {n}: The crew moved {n} sandbags." for n in range(8)),
        "\n\n".join(f"The mayor then said: We have {n} boats." for n in range(8)),
    ],
)
def test_an_agenda_or_a_list_is_no_transcript(save, text):
    (document,) = nutgraf.read(save("a.txt", text))
    assert document.text == text
    assert {speaker for speaker, _ in said(save("a.txt", text))} == {None}


def test_the_speaker_is_in_the_credit(run, save):
    path = save("a.txt", written(LAYOUTS[3]))
    for form in ("markdown", "html"):
        assert "Omar Reyl, " in run("summarize", path, "--format", form).out


def test_where_every_cue_has_a_label_any_label_is_a_name(save):
    content = "WEBVTT\n\n" + written("{start}.000 --> {end}.000\n{name}: {text}\n\n")
    assert (
        said(save("a.vtt", content.replace("Omar Reyl", "the back room")))[1][0] == "the back room"
    )
