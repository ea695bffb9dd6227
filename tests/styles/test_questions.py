"""Answering a question, and what the user asks to keep, drop or mention."""

import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, FERRY, FLOOD

import nutgraf
from nutgraf import InputError, OptionError
from nutgraf.selectors import SELECTORS

STYLES = ["brief", "coverage", "passages"]


@pytest.fixture(scope="module")
def pile():
    return nutgraf.analyze(nutgraf.read(DATA / "news"))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How many passengers and crew was the Northern Tern carrying?", "212"),
        ("How long has Meridian Lines run the route?", "40 years"),
        ("What were survivors treated for in hospital?", "hypothermia"),
    ],
)
def test_a_pointed_question_is_answered(pile, style, question, answer):
    assert answer in nutgraf.summarize(pile, query=question, style=style, words=50).text


def test_passages_cover_every_part_of_a_question(pile):
    question = "How long has Meridian Lines run the route, and what were survivors treated for?"
    text = nutgraf.summarize(pile, query=question, style="passages", words=50).text
    assert "40 years" in text
    assert "hypothermia" in text


def test_passages_bring_context_if_it_fits_and_the_answer_in_any_case():
    pair = ["Nurse Odile Marsh stayed behind all night.", "She saved the clinic's insulin supply."]
    options = {"query": "Who saved the insulin?", "style": "passages"}
    text = " ".join(FLOOD + pair)
    assert nutgraf.summarize(text, words=15, **options).text.splitlines() == pair
    assert nutgraf.summarize(text, words=8, **options).text == pair[1]


def test_passages_say_nothing_twice_and_keep_each_source_in_order(pile):
    twins = [
        f"{FLOOD[1]} {FLOOD[3]}",
        "After the river flood cracked a pier, crews closed the Eastwick bridge.",
    ]
    assert nutgraf.summarize(twins, query="bridge pier", style="passages").text.count("pier") == 1
    sentences = nutgraf.summarize(pile, query="bow door", style="passages", words=200).sentences
    first = {}
    places = [(first.setdefault(s.document, n), s.start) for n, s in enumerate(sentences)]
    assert places == sorted(places)
    assert 1 < len(first) < len(sentences)


@pytest.mark.parametrize("command", ["summarize", "digest"])
def test_passages_without_a_query_is_a_wrong_call(run, command):
    assert run(command, FERRY, "--style", "passages").refused("query", status=2)


@pytest.mark.parametrize("selector", SELECTORS.rows)
def test_keep_drop_and_mention_hold_under_every_selector(ferry, selector):
    usual = nutgraf.summarize(ferry, selector=selector)
    summary = nutgraf.summarize(
        ferry, selector=selector, drop=usual.sentences[0], keep="40 YEARS", mention="hypothermia"
    )
    assert usual.sentences[0].text not in summary.text
    assert "40 years" in summary.text
    assert "hypothermia" in summary.text
    assert len(summary.sentences) > 2
    assert summary.words <= 100


@given(st.data(), st.sampled_from(STYLES), st.integers(70, 120))
def test_any_sentences_can_be_kept_and_dropped(ferry, data, style, words):
    every = nutgraf.summarize(ferry, style="coverage", ratio=1.0).sentences
    *keep, drop = data.draw(st.lists(st.sampled_from(every), min_size=2, max_size=3, unique=True))
    summary = nutgraf.summarize(
        ferry, style=style, query="ferry", words=words, keep=keep, drop=drop
    )
    lines = summary.text.splitlines()
    assert {sentence.text for sentence in keep} <= set(lines)
    assert drop.text not in lines
    assert summary.words <= words


def test_copies_count_as_one():
    texts = [" ".join(FLOOD), " ".join(FLOOD[3:])]
    assert nutgraf.summarize(texts, keep="free bread", words=25).text.count("free bread") == 1
    assert "free bread" not in nutgraf.summarize(texts, drop="free bread", words=500).text


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--keep", "zebra"], "no sentence to keep"),
        (["--keep", "coast guard"], "different sentences"),
        (["--keep", "40 years", "--words", 9], "kept takes 15 words"),
        (["--keep", "40 years", "--drop", "40 years"], "both kept and dropped"),
        (["--mention", "Meridi"], "no sentence names"),
        (["--mention", "hypothermia", "--keep", "40 years", "--words", 16], "can name 'hypothermia'"),
    ],
)  # fmt: skip
def test_what_cannot_be_done_is_said(run, flags, cause):
    assert run("summarize", FERRY, *flags).refused("ferry", cause)


def test_a_mention_comes_before_the_reading_rules():
    texts = [" ".join(FLOOD), "He blamed Velmora Foods for the mess."]
    assert "Velmora" in nutgraf.summarize(texts, mention="velmora foods", words=30).text
    with pytest.raises(OptionError, match="some text"):
        nutgraf.summarize(texts, mention=" ")


def test_in_a_digest_marks_go_to_their_own_story():
    articles = nutgraf.read(DATA / "news")
    assert "40 years" in nutgraf.digest(articles, keep="route for 40 years")[0].summary.text
    (story,) = nutgraf.digest(articles, mention="Meridian Lines", words=50)
    assert "Meridian Lines" in story.summary.text
    with pytest.raises(InputError, match="zebra"):
        nutgraf.digest(articles, keep="zebra")


def test_a_mention_excuses_only_its_own_sentence(ferry):
    extra = nutgraf.Document("x", "He said the passenger ferry was insured by Velmora.")
    summary = nutgraf.summarize([*ferry.documents, extra], mention="Velmora")
    assert "Velmora" in summary.text
    assert "reached 26" in summary.sentences[0].text
    assert not summary.warnings


def test_a_toll_is_found_in_other_words_and_nothing_unrelated_pads_it():
    texts = ["A fire at the Harlow plant killed 3 people.", "The plant employs 250 people. It makes paint. Route 9 is closed. Shares fell."]  # fmt: skip
    options = {"query": "How many people died?", "style": "passages"}
    assert nutgraf.summarize(texts, sentences=1, **options).text == texts[0]
    assert "Shares" not in nutgraf.summarize(texts, **options).text


def test_a_topic_with_questions_in_it_is_not_pointed(ferry):
    def pointed(query):
        return nutgraf.Corpus(dataclasses.replace(ferry, query=query)).asks_question

    assert pointed("Who rescued the ferry's passengers?")
    assert not pointed('The loss of the "Tern". Who rescued the ferry passengers?')


@pytest.mark.parametrize("style", ["brief", "passages"])
def test_a_figure_that_moved_is_answered_as_it_now_stands(ferry, style):
    summary = nutgraf.summarize(ferry, query="How many people died?", style=style)
    assert "26" in summary.sentences[0].text
    assert not any(stale in summary.text for stale in ("21 people", "9 people"))


def test_the_answer_comes_first_even_beside_an_outdated_figure(ferry):
    summary = nutgraf.summarize(ferry, query="Who is the coast guard commander?")
    assert "commander Tomas Brandt" in summary.sentences[0].text


def test_what_goes_on_from_the_answer_stays_with_it():
    before = "The miller came to Eastwick in the spring with a cart and two horses."
    answer = "The miller sold the mill because the river had run dry."
    after = "Farmers upstream had dug channels to water their barley."
    text = f"{before} {answer} {after}"
    summary = nutgraf.summarize(text, query="Why did the miller sell the mill?", style="coverage")
    assert [sentence.text for sentence in summary.sentences] == [answer, after, before]


def test_a_question_in_the_text_is_answered_by_what_follows_it():
    text = "Can I get a refund?\n\nWe give refunds within 30 days.\n\nDo you ship to Canada?\n\nYes, parcels take nine days to get there."
    summary = nutgraf.summarize(text, query="Do you ship to Canada?", sentences=1)
    assert (summary.text, summary.warnings) == ("Yes, parcels take nine days to get there.", ())
