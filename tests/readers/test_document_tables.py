"""Data tables are kept, a row on each line, and leave a summary without a query as it was."""

import json

import docx
import pytest

import nutgraf
from nutgraf.text.tables import tables_of, text_before_tables

BEFORE = (
    "The harbour company changed its fares in March after a long dispute with the islanders. "
    "Tickets can be bought on board or at the quay, where a new office opened last week."
)
AFTER = (
    "They are cheaper in winter, when the boats are half empty. Children under five travel free "
    "on every route. Bicycles need a separate ticket, which the crew sells on the car deck."
)
ROWS = [
    ["Route", "Adult", "Child"],
    ["St. Skerry", "14 euros", ""],
    ["Holm", "", "4 euros"],
    ["Fennick", "22 euros", "11 euros"],
]
LINES = [
    "Route | Adult | Child",
    "St. Skerry | 14 euros",
    "Holm | | 4 euros",
    "Fennick | 22 euros | 11 euros",
]


def html_table(rows):
    cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>" if rows else ""


def page(table):
    return (
        "<html><body><article><h1>Ferries</h1><h2>Fares</h2>"
        f"<p>{BEFORE}</p>{table}<p>{AFTER}</p></article></body></html>"
    )


def write(folder, kind, rows):
    folder.mkdir(exist_ok=True)
    path = folder / f"fares.{kind}"
    if kind == "md":
        lines = ["| " + " | ".join(row) + " |" for row in rows]
        table = "\n".join([lines[0], "|---|---|---|", *lines[1:]]) if rows else ""
        path.write_text(f"## Fares\n\n{BEFORE}\n\n{table}\n\n{AFTER}\n")
    elif kind == "markdown":
        path.write_text(f"## Fares\n\n{BEFORE}\n\n{html_table(rows)}\n\n{AFTER}\n")
    elif kind == "html":
        path.write_text(page(html_table(rows)))
    elif kind == "xml":
        wrap = f"<table-wrap><caption><title>Fares</title></caption>{html_table(rows)}</table-wrap>"
        body = f"<sec><title>Fares</title><p>{BEFORE}</p>{wrap}<p>{AFTER}</p></sec>"
        path.write_text(f"<article><front/><body>{body}</body></article>")
    elif kind == "tex":
        lines = " \\\\ \\hline\n".join(" & ".join(row) for row in rows)
        table = rf"\begin{{tabular}}{{l|p{{2cm}}r}}\toprule {lines} \\ \end{{tabular}}"
        table = rf"\begin{{table}}[t]\caption{{Fares}}{table}\end{{table}}"
        body = f"\\section{{Fares}} {BEFORE}\n\n{table}\n\n{AFTER}"
        path.write_text(rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}")
    else:
        document = docx.Document()
        document.add_heading("Fares")
        document.add_paragraph(BEFORE)
        table = document.add_table(len(rows), 3)
        for texts, row in zip(rows, table.rows, strict=True):
            for text, cell in zip(texts, row.cells, strict=False):
                cell.text = text
        document.add_paragraph(AFTER)
        document.save(path)
    return path


def lines_of(document):
    (table,) = tables_of(document)
    return [document.text[start:end] for start, end in [table.header, *table.rows]]


every_format = pytest.mark.parametrize("kind", ["md", "markdown", "html", "docx", "xml", "tex"])


@every_format
def test_a_table_is_kept_with_a_row_on_each_line(tmp_path, kind):
    (document,) = nutgraf.read(write(tmp_path, kind, ROWS))
    assert lines_of(document) == LINES
    assert tables_of(document)[0].caption == "Fares"
    assert text_before_tables(document).startswith(f"{BEFORE}\n\n{AFTER}")
    assert document.text.count("Fennick") == 1


@every_format
@pytest.mark.parametrize("words", [20, 45, 300])
def test_rows_do_not_change_a_summary_without_a_query(tmp_path, kind, words):
    with_table = nutgraf.read(write(tmp_path / "a", kind, ROWS))
    without = nutgraf.read(write(tmp_path / "b", kind, []))
    summary = nutgraf.summarize(with_table, words=words)
    assert summary.text == nutgraf.summarize(without, words=words).text


def test_a_table_survives_a_cluster_file(run, tmp_path):
    write(tmp_path / "ferry", "md", ROWS)
    output = tmp_path / "clusters.jsonl"
    run("collect", str(tmp_path / "ferry"), "-o", str(output))
    assert "sections" in json.loads(output.read_text())["documents"][0]
    (document,) = nutgraf.read(output)
    assert lines_of(document) == LINES


def test_merged_cells_are_repeated_and_headers_joined(tmp_path):
    path = tmp_path / "fares.html"
    table = """<table><caption>Summer</caption>
        <tr><th rowspan=2>Route<th colspan=2>Fare<tr><th>Adult<th>Child
        <tr><td rowspan=2>Fennick<td>22<td>11<tr><td colspan=2>free<br>on Sundays</table>"""
    path.write_text(page(table))
    (document,) = nutgraf.read(path)
    assert tables_of(document)[0].caption == "Summer"
    assert lines_of(document) == [
        "Route | Fare, Adult | Fare, Child",
        "Fennick | 22 | 11",
        "Fennick | free on Sundays | free on Sundays",
    ]


def test_cells_merged_in_word_are_repeated(tmp_path):
    path = write(tmp_path, "docx", [ROWS[0], ROWS[3], ["", "20 euros", "10 euros"]])
    document = docx.Document(path)
    document.tables[0].cell(1, 0).merge(document.tables[0].cell(2, 0))
    document.save(path)
    assert lines_of(nutgraf.read(path)[0])[2] == "Fennick | 20 euros | 10 euros"


@pytest.mark.parametrize("kind", ["html", "docx"])
def test_a_table_that_lays_out_prose_is_read_as_paragraphs(tmp_path, kind):
    decision = "The board agreed to buy a second boat before the summer."
    rows = [["1", decision], ["2", "The treasurer will ask three yards for their prices."]]
    (document,) = nutgraf.read(write(tmp_path, kind, rows))
    assert not tables_of(document)
    assert decision in nutgraf.summarize([document], words=300).text


def test_rows_are_the_text_where_there_is_no_other(tmp_path):
    path = tmp_path / "fares.md"
    path.write_text("| Route | Adult |\n|---|---|\n| Fennick | 22 euros |\n")
    assert "Fennick | 22 euros" in nutgraf.summarize(nutgraf.read(path)).text


def test_prose_under_a_tables_heading_is_no_table(tmp_path):
    path = tmp_path / "notes.md"
    path.write_text(f"## Data table\n\n{BEFORE}\n\n{AFTER}\n")
    assert not tables_of(nutgraf.read(path)[0])


@pytest.mark.parametrize(
    ("reference", "read"), [("&#1;", " "), ("&#11;", " "), ("&#55357;&#56832;", "\U0001f600")]
)
def test_a_reference_that_xml_forbids_is_read_as_it_was_meant(tmp_path, reference, read):
    path = tmp_path / "fares.html"
    table = html_table([*ROWS, [f"Tarn{reference}Bay", "9 euros"]])
    path.write_text(page(f"{table}<p>The sign says <q>no{reference}dogs</q> on the quay.</p>"))
    (document,) = nutgraf.read(path)
    assert lines_of(document)[-1] == f"Tarn{read}Bay | 9 euros"
    assert f"“no{read}dogs”" in document.text


def test_a_table_inside_another_is_kept_in_jats(tmp_path):
    inner = html_table([["Season", "Boats"], ["Winter", "2"]])
    (document,) = nutgraf.read(write(tmp_path, "xml", [*ROWS, ["Timetable", inner]]))
    assert LINES[-1] in document.text
    assert "Winter | 2" in document.text


def test_a_transcript_in_word_keeps_its_table(tmp_path):
    document = docx.Document()
    for row, texts in zip(document.add_table(len(ROWS), 3).rows, ROWS, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    for second, speaker in enumerate(["Ann Vale", "Tom Orrin"] * 2):
        document.add_paragraph(f"{speaker}   0:0{second}")
        document.add_paragraph(f"We come to point {second} now.")
    document.save(tmp_path / "meeting.docx")
    (transcript,) = nutgraf.read(tmp_path / "meeting.docx")
    assert transcript.turns[-1].heading == "Tom Orrin"
    assert LINES[-1] in transcript.text
