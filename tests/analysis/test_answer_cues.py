"""The inputs of the models that find an answer, and that judge whether there is one.

Words such as "zorv" are made up, so that all are equally rare and none is related to another.
"""

import math

import numpy as np
import pytest
from support.briefs import article, task_of

from nutgraf.analysis.cues.matching import match_cues
from nutgraf.analysis.cues.news_answers import news_answer_cues
from nutgraf.analysis.cues.support import support_cues


def analysis_of(*texts, **options):
    return task_of([article(text) for text in texts], **options).corpus.analysis


def matches(question, *texts):
    analysis = analysis_of(*texts)
    return match_cues(analysis, analysis.tokenize([question]))


def idf(holders, among):
    return math.log(1 + (among - holders + 0.5) / (holders + 0.5))


def test_a_word_counts_the_more_the_fewer_sentences_have_it():
    cues = matches("zorv blik", "Zorv came. Zorv left. Blik sank. Rain fell.")
    by_bm25 = idf(2, among=4) / idf(1, among=4)
    by_share = math.log(1 + 4 / 2) / math.log(1 + 4 / 1)
    assert cues["rare_words"] == pytest.approx([by_bm25, by_bm25, 1, 0])
    assert cues["exact_words"] == pytest.approx([by_share, by_share, 1, 0])


def test_exact_words_include_stop_words_and_no_related_ones():
    assert matches("before flood", "Floodwater came. Rain came before.")["exact_words"].tolist() == [0, 1]  # fmt: skip
    assert matches("died", "Nine were killed. Nine came.")["exact_words"].tolist() == [1, 0]


@pytest.mark.parametrize(("other", "worth"), [("zorvakul", 0.7), ("zorvit", 0.35), ("mazorvak", 0.7), ("zorl", 0)])  # fmt: skip
def test_a_word_that_starts_alike_or_holds_the_word_is_related(other, worth):
    cues = matches("zorvak", f"A zorvak came. A {other} came.")
    assert cues["rare_words"] == pytest.approx([1, worth])


def test_letters_match_within_a_word_and_a_passage_has_those_of_its_sentences():
    cues = matches("zorvak", "A mazorvaki came. Rain fell.", "Snow fell.")
    assert cues["letters"].tolist() == [1, 0, 0]
    assert cues["passage_letters"].tolist() == [1, 1, 0]


def test_a_sentence_is_measured_against_the_best_of_its_own_passage():
    cues = matches("zorv blik", "Zorv blik came. Zorv left.", "Blik sank.")
    assert cues["rare_words"] == pytest.approx([1, 0.5, 0.5])
    assert cues["share_of_best"] == pytest.approx([1, 0.5, 1])


def test_a_passage_scores_by_its_uses_of_a_word_and_by_words_side_by_side():
    cues = matches("zorv", "Zorv came. Zorv left.", "Zorv sank. Rain fell.", "Snow fell. Ice came.")
    once = 1 / (1 + 1.2)
    twice = 2 / (2 + 1.2)
    assert cues["passage_bm25"] == pytest.approx([1, 1, once / twice, once / twice, 0, 0])
    cues = matches("zorv blik", "Zorv blik came. Rain fell.", "Blik zorv came.")
    assert cues["passage_bigrams"].tolist() == [1, 1, 0]


def test_a_long_document_is_cut_into_passages_of_twelve_sentences():
    cues = matches("zorv", "\n\n".join(["Zorv came.", *["Rain fell."] * 13]))
    assert cues["passage_bm25"].tolist() == [1] * 12 + [0] * 2


def supports(question, *texts, **options):
    """The cues of the sentences in their own order, since the earlier are given as the likelier."""
    analysis = analysis_of(*texts, **options)
    count = len(analysis.sentences)
    cues = support_cues(analysis, analysis.tokenize([question]), -np.arange(float(count)))
    return {name: values[:count].tolist() for name, values in cues.items()}


def test_how_much_of_the_question_a_sentence_its_neighbour_and_its_passage_hold():
    cues = supports("zorv blik mukt?", "Zorv came. Blik left. Rain fell.", "Mukt sank.")
    assert cues["in_sentence"] == pytest.approx([1 / 3, 1 / 3, 0, 1 / 3])
    assert cues["with_before"] == pytest.approx([1 / 3, 2 / 3, 1 / 3, 1 / 3])
    assert cues["in_passage"] == pytest.approx([2 / 3, 2 / 3, 2 / 3, 1 / 3])


def test_a_word_that_every_passage_has_tells_little():
    cues = supports("zorv blik?", "Zorv blik came.", "Zorv left.")
    assert cues["in_sentence"] == pytest.approx([1, 1 / 2])
    assert cues["with_before"][1] == pytest.approx(idf(2, 2) / (idf(2, 2) + idf(1, 2)))


@pytest.mark.parametrize(("others", "expected"), [(0, 0), (1, 1 / 3), (3, 1), (4, 1)])
def test_the_rivals_are_the_three_passages_after_the_best(others, expected):
    texts = [f"Zorv came {n} times." for n in range(1 + others)]
    assert supports("zorv?", *texts, "Rain fell.")["in_rivals"][0] == pytest.approx(expected)


def test_shared_runs_of_four_letters_are_counted():
    cues = supports("zorvak", "A mazorvaki came.", "Rain fell.")
    assert cues["letters"] == pytest.approx([math.log(1 + 3 * idf(1, among=2)), 0])


def test_names_and_numbers_that_the_answer_lacks():
    texts = ["Zorv came. Blik met Mukt.", "Zorv met Blik.", "Rain fell."]
    assert supports("Crews met Zorv, Blik and Mukt?", *texts)["names_missing"] == [0, 0, 1, 2]
    assert supports("Crews met zorv, blik and mukt?", *texts)["names_missing"] == [0, 0, 0, 0]
    assert supports("How many boats?", "Nine boats came. Boats left.")["number_missing"] == [0, 1]
    assert supports("How many boats?", "Some 9 came. June came. Boats left.")["number_missing"] == [0, 0, 1]  # fmt: skip
    assert supports("Zorv met 47?", "Rain fell.", "Crews met 47.")["names_missing"] == [1, 0]
    assert supports("Which boats?", "Nine boats came. Boats left.")["number_missing"] == [0, 0]


@pytest.mark.parametrize("language", ["en", "de", "tr", "fr"])
def test_each_fitted_language_has_a_cue_of_its_own(language):
    cues = supports("zorv?", "Zorv blik.", language=language)
    for code in ("en", "de", "tr"):
        assert cues[f"in_{code}"] == [code == language]


def in_news(question, *texts, logits=None):
    analysis = analysis_of(*texts)
    logits = np.zeros(len(analysis.sentences)) if logits is None else np.array(logits, float)
    return news_answer_cues(analysis, question, logits)


def test_the_match_is_counted_down_from_the_best_sentence():
    cues = in_news("zorv?", "Zorv came. Blik came. Mukt came.", logits=[3, 1, -50])
    assert cues["match"].tolist() == [0, -2, -12]


def test_a_new_word_is_supported_by_the_matching_sentences_that_have_it():
    texts = ["The zorv is a blik.", "The zorv is the blik.", "The zorv is a mukt.", "It is a zorv."]
    twice = 2 / math.sqrt(2 + 2)
    once = 1 / math.sqrt(1 + 2)
    assert in_news("zorv?", *texts)["supported"] == pytest.approx([1, 1, once / twice, 0])
    # A sentence's vote is the root of its odds.
    cues = in_news("zorv?", *texts, logits=[0, 0, -2, 0])
    assert cues["supported"][2] == pytest.approx(once / twice / math.e)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("How many did the zorv have?", [1, 0, 0, 0, 0]),
        ("When was the zorv?", [0, 1, 0, 0, 0]),
        ("Where was the zorv?", [0, 0, 1, 0, 0]),
        ("Who had the zorv?", [0, 0, 1, 1, 0]),
        ("Why was the zorv?", [0, 0, 0, 0, 0]),
    ],
)
def test_an_answer_is_of_the_kind_that_was_asked_for(question, expected):
    texts = ["The zorv had 47.", "The zorv was on Monday.", "The zorv was in Blik.", "The zorv was with Mukt.", "The zorv was a dwap."]  # fmt: skip
    cues = in_news(question, *texts)
    assert cues["of_kind"].tolist() == expected
    assert cues["supported_of_kind"] == pytest.approx(expected)
    assert cues["supported_name"] == pytest.approx([0, 0, 1, 1, 0])
    assert cues["supported_amount"].tolist() == [question.startswith("How"), 0, 0, 0, 0]


def test_a_number_beside_the_word_that_was_asked_for():
    texts = ["It had 47 zorv.", "It had 47 big zorv.", "It had zorv 47.", "It had 47 big red zorv."]
    assert in_news("How many zorv?", *texts)["beside_asked"].tolist() == [1, 1, 1, 0]


def test_only_an_amount_is_better_for_being_late():
    texts = ["The flood killed 12 people.", "The flood killed 30 people."]
    assert in_news("How many died?", *texts)["late_amount"].tolist() == [0, 1]
    assert in_news("Who died?", *texts)["late_amount"].tolist() == [0, 0]


def test_the_cues_that_do_not_depend_on_the_question():
    analysis = analysis_of('Floods hit Eastwick town. The official said "no comment" twice.', "Floods hit farms. Eastwick wept.")  # fmt: skip
    cues = news_answer_cues(analysis, "Who?", np.zeros(4))
    assert cues["early"] == pytest.approx([1, math.sqrt(1 / 2)] * 2)
    assert cues["length"] == pytest.approx([4 / 60, 6 / 60, 3 / 60, 2 / 60])
    assert cues["quoted"] == pytest.approx([0, 2 / 6, 0, 0])
    assert cues["echoed"] == pytest.approx([(3 + 5) / (4 + 5), 0, 1, 0])
    assert (cues["central"] > 0).tolist() == [1, 0, 1, 1]
    assert cues["leans"].argmax() == 1


def test_a_synonym_of_a_toll_counts_as_one_use_of_the_word():
    cues = matches("died", "Nine died here.", "Nine killed here.", "Rain fell here.")
    assert cues["passage_bm25"] == pytest.approx([1, 1, 0])


def test_a_run_of_letters_belongs_to_its_own_sentence_however_far_down():
    cues = matches("zorvak", "Rain fell. " * 20 + "Zorvak came. Snow fell.")
    assert np.flatnonzero(cues["letters"]).tolist() == [20]


def test_support_is_judged_on_the_eight_likeliest_sentences():
    analysis = analysis_of("Rain fell. " * 9 + "Zorv came.")
    cues = support_cues(analysis, analysis.tokenize(["zorv?"]), np.arange(10.0))
    assert cues["in_sentence"].tolist() == [1, 0, 0, 0, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("question", "text", "is_of_kind"),
    [
        ("When was the zorv?", "The zorv was in 1987.", True),
        ("When was the zorv?", "The zorv was in June.", True),
        ("When was the June zorv?", "The zorv was in June.", False),
        ("How many did the zorv have?", "The zorv had nine.", True),
        ("How many did the zorv have?", "The zorv was in 1987.", False),
        ("How many of the 47 were there?", "There were 47.", False),
        ("Who was with Zorv?", "It was Zorv.", False),
    ],
)
def test_a_year_is_no_amount_and_the_questions_own_word_is_no_answer(question, text, is_of_kind):
    assert in_news(question, text)["of_kind"].tolist() == [is_of_kind]


def test_a_verb_of_speech_is_no_answer():
    assert in_news("zorv?", "The zorv said so.", "The zorv is a blik.")["supported"].tolist() == [0, 1]  # fmt: skip


def test_a_part_of_a_compound_has_five_letters_or_more():
    assert matches("mazorvak", "A mazorvak came. A orvak came. A rvak came.")["rare_words"] == pytest.approx([1, 0.7, 0])  # fmt: skip


def test_a_word_said_twice_holds_no_more_of_the_question():
    assert supports("zorv blik?", "Zorv met zorv.")["in_sentence"] == pytest.approx([1 / 2])
