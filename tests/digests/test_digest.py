import dataclasses
import json
import random

import pytest
from support import DATA, FERRY, FLOOD

import nutgraf
from nutgraf import Document, NutgrafWarning


@pytest.fixture(scope="module")
def pile():
    return nutgraf.read(DATA / "news")


def folders(story):
    return [document.id.split("/")[-2] for document in story.documents]


def test_stories_are_found_in_any_order_and_the_largest_is_first(pile):
    lone = Document("x/lone/a", " ".join(FLOOD))
    for seed in range(3):
        stories = nutgraf.digest(random.Random(seed).sample([*pile, lone], len(pile) + 1))
        assert [len(story.documents) for story in stories] == [5, 4, 4, 3, 1]
        assert all(len(set(folders(story))) == 1 for story in stories)
        assert all(s.headline in [d.title for d in s.documents] for s in stories[:-1])
        assert stories[-1].headline == FLOOD[0]
        assert "9 dead" not in stories[0].headline


def test_syndicated_copies_count_once(pile):
    original = nutgraf.read(FERRY)[3]
    texts = [original.text, original.text[:-20] + ".", original.text[: len(original.text) * 2 // 3]]
    copies = [dataclasses.replace(original, id=f"copy {i}", text=t) for i, t in enumerate(texts)]
    plain, padded = nutgraf.digest(pile)[0], nutgraf.digest(pile + copies)[0]
    assert len(padded.documents) == 8
    assert padded.summary.sentences == plain.summary.sentences


def test_an_article_that_cannot_be_summarized_costs_only_its_story(pile):
    with pytest.warns(NutgrafWarning, match="no sentence fits"):
        stories = nutgraf.digest([*pile, Document("run-on", "lorem ipsum " * 100)])
    assert [bool(story.summary.sentences) for story in stories] == [True] * 4 + [False]


@pytest.mark.parametrize("texts", [["Rain fell."], ["It is.", "So it is."], [FLOOD[0]] * 3])
def test_tiny_piles(texts):
    assert sum(len(story.documents) for story in nutgraf.digest(texts)) == len(texts)


def test_already_read(run):
    result = run("digest", DATA / "news", "--already-read", FERRY, "--format", "json")
    assert [bool(s["summary"]) for s in json.loads(result.out)["stories"]] == [1, 1, 1, 0]
    assert "nothing new" in run("digest", DATA / "news", "--already-read", FERRY).out
