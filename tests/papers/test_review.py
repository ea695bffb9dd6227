import json
import random

import pytest
from support import DATA

import nutgraf
from nutgraf import Document

SUBJECTS = {
    "coral": ("coral bleaching", "reef", "seawater warming", "polyps"),
    "insulin": ("insulin resistance", "clinic", "fasting glucose", "patients"),
    "parser": ("dependency parsing", "treebank", "beam search", "sentences"),
}
PLACES = ["Tessel", "Marlow", "Ardon"]


def abstract(subject, place):
    topic, site, cause, things = SUBJECTS[subject]
    text = (
        f"Little is known about {topic} at any {site}. "
        f"In this study, we measured {cause} for 300 {things} of the {place} {site}. "
        f"We found that {cause} changed {topic} by {10 + PLACES.index(place)}% among the {things}. "
        "Further work will be needed."
    )
    return Document(f"{subject}-{place}", text, f"{topic.capitalize()} in {place}")


PAPERS = [abstract(subject, place) for subject in SUBJECTS for place in PLACES]


def subjects(review):
    return [sorted(p.document.id.partition("-")[0] for p in theme.papers) for theme in review]


def test_papers_are_grouped_and_labelled_by_subject():
    review = nutgraf.review(PAPERS)
    assert sorted(subjects(review)) == [[subject] * 3 for subject in SUBJECTS]
    for theme, (subject, *_) in zip(review, subjects(review), strict=True):
        assert SUBJECTS[subject][0] in theme.label.lower()


def test_each_paper_says_what_it_did_and_found():
    for paper in (paper for theme in nutgraf.review(PAPERS) for paper in theme.papers):
        assert [s.text[:8] for s in paper.summary.sentences] == ["In this ", "We found"]
    for theme in nutgraf.review(PAPERS, sentences=1):
        assert all(len(paper.summary.sentences) == 1 for paper in theme.papers)


def test_the_order_given_makes_no_difference():
    shuffled = random.Random(1).sample(PAPERS, len(PAPERS))
    assert nutgraf.review(shuffled).to_dict() == nutgraf.review(PAPERS).to_dict()


def test_a_paper_like_no_other_stands_alone():
    odd = Document("moon-1", "We dated lunar basalts by their argon. They are older than was thought.", "Lunar basalts")  # fmt: skip
    assert ["moon"] in subjects(nutgraf.review([*PAPERS, odd]))


@pytest.mark.parametrize("count", [1, 2, 9, 20])
def test_the_number_of_themes_can_be_set(count):
    assert len(nutgraf.review(PAPERS, themes=count)) == min(count, len(PAPERS))


def test_what_the_papers_say_of_one_another_is_used(run):
    record = json.loads(run("review", DATA / "paper", "--format", "json").out)
    papers = {p["source"]: p for theme in record["themes"] for p in theme["papers"]}
    levees = papers["Vale and Orrin 2027"]
    assert len(papers) == 4
    assert len(levees["cited_by"]) == 3
    assert [s["origin"] for s in levees["sentences"]] == ["paper", "citance"]
    for sentence in (s for paper in papers.values() for s in paper["sentences"]):
        text = nutgraf.read(sentence["document"])[0].text[sentence["start"] : sentence["end"]]
        assert " ".join(text.split()) == sentence["text"]
    for form in ("text", "markdown", "html"):
        shown = run("review", DATA / "paper", "--format", form).out
        assert f"cited by {levees['sentences'][1]['source']}" in shown


def test_a_paper_given_twice_is_reviewed_once():
    with pytest.warns(nutgraf.NutgrafWarning, match="the same paper as"):
        review = nutgraf.review([PAPERS[0], Document("copy", PAPERS[0].text)])
    assert [len(theme.papers) for theme in review] == [1]


def test_a_paper_with_no_sentence_is_listed_and_does_not_stop_the_rest():
    with pytest.warns(nutgraf.NutgrafWarning, match="empty: no text"):
        review = nutgraf.review([*PAPERS[:2], Document("empty", "...")])
    sizes = sorted(len(p.summary.sentences) for theme in review for p in theme.papers)
    assert sizes == [0, 2, 2]


def test_a_title_stays_text(run, save):
    path = save("a.json", json.dumps([{"title": "<b>*Reefs*</b>\x1b[2J", "text": PAPERS[0].text}]))
    assert "<b>" not in run("review", path, "--format", "html").out
    assert "*Reefs*" not in run("review", path, "--format", "markdown").out
    assert "\x1b" not in run("review", path).out


def test_wrong_calls_are_refused(run, monkeypatch):
    with pytest.raises(nutgraf.OptionError, match="themes"):
        nutgraf.review(PAPERS, themes=0)
    with pytest.raises(nutgraf.InputError, match="no papers"):
        nutgraf.review([])
    monkeypatch.setattr("nutgraf.core.limits.REVIEW_PAPERS", 3)
    assert run("review", DATA / "paper").refused("4 papers", "limit")


def test_summarize_points_to_review(run):
    assert "nutgraf review" in run("summarize", DATA / "paper").err
