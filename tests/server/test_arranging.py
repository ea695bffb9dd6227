"""An edit changes only what it names."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, FLOOD

import nutgraf
from nutgraf import Citance, Cluster, Document
from nutgraf.server.pile import Pile, Work
from nutgraf.server.shelf import File
from nutgraf.server.workbench import summary

FOLDERS = [
    *sorted((DATA / "news").iterdir()),
    DATA / "news",
    DATA / "running",
    DATA / "paper" / "levees.md",
]
FILES = [File.of(Cluster(tuple(nutgraf.read(folder)))) for folder in FOLDERS]
BUDGETS = [{"words": 60}, {"words": 120}, {"sentences": 3}, {"characters": 700}]


def answer(file, options, **work):
    return summary(Work.of({"files": [file.key], "options": options, **work}), [file], None)


@given(st.sampled_from(FILES), st.sampled_from(BUDGETS), st.sampled_from(["brief", "coverage"]), st.data())  # fmt: skip
def test_the_others_stay_in_their_order(file, budget, style, data):
    options = budget | {"style": style}
    first = answer(file, options)
    story = dict(zip(first["marks"], first["stories"], strict=True))
    shuffled = data.draw(st.permutations(first["marks"]))
    stories = [story[mark] for mark in shuffled]
    shown = sorted(shuffled, key=lambda mark: stories.index(story[mark]))  # a story stays together
    assert answer(file, options, shown=shuffled, fill=False)["marks"] == shown
    one = data.draw(st.sampled_from(shown))
    assert answer(file, options, shown=shown, keep=[one], fill=False)["marks"] == shown
    others = [mark for mark in shown if mark != one]
    after = answer(file, options, shown=shown, drop=[one])
    assert [mark for mark in after["marks"] if mark in shown] == others
    assert after["needs"] <= next(iter(budget.values()))


@pytest.mark.parametrize("file", FILES[:4], ids=[folder.name for folder in FOLDERS[:4]])
def test_newcomers_stand_where_the_dropped_sentence_stood(file):
    options = {"words": 100}
    *others, last = answer(file, options)["marks"]
    shown = [last, *others]
    pile = Pile(Work(), [file])
    for place, dropped in enumerate(shown):
        marks = answer(file, options, shown=shown, drop=[dropped])["marks"]
        # One that goes on from its neighbour in the source may have to stay with that.
        followers = [b for a, b in pairwise(marks) if b not in shown and pile.row(a) + 1 == pile.row(b)]  # fmt: skip
        marks = [mark for mark in marks if mark not in followers]
        new = [mark for mark in marks if mark not in shown]
        assert marks == [*shown[:place], *new, *shown[place + 1 :]]


def test_a_newcomer_that_leans_on_a_sentence_follows_it():
    mayor = "Mayor Ilse Brandt toured the flooded streets of Eastwick on Tuesday morning."
    leaning = "She promised grants for the flooded shops of Eastwick."
    file = File.of(Cluster((Document("a", f"{FLOOD[0]} {FLOOD[1]} {mayor} {leaning}"),)))
    marks = Pile(Work(), [file]).marks
    after = answer(file, {"words": 35}, shown=marks[:3], drop=[marks[1]])
    assert after["marks"] == [marks[0], marks[2], marks[3]]


@pytest.mark.parametrize("has_edits", [False, True])
def test_a_drop_brings_no_near_twin(has_edits):
    twin = "On Monday night the Marlow River flooded the whole town of Eastwick."
    file = File.of(Cluster((Document("a", " ".join(FLOOD)), Document("b", f"{twin} {FLOOD[3]}"))))
    first, *others = answer(file, {"words": 40})["marks"]
    after = answer(file, {"words": 40}, drop=[first], shown=others if has_edits else None)
    assert "Marlow" not in after["html"]


def test_a_paper_keeps_its_own_citances_beside_other_files():
    (paper,), citance = nutgraf.read(FOLDERS[-1]), "We use their fibre to monitor canal banks."
    files = [FILES[0], File.of(Cluster((paper,), citances=(Citance("Adler 2029", citance),)))]
    work = {"files": [file.key for file in files], "paper": f"{files[1].key}/0"}
    assert citance in summary(Work.of(work), files, None)["copies"]["text"]
