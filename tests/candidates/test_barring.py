"""What a task may quote and what it is asked for, and so which sentences are barred."""

from dataclasses import replace

import numpy as np
import pytest
from support import CASES
from support.briefs import article, task_of

import nutgraf
from nutgraf import Citance, Document, InputError, Sentence
from nutgraf.analysis.piles import PileStory
from nutgraf.candidates.barred import barred_sentences
from nutgraf.candidates.marks import comparable, quoted
from nutgraf.candidates.reasons import Reason

RIVER = "The river flooded the town of Eastwick."
BRIDGE = "Crews closed the old bridge on Monday."
GYM = "Residents slept in a school gym."


def barred(task):
    return {
        task.corpus.sentences.text(row): Reason(reason)
        for row, reason in enumerate(barred_sentences(task))
        if reason
    }


def answered_by(task, *rows):
    vars(task)["likely_answers"] = list(rows)
    return task


def titled(title, text, day=None):
    return replace(article(text, day=day), title=title)


DATED = [titled("River floods town", RIVER, 3), titled("Crews close bridge", BRIDGE, 4)]
UNDATED = titled("Residents leave homes", GYM)


def timeline(articles=DATED, **options):
    return task_of(articles, genre="running-story", **options)


def test_a_timeline_quotes_only_the_headlines_of_dated_articles():
    assert barred(timeline([*DATED, UNDATED])) == {
        RIVER: Reason.BELOW_THE_HEADLINE,
        BRIDGE: Reason.BELOW_THE_HEADLINE,
        UNDATED.title: Reason.NO_DATE,
        GYM: Reason.NO_DATE,
    }


def test_it_may_quote_below_a_headline_what_answers_or_names():
    assert list(barred(timeline(mention="Eastwick"))) == [BRIDGE]
    assert list(barred(answered_by(timeline(), 3))) == [RIVER]


def test_prose_quotes_no_title():
    assert barred(task_of(DATED)) == {document.title: Reason.TITLE for document in DATED}


def test_a_timelines_lines_cost_their_dates_too():
    task = timeline([*DATED, UNDATED])
    assert task.costs.tolist() == [4, 8, 4, 8, 3, 6]
    assert (task.line(0), task.line(4)) == ("2031-03-03: River floods town", UNDATED.title)
    assert task_of(DATED).line(1) == RIVER
    assert timeline(words=None, characters=99).costs[0] == len("2031-03-03: River floods town\n")


def test_in_a_pile_only_the_running_stories_have_dated_lines():
    task = replace(timeline([*DATED, UNDATED]), is_pile=True)
    vars(task.corpus.analysis)["stories"] = [PileStory([1, 2], True), PileStory([0], False)]
    assert not task.is_timeline
    assert np.flatnonzero(task.is_dated).tolist() == [2, 3]
    assert np.flatnonzero(task.is_line).tolist() == [2]
    assert np.flatnonzero(~task.may_quote).tolist() == [0, 4]


def test_a_story_that_is_told_as_prose_has_no_dated_line_though_it_runs():
    task = task_of(DATED)
    vars(task.corpus.analysis)["stories"] = [PileStory([0, 1], True)]
    assert not task.is_dated.any()


def test_the_callers_reasons_are_added_to_the_others():
    task = replace(task_of(DATED), barred=np.array([0, Reason.REPEAT, 0, 0]))
    assert barred_sentences(task).tolist() == [Reason.TITLE, Reason.REPEAT, Reason.TITLE, 0]


CREDIT = "Reporting by Ada Lind and Ines Corvo."
SCRAPS = [article("News of the river\n\n", RIVER, "It rose fast.", "It fell again today.", CREDIT)]


def test_headings_and_credits_are_barred_unless_the_filter_is_off():
    assert barred(task_of(SCRAPS)) == {"News of the river": Reason.HEADING, CREDIT: Reason.SIGN_OFF_OR_CAPTION}  # fmt: skip
    assert not barred(task_of(SCRAPS, filter="off"))


def test_beside_an_answer_scraps_are_barred_even_with_the_filter_off():
    def scraps(answer):
        found = barred(answered_by(task_of(SCRAPS, filter="off"), answer))
        assert set(found.values()) <= {Reason.FRAGMENT}
        return list(found)

    assert scraps(1) == ["News of the river", "It rose fast.", CREDIT]
    assert scraps(2) == ["News of the river", CREDIT]


def test_a_headline_of_a_timeline_is_no_scrap():
    assert list(barred(answered_by(timeline(filter="off"), 3))) == [RIVER]


def test_a_tables_row_is_barred_unless_it_is_asked_for_and_its_header_always_is():
    def reasons(*answers):
        task = task_of(nutgraf.read(CASES / "varied/fares.md"))
        table = np.flatnonzero(task.corpus.sentences.in_table)
        return barred_sentences(answered_by(task, *table[list(answers)]))[table].tolist()

    assert reasons() == [Reason.TABLE] * 3
    assert reasons(0, 2) == [Reason.TABLE, Reason.TABLE, Reason.NONE]


def test_a_kept_heading_is_something_to_choose_from():
    task = task_of([article("Heading of the text\n\n", RIVER)], keep="Heading", drop="Eastwick")
    assert barred(task) == {RIVER: Reason.DROPPED}


def test_a_gap_in_a_sentence_that_is_barred_anyway_changes_nothing():
    gaps = ["The sum is [formula] in all.", "The rate is [formula] a day."]
    assert barred(task_of([article(*gaps, RIVER)], drop="rate")) == {gaps[0]: Reason.DEBRIS, gaps[1]: Reason.DROPPED}  # fmt: skip


def test_each_way_of_having_nothing_to_choose_has_its_own_message(monkeypatch):
    with pytest.raises(InputError, match="no sentences to choose from"):
        barred(task_of([article(RIVER)], drop="river"))
    with pytest.raises(InputError, match="no citances to choose from"):
        barred(task_of([article(RIVER)], citances=[Citance("a", GYM)], draw_from="citances", drop="gym"))  # fmt: skip
    with pytest.raises(InputError, match="5 words; the shortest has 6: 'Residents slept"):
        barred(task_of([article("It rose.", RIVER, GYM, BRIDGE)], words=5, drop="It rose."))
    monkeypatch.setattr("nutgraf.core.limits.SENTENCE_WORDS", 5)
    with pytest.raises(InputError, match="is the punctuation missing"):
        barred(task_of([article(RIVER)]))


def test_a_sentence_may_be_as_long_as_the_limit(monkeypatch):
    monkeypatch.setattr("nutgraf.core.limits.SENTENCE_CHARACTERS", len(BRIDGE))
    assert barred(task_of([article(RIVER, BRIDGE)])) == {RIVER: Reason.TOO_LONG}


def likely_answers(chances, articles=None, query="Who came?", asks=True, **options):
    task = task_of(articles or [article(*[RIVER] * len(chances))], query=query, **options)
    vars(task.corpus).update(asks_question=asks, answer_chances=np.array(chances))
    return task.likely_answers


def test_the_likely_answers_are_the_few_that_come_near_the_likeliest():
    assert likely_answers([0.05, 0.07, 0.4, 0.2]) == [2, 3, 1]
    assert likely_answers([0.1] * 7 + [0.3]) == [7, 0, 1, 2, 3, 4]
    assert likely_answers([0.0, 0.0]) == []


def test_there_are_none_without_a_question_or_for_a_selector_without_weights():
    assert likely_answers([1.0], asks=False) == []
    assert likely_answers([1.0], selector="lexrank") == []


def test_in_a_timeline_a_query_has_answers_only_if_it_is_put_as_a_question():
    chances = [0, 1.0, 0, 0]
    assert likely_answers(chances, DATED, genre="running-story") == [1]
    assert likely_answers(chances, DATED, query="river", genre="running-story") == []
    assert likely_answers(chances, DATED, query="river") == [1]


def test_a_sentences_words_are_priced_at_a_share_of_the_densest_sentences_rate():
    task = task_of([article("Rain fell.", "The river rose fast.")])
    vars(task)["weight_held"] = np.array([20.0, 4])
    assert task.price_of_words(np.array([True, False])) == pytest.approx([0.7 * 20, 0.7 * 40])


def test_only_joined_text_can_overflow():
    texts = [article("Rain fell.", "It rose.")]
    assert not task_of(texts, words=None, characters=19).overflows([0, 1])
    assert task_of(texts, words=None, characters=18).overflows([0, 1])
    assert not task_of(texts, words=None, characters=5).overflows([0])
    assert not task_of(texts, words=4).overflows([0, 1])


def test_a_sentence_costs_something_whatever_the_tokenizer_says():
    task = task_of([article(RIVER)], words=None, tokens=9, tokenizer=lambda text: 0 if text else 2)
    assert (task.overhead, task.costs.tolist()) == (-2, [1])


def test_a_mark_is_matched_as_people_type_it():
    assert comparable("“İzmir’s  ılık\nSTRAßE”") == comparable('"izmir\'s ilik strasse"')


def test_a_long_mark_is_cut_short_in_a_message():
    assert quoted("a\n b" + "c" * 57) == f"'a b{'c' * 57}'"
    assert quoted("c" * 61) == f"'{'c' * 60}…'"


def test_a_mark_in_both_a_headline_and_a_sentence_keeps_the_headline():
    assert timeline(keep="bridge").marks.kept == [2]


def test_of_copies_the_first_is_kept_once_and_all_are_dropped():
    articles = [article(RIVER, GYM), article(RIVER)]
    assert task_of(articles, keep=["flooded", "Eastwick"]).marks.kept == [0]
    assert task_of(articles, drop="flooded").marks.dropped == [0, 2]
    assert not task_of(articles, drop="flooded").marks.warnings


def test_a_mark_to_keep_must_single_out_a_sentence_that_is_not_dropped():
    with pytest.raises(InputError, match="2 different sentences hold 'the'"):
        _ = task_of([article(RIVER, BRIDGE)], keep="the").marks
    with pytest.raises(InputError, match="both kept and dropped"):
        _ = task_of([article(RIVER, BRIDGE)], keep="river", drop="town").marks


@pytest.mark.parametrize(
    ("document", "field", "row"), [("1", "title", 2), ("1", "text", 3), ("gone", "text", 0)]
)
def test_of_a_title_and_its_copy_in_the_text_the_one_that_the_user_saw_is_kept(document, field, row):  # fmt: skip
    seen = Sentence.of(Document(document, RIVER, RIVER), 0, len(RIVER), field=field)
    assert timeline([titled(RIVER, RIVER, day) for day in (3, 4)], keep=[seen]).marks.kept == [row]


def test_a_title_cannot_be_marked_in_prose_nor_an_undated_sentence_in_a_timeline():
    with pytest.raises(InputError, match="to keep holds 'close bridge'"):
        _ = task_of(DATED, keep="close bridge").marks
    with pytest.raises(InputError, match="names 'gym'"):
        _ = timeline([*DATED, UNDATED], mention="gym").marks


def test_a_sentence_seen_as_a_title_is_still_kept_from_its_own_document():
    seen = Sentence.of(Document("1", "", RIVER), 0, len(RIVER), field="title")
    assert task_of([article(RIVER), article(RIVER)], keep=[seen]).marks.kept == [1]


def test_a_line_that_the_user_marked_as_a_unit_is_no_scrap():
    task = task_of([article(f"{RIVER}\nIt rose.")], filter="off", one_per_line=True)
    assert not barred(answered_by(task, 0))
