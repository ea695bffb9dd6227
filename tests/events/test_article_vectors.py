"""The vectors by which articles are compared, their languages, and a feed's voice."""

import math
from zlib import crc32

import numpy as np
import pytest
from scipy.sparse import csr_array
from support import FLOOD

from nutgraf import Document
from nutgraf.events.languages import languages_of
from nutgraf.events.vectors import WIDTH, ArticleVectors, top_of, without_empty_columns
from nutgraf.events.voice import voice_in
from nutgraf.text.languages import get_language
from nutgraf.text.tokens import tokenize

ENGLISH = get_language("en")


def vectors_of(*texts, title=None):
    articles = [Document("", text, title) for text in texts]
    return ArticleVectors.of(articles, [ENGLISH] * len(articles))


def weight(matrix, word, row=0):
    (stem,) = tokenize([word], ENGLISH).stems
    return matrix[row, crc32(stem.encode()) % WIDTH]


def held(matrix, words, row=0):
    return [word for word in words.split() if weight(matrix, word, row)]


def test_each_vector_has_length_one():
    vectors = vectors_of("Crews from Eastwick closed the Marlow bridge.")
    for matrix in (vectors.words, vectors.names, vectors.deeds, vectors.letters):
        assert (matrix.data**2).sum() == pytest.approx(1)


def test_small_words_and_days_of_the_week_say_nothing():
    words = vectors_of("The bridge fell on Monday.").words
    assert held(words, "the bridge fell on monday") == ["bridge", "fell"]


def test_a_word_counts_more_at_the_top_and_less_than_twice_if_said_twice():
    words = vectors_of("zorv " + "the " * 1500 + "blik mukt mukt").words
    far_down = weight(words, "blik")
    assert weight(words, "zorv") / far_down == pytest.approx(math.log(1 + 4) / math.log(1 + 1))
    assert weight(words, "mukt") / far_down == pytest.approx(math.log(1 + 2) / math.log(1 + 1))


def test_the_boost_for_the_top_fades_slowly_and_starts_afresh_in_each_article():
    words = vectors_of("the " * 500 + "frup", "zorv " + "the " * 79 + "blik").words
    expected = math.log(2 + 3 / math.e) / math.log(2 + 3)
    assert weight(words, "blik", 1) / weight(words, "zorv", 1) == pytest.approx(expected)


def test_a_word_counts_less_if_it_is_common_in_the_language():
    words = vectors_of("People like walruses.").words
    assert 0 < weight(words, "people") < weight(words, "walruses") / 2


FAR_DOWN = "the " * 1500


def test_a_word_counts_less_the_more_articles_have_it():
    words = vectors_of(FAR_DOWN + "zorv blik", "zorv", "zorv").words
    expected = math.log(203 / 3) / math.log(203 / 1)  # the pile is padded with 200 articles
    assert weight(words, "zorv") / weight(words, "blik") == pytest.approx(expected, rel=0.01)


def test_in_a_large_pile_a_word_of_one_article_counts_no_more_than_a_word_of_two():
    words = vectors_of(FAR_DOWN + "zorv blik", "zorv", *["mukt"] * 700).words
    assert weight(words, "zorv") == pytest.approx(weight(words, "blik"))


def test_a_name_counts_less_the_more_articles_have_it_and_less_than_twice_if_said_twice():
    names = vectors_of("Zorv and Blik and Mukt and Mukt", "Zorv", "Zorv").names
    once = weight(names, "blik")
    assert weight(names, "zorv") / once == pytest.approx(math.log(203 / 3) / math.log(203))
    assert weight(names, "mukt") / once == pytest.approx(math.log(3) / math.log(2))


def test_a_name_is_nearly_always_capitalized_and_the_other_words_are_deeds():
    vectors = vectors_of("Crews left Eastwick by boat.", "The crews saw Eastwick.")
    assert held(vectors.names, "crews eastwick boat") == ["eastwick"]
    assert held(vectors.deeds, "crews eastwick boat") == ["crews", "boat"]
    assert weight(vectors.deeds, "crews") / weight(vectors.deeds, "boat") == pytest.approx(
        weight(vectors.words, "crews") / weight(vectors.words, "boat")
    )


@pytest.mark.parametrize(("capitals", "is_name"), [(4, False), (5, True)])
def test_a_name_may_lack_its_capital_less_than_one_time_in_five(capitals, is_name):
    assert bool(vectors_of("Zorv " * capitals + "zorv").names.nnz) == is_name


def test_no_small_word_day_month_or_name_far_down_is_among_the_names():
    names = vectors_of("The Eastwick fair is on Monday in January, " + "and " * 170 + "Corvo").names
    assert held(names, "the eastwick monday january corvo") == ["eastwick"]


def test_the_title_is_among_the_words_and_has_a_vector_of_its_own():
    vectors = vectors_of("Crews left town.", title="Bridge falls")
    assert held(vectors.words, "bridge falls crews") == ["bridge", "falls", "crews"]
    assert held(vectors.titles, "bridge falls crews") == ["bridge", "falls"]


def test_a_line_that_only_points_elsewhere_is_not_read_unless_there_is_no_other():
    pointer = "Sponsored by https://shop.example"
    words = vectors_of(f"{pointer}\nThe bridge fell.", pointer).words
    assert held(words, "sponsored bridge") == ["bridge"]
    assert held(words, "sponsored bridge", row=1) == ["sponsored"]


def test_the_end_of_a_long_article_is_not_read():
    assert held(vectors_of("zorv " + "the " * 4000 + "blik").words, "zorv blik") == ["zorv"]


def test_the_top_is_the_title_and_the_first_lines():
    assert top_of(Document("", "Crews\n\nleft  town.", "Bridge falls")) == "Bridge falls. Crews left town."  # fmt: skip
    assert top_of(Document("", "Crews left.")) == ". Crews left."
    assert "end" not in top_of(Document("", "Crews left town. " * 25 + "end"))


def test_runs_of_letters_match_the_forms_of_a_word_in_any_case():
    letters = vectors_of("powodzie", "POWODZIE", "powodziami", "kometa").letters
    _, same, inflected, other = (letters @ letters.T).toarray()[0]
    assert same == pytest.approx(1)
    assert other < 0.1 < 0.3 < inflected < 1


def test_articles_in_two_languages_keep_their_rows():
    articles = [Document("", text) for text in ("the zorv", "der blik", "der mukt")]
    words = ArticleVectors.of(articles, [ENGLISH, get_language("de"), ENGLISH]).words
    rows = [held(words, "zorv blik mukt der", row) for row in range(3)]
    assert rows == [["zorv"], ["blik"], ["mukt", "der"]]


def test_dropping_empty_columns_keeps_the_products():
    vectors = csr_array(np.array([[0, 1.0, 0, 0, 0, 2], [0, 0, 0, 0, 0, 3]]))
    narrow = without_empty_columns(vectors)
    assert narrow.shape[1] < vectors.shape[1]
    assert (narrow @ narrow.T).toarray().tolist() == [[5, 6], [6, 9]]


def voice(in_texts, in_titles, feeds):
    """Of one word, given as a digit for each item."""
    texts, titles = (csr_array(np.array([[float(n)] for n in own])) for own in (in_texts, in_titles))  # fmt: skip
    found = voice_in(texts, titles, np.array(list(map(int, feeds))))
    assert found.nnz == np.count_nonzero(found.toarray())
    assert texts.toarray().ravel().tolist() == list(map(int, in_texts))
    return "".join(str(int(value)) for value in found.toarray().ravel())


@pytest.mark.parametrize(
    ("in_texts", "in_titles", "feeds", "expected"),
    [
        ("123", "000", "000", "123"),
        ("120", "000", "000", "000"),  # two items are too few
        ("111000", "000000", "000000", "111000"),
        ("1110000", "0000000", "0000000", "0000000"),  # under half
        ("1111", "1100", "0000", "1111"),
        ("1111", "1110", "0000", "0000"),  # it is the feed's subject
        ("1111", "0000", "0011", "0000"),
        ("11110000", "00000000", "00011111", "11100000"),  # each feed by itself
        ("111111", "111000", "111000", "000111"),
        ("111111", "111000", "000111", "000111"),
    ],
)
def test_a_feeds_voice_is_in_most_of_its_texts_and_not_of_its_titles(in_texts, in_titles, feeds, expected):  # fmt: skip
    assert voice(in_texts, in_titles, feeds) == expected


def test_each_word_of_each_feed_is_counted_apart():
    texts = csr_array(np.array([[0, 1.0], [0, 1], [1, 0], [1, 0]]))
    assert not voice_in(texts, csr_array((4, 2)), np.array([0, 0, 1, 1])).nnz
    assert not voice_in(texts, csr_array((4, 2)), np.array([0, 0, 0, 0])).nnz


IN_ENGLISH = "The river flooded the town on Monday, and the crews had to close the old bridge. "
IN_GERMAN = "Der Fluss hat die Stadt am Montag überflutet, und die alte Brücke ist nicht offen. "


def languages(*texts, others=()):
    """Of a source that mostly writes English, and of any other source's texts."""
    articles = [Document("", text, source="Wire") for text in (*FLOOD, *texts)]
    articles += [Document("", text, source="Post") for text in others]
    return [language.code for language in languages_of(articles)[len(FLOOD) :]]


def test_a_short_teaser_has_its_sources_language():
    assert languages(IN_GERMAN) == ["en"]


def test_a_longer_article_has_its_own_language_and_vouches_for_a_teaser():
    assert languages(IN_GERMAN * 3, IN_GERMAN, IN_ENGLISH) == ["de", "de", "en"]


def test_another_source_vouches_for_a_teasers_language():
    assert languages(IN_GERMAN, others=[IN_GERMAN]) == ["de", "de"]


def test_a_language_is_told_from_the_title_and_the_top_of_the_text():
    articles = [Document("", "", IN_GERMAN * 3), Document("", IN_GERMAN * 8 + IN_ENGLISH * 30)]
    assert [languages_of([article])[0].code for article in articles] == ["de", "de"]
