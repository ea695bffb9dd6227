"""References and summaries with one on each line, in any script."""

import json
import subprocess

import pytest
from rouge_score.rouge_scorer import RougeScorer
from support import CASES, CLUSTERS, COMMAND, ROOT, json_lines

import nutgraf

REFERENCES = CASES / "varied/references.txt"
SUMMARIES = CASES / "varied/hypotheses.txt"
CHINESE = "河水上涨，两座桥梁被关闭。"


def test_two_text_files_score_as_in_the_rouge_score_package(run):
    assert "rouge-2" in run("evaluate", REFERENCES, SUMMARIES).out
    report = json.loads(run("evaluate", REFERENCES, SUMMARIES, "--rouge=google", "--format=json").out)  # fmt: skip
    scorer = RougeScorer(["rouge2"], use_stemmer=True)
    pairs = zip(*(path.read_text().splitlines() for path in (REFERENCES, SUMMARIES)), strict=True)
    wanted = [scorer.score(*pair)["rouge2"].fmeasure for pair in pairs]
    assert report["rouge-2"]["f"] == pytest.approx(sum(wanted) / 2)


def test_lines_stay_in_step_however_the_files_were_saved(run, save):
    references = save("r.txt", "The river rose.\r\n\r\nCrews shut bridges.\r\n\r\n", "utf-16")
    result = run("evaluate", references, save("s.txt", "The river rose.\nNone.\nCrews shut bridges."), "--format=json")  # fmt: skip
    assert json.loads(result.out)["rouge-2"]["f"] == 1
    assert "1 cluster with no references cannot be scored: 2" in result.err
    assert run("evaluate", references, SUMMARIES).refused("2 summaries for 3")


def test_a_pipe_may_hold_clusters_or_lines():
    for given, summaries in ((CLUSTERS, ROOT / "tests/released/batch-1.jsonl"), (REFERENCES, SUMMARIES)):  # fmt: skip
        said = subprocess.check_output([*COMMAND, "evaluate", "-", summaries], input=given.read_bytes())  # fmt: skip
        assert b"rouge-2" in said


@pytest.mark.parametrize("english_lines", [0, 30])
def test_equal_chinese_lines_score_in_full_by_default(run, save, english_lines):
    path = save("a.txt", "The river rose and crews shut the bridges.\n" * english_lines + CHINESE)
    result = run("evaluate", path, path, "--format=json")
    assert (json.loads(result.out)["rouge-2"]["f"], result.err) == (1, "")


@pytest.mark.parametrize("flavour", ["google", "duc"])
def test_a_flavour_that_cannot_see_a_script_says_so(run, save, flavour):
    lines = save("a.txt", CHINESE)
    clusters = save("a.jsonl", json_lines([{"documents": [CHINESE], "references": [CHINESE]}]))
    assert "--rouge unicode" in run("evaluate", lines, lines, "--rouge", flavour).err
    compared = run("compare", clusters, "--selector=lead", "--rouge", flavour, "--format=markdown")
    assert "outside ASCII" in compared.out
    with pytest.warns(nutgraf.NutgrafWarning, match="outside ASCII"):
        nutgraf.rouge(CHINESE, CHINESE, flavour=flavour)
    english = save("b.txt", "The mayor’s café shut when the river rose and crews closed both of the bridges.")  # fmt: skip
    assert run("evaluate", english, english, "--rouge", flavour).err == ""
