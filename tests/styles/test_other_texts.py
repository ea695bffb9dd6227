"""The briefs of meetings, reviews, threads and reports."""

import json

import pytest
from support import CASES, FERRY

import nutgraf

GENRES = CASES / "genres"
EXPECTED = json.loads((GENRES / "expected.json").read_text(encoding="utf-8"))
REVIEWS = [
    "The battery dies before lunch. I bought it for my aunt.",
    "I have to charge the battery twice a day.",
    "My battery was flat by noon",
    "I love the bright screen. We took it to Norvik.",
    "The screen is bright and sharp.",
    "I found the battery poor.",
]


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_a_thread_or_report_has_some_of_its_facts_and_none_of_its_boilerplate(case):
    text = nutgraf.summarize(nutgraf.read(GENRES / case["file"])).text
    assert [words for words in case["must_not"] if words in text] == []
    assert any(fact in text for fact in case["facts"])
    assert case["file"].startswith("report") or case["facts"][0] in text  # a thread's outcome


def test_a_file_with_a_review_on_each_line_is_many_reviews(run, save):
    apart, together = (
        nutgraf.summarize(given, sentences=2) for given in (REVIEWS, "\n".join(REVIEWS))
    )
    assert together.text == apart.text
    assert [("battery" in s.text, s.texts) for s in together.sentences] == [(True, 4), (False, 2)]
    shown = run(
        "summarize", save("a.txt", "\n".join(REVIEWS)), "--sentences", 2, "--format", "markdown"
    )
    assert "similar in 4 texts" in shown.out


def test_an_article_with_a_paragraph_on_each_line_is_still_an_article():
    text = nutgraf.read(FERRY)[0].text.replace("\n\n", "\n")
    assert nutgraf.summarize(text, sentences=1).text.startswith("A passenger ferry capsized")


def test_a_meeting_is_told_from_all_through_it_and_without_its_small_talk():
    turns = ["Hello, hello everyone, can you hear me alright?", "Yep."]
    for thing in ("battery", "screen", "casing"):
        turns += [f"The {thing} is the dearest part of the new remote.", f"Um yeah the the {thing}, uh, okay.", f"We could get a cheaper {thing} from Norvik.", "Mm-hmm.", f"I do not mind about a {thing}."]  # fmt: skip
    text = "\n\n".join(f"{'Ada' if n % 2 else 'Bo'}: {turn}" for n, turn in enumerate(turns))
    summary = nutgraf.summarize(text, words=35)
    assert all(thing in summary.text for thing in ("battery", "screen", "casing"))
    assert not any(word in summary.text for word in ("Hello", "Yep", "Um", "Ada"))
    assert summary.words >= 28


def test_reviews_with_no_full_stop_do_not_run_into_one_another():
    lines = [text.partition(".")[0] for text in REVIEWS]
    assert set(nutgraf.summarize("\n".join(lines), words=20).text.splitlines()) <= set(lines)
