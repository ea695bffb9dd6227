"""The brief of a pile with several stories."""

import json
from dataclasses import replace
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA, FERRY, FLOOD, SHARED, needs_shared

import nutgraf
from nutgraf import Document, InputError

PILE = nutgraf.analyze(nutgraf.read(DATA / "news"))


def folders(summary):
    """For each story, in order, the folders that its sentences are from."""
    return [
        {sentence.document.split("/")[-2] for sentence in own}
        for _, own in groupby(summary.sentences, key=lambda sentence: sentence.story)
    ]


def test_each_story_has_its_own_place_and_the_largest_is_first():
    summary = nutgraf.summarize(PILE, words=200)
    assert folders(summary) == [{"ferry"}, {"strike"}, {"wildfire"}, {"painting"}]
    assert {s.story for s in summary.sentences} == {0, 1, 2, 3}
    assert (summary.warnings, summary.budget, summary.unit) == ((), 200, "words")
    for sentence, (source, start, end, _) in zip(summary.sentences, summary.places, strict=True):
        assert " ".join(summary.sources[source].text[start:end].split()) == sentence.text


def test_it_says_how_many_did_not_fit():
    summary = nutgraf.summarize(PILE, words=70)
    assert folders(summary) == [{"ferry"}, {"strike"}]
    assert "2 of 4 stories did not fit" in summary.warnings[0]
    assert "rain tames wildfire', 'Museum guard arrested" in summary.warnings[0]


@settings(max_examples=25)
@given(st.sampled_from(["words", "sentences", "characters", "tokens"]), st.integers(20, 220))
def test_the_budget_holds_in_any_unit(unit, words):
    amount = {"words": words, "sentences": words // 20, "characters": 6 * words, "tokens": 6 * words}[unit]  # fmt: skip
    tokenizer = (
        {"tokenizer": lambda text: len(text) + text.count(".\n")} if unit == "tokens" else {}
    )
    summary = nutgraf.summarize(PILE, **{unit: amount}, **tokenizer)
    sizes = {"words": summary.words, "sentences": len(summary.sentences), "characters": len(summary.text)}  # fmt: skip
    assert 0 < sizes.get(unit, len(summary.text) + summary.text.count(".\n")) <= amount
    assert (summary.budget, summary.unit) == (amount, unit)


def test_stories_that_do_not_match_the_query_give_way():
    summary = nutgraf.summarize(PILE, query="Who stole the painting?")
    assert (folders(summary), summary.warnings) == ([{"painting"}], ())


def test_a_story_that_was_read_gives_way():
    summary = nutgraf.summarize(PILE, already_read=nutgraf.read(FERRY))
    assert (folders(summary), summary.warnings) == ([{"strike"}, {"wildfire"}, {"painting"}], ())


def test_what_is_asked_for_brings_its_story_in_and_a_mark_is_judged_on_the_whole_pile():
    summary = nutgraf.summarize(PILE, words=70, keep="rolled in a carpet", drop="toll reached 26")
    assert folders(summary) == [{"ferry"}, {"painting"}]
    assert ("rolled in a carpet" in summary.text, "reached 26" in summary.text) == (True, False)
    assert "Lindqvist" in nutgraf.summarize(PILE, words=40, mention="Lindqvist").text
    with pytest.raises(InputError, match="no sentence to keep"):
        nutgraf.summarize(PILE, keep="a zebra")


def test_one_story_and_the_other_styles_are_not_split():
    whole = [
        nutgraf.summarize(nutgraf.read(FERRY)),
        nutgraf.summarize(PILE, style="coverage"),
        nutgraf.summarize(PILE, style="passages", query="police"),
    ]
    assert {s.story for summary in whole for s in summary.sentences} == {None}


def test_long_reviews_of_different_things_are_never_split():
    texts = [
        f"I wrote this myself. {document.text}"[:700] for document in nutgraf.read(DATA / "news")
    ]
    assert {s.story for s in nutgraf.summarize(texts).sentences} == {None}


def test_articles_past_the_number_that_is_clustered_join_their_stories(monkeypatch):
    monkeypatch.setattr("nutgraf.events.stories._MOST_CLUSTERED", 17)
    twice = [document for document in PILE.cluster.documents for _ in range(2)]
    stories = nutgraf.analyze(twice).stories
    assert (
        sorted(len({twice[n].id.split("/")[-2] for n in story.sources}) for story in stories)
        == [1] * 4
    )
    assert sum(len(story.sources) for story in stories) == 32


def test_a_feeds_teasers_are_stories_and_its_advert_is_not_told():
    advert = "Subscribe now to keep reading this and more."
    texts = [FLOOD[0], "The dairy recalled all of its goat cheese on Friday.", "Astronomers have found a bright new comet.", "Nurses accepted a pay rise of six percent.", "Wolves have returned to the Kessel forest."]  # fmt: skip
    items = [Document(t, f"{t} {advert}", t, source="Wire", url="https://a.example") for t in texts]
    assert nutgraf.summarize(items, words=200).text.splitlines() == texts


def test_every_format_shows_where_a_story_begins(run):
    def output(form):
        return run("summarize", DATA / "news", "--format", form).out

    assert output("markdown").count("### ") == output("html").count('"story-heading"') == 3
    assert output("markdown").startswith("### Search ends in Port Alder ferry disaster\n")
    assert "and 2 more stories</h1>" in output("html")
    assert [s["story"] for s in json.loads(output("json"))["sentences"]][-2:] == [1, 2]


def one_of_each():
    return [nutgraf.read(DATA / "news" / name)[0] for name in ("ferry", "painting", "strike")]


def test_three_articles_on_three_subjects_are_three_stories_and_two_on_one_are_one():
    summary = nutgraf.summarize(one_of_each())
    assert folders(summary) == [{"ferry"}, {"painting"}, {"strike"}]
    assert [story.headline for story in summary.stories] == [d.title for d in one_of_each()]
    assert [story.documents for story in summary.stories] == [(d.id,) for d in one_of_each()]
    assert not nutgraf.summarize(nutgraf.read(FERRY)[:2]).stories


def test_a_story_with_no_headline_has_its_number_and_a_headline_stays_text(run, save):
    first, second, third = one_of_each()
    articles = [replace(first, title="Ferry **sinks** as a < b"), replace(second, title="Who took it?"), replace(third, title=None)]  # fmt: skip
    assert list(filter(None, nutgraf.summarize(articles).headings()))[1:] == ["Story 2", "Story 3"]
    path = save("a.json", json.dumps([{"title": d.title, "text": d.text} for d in articles]))
    assert ">Ferry **sinks** as a &lt; b</h3>" in run("summarize", path, "--format", "html").out
    assert (
        r"### Ferry \*\*sinks\*\* as a \< b" in run("summarize", path, "--format", "markdown").out
    )


def test_a_stray_with_no_usable_sentence_is_left_out():
    notice = Document("notice", "To purchase this material call our sales desk at 1-555-010-4480.")
    summary = nutgraf.summarize([*nutgraf.read(FERRY), notice])
    assert folders(summary) == [{"ferry"}]
    assert summary.warnings[0].startswith("left out, with no sentence of news: 'To purchase this")
    assert not any(summary.headings())


PLAYER = "The video could not be loaded in this browser. You can add it to a list for later."


def test_a_pages_notice_is_named_and_not_told_as_a_story():
    summary = nutgraf.summarize([*nutgraf.read(FERRY), Document("page", PLAYER)], words=200)
    assert folders(summary) == [{"ferry"}]
    assert summary.warnings == (
        "left out, with no sentence of news: 'The video could not be loaded in this browser.'",
    )


@pytest.mark.parametrize(
    ("stray", "options"),
    [
        (Document("x/page", PLAYER, title="Player breaks down"), {}),
        (
            Document(
                "x/page", "A large video site broke down for all its users in Europe on Sunday."
            ),
            {},
        ),
        (Document("x/page", "The video site broke down for all users, its owner said."), {}),
        (Document("x/page", PLAYER), {"mention": ["browser"]}),
        (Document("x/page", PLAYER), {"query": "video in a browser"}),
    ],
)
def test_a_short_stray_is_told_if_it_is_a_report_or_is_asked_for(stray, options):
    summary = nutgraf.summarize([*nutgraf.read(FERRY), stray], words=200, **options)
    assert "x/page" in {sentence.document for sentence in summary.sentences}


def test_a_story_that_only_echoes_a_questions_wording_is_not_told():
    fire = "A youth is in custody because a caretaker died on the north side of the town."
    spy = "The reporter Ilya Marn, who was arrested last week, rejects the charge of spying."
    pile = [
        Document("fire", fire, "Boy arrested after Kessel flat fire", date="2031-03-04"),
        Document("spy", spy, "Varia charges reporter with spying", date="2031-03-04"),
    ]
    summary = nutgraf.summarize(pile, query="Who was arrested over the Kessel fire?")
    assert summary.text == fire


def test_a_note_of_bare_lines_is_told_or_named():
    notes = [
        Document("met", "We agreed to move the launch to 12 May. The budget stays as it is."),
        Document("list", "renew the passport before june"),
        Document("idea", "maybe podcasts"),
    ]
    summary = nutgraf.summarize(notes)
    assert {sentence.document for sentence in summary.sentences} == {"met", "list"}
    assert summary.warnings == ("left out, with no sentence of news: 'maybe podcasts'",)


def test_a_story_without_a_word_of_the_question_is_not_told():
    summary = nutgraf.summarize(one_of_each(), query="Who are the thieves?")
    assert folders(summary) == [{"painting"}]


def test_each_story_gets_the_form_that_suits_it():
    summary = nutgraf.summarize(nutgraf.read(DATA / "running", FERRY), words=150)
    assert {(s.story, s.dated, s.field) for s in summary.sentences} == {
        (0, True, "title"),
        (1, False, "text"),
    }
    assert summary.words == len(summary.text.split()) <= 150
    assert summary.genre == "news"
    assert summary.stories[0].headline == [s for s in summary.sentences if s.dated][-1].text


@needs_shared
def test_real_piles():
    pages = [SHARED / f"samples/html/{name}-1.html" for name in ("bbc", "wapo", "herald-sun")]
    assert len(nutgraf.summarize(nutgraf.read(*pages)).stories) == 3
    summary = nutgraf.summarize(nutgraf.read(SHARED / "samples/duc/D0601A"))
    assert not any(summary.headings())


def test_a_name_is_mentioned_by_a_story_in_which_it_has_not_been_read():
    read = "Inspector Quillfeather came to see the damage on Tuesday."
    unread = "Inspector Quillfeather praised the staff of the museum."
    ferry = nutgraf.read(DATA / "news/ferry")
    painting = nutgraf.read(DATA / "news/painting")[:2]
    ferry[0] = replace(ferry[0], text=f"{ferry[0].text}\n\n{read}", sections=())
    painting[0] = replace(painting[0], text=f"{painting[0].text}\n\n{unread}", sections=())
    summary = nutgraf.summarize(ferry + painting, mention="Quillfeather", already_read=read)
    assert unread in summary.text
