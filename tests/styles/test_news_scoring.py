"""Each scoring term of the news brief, on two small inputs that differ only in what it scores."""

import math
from dataclasses import replace

import numpy as np
import pytest
from support import FLOOD
from support.briefs import article, points, rows_of, score, task_of, without

from nutgraf.candidates.candidates import as_candidates
from nutgraf.candidates.pool import build_pool
from nutgraf.styles.general import GeneralBrief
from nutgraf.styles.news import NewsBrief

LEAD, BRIDGE, GYM, ENGINEERS, GRANTS, BAKERY = FLOOD
OTHER_LEAD = "Heavy rain has swollen every stream in the Marlow valley."
SANDBAGS = "Volunteers filled sandbags beside the grain mill."
LEANS = "The official declined to comment on the move."
# With so much text beside them, the tested sentences meet the penalties at their full size.
BULK = article(
    "Elsewhere the week was quiet.", *["Markets and schools opened as usual."] * 200, day=4
)
SCORING = NewsBrief.scoring


def alone(term, sentence):
    """The points of a sentence that stands third in an article."""
    return points(term, [article(LEAD, BRIDGE, sentence)], [sentence])


def from_outside(term, sentence, day, openers_day=4):
    """The points of an opener and a sentence of another article."""
    articles = [
        article(LEAD, BRIDGE, day=openers_day),
        article(OTHER_LEAD, sentence, day=day),
        BULK,
    ]
    return points(term, articles, [LEAD, sentence], [LEAD])


@pytest.mark.parametrize(
    "term", ["bigram_weight", "word_weight", "key_word_weight", "worth_weight"]
)
def test_a_sentence_on_the_story_earns_more_than_one_beside_it(term):
    on, off = "The Marlow River flooded the Eastwick bridge.", "The chess club elected a treasurer."
    articles = [article(LEAD, BRIDGE, GYM), article(OTHER_LEAD, on), article(OTHER_LEAD, off)]
    assert points(term, articles, [on]) > max(0, points(term, articles, [off]))


def test_only_word_pairs_earn_the_bigram_weight():
    articles = [article(LEAD, "Eastwick.", "Eastwick flooded.")]
    assert points("bigram_weight", articles, ["Eastwick."]) == 0
    assert points("bigram_weight", articles, ["Eastwick flooded."]) > 0


@pytest.mark.parametrize("term", ["word_weight", "key_word_weight"])
def test_only_content_words_earn_the_word_weights(term):
    assert alone(term, "It was not there.") == 0 < alone(term, "It was not Eastwick.")


def test_the_key_word_weight_favours_heavy_words_more_than_the_word_weight_does():
    articles = [article(LEAD, BRIDGE, GYM, "Flood.", "Chess.")]
    key, plain = (
        points(term, articles, ["Flood."]) / points(term, articles, ["Chess."])
        for term in ("key_word_weight", "word_weight")
    )
    assert plain > 1
    assert key == pytest.approx(plain**2, rel=0.05)


def test_a_toll_earns_its_bonus_once():
    dead, hurt, sheep = (f"The flood {did}." for did in ("killed 14 people", "injured 30 people", "stranded 14 sheep"))  # fmt: skip
    articles = [article(LEAD, dead, hurt, sheep), article(OTHER_LEAD)]
    assert points("toll_bonus", articles, [sheep]) == 0
    assert (
        points("toll_bonus", articles, [dead]) == points("toll_bonus", articles, [dead, hurt]) > 0
    )


def test_each_sentence_pays_for_being_there():
    one, two = (points("sentence_penalty", [article(*FLOOD)], FLOOD[:n]) for n in (1, 2))
    assert two == 2 * one < 0


def test_a_sentence_pays_for_leaning():
    assert alone("leaning_penalty", LEANS) < -5 < alone("leaning_penalty", LEAD.replace("Monday", "Sunday")) <= 0  # fmt: skip


def test_a_sentence_pays_for_its_share_of_quotation():
    plain, half, whole = "Soldiers came too late.", 'Soldiers came "too late."', '"Soldiers came too late."'  # fmt: skip
    assert alone("quotation_penalty", plain) == 0
    assert alone("quotation_penalty", whole) == 2 * alone("quotation_penalty", half) < 0


def test_a_sentence_pays_for_reporting_speech():
    assert alone("speech_penalty", "Police said the road was shut.") < 0
    assert alone("speech_penalty", "Police knew the road was shut.") == 0


def test_a_sentence_pays_for_its_words_past_35():
    def of_length(words):
        return alone("long_penalty", "Water rose" + " higher" * (words - 2) + ".")

    assert of_length(50) < of_length(36) < of_length(35) == of_length(10) == 0


def test_an_articles_first_sentence_pays():
    assert points("lead_penalty", [article(GYM, BRIDGE)], [GYM]) < 0
    assert points("lead_penalty", [article(BRIDGE, GYM)], [GYM]) == 0


def test_the_opener_that_states_the_story_earns_more():
    articles, openers = [article(LEAD, BRIDGE), article(LEANS, GYM)], [LEAD, LEANS]
    assert points("opener_weight", articles, [LEAD], openers) > points("opener_weight", articles, [LEANS], openers)  # fmt: skip


def opener_gap(term, first, second):
    """How much more the first article's opener earns by this term than the second's."""
    ours, theirs = (points(term, [first, second], [s], [LEAD, OTHER_LEAD]) for s in (LEAD, OTHER_LEAD))  # fmt: skip
    return pytest.approx(ours - theirs, abs=1e-5)


def test_the_later_opener_earns_more_and_without_dates_the_one_given_later():
    def gap(day, other_day):
        return opener_gap("late_opener_bonus", article(LEAD, day=day), article(OTHER_LEAD, day=other_day))  # fmt: skip

    assert SCORING.late_opener_bonus > 0
    assert gap(5, 4) == SCORING.late_opener_bonus
    assert gap(3, 4) == -SCORING.late_opener_bonus
    assert gap(None, None) == -SCORING.late_opener_bonus


def test_the_opener_of_a_side_story_earns_less():
    articles = [article(LEAD, BRIDGE), article(OTHER_LEAD, GYM), article(ENGINEERS, LEAD, BRIDGE)]
    openers = [LEAD, OTHER_LEAD]
    main, side = (points("central_opener_bonus", articles, [one], openers) for one in openers)
    assert main > side


def test_an_opener_earns_more_as_a_first_sentence():
    assert opener_gap("lead_opener_bonus", article(LEAD), article(OTHER_LEAD, GYM)) == 0
    assert opener_gap("lead_opener_bonus", article(LEAD), article(GYM, OTHER_LEAD)) == SCORING.lead_opener_bonus > 0  # fmt: skip


def test_the_worst_opener_earns_nothing_for_opening_and_the_best_is_offered_first():
    style = NewsBrief(task_of([article(LEAD, BRIDGE), article(SANDBAGS, LEANS)]))
    assert score(style, [LEANS], [LEAD, LEANS]) == pytest.approx(score(style, [LEANS]))
    assert score(style, [LEAD], [LEAD, LEANS]) > score(style, [LEAD])
    assert style.opener_scores().argmax() == 0


@pytest.mark.parametrize("term", ["late_opener_bonus", "lead_opener_bonus"])
def test_a_late_first_sentence_is_offered_as_an_opener_sooner(term):
    task = task_of([article(GYM, LEAD, day=3), article(LEAD, GYM, day=4)])
    gains = NewsBrief(task).opener_scores() - without(NewsBrief, term)(task).opener_scores()
    assert gains[2] > gains[1] == 0


def test_neighbours_in_one_article_earn_a_bonus():
    assert points("adjacency_bonus", [article(LEAD, GYM, BRIDGE)], [LEAD, GYM]) > 0
    assert points("adjacency_bonus", [article(LEAD, BRIDGE, GYM)], [LEAD, GYM]) == 0
    assert points("adjacency_bonus", [article(LEAD), article(GYM, BRIDGE)], [LEAD, GYM]) == 0


def test_neighbours_earn_more_if_the_second_leans():
    second, first = (
        points("leaning_adjacency_bonus", [article(OTHER_LEAD, *pair)], pair)
        for pair in ([LEAD, LEANS], [LEANS, LEAD])
    )
    assert second > first >= 0


def test_two_sentences_pay_for_being_alike():
    near, nearer = "Crews closed the Eastwick school.", "Crews closed the cracked Eastwick pier."
    articles = [article(BRIDGE, near, nearer, GRANTS)]
    closest, close, apart = (points("echo_penalty", articles, [BRIDGE, s]) for s in (nearer, near, GRANTS))  # fmt: skip
    assert closest < close < apart == 0


def test_each_article_has_one_fee():
    articles = [article(LEAD, BRIDGE), article(GYM, GRANTS), BULK]
    one, two = (points("article_fee", articles, [LEAD, other]) for other in (BRIDGE, GYM))
    assert two == 2 * one == -2 * SCORING.article_fee < 0
    assert points("article_fee", [article(*FLOOD)], [LEAD]) == 0


@pytest.mark.parametrize("term", ["article_fee", "days_apart_penalty"])
def test_other_articles_cost_less_where_there_is_little_text(term):
    articles = [article(LEAD, BRIDGE, day=4), article(GYM, GRANTS, day=9)]
    little, much = (points(term, given, [LEAD, GYM], [LEAD]) for given in (articles, [*articles, BULK]))  # fmt: skip
    assert much < 10 * little < 0


def test_a_leaning_sentence_pays_more_from_another_article():
    assert from_outside("outside_leaning_penalty", LEANS, day=4) < -5
    assert (
        points("outside_leaning_penalty", [article(LEAD, LEANS), BULK], [LEAD, LEANS], [LEAD]) == 0
    )


def test_a_weekday_pays_in_an_article_of_another_day():
    named = "Volunteers filled sandbags on Tuesday."
    earlier, same, later = (from_outside("other_day_penalty", named, day) for day in (3, 4, 5))
    assert earlier == later < same == 0
    assert from_outside("other_day_penalty", SANDBAGS, day=5) == 0


def test_a_forecast_pays_in_an_article_of_an_earlier_day():
    earlier, same, later = (from_outside("stale_forecast_penalty", ENGINEERS, d) for d in (3, 4, 5))
    assert earlier < same == later == 0
    assert from_outside("stale_forecast_penalty", SANDBAGS, day=3) == 0


def test_without_dates_a_forecast_is_stale_in_an_article_given_earlier():
    ours, theirs = article(LEAD, BRIDGE), article(OTHER_LEAD, ENGINEERS)
    before, after = (
        points("stale_forecast_penalty", [*given, BULK], [LEAD, ENGINEERS], [LEAD])
        for given in ([theirs, ours], [ours, theirs])
    )
    assert before < after == 0


def test_a_sentence_pays_for_the_logarithm_of_the_days_from_the_opener():
    paid = [from_outside("days_apart_penalty", SANDBAGS, day) for day in (1, 4, 7, 24)]
    expected = [-SCORING.days_apart_penalty * math.log1p(days) for days in (3, 0, 3, 20)]
    assert paid == pytest.approx(expected, abs=1e-5)
    assert paid[0] < 0


def test_a_word_earns_more_under_a_longer_budget_and_from_a_shorter_text():
    def bonus(words, *more):
        return NewsBrief(task_of([article(*FLOOD), *more], words=words)).length_bonus()

    vast = article(*["Markets and schools opened as usual."] * 3000)
    assert bonus(100, vast) == pytest.approx(0, abs=0.001)
    assert bonus(400, vast) == pytest.approx(2 * bonus(200, vast), abs=0.01)
    assert bonus(200, vast) > 0.1
    assert bonus(50) > 10 * bonus(50, BULK) > 0


def test_under_a_budget_in_sentences_any_sentence_pays_its_way_and_words_cost():
    short, padded = "Water rose.", "Water rose and it was as it was."
    in_words, in_sentences = (
        NewsBrief(task_of([article(LEAD, short, padded), BULK], **budget))
        for budget in ({}, {"words": None, "sentences": 2})
    )
    gains = [score(in_sentences, [s]) - score(in_words, [s]) for s in (short, padded)]
    assert gains[0] > gains[1] + 1 > 50


@pytest.mark.parametrize(
    ("term", "better", "worse"),
    [
        ("rank_density", "Eastwick flooded.", "It was then that it flooded."),
        ("rank_length", "Eastwick flooded.", "It was then that Eastwick flooded."),
        ("rank_with_opener", BRIDGE, GRANTS),
    ],
)
def test_what_brings_a_sentence_into_the_pool_sooner(term, better, worse):
    task = task_of([article(LEAD, better), article(OTHER_LEAD, worse)])
    gains = NewsBrief(task).ranking([0]) - without(NewsBrief, term)(task).ranking([0])
    assert gains[1] > gains[3]


def test_the_pool_takes_sentences_on_the_story_first():
    task = task_of([article(LEAD, BRIDGE, GYM), article(OTHER_LEAD, "The chess club met.", GRANTS)])
    ranking = NewsBrief(task).ranking([])
    bridge, chess = rows_of(task.corpus, [BRIDGE, "The chess club met."])
    assert ranking[bridge] > ranking[chess]


def test_two_openers_pay_nothing_for_standing_together():
    articles = [article(LEAD, BRIDGE, day=4), article(OTHER_LEAD, day=9), BULK]
    both = [LEAD, OTHER_LEAD]
    assert points("days_apart_penalty", articles, both, [LEAD]) < 0
    assert points("days_apart_penalty", articles, both, both) == 0


def test_articles_are_at_most_a_year_apart():
    articles = [article(LEAD, day=4), replace(article(SANDBAGS), date="2039-01-01"), BULK]
    paid = points("days_apart_penalty", articles, [LEAD, SANDBAGS], [LEAD])
    assert paid == pytest.approx(-SCORING.days_apart_penalty * math.log1p(365), abs=1e-5)


def test_each_sentence_is_explained_by_its_article_and_what_it_alone_brings():
    style = NewsBrief(task_of([article(LEAD, BRIDGE), article("Eastwick has sandbags.")]))
    assert style.why([0, 1, 2], opener=0) == [
        "opens the story",
        "goes on with the main article",
        'from another article, and alone brings "sandbags" (in 1 of 2)',
    ]


def test_a_brief_has_a_sentence_even_if_each_costs_more_than_it_earns():
    task = task_of([article("It was so.", "So it was.", "Was it so?")], words=3, filter="off")
    style = NewsBrief(task)
    problem = style.objective(as_candidates(task, build_pool(task, style)))
    assert [group.rows for group in problem.groups if group.least] == [(0, 1, 2)]


def test_rows_that_are_neighbours_only_in_the_pool_earn_nothing():
    task = task_of([article(LEAD, BRIDGE, GYM, GRANTS)])
    pairs = NewsBrief(task)._adjacency(np.array([0, 2, 3]))
    assert (pairs.first.tolist(), pairs.second.tolist()) == ([1], [2])


def test_a_sentence_that_stands_alone_pays_little_for_being_from_another_article():
    alone, leaning = (from_outside("outside_leaning_penalty", s, 4) for s in (BRIDGE.replace("Crews", "Marlow crews"), LEANS))  # fmt: skip
    assert leaning < 2 * alone <= 0


def test_the_longer_sentence_loses_more_of_its_rank():
    task = task_of([article(LEAD, "Eastwick flooded.", "It was then that Eastwick flooded.")])
    losses = without(NewsBrief, "rank_length")(task).ranking([]) - NewsBrief(task).ranking([])
    assert losses[2] > losses[1] > 0


def test_each_word_earns_the_length_bonus():
    short, padded = "Water rose.", "Water rose and it was so."
    task = task_of([article(LEAD, short, padded, GYM, BRIDGE)])
    style, flat = NewsBrief(task), NewsBrief(task)
    flat.length_bonus = lambda: 0
    gains = [score(style, [s]) - score(flat, [s]) for s in (short, padded)]
    assert gains == pytest.approx([2 * style.length_bonus(), 6 * style.length_bonus()])


def test_a_brief_with_no_opener_ranks_by_content_and_bonus_over_the_root_of_the_length():
    style = GeneralBrief(task_of([article("Rain fell.", "Then the river rose.")]))
    style._content, style._bonuses = np.ones(len(style.corpus.terms)), np.array([4.0, -2.0])
    held = style.corpus.holds.sum(axis=1)
    assert style.ranking([]) == pytest.approx([(held[0] + 4) / 7**0.5, (held[1] - 2) / 3])


def test_a_word_that_a_later_sentence_has_too_is_not_brought_alone():
    style = NewsBrief(
        task_of([article(LEAD), article("Eastwick has sandbags.", "Sandbags ran out.")])
    )
    assert style.why([0, 1, 2], opener=0)[1] == "from another article, and introduces the next"
