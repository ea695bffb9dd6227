"""The brief, for each genre, and what sets the styles apart."""

import dataclasses
import json
import random

import pytest
from support import CASES, CLUSTERS, FERRY, FLOOD
from support.briefs import task_of

import nutgraf
from nutgraf import Document
from nutgraf.styles.thread import ThreadBrief

FILES = CASES / "files"
LEAD = (
    "A flood swept through the town of Eastwick on Tuesday after the Marlow River broke its levee."
)
STORY = [LEAD, *FLOOD[1:], "Volunteers filled sandbags beside the grain mill until dawn."]


def sources(summary):
    return {sentence.document for sentence in summary.sentences}


def test_a_brief_draws_on_fewer_articles_and_coverage_holds_more(clusters):
    briefs, full = (
        [nutgraf.summarize(cluster, style=style) for cluster in clusters.values()]
        for style in ("brief", "coverage")
    )
    assert sum(len(sources(s)) for s in briefs) < sum(len(sources(s)) for s in full)
    assert all(b.coverage.value < f.coverage.value for b, f in zip(briefs, full, strict=True))
    assert all(s.objective == s.coverage for s in full)
    assert all(s.words >= 70 for s in briefs)


def test_a_style_sets_the_filter_unless_one_is_given(ferry):
    def recipe(**options):
        found = nutgraf.summarize(ferry, **options).to_dict()["recipe"]
        return found["style"], found["filter"]

    assert recipe() == ("brief", "readable")
    assert recipe(style="coverage") == ("coverage", "off")
    assert recipe(style="coverage", filter="form") == ("coverage", "form")


def test_a_key_fact_gets_in_from_another_article_and_explain_says_why():
    tolls = [
        "The Eastwick flood killed 14 people, the county coroner said.",
        "Police said 14 people were killed in the Eastwick flood.",
        "At least 14 people died in the flood at Eastwick.",
    ]
    sides = ["Farmers counted lost cattle.", "Trains ran late all week.", "Insurers sent agents."]
    documents = [
        Document(
            f"other {n}", f"Here is the county news.\n\nIt rained. {toll} {side}", date="2031-03-04"
        )
        for n, (toll, side) in enumerate(zip(tolls, sides, strict=True))
    ]
    summary = nutgraf.summarize(
        [*documents, Document("main", " ".join(STORY), date="2031-03-04")], words=60
    )
    assert "14 people" in summary.text
    assert len(sources(summary)) == 2
    whys = [s["why"] for s in summary.to_dict(explain=True)["sentences"]]
    assert whys[0] == "opens the story"
    assert any("another article" in why and " of 4)" in why for why in whys)


@pytest.mark.parametrize("seed", range(4))
def test_without_dates_the_tolls_tell_which_article_is_late(ferry, seed):
    undated = [dataclasses.replace(d, date=None) for d in ferry.documents]
    random.Random(seed).shuffle(undated)
    text = nutgraf.summarize(undated).text
    assert "26" in text
    assert not any(toll in text for toll in ("least 9", "to 17", "21 people"))


@pytest.mark.parametrize("count", [1, 3, 8, 14])
def test_a_budget_in_sentences_is_met(ferry, count):
    assert len(nutgraf.summarize(ferry, sentences=count).sentences) == count


def test_check_proves_the_brief(run):
    result = run("summarize", FERRY, "--selector", "ilp", "--format", "json")
    summary = json.loads(result.out)
    assert (
        summary["objective"]["value"]
        == summary["objective"]["bound"]
        != summary["coverage"]["value"]
    )
    assert summary["coverage"]["optimal"] is True
    assert "the objective" in result.err


@pytest.mark.parametrize("style", ["brief", "coverage", "passages"])
@pytest.mark.parametrize("level", ["readable", "form"])
@pytest.mark.parametrize(
    ("language", "pair"),
    [
        ("en", ("Staff may delete signed contracts after ninety days.", "Staff may not delete signed contracts after ninety days.")),
        ("de", ("Das Personal darf unterschriebene Verträge im Archiv löschen.", "Das Personal darf unterschriebene Verträge im Archiv nicht löschen.")),
        ("tr", ("Personel imzalı eski arşiv sözleşmelerini doksan gün sonra siler.", "Personel imzalı eski arşiv sözleşmelerini doksan gün sonra silmez.")),
    ],
)  # fmt: skip
def test_the_opposite_of_a_sentence_is_no_repeat_of_it(style, level, language, pair):
    options = {"style": style, "filter": level, "language": language, "query": pair[0], "words": 25}
    summary = nutgraf.summarize(" ".join([*pair, *FLOOD]), keep=pair[0], **options)
    assert pair[1] in summary.text or "repeat" not in {r.reason for r in summary.rejected}


@pytest.mark.parametrize(
    ("arguments", "must", "must_not"),
    [
        (["rules.txt", "--query", "may staff delete signed contracts", "--words", 35], ["may not delete signed contracts"], []),
        (["report.md", "--words", 60], ["Lead exceeded the legal limit"], ["We thank our staff", "proud"]),
        (["ticket.csv", "--words", 50], ["export", "6.2.1"], ["Thank you for contacting", "any other questions"]),
    ],
)  # fmt: skip
def test_not_everything_is_news(run, arguments, must, must_not):
    text = run("summarize", FILES / arguments[0], *arguments[1:]).out
    assert all(words in text for words in must)
    assert not any(words in text for words in must_not)


def test_a_report_in_plain_text():
    report = (FILES / "report.md").read_text().replace("## ", "").replace("# ", "")
    text = nutgraf.summarize(report, words=60).text
    assert "Lead exceeded" in text
    assert "proud" not in text


def test_reviews_give_each_recurring_point_once_and_the_commonest_first():
    points = {
        "battery": ["The battery dies before lunch.", "battery drains far too fast", "I have to charge the battery twice a day.", "Poor battery life.", "The battery barely lasts a morning.", "My battery was flat by noon."],
        "screen": ["The screen is bright and sharp.", "Lovely sharp screen!", "A bright screen, even in the sun.", "I love the big screen."],
        "delivery": ["Delivery took three weeks.", "The delivery was very slow.", "slow delivery and no tracking"],
    }  # fmt: skip
    odd = [
        "My aunt chose the purple one.",
        "Bought it for a sailing trip.",
        "The manual has a map of Peru.",
    ]
    notice = "This review was collected as part of a promotional prize draw."
    texts = [*odd, *(text for group in points.values() for text in group)]
    random.Random(0).shuffle(texts)
    texts = [f"{text}\n\n{notice}" if n % 2 else text for n, text in enumerate(texts)]
    lines = nutgraf.summarize(texts, words=60).text.lower().splitlines()
    assert [[name for name in points if name in line] for line in lines] == [
        [name] for name in points
    ]


@pytest.mark.filterwarnings("ignore:too few clusters")
def test_compare_adds_the_styles_only_when_no_method_is_named():
    def names(**options):
        report = nutgraf.compare(nutgraf.read_clusters(CLUSTERS), **options)
        return {row["method"]: row["rouge-2"]["recall"] for row in report["methods"]}

    usual = names()
    assert names(weights="learned") == {"learned + occams-plus": usual["learned + occams-plus"]}
    assert names(weights="learned", style="brief") == {
        "learned + occams-plus": usual["brief style"]
    }


@pytest.mark.parametrize(
    ("said", "gainsaid"),
    [
        ("rose sharply", "fell sharply"),
        ("were safe", "were unsafe"),
        ("were taxed", "were not taxed"),
    ],
)
def test_the_opposite_is_neither_a_repeat_nor_already_read(said, gainsaid):
    one, other = (f"Harbour company ferry profits {v} in the third quarter of last year." for v in (said, gainsaid))  # fmt: skip
    assert nutgraf.summarize([one, other]).text.splitlines() == [one, other]
    assert nutgraf.summarize(other, already_read=one).text == other
    assert not nutgraf.summarize(other, already_read=other).text


def test_a_greeting_is_no_point_and_a_denial_is_one_of_its_own():
    remarks = ["The room was clean.", "Our room was very clean.", "A clean room.", "The room was not clean.", "Our room was not clean at all."]  # fmt: skip
    texts = [f"Hello support team,\n\n{remark}" for remark in remarks]
    summary = nutgraf.summarize(texts, sentences=2)
    assert [("not" in s.text, s.why) for s in summary.sentences] == [
        (False, "a point made in 3 of 5 texts"),
        (True, "a point made in 2 of 5 texts"),
    ]


def test_a_proposal_loses_points_once_a_decision_has_overtaken_it():
    def worth(verb):
        texts = [f"I {verb} the harbour hall.", "We decided on the school gym on Friday."]
        thread = [
            Document("", text, title="Venue", source="Ada", published=f"2031-03-0{day}T09:00Z")
            for day, text in enumerate(texts, 1)
        ]
        return ThreadBrief(task_of(thread)).ranking([])[0]

    assert worth("suggest") < worth("painted") - 2


def test_a_foreword_in_another_language():
    parts = [
        ("Vorwort", "Es ist mir eine große Freude, Ihnen den Bericht der Bibliothek vorzustellen. Ich danke allen Mitarbeitern der Bibliothek.", 1),
        ("Besuche", "Die Zahl der Besuche sank um 18 Prozent.", 1),
        ("Empfehlungen", "Der Stadtrat sollte die Öffnung am Sonntag wieder einführen.", 1),
    ]  # fmt: skip
    summary = nutgraf.summarize(Document.from_sections("a", parts), words=25)
    assert [sentence.section for sentence in summary.sentences] == ["Besuche", "Empfehlungen"]


def test_endless_copies_of_a_sentence_are_repeats_and_hide_nothing():
    copied, other = "The river flooded the town on Monday night.", "Crews closed the old bridge."
    summary = nutgraf.summarize(
        f"{copied} " * 1200 + other, words=20, filter="form", style="coverage"
    )
    assert summary.text == f"{copied}\n{other}"
    assert {rejection.reason for rejection in summary.rejected} == {"repeat"}
