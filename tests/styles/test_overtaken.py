"""Prose does not give as pending what a later article settles."""

import pytest
from support.briefs import article, points, task_of, without

import nutgraf
from nutgraf import Document
from nutgraf.styles.news import NewsBrief

AWAITS = "A judge is expected to rule next week on whether to break up the Velmora grain company."
RULED = (
    "A judge ordered the Velmora grain company broken up, ruling that it had crushed its rivals."
)
BACKGROUND = [
    "The Velmora grain company buys nine tenths of the wheat that farmers grow in the Tarn valley.",
    "Farmers sued the company in 2029, saying that it had forced down the price of their wheat.",
]
UNRELATED = (
    "Astronomers at the Kessel observatory have found a bright new comet in the northern sky."
)


def overtaken(first, second, days=(3, 10)):
    documents = [article(first, day=days[0]), article(second, day=days[1])]
    return nutgraf.analyze(documents, language="en").overtaken.in_all


def test_what_looks_ahead_is_overtaken_by_a_later_article_on_its_matter():
    early, late = overtaken(AWAITS, RULED)
    assert early > 0.5
    assert late == 0
    assert overtaken(AWAITS, UNRELATED)[0] < early / 2
    assert overtaken(BACKGROUND[1], RULED)[0] == 0


@pytest.mark.parametrize("days", [(3, 3), (None, None), (None, 10), (10, 3)])
def test_only_a_later_day_overtakes(days):
    assert overtaken(AWAITS, RULED, days)[0] == 0


def test_it_costs_a_sentence_and_an_opener_points():
    articles = [article(AWAITS, day=3), article(RULED, day=10)]
    assert points("overtaken_penalty", articles, [AWAITS]) < -15
    assert points("overtaken_penalty", articles, [RULED]) == 0
    assert points("overtaken_opener_penalty", articles, [RULED], [AWAITS, RULED]) > 15


def test_the_brief_does_not_await_a_ruling_that_the_pile_reports():
    times = ("next week", "soon", "on Monday", "within days")
    waiting = [article(AWAITS.replace("next week", when), *BACKGROUND, day=day) for day, when in enumerate(times, 1)]  # fmt: skip
    assert "expected" in nutgraf.summarize(waiting, words=40).text
    assert "expected" not in nutgraf.summarize([*waiting, article(RULED, day=10)], words=40).text


def test_in_a_pile_of_many_months_a_sequel_overtakes_even_what_is_in_the_past_tense():
    def early(last_day):
        earlier = Document("a", BACKGROUND[0], date="2031-01-01")
        documents = [earlier, Document("b", f"{BACKGROUND[0]} {RULED}", date=last_day)]
        return nutgraf.analyze(documents, language="en").overtaken.in_all[0]

    assert early("2031-02-01") < 0.15
    assert early("2032-01-01") == pytest.approx(0.5 * (1 - 0.5 * 0.75))  # a sequel, or its age


def test_a_query_gets_what_bears_on_it_however_old():
    old = Document("a", BACKGROUND[0], date="2031-01-01")
    articles = [old, Document("b", f"{BACKGROUND[0]} {RULED}", date="2032-01-01")]

    def penalty(**options):
        task = task_of(articles, **options)
        unpenalized = without(NewsBrief, "overtaken_opener_penalty")(task)
        return (unpenalized.opener_scores() - NewsBrief(task).opener_scores())[0]

    assert penalty(query="Velmora") < penalty() / 2


def test_only_in_a_pile_of_many_months_does_the_likely_outcome_open_sooner():
    def gains(first_day, **options):
        articles = [
            Document("awaits", AWAITS, date=first_day),
            Document("ruled", RULED, date="2032-01-01"),
            Document("again", f"{RULED} {BACKGROUND[0]}", date="2032-01-01"),
        ]
        task = task_of(articles, **options)
        plain = without(NewsBrief, "outcome_opener_bonus")(task)
        return NewsBrief(task).opener_scores() - plain.opener_scores()

    awaits, *others = gains("2031-01-01")
    assert awaits < max(others) == pytest.approx(NewsBrief.scoring.outcome_opener_bonus)
    assert not gains("2031-12-01").any()
    assert not gains("2031-01-01", query="Velmora").any()


def test_the_next_days_report_of_the_same_event_is_no_sequel():
    def ruling(last_day):
        documents = [
            Document("a", BACKGROUND[1], date="2030-01-01"),
            Document("b", RULED, date="2031-01-01"),
            Document("c", f"{RULED} {BACKGROUND[0]}", date=last_day),
        ]
        return nutgraf.analyze(documents, language="en").overtaken.in_all[1]

    assert ruling("2031-01-02") < 0.2
    assert ruling("2031-01-08") == pytest.approx(0.5 * 0.5)
