import json
import random

import pytest
from support import DATA

import nutgraf
from nutgraf import Citance, Cluster, Document
from nutgraf.types.documents import Paper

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


def test_a_citing_paper_keeps_its_finding_and_it_is_quoted_once():
    review = nutgraf.review(nutgraf.read(DATA / "paper"), query="false alarms from pumps")
    quoting = [p.source for p in review.papers if "transfers to tailings dams" in p.summary.text]
    assert quoting == ["Adler and Nwosu 2029"]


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


def in_one_field(name, title, things):
    text = f"We present a method for machine translation that uses {things}. Our results show that {things} improve machine translation by {len(name)} points."
    return Document(name, text, f"{title} for machine translation")


ONE_FIELD = [
    in_one_field("m1", "Evaluation metrics with synonyms", "evaluation metrics and human judges"),
    in_one_field("m2", "Cheaper evaluation metrics", "human judges and evaluation metrics"),
    in_one_field("r1", "Lexicalized reordering", "clause reordering and verb movement"),
    in_one_field("r2", "Reordering by rule", "verb movement and clause reordering"),
    in_one_field("d1", "Lattice decoding", "beam pruning and lattice decoding"),
    in_one_field("d2", "Faster lattice decoding", "lattice decoding and beam pruning"),
]


def test_in_one_field_a_label_says_what_sets_its_theme_apart():
    labels = {theme.papers[0].document.id[0]: theme.label.lower() for theme in nutgraf.review(ONE_FIELD)}  # fmt: skip
    assert "metrics" in labels["m"]
    assert "reordering" in labels["r"]
    assert "decoding" in labels["d"]
    assert not any("translation" in label for label in labels.values())


def test_a_word_of_any_field_joins_no_papers():
    trial = Document("a", "Steroids restored nerve function in leprosy. Prednisolone was given to 42 patients for 16 weeks, and sensory scores were tested monthly at a clinic in Nepal.", "Steroids and nerve function")  # fmt: skip
    cells = Document("b", "Telomere function declines in yeast. Mutant chromosomes shortened by 3 base pairs a division, until overexpressed telomerase rescued the senescent colonies.", "Telomere function in yeast")  # fmt: skip
    assert [len(theme.papers) for theme in nutgraf.review([*PAPERS, trial, cells])] == [
        3,
        3,
        3,
        1,
        1,
    ]


def test_papers_that_share_words_but_no_subject_stand_apart():
    words = "assay buffer reagent pipette centrifuge incubator vortex aliquot"
    methods = "We used " + ", ".join(words.split()) + "."
    papers = [
        Document("a", f"Yeast ferments maltose. {methods}", "Yeast"),
        Document("b", f"Malaria is spread by mosquitoes. {methods}", "Malaria"),
    ]
    sizes = [len(theme.papers) for theme in nutgraf.review([*PAPERS, *papers])]
    assert sizes == [3, 3, 3, 1, 1]

    papers[1] = Document("b", f"Yeast buds in warm water. {methods}", "Budding yeast")
    themes = {theme.label: len(theme.papers) for theme in nutgraf.review([*PAPERS, *papers])}
    assert themes["Yeast"] == 2


@pytest.mark.parametrize("word", ["Computational", "Multiple", "Two", "Statistically"])
def test_a_vague_word_is_no_label(word):
    methods = "We used assay, buffer, reagent, pipette, centrifuge and incubator."
    papers = [
        Document("a", f"Yeast ferments maltose. {methods}", f"{word} in yeast"),
        Document("b", f"Malaria is spread by mosquitoes. {methods}", f"{word} in malaria"),
    ]
    assert word not in [theme.label for theme in nutgraf.review([*PAPERS, *papers])]


def test_a_theme_with_no_phrase_is_named_by_its_central_paper():
    (theme,) = nutgraf.review([*PAPERS[:2], PAPERS[3]], themes=1)
    assert theme.label.startswith("Papers like “Coral bleaching in ")


@pytest.mark.parametrize("count", range(1, 8))
def test_no_two_labels_are_alike(count):
    twins = [Paper(p.id, p.text, "Notes", doi=f"10.5555/{p.id}") for p in PAPERS]
    labels = [theme.label.lower() for theme in nutgraf.review(twins, themes=count)]
    assert len(set(labels)) == count


def cited(document, *texts):
    citances = tuple(Citance(f"Adler {2030 + n}", text) for n, text in enumerate(texts))
    return Cluster((document,), document.id, citances=citances)


ON_FIBRE = [
    "Vale (2027) showed that buried optical fibre detects seepage and erosion inside earthen levees.",
    "Vale (2027) used buried optical fibre to detect seepage and erosion in levees for the first time.",
]
UNLIKE = [
    Document("a", "We present a listening device. It found 23 of 25 leaks.", "A listening device"),
    Document("b", "We describe a warm cable. It located 90% of the wet spots.", "A warm cable"),
]


def test_citances_group_papers_and_one_is_quoted_with_its_count():
    assert len(nutgraf.review([*PAPERS, *UNLIKE])) == 5
    review = nutgraf.review([*PAPERS, *(cited(paper, *ON_FIBRE) for paper in UNLIKE)])
    assert [paper.document.id for paper in review[-1].papers] == ["a", "b"]
    assert "optical fibre" in review[-1].label.lower()
    summary = review[-1].papers[0].summary
    assert [s.citing_papers for s in summary.sentences] == [None, 2]
    assert "[Cited by at least 2 papers, from 2030 to 2031.]" in str(review)


def test_a_cluster_file_keeps_its_citances(run, save, tmp_path):
    citances = [{"source": f"Adler 203{n}", "text": text} for n, text in enumerate(ON_FIBRE)]
    lines = [
        json.dumps({"id": p.id, "documents": [{"title": p.title, "text": p.text}], "citances": citances})
        for p in UNLIKE
    ]  # fmt: skip
    path = save("papers.jsonl", "\n".join(lines))
    for given in (path, tmp_path):
        (theme,) = json.loads(run("review", given, "--format", "json").out)["themes"]
        assert [(p["id"], p["cited"]["papers"]) for p in theme["papers"]] == [("a", 2), ("b", 2)]


def test_a_query_puts_the_nearest_first_and_chooses_sentences():
    review = nutgraf.review(PAPERS, query="fasting glucose in Tessel")
    assert review[0].papers[0].document.id == "insulin-Tessel"
    text = f"{PAPERS[0].text} Parrotfish grazing also slowed the loss of polyps by 8%."
    paper = Document("p", text, PAPERS[0].title)
    assert "Parrotfish" not in str(nutgraf.review([paper], sentences=1))
    assert "Parrotfish" in str(nutgraf.review([paper], sentences=1, query="parrotfish grazing"))
    with pytest.warns(nutgraf.NutgrafWarning, match="no paper has a word of the query"):
        assert subjects(nutgraf.review(PAPERS, query="volcano")) == subjects(nutgraf.review(PAPERS))


def record(name, title, *, text="", authors=("Vale",), year=2029, **details):
    text = text or f"We studied the {name} levee. It was {len(name)}% stronger with {name}."
    return Paper(name, text, title, authors=authors, year=year, **details)


@pytest.mark.filterwarnings("ignore::nutgraf.NutgrafWarning")
@pytest.mark.parametrize(
    ("other", "count"),
    [
        (record("copy", "WILLOW ROOTS: PART 1."), 1),
        (record("copy", "RETRACTED: Willow roots, part 1", doi="10.5555/A"), 1),
        (record("chapter", "Crayfish in clay", doi="10.5555/a"), 2),
        (record("sequel", "Willow roots, part 2", doi="10.5555/a"), 2),
        (record("other", "Willow roots, part 1", doi="10.5555/b"), 2),
        (record("namesake", "Willow roots, part 1", authors=("Tarn",)), 2),
        (record("later", "Willow roots, part 1", year=2035), 2),
    ],
    ids=lambda value: getattr(value, "id", None),
)
def test_which_records_are_one_paper(other, count):
    first = record("willow", "Willow roots, part 1", doi="10.5555/a")
    assert len(nutgraf.review([first, other]).papers) == count


def test_the_longer_record_gains_what_the_shorter_knows():
    entry = record("entry", "Willow roots", doi="10.5555/a", key="vale29", retracted=True)
    whole = record("whole", "Willow roots", text=PAPERS[0].text, year=None)
    with pytest.warns(nutgraf.NutgrafWarning, match="skipped entry: the same paper as whole"):
        (paper,) = nutgraf.review([entry, whole]).papers
    assert (paper.document.id, paper.key, paper.year, paper.retracted) == ("whole", "vale29", 2029, True)  # fmt: skip


def test_a_bad_line_of_a_cluster_file_costs_no_other_its_citances(run, save):
    good = {"id": "a", "documents": [UNLIKE[0].text], "citances": ON_FIBRE}
    bad = {"id": "b", "documents": [{"title": "No text"}]}
    result = run("review", save("papers.jsonl", f"{json.dumps(good)}\n{json.dumps(bad)}"))
    assert "[From 2 citances.]" in result.out
    assert "skipped cluster 2" in result.err
