"""What the user keeps, drops and mentions, against the rest of the pool."""

import pytest
from support import CASES, FLOOD
from support.briefs import article, task_of

import nutgraf
from nutgraf import InputError
from nutgraf.candidates.pool import build_pool
from nutgraf.styles import style_for


def pool_of(articles, **options):
    task = task_of(articles, **options)
    return build_pool(task, style_for(task))


@pytest.mark.parametrize("word", ["woman", "Omani"])
def test_a_name_is_no_part_of_a_longer_word(word):
    with pytest.raises(InputError, match="Oman"):
        nutgraf.summarize(f"One {word} was rescued from the Marlow flood.", mention="Oman")


def test_a_dropped_header_does_not_come_back_for_a_rows_sake():
    fares = nutgraf.read(CASES / "varied/fares.md")
    options = {"words": 30, "query": "What is the adult fare to Fennick?"}
    assert "Adult fare" in nutgraf.summarize(fares, **options).text
    assert "Adult fare" not in nutgraf.summarize(fares, drop="Adult fare", **options).text


def test_a_kept_sentence_excludes_its_rewording_unless_that_is_kept_too():
    first = "Volunteers filled sandbags beside the old grain mill."
    second = "Beside the old grain mill, volunteers filled sandbags."
    articles = [article(first, *FLOOD), article(second)]
    pair = (0, len(FLOOD) + 1)
    assert pair in pool_of(articles, keep=first).repeats
    assert pair not in pool_of(articles, keep=[first, second]).repeats


def test_a_sentence_that_was_read_is_not_offered_to_mention_a_name():
    read = "Inspector Quill visited the Marlow bridge."
    unread = "Inspector Quill praised the volunteers at the grain mill."
    articles = [article(read, unread, *FLOOD)]
    assert pool_of(articles, mention="Quill", already_read=[article(read)]).naming == [[1]]
