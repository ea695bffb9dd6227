"""The inputs of the models of a sentence's worth, and of whether it is overtaken.

Words such as "zorv" are made up, so that all are equally rare.
"""

import math

import numpy as np
import pytest
from support import term
from support.briefs import article, task_of
from wordfreq import word_frequency

from nutgraf import Document
from nutgraf.analysis.cues.manner import manner_cues
from nutgraf.analysis.cues.overtaken import find_sequels, overtaken_cues
from nutgraf.models.linear import Linear
from nutgraf.styles.general import general_cues, recurring_terms
from nutgraf.styles.sentence_worth import worth_cues

RAREST = 3.5


def corpus_of(*texts, **options):
    articles = [article(text) if isinstance(text, str) else text for text in texts]
    return task_of(articles, **options).corpus


def weights_of(corpus, by_text):
    weights = np.zeros(len(corpus.terms))
    for text, weight in by_text.items():
        weights[term(corpus, text)] = weight
    return weights


def worth(*texts, **options):
    corpus = corpus_of(*texts, **options)
    return worth_cues(corpus, np.ones(len(corpus.terms)))


def of_length(words):
    return "Boats" + " sank" * (words - 1) + "."


@pytest.mark.parametrize(
    ("cue", "first", "second"),
    [
        ("terms", 3 + 4 + 2, 3 + 1 + 1),
        ("words", 3 + 4, 3),
        ("key_words", math.hypot(3, 4), 3),
        ("key_terms", 2, 1),
    ],
)
def test_the_weight_that_a_sentence_holds_in_all_and_for_a_word(cue, first, second):
    corpus = corpus_of("Zorv blik. Zorv is in mukt.")
    weights = {"zorv": 3, "blik": 4, "zorv blik": 2, "zorv is": 1, "is in": 1}
    cues = worth_cues(corpus, weights_of(corpus, weights))
    assert cues[cue] == pytest.approx([1, second / first])
    densities = np.array([first / 2, second / 4])
    assert cues[f"{cue}_a_word"] == pytest.approx(np.minimum(densities / densities.mean(), 1.5))


@pytest.mark.parametrize(
    ("cue", "text"),
    [
        ("speech", "Crews say boats sink."),
        ("personal", "We see boats sink."),
        ("future", "Boats will sink."),
        ("day", "Boats sink today."),
        ("month_or_year", "Boats sink in June."),
        ("month_or_year", "Boats sink in 1987."),
        ("past", "Boats capsized."),
        ("number", "Nine boats sink."),
        ("number", "Some 9 boats sink."),
    ],
)
def test_each_kind_of_word_in_news(cue, text):
    assert worth(f"Boats sink. {text}")[cue].tolist() == [0, 1]


def test_short_is_under_15_words_and_long_from_35_to_60():
    cues = worth(" ".join(map(of_length, (3, 15, 42, 70))))
    assert cues["short"] == pytest.approx([12 / 15, 0, 0, 0])
    assert cues["long"] == pytest.approx([0, 0, 7 / 35, 25 / 35])
    assert cues["length"] == pytest.approx([3 / 60, 15 / 60, 42 / 60, 1])


def test_a_sentences_place_in_its_article_and_in_time():
    cues = worth(article("Rain fell. Boats sank.", day=9), article("Crews came.", day=2))
    assert cues["lead"].tolist() == [1, 0, 1]
    assert cues["early"] == pytest.approx([1, math.sqrt(1 / 2), 1])
    assert cues["opening"] == pytest.approx([1, math.exp(-2 / 100), 1])
    assert cues["late"].tolist() == [1, 1, 0]
    assert cues["late_and_early"] == pytest.approx([1, math.sqrt(1 / 2), 0])


def test_likeness_to_the_cluster_to_its_leads_and_to_the_top_of_a_document():
    # The cosine of the first sentences is 1/2, and the second ones are like no other.
    cues = worth("Zorv blik. Dwap frup.", "Zorv mukt. Glon hask.", "Jelt korm. Blik vusp.")
    second = math.exp(-2 * 2 / 100)  # what a second sentence counts among the leads
    assert cues["central"] == pytest.approx([1, 0, 1 / 2, 0, 0, 1 / 2], abs=1e-6)
    like_leads = np.array([1 + second, 0, 1, 0, 0, 1]) / (1 + second)
    assert cues["like_leads"] == pytest.approx(like_leads, abs=1e-6)
    assert cues["lead_and_central"] == pytest.approx(like_leads * [1, 0, 1, 0, 1, 0], abs=1e-6)
    by_document = [1, 1 / 2, math.sqrt(1 / 2) / 2]
    assert cues["document_central"] == pytest.approx(np.repeat(by_document, 2), abs=1e-6)
    assert not cues["echoed"].any()


def test_a_long_document_counts_by_the_root_of_its_length():
    cues = worth("Zorv. Blik.", "Zorv.", "Blik. Dwap. Frup. Glon.")
    assert cues["central"][:2] == pytest.approx([1, 1 / math.sqrt(4)])


def test_a_bigram_is_echoed_by_the_logarithm_of_its_documents():
    cues = worth("Zorv blik. Dwap frup.", "Zorv blik. Dwap frup.", "Zorv blik mukt.")
    assert cues["echoed"][:2] == pytest.approx([1, math.log(2) / math.log(3)])
    assert cues["echoed"][4] == pytest.approx((2 + 5) / (3 + 5))


def test_likeness_to_the_title_and_to_the_query():
    cues = worth(Document("", "Zorv came. Blik came.", title="Zorv"), query="blik")
    assert cues["title"].tolist() == [1, 0]
    assert cues["query"].tolist() == [0, 1]


def test_names_and_numbers_count_by_the_share_of_the_other_articles_that_have_them():
    cues = worth("It hit Zorv, Blik and Mukt with 47 or 48.", "It hit Zorv and Blik with 47.", "It hit Zorv.")  # fmt: skip
    assert cues["shared_names"] == pytest.approx(np.sqrt([1 + 1 / 2, 1 + 1 / 2, 1]))
    assert cues["shared_number"] == pytest.approx([1 / 2, 1 / 2, 0])


def test_a_quotation_and_a_sentence_that_leans():
    cues = worth('Floods hit Eastwick. The official said "no comment" twice.')
    assert cues["quoted"] == pytest.approx([0, 2 / 6])
    assert cues["leans"][0] < 0.5 < cues["leans"][1]


# A share is of the sentence's words and two more.
@pytest.mark.parametrize(
    ("cue", "text", "expected"),
    [
        ("short", "Boats sank fast.", 9 / 12),
        ("long", of_length(30), 0),
        ("long", of_length(45), 1 / 2),
        ("long", of_length(120), 2),
        ("content", "Um the boats sank.", 2 / 6),
        ("names", "Boats hit Eastwick.", 1 / 5),
        ("names", "Boats sank.", 0),
        ("names", "Boats and I sank.", 0),
        ("hesitations", "Um the the boats sank.", 2 / 7),
        ("personal", "We saw you.", 2 / 5),
        ("of_oneself", "I saw boats.", 1),
        ("of_oneself", "We saw boats.", 0),
        ("the", "The boat hit the pier.", 2 / 7),
        ("auxiliary", "Boats have sunk.", 1 / 5),
        ("past", "Boats capsized.", 1),
        ("past", "Boats capsize.", 0),
        ("number", "Nine boats sank.", 1),
        ("number", "Some 9 boats sank.", 1),
        ("number", "Boats sank.", 0),
        ("broken", "boats sank.", 1),
        ("broken", "Boats sank", 1),
        ("broken", "Boats sank.", 0),
        ("dangles", "But boats sank.", 1),
        ("dangles", "Boats sank but floated.", 0),
        ("asks", "Boats sank?", 1),
        ("asks", "Maybe we should buy boats.", 0),
        ("proposes", "Maybe we should buy boats.", 1),
        ("proposes", "Boats sank?", 1),
        ("proposes", "Boats sank.", 0),
        ("decides", "We decided on boats.", 1),
        ("decides", "Have we decided on boats?", 0),
        ("decides", "Boats sank.", 0),
    ],
)
def test_how_a_remark_is_put(cue, text, expected):
    analysis = corpus_of(text, genre="short-texts").analysis
    assert manner_cues(analysis)[cue] == pytest.approx([expected])


def test_a_term_of_a_meeting_weighs_by_its_sentences_and_its_rarity():
    corpus = corpus_of("Zorv blik. The zorv. Um zorv.")
    weights = recurring_terms(corpus)
    once = math.log(1.2) ** 2
    assert weights[term(corpus, "zorv")] == pytest.approx(math.log(3.2) ** 2 * math.sqrt(2 * RAREST))  # fmt: skip
    assert weights[term(corpus, "zorv blik")] == pytest.approx(once * math.sqrt(2 * RAREST))
    assert weights[term(corpus, "the zorv")] == pytest.approx(once * math.sqrt(RAREST))
    assert weights[term(corpus, "the")] == 0
    assert weights[term(corpus, "um zorv")] == 0


def test_a_remarks_weight_is_spread_over_its_words_and_five_more():
    corpus = corpus_of("Zorv blik. Zorv is in mukt.")
    weights = {"zorv": 3, "blik": 4, "is": 9, "zorv blik": 2, "zorv is": 1}
    cues = general_cues(corpus, weights_of(corpus, weights))
    assert cues["words"] == pytest.approx([1, (3 / 9) / (7 / 7)])
    assert cues["bigrams"] == pytest.approx([1, (1 / 9) / (2 / 7)])


def test_a_point_gathers_like_sentences_and_counts_each_text_once():
    texts = [
        "Zorv blik. Zorv blik.",
        "Zorv blik.",
        "Zorv blik dwap.",
        "Mukt frup.",
        "Not zorv blik.",
    ]
    points = corpus_of(*texts, genre="short-texts").analysis.points
    assert points.total == 5
    assert points.texts[points.point].tolist() == [3, 3, 3, 3, 1, 1]
    assert points.typical[:3] == pytest.approx([1, 1, 1])
    assert 0.45 < points.typical[3] < 1


def overtaken(*texts_and_days):
    analysis = corpus_of(*(article(text, day=day) for text, day in texts_and_days)).analysis
    return overtaken_cues(analysis, find_sequels(analysis, analysis.position), analysis.figures)


def test_an_article_and_a_sentence_are_followed_only_on_a_later_day():
    cues = overtaken(("Zorv blik.", 1), ("Dwap frup.", 1), ("Dwap glon.", 1), ("Zorv mukt.", 2))
    assert cues["article_followed"] == pytest.approx([1 / 2, 0, 0, 0])
    assert cues["later_articles"] == pytest.approx([1 / 4, 1 / 4, 1 / 4, 0])
    # In the later article, a word counts the more, the fewer articles have it.
    zorv = math.log(5 / 2.5)
    mukt = math.log(5 / 1.5)
    cosine = math.sqrt(1 / 2) * zorv / math.hypot(zorv, mukt)
    assert cues["followed"] == pytest.approx([math.sqrt(cosine), 0, 0, 0])


@pytest.mark.parametrize(
    ("cue", "text", "expected"),
    [
        ("pending", "Boats could sink.", 1),
        ("pending", "Boats could still sink soon.", 2),
        ("future", "Boats will sink.", 1),
        ("future", "Boats could sink.", 0),
        ("day", "Boats sank on Monday.", 1),
        ("looks_back", "Boats sank in 1987.", 1),
        ("looks_back", "Boats sank long ago.", 1),
        ("quoted", 'Boats sank "like stones".', 1 / 2),
        ("outdated", "A flood killed 12 people.", 1),
        ("outdated", "A flood killed 30 people.", 0),
    ],
)
def test_each_sign_that_a_sentence_may_go_stale(cue, text, expected):
    cues = overtaken((text, 1), ("A flood killed 30 people.", 2))
    assert cues[cue] == pytest.approx([expected, 0])


def test_an_articles_top_is_its_title_and_its_first_sentences():
    earlier = Document("", "Zorv. Blik.", title="Mukt", date="2031-03-01")
    analysis = corpus_of(earlier, article("Blik.", day=2)).analysis
    cues = overtaken_cues(analysis, find_sequels(analysis, analysis.position), analysis.figures)
    second = math.exp(-2 * 1 / 100)
    assert cues["article_followed"][0] == pytest.approx(second / math.hypot(1, 1, second))


@pytest.mark.parametrize(("text", "expected"), [("Boats could sink.", 1), ("Boats sank.", 1 / 3)])
def test_what_has_happened_misleads_less_than_what_is_awaited(monkeypatch, text, expected):
    even_chance = Linear(bias=0, cues={"day": 0})
    monkeypatch.setattr("nutgraf.analysis.cues.overtaken.shipped", lambda name: even_chance)
    analysis = corpus_of(article(text, day=1), article("Rain fell.", day=2)).analysis
    # 0.3 of a chance of 0.5 is a third of the way from 0.05 to 0.35.
    assert analysis.overtaken.in_all == pytest.approx([expected, 0])


def test_a_title_is_not_itself_central_or_like_the_titles():
    documents = [Document("", "Zorv blik came.", title="Zorv blik"), article("Zorv blik left.")]
    cues = worth(*documents)
    for name in ("central", "like_leads", "echoed", "title"):
        assert cues[name] == pytest.approx([0, 1, 1], abs=0.2), name


def test_a_shared_number_may_be_a_word_and_counts_once():
    cues = worth("It hit nine or twelve.", "It hit nine or twelve.", "It hit nine.")
    assert cues["shared_number"].tolist() == [1, 1, 1]


def test_stop_words_are_no_echo_and_a_titles_common_word_counts_less():
    assert not worth("Zorv is in blik.", "Mukt is in dwap.")["echoed"].any()
    cues = worth(Document("", "Zorv. Water.", title="Zorv water"))
    rarity_of_water = -2 - math.log10(word_frequency("water", "en", "small"))
    assert cues["title"] == pytest.approx([1, rarity_of_water / RAREST], abs=0.02)
