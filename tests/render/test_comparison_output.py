"""A comparison as LaTeX, Markdown, a plot and a page."""

import shutil
import subprocess

import lxml.etree
import lxml.html
import pypdfium2
import pytest
from browsing import PHONE, fits_the_width, printed_sheets, serious_faults
from markdown_it import MarkdownIt
from support import CLUSTERS, FERRY

import nutgraf

pytestmark = pytest.mark.filterwarnings("ignore::nutgraf.NutgrafWarning")
HAS_TEX = shutil.which("pdflatex") and subprocess.getoutput("kpsewhich booktabs.sty").endswith(
    ".sty"
)
needs_tex = pytest.mark.skipif(not HAS_TEX, reason="no TeX with booktabs")
NAMES = [
    r"R&D_2 50% #1 {a} $x$ ~^\input{none}", "[1] a|b <i>c</i> `d`", "*Özsoy--Şen α=0.5", "模型 ą 🙂", "a\n\nb ^^M",
]  # fmt: skip
TWO = ("--selector", "lead", "--selector", "cross")


@pytest.fixture(scope="module")
def report(clusters):
    system = {
        name: [c.documents[1].text[50 * i : 50 * i + 600] for c in clusters.values()]
        for i, name in enumerate(NAMES)
    }
    return nutgraf.compare(CLUSTERS, selectors="lead", system=system)


def text_of(pdf):
    return " ".join(
        " ".join(p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(pdf)).split()
    )


def compiled(folder, table, options=""):
    (folder / "table.tex").write_text(table, encoding="utf-8")
    (folder / "paper.tex").write_text(
        rf"\documentclass[{options}]{{article}}\usepackage{{booktabs}}\begin{{document}}Text.\input{{table}}\end{{document}}"
    )
    call = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "paper"]
    done = subprocess.run(call, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout
    return text_of(folder / "paper.pdf"), done.stdout


@needs_tex
def test_latex_compiles_and_names_stay_text(report, tmp_path):
    text, _ = compiled(tmp_path, report.render("latex"))
    for piece in ("R&D", "50% #1 {a} $x$", r"\input{none}", "[1] a|b <i>c</i>", "zsoy--", "U+6A21"):
        assert piece in text
    for row in report["methods"] + report["levels"]:
        assert f"{100 * row['rouge-2']['recall']:.2f}" in text


@needs_tex
@pytest.mark.parametrize(("corpus", "options"), [(CLUSTERS, ""), (FERRY, "twocolumn")])
def test_the_usual_table_fits_the_page(run, tmp_path, corpus, options):
    assert (
        "Overfull"
        not in compiled(tmp_path, run("compare", corpus, "--format=latex").out, options)[1]
    )


def test_latex_escapes_without_tex_at_hand(report):
    table = report.render("latex")
    assert r"R\&D\_2 50\% \#1 \{a\} \$x\$" in table
    rows = table[table.index(r"\toprule") : table.index(r"\bottomrule")].splitlines()
    assert {row.replace(r"\&", "").count("&") for row in rows if "rule" not in row} == {7}


def test_markdown(report):
    page = lxml.html.fromstring(MarkdownIt().enable("table").render(report.render("markdown")))
    names = [cell.text_content() for cell in page.xpath("//tbody/tr/td[1]")]
    assert {f"{name} †" for name in NAMES[:4]} < set(names)
    assert names[-3:] == ["(human)", "(best human)", "(oracle)"]
    assert not page.xpath("//i | //td/code | //td/em | //a")
    assert page.xpath("//pre")[0].text_content().startswith("nutgraf compare")


@pytest.mark.filterwarnings("ignore:Glyph")
def test_the_plot_has_the_names_as_text_and_the_same_bytes_each_time(report):
    picture = report.render("svg")
    assert f"{NAMES[0]} †" in "".join(lxml.etree.fromstring(picture.encode()).itertext())
    assert picture == report.render("svg")
    assert report.render("pdf") == report.render("pdf")


@pytest.mark.parametrize(
    ("name", "mark"),
    [("x.tex", b"\\toprule"), ("x.md", b"| :-- |"), ("x.svg", b"<svg"), ("x.PDF", b"%PDF"),
     ("x.png", b"\x89PNG"), ("x.csv", b"method,"), ("x.txt", b"adjusted p"), ("x.html", b"<table")],
)  # fmt: skip
def test_the_extension_gives_the_format_and_each_has_the_settings(run, tmp_path, name, mark):
    assert run("compare", CLUSTERS, *TWO, "--words", 61, "-o", tmp_path / name).status == 0
    content = (tmp_path / name).read_bytes()
    assert mark in content
    text = text_of(content) if mark == b"%PDF" else content.decode(errors="replace")
    assert "--words 61" in text
    assert "cut at 61 words" in text or name == "x.png"


def test_output_from_python(tmp_path):
    report = nutgraf.compare(FERRY, selectors="lead", output=tmp_path / "x.tex")
    assert (tmp_path / "x.tex").read_text(encoding="utf-8") == report.render("latex")
    for wrong in (
        {"output": tmp_path / "x.docx"},
        {"format": "latex", "output": tmp_path / "x.pdf"},
        {"output": tmp_path / "absent/x.tex"},
    ):
        with pytest.raises(nutgraf.OptionError):
            nutgraf.compare("absent", **wrong)


def test_the_page_shows_what_two_methods_chose_differently(visit):
    page = visit("compare", CLUSTERS, *TWO, "--selector", "occams-plus")
    report = nutgraf.compare(CLUSTERS, selectors=["lead", "cross", "occams-plus"])
    assert page.inner_text(".verdict") == report["verdict"]
    assert "too few clusters" in page.inner_text(".cautions")
    best, _, worst = (row["method"] for row in report["methods"])
    for key in ("Tab", "Tab", "Tab", "End"):  # the table, the first method, the second
        page.keyboard.press(key)
    assert f"{best} leads {worst} by" in page.inner_text("#pair")
    summaries = report["clusters"][0]["summaries"]
    chosen = [{s["text"] for s in summaries[name]["sentences"]} for name in (best, worst)]
    marked = page.locator(".alone:visible").evaluate_all(
        "all => all.map(p => p.firstChild.data.trim())"
    )
    assert set(marked) == chosen[0] ^ chosen[1]
    assert page.locator("[data-method]:visible").count() == 2

    for key in ("Tab", "Space", "Tab", "Space"):  # widest gap first; every method
        page.keyboard.press(key)
    assert page.locator("[data-method]:visible").count() == 3

    def gap(cluster):
        one, other = (cluster["summaries"][n]["scores"]["rouge-2"]["recall"] for n in (best, worst))
        return -abs(one - other)

    order = [cluster["id"] for cluster in sorted(report["clusters"], key=gap)]
    assert page.locator("summary bdi").all_inner_texts() == order


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_on_a_phone_and_on_paper(browse, report, save, scheme):
    page = browse(save("a.html", report.render("html")).as_uri(), color_scheme=scheme, **PHONE)
    assert fits_the_width(page)
    assert not serious_faults(page)
    assert NAMES[1] in page.inner_text(".figures")
    assert "R-SU4 words ms" in " ".join(printed_sheets(page))


def test_the_page_without_its_script(visit):
    page = visit("compare", FERRY, *TWO, "--selector", "topic", java_script_enabled=False)
    assert page.locator("[data-method]:visible").count() == 3
    assert not page.locator("#picker").is_visible()
