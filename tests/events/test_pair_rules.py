"""The cues of a pair of articles, and the rules around the fitted models, which are left out."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from nutgraf import Document
from nutgraf.events.pair_score import PairScorer
from nutgraf.events.vectors import ArticleVectors
from nutgraf.text.languages import get_language

FIRE = "A fire destroyed a bakery in Eastwick."
COMET = "Astronomers have found a bright comet."
TEASERS_SCORE = 2


@pytest.fixture(autouse=True)
def logits(monkeypatch):
    """What each model says of any pair."""
    logits = {"teaser-pairs": TEASERS_SCORE, "article-pairs": 6}

    def shipped(name):
        return SimpleNamespace(logits=lambda cues: np.full(cues["words"].shape, 1.0 * logits[name]))

    monkeypatch.setattr("nutgraf.events.pair_score.shipped", shipped)
    return logits


def item(text, title=None, day=None, source=None, url=None):
    return Document("", text, title, day and f"2031-03-{day:02}", source=source, url=url)


def of_feed(text, title=None, source="Wire"):
    return item(text, title, source=source, url="https://wire.example/a")


def vectors_of(articles, language="en"):
    return ArticleVectors.of(articles, [get_language(language)] * len(articles))


def scorer_of(*articles, language="en"):
    return PairScorer(articles, vectors_of(articles, language))


def score(*articles, language="en"):
    """Of the first two, which is the same either way round."""
    scorer = scorer_of(*articles, language=language)
    both = np.arange(2)
    scores = scorer.scores(both, both)
    assert scores[0, 1] == scores[1, 0] == scorer.scores(both[1:], both[:1])[0, 0]
    return scores[0, 1]


def cues(*articles):
    found = scorer_of(*articles).cues(np.array([0]), np.array([1]))
    return {name: values[0, 0] for name, values in found.items()}


def cosine(matrix):
    return (matrix @ matrix.T)[0, 1]


def test_the_cues_are_the_cosines_of_each_kind_of_vector():
    articles = item("A fire destroyed the Corvo bakery in Eastwick."), item(f"{FIRE} Crews came.")
    vectors = vectors_of(articles)
    found = cues(*articles)
    assert found["words"] == pytest.approx(cosine(vectors.words))
    for name in ("words", "names", "letters"):
        assert 0 < found[f"root_{name}"] < 1
        assert found[f"root_{name}"] ** 2 == pytest.approx(cosine(getattr(vectors, name)))


def test_two_events_in_one_place_are_unlike_in_their_deeds():
    scorer = scorer_of(item(FIRE), item("A comet shone on Eastwick."), item(FIRE.replace("Eastwick", "Holm")))  # fmt: skip
    assert scorer.deed_cosines(np.array([0]), np.array([1, 2]))[0] == pytest.approx([0, 1])


def test_two_articles_are_of_one_feed_if_they_have_a_link_and_the_same_source():
    assert cues(of_feed(FIRE), of_feed(COMET))["same_feed"]
    assert not cues(of_feed(FIRE), of_feed(COMET, source="Post"))["same_feed"]
    assert not cues(item(FIRE, source="Wire"), item(COMET, source="Wire"))["same_feed"]
    assert not cues(of_feed(FIRE, source=None), of_feed(COMET, source=None))["same_feed"]


VOICED = [f"{text} So says Quillfeather." for text in (FIRE, COMET, "The nurses won a pay rise.")]


def test_what_a_feed_says_in_every_item_does_not_make_two_of_them_alike():
    found = cues(*map(of_feed, VOICED))
    assert (found["words"], found["root_names"]) == pytest.approx((0, 0), abs=1e-6)


def test_a_feeds_voice_still_counts_beside_another_feeds_item():
    articles = [*map(of_feed, VOICED), *(of_feed(text, source="Post") for text in VOICED)]
    own, other = scorer_of(*articles).cues(np.array([0]), np.array([1, 4]))["words"][0]
    assert own < 0.01 < 0.1 < other


def test_two_copies_in_one_feed_are_alike_in_full():
    copy, other = scorer_of(*map(of_feed, [VOICED[0], *VOICED])).cues(np.array([0]), np.array([1, 2]))["words"][0]  # fmt: skip
    assert (copy, other) == pytest.approx((1, 0), abs=1e-6)


def of_length(words, word):
    return f"{word} " * words


@pytest.mark.parametrize(
    ("first", "second", "expected"), [(150, 150, 2), (100, 300, 4), (175, 175, 3), (250, 400, 6)]
)
def test_the_models_are_blended_by_the_mean_length(first, second, expected):
    articles = item(of_length(first, "fire")), item(of_length(second, "comet"))
    assert score(*articles) == pytest.approx(expected)


@pytest.mark.parametrize(("as_whole", "expected"), [(6, TEASERS_SCORE), (1, 1)])
def test_whole_articles_of_one_feed_get_the_lower_of_both_scores(logits, as_whole, expected):
    logits["article-pairs"] = as_whole
    assert score(of_feed(of_length(300, "fire")), of_feed(of_length(300, "comet"))) == expected


def test_the_notes_of_two_releases_are_apart_unless_one_is_a_copy():
    release = item(FIRE, "v1.2.0")
    assert score(release, item(COMET, "v3.4.1")) < 0
    assert score(release, item(FIRE, "v3.4.1")) < 0
    assert score(release, item(COMET, "Comet found")) > 0
    assert score(release, release) > 0


WARNING = "The weather service has issued a flood warning for low roads and fields around {}."


def warnings(first, second, source="Wire"):
    return score(item(WARNING.format(first), source="Wire"), item(WARNING.format(second), source=source))  # fmt: skip


def test_one_outlets_notices_that_differ_only_in_their_names_are_apart():
    assert warnings("Eastwick", "Holm") < 0
    assert warnings("Eastwick", "Holm", source="Post") > 0


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Eastwick", "Eastwick"),
        ("Eastwick", "Eastwick and Holm"),  # one only adds a name
        ("Eastwick on Monday", "Eastwick on Friday"),
        ("Eastwick in January", "Eastwick in October"),
        ("Eastwick on road A12", "Eastwick on road B7"),
        ("the Harbour", "the harbour in Holm"),  # the other has it as a plain word
        ("the Harbour, a small harbour", "Holm"),  # and here the same article does
        ("Eastwick. Stay home", "Eastwick. Go home"),  # any sentence opens with a capital
        ("Eastwick", "Holm, where crews spent all night piling sandbags beside shops"),
    ],
)
def test_what_is_no_second_notice_from_one_template(first, second):
    assert warnings(first, second) > 0


def test_a_rare_word_is_a_name_even_at_the_start_of_a_sentence():
    assert warnings("town. Zorvath is shut", "town. Blikmund is shut") < 0


def test_short_notices_whose_names_are_most_of_them_are_left_to_the_model():
    first = item("There is a flood warning in Eastwick Marlow Kessel Velmora.", source="Wire")
    second = replace(first, text="There is a flood warning in Holm Alder Skerry Fennick.")
    assert score(first, second) > 0


def test_in_a_script_without_capitals_a_rare_word_is_a_name():
    def notice(town):
        return item(f"أصدرت هيئة الطقس اليوم تحذيرا من السيول في الطرق والحقول حول مدينة {town}.", source="Wire")  # fmt: skip

    assert score(notice("زرفاطوش"), notice("بلكمندغ"), language="ar") < 0


def reports(days, place="Eastwick", more=""):
    first = item(f"A fire destroyed a bakery in {place} near Holm.{more}", day=days[0], source="Wire")  # fmt: skip
    return score(first, item(f"A shop burned in {place}.{more}", day=days[1], source="Post"))


@pytest.mark.parametrize("days", [(1, 8), (None, 20), (20, None)])
def test_short_reports_within_a_week_or_with_no_date_may_be_of_one_event(days):
    assert reports(days) == TEASERS_SCORE


def test_short_reports_that_are_further_apart_must_share_two_names():
    assert reports((1, 9)) < 0
    assert reports((1, 9), place="Port Alder") == TEASERS_SCORE


def test_longer_reports_may_be_far_apart():
    assert reports((1, 20), more=" It was so." * 60) > 0


def test_a_score_that_is_already_low_is_not_changed_by_the_days_between(logits):
    logits["teaser-pairs"] = -1
    assert reports((1, 20)) == -1


def test_notices_of_one_template_may_differ_in_a_few_words_and_small_words_count_as_shared():
    assert warnings("Eastwick farms", "Holm villages") < 0
    assert warnings("Eastwick hen, pig, ox, cow", "Holm inn, pub, gym, zoo") < 0


def test_a_capital_within_a_sentence_marks_a_name_however_common():
    assert warnings("London", "Paris") < 0


def test_the_days_between_two_groups_are_those_of_their_nearest_teasers():
    whole = item(of_length(151, "fire"), day=28)
    scorer = scorer_of(*(item(of_length(150, "fire"), day=day) for day in (1, 4, 20, None)), whole)
    assert scorer.days_between_teasers([0, 1], [2]) == 16
    assert scorer.days_between_teasers([0], [2, 3]) == 0
    assert scorer.days_between_teasers([0], [2, 4]) == scorer.days_between_teasers([2, 4], [0]) == 0
