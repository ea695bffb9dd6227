"""The cues of a sentence, on texts small enough to check by hand."""

import math

import numpy as np
import pytest
from support import FLOOD, corpus_of
from support.briefs import article, task_of

import nutgraf
from nutgraf import Document
from nutgraf.analysis.cues.already_read import find_already_read
from nutgraf.analysis.cues.answers import is_question
from nutgraf.analysis.cues.canned import find_canned_lines
from nutgraf.analysis.cues.leaning import leaning_cues
from nutgraf.analysis.cues.matching import bm25, match_cues
from nutgraf.styles.sentence_worth import worth_cues
from nutgraf.text.languages import get_language
from nutgraf.text.numbers import read_numbers


def analysis_of(*articles):
    return task_of(articles).corpus.analysis


def test_position_starts_again_in_each_document_and_passes_over_headings():
    position = analysis_of(
        article("River news\n\nRain fell all night. The river rose.", day=9),
        article("Crews came.\n\nThey left.", day=2),
    ).position
    assert position.lead.tolist() == [0, 1, 0, 1, 0]
    assert position.words_before.tolist() == [0, 0, 4, 0, 2]
    assert position.early == pytest.approx([0, 1, 0.5**0.5, 1, 0.5**0.5])
    assert position.opening == pytest.approx([0, 1, math.exp(-0.04), 1, math.exp(-0.02)])
    assert position.depth.tolist() == [0, 0, 0.5, 0, 0.5]
    assert position.paragraph_start.tolist() == [1, 1, 0, 1, 1]
    assert position.late.tolist() == [1, 1, 1, 0, 0]


def test_a_sentence_is_central_by_what_it_shares_with_others_and_not_with_itself():
    texts = ["The river flooded Eastwick.", "The river flooded farms.", "Chess clubs met."]
    documents = [Document(str(n), text, title="Chess") for n, text in enumerate(texts)]
    analysis = nutgraf.analyze(documents, language="en")
    centrality = analysis.centrality
    body = analysis.sentences.body
    assert centrality.central[body] == pytest.approx([1, 1, 0])
    assert centrality.echoed[body].tolist() == [1, 1, 0]
    assert centrality.title[body].tolist() == [0, 0, 1]


def outdated(earlier, later, days=(3, 4)):
    """Whether the first of two one-sentence articles is outdated. The second never is."""
    first, second = analysis_of(article(earlier, day=days[0]), article(later, day=days[1])).figures.outdated  # fmt: skip
    assert not second
    return first


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("Rescuers found 15 bodies.", True),
        ("Rescuers found 12 bodies.", False),
        ("Rescuers found 3 bodies.", False),  # a part of them
        ("Rescuers found 240 bodies.", True),
        ("Rescuers found 241 bodies.", False),  # some other disaster
        ("Officials put the death toll at 900.", True),
        ("Officials put the death toll at 6.", True),  # revised
        ("Officials put the death toll at 5.", False),
        ("Rescuers found 15 injured.", False),
        ("Rescuers found 15 bodies in 1953.", False),
        ("Rescuers found 15 bodies a decade ago.", False),
        ("Rescuers found bodies for 15 hours.", False),
        ("Rescuers found bodies on March 15.", False),
    ],
)
def test_a_toll_is_outdated_by_a_later_one_of_the_same_event(later, expected):
    assert outdated("A flood killed 12 people.", later) == expected


def test_a_toll_is_of_the_same_event_for_three_weeks():
    pair = "A flood killed 12 people.", "Rescuers found 15 bodies."
    assert [outdated(*pair, days=(3, day)) for day in (4, 24, 25)] == [True, True, False]


def test_the_number_of_the_missing_may_fall():
    assert outdated("Police said 40 people were missing.", "Only 2 remain unaccounted for.")


def test_any_other_count_is_outdated_only_by_a_sentence_much_like_its_own():
    earlier = "The Eastwick mill will cut 2 thousand jobs."
    assert outdated(earlier, "The Eastwick mill will now cut 3 thousand jobs.")
    assert not outdated(earlier, "The Eastwick mill will now cut 2,000 jobs.")
    assert not outdated(earlier, "A bakery has 30 jobs to fill.")
    assert not outdated(earlier, "The Eastwick mill will now cut 3 thousand jobs.", (None, None))


def test_only_the_latest_figure_decides():
    tolls = [article(f"The death toll stood at {n}.", day=day) for day, n in enumerate((12, 15, 12), 1)]  # fmt: skip
    assert analysis_of(*tolls).figures.outdated.tolist() == [False, True, False]


def test_without_dates_articles_that_open_on_a_toll_are_in_the_order_of_their_tolls():
    high, low = "The flood killed 15 people.", "The flood killed 12 people."
    assert analysis_of(article(high), article(FLOOD[0]), article(low)).figures.recency.tolist() == [2, 1, 0]  # fmt: skip
    assert analysis_of(article(high), article(*FLOOD[:3], low)).figures.recency.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("first", "second", "opposed"),
    [
        ("The bridge is safe.", "The bridge is not safe.", True),
        ("The bridge is safe.", "The bridge is unsafe.", True),
        ("Prices rose in May.", "Prices fell in May.", True),
        ("The bridge is not safe.", "The bridge isn't safe now.", False),
        ("The bridge is safe.", "The bridge is safe, but not pretty.", False),
        ("Prices rose and then fell.", "Prices rose in May.", False),
        ("The bridge is not safe.", "The bridge is not safe and not pretty.", False),
        ("The bridge will open.", "Open it will not.", True),
    ],
)
def test_which_sentences_deny_one_another(first, second, opposed):
    denials = analysis_of(article(first), article(second)).denials
    assert denials.oppose(0, 1) == denials.oppose(1, 0) == opposed


def matches(question, *articles):
    analysis = analysis_of(*articles)
    return match_cues(analysis, analysis.tokenize([question]))


def test_the_sentence_before_counts_only_within_a_document():
    first, second = "A nurse stayed behind.", "Insulin was saved."
    together = matches("nurse insulin", article(first, second))
    apart = matches("nurse insulin", article(first), article(second))
    assert together["adds_before"].tolist() == [0, 1]
    assert together["with_before"] == pytest.approx([0.5, 1])
    assert apart["adds_before"].tolist() == [0, 0]
    assert apart["with_before"] == pytest.approx([1, 1])


def test_a_related_word_matches_less_than_the_word_and_a_toll_matches_its_synonyms():
    texts = "Floodwater came.", "A flood came.", "Rain came."
    assert matches("flood", article(*texts))["rare_words"] == pytest.approx([0.7, 1, 0])
    assert matches("Who died?", article("Nine were killed.", "Nine came."))["rare_words"].tolist() == [1, 0]  # fmt: skip


def test_a_number_counts_only_if_one_is_asked_for():
    text = article("Nine boats came.", "Some boats came.")
    assert matches("How many boats?", text)["number_asked"].tolist() == [1, 0]
    assert not matches("Which boats?", text)["number_asked"].any()


def test_bm25_by_its_formula():
    idf = math.log(1 + 1.5 / 1.5)
    expected = idf * 2 * 2.2 / (2 + 1.2 * (0.25 + 0.75 * 30 / 20))
    assert bm25(np.array([[2.0], [0.0]]), np.array([30, 10])) == pytest.approx([expected, 0])


def test_a_rarer_word_of_the_query_makes_a_sentence_more_relevant():
    corpus = corpus_of("Boats came. Boats left. Boats sank. Nurses came. Rain fell.", query="the boats nurses", language="en")  # fmt: skip
    boats = math.log(6 / 3.5) / math.log(6 / 1.5)
    assert corpus.relevance == pytest.approx([boats, boats, boats, 1, 0])


def test_the_parts_of_a_question_share_the_chances():
    chances = corpus_of(*FLOOD, query="Who closed the bridge? What did the bakery give?").answer_chances  # fmt: skip
    assert chances.sum() == pytest.approx(1)
    assert chances[[1, 5]] == pytest.approx([0.5, 0.5], abs=0.1)


def canned(*texts):
    return find_canned_lines(analysis_of(*map(article, texts))).tolist()


def test_a_line_is_canned_if_three_texts_add_it_and_no_other_uses_its_words():
    line, own = "Parcel tracking codes arrive within nine hours.", FLOOD[:3]
    texts = [f"{line} {text}" for text in own]  # at the end it would be cleaned away as a footer
    assert canned(*texts) == [True, False] * 3
    assert not any(canned(*texts[:2], own[2]))
    assert not any(canned(*texts[:2], line))  # to one writer it is the whole point
    assert not any(canned(*texts, "My parcel had no tracking codes."))
    assert not any(canned(*(f"Parcel tracking codes arrive soon. {text}" for text in own)))


def test_a_greeting_is_canned():
    assert canned("Dear Ada,", "Ada came.", "Thank you for contacting us.") == [True, False, True]
    assert canned("The parcel came two weeks late again,") == [False]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Twenty five thousand came.", [(25_000, None, False)]),
        ("It cost 1,200.", [(1200, None, False)]),
        ("It cost 2.5 million.", [(2.5e6, None, False)]),
        ("It was on 3 March.", []),
        ("Then 12 died and 30 were injured.", [(12, "dead", False), (30, "injured", False)]),
        ("It killed 12 and left 30 injured.", [(12, "dead", False), (30, "injured", False)]),
        ("Some 30 five-door cars came.", [(30, None, False), (5, None, False)]),
        ("They counted twenty", [(20, None, False)]),
        ("It killed 12 near where the injured lay.", [(12, "dead", False)]),
        ("Some 12 people from the old town hall were killed.", [(12, "dead", False)]),
        ("Some 12 boats from the old town hall were killed.", [(12, None, False)]),
        ("The toll from the flood in the town has risen to 74.", [(74, "dead", False)]),
        ("They died 12 miles away.", [(12, None, True)]),
    ],
)
def test_numbers_and_what_they_count(text, found):
    analysis = analysis_of(article(text))
    numbers = read_numbers(analysis.tokens, analysis.language, np.ones(1, bool))
    assert [(n.value, n.toll, n.is_measure) for n in numbers] == found


def test_a_sentence_was_read_or_corrects_what_was_read_or_is_new():
    read = "Crews closed the cracked stone bridge at Eastwick."
    texts = read, read.replace("Eastwick", "Norvik"), read.replace("closed", "shut")
    found = find_already_read(analysis_of(article(*texts)), [Document("read", read)])
    assert (found.repeats.tolist(), found.corrections) == ([True, False, False], [1])


@pytest.mark.parametrize(
    ("query", "matches", "asks"),
    [
        ("Who came?", [1] * 11, True),
        ("who came", [1] * 11, True),
        ("Tell of floods. Who came?", [1] * 11, False),
        ("floods", [1] * 10, True),
        ("floods", [1] * 11 + [0] * 350, False),
        ("floods", [1] * 11 + [0] * 360, True),
    ],
)
def test_a_query_is_a_question_by_its_mark_or_by_matching_little(query, matches, asks):
    assert is_question(query, get_language("en"), np.array(matches)) == asks


def test_the_parts_of_a_paper(save):
    text = "# Levees\n\n## Abstract\n\nLevees leak.\n\n## Introduction\n\nWe study sand. Sand moves.\n\n## Results\n\nWe saw boils.\n\n## Conclusion\n\nOur levees leak.\n"
    (paper,) = nutgraf.read(save("levees.md", text))
    analysis = nutgraf.analyze([paper], language="en")
    parts, body = analysis.paper_parts, analysis.sentences.body
    found = [getattr(parts, name)[body].tolist() for name in ("abstract", "introduction", "results", "conclusion", "claim")]  # fmt: skip
    assert found == [[1, 0, 0, 0, 0], [0, 1, 1, 0, 0], [0, 0, 0, 1, 0], [0, 0, 0, 0, 1], [0, 1, 0, 0, 1]]  # fmt: skip


def test_a_figure_is_outdated_even_if_a_day_in_between_repeated_it():
    missing = [article(f"Some {n} people were missing.", day=day) for day, n in enumerate((12, 12, 5), 1)]  # fmt: skip
    assert analysis_of(*missing).figures.outdated.tolist() == [True, True, False]


def test_without_dates_the_higher_toll_is_the_later_news():
    corpus = task_of([article(f"The flood killed {n} people.") for n in (30, 12)]).corpus
    assert worth_cues(corpus, corpus.totals())["late"].tolist() == [1, 0]


def test_only_news_is_judged_by_the_model_of_leaning():
    news = [article(FLOOD[0], "The official declined to comment.")]
    reviews = [article(f"i love it {n}") for n in range(30)]
    assert analysis_of(*news).leaning[1] > 0.5
    assert not task_of(news, citances=[]).corpus.analysis.leaning.any()
    assert not analysis_of(*reviews).leaning.any()


@pytest.mark.parametrize(
    ("denial", "other", "opposed"),
    [
        ("The bridge is not a ruin.", "The bridge is a ruin.", True),
        ("The bridge is not a ruin.", "The bridge is a marvel.", False),
        ("Open it is not, and so it is that boats wait.", "It is open.", True),
        ("Open it is not, and so it is that boats wait.", "Boats wait.", False),
        ("Prices fell, and the bridge is not safe.", "The bridge is safe.", True),
    ],
)
def test_a_negation_bears_on_the_next_content_word_if_that_is_near(denial, other, opposed):
    assert analysis_of(article(denial), article(other)).denials.oppose(0, 1) == opposed


@pytest.mark.parametrize(
    ("text", "nouns"),
    [
        ("Crews shut the old stone bridge.", ["bridge"]),
        ("Crews shut the bridge Monday.", ["bridge"]),
        ("Crews shut the bridge, roads and schools.", ["bridge"]),
        ("Crews shut the bridge of sighs.", []),
        ("Crews shut the\n\nbridge.", []),
    ],
)
def test_the_nouns_that_the_points_back_to(text, nouns):
    analysis = analysis_of(article(text))
    tokens, places = analysis.tokens, leaning_cues(analysis)[1]["definite"]
    assert [tokens.forms[form] for form in tokens.form[places]] == nouns


def test_an_articles_toll_is_the_highest_at_its_top():
    first = article("A flood killed 40 people.", "Three people died on a bridge.")
    assert analysis_of(first, article("A flood killed 12 people.")).figures.recency.tolist() == [
        1,
        0,
    ]
