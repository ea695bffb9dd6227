"""The README's and the manual's examples, the notebooks, and the wheel."""

import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient
from support import CLUSTERS, DATA, FERRY, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(DATA, tmp_path / "data")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page, run, checkout):
    """A `console` block is run, and any output that it shows must be the real one."""
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ nutgraf (.*)\n((?:[^$].*\n)*)", block, re.M):
            result = run(*shlex.split(command, comments=True))
            assert result.status == 0, result.err
            assert not shown or result.err + result.out == shown
    exec("\n".join(blocks(page, "python")), {})
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists()


def test_the_readme_has_examples_to_run():
    assert blocks(PAGES[0], "console")
    assert blocks(PAGES[0], "python")


@pytest.mark.parametrize("name", ["news", "papers", "comparison"])
def test_notebooks(name):
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT / "notebooks"}}).execute()
    assert all(cell.outputs for cell in notebook.cells if cell.cell_type == "code")


def test_the_sample_cluster_file_is_what_collect_makes(run):
    folders = sorted((DATA / "news").iterdir())
    assert run("collect", *folders, "--references", DATA / "references").out == CLUSTERS.read_text()


def test_the_wheel_works_by_itself(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert (tmp_path / "site/nutgraf/py.typed").exists()
    program = f"""
import socket, sys
socket.socket.connect = None
import nutgraf.cli
assert nutgraf.__file__.startswith({str(tmp_path)!r})
import nutgraf.server.workbench
nutgraf.server.workbench.warm_up()  # which summarizes the workbench's sample
nutgraf.cli.main(["summarize", {str(FERRY)!r}, "--format", "html"])
"""
    environment = {"HOME": str(tmp_path / "absent"), "PYTHONPATH": str(tmp_path / "site")}
    page = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=environment)
    assert b"Port Alder" in page
