"""From an id to a brief, against stand-in services."""

import json
import random
import re
import time
from types import SimpleNamespace

import pytest
from support import DATA, MARKUP, SHARED, needs_shared
from support.services import (
    ARXIV,
    DOI,
    IN_THE_BODY,
    IN_THE_PDF,
    PMC,
    PMID,
    POINTS,
    TITLE,
    citation,
    citing_article,
    paper_services,
)
from support.writers import pdf

import nutgraf
from nutgraf.lookup.ids import parse_id
from nutgraf.lookup.paper import Caps

RETRACTED = "This paper has been retracted."


def asked_of(services, name):
    return [path for service, path in services.asked if service == name]


@pytest.mark.parametrize(
    "id",
    [
        DOI,
        f"doi:{DOI}",
        f"https://doi.org/{DOI.replace('/', '%2F')}",
        f"arXiv:{ARXIV}",
        f"https://arxiv.org/abs/{ARXIV}v2",
        f"PMID:{PMID}",
        f"https://pubmed.ncbi.nlm.nih.gov/{PMID}/",
        f"PMC{PMC}",
        f"https://pmc.ncbi.nlm.nih.gov/articles/PMC{PMC}/",
        f"doi:10.48550/arXiv.{ARXIV}",
        ARXIV,
    ],
)
def test_each_kind_of_id_gives_the_text_and_the_citances(services, id):
    cluster = nutgraf.fetch_paper(id)
    (paper,) = cluster.documents
    assert (paper.title.rstrip("."), paper.source, paper.doi) == (TITLE, "Vale and Orrin 2027", DOI)
    assert IN_THE_BODY in paper.text
    assert tuple(citance.text for citance in cluster.citances) == POINTS
    assert cluster.provenance == (
        "Text: the full text, from Europe PMC. Citances: in 3 of 3 citing papers, from Semantic "
        "Scholar. Checked for a retraction at Europe PMC and Crossref."
    )


@pytest.mark.parametrize(
    "text", ["notes.txt", "2705.00001.pdf", "10.5/x", "123456", "pmc", "https://example.org/a"]
)
def test_what_is_no_id(text):
    assert not parse_id(text)


def test_the_command_credits_the_services_and_the_citing_papers(run, services):
    result = run("paper", DOI)
    assert POINTS[0] in result.out
    assert "Semantic Scholar" in result.err
    markdown = run("paper", DOI, "--format", "markdown").out
    assert "[cited by Adler 2030](https://doi.org/10.5555/adler)" in markdown
    assert "from Europe PMC" in markdown
    assert "from Semantic Scholar" in run("paper", DOI, "--format", "html").out
    first = json.loads(run("paper", DOI, "--format", "json").out)["citances"][0]
    assert (first["source"], first["title"]) == ("Adler 2030", "The embankments of Adler")


def test_the_text_is_the_fullest_that_can_be_had(services, tmp_path, monkeypatch):
    def fetched():
        monkeypatch.setenv("NUTGRAF_CACHE", str(tmp_path / str(len(services.asked))))
        cluster = nutgraf.fetch_paper(DOI)
        assert nutgraf.summarize(cluster).sentences
        return cluster.documents[0].text, cluster.provenance

    services.full_text = None
    text, provenance = fetched()
    assert IN_THE_PDF in text
    assert "the PDF, from arXiv" in provenance
    del services.scholar_record["externalIds"]["ArXiv"]
    services.scholar_record["abstract"] = None
    text, provenance = fetched()
    assert text.endswith("25 leaks.")
    assert "only the abstract, from Europe PMC" in provenance
    del services.europe_record["abstractText"]
    assert fetched()[1].startswith("Text: none, not even an abstract. Citances: in 3 of 3")


def test_paging_stops_at_the_end_or_at_the_cap(services, monkeypatch):
    services.citations = [
        citation(f"Name{n}", *[f"It is point {n}."] * (n % 2)) for n in range(1200)
    ]
    cluster = nutgraf.fetch_paper(DOI)
    assert [c.text for c in cluster.citances] == [f"It is point {n}." for n in range(1, 1200, 2)]
    assert "in 600 of 1,200 citing papers" in cluster.provenance
    monkeypatch.setattr("nutgraf.lookup.paper._CAPS", Caps(listed=1000, read=100))
    assert "in 500 of the first 1,000 citing papers" in nutgraf.fetch_paper(DOI).provenance


@pytest.mark.parametrize("citations", [None, [], [citation("Adler")], [{"citingPaper": None}]])
def test_without_citances_the_open_citing_papers_are_read(services, citations):
    services.citations = citations
    services.open_citing |= dict.fromkeys(f"PMC{n}" for n in range(2, 12))  # each gives a 500
    services.open_citing["PMC12"] = citing_article("Crane", POINTS[1])
    cluster = nutgraf.fetch_paper(DOI)
    assert [(c.name, c.text) for c in cluster.citances] == [
        ("Brook 2030", POINTS[0]),
        ("Crane 2030", POINTS[1]),
    ]
    assert "in 2 of 12 citing papers with open text, from Europe PMC" in cluster.provenance
    assert cluster.warnings == ("Europe PMC failed: the server answered 500 Internal Server Error",)


def test_quirks_of_the_services(services):
    del services.scholar_record["externalIds"]["PubMed"]
    services.troubles["europe"] = [(200, {"version": "6.9"})]
    services.europe_record |= {"title": "On &lt;i&gt;levees&lt;/i&gt;", "authorString": "Vale I, Orrin P, DYKE."}  # fmt: skip
    notice = {"type": "retraction", "DOI": "10.5555/other", "source": "publisher"}
    services.crossref_record["updated-by"] = [notice]
    services.crossref_record["update-to"] = [notice | {"source": "retraction-watch"}]
    cluster = nutgraf.fetch_paper(f"PMID:{PMID}")
    (paper,) = cluster.documents
    assert (paper.title, paper.source, paper.retracted) == ("On levees", "Vale et al. 2027", None)
    assert (len(cluster.citances), cluster.warnings) == (3, ())


def test_it_backs_off_and_keeps_to_the_rate(services, monkeypatch):
    monkeypatch.setenv("S2_API_KEY", "fiction-key")
    services.troubles["scholar"] = [(429, {"message": "Too Many Requests"})] * 3
    assert not nutgraf.fetch_paper(DOI).warnings
    assert [pause for pause in services.slept if pause >= 1] == [1, 2, 4]
    assert {name for name, key in services.keys if key} == {"scholar"}
    services.slept.append(60)
    services.scholar_record["paperId"] = "not in the cache"
    before, services.citations = sum(services.slept), [citation("Adler", POINTS[0])] * 1001
    nutgraf.fetch_paper(f"PMID:{PMID}")
    assert sum(services.slept) - before == pytest.approx(3)  # between a record and three pages


@pytest.mark.parametrize(
    "trouble", [(429, ""), (503, ""), (403, ""), (200, "<html>"), None, "down"]
)
@pytest.mark.parametrize("service", ["scholar", "europe", "crossref"])
def test_a_service_that_fails_leaves_a_summary_that_says_so(
    run, services, monkeypatch, service, trouble
):
    name = {"scholar": "Semantic Scholar", "europe": "Europe PMC", "crossref": "Crossref"}[service]
    services.troubles[service] = [trouble] * 99
    if trouble is None:
        monkeypatch.setattr("nutgraf.core.limits.DOWNLOAD_SECONDS", 0.5)
    if trouble == "down":
        with paper_services() as stopped:
            gone = {k: v for k, v in stopped.environment.items() if v.endswith(service)}
        monkeypatch.setenv(*gone.popitem())
    result = run("paper", DOI, "--format", "json")
    record = json.loads(result.out)
    assert POINTS[0] in record["summary"]
    assert f"{name} failed, so something may be missing" in record["provenance"]
    assert f"{name} failed: " in result.err
    assert name not in record["provenance"].split("retraction")[1].split(".")[0]
    assert trouble is not None or len(asked_of(services, service)) == 1


def test_an_unknown_id_or_no_service_is_one_line(run, services, save):
    output = save("out.md", "earlier")
    assert run("paper", "10.5555/none", "-o", output).refused("10.5555/none", "no service knows")
    for troubles in services.troubles.values():
        troubles += [(500, "")] * 99
    assert run("paper", DOI, "-o", output).refused(DOI, "Semantic Scholar failed", "500")
    assert output.read_text() == "earlier"
    with pytest.raises(ValueError, match="is no DOI"):
        nutgraf.fetch_paper("levees")


def test_the_cache_serves_a_second_run_goes_on_after_a_failure_and_expires(
    run, services, monkeypatch
):
    services.citations = [citation(f"Name{n}", POINTS[n % 3]) for n in range(600)]
    services.troubles["scholar"] = [(), (), (400, "")]
    assert "Semantic Scholar failed" in run("paper", DOI).err
    services.asked.clear()
    whole = run("paper", DOI)
    assert "in 600 of 600" in whole.err
    assert services.asked == [("scholar", "paper/id-levee/citations")]
    assert run("paper", DOI) == whole
    assert len(services.asked) == 1
    next_week = SimpleNamespace(time=lambda: time.time() + 8 * 86_400)
    monkeypatch.setattr("nutgraf.lookup.cache.time", next_week)
    assert run("paper", DOI) == whole
    assert len(services.asked) == 7


@pytest.mark.parametrize("size", [0, 100, 5000, -100])
def test_a_cache_that_was_cut_off_is_made_again(run, services, tmp_path, size):
    whole = run("paper", DOI)
    (cache,) = (tmp_path / "cache").iterdir()
    cache.write_bytes(cache.read_bytes()[:size])
    for _ in range(2):
        assert run("paper", DOI) == whole
    services.asked.clear()
    assert run("paper", DOI) == whole
    assert services.asked == []


def test_a_file_of_the_users_with_the_caches_name_is_left_alone(services, save):
    mine = save("cache/nutgraf-papers.db", "my notes")
    assert len(nutgraf.fetch_paper(DOI).citances) == 3
    assert mine.read_text() == "my notes"


def test_a_fault_at_europe_pmc_is_told_and_not_remembered(services):
    full_text = services.full_text
    services.full_text = None
    assert "Europe PMC failed, so something may be missing" in nutgraf.fetch_paper(DOI).provenance
    services.full_text = full_text
    services.troubles["europe"] = [(500, "")]
    cluster = nutgraf.fetch_paper(DOI)
    assert (IN_THE_BODY in cluster.documents[0].text, cluster.warnings) == (True, ())


@pytest.mark.parametrize("version", ["", "v1", "v2"])
def test_a_paper_that_was_withdrawn_from_arxiv_is_marked(run, services, version):
    services.europe_record = services.crossref_record = {}
    services.scholar_record["externalIds"] = {"ArXiv": ARXIV}
    services.withdrawn_versions = ["", "v2"]
    for _ in ("asked", "cached"):
        result = run("paper", f"arXiv:{ARXIV}{version}")
        assert result.out.startswith(RETRACTED)
        assert "Checked for a retraction at arXiv." in result.err


def test_a_journals_paper_outlives_its_withdrawn_preprint(services):
    services.europe_record["isOpenAccess"] = "N"
    services.withdrawn_versions = [""]
    cluster = nutgraf.fetch_paper(DOI)
    assert cluster.documents[0].retracted is None
    assert cluster.warnings == ("its preprint was withdrawn from arXiv",)


def test_a_scan_is_no_fault_of_arxiv_but_half_a_file_is(services):
    services.europe_record["isOpenAccess"] = "N"
    services.troubles["arxiv"] = [(200, services.pdf[:200])] * 2
    assert nutgraf.fetch_paper(DOI).warnings == ("arXiv failed: its answer could not be read",)
    services.pdf = pdf([])
    assert nutgraf.fetch_paper(DOI).warnings == ()


@pytest.mark.parametrize(
    "abstract",
    [
        "<jats:p>Leaks fell (p &lt; 0.05) in dykes &amp; levees.</jats:p>",
        "<jats:p>Leaks fell (p &amp;lt; 0.05) in dykes &amp;amp; levees.</jats:p>",
        "&lt;p&gt;Leaks &lt;i&gt;fell&lt;/i&gt; (p &amp;lt; 0.05) in dykes &amp;amp; levees.&lt;/p&gt;",
    ],
)
def test_an_abstract_from_crossref_keeps_no_entity(services, abstract):
    services.europe_record = services.scholar_record = {}
    services.crossref_record |= {"abstract": abstract, "title": ["Dykes &amp;amp; levees"]}
    (paper,) = nutgraf.fetch_paper(DOI).documents
    assert paper.text == "Leaks fell (p < 0.05) in dykes & levees."
    assert paper.title == "Dykes & levees"


def test_a_cache_that_cannot_be_written_does_no_harm(services, save, monkeypatch):
    monkeypatch.setenv("NUTGRAF_CACHE", str(save("a file", "")))
    assert len(nutgraf.fetch_paper(DOI).citances) == 3


def test_a_local_paper_is_looked_up_only_when_asked(run, services, save):
    levees = DATA / "paper" / "levees.md"
    paper = save("a.md", levees.read_text().replace("date:", f"doi: {DOI}\ndate:", 1))
    assert run("paper", paper).status == 0
    assert run("paper", levees, "--fetch-citances").refused("levees.md", "no DOI")
    assert not services.asked
    result = run("paper", paper, "--fetch-citances")
    assert POINTS[0] in result.out
    assert "Text: your file." in result.err
    assert not [path for _, path in services.asked if "fullText" in path]


@pytest.mark.parametrize(
    ("record", "key", "value", "retracted"),
    [
        ("crossref", "updated-by", [{"type": "correction"}, {"type": "retraction"}] * 2, True),
        ("crossref", "updated-by", [{"type": "correction"}], False),
        ("crossref", "updated-by", [{"type": "withdrawal"}], True),
        ("crossref", "update-to", [{"type": "retraction"}], False),
        ("europe", "commentCorrectionList", {"commentCorrection": [{"type": "Retraction in"}]}, True),
        ("europe", "commentCorrectionList", {"commentCorrection": [{"type": "Retraction of"}]}, False),
        ("europe", "pubTypeList", {"pubType": ["Retracted Publication"]}, True),
        ("europe", "pubTypeList", {"pubType": ["Retraction of Publication"]}, False),
    ],
)  # fmt: skip
def test_a_retraction_comes_first_in_every_format(run, services, record, key, value, retracted):
    getattr(services, f"{record}_record")[key] = value
    shown = {f: run("paper", DOI, "--format", f).out for f in ("text", "markdown", "html", "json")}
    assert next(iter(json.loads(shown.pop("json")).items())) == ("retracted", retracted or None)
    shown["html"] = shown["html"].partition("<body")[2]
    for text in shown.values():
        assert (0 <= text.find(RETRACTED) < text.index("leaks")) == retracted
    assert (RETRACTED in nutgraf.summarize(nutgraf.fetch_paper(DOI))._repr_html_()) == retracted


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.nbib", "PMID- 1\nTI  - Levees\nAB  - {}\nPT  - Retracted Publication\n"),
        ("a.ris", "TY  - JOUR\nTI  - RETRACTED ARTICLE: Levees\nAB  - {}\nER  - \n"),
        ("a.csv", "Title,Abstract,Document Type\nLevees,{},Retracted\n"),
        ("a.json", '[{{"title": "Levees", "abstract": "{}", "is_retracted": true}}]'),
    ],
)
def test_an_export_can_say_that_a_paper_was_retracted(run, save, name, content):
    path = save(name, content.format(IN_THE_PDF))
    assert run("paper", path).out.startswith(RETRACTED)
    for form in ("text", "markdown", "html"):
        assert re.search(
            r"(?s)\(Retracted\).*hears moving", run("review", path, "--format", form).out
        )
    assert nutgraf.review(nutgraf.read(path)).to_dict()["themes"][0]["papers"][0]["retracted"]


def test_authors_who_cite_themselves_are_not_others(run, services):
    services.citations = [
        citation("Vale", POINTS[0], author_id="1"),
        citation("Vale", POINTS[1], author_id="a namesake"),
    ]
    services.citations[1]["citingPaper"]["paperId"] = "another"
    summary = nutgraf.summarize(nutgraf.fetch_paper(DOI), keep=["to monitor canal banks"])
    assert [citance.self_citation for citance in summary.citances] == [True, False]
    assert summary.sentences[-1].text == POINTS[0]
    assert summary.headings()[-1] == "What its authors say"
    assert summary.attribution(summary.sentences[-1]).endswith("a self-citation")


def test_hundreds_of_citances_give_the_main_points_with_their_papers(run, services):
    draw, places = random.Random(0), [f"site{a}{b}" for a in "abcdefghijklmnop" for b in "abcdefghijklmnopqrstuvwxyz"]  # fmt: skip
    counts = dict(zip(POINTS, (200, 90, 4), strict=True))
    texts = [f"{p[:-1]} near {places.pop()}." for p, count in counts.items() for _ in range(count)]
    texts += [f"Vale and Orrin (2027) visited {places.pop()}." for _ in range(100)]
    draw.shuffle(texts)
    services.citations = [citation(f"Name{n}", text) for n, text in enumerate(texts)]
    for citing in services.citations:
        citing["citingPaper"]["title"] += MARKUP
    summary = nutgraf.summarize(nutgraf.fetch_paper(DOI))
    for point, count in counts.items():
        (said,) = [s for s in summary.sentences if s.text.startswith(point[:-1])]
        assert said.citing_papers == count == 1 + len(said.same_point)
        assert all(summary.citances[n].text.startswith(point[:-1]) for n in said.same_point)
    page = run("paper", DOI, "--format", "html").out
    assert "199 other papers" in page
    assert "<img" not in page


@needs_shared
def test_the_criticism_of_a_real_paper_is_heard(services):
    real = sorted((SHARED / "samples" / "jats").glob("*.xml"))
    target = SHARED / "samples" / "jats" / "journal.ppat.0020025.xml"
    (paper,) = nutgraf.read(target)
    services.scholar_record, services.crossref_record = {}, {}
    services.europe_record |= {"doi": paper.doi, "title": paper.title, "authorString": "Urisman A"}
    services.full_text = target.read_bytes()
    services.open_citing = {f"PMC{n}": p.read_bytes() for n, p in enumerate(real) if p != target}
    assert "is not borne out" in nutgraf.summarize(nutgraf.fetch_paper(paper.doi)).text
