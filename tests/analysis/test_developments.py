"""What the timeline's models are told of each line, on stories small enough to check by hand."""

import datetime
import math

import numpy as np
import pytest

import nutgraf
from nutgraf import Document


def developments_of(*items):
    """Each item is its hour, its outlet, its title, and perhaps its text."""
    start = datetime.datetime(2031, 3, 1)
    documents = [
        Document(str(n), text[0] if text else title, title, source=outlet, published=start + datetime.timedelta(hours=hour))
        for n, (hour, outlet, title, *text) in enumerate(items)
    ]  # fmt: skip
    return nutgraf.analyze(documents, language="en", genre="running-story").developments


GUILTY = "Jury convicts banker"
OTHER = "Clerks stack chairs"
FULL_ECHO = math.log(1 + 3)


def test_lines_are_in_order_of_time():
    lines = developments_of((5, "A", GUILTY), (1, "B", OTHER)).lines
    assert lines.sources.tolist() == [1, 0]
    assert lines.rows.tolist() == [2, 0]
    assert lines.below.tolist() == [2, 0]  # the text is too short to be a sentence


def test_an_echo_is_of_other_outlets_around_the_same_time():
    cues = developments_of((0, "A", GUILTY), (1, "B", GUILTY), (2, "B", GUILTY), (3, "C", OTHER), (99, "D", GUILTY)).cues  # fmt: skip
    assert cues["other_outlets_echo"] == pytest.approx([math.log(7), FULL_ECHO, FULL_ECHO, 0, 0], abs=1e-9)  # fmt: skip
    assert cues["echo_share"] == pytest.approx([1, 1, 1, 0, 0], abs=1e-9)
    assert cues["echo_just_before"] == pytest.approx([0, FULL_ECHO, math.log(7), 0, 0], abs=1e-9)
    assert cues["echo_before"][4] == pytest.approx(math.log(10))
    assert cues["like_later"] == pytest.approx([0.5**0.5] * 3 + [0, 0], abs=1e-6)
    assert cues["articles_around"] == pytest.approx(np.log([4, 4, 4, 4, 1]))
    assert cues["articles_later"] == pytest.approx(np.log([2, 2, 2, 2, 1]))
    assert cues["late"] == pytest.approx([0, 1 / 99, 2 / 99, 3 / 99, 1])
    assert cues["first_day"][[0, 4]] == pytest.approx([1, math.exp(-99 / 24)])


def test_a_line_knows_of_the_strongest_echo_after_its_own_day():
    cues = developments_of((0, "A", OTHER), (50, "A", GUILTY), (51, "B", GUILTY)).cues
    assert cues["strongest_later_echo"] == pytest.approx([FULL_ECHO, 0, 0])
    assert cues["burst"][0] == 0 < cues["burst"][1]
    assert cues["own_words"] == pytest.approx([0.5, -0.25, -0.25])
    assert cues["like_story"] == pytest.approx([0.5, 1, 1])


@pytest.mark.parametrize(
    ("cue", "title"),
    [
        ("figure", "Jury convicts 3 bankers"),
        ("colon", "Verdict: jury convicts banker"),
        ("quotation", "Jury convicts 'greedy' banker"),
        ("no_headline", "Did jury convict banker?"),
        ("the", "Jury convicts the banker"),
        ("stop_words", "Jury convicts a banker"),
        ("length", "Jury convicts rich banker"),
        ("explainer", "How jury convicted banker"),
        ("forecast", "Jury could convict banker"),
        ("feature", "Opinion: Jury convicts banker"),
    ],
)
def test_each_sign_of_form(cue, title):
    plain, marked = developments_of((0, "A", GUILTY), (50, "A", title)).cues[cue]
    assert marked > plain


def test_the_sentence_below_bears_a_headline_out():
    cues = developments_of(
        (0, "A", GUILTY, "A jury convicted the banker on Monday."),
        (50, "A", OTHER, "Our reporter takes a look around."),
    ).cues
    assert cues["like_below"][0] > 0 > cues["like_below"][1]
    assert cues["past_below"].tolist() == [0.5, -0.5]


def test_two_lines_are_likelier_on_one_event_if_alike_and_near():
    developments = developments_of((0, "A", GUILTY), (24, "B", GUILTY), (24, "C", OTHER), (240, "D", GUILTY))  # fmt: skip
    cues = developments.pair_cues(np.array([0]), np.arange(1, 4))
    assert cues["like_lines"][0] == pytest.approx([1, 0, 1])
    assert cues["days"][0] == pytest.approx(np.log([1.5, 1.5, 10.5]))
    assert cues["near_and_alike"][0] == pytest.approx([math.exp(-0.5), 0, math.exp(-5)])
    alike, unlike, far = developments.same_event_chances(np.array([0]), np.arange(1, 4))[0]
    assert alike > 0.8 > 0.5 > unlike > far


def test_a_word_counts_less_below_the_line_and_the_more_articles_have_it():
    developments = developments_of(
        (0, "A", "Zorv blik mukt", "It was all a dwap."),
        (50, "B", "Zorv frup glon", "It was all of it."),
    )
    in_both = math.log(3 / 2.5)
    in_one = math.log(3 / 1.5)
    expected = np.array([in_both, 0.6 * in_one, in_one, in_one])
    weights = np.sort(developments.article_words[[0]].data)
    assert weights == pytest.approx(expected / np.linalg.norm(expected))


@pytest.mark.parametrize(
    ("tolls", "last"),
    [
        ([12, 40, 95, 100], [2, 3]),
        ([12, 300, 90, 100], [2, 3]),  # it was revised down
        ([50, 100, 120, 80, 80], [3, 4]),
        ([12, 40, 100, 4, 4], [2]),  # of another incident
        ([12, 100], []),
    ],
)
def test_which_lines_give_the_toll_as_it_stands(tolls, last):
    items = [
        nutgraf.Document(
            str(day),
            "",
            title=f"Marlow flood kills {toll} people, including 2 children",
            date=f"2031-03-1{day}",
        )
        for day, toll in enumerate(tolls)
    ]
    analysis = nutgraf.analyze(items, language="en", genre="running-story")
    assert analysis.developments.has_last_toll.nonzero()[0].tolist() == last


@pytest.mark.parametrize(("days", "is_headline"), [(2, True), (3, False)])
def test_a_title_that_is_used_on_three_days_names_a_column(days, is_headline):
    text = "The jury in the trial of the banker met again."
    items = [(24 * day, "A", "The Morning Court Report", text) for day in range(days)]
    assert (developments_of(*items).lines.rows[0] == 0) == is_headline


def test_an_article_with_no_outlet_is_an_outlet_of_its_own():
    def echo(outlet):
        items = [(0, outlet, GUILTY), (1, outlet, GUILTY), (2, "B", OTHER)]
        return developments_of(*items).cues["other_outlets_echo"][0]

    assert echo(None) == pytest.approx(FULL_ECHO)
    assert echo("A") == pytest.approx(0, abs=1e-6)
