import json

import numpy as np
import pytest
from support import CLUSTERS, FERRY, FLOOD, json_lines, records_in

import nutgraf
from nutgraf import Cluster, Document
from nutgraf.training.cross_validation import assign_folds


def invented_sentences(random, count):
    words = random.choice(list("bdfgklmnprstvz"), (count, 8, 4))
    return [" ".join("a".join(word) for word in row).capitalize() + "." for row in words]


def test_a_model_learns_what_its_references_prefer(run, save, tmp_path):
    random = np.random.default_rng(0)
    *texts, unseen = (invented_sentences(random, 12) for _ in range(31))
    path = save(
        "endings.jsonl",
        json_lines(
            {"documents": [" ".join(s)], "references": [" ".join(s[-2:])], "language": "en"}
            for s in texts
        ),
    )
    assert run("train", path, "-o", tmp_path / "model.json", "--folds", 0).status == 0
    options = {"sentences": 2, "filter": "form", "language": "en"}
    own = f"learned:model={tmp_path / 'model.json'}"
    assert nutgraf.summarize(" ".join(unseen), weights=own, **options).text == "\n".join(
        unseen[-2:]
    )
    assert unseen[-1] not in nutgraf.summarize(" ".join(unseen), **options).text


def test_train_reports_cross_validation_and_is_the_same_in_processes(run, tmp_path):
    first, second = tmp_path / "first.json", tmp_path / "second.json"
    result = run("train", CLUSTERS, "-o", first, "--folds", 2, "--held-out", tmp_path)
    assert "cross-validated" in result.out
    assert "shipped" in result.out
    assert len(records_in((tmp_path / "clusters.held-out.jsonl").read_text())) == 4
    assert run("train", CLUSTERS, "-o", second, "--folds", 2, "--jobs", 2).out == result.out
    assert first.read_bytes() == second.read_bytes()
    assert run("summarize", FERRY, "--weights", f"learned:model={second}").out


def test_clusters_that_share_an_article_share_a_fold():
    pairs = [(0, 1), (2, 2), (1, 3), (4, 4), (5, 5)]
    clusters = [Cluster(tuple(Document("d", FLOOD[i]) for i in pair)) for pair in pairs]
    folds = assign_folds(clusters, 4)
    assert folds[0] == folds[2]
    assert len(set(folds)) == 4


def test_the_section_mixture_recovers_known_proportions(run, save, tmp_path, monkeypatch):
    monkeypatch.setattr("nutgraf.training.mixture.HALVES", 20)
    random, papers = np.random.default_rng(0), []
    for _ in range(4):
        abstract, results, other, citance = invented_sentences(random, 4)
        parts = {"Abstract": abstract, "Method": other, "Results": results}
        papers.append(
            {
                "documents": [{"sections": [{"heading": h, "text": t} for h, t in parts.items()]}],
                "citances": [citance],
                "references": [abstract, abstract, abstract, citance],
                "language": "en",
            }
        )
    model, plot = tmp_path / "model.json", tmp_path / "plot.png"
    path = save("papers.jsonl", json_lines(papers))
    assert (
        "random halves" in run("train", path, "--weights=sections", "-o", model, "--plot", plot).out
    )
    wanted = {"abstract": 0.75, "results": 0, "other": 0, "citance": 0.25}
    assert json.loads(model.read_text())["proportions"] == pytest.approx(wanted, abs=0.01)
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_a_failed_run_leaves_the_old_model(run, save):
    model = save("model.json", "old")
    result = run("train", save("bare.jsonl", json_lines([{"documents": FLOOD}])), "-o", model)
    assert result.status == 1
    assert "references" in result.err
    assert model.read_text() == "old"
