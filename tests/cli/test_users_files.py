"""No command deletes, changes or exposes a file that it was not told to write."""

import os
import stat

import pytest
from support import CLUSTERS, DATA, FERRY, records_in
from support.services import DOI

import nutgraf

MONDAY = DATA / "feeds/monday"
TUESDAY = DATA / "feeds/tuesday"
COMMANDS = {
    "summarize": (FERRY,),
    "paper": (DOI,),
    "review": (DATA / "paper",),
    "digest": (MONDAY, "--state", "state.db"),
    "batch": (CLUSTERS,),
    "evaluate": (CLUSTERS, DATA.parent / "tests/released/batch-1.jsonl"),
    "compare": (CLUSTERS, "--selector", "lead"),
    "collect": (FERRY,),
    "train": (CLUSTERS, "--folds", 0),
}
PLANTED = [
    "cache/notes.txt",
    "cache/cache.db",
    "cache/papers/thesis.pdf",
    "cache/papers/empty",
    f"cache/papers/{'0a' * 20}",
    "cache/papers/drafts/one.tex",
    "out.json.partial",
    "out.json.tmp",
    "out.json.bak",
    "out.json~",
    ".out.json",
    ".out.json.lock",
    f".out.json.{os.getpid()}",
    "state.db.bak",
    "state.db.lock",
    "state.db.partial",
]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def facts(path):
    return path.read_bytes(), path.stat().st_mtime, mode(path)


@pytest.mark.parametrize("command", COMMANDS)
def test_planted_files_stay_and_the_output_keeps_its_mode(run, services, save, tmp_path, command):
    planted = [save(name, "" if name.endswith("empty") else f"my {name}") for name in PLANTED]
    for path in planted:
        os.utime(path, (0, 0))
    before = list(map(facts, planted))
    output = save("out.json", "an earlier result\n")
    output.chmod(0o600)

    assert run(command, *COMMANDS[command], "-o", output).status == 0
    assert list(map(facts, planted)) == before
    assert (output.read_text()[0], mode(output)) == ("{", 0o600)
    made = {path.name for path in tmp_path.rglob("*") if path.is_file() and path not in planted}
    assert made <= {"out.json", "state.db", "nutgraf-papers.db"}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_read_only_output_is_refused(run, services, save, tmp_path, command):
    output = save("out.json", "final")
    output.chmod(0o444)
    assert run(command, *COMMANDS[command], "-o", output).refused(output, "read-only", status=2)
    assert output.read_text() == "final"
    assert list(tmp_path.iterdir()) == [output]


def test_a_comparison_in_python_guards_its_output_too(save):
    clusters = save("clusters.json", CLUSTERS.read_bytes())
    final = save("final.json", "final")
    final.chmod(0o444)
    for output, cause in ((clusters, "also an input"), (final, "read-only")):
        with pytest.raises(ValueError, match=cause):
            nutgraf.compare(clusters, selectors=["lead"], output=output)


def test_a_batch_in_progress_is_as_private_as_its_output_and_resumes(run, save, monkeypatch):
    output = save("out.jsonl", "an earlier result\n")
    output.chmod(0o640)
    mine = save("out.jsonl.partial", '{"id": 1, "text": "Mine."}')

    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.replace", full)
        assert run("batch", CLUSTERS, "-o", output).status == 1
    assert mode(output.with_name("out.jsonl.partial-2")) == 0o640
    assert "resuming after 4" in run("batch", CLUSTERS, "-o", output, "--resume").err
    assert len(records_in(output.read_text())) == 4
    assert mine.read_text() == '{"id": 1, "text": "Mine."}'


def test_resuming_does_not_take_a_users_record_for_an_unfinished_line(run, save):
    mine = save("mine.jsonl", '{"id": 1, "text": "Mine."}')
    assert run("batch", CLUSTERS, "-o", mine, "--resume").refused("not batch output", status=2)
    assert mine.read_text() == '{"id": 1, "text": "Mine."}'


def test_an_output_is_not_opened_to_another_group(run, save, monkeypatch):
    output = save("out.txt", "earlier")
    output.chmod(0o640)
    try:
        os.chown(output, -1, output.stat().st_gid + 1)
    except (PermissionError, AttributeError):
        pytest.skip("it takes an administrator to give a file to any group")

    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "chown", refuse)
    assert run("summarize", *COMMANDS["summarize"], "-o", output).status == 0
    assert mode(output) == 0o600


def test_a_digest_that_is_kept_aside_stays_private(run, tmp_path):
    output = tmp_path / "today.md"
    run("digest", MONDAY, "-o", output)
    output.chmod(0o600)
    run("digest", TUESDAY, "-o", output)
    assert [mode(path) for path in tmp_path.iterdir()] == [0o600, 0o600]


def test_a_read_only_state_serves_a_preview_alone(run, tmp_path):
    state = tmp_path / "state.db"
    run("digest", MONDAY, "--state", state)
    state.chmod(0o444)
    before = facts(state)
    assert "(updated)" in run("digest", TUESDAY, "--state", state, "--preview").out
    assert run("digest", TUESDAY, "--state", state).refused(state, "read-only")
    assert facts(state) == before


def test_held_out_summaries_of_two_files_of_one_name_are_both_kept(run, save, tmp_path):
    lines = CLUSTERS.read_text().splitlines(keepends=True)
    inputs = [save("a/news.jsonl", "".join(lines[:2])), save("b/news.jsonl", "".join(lines[2:]))]
    assert run("train", *inputs, "-o", "m.json", "--folds", 2, "--held-out", "held").status == 0
    assert [len(records_in(path.read_text())) for path in (tmp_path / "held").iterdir()] == [2, 2]


@pytest.mark.parametrize("form", ["text", "markdown", "latex", "csv", "html", "svg"])
def test_a_comparison_shows_no_folder(run, save, tmp_path, form):
    clusters = save("my clients/set.jsonl", CLUSTERS.read_text() + '{"documents": 1}\n')
    system = save("my clients/mine.txt", "The river rose.\n" * 5)
    model = (DATA.parent / "tests/released/learned-1.json").read_bytes()
    weights = [f"--weights=learned:model={save(f'my clients/{n}/m.json', model)}" for n in "ab"]
    for article in FERRY.iterdir():
        save(f"my clients/acme/{article.name}", article.read_bytes())
    save("my clients/acme/.hidden", "skipped")
    shown = [
        run("compare", clusters, *weights, "--system", f"Mine={system}", "--format", form).out,
        run("compare", tmp_path / "my clients/acme", "--selector=lead", "--format", form).out,
        run("compare", "./my clients/acme/", "--selector=lead", "--format", form).out,
    ]
    for text in shown:
        assert "nutgraf compare" in text
        assert [word for word in ("clients", "acme", tmp_path.name) if word in text] == []
    assert "compare set.jsonl --system Mine=mine.txt" in shown[0]
    assert "model=m.json~2" in shown[0]
