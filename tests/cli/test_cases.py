"""The inputs of tests/cases, each of which stands for a kind of fault."""

import json

import pytest
from support import CASES, FLOOD, corpus_of, problem_of, term

import nutgraf
from nutgraf.selectors import SELECTORS
from nutgraf.weights import WEIGHTS


def lines(name, **options):
    return nutgraf.summarize(nutgraf.read(CASES / name), **options).text.splitlines()


def test_headline_and_sign_off_are_neither_chosen_nor_fused():
    assert sorted(lines("folder", words=500)) == sorted(FLOOD)


@pytest.mark.parametrize("words", [15, 25])
def test_a_budget_below_the_most_central_sentence(words):
    assert 0 < len(" ".join(lines("budget.txt", words=words)).split()) <= words


def test_a_repeated_lead_appears_once_and_its_twin_never():
    chosen = lines("duplicates", words=35)
    assert chosen[0] == FLOOD[0]
    assert len(chosen) == 3
    assert set(chosen[1:]) <= set(FLOOD[1:])


def test_hard_wrapping_changes_nothing():
    assert lines("plain.txt") == lines("hard-wrapped.txt") == FLOOD
    assert lines("plain.txt", words=30) == lines("hard-wrapped.txt", words=30)


@pytest.mark.parametrize(
    ("name", "count"), [("short.txt", 3), ("abbreviations.txt", 4), ("turkish.txt", 5)]
)
def test_sentence_counts(name, count):
    assert len(lines(name)) == count


def test_turkish_is_detected_and_its_forms_match():
    corpus = corpus_of((CASES / "turkish.txt").read_text(encoding="utf-8"))
    assert corpus.language.code == "tr"
    assert corpus.totals()[term(corpus, "ırmak")] == 3
    assert corpus.totals()[term(corpus, "İzmir")] == 3


def test_other_encodings_are_not_garbled():
    assert "“We lost €900 of stock,” the owner said." in lines("cp1252.txt")
    assert lines("utf16.txt")[0] == "The café by the river flooded on Monday."


def test_empty_and_stop_words(run):
    assert run("summarize", CASES / "empty.txt").refused("empty.txt", "empty")
    assert run("summarize", CASES / "stop-words.txt").out == "It is what it is.\nSo be it.\n"


@pytest.mark.parametrize(
    "method",
    [{"selector": name} for name in SELECTORS.rows]
    + [{"weights": name} for name in WEIGHTS.rows if name != "oracle"],
    ids=str,
)
def test_rank_one(method):
    assert lines("rank-one.txt", **method) == ["The river rose fast."]


def test_one_per_line():
    wanted = (CASES / "one-per-line.txt").read_text().splitlines()
    assert lines("one-per-line.txt", one_per_line=True) == wanted


def test_query(run):
    asked = ("summarize", CASES / "query.txt", "--words", 15, "--query")
    assert run(*asked, "clinic insulin").out.startswith("The clinic lost its insulin")
    unmatched = run(*asked, "zebra")
    assert unmatched.out
    assert "matches nothing" in unmatched.err


def test_page_has_no_furniture_and_keeps_list_items_apart():
    (page,) = nutgraf.read(CASES / "page.html")
    assert "cookies" not in page.text
    assert "staff photo" not in page.text
    assert "Mill Lane is shut\n\nThe school is a shelter" in page.text
    assert lines("page.html") == FLOOD


def test_pdf_rejoins_hyphens_and_drops_running_heads():
    assert lines("report.pdf") == FLOOD[:4]


def test_rouge_in_any_script():
    for case in json.loads((CASES / "rouge-unicode.json").read_bytes()):
        scores = nutgraf.rouge(case["summary"], case["references"])
        assert scores["rouge-1"].recall == case["expect_rouge1_recall"]


def test_rouge_pools_references_and_google_takes_the_best():
    case = json.loads((CASES / "rouge-references.json").read_bytes())
    for flavour, key in [
        ("duc", "expect_rouge1_recall_pooled"),
        ("google", "best_reference_gives"),
    ]:
        scores = nutgraf.rouge(case["summary"], case["references"], flavour=flavour)
        assert scores["rouge-1"].recall == case[key]


def test_solver():
    case = json.loads((CASES / "solver.json").read_bytes())
    problem = problem_of(
        [[name in s["terms"] for name in case["weights"]] for s in case["sentences"]],
        list(case["weights"].values()),
        [sentence["length"] for sentence in case["sentences"]],
        case["budget"],
    )
    solved = {name: SELECTORS.parse(name).select(problem) for name in ("greedy", "occams", "ilp")}
    assert problem.coverage(solved["greedy"].indices) == case["greedy_value"]
    assert sorted(solved["occams"].indices) == case["optimal_indices"]
    assert solved["ilp"].bound == pytest.approx(case["optimal_value"])
    hurried = SELECTORS.parse("ilp:time_limit=1e-9").select(problem)
    assert problem.costs[list(hurried.indices)].sum() <= case["budget"]
    assert hurried.bound > problem.coverage(hurried.indices)  # so it is not called optimal
