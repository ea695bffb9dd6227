"""What a question gets when a table holds its answer, and when nothing does."""

import pytest
from support import CASES, DATA, FERRY, assert_traceable

import nutgraf
from nutgraf.types.summary import UNANSWERED

STYLES = ["brief", "coverage", "passages"]
NEWS = nutgraf.analyze(nutgraf.read(DATA / "news"))
OWNER = "Which company owns the ferry Northern Tern?"


@pytest.mark.parametrize("style", STYLES)
def test_a_question_that_the_text_does_not_answer_gets_the_nearest_sentences_and_a_warning(style):
    summary = nutgraf.summarize(NEWS, style=style, query="Who composed the opera about the ferry?")
    assert summary.to_dict()["answered"] is False
    assert UNANSWERED in summary.warnings
    assert summary.sentences


@pytest.mark.parametrize("style", STYLES)
def test_an_answered_question_says_so(style):
    summary = nutgraf.summarize(
        NEWS, style=style, query="How long has Meridian Lines run the route?"
    )
    assert summary.answered is True
    assert UNANSWERED not in summary.warnings
    assert "40 years" in summary.text


def test_with_no_question_it_is_null():
    assert nutgraf.summarize(NEWS).to_dict()["answered"] is None


def test_coverage_takes_the_answer_and_no_scraps():
    articles = [f"URGENT\n\n{d.text}\n\n(gm)\n\nMORE" for d in nutgraf.read(FERRY)[:2]]
    articles += [document.text for document in nutgraf.read(FERRY)[2:]]
    summary = nutgraf.summarize(articles, style="coverage", words=40, query=OWNER)
    assert not {"URGENT", "(gm)", "MORE"} & {sentence.text for sentence in summary.sentences}
    assert "Meridian Lines" in summary.text


@pytest.mark.parametrize("style", STYLES)
def test_a_row_of_a_table_comes_after_its_header_and_only_for_a_query(style):
    documents = nutgraf.read(CASES / "varied/fares.md")
    query = "What is the adult fare to Fennick?"
    summary = nutgraf.summarize(documents, style=style, words=30, query=query)
    assert_traceable(summary, documents)
    rows = [sentence.text for sentence in summary.sentences if " | " in sentence.text]
    assert "Adult" in rows[0]
    assert any("Fennick | 22 euros" in row for row in rows[1:])
    assert " | " not in nutgraf.summarize(documents, words=30).text
