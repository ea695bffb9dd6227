"""Whole papers in GROBID's TEI and in LaTeX, and Semantic Scholar's citances."""

import io
import json
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pylatexenc.latexencode import unicode_to_latex
from support import CASES, DATA, read_with_warnings

import nutgraf
from nutgraf.errors import InputError, collecting_warnings
from nutgraf.papers.citances import find_citances
from nutgraf.readers.datasets.citance_files import read_citances
from nutgraf.readers.latex import reader as latex
from nutgraf.readers.scholarly import tei
from nutgraf.readers.source import ReadOptions, Source

SCHOLARLY, LEVEES = CASES / "scholarly", DATA / "paper" / "levees.md"
PAPERS = ["thaw.tei.xml", "thaw.tex"]


def document(body, preamble=""):
    return (
        f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    )


def from_latex(body, preamble=""):
    return latex.read(Source("a.tex", document(body, preamble).encode()))[0]


def from_tei(body, back=""):
    xml = f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><div>{body}</div></body><back>{back}</back></text></TEI>'
    return tei.read(Source("a.xml", xml.encode()))[0]


@pytest.mark.parametrize("name", PAPERS)
def test_a_paper_with_its_sections_and_details(name):
    (paper,), warnings = read_with_warnings(SCHOLARLY / name)
    found = [(s.heading, s.level, paper.text[s.start : s.end]) for s in paper.sections]
    assert found[-1] == ("Footnotes", 1, "The fibre was on loan.")
    assert [part for part in found[:-1] if part[0] != "Set apart"] == [
        (
            "Abstract",
            1,
            "Frost hides sand boils from inspectors. We counted 31 of them in one thaw.",
        ),
        (
            "Introduction",
            1,
            "Erosion causes half of all failures [1]. Buried fibre hears leaks days before inspectors see them [2].",
        ),
        ("Results", 1, ""),
        (
            "Flow",
            2,
            "The flow under the levee is [formula] where the soil is frozen. It rose by 40% in the thaw.",
        ),
    ]
    assert (paper.title, paper.source) == ("Sand boils in winter", "Núñez and Brandt 2029")
    assert (paper.authors, paper.year) == (("Núñez", "Brandt"), 2029)
    assert paper.doi == (None if name == "thaw.tex" else "10.5555/thaw.7")
    links = [
        (entry.label, [paper.text[at : at + 3] for at in entry.links])
        for entry in paper.bibliography
    ]
    assert links == [(1, ["[1]"]), (2, ["[2]"])]
    assert not warnings


@pytest.mark.parametrize("name", PAPERS)
def test_it_serves_as_a_citing_paper_and_as_the_target(name, run):
    finding = find_citances(nutgraf.read(LEVEES)[0], nutgraf.read(SCHOLARLY / name)[0])
    assert [c.text for c in finding.citances] == [
        "Buried fibre hears leaks days before inspectors see them [2]."
    ]
    assert "Frost hides sand boils from inspectors." in run("paper", SCHOLARLY / name).out


@pytest.mark.parametrize("name", PAPERS)
def test_a_paper_is_known_however_it_was_saved(name, save, monkeypatch):
    text = (SCHOLARLY / name).read_text(encoding="utf-8")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    for path in (
        "-",
        save("a.txt", text.replace("\n", "\r\n"), "utf-8-sig"),
        save("b", text, "utf-16"),
    ):
        assert nutgraf.read(path)[0].text == nutgraf.read(SCHOLARLY / name)[0].text


def test_grobids_raised_citations_do_not_read_as_numbers():
    def ref(text, target):
        return f'<ref type="bibr" target="#{target}">{text}</ref>'

    paper = from_tei(
        f"<p>It rose by 40 {ref('7,', 'b0')}{ref('9', 'b1')} in all (see {ref('9', 'b1')}).</p>",
        '<listBibl><biblStruct xml:id="b0"/><biblStruct xml:id="b1"><note type="raw_reference">Hask. Dykes.</note></biblStruct></listBibl>',
    )
    assert paper.text == "It rose by 40 [7,9] in all (see 9)."
    assert [(e.text, e.label, len(e.links)) for e in paper.bibliography] == [
        ("", 7, 1),
        ("Hask. Dykes.", 9, 2),
    ]


def test_grobids_annex_is_kept():
    paper = from_tei(
        "<p>It leaks.</p>", '<div type="annex"><div><head>Methods</head><p>We dug.</p></div></div>'
    )
    assert [(s.heading, paper.text[s.start : s.end]) for s in paper.sections] == [
        ("Body", "It leaks."),
        ("Methods", "We dug."),
    ]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (
            r"See \href{https://a.example/5%20}{the map} and \texttt{dig\_it}.",
            "See the map and dig_it.",
        ),
        (
            r"Run \verb|a--b%c| at \url{https://a.example/~x}.",
            "Run a--b%c at https://a.example/~x.",
        ),
        ("Up 5\\% %gone\nnow%\n\nNext.", "Up 5% now\n\nNext."),
        (
            r"``Wet'' sand---3--5~m, $p<0.01$, $10^{6}$, 10\textsuperscript{3}.",
            "“Wet” sand—3–5 m, p<0.01, 10⁶, 10³.",
        ),
        (r"It weighs \SI{5}{\milli\gram} at $30^\circ$.", "It weighs 5 mg at 30°."),
        (
            r"Stra\ss e, \c{C}a\u{g}, na\"\i ve, {\bf bold} \textsc{Caps}.",
            "Straße, Çağ, naïve, bold Caps.",
        ),
        (r"A\\ [0, 1] B\\[2pt] C \vskip 3pt D", "A [0, 1] B C D"),
        (
            r"\begin{itemize}[nosep]\item One. \item[Two:] three.\end{itemize}",
            "One.\n\nTwo: three.",
        ),
        (r"See Table~\ref{t} and $\sum_i \hat{x}$.", "See Table [formula] and [formula]."),
        (r"\newcommand{\n}{5}\n, \renewcommand{\n}{6}\n, {\def\n{7}\n}, \n.", "5, 6, 7, 6."),
        (r"\newcommand\by[2][1]{#1 by #2}\by{2}, \by[3]{4}.", "1 by 2, 3 by 4."),
        (r"\newcommand{\cut}[1]{}\let\drop\cut A \drop{secret} B.", "A B."),
        (
            r"\newenvironment{aside}{Aside: \begin{em}}{\end{em}}\begin{aside}Wet.\end{aside}",
            "Aside:\n\nWet.",
        ),
        (r"\newif\iflong \longtrue \iflong A \iffalse B \else C \fi \else D \fi E.", "A C E."),
        (
            "A.\n\\begin{comment}\nB {\n\\end{comment}\n\\begin{verbatim}\n$ ls {\n\\end{verbatim}\nC.",
            "A.\n\nC.",
        ),
        (r"\date{\today}\newcommand{\keyword}[1]{\emph{#1}}A \keyword{boil}.", "A boil."),
        (r"\def\eg{e.g\onedot}Sand, \eg silt.", "Sand, e.g. silt."),
        (r"\IEEEPARstart{T}{he} levee \begin{table}5 & $6\end{table} held.", "The levee held."),
    ],
)
def test_latex_keeps_its_words_and_numbers(written, meant):
    with collecting_warnings() as warnings:
        assert from_latex(written).text == meant
    assert not warnings


def test_lines_above_the_abstract_are_front_matter():
    paper = from_latex(r"Marlow Institute \begin{abstract}Wet.\end{abstract} It leaks.")
    assert [s.heading for s in paper.sections] == ["Front matter", "Abstract", "Body"]


def test_an_unknown_command_leaves_a_gap_and_a_warning():
    with pytest.warns(nutgraf.NutgrafWarning, match=r"\\ratio and \\today"):
        assert (
            from_latex(r"It is \ratio{3}{4} full on \today.").text
            == "It is [formula] 3 4 full on [formula]."
        )
    with pytest.warns(nutgraf.NutgrafWarning, match=r"\\n\b"):
        assert (
            from_latex(r"We saw \n.", r"\ifx\a\b \def\n{5}\else \def\n{6}\fi").text
            == "We saw [formula]."
        )


@pytest.mark.parametrize(
    ("preamble", "authors"),
    [
        (
            r"\author{Ana Vale$^{1,*}$, Jo van Dijk\inst{2} and Li Wen\\ Marlow Institute}",
            ("Vale", "van Dijk", "Wen"),
        ),
        (
            r"\author[1]{Ana Vale\corref{a}}\affil[1]{Marlow Institute}\author*[2]{\fnm{Jo} \sur{Brandt}}",
            ("Vale", "Brandt"),
        ),
        (
            r"\author{Ana Vale \quad Jo Brandt \\ Marlow Labs \And Li Wen \\ Wet Sand}",
            ("Vale", "Brandt", "Wen"),
        ),
        (
            r"\author{\IEEEauthorblockN{Ana Vale}\IEEEauthorblockA{Marlow Labs\\ Eastwick}}",
            ("Vale",),
        ),
    ],
)
def test_authors_as_each_class_lists_them(preamble, authors):
    assert from_latex("Wet.", preamble).authors == authors


@pytest.mark.parametrize(
    ("name", "bibliography"),
    [
        (
            "refs.bib",
            "@article{v, author={Vale, Ines and Orrin, Piet}, year=2027, title={Listening to levees with buried optical fibre}}",
        ),
        (
            "main.bbl",
            "\\begin{thebibliography}{1}\n\\bibitem[{Vale and Orrin(2027)}]{v}\nInes Vale and Piet Orrin. 2027.\n\\newblock Listening to levees with buried optical fibre.\n\\end{thebibliography}",
        ),
    ],
)
def test_a_project_in_several_files(save, name, bibliography):
    save(name, bibliography)
    save("mine.sty", r"\newcommand{\days}{nine}")
    save(
        "parts/intro.tex",
        "\\section{Introduction}\n\\citet{v} gain \\input{parts/n} or \\days{} days. It leaks. Fibre is cheap \\citep[see][p.~3]{v}.\n",
    )
    save("parts/n.tex", "8\n")
    main = save(
        "main.tex", document("\\input{parts/intro}\n\\bibliography{refs}", r"\usepackage{mine}")
    )
    (paper,), _ = read_with_warnings(main.parent)  # the parts are not read a second time
    citances = find_citances(nutgraf.read(LEVEES)[0], paper).citances
    assert [c.text for c in citances] == [
        "Vale and Orrin (2027) gain 8 or nine days.",
        "Fibre is cheap (see Vale and Orrin, 2027, p. 3).",
    ]


def test_no_file_is_read_from_outside_the_papers_folder(save, monkeypatch):
    outside = save("outside.tex", "Private words.")
    save("paper/.hidden.tex", "Private words.")
    names = ["../outside", outside.as_posix(), "link", ".hidden", "absent"]
    main = save(
        "paper/main.tex", document("Wet. " + "".join(f"\\input{{{name}}}" for name in names))
    )
    (main.parent / "link.tex").symlink_to(outside)
    (paper,), warnings = read_with_warnings(main)
    assert paper.text == "Wet."
    assert all(name in warning for name, warning in zip(names, warnings, strict=True))
    monkeypatch.chdir(outside.parent)
    with pytest.warns(nutgraf.NutgrafWarning, match="outside"):  # bytes that are no local file
        assert from_latex(r"Wet. \input{outside}").text == "Wet."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"\section{Part} It leaks.", "main file"),
        (document(r"It \emph{leaks."), "not matched"),
        (document(r"It costs $5."), "not matched"),
        (document(r"\begin{figure} It leaks."), r"\begin{figure} has no \end"),
        (document(r"\iffalse It leaks."), r"no \fi"),
        (document(r"\def\a{\b\b}\def\b{\a}\a"), "does not end"),
        (document(r"\input{a}")[25:].replace("\n", " ").replace(r"\end{document}", ""), "itself"),
        (document(30 * r"\gls{levee} leaks. "), "PDF"),
        (document(2000 * "{" + 2000 * "}"), "nested"),
    ],
)
def test_latex_that_cannot_be_read_faithfully_is_refused(run, save, text, cause):
    assert run("summarize", save("a.tex", text)).refused("a.tex", cause)


WORDS = st.sampled_from(
    "levee Mühlbach çığ Łódź 5% $7 R&D #2 a_b p<0.01 {k} 1,200 -3.5 ±4 ~9 a\\b 30° [x] é".split()
)
SECTIONS = st.lists(
    st.tuples(
        *2 * [st.lists(WORDS, min_size=1, max_size=12).map(lambda words: f"Sand {' '.join(words)}")]
    ),
    min_size=1,
    max_size=3,
)


@given(SECTIONS)
def test_round_trip(sections):
    for paper in (
        from_latex(
            "".join(
                f"\\section{{{unicode_to_latex(h)}}}\n{unicode_to_latex(t)}\n" for h, t in sections
            )
        ),
        from_tei("".join(f"<head>{escape(h)}</head><p>{escape(t)}</p>" for h, t in sections)),
    ):
        assert [(s.heading, paper.text[s.start : s.end]) for s in paper.sections] == sections


PIECES = r"\def \newcommand \let \a \b #1 { } [ ] $ \iffalse \else \fi \ifx \input \cite \section \' \SI \\ % \item \begin{x} \end{x} \begin \bibitem \author \textsuperscript \verb ~ sand".split()


@given(st.lists(st.sampled_from([*PIECES, " ", "\n\n"]), max_size=12).map("".join))
def test_any_latex_is_read_or_refused(body):
    with collecting_warnings():
        try:
            assert not set(from_latex(body).text) & set("\0\1\ufdd0\ufdd5")
        except InputError as error:
            assert "\n" not in str(error)


def test_semantic_scholars_citations(save):
    page = json.loads((SCHOLARLY / "citations.json").read_bytes())
    first, rest = ({"offset": 0, "data": data} for data in (page["data"][:1], page["data"][1:]))
    for saved in (
        SCHOLARLY / "citations.json",
        save("data.json", json.dumps(page["data"])),
        save("pages.json", json.dumps([first, rest])),
        save("pages.txt", f"{json.dumps(first)}\n{json.dumps(rest)}\n"),
    ):
        with pytest.warns(nutgraf.NutgrafWarning, match="1 of 3 citing papers"):
            citances = read_citances(str(saved), ReadOptions())
        assert [(c.source, c.text) for c in citances] == [
            (
                "Núñez and van der Brandt 2029",
                "Buried fibre hears leaks days before inspectors see them [2].",
            ),
            (
                "Núñez and van der Brandt 2029",
                "The method of Vale and Orrin (2027) fails in frozen soil.",
            ),
            (
                "Canal banks that talk",
                "We use the classifier of Vale and Orrin (2027) on a canal bank.",
            ),
        ]


def test_two_citing_papers_by_the_same_authors_stay_two(save):
    data = [
        {
            "contexts": [key],
            "citingPaper": {"paperId": key, "year": 2029, "authors": [{"name": "Li Wen"}]},
        }
        for key in "ab"
    ]
    citances = read_citances(str(save("a.json", json.dumps(data))), ReadOptions())
    assert [c.source for c in citances] == ["Wen 2029", "Wen 2029 (2)"]


@pytest.mark.parametrize(
    "citation", [{"citingPaper": {"title": "Frost"}}, {"citedPaper": {}, "contexts": ["Wet."]}]
)
def test_the_wrong_request_to_semantic_scholar_is_refused_with_the_right_one(run, save, citation):
    path = save("a.json", json.dumps({"offset": 0, "data": [citation]}))
    assert run("paper", LEVEES, "--citances", path).refused(
        "a.json", "/citations", "fields=contexts"
    )
