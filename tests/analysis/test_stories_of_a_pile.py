"""The vectors by which a pile is cut into stories, and which of the groups stand as stories."""

import math

import pytest

import nutgraf
from nutgraf import Document
from nutgraf.analysis.piles import article_vectors

TEASER = "The river rose again."
WHOLE = "The river rose again. " * 20


def weights(text, words, title=None):
    """Of these words in this article."""
    analysis = nutgraf.analyze([Document("", text, title)], language="en", genre="news")
    vectors = article_vectors(analysis, analysis.position)
    assert (vectors.data**2).sum() == pytest.approx(1)
    columns = [analysis.terms.count(analysis.tokenize([word])).indices[0] for word in words.split()]
    return vectors.toarray()[0, columns], analysis.rarity[columns]


def test_a_word_counts_most_on_top_a_little_far_down_and_not_at_all_in_a_credit():
    text = "Blik is here. " + "It is so. " * 500 + "Mukt is here.\n\nReporting by Frup"
    (title, top, deep, credit), _ = weights(text, "zorv blik mukt frup", title="Zorv is here")
    assert title == pytest.approx(top)
    assert deep / top == pytest.approx(math.log(1 + 2 * 0.3) / math.log(1 + 2 * 1.3))
    assert credit == 0


def test_a_word_counts_by_the_square_of_its_rarity():
    (common, rare), rarity = weights("People saw a walrus.", "people walrus")
    assert common / rare == pytest.approx((rarity[0] / rarity[1]) ** 2)
    assert common < rare


@pytest.fixture
def stories(monkeypatch):
    def stories(*groups, **options):
        """The size of each story and whether it runs, if the pile is cut into these groups."""
        texts = [text for group in groups for text in group]
        rows = iter(range(len(texts)))
        cut = [[next(rows) for _ in group] for group in groups]

        def group_into_stories(vectors, are_teasers):
            stories.are_teasers = are_teasers
            return cut

        monkeypatch.setattr("nutgraf.analysis.piles.group_into_stories", group_into_stories)
        documents = [
            Document("", text, "River rises", f"2031-03-1{n % 5}") for n, text in enumerate(texts)
        ]
        found = nutgraf.analyze(documents, language="en", **options).stories
        return [(len(story.sources), story.is_running) for story in found]

    return stories


def test_strays_do_not_split_a_running_story_that_is_two_thirds_of_the_pile(stories):
    assert stories([TEASER] * 10, [TEASER] * 4, [TEASER]) == [(15, True)]
    assert stories([TEASER] * 10, [TEASER] * 6) == [(10, True), (6, False)]


def test_neither_a_whole_article_nor_another_running_story_is_a_stray(stories):
    assert stories([TEASER] * 10, [TEASER], [WHOLE]) == [(10, True), (1, False), (1, False)]
    assert stories([TEASER] * 20, [TEASER] * 10) == [(20, True), (10, True)]


def test_a_pile_that_is_no_running_story_has_no_strays(stories):
    assert stories([TEASER] * 5, [TEASER]) == [(5, False), (1, False)]


def test_a_genre_that_is_given_holds_for_every_story(stories):
    groups = [TEASER] * 10, [TEASER] * 10
    assert stories(*groups, genre="news") == [(10, False), (10, False)]
    assert stories(*groups, genre="running-story") == [(20, True)]
    assert stories(*groups, genre="report") == [(20, False)]


def test_the_grouping_is_told_whether_the_articles_are_teasers(stories):
    assert (stories([TEASER] * 2), stories.are_teasers) == ([(2, False)], True)
    assert (stories([WHOLE] * 2), stories.are_teasers) == ([(2, False)], False)


def test_one_group_runs_if_the_genre_does_and_not_by_its_dates_alone(stories):
    assert stories([TEASER] * 10) == [(10, True)]
    assert stories([TEASER] * 10, genre="news") == [(10, False)]
