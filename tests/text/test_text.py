"""Sentences, terms and languages."""

import unicodedata

import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st
from support import assert_traceable, corpus_of, term

import nutgraf
from nutgraf import Document
from nutgraf.text.frequencies import frequency_table
from nutgraf.text.languages import get_language
from nutgraf.text.sentences import split_sentences
from nutgraf.text.words import WORD, count_words, find_words


@pytest.mark.parametrize(
    "marked",
    [
        "Gov. Amari met Mr. J. R. Vale at 5 p.m. on Friday.| They spoke.",
        "Prices rose in the U.S.| The bank did nothing.",
        '"We ran.| The wall fell.| Nobody was hurt," she said.| Rain followed.',
        '"Is it safe?" he asked.| Nobody knew.',
        "It cost $3.50 at shop.example.com today.| It was cheap.",
        "It left at 7 p.m. PST, when the post-Sept. 11 rules began.| Nobody saw it.",
        "The river rose.|The bridge fell.",
        "Levees fail from below.[3, 4]| Sand moves first.",
        "Orrin et al. (2011) saw it.| Vale did not.",
    ],
)
def test_sentence_boundaries(marked):
    wanted = [sentence.strip() for sentence in marked.split("|")]
    assert split_sentences(marked.replace("|", ""), get_language("en")) == wanted


@pytest.mark.parametrize(
    "dateline", ["EASTWICK (AP) -- ", "EASTWICK, Ohio (Reuters) - ", "PORT ALDER — ", "(CNN) "]
)
def test_datelines_are_in_no_sentence(dateline):
    assert (
        nutgraf.summarize(f"{dateline}A river burst its banks.").text == "A river burst its banks."
    )


def test_terms():
    assert WORD.findall("H5N1 hit 4,000 U.S. farms, didn't it?") == (
        ["H5N1", "hit", "4,000", "U.S", "farms", "didn't", "it"]
    )
    corpus = corpus_of("Floods closed roads [3]. Flooding closes a road (Vale et al., 2020).")
    assert corpus.totals()[term(corpus, "flood close")] == 2
    assert not {"3", "vale", "2020"} & set(corpus.tokens.stems)


def test_a_bigram_never_spans_two_sentences():
    assert corpus_of("Rivers rose. Bridges fell.").is_bigram.sum() == 2


def test_combining_marks_stay_in_their_words():
    assert WORD.findall("नदी में बाढ़ आई") == ["नदी", "में", "बाढ़", "आई"]
    stem = get_language("fr").stem
    assert stem(unicodedata.normalize("NFD", "inondée")) == stem("inondée")


@pytest.mark.parametrize(
    ("code", "forms"),
    [("de", "Brücke Brücken"), ("ru", "река реки"), ("es", "puente puentes"), ("tr", "ev evleri")],
)
def test_snowball_languages_are_stemmed(code, forms):
    assert len(set(map(get_language(code).stem, forms.split()))) == 1


def test_turkish_casing():
    fold = get_language("tr").fold
    assert (fold("ILIK"), fold("İLİK")) == ("ılık", "ilik")


def test_a_budget_word_in_a_script_without_spaces():
    assert count_words("洪水冲毁了大桥。") == 7
    assert count_words("well-known -- river") == 3


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("zh", "洪水冲毁了城里的大桥。工程师明天检查大桥。居民已经搬到学校里。面包店送来了面包。"),
        ("hi", "नदी की बाढ़ से शहर का पुल टूट गया। इंजीनियर कल पुल की जाँच करेंगे। लोग स्कूल में हैं।"),
        ("ar", "دمر الفيضان جسر المدينة يوم الاثنين. سيفحص المهندسون الجسر غدا. انتقل السكان إلى المدرسة."),
        ("he", "השיטפון הרס את גשר העיר ביום שני. המהנדסים יבדקו את הגשר מחר. התושבים עברו לבית הספר."),
    ],
)  # fmt: skip
def test_other_scripts_get_whole_sentences(code, text):
    documents = [Document("a", text)]
    summary = nutgraf.summarize(documents, ratio=0.75)
    assert summary.language == code
    assert len(summary.sentences) >= 2
    assert all(sentence.text[-1] in "。।." for sentence in summary.sentences)
    assert_traceable(summary, documents)


@pytest.mark.parametrize(("code", "theirs"), [("en", "en"), ("no", "nb"), ("hr", "sh")])
def test_a_language_gets_its_own_frequencies(code, theirs):
    assert frequency_table(code) == wordfreq.get_frequency_dict(theirs, "small")


@pytest.mark.parametrize("code", ["af", "gl", "cy"])
def test_a_language_without_frequencies_gets_no_neighbours(code):
    assert not frequency_table(code)


@given(st.text("aZ09.,:'_- \"", max_size=12))
def test_the_quick_pattern_for_ascii_finds_the_same_words(text):
    assert find_words(text) == WORD.findall(text)
