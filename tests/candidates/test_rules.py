"""Each reading rule, on two small inputs that differ only in what it looks for."""

from types import SimpleNamespace

import numpy as np
import pytest
from support import FLOOD
from support.briefs import article, rows_of, task_of

from nutgraf import Citance, Document
from nutgraf.analysis.scholarly.own_roles import METHOD, RESULT
from nutgraf.candidates.reasons import TOLERANCE_OF_FILTER, Fault, Reason
from nutgraf.candidates.repeats import find_copies, find_repeats
from nutgraf.candidates.rules import find_faults

LEAD = "Mayor Ines Corvo said the Marlow River flooded Eastwick on Monday."
SOUND = "Soldiers brought drinking water to Eastwick after a Marlow River flood."
OTHERS = [article(*FLOOD), article(SOUND.replace("Soldiers", "Farmers"), *FLOOD[1:3])]


def faults(*sentences, judged=-1, level="readable", openers=(), **options):
    """The faults of one sentence of an article that opens with these, and is the first given."""
    corpus = task_of([article(*sentences), *OTHERS], **options).corpus
    (row,) = rows_of(corpus, [sentences[judged]])
    return find_faults(corpus, [row], rows_of(corpus, openers), TOLERANCE_OF_FILTER[level])[row]


@pytest.mark.parametrize(
    ("faulty", "reason", "is_of_form"),
    [
        (SOUND[:-1] + " and more" * 35 + ".", Reason.TOO_LONG, True),
        ("Soldiers brought drinking water.", Reason.FRAGMENT, True),
        (SOUND[:-1], Reason.FRAGMENT, True),
        (SOUND.replace("S", "s"), Reason.FRAGMENT, True),
        (SOUND.replace("after", "(after"), Reason.DEBRIS, True),
        (SOUND.replace("after", "[after"), Reason.DEBRIS, True),
        (f"({SOUND})", Reason.DEBRIS, True),
        (SOUND.replace("Eastwick", "555-010-4480"), Reason.DEBRIS, True),
        (SOUND.replace("after", "| after"), Reason.DEBRIS, True),
        (SOUND.replace("Eastwick", "www.eastwick.example"), Reason.DEBRIS, True),
        (f'"{SOUND}', Reason.HALF_A_QUOTATION, False),
        (SOUND[:-1] + ",'' Ines Corvo said.", Reason.HALF_A_QUOTATION, False),
        (SOUND[:-1] + "?", Reason.QUESTION, False),
        (SOUND.replace("Soldiers", "They"), Reason.DANGLING_OPENING, False),
        (SOUND.replace("Soldiers", "But soldiers"), Reason.DANGLING_OPENING, False),
        (SOUND.replace("Soldiers", "Soldiers also"), Reason.DANGLING_REFERENCE, False),
        (SOUND.replace("Soldiers", "The deal"), Reason.DANGLING_REFERENCE, False),
        (SOUND.replace("drinking", "this"), Reason.DANGLING_REFERENCE, False),
        ("Nobody would say why, the aide added.", Reason.DANGLING_REFERENCE, False),
        (SOUND[:-1] + ", Corvo said.", Reason.SHORT_NAME, False),
    ],
)
def test_one_change_makes_a_sound_sentence_faulty(faulty, reason, is_of_form):
    assert not faults(LEAD, SOUND)
    assert faults(LEAD, faulty)[0].reason == reason
    assert bool(faults(LEAD, faulty, level="form")) == is_of_form
    assert not faults(LEAD, faulty, level="off")


@pytest.mark.parametrize(
    "sentence",
    [
        "Soldiers brought clean drinking water.",
        SOUND[:-1] + " and more" * 34 + " too.",
        f'"{SOUND}"',
    ],
)
def test_what_is_just_within_the_rules_of_form(sentence):
    assert not faults(LEAD, sentence, level="form")


@pytest.mark.parametrize(("opening", "closing"), ['""', "“”", ("``", "''"), ("''", "''")])
def test_a_quotation_that_was_opened_is_whole(opening, closing):
    speech = f"{opening}{SOUND[:-1]},{closing} Ines Corvo said."
    assert not faults(LEAD, speech)
    assert task_of([article(LEAD, speech)]).corpus.analysis.quoted_share[1] > 0.5


def test_both_halves_of_a_quotation_are_cut_but_not_the_next_paragraph():
    first, second = (
        f'"{SOUND}',
        'Eastwick needs a higher levee on the Marlow River," Ines Corvo said.',
    )
    assert faults(LEAD, first, second)[0].reason == Reason.HALF_A_QUOTATION
    corpus = task_of([article(LEAD, first, "\n\n", FLOOD[0], f'"{FLOOD[1]}"')]).corpus
    assert corpus.analysis.cut_quotations.tolist() == [False, True, False, False]


def test_a_leaning_sentence_is_mended_by_the_one_before_it_in_its_article():
    leaning = SOUND.replace("Soldiers", "They")
    assert faults(LEAD, SOUND, leaning) == [Fault(2, Reason.DANGLING_OPENING, (1,))]
    corpus = task_of([article(LEAD), article(leaning, SOUND)]).corpus
    assert find_faults(corpus, [1])[1] == [Fault(1, Reason.DANGLING_OPENING)]


def test_a_first_sentence_refers_to_nothing_before_it():
    pointing, opening = SOUND.replace("Soldiers", "The deal"), SOUND.replace("Soldiers", "They")
    assert faults(LEAD, pointing)
    assert not faults(pointing)
    assert not find_faults(task_of([article(opening, LEAD)]).corpus, [0])[0]


def test_a_surname_is_mended_by_an_earlier_full_name_or_by_an_opener_that_gives_it():
    short, full = SOUND[:-1] + ", Corvo said.", "Mayor Ines Corvo toured Eastwick in a boat."
    assert faults(LEAD, SOUND, short, full, judged=2) == [Fault(2, Reason.SHORT_NAME, (0,))]
    assert not faults(LEAD, SOUND, short, openers=[LEAD])
    assert faults(LEAD, SOUND, short, openers=[LEAD, FLOOD[0]])
    corpus = task_of([article(full), article(SOUND, short), article(LEAD)]).corpus
    assert find_faults(corpus, [2])[2] == [Fault(2, Reason.SHORT_NAME)]
    assert find_faults(corpus, [2], [1, 3])[2] == [Fault(2, Reason.SHORT_NAME, (3,))]


def test_an_opener_further_down_the_same_article_mends_nothing():
    short = SOUND[:-1] + ", Corvo said."
    assert faults(SOUND, short, LEAD, judged=1, openers=[LEAD]) == [Fault(1, Reason.SHORT_NAME)]


def test_a_surname_that_was_read_is_known():
    short = SOUND[:-1] + ", Corvo said."
    assert faults(LEAD, short, already_read=[Document("a", "Ada Lind toured the town.")])
    assert not faults(LEAD, short, already_read=[Document("a", "Ines Corvo toured the town.")])


@pytest.mark.parametrize("level", ["readable", "form", "off"])
def test_a_sentence_that_was_read_is_faulty_under_every_filter(level):
    assert not faults(LEAD, SOUND, level=level, already_read=[Document("a", LEAD)])
    found = faults(LEAD, SOUND, level=level, already_read=[Document("a", SOUND)])
    assert found == [Fault(1, Reason.ALREADY_READ)]


WORDS = """amber birch cedar daisy elder fern gorse hazel iris juniper kelp larch maple nettle oak
    poppy quince reed sage thyme vetch""".split()


def repeats(shared, sizes=(10, 10), opener=False, strict=True, alone=False):
    """Whether the second of two sentences, of so many words, repeats the first."""
    texts = WORDS[: sizes[0]], WORDS[:shared] + WORDS[::-1][: sizes[1] - shared]
    texts = [" ".join(words).capitalize() + "." for words in texts]
    corpus = task_of([article(*texts)] if alone else map(article, texts)).corpus
    found = find_repeats(corpus, [0, 1], [0] * opener)
    return found.rewordings + (found.retellings if strict else []) == [(0, 1)]


def test_a_near_copy_is_a_repeat_under_any_filter():
    assert repeats(9, strict=False)
    assert not repeats(8, strict=False)
    assert repeats(3, sizes=(3, 3))


def test_a_sentence_retells_another_with_three_fifths_of_the_shorter_ones_words():
    assert repeats(6)
    assert not repeats(5)
    assert repeats(5, sizes=(14, 8))
    assert repeats(5, sizes=(8, 14))
    assert not repeats(4, sizes=(5, 10))


def test_two_fifths_are_enough_against_an_opener_of_another_article():
    assert repeats(5, sizes=(12, 12), opener=True)
    assert not repeats(5, sizes=(13, 13), opener=True)
    assert not repeats(5, sizes=(12, 12))
    assert not repeats(5, sizes=(12, 12), opener=True, alone=True)


@pytest.mark.parametrize(("verb", "pairs"), [("was", [(0, 1)]), ("was not", [])])
def test_a_denial_is_no_repeat(verb, pairs):
    sentence = "The old stone bridge at Eastwick {} safe for heavy trucks."
    corpus = task_of([article(sentence.format("is")), article(sentence.format(verb))]).corpus
    assert find_repeats(corpus, [0, 1], []) == (pairs, [])


def test_copies_are_found_whatever_their_case():
    corpus = task_of([article(LEAD, SOUND), article(LEAD.upper(), LEAD)]).corpus
    assert find_copies(corpus, [2, 1, 0, 3]) == [(2, 0), (2, 3), (0, 3)]


def test_a_later_toll_makes_an_earlier_one_faulty():
    tolls = [article(f"The Eastwick flood killed {n} people.", day=day) for day, n in ((3, 12), (4, 15))]  # fmt: skip
    found = find_faults(task_of(tolls).corpus, [0, 1])
    assert found == {0: [Fault(0, Reason.OUTDATED_FIGURE)], 1: []}


def test_a_sentence_with_a_fault_that_nothing_mends_is_judged_no_further():
    assert faults(LEAD, SOUND.replace("Soldiers", "They")[:-1]) == [Fault(1, Reason.FRAGMENT)]


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Sand moves under old levees (Figure 2).", None),
        ("Figure 2 shows sand under old levees.", Reason.POINTS_ELSEWHERE),
        ("In [3], sand moves under old levees.", Reason.DANGLING_OPENING),
        ("Sand boils We saw sand under old levees.", Reason.DEBRIS),
        ("Sand x y z moves under levees.", Reason.DEBRIS),
        ("However, sand moves under old levees.", Reason.DANGLING_OPENING),
        ("This method finds sand under old levees.", Reason.DANGLING_OPENING),
        ("Sand in these levees moves fast.", Reason.DANGLING_REFERENCE),
        ("This paper finds sand under old levees.", None),
    ],
)
def test_the_faults_of_a_papers_sentence(sentence, reason):
    citances = [Citance("a", "Levees leak when sand moves (Holm, 2027).")]
    corpus = task_of([article("Old levees often leak badly.", sentence)], citances=citances).corpus
    found = find_faults(corpus, [1])[1]
    assert (found[0].reason if found else None) == reason


@pytest.mark.parametrize(
    ("sentence", "is_faulty"),
    [
        (SOUND.replace("Soldiers", "; soldiers"), True),
        (SOUND.replace("Soldiers", "eBay"), False),
        (SOUND.replace("Soldiers", "20th Brigade"), False),
        (SOUND.replace("Soldiers", "(Most) soldiers"), False),
    ],
)
def test_how_a_whole_sentence_may_start(sentence, is_faulty):
    assert bool(faults(LEAD, "\n\n", sentence, level="form")) == is_faulty


def citance_fault(*texts):
    citances = [Citance("a", " ".join(texts))]
    corpus = task_of([article("Old levees often leak badly.")], citances=citances).corpus
    found = find_faults(corpus, [len(texts)])[len(texts)]
    return found[0].reason if found else None


def test_a_citance_needs_no_full_stop_and_may_open_on_a_mild_connective():
    assert citance_fault("Holm (2027) found sand under old levees") is None
    assert citance_fault("Similarly, Holm (2027) found sand under old levees.") is None
    assert citance_fault("However, Holm (2027) found sand under old levees.") == Reason.DANGLING_OPENING  # fmt: skip
    assert citance_fault("However, the model of Holm (2027) fails to handle clay and is limited.") is None  # fmt: skip
    assert citance_fault("Holm (2027) found sand , under old levees.") == Reason.DEBRIS


def test_a_sentence_that_gives_a_name_in_full_may_shorten_it_too():
    both = "Mayor Ines Corvo toured Eastwick in a boat, and Corvo said the Marlow River fell."
    assert not faults(LEAD, SOUND[:-1] + ", Corvo said.", both)


def test_a_quotation_that_closes_is_not_cut():
    corpus = task_of([article(f'"{SOUND}"', FLOOD[0], '"The river rose,', "\n\n...\n\n", FLOOD[1])]).corpus  # fmt: skip
    assert corpus.analysis.cut_quotations.tolist() == [False, False, True, False, False]


def reason_in(genre, sentence, before=LEAD, language="en"):
    """The first fault of a text's second sentence."""
    corpus = task_of([article(before, sentence)], genre=genre, language=language).corpus
    vars(corpus.analysis)["leaning"] = np.zeros(len(corpus.sentences))  # no fitted model
    (row,) = rows_of(corpus, [sentence])
    found = find_faults(corpus, [row])[row]
    return found[0].reason if found else None


@pytest.mark.parametrize(
    ("genre", "sentence", "reason"),
    [
        ("short-texts", "Lid broke today", None),
        ("short-texts", "Lid broke.", Reason.FRAGMENT),
        ("short-texts", "[The lid was replaced]", Reason.FRAGMENT),
        ("short-texts", "[Sadly] the lid broke.", None),
        ("short-texts", "The lid broke [twice]", None),
        ("short-texts", "But the lid broke.", None),
        ("short-texts", "Thank you for contacting us.", Reason.CANNED),
        ("short-texts", "The lid broke, Corvo said.", None),
        ("news", "Soldiers thank you for contacting us.", None),
        ("thread", "Shall we close the Eastwick bridge?", None),
        ("news", '"Shall we close the Eastwick bridge?"', Reason.QUESTION),
        ("news", '"But soldiers brought water to Eastwick."', Reason.DANGLING_OPENING),
    ],
)
def test_what_is_a_fault_goes_by_the_genre(genre, sentence, reason):
    assert reason_in(genre, sentence) == reason


def test_a_sentence_may_have_eighty_words():
    assert reason_in("news", "Soldiers brought water" + " and more" * 38 + " too.") is None
    assert reason_in("news", "Soldiers brought water" + " and more" * 39 + ".") == Reason.TOO_LONG


def test_without_spaces_a_sentence_may_be_longer_and_thai_needs_no_full_stop():
    assert reason_in("news", "港口隧道发生火灾" * 12 + "。", "天文台发现一颗新彗星。", "zh") is None
    corpus = task_of([article("ไฟไหม้อุโมงค์ท่าเรือมีผู้เสียชีวิตหลายคนเมื่อคืนนี้ที่เมืองหลวงของประเทศ")], language="th").corpus  # fmt: skip
    assert find_faults(corpus, [0]) == {0: []}


def test_where_every_noun_has_a_capital_none_is_a_short_name():
    before = "Die Bürgermeisterin Ines Corvo besuchte am Montag die Stadt."
    assert reason_in("news", "Am Abend sprach Corvo mit den Helfern.", before, "de") is None


def test_a_surname_is_mended_by_the_first_three_full_names():
    full = [f"Mayor Ines Corvo toured Eastwick in {count} boats." for count in range(2, 7)]
    assert faults(*full, SOUND[:-1] + ", Corvo said.") == [Fault(5, Reason.SHORT_NAME, (0, 1, 2))]


def test_a_headline_is_not_judged_as_a_sentence_but_may_have_been_read():
    def of_headline(**options):
        articles = [Document("", SOUND, "But river floods town"), *OTHERS]
        return find_faults(task_of(articles, **options).corpus, [0])[0]

    assert of_headline() == []
    read = [Document("a", LEAD, "But river floods town")]
    assert of_headline(already_read=read) == [Fault(0, Reason.ALREADY_READ)]


def test_a_row_needs_a_header_that_is_the_very_first_line():
    corpus = task_of([article(LEAD, SOUND)]).corpus
    vars(corpus.sentences)["headers"] = np.array([-1, 0])
    assert find_faults(corpus, [0, 1]) == {0: [], 1: [Fault(1, Reason.TABLE, (0,))]}


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Keywords: sand, old levees and river floods.", Reason.DEBRIS),
        ("Index terms—sand, old levees and river floods.", Reason.DEBRIS),
        ("Sand moved 10 20 30 under levees.", Reason.DEBRIS),
        ("Sand moved 10 20 30 metres under old river levees.", None),
        ('"However, sand moves under old levees."', Reason.DANGLING_OPENING),
        ("Engineers who study old river levees often use this model.", Reason.DANGLING_REFERENCE),
        ("Engineers who build a levee model often test these models.", None),
        ("Sand moves under old levees faster than the latter.", Reason.DANGLING_REFERENCE),
        ("Sand moves under old levees faster than theirs.", Reason.DANGLING_REFERENCE),
    ],
)
def test_more_faults_of_a_papers_sentence(sentence, reason):
    assert reason_in("paper", sentence, "Old levees often leak badly.") == reason


def test_a_papers_sentence_leans_on_the_one_before_it_and_its_first_on_nothing():
    leaning = "However, sand moves under old levees."
    corpus = task_of([article(leaning, leaning)], genre="paper").corpus
    assert find_faults(corpus, [0, 1]) == {0: [], 1: [Fault(1, Reason.DANGLING_OPENING, (0,))]}


def test_this_method_in_an_abstract_is_mended_by_the_method_that_it_announced_before():
    plain = "Old levees often leak badly."
    unnamed = "This method finds sand under old levees."
    abstract = [plain, plain, plain, plain, unnamed, "However, sand moves under old levees.", plain]
    parts = [
        ("Introduction", plain, 1),
        ("Abstract", " ".join(abstract), 1),
        ("Results", f"{plain} {unnamed}", 1),
    ]
    corpus = task_of([Document.from_sections("", parts)], genre="paper").corpus
    rows = np.arange(10)
    vars(corpus.analysis)["own_roles"] = SimpleNamespace(
        headline=np.isin(rows, [0, 1, 2, 7]), role=np.where(rows == 2, RESULT, METHOD)
    )
    found = find_faults(corpus, [5, 6, 9])
    assert [found[row][0].mended_by for row in (5, 6, 9)] == [(1, 4), (5,), (8,)]


def test_a_sentence_of_a_citance_that_does_not_cite_leans_on_the_one_that_does():
    citing = "Holm (2027) found sand under old levees."
    assert citance_fault(citing, "Sand moves under most old levees.") == Reason.DANGLING_REFERENCE


def test_what_follows_a_citances_connective_must_stand_alone():
    assert citance_fault("Similarly, they found sand under old levees (Holm, 2027).") == Reason.DANGLING_OPENING  # fmt: skip
    assert citance_fault("Similarly, the model of Holm (2027) fails to handle clay and is limited.") is None  # fmt: skip


def test_a_paper_in_a_language_with_no_list_of_openings_is_judged_by_its_form():
    sentence = "Lakini mchanga husogea chini ya kingo za zamani."
    assert reason_in("paper", sentence, "Kingo za zamani huvuja mara nyingi.", "sw") is None
