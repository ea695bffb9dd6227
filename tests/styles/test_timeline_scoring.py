"""What a timeline makes of its lines' chances. The chances are given here, and not fitted."""

import datetime
import math
from dataclasses import replace

import numpy as np
import pytest
from support.briefs import rows_of, task_of

from nutgraf import Document
from nutgraf.analysis.cues.developments import Developments
from nutgraf.candidates.candidates import as_candidates
from nutgraf.candidates.pool import Pool
from nutgraf.compose.outlets import outlets_of
from nutgraf.styles.timeline import Timeline
from nutgraf.weights.burst import Burst

SCORING = Timeline.scoring
TITLES = ["Police arrest banker", "Clerks stack chairs", "Jury hears witness", "Judge jails thief"]
BELOW = "A walrus was watching from the pier."


def item(title, day, text="", source=None):
    date = None if day is None else datetime.date(2031, 1, 1) + datetime.timedelta(day)
    return Document("", text, title, date, source=source)


def monthly(titles=TITLES, texts=None):
    """So far apart that only the first line is of the beginning."""
    return [item(title, 30 * n, (texts or {}).get(n, "")) for n, title in enumerate(titles)]


@pytest.fixture
def timeline(monkeypatch):
    def timeline(items=None, events=1, outcomes=0, same=0, scoring=None, **options):
        task = task_of(items or monthly(), **{"genre": "running-story", "words": 8} | options)
        count = len(task.corpus.analysis.dated_lines.rows)
        pairs = np.ones((count, count)) * same
        monkeypatch.setattr(Developments, "event_chances", np.ones(count) * events)
        monkeypatch.setattr(Developments, "outcome_chances", np.ones(count) * outcomes)
        monkeypatch.setattr(Developments, "same_event_chances", lambda _, a, b: pairs[a][:, b])
        monkeypatch.setattr(Timeline, "scoring", replace(SCORING, **(scoring or {})))
        return Timeline(task)

    return timeline


def ranks(style, texts=TITLES):
    return style.ranking([])[rows_of(style.corpus, texts)]


def problem_of(style):
    """With each line as a candidate."""
    rows = style.corpus.analysis.dated_lines.rows.tolist()
    pool = Pool(rows=rows, reasons=np.zeros(len(style.task.costs), dtype=int))
    return style.objective(as_candidates(style.task, pool))


def test_the_likeliest_event_is_worth_one_and_the_beginning_more(timeline):
    style = timeline(events=[0.2, 0.4, 0.1, 0.2], scoring={"beginning_bonus": 0.2})
    assert ranks(style) == pytest.approx([0.5 * 1.2, 1, 0.25, 0.5])


def test_half_the_chance_of_being_the_outcome_earns_a_quarter_of_the_bonus(timeline):
    style = timeline(events=0, outcomes=[0, 0, 0.1, 0.2], scoring={"outcome_bonus": 4})
    assert ranks(style) == pytest.approx([0, 0, 1, 4])


def test_a_sentence_is_worth_half_its_headline(timeline):
    style = timeline(monthly(texts={1: BELOW}), scoring={"turn_penalty": 0})
    assert ranks(style, [TITLES[1], BELOW]) == pytest.approx([1, 0.5])


def test_an_article_with_no_date_is_worth_nothing_and_is_there_only_if_asked_for(timeline):
    style = timeline([*monthly(), item("Bank shuts branch", None)])
    assert ranks(style, ["Bank shuts branch"]) == [0]
    assert style.why([4], None) == ["was asked for"]


def test_a_line_pays_for_each_doubling_of_its_place_in_its_own_day(timeline):
    items = [item(title, day) for title, day in zip(TITLES, (0, 30, 30, 30), strict=True)]
    style = timeline(items, events=[0, 0.6, 1, 0.8], scoring={"turn_penalty": 0.1})
    assert ranks(style) == pytest.approx([0, 0.6 - 0.1 * math.log2(3), 1, 0.8 - 0.1])


def test_a_sentence_below_a_headline_takes_no_turn_from_another_headline(timeline):
    items = [item(TITLES[0], 0), item(TITLES[1], 30, BELOW), item(TITLES[2], 30)]
    style = timeline(items, events=[0, 1, 0.3], scoring={"turn_penalty": 0.1})
    assert ranks(style, [TITLES[2]]) == pytest.approx([0.3 - 0.1])


QUERY_SCORING = {"off_query_share": 0.25, "query_bonus": 3, "beginning_bonus": 0}


def test_a_query_raises_the_line_that_matches_and_lowers_the_rest(timeline):
    style = timeline(events=[1, 0.5, 1, 1], query="chairs", scoring=QUERY_SCORING)
    assert ranks(style) == pytest.approx([0.25, 0.5 * 3.25 + 1, 0.25, 0.25])


def test_lines_that_report_no_event_share_one_events_worth_if_they_match(timeline):
    titles = [TITLES[0], "Clerks stack chairs", "Chairs stack clerks", TITLES[3]]
    style = timeline(monthly(titles), events=0, query="chairs")
    assert ranks(style, titles) == pytest.approx([0, 0.5, 0.5, 0])


def test_a_match_below_the_headline_counts_half_and_then_by_its_square(timeline):
    items = [*monthly(texts={2: BELOW}), item("Bank shuts branch", None)]
    task = timeline(items, events=0).task
    # The second headline, the sentence below the third, and the article with no line.
    task.corpus.match = np.array([0, 4, 0, 4, 0, 9.0])
    assert ranks(Timeline(task)) == pytest.approx([0, 0.8, 0.2, 0])


def test_a_sentence_earns_by_its_chance_of_answering_a_question(timeline):
    def asked(bonus):
        items = monthly(texts={1: BELOW})
        scoring = {"answer_bonus": bonus, "turn_penalty": 0}
        return timeline(items, query="What was watching from the pier?", scoring=scoring)

    without = asked(0).ranking([])
    style = asked(7)
    assert style.ranking([]) - without == pytest.approx(7 * style.corpus.answer_chances)
    assert style.why([2], None) == ["may answer the question"]


def test_a_line_keeps_the_share_of_its_words_that_was_not_read(timeline):
    read = [Document("read", "The clerks went home. The judge jails a thief.")]
    assert ranks(timeline(already_read=read))[1:] == pytest.approx([2 / 3, 1, 0])


@pytest.mark.parametrize(("day", "worth"), [(88, 1), (89, 0), (95, 0)])
def test_a_text_may_have_told_a_line_of_the_next_day_and_no_later(timeline, day, worth):
    read = [item(None, day, "The judge jails a thief.")]
    assert ranks(timeline(already_read=read))[3] == pytest.approx(worth)


def test_to_have_read_the_word_that_bursts_is_to_know_most_of_the_news(timeline):
    items = [*monthly(), item("Owners mourn walrus", 120), item("Walrus leaves harbour", 120)]

    def worth(word):
        style = timeline(items, already_read=[Document("read", f"It was the {word}.")])
        return ranks(style, ["Owners mourn walrus"])[0]

    assert worth("walrus") < 0.3
    assert 0.8 < worth("owners") < 1


TOLLS = ["Flood kills 12 people", "Flood kills 40 people", "Flood kills 99 people", "Flood kills 100 people"]  # fmt: skip


def test_only_a_headline_with_the_last_toll_is_ranked_higher_for_it(timeline):
    items = monthly(TOLLS, texts={3: BELOW})
    style = timeline(items, events=0, scoring={"toll_bonus": 5, "turn_penalty": 0})
    assert ranks(style, [*TOLLS, BELOW]).tolist() == [0, 0, 5, 5, 0]


def test_the_last_toll_earns_once(timeline):
    scoring = {"toll_bonus": 5, "content_weight": 0, "line_penalty": 0}
    problem = problem_of(timeline(monthly(TOLLS), events=0, scoring=scoring))
    assert [problem.objective(rows) for rows in ([0, 1], [2], [3], [2, 3])] == [0, 5, 5, 5]


def test_the_words_of_the_heaviest_line_are_worth_the_content_weight(timeline):
    titles = [*TITLES[:3], "Judge jails greedy thief"]
    scoring = {"content_weight": 0.25, "line_penalty": 0}
    problem = problem_of(timeline(monthly(titles), events=0, scoring=scoring))
    worths = [problem.objective([row]) for row in range(4)]
    assert min(worths) < max(worths) == pytest.approx(0.25)


def test_a_timeline_has_a_line_though_none_is_worth_its_place(timeline):
    (group,) = problem_of(timeline(events=0)).groups
    assert (group.rows, group.least) == ((0, 1, 2, 3), 1)


def line_penalty(timeline, items, **budget):
    style = timeline(items, events=0, scoring={"line_penalty": 0.6}, **budget)
    return -problem_of(style).bonuses[0]


@pytest.mark.parametrize(("words", "penalty"), [(4, 0.6), (8, 0.6), (16, 0.3), (24, 0.2)])
def test_lines_get_cheaper_once_the_budget_holds_half_of_them(timeline, words, penalty):
    """The four lines have 16 words with their dates."""
    assert line_penalty(timeline, monthly(), words=words) == pytest.approx(penalty)


LONG_STORY = [item(f"Clerks stack {n} chairs", n) for n in range(100)]


@pytest.mark.parametrize(("words", "penalty"), [(50, 0.6), (100, 0.6), (200, 0.3)])
def test_in_a_long_story_lines_get_cheaper_past_the_usual_budget(timeline, words, penalty):
    assert line_penalty(timeline, LONG_STORY, words=words) == pytest.approx(penalty)


def test_lines_are_half_the_price_if_the_budget_counts_them(timeline):
    assert line_penalty(timeline, LONG_STORY, words=None, sentences=2) == pytest.approx(0.3)
    assert line_penalty(timeline, LONG_STORY, words=None, sentences=8) == pytest.approx(0.15)


def test_the_usual_budget_is_larger_in_a_language_of_more_words(timeline, monkeypatch):
    monkeypatch.setattr("nutgraf.styles.timeline.words_to_an_english_word", lambda documents: 2)
    assert line_penalty(timeline, LONG_STORY, words=200) == pytest.approx(0.6)


@pytest.mark.parametrize("events", [[1, 1, 0.4, 1], [1, 0.4, 1, 1]])
@pytest.mark.parametrize(("words", "chance"), [(8, 0.5), (16, 0.25)])
def test_a_repeat_costs_the_lesser_worth_and_must_be_surer_in_more_room(
    timeline, events, words, chance
):
    same = np.eye(4)
    same[1, 2] = same[2, 1] = 0.5
    same[0, 3] = same[3, 0] = 0.001  # not worth a pair
    style = timeline(events=events, same=same, words=words, scoring={"repeat_penalty": 3})
    pairs = problem_of(style).pairs
    assert (pairs.first.tolist(), pairs.second.tolist()) == ([1], [2])
    assert pairs.values == pytest.approx([-3 * chance * 0.4])


def test_the_pools_rivals_stay_rivals(timeline):
    style = timeline()
    pool = Pool(rows=[0, 1, 2], reasons=np.zeros(4, dtype=int), repeats=[(0, 2)])
    pairs = style.objective(as_candidates(style.task, pool)).pairs
    assert (pairs.first.tolist(), pairs.second.tolist()) == ([0], [2])


def test_an_editors_shortlist_has_the_first_sentence_a_little_after_its_headline(timeline):
    further = "The crews worked all through the night."
    items = monthly(texts={1: f"{BELOW} {further}"})
    style = timeline(items, scoring={"below_penalty": 0.25})
    merit = style.merit([])[rows_of(style.corpus, [TITLES[1], BELOW, further, TITLES[2]])]
    assert merit == pytest.approx([1, 0.75, 0, 1])


@pytest.mark.parametrize(
    ("words", "headline", "is_offered"), [(8, True, True), (7, True, False), (8, False, False)]
)
def test_a_first_sentence_is_offered_if_it_fits_and_its_headline_is(timeline, words, headline, is_offered):  # fmt: skip
    style = timeline(monthly(texts={1: BELOW}), words=words)
    candidates = np.array([True, headline, False, False, True])
    assert style.offered_to_an_editor(candidates).tolist() == [True, headline, is_offered, False, True]  # fmt: skip
    assert not candidates[2]


def test_why_gives_a_lines_own_chance_and_says_if_it_may_be_the_outcome(timeline):
    style = timeline(events=[0.1, 0.2, 0.3, 0.4], outcomes=[0, 0.12, 0.125, 0.25])
    assert style.why([1, 2], None) == [
        "the chance that it reports an event is 20%",
        "the chance that it reports an event is 30%, and it may be the outcome",
    ]


def test_an_outlet_told_an_event_if_its_line_is_both_likely_on_it_and_alike(timeline):
    items = [
        item(f"{TITLES[0]} today", 3, source="Late  Post"),
        item(TITLES[0], 2, source="Own Wire"),
        item(TITLES[0], 1, source="Early Courier"),
        item(TITLES[1], 4, source="Unlike Herald"),
        item(f"{TITLES[0]} now", 5, source="Unlikely Times"),
        item(f"{TITLES[0]} again", 6, source="Early Courier"),
        item(f"{TITLES[0]} there", 7),
    ]
    analysis = timeline(items, same=[0.4, 1, 0.9, 0.9, 0.3, 0.9, 0.9]).corpus.analysis
    assert outlets_of(analysis, 1) == ("Own Wire", "Early Courier", "Late Post")


def test_a_word_weighs_its_greatest_burst_times_its_rarity():
    twice = [item("Walrus leaves harbour", day) for day in (0, 0, 0, 30, 30)]
    corpus = task_of([*twice, item(TITLES[1], 60)], genre="running-story").corpus
    per_rarity = Burst().weigh(corpus)[: len(corpus.analysis.rarity)] / corpus.analysis.rarity
    walrus, clerks, chairs = (corpus.count_terms([w]).indices[0] for w in ("walrus", "clerks", "chairs"))  # fmt: skip
    # On the first day two others have it, where 3 in 100 would be expected to.
    assert per_rarity[walrus] == pytest.approx(math.log((2 + 0.5) / (2 * 0.03 + 0.5)))
    assert 0 < per_rarity[clerks] == pytest.approx(per_rarity[chairs])
    assert per_rarity[clerks] < 0.1


def test_without_dates_the_rarer_word_weighs_more_and_a_pair_of_words_nothing():
    corpus = task_of([item(None, None, "People saw a walrus.")]).corpus
    weights = Burst().weigh(corpus)
    people, walrus = (corpus.count_terms([word]).indices[0] for word in ("people", "walrus"))
    assert weights[walrus] > weights[people] > 0
    assert not weights[corpus.is_bigram].any()
