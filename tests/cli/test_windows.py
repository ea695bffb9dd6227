"""What differs on Windows, simulated."""

import concurrent.futures.process
import errno
import json
import os
import sys
from types import SimpleNamespace

import click
import pytest
from support import FERRY

from nutgraf import cli
from nutgraf.core import parallel


class Posing:
    """A module with some attributes changed, for the one importer that is handed it."""

    def __init__(self, module, **changed):
        self.__dict__.update(changed, _module=module)

    def __getattr__(self, name):
        return getattr(self._module, name)


@pytest.fixture
def typed(monkeypatch, tmp_path, save, capfd):
    """The command as Windows starts it: with the arguments just as they were typed."""
    save("b.txt", "The harbour board will meet on Friday to discuss why the pier failed.")
    save("a.txt", "A storm damaged the northern pier of the island on Monday night.")
    save("old/c[1].md", "Divers found two cracked piles under the landing stage last year.")
    save("old/c1.md", "Engineers had warned the council about rust in the steel ramp.")
    save("whys", "A file whose name the query matches.")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click.core, "os", Posing(os, name="nt"))

    def typed(*arguments):
        monkeypatch.setattr(sys, "argv", ["nutgraf", *arguments])
        monkeypatch.setattr(cli, "sys", Posing(sys, platform="win32"))
        with pytest.raises(SystemExit) as stop:
            cli.main()
        out, err = capfd.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err)

    return typed


def documents(result):
    return [sentence["document"] for sentence in json.loads(result.out)["sentences"]]


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["*.txt"], ["a.txt", "b.txt"]),
        (["--explain", "?.txt"], ["a.txt", "b.txt"]),
        (["--", "a*", "b*"], ["a.txt", "b.txt"]),
        (["**/c1.*"], ["old/c1.md"]),
        (["old/c[1].md"], ["old/c[1].md"]),
        (["old/c[1].*"], ["old/c[1].md"]),
    ],
)
def test_wildcards_expand_in_paths(typed, paths, names):
    assert sorted(documents(typed("summarize", "--format", "json", *paths))) == names


@pytest.mark.parametrize("query", ["why?", "*", "~", "pier $HOME"])
def test_a_query_stays_as_typed(typed, run, query):
    arguments = ("summarize", "a.txt", "b.txt", "--query", query, "--format", "json")
    result = typed(*arguments)
    assert (result.status, result.out, result.err) == run(*arguments)


def test_a_repeatable_option_takes_every_match(typed, run):
    common = ("summarize", "a.txt", "b.txt", "old", "--format", "json")
    each = ("--already-read", "a.txt", "--already-read", "b.txt")
    assert typed(*common, "--already-read", "*.txt").out == run(*common, *each).out != ""


def test_a_pattern_never_picks_a_file_to_overwrite(typed, tmp_path):
    before = (tmp_path / "b.txt").read_bytes()
    typed("summarize", "a.txt", "-o", "b*.txt")
    assert (tmp_path / "b.txt").read_bytes() == before


def test_the_home_folder_expands(typed, monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "old"))
    assert typed("summarize", "~/c1.md", "-o", "~/out.txt").status == 0
    assert "rust" in (tmp_path / "old" / "out.txt").read_text(encoding="utf-8")


def test_wrong_calls_get_their_usual_line(typed):
    assert "*.pdf" in typed("summarize", "*.pdf").err
    assert "requires an argument" in typed("summarize", "a.txt", "--query").err
    assert "No such command" in typed("*.txt").err
    assert typed().status == 2


def test_a_closed_pipe_ends_the_run_quietly(typed, monkeypatch):
    def write(_data):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(cli, "os", Posing(os, dup2=lambda opened, _: os.close(opened)))
    monkeypatch.setattr(sys, "stdout", Posing(sys.stdout, buffer=SimpleNamespace(write=write)))
    result = typed("summarize", str(FERRY))
    assert (result.status, result.err) == (1, "")


def test_more_jobs_than_windows_allows(monkeypatch):
    for module in (parallel, concurrent.futures.process):
        monkeypatch.setattr(module, "sys", Posing(sys, platform="win32"))
    assert list(parallel.ordered_map(abs, [-1], jobs=64)) == [1]


def test_explorers_own_file_is_no_document(typed, save):
    save("old/desktop.ini", "[.ShellClassInfo]\r\nInfoTip=Reports on the old pier.\r\n", "utf-16")
    result = typed("summarize", "old", "--format", "json")
    assert "desktop.ini: hidden" in result.err
    assert "desktop.ini" not in result.out
