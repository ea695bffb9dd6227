"""The inputs of the learned weights. Users' model files name them, so each keeps its meaning.

Words such as "zorv" are made up, so that all are equally rare.
"""

import math

import numpy as np
import pytest
from scipy.stats import chi2_contingency
from support import corpus_of, term
from wordfreq import word_frequency

from nutgraf import Citance, Cluster, Corpus, Document
from nutgraf.weights.learned.features import feature_blocks, is_feature

HALF = math.sqrt(1 / 2)


def feature(corpus, name, text):
    (block,) = feature_blocks(corpus, [name], np.array([term(corpus, text)]))
    return block.item()


def close_to(expected):
    return pytest.approx(expected, abs=1e-5)


def english(*texts, **fields):
    return corpus_of(*texts, language="en", **fields)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("mean.early", (1 + HALF) / 2),
        ("max.early", 1),
        ("sum.early", math.log(1 + 1 + HALF)),
        ("share.early", math.sqrt((1 + HALF) / (2 + 2 * HALF))),
        ("sum.any", math.log(1 + 2)),
    ],
)
def test_each_way_to_sum_up_the_sentences_that_hold_a_term(name, expected):
    corpus = english("Zorv zorv came. Rain fell.", "Snow fell. Zorv left.")
    assert feature(corpus, name, "zorv") == close_to(expected)


def test_a_bigram_has_the_features_of_its_first_and_its_last_word():
    corpus = english("Zorv blik.", "Zorv came.")
    assert feature(corpus, "first.documents", "zorv blik") == close_to(math.log(1 + 2))
    assert feature(corpus, "last.documents", "zorv blik") == close_to(math.log(1 + 1))
    assert feature(corpus, "documents", "zorv blik") == close_to(math.log(1 + 1))


@pytest.mark.parametrize(
    ("signal", "word", "expected"),
    [
        ("lead", "zorv", 1),
        ("lead", "dwap", 0),
        ("opening", "dwap", math.exp(-2 / 100)),
        ("first_page", "dwap", math.exp(-2 / 400)),
        ("depth", "dwap", 1 / 3),
        ("paragraph_start", "dwap", 0),
        ("paragraph_start", "glon", 1),
        ("length", "dwap", 4 / 60),
        ("late", "dwap", 0),
        ("late", "mukt", 1),
        ("quoted", "dwap", 2 / 4),
        ("speech", "dwap", 1),
        ("speech", "glon", 0),
        ("query", "glon", 1),
        ("query", "dwap", 0),
    ],
)
def test_each_signal_of_a_sentences_place_and_words(signal, word, expected):
    corpus = english('Zorv came. Dwap said "go home".\n\nGlon left.', "Mukt sank.", query="glon")
    assert feature(corpus, f"mean.{signal}", word) == close_to(expected)


@pytest.mark.parametrize("signal", ["central", "like_leads", "echoed", "document_central", "title"])
def test_each_signal_of_likeness_is_the_sentences_own(signal):
    """The measures themselves are checked in tests/analysis."""
    documents = (
        Document("a", "Zorv blik one. Dwap blik two. Frup glon three.", title="Dwap"),
        Document("b", "Zorv blik four. Frup hask five."),
    )
    corpus = Corpus(Cluster(documents, language="en"))
    found = [feature(corpus, f"max.{signal}", word) for word in "one two three four five".split()]
    assert found == close_to(getattr(corpus.analysis.centrality, signal)[corpus.body])


@pytest.mark.parametrize(
    ("signal", "word", "expected"),
    [
        ("abstract", "blik", 1),
        ("abstract", "dwap", 0),
        ("introduction", "dwap", 1),
        ("introduction", "glon", 0),
        ("results", "glon", 1),
        ("results", "hask", 0),
        ("conclusion", "hask", 1),
        ("conclusion", "dwap", 0),
        ("citance", "jelt", 1),
        ("citance", "dwap", 0),
        ("section_early", "dwap", 1),
        ("section_early", "frup", HALF),
        ("past_abstract", "blik", 0),
        ("past_abstract", "frup", math.exp(-3 / 150)),
        ("like_abstract", "frup", 1),
        ("like_abstract", "hask", 0),
        ("like_citances", "hask", 1),
        ("like_citances", "frup", 0),
        ("self_reference", "glon", 1),
        ("self_reference", "frup", 0),
        ("claim", "dwap", 1),
        ("claim", "glon", 0),
    ],
)
def test_each_signal_of_a_papers_parts(signal, word, expected):
    sections = [
        ("Abstract", "Zorv blik.", 1),
        ("Introduction", "We made dwap. Zorv frup.", 1),
        ("Results", "We saw glon.", 1),
        ("Conclusion", "Mukt hask.", 1),
    ]
    paper = Document.from_sections("paper", sections)
    corpus = Corpus(Cluster((paper,), language="en", citances=(Citance("other", "Mukt jelt."),)))
    assert feature(corpus, f"mean.{signal}", word) == close_to(expected)
    assert feature(corpus, "cluster.abstract", word) == close_to(math.log(1 + 2))
    assert feature(corpus, "cluster.citances", word) == close_to(math.log(1 + 1))


@pytest.mark.parametrize(
    ("name", "text", "word", "expected"),
    [
        ("bigram", "Zorv blik.", "zorv blik", 1),
        ("bigram", "Zorv blik.", "zorv", 0),
        ("stop", "It is a zorv.", "is a", 1),
        ("stop", "It is a zorv.", "a zorv", 0),
        ("in_quotation", 'A zorv met a "zorv" and a zorv.', "zorv", 1 / 3),
        ("capitalized", "A Zorv met a zorv and a zorv.", "zorv", 1 / 3),
        ("capitalized", "A Zorv blik met a zorv Blik and a zorv Blik.", "zorv blik", 1 / 3),
        ("before_pause", "A zorv, a zorv and a zorv met.", "zorv", 1 / 3),
        ("before_pause", 'A "zorv" met us.', "zorv", 0),
        ("ends_sentence", "A zorv and a zorv met a zorv.", "zorv", 1 / 3),
        ("starts_sentence", "Zorv met a zorv and a zorv.", "zorv", 1 / 3),
        ("number", "Nine met 47.", "47", 1),
        ("number", "Nine met 47.", "nine", 0),
        ("year", "In 1987 some 47 met.", "1987", 1),
        ("year", "In 1987 some 47 met.", "47", 0),
        ("day", "We met on Monday in June.", "Monday", 1),
        ("day", "We met on Monday in June.", "June", 0),
        ("month", "We met on Monday in June.", "June", 1),
        ("month", "We met on Monday in June.", "Monday", 0),
        ("speech_verb", "We said so.", "said", 1),
        ("speech_verb", "We said so.", "we", 0),
        ("personal", "We said so.", "we", 1),
        ("personal", "We said so.", "said", 0),
    ],
)
def test_each_feature_of_how_a_term_is_written(name, text, word, expected):
    assert feature(english(text), name, word) == close_to(expected)


@pytest.mark.parametrize(
    ("name", "word", "expected"),
    [
        ("in_query", "blik", 1),
        ("in_query", "zorv", 0),
        ("in_titles", "zorv", HALF),
        ("in_titles", "blik", 0),
        ("capitalized", "zorv", 0),  # a title's capital does not count
        ("already_read", "mukt", math.log(1 + 2)),
        ("already_read", "zorv", 0),
        ("cluster.documents", "zorv", math.log(2)),
        ("cluster.budget", "zorv", math.log(70)),
        ("cluster.query", "zorv", math.log(1 + 1)),
        ("cluster.already_read", "zorv", 1),
        ("cluster.titles", "zorv", 1),
        ("cluster.words", "zorv", math.log(3 + 2)),
    ],
)
def test_each_feature_of_the_titles_the_query_and_what_was_read(name, word, expected):
    documents = (Document("a", "A zorv blik.", title="Zorv news"), Document("b", "A mukt.", title="Dwap"))  # fmt: skip
    read = (Document("c", "Mukt met mukt."),)
    corpus = Corpus(Cluster(documents, language="en", budget=70, query="blik", already_read=read))
    assert feature(corpus, name, word) == close_to(expected)


@pytest.mark.parametrize("name", ["query", "already_read", "titles", "citances", "abstract"])
def test_what_a_cluster_lacks_is_zero(name):
    assert feature(english("Zorv came."), f"cluster.{name}", "zorv") == 0


def test_everyday_is_the_logarithm_of_a_words_share_of_ordinary_text():
    expected = math.log10(word_frequency("lisbon", "en", "small"))
    found = feature(english("Lisbon slept."), "everyday", "Lisbon")
    assert found == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(("word", "uses", "is_signature"), [("zorv", 3, 1), ("blik", 1, 0)])
def test_a_signature_term_is_much_commoner_than_in_the_background(word, uses, is_signature):
    background = (Document("other", "rain " * 98 + "zorv blik"),)
    corpus = english("Zorv zorv zorv blik.", background=background)
    table = [[uses, 4 - uses], [1, 99]]
    ratio = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    assert feature(corpus, "likelihood_ratio", word) == close_to(math.log(1 + ratio))
    assert feature(corpus, "signature", word) == is_signature


def test_a_heading_is_no_evidence_and_a_citance_that_lists_four_works_is_half():
    paper = Document("paper", "Zorv heading\n\nThe zorv came to the old town at last.")
    citance = Citance("other", "Some found blik [1, 2, 3, 4].")
    corpus = Corpus(Cluster((paper,), language="en", citances=(citance,)))
    assert feature(corpus, "sum.any", "zorv") == close_to(math.log(1 + 1))
    assert feature(corpus, "sum.any", "blik") == close_to(math.log(1 + 1 / 2))
    assert feature(corpus, "max.any", "blik") == close_to(1 / 2)
    assert feature(corpus, "max.lead", "blik") == 0  # a citance is no document's lead


def test_a_model_file_may_name_these_features_and_no_others():
    assert all(map(is_feature, ["bigram", "first.year", "last.mean.late", "cluster.words"]))
    assert not any(map(is_feature, ["late", "median.late", "mean.year", "first.first.year"]))
