"""Users' text stays text."""

import csv
import json

import lxml.html
import pytest
from markdown_it import MarkdownIt
from support import ESCAPES, FERRY, MARKUP, SENTENCE

import nutgraf
from nutgraf import Selection
from nutgraf.render.comparison.csv_table import comparison_csv


@pytest.mark.parametrize("command", ["summarize", "paper", "digest", "compare"])
def test_markup_and_escapes_stay_text(run, hostile, command):
    outputs = {}
    for form in ("text", "json", "html", "csv" if command == "compare" else "markdown"):
        more = ["--explain", "--show-sources"] if command in ("summarize", "paper") else []
        result = run(command, hostile, "--format", form, *more)
        assert result.status == 0
        assert not set("\x1b\x07\x9b\u202e") & set(result.out + result.err)
        outputs[form] = result.out
    assert json.dumps(SENTENCE) in json.dumps(json.loads(outputs["json"]))
    pages = [outputs["html"], MarkdownIt().render(outputs.get("markdown", ""))]
    for page in map(lxml.html.fromstring, filter(None, pages)):
        assert MARKUP in page.text_content()
        assert not page.xpath("//img | //strong | //a[not(starts-with(@href, '#'))]")


def test_on_a_terminal_sources_stand_beside_the_sentences(run, hostile, monkeypatch):
    monkeypatch.setattr("nutgraf.cli.showing.is_terminal", lambda output: True)
    monkeypatch.setenv("COLUMNS", "400")
    assert ".md" in run("summarize", FERRY).out.splitlines()[0]
    shown = run("summarize", hostile).out
    assert shown.count(MARKUP) == 2
    assert "\x07" not in shown


def test_a_file_name_stays_text(run, save):
    assert run("summarize", save(f"a{ESCAPES}.txt", "")).refused("a\\x1b]0;title")


def test_in_a_notebook():
    page = lxml.html.fromstring(nutgraf.summarize(f"The river {MARKUP} rose.")._repr_html_())
    assert MARKUP in page.text_content()
    assert not page.xpath("//img")


@pytest.mark.filterwarnings("ignore:too few clusters")
def test_a_formula_stays_text_in_a_spreadsheet(ferry):
    method = type("=1+1", (), {"select": lambda self, problem: Selection((0,))})()
    row = next(
        csv.DictReader(comparison_csv(nutgraf.compare([ferry], selectors=[method])).split("\n"))
    )
    assert row["selector"] == "'=1+1"
