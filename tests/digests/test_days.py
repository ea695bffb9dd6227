"""A digest on the second day: what is new, what changed, and which version wins."""

import dataclasses
import datetime
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support import CASES, FLOOD, MARKUP

import nutgraf
from nutgraf import Document, NutgrafWarning
from nutgraf.text.titles import bare_title, is_headline

DAYS = CASES / "days"
FIRE = "A fire at the Brandt mill in Eastwick killed {} workers on Monday, the fire service said."


def stories_of(run, *arguments):
    result = run("digest", *arguments, "--format", "json")
    assert result.status == 0, result.err
    return json.loads(result.out)["stories"]


def texts(pairs):
    return [tuple(sentence.text for sentence in pair) for pair in pairs]


def at(hour, text, source="Wire", **fields):
    time = datetime.datetime(2031, 3, 3) + datetime.timedelta(hours=hour)
    return Document(f"{source}-{hour}", text, source=source, published=time, **fields)


def test_a_changed_figure_or_negation_is_news(run):
    (story,) = stories_of(run, DAYS / "tue.jsonl", "--already-read", DAYS / "mon.jsonl")
    assert story["status"] == "updated"
    assert all(s in story["summary"] for s in ("900,000 cans", "31 people", "had not been warned"))
    assert "refund" not in story["summary"]
    assert (story["changes"], story["earlier"]) == ([], "Velmora recalls soup")


def test_the_changes_that_an_edit_made_have_their_offsets():
    (monday,) = nutgraf.read(DAYS / "mon.jsonl")
    (tuesday,) = nutgraf.read(DAYS / "tue.jsonl")
    tuesday = dataclasses.replace(tuesday, url=monday.url)
    (story,) = nutgraf.digest([tuesday], already_read=[monday])
    assert len(story.changes) == 3
    for pair in story.changes:
        for sentence, source in zip(pair, (monday, tuesday), strict=True):
            assert sentence.document == source.id
            assert source.text[sentence.start : sentence.end] == sentence.text


@pytest.mark.parametrize("style", ["brief", "coverage"])
def test_a_correction_comes_before_a_new_detail(run, style):
    arguments = DAYS / "tue.jsonl", "--already-read", DAYS / "mon.jsonl", "--style", style
    summary = run("summarize", *arguments, "--words", 50).out
    assert all(s in summary for s in ("900,000 cans", "31 people", "had not been warned"))


@pytest.mark.parametrize(
    ("old", "new", "is_news"),
    [
        ("Ines Vale", "Tomas Berg", True),
        ("four", "nine", True),
        ("four", "4", False),
        ("will open", "will not open", True),
        ("will open", "has cancelled plans to open", True),
        ("in May", "in June", True),
        ("said", "announced", True),
        ("said", "said that", False),
    ],
)
def test_what_counts_as_already_read(old, new, is_news):
    read = "Mayor Ines Vale said the harbour town will open four public swimming pools beside the old fish market in May."
    changed = read.replace(old, new)
    summary = nutgraf.summarize(f"{changed} {FLOOD[0]}", already_read=read)
    assert (changed in summary.text) == is_news


def test_what_was_read_is_found_among_much_else():
    """Common words are not looked up, and a near-copy must be found all the same."""
    noise = [f"The flood forced residents of the town into shelter number {n}." for n in range(300)]
    read = " ".join([*noise, FLOOD[2].replace("The flood", "A flood")])
    assert nutgraf.summarize(" ".join(FLOOD[2:4]), already_read=read).text == FLOOD[3]


@pytest.mark.parametrize("names", [("morning", "evening"), ("evening", "morning")])
def test_the_evening_wins_in_either_order(run, names):
    files = [DAYS / f"{name}.xml" for name in names]
    fire, *others = stories_of(run, *files, "--words", 60)
    assert fire["headline"] == "Velmora Foods fire toll rises to 7"
    assert "killed 7" in fire["summary"]
    assert "killed 3" not in fire["summary"]
    assert "blamed" not in fire["summary"]
    assert [c["sentences"][0]["source"] for c in fire["changes"]] == ["Harbor Times"]
    assert len(others) == 2
    assert "killed 3" not in run("summarize", *files, "--words", 60).out


@given(st.permutations([(6, 3), (13, 5), (21, 7)]))
def test_the_latest_toll_wins_whatever_the_order(reports):
    pile = [
        at(hour, f"{FIRE.format(toll)} {FLOOD[4]}", title=f"Mill fire kills {toll}")
        for hour, toll in reports
    ]
    (story,) = nutgraf.digest(pile, words=20)
    assert (story.headline, story.summary.text) == ("Mill fire kills 7", FIRE.format(7))
    assert texts(story.changes) == [(FIRE.format(a), FIRE.format(b)) for a, b in ((5, 7),)]


def test_sources_that_differ_at_about_the_same_time_conflict():
    (story,) = nutgraf.digest([at(6, FIRE.format(3)), at(7, FIRE.format(5), "Post")])
    assert (texts(story.conflicts), story.changes) == ([(FIRE.format(3), FIRE.format(5))], ())
    (story,) = nutgraf.digest([at(6, FIRE.format(3)), at(7, FIRE.format(5))])
    assert (len(story.changes), story.conflicts) == (1, ())  # an outlet that corrects itself


@pytest.mark.parametrize(
    ("earlier", "later", "is_change"),
    [
        ("The mill fire killed three workers.", "The death toll from the mill fire rose to seven.", True),
        ("The mill will cut 400 jobs.", "The mill will cut 650 jobs.", True),
        ("The mill will cut 400 jobs.", "Some 650 posts are to be cut at the mill.", False),
        ("Repairs to the mill will cost $2 million.", "The mill's repairs will cost $3.5 million.", True),
        ("The mill will reopen in spring.", "The mill will not reopen in spring.", True),
        ("The mill employs 1,980 workers.", "The mill employs about 2,000 workers.", False),
        ("The mill employs twelve guards.", "The mill employs 12 guards.", False),
        ("The mill sold 300 tons in 2029.", "The mill sold 500 tons in 2030.", False),
        ("The mill is not insured.", "The owners said that the mill was not insured.", False),
        ("The owners may sell the mill.", "The owners have not ruled out selling the mill.", False),
    ],
)  # fmt: skip
def test_changes_in_other_words(earlier, later, is_change):
    lead = "Fire swept through the Brandt paper mill in Eastwick on Monday."
    first = at(6, f"{lead} {earlier}", url="https://wire.example/1")
    (story,) = nutgraf.digest([first, at(30, f"{lead} {later}", url=first.url)])
    assert texts(story.changes) == [(earlier, later)] * is_change

    # From another article, only a toll is claimed to be a change, and the rest is plain news.
    (story,) = nutgraf.digest([first, at(30, f"{lead} {later}", "Post")], words=200)
    assert bool(story.changes) == ("toll" in later)
    if is_change:
        assert (later in story.summary.text, earlier in story.summary.text) == (True, False)


@pytest.mark.parametrize(
    "pattern",
    [
        "A fire in {} killed {} people on Monday, the police said.",
        "{} reported a profit of {} million dollars for the first quarter.",
    ],
)
def test_items_on_one_pattern_are_not_one_story(pattern):
    stories = nutgraf.digest(
        [at(6, pattern.format("Elmby", 3)), at(30, pattern.format("Norvik", 5))]
    )
    assert [(len(story.documents), story.changes) for story in stories] == [(1, ())] * 2


def test_a_zone_given_by_name(save):
    feed = (DAYS / "morning.xml").read_text().replace("06:00:00 GMT", "06:00:00 CEST")
    assert nutgraf.read(save("a.xml", feed))[0].published.isoformat() == "2031-03-03T04:00:00+00:00"


def test_a_client_is_named(run):
    arguments = DAYS / "client.jsonl", DAYS / "mon.jsonl", "--words", 40
    stories = stories_of(run, *arguments, DAYS / "morning.xml", "--mention", "Velmora Foods")
    assert stories
    assert all("Velmora Foods" in story["summary"] for story in stories)
    for words in (15, 25, 40):
        result = run("digest", DAYS / "client.jsonl", "--words", words, "--query", "Velmora Foods")
        assert "Velmora Foods" in result.out or "warning" in result.err


def test_a_name_that_the_query_asks_for_is_missed_with_a_warning():
    text = "Shops pulled frozen foods from their shelves. Inspectors traced the banned dye through three wholesalers to a plant that Velmora owns."
    assert "'Velmora'" in nutgraf.summarize(text, query="Velmora foods", words=8).warnings[0]


def test_a_thread_gives_the_decision(run):
    for words in (12, 25, 45):
        summary = run("summarize", DAYS / "thread.mbox", "--words", words).out
        assert "Porto on June 2" in summary
        assert "in Lisbon" not in summary


def test_a_bare_agreement_brings_the_proposal():
    messages = [
        "I suggest we launch the beta on April 3. The beta needs the new sign-up page first.",
        "The sign-up page is late. How about launching the beta on April 17 instead?",
        "Agreed, let's do that. I will tell the testers about the beta.",
        "Thanks, everyone!",
    ]
    thread = [at(hour, text, f"person {hour}", title="Beta") for hour, text in enumerate(messages)]
    summary = nutgraf.summarize(thread[::-1], words=20).text
    assert "April 17" in summary
    assert "April 3" not in summary
    assert summary.index("April 17") < summary.index("Agreed")


def fire(day, street, building):
    text = f"A fire destroyed a {building} on {street} Street in Eastwick on Monday night, the fire service said. Firefighters fought the blaze for hours, and the cause of the fire is not known."
    return at(24 * day, text)


def test_two_fires_a_month_apart_stay_apart_and_a_trial_stays_one_story():
    trial = [
        at(24 * day, f"{event} in the fraud trial of the banker Anton Quill, who is accused of hiding the losses of Meridian Bank.")
        for day, event in ((1, "Jurors were chosen"), (50, "An auditor testified"), (130, "A verdict came"))
    ]  # fmt: skip
    fires = [fire(0, "Mill", "bakery"), fire(31, "Dock", "warehouse")]
    sequel = at(
        24 * 5, "The fire that destroyed a bakery in Eastwick was arson, the fire service said."
    )
    stories = nutgraf.digest([*fires, *trial, sequel])
    assert [s.documents for s in stories] == [tuple(trial), (fires[0], sequel), (fires[1],)]
    assert (
        len(nutgraf.digest([fires[0], dataclasses.replace(fire(1, "Mill", "bakery"), id="b")])) == 1
    )


@pytest.mark.parametrize(
    ("title", "bare"),
    [
        ("URGENT: Dam gives way", "Dam gives way"),
        ("UPDATE 2-Dam gives way", "Dam gives way"),
        ("Dam gives way - Coast Wire", "Dam gives way"),
        ("Dam gives way = (PICTURE) = ATTENTION - ADDS toll", "Dam gives way"),
        ("Dam gives way by Ines Vale", "Dam gives way"),
        ("Dam hit by Storm Ida", "Dam hit by Storm Ida"),
        ("MARLOW-DAM/BREACH (PIX)", ""),
        ("BC-MARLOW-DAM-2NDLD", ""),
        ("Coast Wire news summary", ""),
        ("Coast Wire", ""),
        ("bc-bears", ""),
        ("AP Top News at 9 p.m.", ""),
        ("Will the dam hold?", ""),
        ("Dam gives way | First Thing", ""),
        ("Marlow flood live: old dam gives way at last", "old dam gives way at last"),
        ("Live updates on the flood in Marlow", ""),
        ("Live music returns to Marlow", "Live music returns to Marlow"),
        ("Face-to-face talks begin", "Face-to-face talks begin"),
    ],
)
def test_bare_titles(title, bare):
    found = bare_title(Document("a", "Storm Ida hit Marlow.", title, source="Coast Wire"))
    assert (found if is_headline(found) else "") == bare


def test_a_headline_is_no_slug_boilerplate_or_stale_toll():
    text = f"The Coast Wire said in an editorial on Monday, March 3:\n\n{' '.join(FLOOD)}"
    assert nutgraf.digest([Document("a", text, "BC-MARLOW-FLOOD-EDIT")])[0].headline == FLOOD[0]
    (story,) = nutgraf.digest([at(6, FIRE.format(7), title="Mill fire kills 3")])
    assert story.headline == FIRE.format(7)


def test_top_and_since(run):
    files = DAYS / "morning.xml", DAYS / "evening.xml"
    output = json.loads(run("digest", *files, "--top", 1, "--format", "json").out)
    assert ([len(s["documents"]) for s in output["stories"]], output["left_out"]) == ([2], 2)
    for form, note in (("text", "more"), ("markdown", "more"), ("html", "more")):
        assert f"2 {note} stories" in run("digest", *files, "--top", 1, "--format", form).out
    for since in (("2031-03-03T12:00",), ("12h", "--now", "2031-03-04T01:00+01:00")):
        (story,) = stories_of(run, *files, "--since", *since)
        assert story["documents"] == ["https://dailyledger.example/story/0"]
    with pytest.warns(NutgrafWarning, match="no article is from"):
        assert nutgraf.digest(nutgraf.read(*files), since="3d", now="2031-03-07") == []
    assert len(nutgraf.digest(FLOOD[0], since="1d")) == 1  # it has no date


@pytest.mark.parametrize(
    ("flag", "value"), [("top", 0), ("since", "lately"), ("now", "3d"), ("expire", -1)]
)
def test_wrong_values(run, flag, value):
    assert run("digest", DAYS / "mon.jsonl", f"--{flag}", value).refused(flag, status=2)


@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("https://a.example/x_(1) y", "https://a.example/x_%281%29%20y"),
        ("javascript:alert(1)", None),
    ],
)
def test_markdown_links_only_to_the_web(run, save, url, link):
    article = {"title": MARKUP, "text": FLOOD[0], "source": MARKUP, "url": url, "published": "2031-03-03T09:30+03:00"}  # fmt: skip
    page = MarkdownIt().render(
        run("digest", save("a.json", json.dumps([article])), "--format", "markdown").out
    )
    assert "2031-03-03 09:30 UTC+03:00" in page
    assert page.count("<a ") == bool(link)
    assert not link or f'href="{link}"' in page
    assert "<img" not in page
    assert "<strong" not in page


def french_item(hour, title, text):
    published = datetime.datetime(2031, 3, 3, hour, tzinfo=datetime.UTC)
    url = f"https://outlet{hour}.example/incendie"
    return Document(url, text, title, url=url, source=f"Outlet {hour}", published=published)


def test_a_later_reaction_with_no_figure_does_not_hide_the_latest_toll():
    fire = "L'incendie du moulin Brandt à Eastwick"
    items = [
        french_item(6, f"{fire} fait 10 morts", f"{fire} a fait 10 morts, selon les pompiers."),
        french_item(9, f"{fire} fait 12 morts", f"{fire} a fait 12 morts, selon les pompiers."),
        french_item(12, f"{fire} émeut le maire", f"{fire} a ému le maire, selon les pompiers."),
    ]
    (story,) = nutgraf.digest(items, language="fr")
    assert "12 morts" in story.headline


@pytest.mark.parametrize(
    ("killed", "flagged"), [("seven workers", 1), ("the owner and seven other people", 0)]
)
def test_those_who_died_beside_a_named_one_are_no_toll(killed, flagged):
    fewer = FIRE.replace("{} workers", killed)
    (story,) = nutgraf.digest([at(1, fewer), at(9, FIRE.format(12), "Post")])
    assert len(story.changes + story.conflicts) == flagged
