"""Other programs' summaries in a comparison, and the warnings that go with one."""

import dataclasses
import json
import shlex

import pytest
from support import CLUSTERS, FERRY, FLOOD, SHARED, json_lines, needs_shared

import nutgraf
from nutgraf import InputError, OptionError

pytestmark = pytest.mark.filterwarnings("ignore::nutgraf.NutgrafWarning")
ROWS = [{"article": " ".join(FLOOD), "highlights": sentence} for sentence in FLOOD]
GOOD = [sentence.replace("the", "a").replace("The", "A") for sentence in FLOOD]
BY_ID = {str(number): text for number, text in enumerate(GOOD, start=1)}


def compare(rows=ROWS, **options):
    return nutgraf.compare(rows, **{"selectors": "lead", "words": 14} | options)


def row(report, name):
    return next(row for row in report["methods"] + report["levels"] if row["method"] == name)


def records(**more):
    return [{"id": key, "summary": text} | more for key, text in BY_ID.items()]


def test_our_own_summaries_given_from_outside_score_the_same(run, tmp_path):
    run("batch", CLUSTERS, "-o", path := tmp_path / "again.jsonl")
    report = json.loads(run("compare", CLUSTERS, "--system", path, "--format", "json").out)
    ours, theirs = row(report, "brief style"), row(report, "again")
    for key in ("rouge-2", "rouge-lsum", "words", "coverage"):
        assert ours[key] == theirs[key]
    assert (ours["outside"], theirs["outside"], theirs["seconds"]) == (False, True, None)
    pairs = {frozenset((pair["first"], pair["second"])): pair for pair in report["pairs"]}
    assert len(pairs) == 13 * 12 / 2
    assert pairs[frozenset(("brief style", "again"))]["ties"] == 4


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\n".join(GOOD)),
        ("a.txt", "\ufeff" + "\r\n".join(GOOD) + "\r\n\r\n"),
        ("a.hypo", "\n\n".join(GOOD)),
        ("a.jsonl", json_lines(records()[::-1])),
        ("a.out", json_lines(records()[::-1])),
        ("a.jsonl", json_lines({"summary": [text]} for text in GOOD)),
        ("a.json", json.dumps(GOOD, indent=1)),
        ("a.csv", "ID;Summary\n" + "".join(f"{k};{t}\n" for k, t in reversed(BY_ID.items()))),
        ("a.csv", "id,summary\n" + "".join(f"{k}.0,{t}\n" for k, t in BY_ID.items())),
    ],
    ids=range(9),
)
def test_the_ways_of_saving_summaries(save, name, content):
    wanted = nutgraf.evaluate(ROWS, BY_ID, words=14)["rouge-2"]
    assert row(compare(system=save(name, content)), "a")["rouge-2"] == wanted


def test_from_python():
    summaries = [nutgraf.summarize(text) for text in GOOD]
    report = compare(system={"ids": BY_ID, "list": GOOD, "ours": iter(summaries)})
    assert (
        row(report, "ids")["rouge-2"]
        == row(report, "list")["rouge-2"]
        == row(report, "ours")["rouge-2"]
    )
    for wrong in (GOOD[0].encode(), [GOOD], {"a": 3}, {"a": [{"summary_text": "Rain."}] * 6}):
        with pytest.raises(OptionError):
            compare(system=wrong)


def test_a_token_for_a_line_break_is_one():
    report = compare(
        system={"token": [" <n> ".join(GOOD[::-1])] * 6, "break": ["\n".join(GOOD[::-1])] * 6}
    )
    assert row(report, "token")["rouge-lsum"] == row(report, "break")["rouge-lsum"]


def test_names(save):
    two = save("two.jsonl", json_lines(records(system="A") + records(system="lead")))
    odd = save("beam=4/run.txt", "\n".join(GOOD))

    def names(*system):
        return {row["method"] for row in compare(system=system)["methods"]} - {"lead"}

    assert names(two) == {"A", "lead (outside)"}
    assert names(f"A={two}") == {"A"}
    assert names(f"old={two}") == {"old: A", "old: lead"}
    assert names(odd, f"k=2={odd}") == {"run", "k=2"}
    with pytest.raises(OptionError, match="two systems are called 'run'"):
        names(odd, odd)


def test_missing_and_extra_ids_are_reported_once(run, save):
    given = [
        r | {"system": s} for s in "AB" for r in [*records()[2:], {"id": "x", "summary": "Rain."}]
    ]
    corpus, path = save("c.jsonl", json_lines(ROWS)), save("s.jsonl", json_lines(given))
    result = run("compare", corpus, "--system", path, "--selector", "lead", "--format", "json")
    assert result.err.count("A and B: 2 clusters have no summary and score zero: 1 and 2") == 1
    assert result.err.count("A and B: left out 1 extra id that no cluster has: x") == 1
    report = json.loads(result.out)
    assert row(report, "A")["failures"] == 2
    assert report["clusters"][0]["summaries"]["A"]["scores"]["rouge-1"]["recall"] == 0


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "\n".join(GOOD[1:]), "5 summaries for 6 clusters"),
        ("a.txt", "\n".join(GOOD * 2), "12 summaries for 6 clusters"),
        ("a.txt", "\n", "empty"),
        (
            "a.jsonl",
            json_lines({"id": n, "summary": t} for n, t in enumerate(GOOD)),
            "count from 0",
        ),
        ("a.jsonl", json_lines([{"id": "x", "summary": "Rain."}]), "no summary has the id"),
        ("a.jsonl", json_lines([{"id": 1, "prediction": "Rain."}]), "'summary'"),
        ("a.jsonl", json_lines(records() * 2), "a second summary"),
    ],
    ids=range(7),
)
def test_summaries_that_cannot_be_matched(run, save, name, content, cause):
    corpus = save("c.jsonl", json_lines(ROWS))
    assert run("compare", corpus, "--system", f"B={save(name, content)}").refused(name, cause)


def test_a_system_is_never_overwritten(run, save):
    path = save("a.txt", "precious")
    assert run("compare", CLUSTERS, "--system", f"A={path}", "-o", path).refused("input", status=2)


def test_unreadable_rows_keep_summaries_in_step_and_get_one_warning(run, save):
    rows = [ROWS[0] | {"article": ""}, ROWS[1] | {"article": None}, *ROWS[2:]]
    corpus, path = save("c.jsonl", json_lines(rows)), save("a.txt", "\n".join(FLOOD))
    result = run("compare", corpus, "--system", path, "--selector", "lead", "--format", "json")
    assert result.status == 1
    assert result.err.count("skipped") == result.err.count("skipped 2 clusters") == 1
    assert row(json.loads(result.out), "a")["rouge-2"]["recall"] == 1


def test_a_warning_about_many_clusters_is_given_once(run, save):
    cluster = {"documents": [{"text": FLOOD[0], "date": "soon"}], "references": FLOOD[:1]}
    corpus = save("c.jsonl", json_lines([cluster] * 5))
    for call in (["compare", corpus], ["evaluate", corpus, save("a.txt", "Rain.\n" * 5)]):
        assert run(*call).err.count("date") == run(*call).err.count("4 more like it") == 1


def test_against():
    system = {"good": GOOD, "bad": ["Rain fell on the town."] * 6}
    report = compare(system=system, against="bad")
    for pair in (pair for pair in report["pairs"] if pair["second"] == "bad"):
        assert row(report, pair["first"])["p_adjusted"] == pair["p_adjusted"]
    assert row(report, "good")["p_value"] == 2 / 2**6  # it wins on all six
    assert row(report, "bad")["p_value"] is None
    assert "bad has a ROUGE-2 recall of" in report["verdict"]
    with pytest.raises(OptionError, match="there are lead, good, bad"):
        compare(system=system, against="ugly")


def test_the_best_person_and_the_mean():
    references = (FLOOD[0], f"{FLOOD[0]} {FLOOD[1]}", FLOOD[5])
    report = compare([{"documents": FLOOD, "references": references}], words=50)
    each = [
        nutgraf.rouge(text, [r for r in references if r != text])["rouge-2"].recall
        for text in references
    ]
    assert row(report, "human")["rouge-2"]["recall"] == pytest.approx(sum(each) / 3)
    assert row(report, "best human")["rouge-2"]["recall"] == max(each) > min(each)


def test_the_command_in_the_output_repeats_the_result(run, save):
    corpus, path = save("my corpus.jsonl", json_lines(ROWS)), save("a.txt", "\n".join(GOOD))
    first = compare(
        corpus, system={"it's mine": path}, weights="tf:terms=both", selectors=["greedy", "lead"],
        flavour="unicode", metric="rouge-l-flat", measure="f", filter="off", against="lead",
    )  # fmt: skip
    call = shlex.split(first["settings"]["command"])[1:]
    assert run(*call, "--format", "latex").out == first.render("latex")


def test_the_command_in_the_output_has_no_flag_that_was_not_given(run):
    assert "To repeat it: nutgraf compare FOLDER\n" in run("compare", FERRY).out


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ({"rows": ROWS}, "too few clusters (6)"),
        ({"rows": ROWS[:5], "system": {"a": GOOD[:5]}}, "no gap, however wide"),
        ({"system": {"a": FLOOD * 4}}, "a reference itself"),
        ({"rows": [r | {"highlights": " ".join(FLOOD)} for r in ROWS]}, "only their first 14"),
        ({"system": {"a": [" ".join(GOOD)] * 24}, "flavour": "google"}, "favours the longer"),
        ({"system": {"a": [" ".join(GOOD)] * 24}, "metric": "rouge-lsum"}, "no line breaks"),
    ],
    ids=range(6),
)
def test_cautions(options, warning):
    assert warning in " ".join(compare(**{"rows": ROWS * 4} | options)["warnings"])


def test_a_sound_comparison_has_no_warning():
    assert not compare(ROWS * 4, system={"a": GOOD * 4}, weights="learned", selectors=())[
        "warnings"
    ]


def test_a_model_that_has_seen_the_clusters(run, tmp_path, clusters):
    run("train", CLUSTERS, "-o", model := tmp_path / "model.json", "--folds", 0)
    renamed = [dataclasses.replace(c, id=None) for c in list(clusters.values())[:3]]
    report = compare(
        [*renamed, ROWS[0]], weights=[f"learned:model={model}", "learned"], selectors=()
    )
    (warning,) = (w for w in report["warnings"] if "fitted on 3 of 4 clusters" in w)
    assert warning.count("occams-plus") == warning.count("model.json") == 1


@needs_shared
@pytest.mark.parametrize("name", ["duc2003", "turkish-news", "clscisumm"])
def test_the_shipped_models_know_their_corpora(name):
    cluster = next(nutgraf.read_clusters(SHARED / f"corpora/train/{name}.jsonl.gz"))
    assert "was fitted on 1" in " ".join(compare([cluster], selectors="greedy")["warnings"])


def test_no_rows():
    with pytest.raises(InputError, match="no cluster"):
        compare([], system={"a": []})
