"""The genre is guessed from the clean text, and the usual budget suits the script."""

from dataclasses import replace

import pytest
from support import DATA, FERRY

import nutgraf
from nutgraf import Document

REVIEWS = [
    "I love how fast this kettle boils. The handle stays cool.",
    "My lid broke on day three, and I had to send it back.",
    "Boils fast and looks good on our counter.",
    "We found the cord far too short for our kitchen.",
    "The lid feels flimsy, but I would buy it again.",
    "I like that it boils fast and is quiet.",
]
ESSAY = [
    "I bought a kettle last spring, on the day that we moved in.",
    "It stood on the floor for a week, since we had no table.",
    "Then my sister came to stay, and she brought one.",
    "But I had grown fond of making tea on my knees.",
    "So we kept the kettle where it was.",
    "I have not regretted that since.",
]


@pytest.mark.parametrize("folder", [DATA / "news", FERRY])
@pytest.mark.parametrize("gap", ["\n\n", " "])
def test_a_footer_under_every_file_changes_nothing(folder, gap):
    plain = nutgraf.read(folder)
    with_footer = [
        replace(d, text=f"{d.text.rstrip()}{gap}Follow us for more news.") for d in plain
    ]
    summary = nutgraf.summarize(with_footer)
    assert summary.genre == "news"
    assert summary.text == nutgraf.summarize(plain).text


def test_an_ending_that_is_on_the_subject_is_no_footer():
    ending = "The kettle boils fast."
    texts = [f"My kettle boils fast, {name} said. {ending}" for name in ("Ann", "Bo", "Cy")]
    assert all(ending in document.text for document in nutgraf.analyze(texts).cleaned)


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n\r\n"])
def test_a_file_of_reviews_is_many_texts(gap):
    assert nutgraf.summarize(gap.join(REVIEWS), words=25).genre == "short-texts"


def test_short_paragraphs_that_go_on_from_one_another_or_have_a_title_are_an_article():
    assert nutgraf.summarize("\n\n".join(ESSAY), words=25).genre == "article"
    titled = Document("a", "\n\n".join(REVIEWS), title="A year with a kettle")
    assert nutgraf.summarize(titled, words=25).genre == "article"


@pytest.mark.parametrize(
    ("text", "budget"),
    [
        ("港の橋は月曜日に閉鎖された。市は修理に三か月かかると発表した。", 200),
        ("港口的大桥星期一关闭。市政府表示，维修需要三个月。", 200),
        ("항구의 다리가 월요일에 폐쇄되었다. 시는 수리에 석 달이 걸린다고 밝혔다.", 100),
        ("The sign on the harbour bridge said 閉鎖 on Monday, and the city kept it there.", 100),
    ],
)
def test_the_usual_budget_says_about_as_much_in_any_script(text, budget):
    assert nutgraf.summarize(text).budget == budget
    assert nutgraf.summarize(text, words=100).budget == 100
