"""An output file's extension gives its format, or the call is refused."""

import pytest
from support import CLUSTERS, DATA, FERRY

CALLS = {
    "summarize": [FERRY],
    "paper": [DATA / "paper/levees.md"],
    "digest": [FERRY],
    "batch": [CLUSTERS],
    "collect": [FERRY],
    "train": [CLUSTERS],
    "evaluate": [CLUSTERS, CLUSTERS],
}


@pytest.mark.parametrize("command", CALLS)
@pytest.mark.parametrize("name", ["x.pdf", "x.TEX", "x.svg", "x.csv", "x.docx", "x.jsonl.gz"])
def test_a_format_that_the_command_cannot_write(run, save, command, name):
    output = save(name, "precious")
    assert run(command, *CALLS[command], "-o", output).refused(name, "json", status=2)
    assert output.read_text() == "precious"


def test_it_is_refused_before_anything_is_read(run, tmp_path):
    assert run("summarize", tmp_path / "absent", "-o", tmp_path / "x.pdf").refused("pdf", status=2)


@pytest.mark.parametrize("name", ["x.txt", "x.out", "x", "run.v1.2"])
def test_other_names_get_text(run, tmp_path, name):
    run("summarize", FERRY, "-o", tmp_path / name)
    assert (tmp_path / name).read_text(encoding="utf-8") == run("summarize", FERRY).out
