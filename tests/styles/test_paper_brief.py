"""A paper's brief, and the roles of citances. The citances here are not among those fitted to."""

import json
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA

import nutgraf
from nutgraf import Citance, Document
from nutgraf.candidates.reasons import Reason
from nutgraf.candidates.rules import find_faults
from nutgraf.request.request import Request
from nutgraf.types.summary import ROLE_HEADINGS

LEVEES, CITING = DATA / "paper" / "levees.md", DATA / "paper" / "citing"
ROLES = {
    "Vale and Orrin (2027) showed that buried fibre can reveal erosion inside a river levee.": "description",
    "Vale and Orrin (2027) proposed a classifier that tells moving sand from traffic and rain.": "description",
    "We use the recordings of Vale and Orrin (2027) to train a detector for canal banks.": "use",
    "Strain was measured as described by Vale and Orrin (2027), with a gauge of four metres.": "use",
    "Our radar outperforms the detector of Vale and Orrin (2027) on every dike that we tested.": "comparison",
    "Our estimates are consistent with those of Vale and Orrin (2027) for sandy ground.": "comparison",
    "The system of Vale and Orrin (2027) is cheap, but it fails in frozen soil and cannot find slow leaks.": "limit",
}
CRITICISM = list(ROLES)[-1]
TELLING_USE = "We use the labelled recordings of Vale and Orrin (2027), which hold 400 hours of seepage, traffic and pump noise, to train a detector for canal banks."
TELLING_COMPARISON = "Our radar outperforms the acoustic classifier of Vale and Orrin (2027), which uses spectral features of buried fibre and found only 61% of the leaks in clay levees."
ROUTINE = [
    "Vale and Orrin (2027) detected internal erosion with unused telecommunication fibre.",
    "Vale and Orrin (2027) showed that unused telecommunication fibre detects internal erosion early.",
    "Internal erosion can be detected with unused telecommunication fibre (Vale and Orrin, 2027).",
    "Vale and Orrin (2027) were the first to detect internal erosion on unused telecommunication fibre.",
]


@pytest.fixture(scope="module")
def paper():
    return nutgraf.read(LEVEES)[0]


def from_each(texts):
    return [Citance(f"paper {number}", text) for number, text in enumerate(texts)]


def heard(summary):
    return {s.document for s in summary.sentences if s.citance is not None}


def test_each_citance_is_listed_with_its_role(paper):
    summary = nutgraf.summarize(paper, citances=ROLES)
    assert {citance.text: citance.role for citance in summary.citances} == ROLES


def test_the_role_is_that_of_this_papers_citation(paper):
    text = "Hask et al. [1] surveyed the failures of old levees and named their causes in detail; the survey [2] is slow and cannot find leaks."
    roles = [
        nutgraf.summarize(paper, citances=[Citance("a", text, cites_at=text.index(mark))]).citances[0].role
        for mark in ("[1]", "[2]")
    ]  # fmt: skip
    assert roles == ["description", "limit"]


def test_the_paper_speaks_and_then_the_field(paper):
    citances = from_each([TELLING[1], TELLING_USE, TELLING_COMPARISON, *ROLES])
    summary = nutgraf.summarize(paper, citances=citances, check=True)
    roles = [role for role, _ in groupby(s.role for s in summary.sentences)]
    assert roles == list(ROLE_HEADINGS)
    by_role = {
        role: " ".join(s.text for s in summary.sentences if s.role == role) for role in roles
    }
    assert "levees fail from within" in by_role["problem"]
    assert "We present a method" in by_role["method"]
    assert "23 of 25 leaks" in by_role["result"]
    assert summary.objective.value >= 0.98 * summary.objective.bound


def test_a_common_point_is_said_once_and_a_criticism_is_heard(paper):
    summary = nutgraf.summarize(paper, citances=from_each([*ROUTINE, CRITICISM]), words=150)
    cited = [s for s in summary.sentences if s.citance is not None]
    assert [(s.role, s.citing_papers) for s in cited] == [("description", 4), ("limit", 1)]
    assert summary.attribution(cited[0]).endswith("; 3 more make this point")


def test_one_paper_that_repeats_itself_counts_once(paper):
    summary = nutgraf.summarize(paper, citances=[Citance("a", text) for text in ROUTINE])
    assert [s.citing_papers for s in summary.sentences if s.citance is not None] == [1]


DETAILS = [
    "Vale and Orrin (2027) train the classifier on spectrograms of sand boils in a flume, which lets the fibre tell erosion from passing barges and rain.",
    "Vale and Orrin (2027) showed that burying the cable at the landward toe of the levee doubles the signal, because seepage surfaces there first.",
]  # fmt: skip


def test_a_citing_paper_may_make_two_useful_points_beside_three_voices(paper):
    dull = [f"{what} is known (Vale and Orrin, 2027)." for what in ("Seepage", "Noise", "Piping")]
    citances = [*(Citance("thorough", text) for text in DETAILS), *from_each(dull)]
    summary = nutgraf.summarize(paper, citances=citances, words=250)
    assert all(text in summary.text for text in DETAILS)
    assert len(heard(summary)) == 3


@pytest.mark.parametrize(
    ("opening", "is_quoted"),
    [
        ("He et al. (2027) showed that", True),
        ("It was shown by Vale and Orrin (2027) that", True),
        ("He showed in Vale and Orrin (2027) that", False),
    ],
)
def test_a_citance_may_open_with_what_only_looks_like_a_pronoun(paper, opening, is_quoted):
    text = f"{opening} burying the cable at the landward toe of the levee doubles the signal."
    summary = nutgraf.summarize(paper, citances=from_each([text, *list(ROLES)[:2]]), words=250)
    assert (text in summary.text) == is_quoted


@pytest.mark.parametrize(
    "stray",
    [
        "We would also like to thank the wardens of the levee for helpful discussions of erosion.",
        "In Proceedings of the Meeting on Erosion in Levees, pages 189-196.",
    ],
)
def test_end_matter_in_an_abstract_is_set_aside(stray):
    text = f"We present a buried fibre that hears erosion in levees. {stray}"
    analysis = nutgraf.analyze(nutgraf.Document("a", text), citances=from_each(ROLES))
    faults = find_faults(Request.of(words=100).corpus(analysis), [0, 1])
    assert not faults[0]
    assert Reason.DEBRIS in [fault.reason for fault in faults[1]]


def test_a_talkative_paper_does_not_drown_the_others(paper):
    dull = ["Fibre has been laid in some levees (Vale and Orrin, 2027).", "Sand is noisy under pressure (Vale and Orrin, 2027)."]  # fmt: skip
    citances = [*(Citance("talkative", text) for text in ROLES), *from_each(dull)]
    assert len(heard(nutgraf.summarize(paper, citances=citances))) == 3


def test_a_citance_is_listed_once_however_it_is_spaced_or_numbered(paper):
    copies = [
        "Buried fibre can hear a levee leak [3].",
        "Buried  fibre can hear a le-\nvee leak [12].",
    ]
    summary = nutgraf.summarize(paper, citances=[*copies, CRITICISM])
    assert [citance.text for citance in summary.citances] == [copies[0], CRITICISM]
    assert [s.citance for s in summary.sentences if s.text == CRITICISM] == [1]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[3] designed a detector that hears internal erosion in levees.", "dangling-opening"),
        ("In [3], a detector was designed that hears erosion in levees.", "dangling-opening"),
        ("Vale and Orrin (2027) were the first to apply this method to levees.", "dangling-reference"),
        ("Keywords: levees, internal erosion, optical fibre, acoustic sensing [3].", "debris"),
        ("Acoustic baselines We train the detector of Vale and Orrin (2027) on sand.", "debris"),
    ],
)  # fmt: skip
def test_a_citance_that_cannot_stand_alone_is_set_aside(paper, text, reason):
    summary = nutgraf.summarize(paper, citances=[Citance("x", text), *from_each(ROUTINE[:1])])
    assert [r.reason for r in summary.rejected if r.document == "x"] == [reason]


def test_the_labels_of_a_structured_abstract_are_left_out():
    said = [
        "Night shifts are a major cause of errors in hospitals.",
        "We randomly assigned 412 nurses to a nap or to their usual break.",
        "Naps reduced dosing errors by 31% over six months.",
    ]
    abstract = f"BACKGROUND: {said[0]} Materials and methods: {said[1]} Results: {said[2]}"
    document = Document.from_sections("p", [("Abstract", abstract, 1)])
    summary = nutgraf.summarize(document, citances=())
    assert [(s.role, s.text) for s in summary.sentences] == [
        *zip(ROLE_HEADINGS, said, strict=False)
    ]
    assert [abstract[s.start : s.end] for s in summary.sentences] == said


def test_what_the_user_keeps_comes_before_the_quotas(paper):
    citances = [*(Citance("one", text) for text in ROUTINE), *from_each(ROLES)]
    summary = nutgraf.summarize(paper, citances=citances, keep=ROUTINE[:2], drop="23 of 25")
    assert set(ROUTINE[:2]) <= set(summary.text.splitlines())
    assert "23 of 25" not in summary.text
    assert len(heard(summary)) >= 3


def test_the_formats_show_roles_and_names(run):
    command = ("paper", LEVEES, "--cited-by", CITING)
    record = json.loads(run(*command, "--format", "json").out)
    assert {c["source"] for c in record["citances"]} == {
        "Adler and Nwosu 2029",
        "Sousa 2030",
        "Kimura and Dahl",  # it has no year
    }
    for sentence in record["sentences"]:
        if sentence["citance"] is not None:
            listed = record["citances"][sentence["citance"]]
            assert listed.pop("self_citation") is False
            assert all(listed[key] == sentence[key] for key in listed)
    cited = [s for s in record["sentences"] if s["citance"] is not None]
    claims = [ROLE_HEADINGS[s["role"]] if s["sure_of_role"] else "What others say" for s in cited]
    headings = ["In its own words", *dict.fromkeys(claims)]
    assert len(headings) > 2
    markdown = run(*command, "--format", "markdown").out.splitlines()
    assert [line[4:] for line in markdown if line.startswith("### ")] == headings
    page = run(*command, "--format", "html").out
    assert all(f">{heading}</h3>" in page for heading in headings)
    assert run(*command).out == record["summary"] + "\n"


def test_a_terminal_shows_the_headings(run, monkeypatch):
    monkeypatch.setattr("nutgraf.cli.showing.is_terminal", lambda output: True)
    lines = [line.strip() for line in run("paper", LEVEES, "--cited-by", CITING).out.splitlines()]
    assert lines[0] == "In its own words"
    assert "What others say" in lines
    assert "The limits that others found" not in lines  # no guess of a limit is sure enough


def test_news_has_no_roles():
    record = nutgraf.summarize(nutgraf.read(DATA / "news" / "ferry")).to_dict()
    assert "citances" not in record
    assert "role" not in record["sentences"][0]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    citances=st.lists(
        st.builds(Citance, st.sampled_from("abcd"), st.sampled_from([*ROLES, *ROUTINE]) | st.text(max_size=30)),
        max_size=10,
    ),
    words=st.integers(30, 700),
    style=st.sampled_from(["brief", "coverage"]),
)  # fmt: skip
def test_any_citances_and_budget_keep_the_promises(paper, citances, words, style):
    summary = nutgraf.summarize(paper, citances=citances, words=words, style=style)
    assert 0 < summary.words <= words
    assert len({c.text for c in summary.citances}) == len(summary.citances)
    places = [list(ROLE_HEADINGS).index(s.role) for s in summary.sentences]
    for sentence, place in zip(summary.sentences, places, strict=True):
        assert (sentence.citance is None) == (place < 3)
        assert place < 3 or sentence.text in summary.citances[sentence.citance].text
    assert style == "coverage" or not summary.citances or places == sorted(places)


SAY_NOTHING = [
    "In the next subsections we will shortly describe the method of Vale and Orrin (2027).",
    "We follow Vale and Orrin (2027) in our second experiment on the northern site.",
    "For more details the reader is referred to Vale and Orrin (2027).",
    "There is a large literature on the subject, including Vale and Orrin (2027).",
    "Our work is most closely related to that of Vale and Orrin (2027).",
]
TELLING = [
    "Vale and Orrin (2027) trained their classifier on spectral features of flume recordings, and showed that it transfers to real levees without retraining.",
    "Vale and Orrin (2027) showed that seepage under a levee makes a sound between 200 and 800 hertz days before a sand boil appears.",
    CRITICISM,
]


def test_citances_that_tell_nothing_are_left_out_though_there_is_room(paper):
    summary = nutgraf.summarize(paper, citances=from_each([*SAY_NOTHING, *TELLING]))
    assert {s.text for s in summary.sentences if s.citance is not None} == set(TELLING)
    assert summary.words < 220


def test_what_only_stands_beside_the_citation_is_left_out(paper):
    beside = "A temperature cable was shown to miss 40% of leaks in clay levees, whereas acoustic fibre detects seepage and erosion under the foundation at night."
    citances = from_each([f"{TELLING[0]} {beside}", *TELLING[1:]])
    analysis = nutgraf.analyze(paper, citances=citances)
    useful = {analysis.sentences.text(row) for row in analysis.usefulness.nonzero()[0]}
    assert useful == set(TELLING)
    summary = nutgraf.summarize(analysis)
    assert TELLING[0] in summary.text
    assert beside not in summary.text


def test_three_of_five_papers_are_heard_though_they_say_little(paper):
    assert len(heard(nutgraf.summarize(paper, citances=from_each(SAY_NOTHING)))) == 3


def test_a_citance_counts_for_one_point_alone(paper):
    quoted = [
        "Vale and Orrin (2027) measured strain with telecommunication cable.",
        "Vale and Orrin (2027) classified seepage from acoustic spectra.",
    ]
    both = "Vale and Orrin (2027) measured strain with telecommunication cable and classified seepage from acoustic spectra."
    citances = from_each([*quoted, both])
    summary = nutgraf.summarize(paper, citances=citances, keep=quoted, drop=both)
    assert sorted(s.same_point for s in summary.sentences if s.citance is not None) == [(), (2,)]


def test_what_others_say_opens_with_their_count(paper):
    uses = [f"We use the recordings of Vale and Orrin (2027) to train our {name} detector." for name in ("canal", "dam", "dike", "weir", "lock", "quay")]  # fmt: skip
    citances = [Citance(f"p{n}", text, name=f"Adler {2028 + n}") for n, text in enumerate(uses)]
    citances += [
        Citance("p0", ROUTINE[0], name="Adler 2028"),
        Citance("own", ROUTINE[1], name="Vale 2040", self_citation=True),
    ]
    summary = nutgraf.summarize(paper, citances=citances)
    counts = summary.to_dict()["cited"]
    assert (counts["papers"], counts["first_year"], counts["last_year"]) == (6, 2028, 2033)
    assert 3 <= counts["using_or_comparing"] <= 6
    first = next(n for n, s in enumerate(summary.sentences) if s.citance is not None)
    notes = summary.heading_notes()
    assert notes.pop(first).startswith("Cited by at least 6 papers, from 2028 to 2033. At least ")
    assert not any(notes)
    assert "Cited by" not in summary.text


@pytest.mark.parametrize(
    ("citances", "line"),
    [
        (ROUTINE, "From 4 citances."),
        ([Citance("list.txt", text) for text in ROUTINE], "From 4 citances."),
        (from_each(ROUTINE), "Cited by at least 4 papers."),
        (
            [
                Citance("Li et al. 2031 (2)", ROUTINE[0]),
                Citance("b", ROUTINE[1], name="The flood of 1953", title="The flood of 1953"),
            ],
            "Cited by at least 2 papers, 1 of them in 2031.",
        ),
    ],
)
def test_the_count_claims_only_what_is_known(paper, citances, line):
    assert str(nutgraf.summarize(paper, citances=citances).cited) == line


def test_every_format_has_the_count(run, monkeypatch):
    command = ("paper", LEVEES, "--cited-by", CITING)
    line = "Cited by at least 3 papers, 2 of them from 2029 to 2030."
    assert line in run(*command).err
    for form in ("markdown", "html"):
        assert line in run(*command, "--format", form).out
    monkeypatch.setattr("nutgraf.cli.showing.is_terminal", lambda output: True)
    assert "Cited by at least 3 papers" in run(*command).out


def test_the_name_of_a_discovery_is_told():
    named = "The beetle, named Tessel's borer, differs from all known members of its genus."
    abstract = [
        "Willows protect levees, but many stands are dying for unknown reasons.",
        "Here we surveyed 86 stands along the Marlow River for pests and disease.",
        "We found larvae in 40% of the dying stands, compared with 2% of the healthy ones.",
        "Specimens were reared in the laboratory over two winters.",
        named,
        "Our results show that infested trees lost 60% of their roots within three years.",
        "Burrows were deepest on the landward side of each levee that was visited.",
        "Samples of bark from every stand have been deposited in the county museum.",
    ]
    document = Document.from_sections("p", [("Abstract", " ".join(abstract), 1)])
    summary = nutgraf.summarize(document, citances=(), words=80)
    assert named in summary.text
    assert "40%" in summary.text
