"""Checks on real corpora and files, which the project cannot ship. They skip without them."""

import gzip
import statistics

import pytest
from support import SHARED, assert_traceable, needs_shared, records_in

import nutgraf

pytestmark = needs_shared
SAMPLES, CORPORA = SHARED / "samples", SHARED / "corpora"


@pytest.mark.parametrize(
    ("style", "selector", "least"),
    [
        ("brief", "occams-plus", 0.995),
        ("coverage", "occams-plus", 0.995),
        ("brief", "occams", 0.975),
    ],
)
def test_the_heuristics_come_close_to_the_optimum(style, selector, least):
    shares = []
    for cluster in nutgraf.read_clusters(CORPORA / "train/duc2003.jsonl.gz"):
        summary = nutgraf.summarize(cluster, style=style, selector=selector, check=True)
        assert_traceable(summary, cluster.documents)
        shares.append(summary.objective.value / summary.objective.bound)
    assert statistics.mean(shares) >= least


def test_a_sentence_that_two_others_lean_on_is_charged_once():
    clusters = nutgraf.read_clusters(CORPORA / "train/duc2001-single.jsonl.gz")
    article = next(cluster for cluster in clusters if cluster.id == "AP880801-0195")
    options = {"style": "coverage", "filter": "readable", "check": True}
    shared = nutgraf.summarize(article, selector="ilp", **options).coverage
    # A plain selector is offered passages that share no sentence, so its best is lower.
    apart = nutgraf.summarize(article, selector="occams", **options).coverage
    assert shared.optimal
    assert shared.value > 1.01 * apart.bound


@pytest.mark.parametrize(
    ("name", "options", "least"),
    [
        ("duc2003", {}, 9.2),
        ("tac2009", {}, 10.0),
        ("duc2003", {"style": "coverage"}, 11.4),
        ("tac2009", {"style": "coverage"}, 12.3),
        ("duc2003", {"style": "coverage", "filter": "readable"}, 11.0),
        ("tac2009", {"style": "coverage", "filter": "readable"}, 11.2),
    ],
)
def test_each_style_keeps_its_rouge_and_uses_its_budget(name, options, least):
    clusters = list(nutgraf.read_clusters(CORPORA / f"train/{name}.jsonl.gz"))
    summaries = {c.id: nutgraf.summarize(c, **options) for c in clusters}
    assert 100 * nutgraf.evaluate(clusters, summaries)["rouge-2"]["recall"] >= least
    assert statistics.mean(summary.words for summary in summaries.values()) > 85


@pytest.mark.parametrize(("style", "least"), [("passages", 0.93), ("brief", 0.85)])
def test_a_summary_holds_the_answer(style, least):
    clusters = list(nutgraf.read_clusters(CORPORA / "train/questions.jsonl.gz"))
    texts = (" ".join(nutgraf.summarize(c, style=style).text.split()) for c in clusters)
    assert (
        statistics.mean(c.references[0] in t for c, t in zip(clusters, texts, strict=True)) > least
    )


@pytest.mark.parametrize(
    ("system", "perl"),  # recall by ROUGE-1.5.5: ROUGE-1, 2 and 4
    [("OCCAMS_V", (38.49, 9.75, 1.32)), ("ICSISumm", (38.42, 9.80, 1.73)), ("DPP", (39.82, 9.61, 1.57))],
)  # fmt: skip
def test_duc_rouge_agrees_with_the_perl_script(system, perl):
    lines = gzip.decompress((CORPORA / "report/duc2004-systems.jsonl.gz").read_bytes()).decode()
    texts = {r["id"]: r["summary"] for r in records_in(lines) if r["system"] == system}
    report = nutgraf.evaluate(nutgraf.read_clusters(CORPORA / "report/duc2004.jsonl.gz"), texts)
    for size, wanted, margin in zip("124", perl, (0.5, 0.1, 0.1), strict=True):
        assert 100 * report[f"rouge-{size}"]["recall"] == pytest.approx(wanted, abs=margin)


@pytest.mark.parametrize(
    ("pattern", "target", "counts"),
    [
        ("pdf/{}.pdf", "C02-1025", {"P05-1045": 1, "P05-1051": 1, "P06-1141": 2, "W03-0423": 4, "W04-0705": 2}),
        ("jats/journal.{}.xml", "pmed.1000097", {"pone.0016976": 1, "pone.0153152": 1}),
        ("jats/journal.{}.xml", "ppat.0020025", {"pone.0008519": 2, "pone.0153152": 0}),
        ("jats/journal.{}.xml", "pcbi.1001051", {"pcbi.1002484": 14}),
    ],
)  # fmt: skip
def test_citances_in_real_papers(pattern, target, counts):
    paper, *citing = nutgraf.read(*(SAMPLES / pattern.format(name) for name in [target, *counts]))
    assert [len(nutgraf.find_citances(paper, c).citances) for c in citing] == list(counts.values())


def test_saved_pages_and_newswire():
    for path in [*(SAMPLES / "html").iterdir(), SAMPLES / "duc/D0601A"]:
        documents = nutgraf.read(path)
        summary = nutgraf.summarize(documents)
        assert summary.words > 70
        assert_traceable(summary, documents)
