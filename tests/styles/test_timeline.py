"""The timeline of a running story, on the sample of the Halcyon Bay."""

import datetime
import json
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DATA, FERRY, assert_traceable
from support.briefs import task_of

import nutgraf
from nutgraf import Document, InputError
from nutgraf.styles.timeline import Timeline

SAMPLE = DATA / "running"
ITEMS = nutgraf.read(SAMPLE)
STORY = nutgraf.analyze(ITEMS)
EVENT_DAYS = ["05-06", "05-08", "05-12", "05-17", "05-24", "06-03"]


def days(summary):
    return [f"{sentence.date:%m-%d}" for sentence in summary.sentences]


def test_the_brief_of_a_running_story_tells_each_event_once_and_stops_short():
    summary = nutgraf.summarize(STORY)
    assert days(summary) == EVENT_DAYS
    assert summary.text == nutgraf.summarize(STORY, style="timeline").text
    assert (summary.genre, summary.weights, summary.warnings) == ("running-story", "burst", ())
    assert summary.words == len(summary.text.split()) < 80
    assert summary.text.splitlines() == [f"{s.date}: {s.text}" for s in summary.sentences]
    assert {(s.field, s.dated, s.story) for s in summary.sentences} == {("title", True, None)}
    assert_traceable(summary, ITEMS)


def test_the_order_of_the_input_makes_no_difference():
    assert nutgraf.summarize(ITEMS[::-1]).text == nutgraf.summarize(STORY).text


def test_a_short_timeline_has_the_beginning_and_the_outcome():
    assert days(nutgraf.summarize(STORY, sentences=2)) == ["05-06", "06-03"]


def test_a_larger_budget_gives_more_events():
    counts = [len(nutgraf.summarize(STORY, words=words).sentences) for words in (25, 45, 100)]
    assert counts == sorted(set(counts))
    ferry = nutgraf.summarize(nutgraf.read(FERRY), style="timeline")
    assert len(ferry.sentences) == 5


@settings(max_examples=30)
@given(
    st.sampled_from(["words", "sentences", "characters", "tokens", "ratio"]),
    st.integers(12, 90),
    st.sampled_from(["occams-plus", "ilp", "greedy", "lead"]),
)
def test_the_dates_count_in_any_budget(unit, words, selector):
    amounts = {"words": words, "sentences": words // 12, "characters": 6 * words, "tokens": 6 * words, "ratio": words / 400}  # fmt: skip
    tokenizer = (
        {"tokenizer": lambda text: len(text) + text.count("\n2")} if unit == "tokens" else {}
    )
    options = {unit: amounts[unit], "selector": selector, **tokenizer}
    summary = nutgraf.summarize(STORY, style="timeline", **options)
    text = summary.text
    used = {"words": len(text.split()), "sentences": len(text.splitlines()), "characters": len(text), "tokens": len(text) + text.count("\n2")}  # fmt: skip
    assert 0 < used[summary.unit] <= summary.budget
    assert all(re.match(r"2031-\d\d-\d\d: ", line) for line in text.splitlines())
    assert days(summary) == sorted(days(summary))


def test_the_ilp_proves_the_choice():
    assert nutgraf.summarize(STORY, check=True).objective.optimal


def test_a_title_is_less_its_notes_and_its_outlet():
    summary = nutgraf.summarize(STORY, keep=["tow lines snap", "Tugs refloat"])
    assert "2031-05-08: Attempt to free Halcyon Bay fails as tow lines snap\n" in summary.text
    assert "2031-05-24: Tugs refloat Halcyon Bay\n" in summary.text
    assert days(summary) == EVENT_DAYS
    assert_traceable(summary, ITEMS)


def test_a_dropped_line_gives_way_to_another_report_of_its_event():
    summary = nutgraf.summarize(STORY, drop="leaks oil")
    assert days(summary) == EVENT_DAYS
    assert "leaks oil" not in summary.text


def test_a_name_is_mentioned_by_a_headline_or_else_by_a_sentence():
    assert "2031-06-03: Meridian Lines to pay" in nutgraf.summarize(STORY, mention="Meridian").text
    assert "2031-05-24: Ines Corvo has worked" in nutgraf.summarize(STORY, mention="Corvo").text


def test_a_query_turns_it_and_a_question_is_answered():
    assert "petrol" not in nutgraf.summarize(STORY).text
    on_petrol = nutgraf.summarize(STORY, query="petrol")
    assert "2031-05-15: Skerry Island could run out of petrol" in on_petrol.text
    asked = nutgraf.summarize(STORY, query="How many tonnes of fuel oil leaked?")
    assert "2031-05-12: About 80 tonnes" in asked.text


@pytest.mark.parametrize("is_in_the_pile", [True, False])
def test_what_was_read_is_not_told_again_in_other_words(is_in_the_pile):
    read = [item for item in ITEMS if item.date <= datetime.date(2031, 5, 13) and item.source == "Coast Wire"]  # fmt: skip
    pile = ITEMS if is_in_the_pile else [item for item in ITEMS if item not in read]
    told = days(nutgraf.summarize(pile, already_read=read))
    assert told[-3:] == EVENT_DAYS[3:]
    assert not {"05-06", "05-08"} & set(told)


def test_it_explains_each_line_and_what_was_set_aside():
    record = nutgraf.summarize(STORY).to_dict(explain=True)
    whys = [sentence["why"] for sentence in record["sentences"]]
    assert ["outcome" in why for why in whys] == [False] * 5 + [True]
    assert {(r["reason"], r["field"]) for r in record["rejected"]} >= {
        ("below-the-headline", "text")
    }


def test_each_line_names_the_outlets_that_told_its_event():
    lines = nutgraf.summarize(STORY).sentences
    assert all(line.outlets[0] == line.source for line in lines)
    assert set(lines[2].outlets) == {"Coast Wire", "Island Courier", "Alder Post"}
    assert set(lines[3].outlets) == {"Coast Wire", "Alder Post"}


@pytest.mark.parametrize("title", [None, "BC-HALCYON-BAY-{}", "Shipping news today", "Halcyon {}"])
def test_without_headlines_it_has_first_sentences(title):
    items = [replace(item, title=title and title.format(n)) for n, item in enumerate(ITEMS)]
    summary = nutgraf.summarize(items, words=130, style="timeline")
    assert {(s.field, s.start, s.dated) for s in summary.sentences} == {("text", 0, True)}
    assert {"05-06", "05-24", "06-03"} <= set(days(summary))


def test_the_heading_of_a_plain_text_is_its_headline():
    items = [replace(item, title=None, text=f"{item.title}\n\n{item.text}") for item in ITEMS]
    summary = nutgraf.summarize(items)
    assert summary.sentences[0].text == ITEMS[0].title
    assert summary.sentences[0].field == "text"


def test_it_needs_no_list_of_words():
    """Each word is spelled backwards, and the language is one of which nutgraf knows nothing."""

    def mirrored(text):
        return re.sub(r"[^\W\d]+", lambda word: word[0][::-1].capitalize(), text)

    items = [replace(item, title=mirrored(item.title), text=mirrored(item.text)) for item in ITEMS]
    assert set(EVENT_DAYS) <= set(days(nutgraf.summarize(items, language="sw")))


def test_an_undated_item_is_set_aside_and_too_few_dates_are_an_error(run):
    undated = Document("late", "The ship sailed for Holm on Friday.", "Halcyon Bay sails for Holm")
    summary = nutgraf.summarize([*ITEMS, undated])
    assert {r.reason for r in summary.rejected if r.document == "late"} == {"no-date"}
    with pytest.raises(InputError, match="1 of 2 have a date; give each a 'date'"):
        nutgraf.summarize([ITEMS[0], undated], style="timeline")


@pytest.mark.parametrize(
    ("items", "genre"),
    [
        (ITEMS[:10], "running-story"),
        (ITEMS[:9], "news"),
        ([replace(item, published=None, date=ITEMS[n % 2 * 5].date) for n, item in enumerate(ITEMS)], "news"),
        ([replace(item, published=None, date=None if n % 4 == 0 else item.date) for n, item in enumerate(ITEMS)], "news"),
        ([replace(item, text=f"{item.text} " * 20) for item in ITEMS], "news"),
        ([replace(item, text=f"{item.text} " * 20) for item in ITEMS * 2], "running-story"),
        ([replace(item, url=None, source=None) for item in ITEMS], "running-story"),
        ([replace(item, url=None, text=f"I saw it. {item.text}") for item in ITEMS], "short-texts"),
    ],
)  # fmt: skip
def test_a_running_story_is_many_dated_teasers_or_very_many_articles(items, genre):
    assert nutgraf.analyze(items).genre.name == genre


def test_a_few_strays_do_not_split_a_running_story_and_many_do():
    texts = ["Astronomers found a bright comet.", "Nurses accepted higher pay.", "Wolves roam Kessel forest."]  # fmt: skip
    strays = [replace(ITEMS[5], id=text, title=text, text=text) for text in texts]
    assert len(nutgraf.analyze([*ITEMS, *strays]).stories) == 1
    assert len(nutgraf.analyze([*ITEMS, *strays * 5]).stories) == 4
    whole_article = nutgraf.read(DATA / "news" / "painting")[0]
    assert len(nutgraf.analyze([*ITEMS, whole_article]).stories) == 2


def test_the_genre_can_be_overruled_both_ways():
    prose = nutgraf.summarize(ITEMS, genre="news")
    assert {(s.field, s.dated) for s in prose.sentences} == {("text", False)}
    assert nutgraf.summarize(nutgraf.read(FERRY), genre="running-story").sentences[0].dated
    with pytest.raises(nutgraf.OptionError, match="genre"):
        nutgraf.summarize(STORY, genre="news")


@pytest.mark.parametrize("options", [{}, {"style": "coverage"}, {"words": 5000}, {"filter": "off"}])
def test_prose_takes_no_title(options):
    summary = nutgraf.summarize(nutgraf.read(FERRY), **options)
    assert {s.field for s in summary.sentences} | {r.field for r in summary.rejected} == {"text"}
    with pytest.raises(InputError, match="no sentence to keep"):
        nutgraf.summarize(nutgraf.read(FERRY), keep="Captain of capsized ferry", **options)


def test_an_editor_is_asked_once_and_its_lines_are_put_in_order():
    prompts = []

    def editor(prompt):
        prompts.append(prompt)
        return json.dumps([len(re.findall(r"(?m)^\[\d+\]", prompt)), 1])

    summary = nutgraf.summarize(STORY, editor=editor)
    (prompt,) = prompts
    assert days(summary) == ["05-06", "06-03"]
    assert set(EVENT_DAYS) <= set(re.findall(r"\) 2031-(\d\d-\d\d): ", prompt))
    assert "2031-05-12: About 80 tonnes" in prompt
    assert f"(length 11) 2031-05-06: {ITEMS[0].title}" in prompt


def test_a_busy_day_does_not_fill_the_pool():
    crowd = [replace(ITEMS[0], id=str(n), title=f"{ITEMS[0].title} near buoy {n}", source=str(n)) for n in range(300)]  # fmt: skip
    assert days(nutgraf.summarize([*crowd, *ITEMS]))[-2:] == EVENT_DAYS[-2:]


def test_a_lines_worth_is_its_chance_with_more_for_the_first_day_and_the_outcome():
    style = Timeline(task_of(ITEMS, words=100))
    developments = style.corpus.analysis.developments
    events = developments.event_chances / developments.event_chances.max()
    outcomes = developments.outcome_chances / developments.outcome_chances.max()
    age = developments.lines.moments - developments.lines.moments[0]
    expected = events * (1 + 0.3 * np.exp(-age)) + outcomes**2
    assert style._worth[developments.lines.rows] == pytest.approx(expected)


@pytest.mark.parametrize("form", ["text", "markdown", "html", "json"])
def test_every_format_has_the_dates(run, form):
    output = run("summarize", SAMPLE, "--format", form).out
    assert f"2031-05-06: {ITEMS[0].title}" in re.sub("<[^>]*>", "", output)


def test_the_toll_as_it_stands_is_told_once():
    titles = {5: "Halcyon Bay fire kills 3", 9: "Crew deaths rise to 8", 11: "Death toll now 14"}
    tolls = [
        Document(title, "", title=title, date=f"2031-05-{day + 10}")
        for day, title in titles.items()
    ]
    text = nutgraf.summarize([*ITEMS, *tolls]).text
    assert "Death toll now 14" in text
    assert "rise to 8" not in text


def test_one_date_for_all_is_named_as_the_cause():
    items = [replace(item, date=ITEMS[0].date, published=None) for item in ITEMS]
    with pytest.raises(InputError, match="these have only one"):
        nutgraf.summarize(items, style="timeline")


def test_a_query_that_matches_deep_in_an_article_counts_for_its_line():
    told = {sentence.document for sentence in nutgraf.summarize(STORY).sentences}
    untold = next(item for item in ITEMS[10:] if item.id not in told)
    deeper = replace(untold, text=f"{untold.text} Crews worked all night. A walrus was watching.")
    items = [deeper if item is untold else item for item in ITEMS]
    summary = nutgraf.summarize(items, query="walrus")
    assert untold.id in {sentence.document for sentence in summary.sentences}


def test_a_text_can_have_told_only_what_came_before_it():
    titles = " ".join(f"{item.title}." for item in ITEMS)

    def unread(date):
        task = task_of(ITEMS, already_read=[Document("read", titles, date=date)])
        return Timeline(task)._share_unread()

    assert unread("2031-07-01") == pytest.approx(0)
    assert unread("2031-05-10")[0] == pytest.approx(0)
    assert unread("2031-05-10")[-1] == 1


def test_an_editor_is_offered_no_dropped_first_sentence():
    lines = STORY.dated_lines
    below = lines.below[0]

    def is_offered(**options):
        task = task_of(ITEMS, **options)
        return Timeline(task).offered_to_an_editor(task.is_line)[below]

    assert is_offered()
    assert not is_offered(drop=STORY.sentences.text(below))


def test_a_repeat_costs_the_chance_that_it_is_one_times_the_lesser_worth():
    same = np.array([[1, 0.5], [0.5, 1]])
    pairs = Timeline(task_of(ITEMS))._repeats(same, worth=np.array([1.0, 0.4]))
    assert [column.tolist() for column in (pairs.first, pairs.second, pairs.values)] == [
        [0],
        [1],
        [-0.2],
    ]


def test_an_article_with_no_line_of_its_own_can_be_kept():
    label = Document("live", "", title="Live", date="2031-05-10", source="Tarn Post")
    summary = nutgraf.summarize([*STORY.cluster.documents, label], style="timeline", keep="Live")
    assert [s.outlets for s in summary.sentences if s.document == "live"] == [("Tarn Post",)]


def test_what_has_no_date_is_said_to_have_none():
    undated = Document("note", "The harbour master resigned in protest at the delay.")
    with pytest.raises(InputError, match="no dated sentence to keep holds 'master resigned'"):
        nutgraf.summarize(
            [*STORY.cluster.documents, undated], style="timeline", keep="master resigned"
        )
