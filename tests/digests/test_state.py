"""The state file of `digest`: what it remembers, and that it loses nothing."""

import dataclasses
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from support import CASES, COMMAND, DATA, FERRY, FLOOD, ROOT

import nutgraf
from nutgraf import Document

MONDAY, TUESDAY = DATA / "feeds/monday", DATA / "feeds/tuesday"
NOW = "2031-03-11"


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state.db"


@pytest.fixture
def morning(state):
    def morning(documents, now=NOW, **options):
        read = nutgraf.read(documents) if documents in (MONDAY, TUESDAY) else documents
        return nutgraf.digest(read, state=state, now=now, **options)

    return morning


def statuses(stories):
    return [story.status for story in stories]


def test_two_mornings(morning):
    flood, library = morning(MONDAY)
    assert statuses([flood, library]) == ["new", "new"]
    second = morning(TUESDAY)
    assert statuses(second) == ["updated", "new", "unchanged"]
    assert (second[0].story, second[2].story) == (flood.story, library.story)
    assert (second[2].headline, second[2].summary.text) == (library.headline, "")
    assert [story.earlier for story in second] == [flood.headline, None, None]
    assert "1,200 people" in second[0].summary.text
    third = morning(TUESDAY)
    assert statuses(third) == ["unchanged"] * 3
    assert {story.story for story in third} == {story.story for story in second}


def test_an_unchanged_story_takes_one_line(run, state):
    arguments = "digest", DATA / "news", "--state", state
    assert run(*arguments).status == 0
    assert len(run(*arguments).out.splitlines()) == 4
    assert len(run(*arguments, "--format", "markdown").out.splitlines()) == 6


def test_a_story_told_day_by_day_repeats_nothing(morning):
    stories = [morning([article], words=400)[0] for article in nutgraf.read(FERRY)]
    assert statuses(stories) == ["new"] + ["updated"] * 4
    assert len({story.story for story in stories}) == 1
    told = [sentence.text for story in stories for sentence in story.summary.sentences]
    assert len(set(told)) == len(told)


@pytest.mark.parametrize("same", ["id", "url"])
def test_an_edit_is_news_and_a_copy_is_not(morning, same):
    article = Document("a", " ".join(FLOOD), url="https://a.example/1")
    (first,) = morning([article])
    assert statuses(morning([Document("copy", article.text)])) == ["unchanged"]
    (retitled,) = morning([Document("retitled", article.text, "Eastwick declares an emergency")])
    assert (retitled.status, retitled.headline) == ("updated", "Eastwick declares an emergency")
    edited = dataclasses.replace(article, text=article.text.replace("school gym", "school hall"))
    edited = dataclasses.replace(edited, **({"url": None} if same == "id" else {"id": "b"}))
    (second,) = morning([edited])
    assert (second.story, second.status) == (first.story, "updated")
    assert second.summary.text == FLOOD[2].replace("school gym", "school hall")


def test_an_id_that_comes_again_for_another_article_is_no_edit(morning):
    (first,) = morning([Document("1", " ".join(FLOOD))])
    (second,) = morning([Document("1", "Ines Varkey won the national chess championship.")])
    assert second.status == "new"
    assert second.story != first.story


def test_a_change_is_told_once_and_a_late_stale_report_is_no_change(morning):
    def report(name, day, count, more=""):
        text = f"The Tarn River flood has killed {count} people in the town of Marlow. {more}"
        return [Document(name, text, date=f"2031-03-0{day}")]

    morning(report("a", 1, 300))
    assert len(morning(report("b", 3, 900))[0].changes) == 1
    (story,) = morning(report("c", 4, 900, "The army is bringing in drinking water."))
    assert (story.changes, story.summary.text) == ((), "The army is bringing in drinking water.")
    (late,) = morning(report("late", 2, 500))
    assert (late.changes, late.summary.text) == ((), "")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Monday", "Friday"),
        ("$5", "€5"),
        ("Elmby beat Norvik", "Norvik beat Elmby"),
        ("won", "lost"),
    ],
)
def test_the_least_edit_is_news_and_so_is_its_undoing(morning, old, new):
    first = "Elmby beat Norvik on Monday and won a prize of $5 million."
    morning([Document("a", first)])
    for text in (first.replace(old, new), first):
        assert morning([Document("a", text)])[0].summary.text == text
    assert statuses(morning([Document("a", first), Document("b", first.replace(old, new))])) == [
        "unchanged"
    ]


@pytest.mark.parametrize("later", [{"id": "a", "published": "2031-03-03T08:00"}, {"id": "undated"}])
def test_news_whose_date_does_not_look_later(morning, later):
    toll = "{} people died in a fire at the Harlow paper mill in Elmby.".format
    morning([Document(n, toll(count), published=f"2031-03-03T{time}") for n, count, time in (("a", "Three", "08:00"), ("b", "Five", "14:00"))])  # fmt: skip
    (story,) = morning([Document(text=toll("Nine"), **later)])
    assert (story.summary.text, story.changes[0][0].text) == (toll("Nine"), toll("Five"))


def test_news_in_the_title_alone(morning):
    morning([Document("a", FLOOD[0], "Flood kills 3")])
    (story,) = morning([Document("a", FLOOD[0], "Flood kills 7")])
    assert (story.status, story.headline) == ("updated", "Flood kills 7")
    assert statuses(morning([Document("a", FLOOD[0], "Flood kills 7")])) == ["unchanged"]


def test_a_second_fire_is_a_new_story(morning):
    text = "A fire destroyed a {} in Eastwick on Monday night. Firefighters fought the blaze for hours."
    morning([Document("a", text.format("bakery"), date="2031-02-10")])
    assert statuses(morning([Document("b", text.format("warehouse"), date=NOW)])) == ["new"]


def test_an_update_names_the_client_even_in_a_sentence_that_was_read(morning):
    morning([Document("a", " ".join(FLOOD[:3]))], mention="Marlow River")
    later = [Document("b", " ".join(FLOOD[1:4]))]
    assert morning(later, mention="Marlow River")[0].summary.text == f"{FLOOD[0]}\n{FLOOD[3]}"


def test_what_was_left_out_stays_news(morning):
    assert len(morning(MONDAY, mention="Marlow")) == 1
    digest = morning(TUESDAY, top=1)
    assert (statuses(digest), digest.left_out) == (["updated"], 2)
    assert statuses(morning(TUESDAY)) == ["new", "new", "unchanged"]


def test_expiry(morning, state):
    pile = nutgraf.read(DATA / "news")
    morning(pile, now="2031-01-01")
    size = state.stat().st_size
    for now in ("2031-01-30", "2031-02-28"):  # each sight of an article starts its time again
        assert set(statuses(morning(pile, now=now))) == {"unchanged"}
    assert set(statuses(morning(pile, now="2040-01-01", expire=0, preview=True))) == {"unchanged"}
    assert set(statuses(morning(pile, now="2031-03-03", expire=2, preview=True))) == {"new"}
    morning(MONDAY, now="2031-04-01")
    assert state.stat().st_size < size
    assert set(statuses(morning(pile, now="2031-04-02"))) == {"new"}


def test_a_preview_records_nothing(morning, state):
    previewed = morning(MONDAY, preview=True)
    assert not state.exists()
    assert morning(MONDAY) == previewed
    before = state.read_bytes()
    assert morning(TUESDAY, preview=True) == morning(TUESDAY, preview=True)
    assert state.read_bytes() == before


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(statement).fetchall()


def test_a_file_that_is_not_ours_or_too_new_is_refused_untouched(run, morning, state, save):
    morning(MONDAY)
    damaged = save("damaged.db", state.read_bytes()[:5000])
    sql(state, "PRAGMA user_version = 3")
    sql(foreign := save("foreign.db", b""), "CREATE TABLE stories (id)")
    for path, cause in (
        (state, "format 3"),
        (foreign, "not a nutgraf state"),
        (save("notes.txt", " ".join(FLOOD)), "not a nutgraf state"),
        (save("short.txt", "a"), "not a nutgraf state"),
        (damaged, "malformed"),
    ):
        before = path.read_bytes()
        assert run("digest", TUESDAY, "--state", path).refused(path, cause)
        assert path.read_bytes() == before
    assert run("digest", TUESDAY, "--state", state.parent).refused(state.parent)
    assert run("digest", TUESDAY, "--state", state.parent / "no/a.db").refused("a.db")
    both = state.parent / "both"
    assert run("digest", TUESDAY, "--state", both, "-o", both).refused("state", status=2)


KILLED = """
import os, signal, sys
import nutgraf.cli, nutgraf.digests.digest, nutgraf.digests.state as state
command = sys.modules["nutgraf.cli.digest"]

def then_die(owner, name):
    function = getattr(owner, name)
    def dying(*arguments):
        if name == "record":  # with no room in memory, SQLite writes into the file itself
            arguments[0]._database.execute("PRAGMA cache_size = 1")
        function(*arguments)
        os.kill(os.getpid(), signal.SIGKILL)
    setattr(owner, name, dying)

points = [(state.State, "forget"), (state.State, "record"), (command, "_rendered"), (command, "write")]
for number, point in enumerate(points):
    if not os.fork():
        then_die(*point)
        nutgraf.cli.main(["digest", *sys.argv[1:], "--state", f"{number}.db"])
    assert os.WTERMSIG(os.wait()[1]) == signal.SIGKILL
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
@pytest.mark.parametrize("is_first_run", [True, False])
def test_a_killed_run_loses_no_news(morning, state, tmp_path, is_first_run):
    files = [tmp_path / f"{number}.db" for number in range(4)]
    if not is_first_run:
        morning(MONDAY)
        for file in files:
            shutil.copy(state, file)
    pile = nutgraf.read(TUESDAY, DATA / "news")
    expected = morning(pile)
    program = [sys.executable, "-c", KILLED, TUESDAY, DATA / "news", "--now", NOW]
    subprocess.run(program, cwd=tmp_path, check=True, stdout=subprocess.DEVNULL)
    for file in files:
        assert nutgraf.digest(pile, state=file, now=NOW) == expected
        assert sql(file, "PRAGMA integrity_check") == [("ok",)]


def test_a_run_whose_output_fails_loses_no_news(run, morning, state, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.replace", full)
        assert run("digest", MONDAY, "--state", state, "-o", state.parent / "a.md").refused("space")
    assert statuses(morning(MONDAY)) == ["new", "new"]


def test_two_runs_at_once_tell_the_news_once(state):
    command = [*COMMAND, "digest", DATA / "news", "--state", state, "--format", "json"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    told = [[s["status"] for s in json.loads(run.communicate()[0])["stories"]] for run in runs]
    assert sorted(told) == [["new"] * 4, ["unchanged"] * 4]
    assert sql(state, "PRAGMA integrity_check") == [("ok",)]


def test_a_stored_state_opens_whole(morning, state):
    """The file is what a run on cases/days/mon.jsonl and the sample feeds of Monday left."""
    shutil.copyfile(ROOT / "tests/released/state-1.db", state)
    days = CASES / "days"
    (tuesday,) = nutgraf.read(days / "tue.jsonl")
    edit = dataclasses.replace(tuesday, url="https://a.example/1")
    stories = morning([edit, *nutgraf.read(MONDAY)])
    assert statuses(stories) == ["updated", "unchanged", "unchanged"]
    assert {story.story for story in stories} == {
        name for (name,) in sql(state, "SELECT id FROM stories")
    }
    earlier = stories[0].changes[0][0]
    assert (earlier.document, earlier.source, earlier.url) == (
        "m1",
        "Harbor Times",
        "https://a.example/1",
    )
