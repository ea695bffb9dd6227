"""A review as something to write from: a table, and outlines in Markdown and LaTeX."""

import csv
import io
import json
import shutil
import subprocess

import pytest
from support import DATA

from nutgraf.render.latex_text import for_latex

BIBTEX = r"""
@article{vale_2027:fibre,
  author = {Vale, Ines and Orrin, Piet}, year = 2027, journal = {River Works},
  title = {Listening to levees with buried optical fibre}, doi = {10.5555/levee.1},
  abstract = {We present a method that hears erosion. It found 23 of 25 leaks.}}
@article{tarn(2030),
  author = {Tarn, Cé}, year = 2030, journal = {River Works},
  title = {=HYPERLINK(1) \& 50\% of \$5 \#crayfish},
  abstract = {We surveyed @home levees with \textbackslash{}input\{x\} and 水. Burrows raised leaks by 40\% (α ≤ 0.05).}}
@article{sable31,
  author = {Sable, Dev}, year = 2031, journal = {River Works},
  title = {RETRACTED: Moles in dikes},
  abstract = {We counted moles on 12 dikes. Moles doubled the leaks.}}
"""
KEYS = {"vale_2027:fibre", "tarn(2030)", "sable31"}


@pytest.fixture
def review(run, save):
    """The entries, and a paper with no key that cites one of them."""
    library = save("library.bib", BIBTEX)
    return lambda *options: run("review", library, DATA / "paper" / "citing" / "adler-2029.md", *options)  # fmt: skip


def test_the_table_has_a_row_for_each_paper(review):
    rows = {row["key"]: row for row in csv.DictReader(io.StringIO(review("--format", "csv").out))}
    assert set(rows) == {*KEYS, ""}
    row = rows["vale_2027:fibre"]
    assert (row["authors"], row["year"]) == ("Vale; Orrin", "2027")
    assert row["link"] == "https://doi.org/10.5555/levee.1"
    assert row["sentences"] in ("We present a method that hears erosion.", "It found 23 of 25 leaks.")  # fmt: skip
    assert "Vale and Orrin" in row["others_say"]
    assert (row["said_by"], row["citing_papers"]) == ("Adler and Nwosu 2029", "1")
    assert [key for key, row in rows.items() if row["retracted"]] == ["sable31"]
    assert rows["tarn(2030)"]["title"].startswith("'=HYPERLINK")
    assert not [cell for row in rows.values() for cell in row.values() if cell.startswith(tuple("=+-@"))]  # fmt: skip


def test_every_sentence_of_an_outline_is_a_quotation_with_its_source(review):
    record = json.loads(review("--format", "json").out)
    count = sum(len(paper["sentences"]) for theme in record["themes"] for paper in theme["papers"])
    lines = review("--format", "markdown").out.splitlines()
    quoted = [line for line in lines if line.startswith("> “")]
    assert len(quoted) == count
    assert all("” *(" in line for line in quoted)
    assert any(line.endswith("*(Vale and Orrin 2027)* [@vale_2027:fibre]") for line in quoted)
    assert any(line.endswith("*(cited by Adler and Nwosu 2029)*") for line in quoted)
    latex = review("--format", "latex").out
    assert latex.count("\\begin{quote}\n``") == count
    assert "\\bibliography{library}" in latex


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_pandoc_finds_the_keys_and_no_others(review):
    markdown = review("--format", "markdown").out.encode()
    tree = subprocess.run(["pandoc", "--to=json"], input=markdown, capture_output=True, check=True)
    cited = set()
    json.loads(tree.stdout, object_hook=lambda node: cited.add(node.get("citationId")))
    assert cited == {*KEYS, None}


@pytest.mark.skipif(not shutil.which("bibtex"), reason="needs LaTeX")
def test_the_latex_compiles_against_its_bib(review, tmp_path):
    assert review("-o", tmp_path / "outline.tex").status == 0
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "outline"]
    for command in (latex, ["bibtex", "outline"], latex, latex):
        subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert "undefined" not in (tmp_path / "outline.log").read_text(errors="replace")
    assert (tmp_path / "outline.bbl").read_text().count("\\bibitem") == len(KEYS)


def test_a_key_is_never_run_as_a_command(run, save):
    path = save("a b.bib", BIBTEX.replace("sable31", r"x\relax%"))
    result = run("review", path, "--format", "latex")
    assert "relax" not in result.out
    assert "\\bibliography{a-b}" in result.out
    assert "will look for a b.bib as a-b.bib" in result.err


def test_papers_with_no_keys_need_no_bibliography(run):
    latex = run("review", DATA / "paper", "--format", "latex").out
    assert "\\cite" not in latex
    assert "\\bibliography" not in latex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_the_signs_of_science_are_set_by_pdflatex(tmp_path):
    text = for_latex('A "storm" of ≥ 5 µg/m³ at −3 °C → Δ ≈ 2′ ≠ £4 · § 2… ≤ ∼ Γ Θ Ξ Π Σ Φ Ψ Ω ²')
    assert text.startswith("A {``}storm'' of $\\geq$ 5")
    assert "U+" not in text
    page = f"\\documentclass{{article}}\\begin{{document}}{text}\\end{{document}}"
    (tmp_path / "signs.tex").write_text(page)
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "signs"]
    subprocess.run(latex, cwd=tmp_path, capture_output=True, check=True)
