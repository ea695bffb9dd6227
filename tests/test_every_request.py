"""The promises, over generated clusters and options."""

import contextlib
import html
import io
import json
import re
import tempfile
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, FERRY, FLOOD

import nutgraf
from nutgraf import Document
from nutgraf.cli import main
from nutgraf.render.escaping import for_markdown
from nutgraf.request.options import OPTIONS
from nutgraf.selectors import SELECTORS

SENTENCES = [
    *FLOOD,
    FLOOD[0].upper(),
    "Mayor Ines Corvo toured the flooded streets of Eastwick on Tuesday.",
    "Corvo promised a new levee.",
    "She blamed the county for the delay.",
    "But the river kept rising.",
    "The flood killed 3 people in Eastwick.",
    "The flood killed 7 people in Eastwick.",
    '"We lost everything," a baker said.',
    "So be it.",
    "Flood news",
    "Repairs  will cost\n$4 million, or <b>more</b> [2].",
]
DOCUMENTS = st.lists(
    st.tuples(
        st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=9).map(" ".join),
        st.sampled_from([None, "2031-03-01", "2031-03-04"]),
    ),
    min_size=1,
    max_size=4,
)
BUDGETS = st.one_of(
    st.tuples(st.just("--words"), st.integers(4, 70)),
    st.tuples(st.just("--characters"), st.integers(20, 400)),
    st.tuples(st.just("--sentences"), st.integers(1, 5)),
    st.tuples(st.just("--ratio"), st.sampled_from([0.2, 0.5, 1.0])),
)
FLAGS = st.tuples(
    BUDGETS,
    st.tuples(st.just("--selector"), st.sampled_from([*SELECTORS.rows, *["occams-plus"] * 6])),
    *(
        st.sampled_from([(), *((f"--{name}", c) for c in OPTIONS[name].choices)])
        for name in ["filter", "style"]
    ),
    st.sampled_from([(), ("--query", "levee delay"), ("--query", "zebra")]),
    st.sampled_from([(), ("--check",)]),
    st.sampled_from([(), ("--explain",)]),
).map(lambda groups: [str(word) for group in groups for word in group])


def summarize(folder, *flags):
    """The exit status, and what was written."""
    output = Path(folder, "out")
    output.unlink(missing_ok=True)
    with pytest.raises(SystemExit) as stop, contextlib.redirect_stderr(io.StringIO()) as notes:
        main(["summarize", f"{folder}/in.json", "--language", "en", "-o", str(output), *flags])
    return stop.value.code, output.read_text() if output.exists() else notes.getvalue()


@settings(max_examples=250)
@given(DOCUMENTS, FLAGS, st.sampled_from(["text", "markdown", "html"]))
def test_the_promises_hold(documents, flags, form):
    records = [
        {"id": str(i), "text": text, "date": date} for i, (text, date) in enumerate(documents)
    ]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.json").write_text(json.dumps({"documents": records}))
        status, written = summarize(folder, *flags, "--format", "json")
        if status:
            wrong_call = "passages" in flags and "--query" not in flags
            assert status == 1 + wrong_call
            causes = "no sentences? (fits|to choose)"
            if "timeline" in flags and len({date for _, date in documents} - {None}) < 2:
                causes = "a timeline needs documents of two dates or times"
            assert re.search("needs a query" if wrong_call else causes, written)
            return
        assert summarize(folder, *flags, "--format", "json") == (0, written)
        status, page = summarize(folder, *flags, "--format", form)
    summary = json.loads(written)
    texts = [sentence["text"] for sentence in summary["sentences"]]
    for sentence in summary["sentences"]:
        source = records[int(sentence["document"])]["text"][sentence["start"] : sentence["end"]]
        assert " ".join(source.split()) == sentence["text"]
    assert len({text.casefold() for text in texts}) == len(texts) > 0
    used = {
        "words": len(summary["summary"].split()),
        "sentences": len(texts),
        "characters": len(summary["summary"]),
    }
    assert used[summary["unit"]] <= summary["budget"]
    shown = {"text": str, "markdown": for_markdown, "html": str}[form]
    assert status == 0
    page = html.unescape(re.sub("<[^>]*>", "", page)) if form == "html" else page
    assert all(shown(text) in page for text in texts)

    coverage, objective = summary["coverage"], summary["objective"]
    assert coverage["value"] == pytest.approx(
        sum(s["gain"] for s in summary["sentences"]), abs=1e-4
    )
    assert (coverage["bound"] is not None) == ("--check" in flags or "ilp" in flags)
    assert coverage["optimal"] is (coverage["bound"] == coverage["value"])
    if coverage["bound"] is not None:
        gap = objective["bound"] - objective["value"]
        assert coverage["bound"] - coverage["value"] == pytest.approx(gap, abs=1e-7)
        assert gap >= 0
    chosen = {(s["document"], s["start"]) for s in summary["sentences"]}
    assert not chosen & {(r["document"], r["start"]) for r in summary.get("rejected", ())}


@given(DOCUMENTS, st.integers(12, 40), st.sampled_from(["occams-plus", "greedy", "lead"]))
def test_optimal_means_that_no_choice_among_the_candidates_is_better(documents, words, name):
    selector, seen = SELECTORS.parse(name), []
    select = type(selector).select
    documents = [Document(str(i), text, date=date) for i, (text, date) in enumerate(documents)]
    with pytest.MonkeyPatch.context() as patch, contextlib.suppress(nutgraf.InputError):
        patch.setattr(type(selector), "select", lambda s, p: seen.append((p, select(s, p))) or seen[-1][1])  # fmt: skip
        summary = nutgraf.summarize(documents, words=words, selector=name, check=True)
    if seen and len(seen[0][0].costs) <= 12:
        problem, selection = seen[0]
        rows = range(len(problem.costs))
        choices = (c for size in rows for c in combinations(rows, size + 1) if problem.allows(c))
        gap = max(map(problem.objective, choices)) - problem.objective(selection.indices)
        if selection.indices:
            assert summary.objective.bound - summary.objective.value == pytest.approx(gap, abs=1e-4)
            assert summary.coverage.optimal == (gap < 1e-6)


@pytest.mark.parametrize("selector", SELECTORS.rows)
def test_context_that_two_documents_share_appears_once(selector):
    documents = nutgraf.read(FERRY, CASES / "shared-context")
    query = "lantern granite logbook shipwrecks"
    lines = nutgraf.summarize(documents, query=query, selector=selector).text.splitlines()
    assert len(set(lines)) == len(lines)


@pytest.mark.parametrize("ratio", [0.08, 0.2, 0.35])
def test_a_ratio_is_the_words_that_it_works_out_to(ratio):
    paper = nutgraf.read(FERRY.parent.parent / "paper/levees.md")
    by_ratio = nutgraf.summarize(paper, ratio=ratio)
    assert by_ratio.to_dict() == nutgraf.summarize(paper, words=by_ratio.budget).to_dict()


def test_a_relaxed_filter_is_reported(ferry):
    assert (
        "--filter"
        in nutgraf.summarize(" ".join([*FLOOD, "He ran for the hills."]), words=6).warnings[0]
    )
    assert not nutgraf.summarize(ferry).warnings


def test_documents_with_one_id_are_told_apart():
    documents = [Document(name, text) for name, text in zip(["a", "a~2", "a"], FLOOD, strict=False)]
    summary = nutgraf.summarize(documents)
    assert sorted(s.document for s in summary.sentences) == ["a", "a~2", "a~3"]
    assert "id 'a'" in summary.warnings[0]
    with pytest.warns(nutgraf.NutgrafWarning, match="id 'a'"):
        assert len({d.id for story in nutgraf.digest(documents) for d in story.documents}) == 3
    with pytest.warns(nutgraf.NutgrafWarning, match="clusters have the id 'c'"):
        report = nutgraf.compare([nutgraf.Cluster(tuple(documents[:2]), "c")] * 2, selectors="lead")
    assert [cluster["id"] for cluster in report["clusters"]] == ["c", "c~2"]


@pytest.mark.parametrize("command", ["summarize", "paper", "digest", "batch"])
def test_every_command_has_every_option(command):
    from nutgraf.cli import nutgraf as commands

    assert set(OPTIONS) <= {parameter.name for parameter in commands.commands[command].params}


def test_digest_takes_every_option(ferry):
    (story,) = nutgraf.digest(ferry.documents, filter="form", check=True, background=FLOOD)
    assert (story.summary.filter, story.summary.coverage.bound is None) == ("form", False)
    with pytest.raises(TypeError, match="wrods"):
        nutgraf.digest(ferry.documents, wrods=5)
