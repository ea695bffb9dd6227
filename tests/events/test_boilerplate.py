"""What a source repeats across its items."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FLOOD

from nutgraf import Document
from nutgraf.events.boilerplate import without_boilerplate

ENGLISH = [
    "A lorry caught fire in the harbour tunnel.",
    "The dairy recalled its goat cheese.",
    "Astronomers have found a bright comet.",
]
POLISH = [
    "Ciężarówka zapaliła się w tunelu pod portem.",
    "Mleczarnia wycofała ze sklepów kozi ser.",
    "Astronomowie odkryli nową jasną kometę.",
]
NOTICE = "Subscribe now to keep reading."


def items(texts, source="Wire"):
    return [Document(str(n), text, source=source) for n, text in enumerate(texts)]


def cleaned(documents, earlier=()):
    return [" ".join(d.text.split()) for d in without_boilerplate(documents, earlier)]


@pytest.mark.parametrize(
    ("texts", "form"),
    [
        (ENGLISH, "{text}\n\n" + NOTICE),
        (ENGLISH, "{text} " + NOTICE),
        (ENGLISH, "Paper:31.0{n} Announce Type: {kind}\nAbstract: {text}"),
        (ENGLISH, "{text}\n\nsubmitted by /u/reader{n}"),
        (POLISH, "{text} Zapisz się na nasz bezpłatny biuletyn."),
    ],
)
def test_a_repeated_paragraph_prefix_or_suffix_goes(texts, form):
    kinds = "new", "cross", "replace"
    given = (form.format(text=text, n=n, kind=kinds[n]) for n, text in enumerate(texts))
    assert cleaned(items(given)) == texts


def test_the_evidence_may_be_from_an_earlier_run_but_not_from_another_source():
    today, *earlier = (f"{text} {NOTICE}" for text in ENGLISH)
    assert cleaned(items([today]), items(earlier)) == ENGLISH[:1]
    assert cleaned(items([today]), items(earlier, "Post")) == [today]


def test_a_sentence_that_two_articles_on_one_story_share_stays():
    texts = [f"{FLOOD[1]} {FLOOD[0]}", f"{FLOOD[3]} {FLOOD[0]}", *ENGLISH]
    assert cleaned(items(texts)) == texts


def test_an_outlet_after_every_title_goes():
    documents = [Document(text, text, f"{text[:-1]} | The Post") for text in ENGLISH]
    assert [d.title for d in without_boilerplate(documents)] == [text[:-1] for text in ENGLISH]


@given(st.lists(st.lists(st.sampled_from([*ENGLISH, NOTICE, "Note:", "\n\n"]), max_size=4), max_size=5))  # fmt: skip
def test_what_stays_is_where_it_was(parts):
    documents = items(map(" ".join, parts))
    for before, after in zip(documents, without_boilerplate(documents), strict=True):
        assert all(new in (old, "\n") for old, new in zip(before.text, after.text, strict=True))


UNSPACED = [
    ["港口隧道10日发生火灾，造成3人死亡。", "乳品公司召回4000盒奶酪。", "天文台在2031年发现一颗新彗星。"],
    ["港のトンネルで火事があり、3人が死亡しました。", "チーズ4000個を回収します。", "10日に新しいすい星を発見しました。"],
    ["ไฟไหม้อุโมงค์ท่าเรือมีผู้เสียชีวิต3คน", "บริษัทนมเรียกคืนชีส4000กล่อง", "หอดูดาวพบดาวหางดวงที่2"],
]  # fmt: skip


@pytest.mark.parametrize("texts", UNSPACED)
def test_a_sentence_without_spaces_stays_though_it_has_a_figure(texts):
    assert cleaned(items(texts)) == texts


def test_a_habit_without_spaces_goes_though_its_figure_varies():
    texts = UNSPACED[0]
    counted = [f"{text}\n\n本文已被阅读{n}次。" for n, text in enumerate(texts, start=17)]
    assert cleaned(items(counted)) == texts
