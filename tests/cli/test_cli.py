import gzip
import json
import os
import subprocess
import sys

import pytest
from support import CASES, CLUSTERS, COMMAND, FERRY, FLOOD

import nutgraf
from nutgraf.selectors import SELECTORS
from nutgraf.weights import WEIGHTS

PLAIN = CASES / "plain.txt"


@pytest.mark.parametrize(
    ("options", "mention"),
    [
        ("--weights magic", "choose from learned"),
        ("--selector cross:size=2", "valid options: matrix, rank"),
        ("--selector cross:matrix=big", "log-entropy"),
        ("--weights lsa:rank=0", "above 0"),
        ("--weights lsa:rank=many", "whole number"),
        ("--words 0", "from 1"),
        ("--words 1000000", "50,000"),
        ("--ratio 2", "at most 1"),
        ("--words 5 --sentences 2", "only one"),
        ("--language xq", "unknown language"),
        ("--encoding xq", "unknown encoding"),
        ("--colour", "--colour"),
    ],
)
def test_a_wrong_call(run, options, mention):
    assert run("summarize", PLAIN, *options.split()).refused(mention, status=2)


def test_input_that_cannot_be_summarized(run, tmp_path):
    assert run("summarize", tmp_path / "absent.txt").refused("absent.txt", "No such file")
    assert run("summarize", tmp_path).refused(tmp_path, "no readable documents")
    assert run("summarize", PLAIN, "--words", 3).refused("plain.txt", "the shortest has 9")


def test_limits(run, save, monkeypatch):
    assert run("summarize", save("a.txt", "word " * 5000)).refused("a.txt", "punctuation missing")
    monkeypatch.setattr("nutgraf.core.limits.FILE_BYTES", 2**20)
    assert run("summarize", save("b.gz", gzip.compress(b"a" * 2**21))).refused("b.gz", "1 MB")
    assert "limit of 1 MB" in run("batch", save("c.jsonl", b"a" * 2**21)).err
    monkeypatch.setattr("nutgraf.core.limits.CLUSTER_WORDS", 50)
    assert run("summarize", PLAIN).refused("plain.txt", "limit for one summary")
    monkeypatch.setattr("nutgraf.core.limits.DIGEST_ARTICLES", 3)
    assert run("digest", FERRY).refused("limit for one digest")


def test_an_output_never_destroys_an_input_or_an_earlier_result(run, save, tmp_path):
    text, clusters = save("a.txt", PLAIN.read_bytes()), save("a.jsonl", CLUSTERS.read_bytes())
    (tmp_path / "link").symlink_to(clusters)
    assert run("summarize", text, "-o", text).refused("also an input", status=2)
    assert run("batch", clusters, "-o", tmp_path / "link").refused("also an input", status=2)
    assert run("summarize", PLAIN, "--words", 3, "-o", text).status == 1
    assert run("batch", tmp_path / "absent", "-o", text).status == 1
    assert text.read_bytes() == PLAIN.read_bytes()


def test_standard_input_in_any_locale():
    text = "Irmak taştı ve İzmir'de köprü kapandı.\n".encode()
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    assert (
        subprocess.check_output([*COMMAND, "summarize", "-"], input=text, env=environment) == text
    )


def test_formats_follow_the_extension(run, tmp_path):
    for name in ("a.json", "a.md", "a.txt"):
        assert not run("summarize", PLAIN, "-o", tmp_path / name).out
    assert json.loads((tmp_path / "a.json").read_text())["sentences"][0]["document"] == str(PLAIN)
    assert (tmp_path / "a.md").read_text().startswith(f"- {FLOOD[0]}")
    assert (tmp_path / "a.txt").read_text().splitlines() == FLOOD


def test_check_and_explain_go_to_standard_error(run):
    result = run("summarize", FERRY, "--check", "--explain")
    assert result.out == run("summarize", FERRY).out
    assert all(said in result.err for said in ("ILP", "gain", "Not covered", "dangling-opening"))


def test_methods_version_and_completion(run):
    listed = run("methods").out
    assert all(f"  {name} " in listed for name in [*WEIGHTS.rows, *SELECTORS.rows])
    assert run("--version").out == f"nutgraf {nutgraf.__version__}\n"
    assert "_NUTGRAF_COMPLETE" in run("completion", "zsh").out
    typed = {"COMP_WORDS": "nutgraf summarize --selector occ", "COMP_CWORD": "3"}
    environment = os.environ | typed | {"_NUTGRAF_COMPLETE": "bash_complete"}
    assert subprocess.check_output(COMMAND, env=environment) == b"plain,occams-plus\nplain,occams\n"


@pytest.mark.parametrize(
    ("arguments", "absent"),
    [
        (["--help"], ["numpy"]),
        (["summarize", "--help"], ["numpy"]),
        (["summarize", PLAIN], ["sklearn", "nltk", "pulp", "lxml", "scipy.linalg"]),
    ],
)
def test_heavy_libraries_load_on_first_use(arguments, absent):
    command = [sys.executable, "-X", "importtime", "-m", "nutgraf", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "click" in loaded
    assert not loaded.intersection(absent)


def test_a_missing_extra_prints_its_install_command(run, monkeypatch, tmp_path):
    monkeypatch.setattr("nutgraf.errors.find_spec", lambda name: None)
    for arguments in (
        ("batch", CLUSTERS, "--scheduler", "tcp://127.0.0.1:1"),
        ("batch", CLUSTERS, "--selector", "cross:matrix=root-type"),
        (
            "train",
            CLUSTERS,
            "--weights=sections",
            "-o",
            tmp_path / "m",
            "--plot",
            tmp_path / "p.png",
        ),
    ):
        assert run(*arguments).refused("pip install", status=2)


def test_common_slips_are_pointed_the_right_way(run, tmp_path):
    assert run("batch", FERRY).refused("collect")
    assert run("paper", PLAIN, "--citances", CASES / "report.pdf").refused("--cited-by")
    assert run("summarize", PLAIN, "-o", tmp_path / "a.docx").refused(".docx", status=2)
    run("summarize", PLAIN, "-o", tmp_path / "a.html")
    assert run("summarize", tmp_path / "a.html").refused("nutgraf made")


@pytest.mark.parametrize(
    "call",
    [
        lambda: nutgraf.read([PLAIN]),
        lambda: nutgraf.find_citances(nutgraf.read(PLAIN), nutgraf.read(PLAIN)),
        lambda: nutgraf.evaluate(str(CLUSTERS), {}),
        lambda: nutgraf.evaluate([], ["a summary"]),
        lambda: nutgraf.summarize(FLOOD, query=["river"]),
        lambda: nutgraf.summarize(FLOOD, selector=SELECTORS.method_class("lead")),
    ],
)
def test_a_wrong_call_in_python(call):
    with pytest.raises(nutgraf.OptionError):
        call()


def test_a_string_is_text_and_a_path_is_refused():
    assert nutgraf.summarize(str(PLAIN), filter="off").text == str(PLAIN)
    with pytest.raises(nutgraf.OptionError, match=r"nutgraf\.read"):
        nutgraf.summarize(PLAIN)
