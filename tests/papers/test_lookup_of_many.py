"""The citances of a review's papers, from stand-in services."""

import json

import pytest
from support.services import ABSENT, POINTS, citation

import nutgraf
from nutgraf.lookup import client
from nutgraf.types.documents import Paper

NAMES = ["Willows", "Crayfish", "Moles", "Sheep", "Poplars", "Badgers"]
PAPERS = [
    Paper(name, f"We studied {name.lower()} on 12 levees. {name} changed seepage by 30%.", f"{name} on levees", doi=f"10.5555/{name}")
    for name in NAMES
]  # fmt: skip


@pytest.fixture
def services(services):
    """Semantic Scholar knows every paper, but fails for those in `failing`."""
    services.failing = set()
    services.limits = []

    def scholar(path, query):
        name = path.removesuffix("/citations").rpartition("/")[2].removeprefix("ARXIV:")
        if name in services.failing:
            return 503, {"error": "down"}
        if path.endswith("/citations"):
            services.limits.append(int(query["limit"]))
            return 200, {"offset": 0, "next": int(query["limit"]), "data": services.citations}
        if name == "2705.00002":
            return 200, {"paperId": name}
        return (200, {"paperId": name, "title": f"{name} on levees"}) if name in NAMES else ABSENT

    services.scholar = scholar
    return services


def citing_papers(review):
    return {p.document.id: p.summary.cited and p.summary.cited.papers for p in review.papers}


def asked_of_scholar(services):
    return [path for name, path in services.asked if name == "scholar"]


def test_nothing_is_sent_unless_it_is_asked_for(services):
    nutgraf.review(PAPERS)
    assert services.asked == []


def test_each_paper_gets_its_own_sentence_and_anothers(services):
    review = nutgraf.review(PAPERS, fetch_citances=True)
    assert citing_papers(review) == dict.fromkeys(NAMES, 3)
    for paper in review.papers:
        own, other = paper.summary.sentences
        assert own.text in paper.document.text
        assert other.text in POINTS
    assert len(asked_of_scholar(services)) == 2 * len(PAPERS)
    assert sum(services.slept) >= 2 * len(PAPERS) - 1  # a second between two requests


def test_there_is_a_cap_for_each_paper(services):
    services.citations = [citation(f"N{n}", f"Vale (2027) made point {n}.") for n in range(200)]
    (paper,) = nutgraf.review(PAPERS[:1], fetch_citances=True).papers
    assert services.limits == [200]
    assert len(paper.summary.citances) == 100


def test_a_paper_that_fails_keeps_its_own_sentences_and_is_asked_for_again(services):
    services.failing = {"Crayfish"}
    with pytest.warns(nutgraf.NutgrafWarning, match="Semantic Scholar failed for 1 of 6 papers"):
        review = nutgraf.review(PAPERS, fetch_citances=True)
    assert citing_papers(review) == dict.fromkeys(NAMES, 3) | {"Crayfish": None}
    assert "Crayfish changed seepage by 30%." in str(review)
    services.failing.clear()
    services.asked.clear()
    assert citing_papers(nutgraf.review(PAPERS, fetch_citances=True))["Crayfish"] == 3
    assert all("Crayfish" in path for path in asked_of_scholar(services))


def test_a_service_that_is_down_is_left_alone(services):
    services.failing = set(NAMES)
    with pytest.warns(nutgraf.NutgrafWarning, match="failed for 6 of 6 papers"):
        assert len(nutgraf.review(PAPERS, fetch_citances=True).papers) == 6
    assert len(set(asked_of_scholar(services))) == 3


def test_an_interrupted_run_goes_on_where_it_stopped(services, monkeypatch):
    fetch = client.fetch_patiently

    def interrupted(url, *arguments, **keywords):
        if len(asked_of_scholar(services)) == 7:
            raise KeyboardInterrupt
        return fetch(url, *arguments, **keywords)

    with monkeypatch.context() as patched:
        patched.setattr(client, "fetch_patiently", interrupted)
        with pytest.raises(KeyboardInterrupt):
            nutgraf.review(PAPERS, fetch_citances=True)
    assert citing_papers(nutgraf.review(PAPERS, fetch_citances=True)) == dict.fromkeys(NAMES, 3)
    assert len(asked_of_scholar(services)) == 2 * len(PAPERS)


def test_a_chapter_does_not_get_the_citances_of_its_book(services):
    chapter = Paper("chapter", "We counted otters. They ate 40% of the eels.", "Otters and eels", doi="10.5555/Moles")  # fmt: skip
    with pytest.warns(nutgraf.NutgrafWarning, match="a work with another title"):
        assert citing_papers(nutgraf.review([chapter], fetch_citances=True)) == {"chapter": None}


def test_the_command_finds_an_arxiv_id_and_names_a_paper_with_none(services, run, save):
    path = save(
        "a.bib",
        "@article{a, title={Voles}, journal={arXiv preprint arXiv:2705.00002}, abstract={Voles dig in 3 of 4 dikes.}}\n"
        "@article{b, title={Geese}, abstract={Geese graze on half of the banks.}}",
    )
    result = run("review", path, "--fetch-citances", "--format", "json")
    papers = [paper for theme in json.loads(result.out)["themes"] for paper in theme["papers"]]
    assert {paper["key"]: len(paper["citances"]) for paper in papers} == {"a": 3, "b": 0}
    assert "no citances were fetched for 1 paper with no DOI or arXiv id" in result.err


def test_a_retraction_is_learnt_too(services):
    services.crossref_record |= {
        "DOI": "10.5555/Moles",
        "title": ["Moles on levees"],
        "updated-by": [{"type": "retraction"}],
    }
    review = nutgraf.review(PAPERS, fetch_citances=True)
    assert [paper.document.id for paper in review.papers if paper.retracted] == ["Moles"]
