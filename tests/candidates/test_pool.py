"""From a text to its candidates: the openers, the judging, the pool and the Problem."""

from dataclasses import replace

import numpy as np
import pytest
from support import CASES, FLOOD
from support.briefs import article, task_of

import nutgraf
from nutgraf import Citance, Document, InputError, Sentence
from nutgraf.candidates import rules
from nutgraf.candidates.barred import barred_sentences
from nutgraf.candidates.candidates import as_candidates
from nutgraf.candidates.fitting import within_budget
from nutgraf.candidates.judging import judge, passing, shortest_passage
from nutgraf.candidates.openers import best_citances, find_openers
from nutgraf.candidates.pool import Pool, build_pool
from nutgraf.candidates.ranking import best_naming, pool_size, ranked_rows, top_of
from nutgraf.candidates.reasons import Fault, Gravity, Reason
from nutgraf.candidates.repeats import redundant_among
from nutgraf.candidates.task import densest
from nutgraf.selectors.problem import Group, Need
from nutgraf.styles.base import Style
from nutgraf.text.sentences import CUT_SHORT


def sound(number, words=14):
    """A sentence that passes every rule, and shares no content word with another number's."""
    return " ".join(f"{'w' if place else 'W'}{number}x{place}" for place in range(words)) + "."


def leaning(number, words=14):
    return "But " + sound(number, words - 1).lower()


def task_for(*articles, **options):
    return task_of([article(*sentences) for sentences in articles], **options)


@pytest.fixture(autouse=True)
def no_fitted_leaning(monkeypatch):
    """The made-up sentences lean only if they open with "But"."""
    monkeypatch.setattr("nutgraf.candidates.rules.leaning.LIKELY", 1)


class InOrder(Style):
    """It ranks sentences as they stand, and prefers later ones as openers."""

    pool_budgets = 2

    def __init__(self, task, **attributes):
        super().__init__(task)
        vars(self).update(attributes)

    def ranking(self, openers):
        return -np.arange(len(self.task.costs), dtype=float)

    def opener_scores(self):
        return np.arange(len(self.task.costs), dtype=float)


def openers(task, count=7):
    return find_openers(task, InOrder(task, opener_count=count), np.ones(len(task.costs), bool))


def pool_of(task, **attributes):
    return build_pool(task, InOrder(task, **attributes))


MANY = [sound(number) for number in range(100, 160)]


def test_an_opener_is_among_the_first_five_sentences_of_its_article():
    assert openers(task_for(MANY)) == [4]


def test_an_opener_stands_alone():
    assert openers(task_for([sound(1), sound(2), leaning(3)])) == [1]


def test_openers_are_the_best_with_one_from_each_article():
    task = task_for(MANY, [sound(1)], [sound(2), sound(3)], [sound(4)])
    assert openers(task) == [63, 62, 60]
    assert openers(task, count=1) == [63]
    assert openers(task, count=0) == []


def test_no_more_openers_are_offered_than_the_text_can_spare():
    def offered(articles):
        return len(openers(task_for(*([sound(n)] for n in range(articles)), words=28)))

    assert [offered(5), offered(6), offered(10)] == [1, 2, 3]


def test_an_opener_must_bear_on_the_query():
    articles = [FLOOD[1], *MANY], [FLOOD[5]]
    assert openers(task_for(*articles)) == [61, 4]
    assert openers(task_for(*articles, query="bridge pier")) == [0]


def test_a_kept_lead_is_the_only_opener_and_a_kept_detail_is_not():
    articles = [sound(1), sound(2), sound(3)], MANY
    assert openers(task_for(*articles, keep=[sound(1)])) == [0]
    assert openers(task_for(*articles, keep=[sound(2)])) == [7]


def judged(task, rows, barred=()):
    """Those that pass, each with the faults that others must mend."""
    eligible = np.ones(len(task.costs), dtype=bool)
    eligible[list(barred)] = False
    return passing(task, rows, judge(task, rows, eligible, [], Gravity.NONE))


def candidates_of(task, **attributes):
    return as_candidates(task, pool_of(task, **attributes))


CHAIN = [sound(0), leaning(1), leaning(2), leaning(3)]


def test_a_sentence_passes_together_with_up_to_two_that_it_needs():
    task = task_for(CHAIN, words=100)
    needs = [[], *([Fault(row, Reason.DANGLING_OPENING, (row - 1,))] for row in (1, 2))]
    assert judged(task, [2]) == dict(enumerate(needs))
    assert not judged(task, [3])


def test_a_sentence_fails_if_what_it_needs_is_barred_or_does_not_fit():
    assert judged(task_for(CHAIN, words=28), [1])
    assert not judged(task_for(CHAIN, words=27), [1])
    assert not judged(task_for(CHAIN, words=28), [1], barred=[0])


def test_a_kept_sentence_needs_nothing():
    assert judged(task_for(CHAIN, keep=[leaning(3)]), [3]) == {3: []}


@pytest.mark.parametrize(("end", "passes"), [(".", True), ("?", False)])
def test_a_likely_answer_is_exempt_from_leaning_but_not_from_being_a_question(end, passes):
    text = [*CHAIN, f"But the insulin was saved by a nurse{end}"]
    assert not judged(task_for(text), [4])
    assert bool(judged(task_for(text, query="Who saved the insulin?"), [4])) == passes


def test_the_pool_is_the_top_of_the_ranking_and_grows_with_the_budget():
    small, large = (pool_of(task_for(MANY, words=words)) for words in (20, 120))
    assert small.rows == list(range(24))  # the fewest that are judged
    assert large.rows == list(range(29))  # as many as would fill it if three in five passed
    assert small.reasons.tolist() == [Reason.NONE] * 24 + [Reason.LOW_SCORE] * 36


def test_each_sentence_is_judged_once_however_far_the_filter_relaxes(monkeypatch):
    seen = []

    def count(corpus, rows, openers):
        seen.extend(rows)
        return ()

    monkeypatch.setattr(rules, "RULES", [(count, Gravity.INTOLERABLE), *rules.RULES])
    pool = pool_of(task_for([text.lower() for text in MANY], words=40))
    assert set(pool.tolerated.values()) == {Gravity.MALFORMED}
    assert sorted(seen) == list(range(24))


def test_a_tenth_of_a_long_text_is_judged():
    pool = pool_of(task_for([sound(number) for number in range(1000, 1400)], words=20))
    assert pool.rows == list(range(40))


def test_copies_do_not_use_up_the_top_of_the_ranking():
    pool = pool_of(task_for([MANY[0]] * 30 + MANY[1:], words=20))
    assert pool.rows == [*range(10), *range(30, 53)]
    assert set(pool.reasons[10:30]) == {Reason.REPEAT}
    assert set(pool.reasons[53:]) == {Reason.LOW_SCORE}


def test_without_a_filter_or_without_weights_everything_is_offered():
    assert len(pool_of(task_for(MANY, words=20, filter="off")).rows) == 60
    assert len(pool_of(task_for(MANY, words=20, selector="lexrank")).rows) == 60
    assert len(pool_of(task_for(MANY, words=20, filter="off"), always_deduplicates=True).rows) == 24


@pytest.mark.parametrize(
    ("place", "words", "listed"), [(5, 12, True), (6, 12, False), (6, 13, True)]
)
def test_a_short_sentence_is_listed_only_near_the_top(place, words, listed):
    text = [*MANY[:place], sound(1, words), *MANY[place:]]
    assert (place in pool_of(task_for(text, words=20)).rows) == listed


def test_what_is_kept_or_must_be_mentioned_is_listed_whatever_its_rank():
    pool = pool_of(task_for(MANY, keep=[MANY[50]], mention=["w155x3"]))
    assert {50, 55} <= set(pool.rows)
    assert pool.naming == [[55]]


def test_a_repeat_is_listed_as_a_rival():
    text = [MANY[0], MANY[0].replace("w100x13", "other"), *MANY[1:]]
    pool = pool_of(task_for(text, words=20))
    assert pool.repeats == [(0, 1)]
    assert pool.reasons_beside([0])[:3].tolist() == [0, Reason.REPEAT, 0]
    assert not pool.reasons_beside([2])[:3].any()


def test_two_kept_sentences_may_be_alike():
    text = [MANY[0], MANY[0].replace("w100x13", "other"), *MANY[1:]]
    assert not pool_of(task_for(text, keep=text[:2])).repeats


def tolerated(text, **options):
    return set(pool_of(task_for(text, **options)).tolerated.values())


def test_the_filter_relaxes_if_it_leaves_under_a_third_of_the_budget():
    text = [MANY[0], *(text[:-1] + "?" for text in MANY[1:])]
    assert not tolerated(text, words=42)
    assert tolerated(text, words=43) == {Gravity.READS_BADLY}
    assert not tolerated(text, words=None, sentences=1)
    assert tolerated(text, words=None, sentences=2) == {Gravity.READS_BADLY}


def test_a_repeat_does_not_help_to_fill_the_budget():
    twin = MANY[0].replace("w100x13", "other")
    assert tolerated([MANY[0], twin, *(text[:-1] + "?" for text in MANY[1:])], words=43)


def test_a_retelling_is_a_rival_only_while_the_filter_is_strict():
    retold = " ".join(MANY[0].split()[:9]) + " a1 a2 a3 a4 a5."
    assert pool_of(task_for([MANY[0], retold, *MANY[1:]], words=43)).repeats == [(0, 1)]
    questions = [text[:-1] + "?" for text in MANY[1:]]
    assert not pool_of(task_for([MANY[0], retold, *questions], words=43)).repeats


def test_debris_is_let_in_only_where_there_is_nothing_else():
    debris = [text.replace(" ", " | ", 1) for text in MANY[1:]]
    assert pool_of(task_for([MANY[0], *debris], words=100)).rows == [0]
    assert tolerated(debris, words=100) == {Gravity.DEBRIS}


def test_a_relaxed_filter_is_told_of_only_if_it_let_a_chosen_sentence_in():
    text = " ".join([MANY[0], *(text[:-1] + "?" for text in MANY[1:])])
    assert "--filter form" in nutgraf.summarize(text, sentences=2, language="en").warnings[0]
    assert not nutgraf.summarize(text, sentences=1, language="en").warnings


def test_one_story_of_many_has_no_debris_though_it_all_fits():
    task = task_for([MANY[0], MANY[1].replace(" ", " | ", 1)], words=100)
    part = replace(task, request=replace(task.request, is_for_a_part=True))
    assert (pool_of(task).rows, pool_of(part).rows) == ([0, 1], [0])


def test_no_rule_applies_if_the_whole_text_fits():
    assert pool_of(task_for(CHAIN, words=56)).all_fits
    assert not pool_of(task_for(CHAIN, words=56)).faults
    assert pool_of(task_for(CHAIN, words=55)).faults


def test_why_a_sentence_can_never_be_chosen():
    text = ["River news\n\n", sound(1), sound(2, 41), sound(3), "The sum is [formula] in all.", sound(4, 40)]  # fmt: skip
    reasons = pool_of(task_for(text, drop=[sound(3)])).reasons.tolist()
    assert reasons == [Reason.HEADING, 0, Reason.TOO_LONG, Reason.DROPPED, Reason.DEBRIS, 0]


def test_the_problem_has_the_pools_constraints():
    articles = [sound(1), leaning(2)], [sound(3), leaning(4)], [leaning(5)] * 60
    task = task_for(*articles, keep=[leaning(4)])
    candidates = candidates_of(task, opener_count=2)
    problem = candidates.problem
    assert candidates.rows.tolist() == [0, 1, 2, 3]
    assert (problem.pinned, problem.needs) == ((3,), (Need(1, (0,)),))
    assert problem.groups == (Group((2, 0), most=1), Group((2, 0), least=1))
    assert candidates.preference == [2, 0, 3, 1]
    assert candidates.problem.coverage([0]) == pytest.approx(task.weight_held[0])


def test_a_mention_overrules_the_reading_rules_only_if_it_must():
    def needs(words):
        task = task_for([*CHAIN[:2], *MANY], mention=["w1x3"], words=words)
        return candidates_of(task).problem.needs

    assert needs(28) == (Need(1, (0,)),)
    assert needs(27) == ()


def test_costs_are_in_the_budgets_unit_and_count_line_breaks():
    text = ["Rain fell.", "The river rose."]
    tasks = [task_for(text, **{"words": None, unit: 30}) for unit in ("words", "sentences", "characters")]  # fmt: skip
    assert [(task.costs.tolist(), task.room) for task in tasks] == [([2, 3], 30), ([1, 1], 30), ([11, 16], 31)]  # fmt: skip


def test_the_rate_of_the_densest_sentences_is_the_mean_of_the_best_ten():
    weights, lengths = np.arange(13.0) * 2, np.full(13, 2)
    assert densest(weights, lengths, np.arange(13) < 12) == np.mean(range(2, 12))
    assert densest(weights, lengths, np.zeros(13, bool)) == 0


def test_a_correction_of_what_was_read_is_exempt():
    read = [Document("read", "But the old stone bridge at Eastwick is safe for trucks.")]
    text = [*CHAIN, "But the old stone bridge at Eastwick is not safe for trucks."]
    assert judged(task_for(text, already_read=read), [4]) == {4: []}


def test_one_helper_is_enough_to_explain_a_sentence_as_mended():
    faults = [Fault(2, Reason.SHORT_NAME, (0, 1)), Fault(2, Reason.DANGLING_OPENING, (1,))]
    pool = Pool(rows=[0, 1, 2], reasons=np.zeros(3, int), faults=faults)
    reasons = [pool.reasons_beside(chosen)[2] for chosen in ([], [0], [1], [2])]
    assert reasons == [Reason.SHORT_NAME, Reason.DANGLING_OPENING, Reason.NONE, Reason.NONE]


def test_a_sentence_is_mended_in_the_shortest_way():
    def fault(row, *helpers):
        return [Fault(row, Reason.SHORT_NAME, helpers)]

    assert shortest_passage(3, {0: [], 1: fault(1, 0), 2: [], 3: fault(3, 1, 2)}) == [2, 3]


def test_what_repeats_only_a_repeat_is_not_redundant():
    assert redundant_among([0, 1, 2], [(0, 1), (1, 2)]) == {1}
    assert redundant_among([1, 2], [(0, 1), (1, 2)]) == {2}


def with_citances(*texts, **options):
    citances = [Citance(str(n), text) for n, text in enumerate(texts)]
    return task_of([article(*MANY)], citances=citances, **options)


def citing(number, works):
    names = "; ".join(f"{name}, 2027" for name in ["Holm", "Vale", "Berg", "Lind"][:works])
    return f"{sound(number)[:-1]} ({names})."


def test_a_citance_may_cite_three_works_and_no_more():
    reasons = barred_sentences(with_citances(citing(1, 3), citing(2, 4)))
    assert reasons[-2:].tolist() == [Reason.NONE, Reason.LIST_OF_CITATIONS]


def test_a_long_summary_is_offered_citances_and_first_those_on_this_paper_alone():
    def offered(words):
        task = with_citances(citing(1, 2), citing(2, 1), words=words)
        return best_citances(task, np.ones(len(task.costs), bool))

    assert (offered(199), offered(200)) == ([], [61, 60])


@pytest.mark.parametrize(("side", "barred"), [("paper", [60]), ("citances", list(range(60)))])
def test_drawing_from_one_side_bars_the_other(side, barred):
    reasons = barred_sentences(with_citances(citing(1, 1), draw_from=side))
    assert np.flatnonzero(reasons == Reason.OTHER_SOURCE).tolist() == barred


def test_a_kept_sentence_is_never_barred_and_must_fit():
    text = ["River news\n\n", "The sum is [formula] in all.", *MANY]
    assert not barred_sentences(task_for(text, keep=["River news", "The sum"])).any()
    assert not barred_sentences(task_for(text, keep=MANY[:2], words=28))[2:].any()
    with pytest.raises(InputError, match="takes 28 words"):
        barred_sentences(task_for(text, keep=MANY[:2], words=27))


def test_a_sentence_with_a_gap_is_barred_unless_all_have_one():
    gap, cut = "The sum is [formula] in all.", f"The river rose. It rose and {CUT_SHORT}"
    assert barred_sentences(task_for([gap], [cut], MANY))[:3].tolist() == [
        Reason.DEBRIS,
        0,
        Reason.DEBRIS,
    ]
    assert not barred_sentences(task_for([gap])).any()


def test_a_mark_that_is_a_whole_sentence_means_that_sentence_alone():
    text = ["Rain fell.", "Heavy rain fell.", "Rainfall rose."]
    assert task_for(text, drop=["rain  FELL."]).marks.dropped == [0]
    assert task_for(text, drop=["fell"]).marks.dropped == [0, 1]
    assert task_for(text, mention=["rain"]).marks.naming == {"rain": [0, 1]}


def test_the_shortest_sentence_with_a_name_is_offered_however_low_it_ranks():
    naming = [f"{text[:-1]} Corvo." for text in MANY]
    pool = pool_of(task_for([*naming, "Then Corvo came by boat."], mention=["Corvo"], words=20))
    assert {0, 60} <= set(pool.naming[0])


def test_a_question_takes_its_openers_from_the_articles_that_may_answer_it():
    articles = [FLOOD[1], *MANY], ["Children painted a bridge for the school fair in spring."]
    assert openers(task_for(*articles, query="bridge")) == [61, 0]
    assert openers(task_for(*articles, query="Who closed the bridge after a pier cracked?")) == [0]


def test_copies_are_rivals_even_with_the_filter_off():
    pool = pool_of(task_for([MANY[0], *MANY], filter="off", mention=["w100x3"]))
    assert pool.repeats == [(0, 1)]


def test_the_text_does_not_all_fit_if_a_sentence_is_too_long_but_does_beside_a_heading():
    assert not pool_of(task_for([sound(1), sound(2, 41)])).all_fits
    assert pool_of(task_for(["River news\n\n", sound(1, 20), sound(2, 20)])).all_fits


def test_no_reading_rule_applies_to_lines_nor_one_of_leaning_under_a_selector_without_weights():
    text = ["\n".join([leaning(0), leaning(1)[:-1], *MANY])]
    assert pool_of(task_for(text, one_per_line=True)).rows[:2] == [0, 1]
    pool = pool_of(task_for([*CHAIN, sound(9)[:-1] + " (.", *MANY], selector="lexrank"))
    assert (pool.rows[:5], pool.faults, pool.openers) == ([0, 1, 2, 3, 5], [], [])


def test_citances_are_asked_for_only_by_a_style_that_wants_one_and_under_the_reading_rules():
    def asked(wants, **options):
        task = with_citances(citing(1, 1), words=200, **options)
        return pool_of(task, wants_citance=wants, opener_count=0).wishes

    assert (asked(True), asked(False), asked(True, filter="form")) == ([[60]], [], [])


def test_no_opener_is_a_citance_or_barred():
    task = with_citances(citing(1, 1))
    assert openers(task) == [4]
    assert find_openers(task, InOrder(task, opener_count=1), np.arange(61) != 4) == [3]


def test_the_citances_offered_are_dense_unbarred_and_first_those_of_one_work():
    padded = citing(100, 1).replace(" (", " and more" * 15 + " (")
    task = with_citances(padded, citing(101, 1), citing(102, 2), citing(103, 1), words=200)
    task = replace(task, weights=1.0 * task.corpus.terms.is_content_word)
    assert best_citances(task, np.arange(64) != 63) == [61, 60, 62]


def test_a_kept_sentence_that_could_open_is_the_only_opener():
    articles = MANY, [sound(1)], [sound(2), sound(3)]
    assert openers(task_for(*articles)) == [62, 60]
    assert openers(task_for(*articles, keep=[sound(3)])) == [62]


def test_a_line_break_and_the_marks_around_a_text_are_counted_in_tokens():
    task = task_for(["Rain fell.", "The river rose."], words=None, tokens=20, tokenizer=lambda text: len(text) + 2)  # fmt: skip
    assert (task.costs.tolist(), task.room) == ([11, 16], 19)
    assert (task.overflows([0]), task.overflows([0, 1])) == (False, True)


def test_a_sentence_past_a_limit_or_without_a_word_is_barred(monkeypatch):
    monkeypatch.setattr("nutgraf.core.limits.SENTENCE_WORDS", 14)
    monkeypatch.setattr("nutgraf.core.limits.SENTENCE_CHARACTERS", 120)
    text = [sound(1), sound(2, 15), sound(100000), sound(3), "\n\n* * *"]
    reasons = barred_sentences(task_for(text, filter="off")).tolist()
    assert reasons == [0, Reason.TOO_LONG, Reason.TOO_LONG, 0, Reason.DEBRIS]


def test_errors_give_sizes_without_the_line_break():
    for keep, message in (((), "the shortest has 10:"), (["Rain"], "takes 10 characters")):
        with pytest.raises(InputError, match=message):
            barred_sentences(task_for(["Rain fell."], words=None, characters=9, keep=keep))


def test_a_long_summarys_pool_is_three_budgets_and_6000_words():
    def target(words):
        task = task_for(MANY, words=words)
        return pool_size(task, InOrder(task, pool_budgets=11))

    assert (target(100), target(2000)) == (1100, 12_000)


def test_near_copies_are_rivals_under_any_selector_unless_the_filter_is_off():
    text = [MANY[0], MANY[0].replace("w100x13", "other"), *MANY[1:]]
    assert pool_of(task_for(text, selector="lexrank")).repeats == [(0, 1)]
    assert not pool_of(task_for(text, selector="lexrank", filter="off")).repeats


def test_of_several_copies_the_one_that_the_user_saw_is_kept():
    articles = [article(MANY[0]), article(MANY[0])]
    seen = Sentence.of(replace(articles[1], id="1"), 0, len(MANY[0]))
    assert task_of(articles, keep=[seen]).marks.kept == [1]
    part = replace(seen, text=MANY[0][:20])
    assert task_of(articles, drop=[part]).marks.dropped == []
    assert "no sentence to drop" in task_of(articles, drop=[part]).marks.warnings[0]


def test_forcing_a_mention_frees_only_the_sentences_that_name_it():
    text = [sound(0), leaning(1), sound(2, 13), leaning(3, 13), *MANY]
    assert candidates_of(task_for(text, mention=["w1x3"], words=27)).problem.needs == (
        Need(3, (2,)),
    )


def test_a_sentence_that_nothing_mends_names_a_thing_only_if_no_other_does():
    asking = "Did Corvo see " + sound(1, 11).lower()[:-1] + "?"

    def chosen(*others):
        text = " ".join([asking, *others, *MANY])
        return nutgraf.summarize(text, mention="Corvo", words=60, language="en").text

    assert asking in chosen()
    assert asking not in chosen(sound(2)[:-1] + " Corvo.")


def test_the_worst_sentence_goes_if_tokens_do_not_add_up_but_never_one_that_is_needed():
    def fitted(**options):
        text = [sound(0), sound(1), leaning(2), *MANY]
        task = task_for(text, words=None, tokens=45, tokenizer=lambda t: len(t.split()) + 2 * t.count(".\n"), **options)  # fmt: skip
        return within_budget(task, pool_of(task), [0, 1, 2])

    assert fitted() == [0, 1]
    assert fitted(mention=["w2x3"]) == [1, 2]
    with pytest.raises(InputError, match="takes more than 45 tokens"):
        fitted(keep=[sound(0), sound(1), leaning(2)])


def bare_pool(rows, **fields):
    return Pool(rows=rows, reasons=np.zeros(max(rows) + 1, int), **fields)


def needing(row, *helpers, reason=Reason.SHORT_NAME):
    return Fault(row, reason, helpers)


def test_the_opener_among_the_chosen_need_not_come_first():
    pool = bare_pool([0, 1, 2], openers=[2])
    assert (pool.opener_among([0, 2]), pool.opener_among([0, 1])) == (2, None)


def test_a_chosen_row_leans_if_it_needs_the_one_before_it_and_that_is_chosen():
    pool = bare_pool([0, 1, 2, 3, 4], faults=[needing(1, 0), needing(4, 0)])
    assert pool.leaning_among([0, 1, 2, 3, 4]) == {1}
    assert pool.leaning_among([1, 2]) == set()


def cut_to_two(rows, **fields):
    """What is left of these rows in the room for two sentences. The pool prefers the earlier."""
    task = task_for(MANY, words=None, characters=2 * len(MANY[0]) + 1)
    return within_budget(task, bare_pool([0, 1, 2, 3], **fields), rows)


def test_a_sentence_is_not_cut_for_room_if_it_alone_mends_or_names_something():
    assert cut_to_two([0, 1, 2, 3]) == [0, 1]
    assert cut_to_two([0, 1, 2], faults=[needing(0, 2)]) == [0, 2]
    assert cut_to_two([0, 1, 2], naming=[[2, 3]]) == [0, 2]


def test_it_is_cut_if_another_does_as_much_or_if_what_it_mends_is_not_there():
    assert cut_to_two([0, 1, 2], naming=[[1, 2]]) == [0, 1]
    assert cut_to_two([0, 1, 2], faults=[needing(3, 2)]) == [0, 1]
    assert cut_to_two([0, 1, 2], faults=[needing(0)]) == [0, 1]


def test_a_passage_has_three_sentences_at_most_and_does_not_go_round():
    faults = {0: [], 1: [], 2: [], 3: [needing(3, 0), needing(3, 1)]}
    assert shortest_passage(3, faults) == [0, 1, 3]
    assert shortest_passage(3, faults | {3: [*faults[3], needing(3, 2)]}) is None
    assert shortest_passage(0, {0: [needing(0, 1)], 1: [needing(1, 0)]}) is None


def judged_with(monkeypatch, faults, rows, barred=(), openers=()):
    """The rows that are judged, if these are all the faults that there are."""

    def rule(corpus, rows, openers):
        return [fault for fault in faults if fault.row in rows]

    monkeypatch.setattr(rules, "RULES", [(rule, Gravity.DEBRIS)])
    eligible = ~np.isin(range(len(MANY)), barred)
    return judge(task_for(MANY), rows, eligible, list(openers), Gravity.NONE)


def test_only_the_first_helper_that_is_not_barred_is_judged(monkeypatch):
    assert list(judged_with(monkeypatch, [needing(5, 1, 2, 3)], [5], barred=[1])) == [5, 2]


def test_no_helper_is_judged_for_a_sentence_that_nothing_can_save(monkeypatch):
    assert list(judged_with(monkeypatch, [needing(5, 1), needing(5)], [5])) == [5]


def test_an_opener_is_not_judged_again(monkeypatch):
    assert judged_with(monkeypatch, [needing(5)], [5], openers=[5]) == {5: []}


def with_answers(task, *rows):
    vars(task)["likely_answers"] = list(rows)
    return task


def test_an_outdated_figure_passes_only_in_the_likeliest_answer_and_if_it_is_not_the_answer():
    faults = {row: [Fault(row, Reason.OUTDATED_FIGURE)] for row in range(3)}
    task = with_answers(task_for(MANY[:3]), 1, 0)
    assert passing(task, range(3), faults) == {1: []}
    task.corpus.stale_answers = np.array([False, True, False])
    assert passing(task, range(3), faults) == {}


def test_whether_an_answer_is_exempt_goes_by_its_first_fault():
    task = with_answers(task_for(MANY[:2]), 1)
    assert not passing(task, [1], {1: [needing(1, 0, reason=Reason.TABLE), needing(1)]})


def test_a_likely_answer_is_offered_whatever_its_rank_and_length_unless_it_is_barred():
    text = [*MANY, sound(1, 6)]
    pool = pool_of(with_answers(task_for(text, drop=[MANY[50]]), 50, 60, 55))
    assert (pool.rows[:2], pool.wishes) == ([60, 55], [[60, 55]])


def test_the_likeliest_answer_comes_before_an_opener_unless_the_news_is_dated():
    def wishes(day):
        task = task_of([article(*MANY), article(leaning(1), day=day)])
        return pool_of(with_answers(task, 9, 8), opener_count=1).wishes

    assert wishes(None) == [[9], [9, 8], [4]]
    assert wishes(3) == [[9, 8], [4]]


def test_there_is_no_opener_under_a_laxer_filter():
    assert pool_of(task_for(MANY), opener_count=1).openers == [4]
    assert pool_of(task_for(MANY, filter="form"), opener_count=1).openers == []


def test_no_heading_is_an_opener():
    assert openers(task_for([sound(1), "\n\nNews of the river in flood\n\n", leaning(2)])) == [0]


def test_of_two_kept_openers_only_the_better_is_offered():
    assert openers(task_for([sound(1)], [sound(2)], MANY, keep=[sound(1), sound(2)])) == [1]


def test_the_room_for_other_openers_goes_by_their_own_lengths():
    """A quarter of the 40 words that do not fit is enough for the second, and not for the best."""
    assert openers(task_for([sound(1, 10)], [sound(2, 40)], [leaning(3, 30)], words=40)) == [1, 0]


def test_an_article_may_open_an_answer_by_its_chance_beside_the_likeliest_articles():
    task = task_for([sound(1)], [sound(2)], [sound(3)], MANY)
    task.corpus.asks_question = True
    task.corpus.answer_chances = np.array([0.1, 0.03, 0.01, *[0] * 60])
    assert openers(task) == [1, 0]


@pytest.mark.parametrize(("faulty", "count", "found"), [(11, 1, 1), (12, 1, 0), (19, 5, 1), (20, 5, 0)])  # fmt: skip
def test_the_search_for_openers_gives_up_later_the_more_are_wanted(faulty, count, found):
    articles = [[sound(99)], *([leaning(n)] for n in range(faulty))]
    task = task_of([article(*sentences) for sentences in articles], genre="news")
    assert len(openers(task, count)) == found


class Backwards(InOrder):
    def ranking(self, openers):
        return -super().ranking(openers)


@pytest.mark.parametrize(("selector", "rows"), [("occams-plus", [2, 1, 0]), ("lexrank", [0, 1, 2])])
def test_a_selector_with_a_measure_of_its_own_gets_the_rows_in_order(selector, rows):
    task = task_for(MANY[:3], selector=selector)
    assert ranked_rows(task, Backwards(task), np.ones(3, bool), []).tolist() == rows


@pytest.mark.parametrize(
    ("options", "rows"),
    [({}, [0, 1, 2, 3]), ({"filter": "off"}, [0, 3]), ({"selector": "greedy"}, [0, 3])],
)
def test_a_few_copies_are_offered_and_only_where_rivals_are_kept_apart(monkeypatch, options, rows):
    monkeypatch.setattr("nutgraf.candidates.ranking._MOST_COPIES", 2)
    task = task_for([MANY[0]] * 3 + [MANY[1]] * 2, **options)
    assert top_of(task, InOrder(task), np.arange(5)) == rows


def test_a_name_is_offered_in_its_best_sentences_its_shortest_and_those_kept():
    text = [f"{sound(n, 14 if n < 130 else 9)[:-1]} Corvo." for n in range(100, 140)]
    task = task_for(text, mention=["Corvo"], keep=[text[25]])
    assert best_naming(task, np.arange(40)) == [[*range(20), *range(30, 35), 25]]


def test_a_sentence_that_is_there_only_to_mend_another_can_be_a_rival():
    helper = MANY[0].replace("w100x13", "other")
    pool = pool_of(task_for([*MANY, helper, leaning(1)], mention=["w1x3"]))
    assert (60 in pool.rows, pool.repeats) == (True, [(0, 60)])


def test_a_sentence_that_failed_is_nobodys_rival():
    asking = MANY[0][:-1] + "?"
    assert pool_of(task_for([asking, *MANY])).repeats == []
    assert pool_of(task_for([*MANY[:2], asking, *MANY[2:]])).repeats == []


def test_past_a_limit_only_copies_are_looked_for(monkeypatch):
    monkeypatch.setattr("nutgraf.candidates.pool._MOST_COMPARED", 20)
    text = [MANY[0], MANY[0].replace("w100x13", "other"), MANY[0], *MANY[1:]]
    assert pool_of(task_for(text)).repeats == [(0, 2)]


def test_a_helper_that_failed_is_not_listed_as_one():
    asking = sound(1)[:-1] + "?"
    pool = pool_of(task_for([sound(0), asking, leaning(2), *MANY], mention=["w2x3"]))
    assert pool.faults == [Fault(2, Reason.DANGLING_OPENING, ())]


def test_a_sentence_that_failed_is_set_aside_for_its_first_fault(monkeypatch):
    faults = [Fault(1, Reason.CANNED), Fault(1, Reason.QUESTION)]
    monkeypatch.setattr(rules, "RULES", [(lambda *_: faults, Gravity.DEBRIS)])
    pool = pool_of(task_for(MANY))
    assert pool.reasons[:3].tolist() == [Reason.NONE, Reason.CANNED, Reason.NONE]
    assert Reason.HALF_A_QUOTATION.label == "half-a-quotation"


def test_a_sentence_is_tolerated_only_for_a_fault_that_the_filter_would_not_allow(monkeypatch):
    faults = [
        Fault(0, Reason.FRAGMENT),
        Fault(0, Reason.QUESTION),
        Fault(1, Reason.QUESTION, (0,)),
        *(Fault(row, Reason.FRAGMENT) for row in range(2, 24)),
    ]
    monkeypatch.setattr(rules, "RULES", [(lambda *_: faults, Gravity.DEBRIS)])
    assert pool_of(task_for(MANY[:24], words=100)).tolerated[0] == Gravity.MALFORMED
    assert 1 not in pool_of(task_for(MANY[:24], filter="form", words=100)).tolerated


def test_a_fragment_is_still_judged_by_a_rule_that_may_find_it_to_be_debris(monkeypatch):
    def finding(reason):
        return lambda _corpus, rows, _openers: [Fault(row, reason) for row in rows]

    reasons = (Reason.FRAGMENT, Reason.DEBRIS, Reason.DEBRIS)
    monkeypatch.setattr(rules, "RULES", [(finding(reason), Gravity.DEBRIS) for reason in reasons])
    faults = rules.find_faults(task_for(MANY).corpus, [0])
    assert [fault.reason for fault in faults[0]] == [Reason.FRAGMENT, Reason.DEBRIS]


def test_a_fault_that_another_sentence_mends_is_not_tolerated():
    assert pool_of(task_for([*CHAIN, *MANY])).tolerated == {}


def test_a_laxer_filter_lets_retellings_meet_and_short_sentences_in():
    retold = " ".join(MANY[0].split()[:9]) + " a1 a2 a3 a4 a5."
    pool = pool_of(task_for([MANY[0], retold, *MANY[1:15], sound(1, 6), *MANY[15:]], filter="form"))
    assert (pool.repeats, 16 in pool.rows) == ([], True)


DEBRIS = MANY[1].replace(" ", " | ", 1)


@pytest.mark.parametrize(
    ("options", "rows"), [({}, [0, 2]), ({"filter": "off"}, [0, 1, 2]), ({"query": "w100x3"}, [0, 1, 2])]
)  # fmt: skip
def test_a_story_that_all_fits_keeps_its_fragments_and_if_it_was_asked_for_its_debris(options, rows):  # fmt: skip
    task = with_answers(task_for([MANY[0], DEBRIS, "It was so."], **options))
    part = replace(task, request=replace(task.request, is_for_a_part=True))
    assert sorted(pool_of(part).rows) == rows


def test_a_selector_without_weights_gets_debris_if_the_filter_is_off():
    assert 1 in pool_of(task_for([MANY[0], DEBRIS, *MANY[2:]], selector="lexrank", filter="off")).rows  # fmt: skip


def test_a_line_of_a_timeline_may_lean_and_a_heading_may_be_one():
    articles = [article(text, day=day) for day, text in enumerate([leaning(1), *MANY[:9]], 1)]
    articles.append(article("News of the river\n\n", sound(2), day=20))
    assert pool_of(task_of(articles, genre="running-story")).rows == list(range(11))


def test_the_problem_has_a_column_only_for_the_pools_terms():
    task = task_for(MANY)
    candidates = as_candidates(task, bare_pool([1]))
    assert candidates.terms.tolist() == sorted(task.corpus.terms.counts[[1]].indices)
    assert candidates.problem.weights.tolist() == task.weights[candidates.terms].tolist()


def test_a_stem_is_a_noun_if_most_of_its_uses_are_and_it_is_no_small_word(monkeypatch):
    task = task_for(["The flood, the flood, the flooded, warning, warned, warned, rain, rained."])
    nouns = ("the", "flood", "warning", "rain")
    monkeypatch.setattr(type(task.corpus.language), "noun_test", lambda _: nouns.__contains__)
    candidates = as_candidates(task, bare_pool([0]))
    found = candidates.terms[candidates.problem.find_nouns()]
    assert found.tolist() == task.corpus.count_terms(["flood"]).indices.tolist()


def test_what_cannot_be_mentioned_is_said_with_its_cause():
    with pytest.raises(InputError, match="no sentence that names 'w100x3' can be chosen"):
        candidates_of(task_for(MANY, mention=["w100x3"], drop=[MANY[0]]))
    with pytest.raises(InputError, match=r"no summary of 20 words can name 'w100x3' and 'w101x3'$"):
        candidates_of(task_for(MANY, mention=["w100x3", "w101x3"], words=20))
    with pytest.raises(InputError, match="can name 'w100x3' beside what is to be kept"):
        candidates_of(task_for(MANY, mention=["w100x3"], keep=[MANY[1]], words=20))


def fares(**options):
    """A task that must name a row of a table, with the rows of that and of its header."""
    task = task_of(nutgraf.read(CASES / "varied/fares.md"), mention=["Fennick"], **options)
    header, _, row = np.flatnonzero(task.corpus.sentences.in_table).tolist()
    return task, header, row


def needs_of(task):
    candidates = candidates_of(task)
    rows = candidates.rows.tolist()
    return {rows[row]: [rows[h] for h in helpers] for row, helpers in candidates.problem.needs}


def test_a_tables_row_and_its_header_need_each_other_unless_the_header_is_kept():
    task, header, row = fares(words=30)
    assert needs_of(task) == {row: [header], header: [row]}
    assert needs_of(fares(words=30, keep=["Adult fare"])[0]) == {row: [header]}


def test_not_even_a_mention_brings_a_row_without_its_header():
    task, _, row = fares()
    with pytest.raises(InputError, match="can name 'Fennick'"):
        candidates_of(fares(words=int(task.costs[row]))[0])


def test_a_passing_word_of_the_query_does_not_make_an_opener():
    task = task_for([sound(1)], [sound(2)], [sound(3)], MANY)
    relevance = np.array([1, 0.2, 0.1, *[0] * 60])
    vars(task.corpus).update(matches_query=True, asks_question=False, relevance=relevance)
    assert openers(task) == [1, 0]
