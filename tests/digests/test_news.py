"""No news is lost, and what the reader gets first."""

import json
import os
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from support import CASES, DATA, FERRY, FLOOD
from support.feed_writers import rss

import nutgraf
from nutgraf import Document

TURNS = """\
The two climbers on Mount Sable are missing/safe, the rescue service said.
Former mayor Anton Quill was accused/convicted of bribery in Eastwick.
A jury found the banker Ines Corvo guilty/innocent on Tuesday.
The Marlow bridge was closed/reopened to traffic on Monday morning.
Parliament has debated/passed the new fisheries bill.
The harbour strike has begun/ended, the dockers' union said.
Tomas Berg was nominated/elected as speaker of the assembly.
The patient with the Tarn virus has worsened/recovered, doctors said.
The merger of Brandt and Velmora was proposed/blocked on Friday.
Police have sought/arrested the driver of the grey van.
The forest fire above Kessel is spreading/contained, officials said.
The election in Norvik will be held before/after the harvest.
Shares in Meridian Bank closed up/down on Wednesday.
The rocket's launch from Cape Orrin was delayed./successful.
The appeal court upheld/overturned the ban on night flights.
The coach of Elmby United was suspended/reinstated by the club.
Talks on the border river have stalled/resumed in Holm.
The governor signed/vetoed the water bill on Thursday.
The stolen painting was found damaged/intact in a barn.
Tap water in Eastwick is unsafe/safe to drink, the council said.
The minister denied/admitted taking the free holiday.
The wolf that escaped from Kessel zoo was seen/captured near the lake.
The nurses of Tarn rejected/accepted the pay offer.
The pilot of the glider was found alive/dead on the ridge.
The festival at Port Alder is on/off, its organizers said.
The council voted for/against the new tram line.
The ferry company may/will cut its winter sailings.
The hostages at the Norvik bank are held/free, police said.
Some/All of the flooded schools will open on Monday.
The new vaccine passed/failed its last trial, the maker said.""".splitlines()


def both_days(turn):
    return [" ".join(word.split("/")[day] if "/" in word else word for word in turn.split()) for day in (0, -1)]  # fmt: skip


@pytest.mark.parametrize("turn", TURNS)
def test_one_word_can_be_the_news(tmp_path, turn):
    before, after = both_days(turn)
    first, second = (
        Document(str(day), f"{text} A spokesman gave no further details.", date=f"2031-03-0{day}")
        for day, text in ((1, before), (2, after))
    )
    remembered = {"state": tmp_path / "state.db", "expire": 0}
    nutgraf.digest([first], **remembered)
    for options in (remembered, {"already_read": [first]}):
        assert after in nutgraf.digest([second], **options)[0].summary.text
    assert nutgraf.summarize([second], already_read=[first]).text == after


@pytest.mark.parametrize(
    ("name", "today"), [("convicted.db", "convicted-2.json"), ("storm.db", "storm-tuesday.xml")]
)
def test_a_story_keeps_the_id_that_version_0_2_gave_it(tmp_path, name, today):
    state = shutil.copy(CASES / "everyday" / name, tmp_path)
    with closing(sqlite3.connect(state)) as database:
        ids = [row[0] for row in database.execute("SELECT id FROM stories")]
    (story,) = nutgraf.digest(nutgraf.read(CASES / "everyday" / today), state=state, expire=0)
    assert (story.status, [story.story]) == ("updated", ids)


def test_the_ferrys_toll_gives_its_last_step_alone():
    ((earlier, later),) = nutgraf.digest(nutgraf.read(FERRY))[0].changes
    assert ("21" in earlier.text, "26" in later.text) == (True, True)


def test_stories_are_ranked_by_their_outlets_and_not_by_their_articles():
    chess = "Ines Varkey won the national chess championship in Norvik"
    pile = [Document(f"f{n}", f"{FLOOD[0]} {FLOOD[n]}", source="Wire") for n in (1, 2, 3)]
    pile += [Document(name, f"{chess} {end}.", source=name) for name, end in (("Post", "on Sunday"), ("Mail", "at last"))]  # fmt: skip
    assert [len(story.documents) for story in nutgraf.digest(pile)] == [2, 3]


def test_a_muted_story_is_left_out_and_a_part_of_a_word_mutes_nothing(run):
    def headlines(*mute):
        return [story.headline for story in nutgraf.digest(nutgraf.read(DATA / "news"), mute=mute)]

    assert headlines("FERRY") == headlines()[1:]
    assert headlines("ferr") == headlines()
    assert "ferry" not in run("digest", DATA / "news", "--mute", "ferry").out.lower()


def test_only_a_few_addresses_are_listed_and_json_has_them_all(run, save):
    links = [f"https://example.org/{n}" for n in range(9)]
    feed = save("a.rss", rss(*({"description": " ".join(FLOOD), "link": link} for link in links)))
    assert sum(link in run("digest", feed).out for link in links) == 3
    assert (
        json.loads(run("digest", feed, "--format", "json").out)["stories"][0]["documents"] == links
    )


@pytest.mark.parametrize("suffix", ["txt", "md", "json", "html", "atom", "eml"])
@pytest.mark.parametrize(("hours", "copies"), [(11, 1), (13, 0)])
def test_a_recent_digest_with_news_is_kept_under_a_dated_name(run, tmp_path, suffix, hours, copies):
    output = tmp_path / f"digest.{suffix}"
    arguments = "digest", DATA / "feeds/monday", "--state", tmp_path / "state.db", "-o", output
    run(*arguments)
    first = output.read_bytes()
    os.utime(output, (time.time() - 3600 * hours,) * 2)
    for more in ((), ("--top", 1)):  # the second digest has no news, so the third keeps nothing
        assert run(*arguments, *more).status == 0
    assert [path.read_bytes() for path in tmp_path.glob("digest-2*")] == [first] * copies


def mine(dead, hour, title=None, more=""):
    text = (
        f"At least {dead} people were killed when the Marlow coal mine collapsed on Monday.{more}"
    )
    return Document(
        f"at {hour}",
        text,
        title=title or f"Marlow mine collapse kills {dead}",
        source=f"Wire {hour}",
        url=f"https://wire.example/{hour}",
        published=f"2031-03-10T{hour:02}:00:00Z",
    )


def test_an_early_report_that_comes_late_is_no_update(tmp_path):
    remembered = {"state": tmp_path / "state.db", "expire": 0}
    nutgraf.digest([mine(12, hour=10)], **remembered)
    (story,) = nutgraf.digest([mine(12, hour=10), mine(5, hour=6)], **remembered)
    assert (story.status, story.headline) == ("unchanged", "Marlow mine collapse kills 12")


@pytest.mark.filterwarnings("ignore:no summary of the story")
def test_a_teaser_does_not_go_on_from_a_sentence_that_did_not_fit():
    def told(more):
        article = mine(5, hour=6, title="Rescuers dig through the night", more=more)
        return nutgraf.digest([article], words=10)[0].summary.text

    assert told(" Miners were trapped 300 metres down.") == "Miners were trapped 300 metres down."
    assert told(" They were trapped 300 metres down.") == ""


@pytest.mark.parametrize(
    ("title", "status"),
    [("Library in Brennholt opens on Sundays", "new"), ("Marlow mine shut for good", "updated")],
)
def test_a_title_alone_under_a_used_id_is_an_edit_only_if_its_words_agree(tmp_path, title, status):
    remembered = {"state": tmp_path / "state.db", "expire": 0}
    nutgraf.digest([Document("1", "", title="Marlow mine shut for a week")], **remembered)
    assert nutgraf.digest([Document("1", "", title=title)], **remembered)[0].status == status


def test_copies_of_an_article_with_no_news_do_not_raise_its_story(tmp_path):
    def items(text, outlets, hour):
        time = f"2031-03-01T{hour:02}:00Z"
        return [Document(f"{name}{hour}", text, source=name, published=time) for name in outlets]

    sinking = "The ferry Aurora Bay sank off Port Alder on Monday, the coast guard said."
    rescue = "Divers searched the wreck of the ferry Aurora Bay off Port Alder."
    strike = "Tram drivers in Eastwick called a strike over night shifts."
    state = tmp_path / "state.db"
    nutgraf.digest(items(f"{sinking} {rescue}", "A", 6), state=state)
    today = [
        *items(sinking, "BCDE", 7),
        *items(f"{rescue} The captain of the ferry Aurora Bay was arrested.", "F", 8),
        *items(strike, "GH", 9),
    ]
    first, second = nutgraf.digest(today, state=state)
    assert (first.summary.text, second.status) == (strike, "updated")


def report(outlet, hour, title, text):
    time = f"2031-03-01T{hour:02}:00Z"
    return Document(f"{outlet}{hour}", text, title, source=outlet, published=time)


@pytest.mark.parametrize(("hour", "headline"), [(18, "backs"), (5, "expected")])
def test_a_forecast_gives_way_only_to_a_later_report_of_the_same(hour, headline):
    forecast = "Velmora council expected to back harbour tunnel"
    awaited = "The Velmora council meets on Monday on the harbour tunnel, costing 90 million."
    (story,) = nutgraf.digest(
        [
            report("A", 6, forecast, awaited),
            report(
                "B", 7, f"{forecast} on Monday", "Velmora's harbour tunnel goes to its council."
            ),
            report("C", hour, "Velmora council backs the tunnel", "It goes under the harbour."),
        ]
    )
    assert headline in story.headline


def test_an_update_is_told_by_the_title_that_goes_beyond_what_was_read(tmp_path):
    state = tmp_path / "state.db"
    known = "Police investigate leak of secret Velmora navy plans"
    text = "Secret Velmora navy plans have leaked online, police said on Monday."
    nutgraf.digest([report("A", 6, known, text)], state=state)
    again = "Police investigate Velmora navy plans leak"
    further = "Second batch of secret Velmora navy plans appears online"
    (story,) = nutgraf.digest(
        [
            report("B", 9, further, "More secret Velmora navy plans have leaked online."),
            report("C", 10, again, "Police said that secret Velmora navy plans leaked on Monday."),
        ],
        state=state,
    )
    assert (story.status, story.headline) == ("updated", further)
