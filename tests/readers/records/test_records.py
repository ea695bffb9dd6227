"""JSON and tables as pandas, `csv` and web services export them, and files with a bad byte."""

import csv
import datetime
import json

import pandas
import pytest
from support import FLOOD, json_lines, read_with_warnings, texts_in
from support.feed_writers import rss

import nutgraf
from nutgraf import InputError, NutgrafWarning
from nutgraf.readers.records.rows import to_row_documents
from nutgraf.readers.source import Source

pytestmark = pytest.mark.filterwarnings("error::nutgraf.NutgrafWarning")
TEXTS = FLOOD[:3]
NOON = datetime.datetime(2031, 3, 14, 12, tzinfo=datetime.UTC)
FRAME = pandas.DataFrame(
    {
        "title": ["One", "Two", None],
        "date": pandas.to_datetime(["2031-03-14 12:00"] * 3),
        "text": TEXTS,
    }
)
RECORDS = [{"id": n, "body": text} for n, text in enumerate(TEXTS)]


@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table"])
def test_every_form_of_a_data_frame(save, orient):
    documents = nutgraf.read(save("a.json", FRAME.to_json(orient=orient, date_format="iso")))
    assert [(d.title, d.published, d.text) for d in documents] == list(
        zip(["One", "Two", None], [NOON] * 3, TEXTS, strict=True)
    )


@pytest.mark.parametrize("orient", ["columns", "index", "values"])
def test_a_data_frame_with_names_of_its_own(save, orient):
    frame = pandas.DataFrame({"stars": [1, 2, 3], "remark": TEXTS}, index=list("abc"))
    assert texts_in(save("a.json", frame.to_json(orient=orient))) == TEXTS


@pytest.mark.parametrize(
    "value",
    [
        {"message": "All the articles were found without any error.", "data": {"results": RECORDS}},
        {"meta": {"page": 1}, "data": {"items": RECORDS}, "tags": [{"name": f"t{n}"} for n in range(9)]},
        {"hits": {"hits": [{"_id": n, "_source": record} for n, record in enumerate(RECORDS)]}},
        {"documents": RECORDS},
        {"content": RECORDS, "pageable": {"size": 20}},
        {"world": RECORDS[:2], "local": RECORDS[2:]},
        {"status": "ok", "posts": {f"p{n}": record for n, record in enumerate(RECORDS)}},
        {"stars": [1, 2, 3], "text": TEXTS},
        dict(enumerate(TEXTS)),
        [{"message": "Saved without errors.", "description": text} for text in TEXTS[:2]] + [{"description": TEXTS[2]}],
        [{"fields": {"body": f"<p>{text}</p>"}, "user": {"id": 7}} for text in TEXTS],
        [{"text": TEXTS[0]}, {"remark": TEXTS[1]}, {"content": TEXTS[2], "text": None}],
        [{"remark": TEXTS[0]}, {"review": TEXTS[1]}, {"note": TEXTS[2]}],
    ],
    ids=range(13),
)  # fmt: skip
def test_shapes_of_many_documents(save, value):
    assert texts_in(save("a.json", json.dumps(value))) == TEXTS


def test_a_wrapper_on_each_line(save):
    pages = [{"page": 1, "results": RECORDS[:2]}, {"page": 2, "results": RECORDS[2:]}]
    assert texts_in(save("a.jsonl", json_lines(pages))) == TEXTS


@pytest.mark.parametrize(
    "value",
    [
        {"paragraphs": TEXTS},
        {"text": TEXTS, "tags": ["a", "b"]},
        {"content": [{"type": "paragraph", "text": text} for text in TEXTS]},
        {"blocks": [{"type": "paragraph", "data": {"text": text}} for text in TEXTS]},
        {"body": {"html": "".join(f"<p>{text}</p>" for text in TEXTS)}},
    ],
    ids=range(5),
)
def test_shapes_of_one_document(save, value):
    record = {"title": "Flood"} | value
    for whole in (record, [record], {"status": "ok", "article": record}):
        (document,) = nutgraf.read(save("a.json", json.dumps(whole)))
        assert (document.title, document.text) == ("Flood", "\n\n".join(TEXTS))


def test_text_that_is_left_out_is_named(save):
    path = save("a.json", json.dumps({"body": FLOOD[3], "comments": RECORDS}))
    with pytest.warns(NutgrafWarning, match="'comments'.*--text-column"):
        assert texts_in(path) == [FLOOD[3]]
    assert texts_in(path, text_column="comments") == ["\n\n".join(TEXTS)]
    with pytest.warns(NutgrafWarning, match="no 'text' in record 2"):
        texts_in(save("b.jsonl", json_lines([{"text": TEXTS[0]}, {"a": TEXTS[1], "b": TEXTS[2]}])))
    with pytest.raises(InputError, match=r"'q\.de' or 'q\.en'"):
        texts_in(save("c.json", json.dumps([{"q": {"en": TEXTS[0], "de": TEXTS[1]}}])))


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("columns", [["text"], ["date", "text"], ["text", "stars"]])
def test_a_table_with_no_header(save, separator, columns):
    wanted = ["Good boat, kind crew.", *TEXTS]
    frame = pandas.DataFrame({"date": "2031-03-14", "text": wanted, "stars": 5})[columns]
    documents = nutgraf.read(save("a.csv", frame.to_csv(sep=separator, header=False, index=False)))
    assert [document.text for document in documents] == wanted
    assert (documents[0].date == NOON.date()) == ("date" in columns)


def test_a_comma_and_a_space_part_cells_only_beside_numbers(save):
    lines = ["Yes, the boat was on time today.", "No, the boat was an hour late again."]
    assert texts_in(save("a.csv", "\n".join(lines))) == lines
    assert texts_in(save("b.csv", "".join(f"{n}, {t}\n" for n, t in enumerate(TEXTS)))) == TEXTS


def test_headers_that_name_no_usual_column(save):
    question = "What did you make of the crossing, and would you go again?"
    for names in (["stars", "remark"], [0, 1]):
        frame = pandas.DataFrame(enumerate(TEXTS), columns=names)
        assert texts_in(save("a.csv", frame.to_csv(index=False))) == TEXTS
    with pytest.warns(NutgrafWarning, match="line 1 is taken for the header"):
        assert (
            texts_in(save("a.csv", frame.to_csv(index=False, header=["stars", question]))) == TEXTS
        )


@pytest.mark.parametrize("last", [TEXTS[2], 'The pipe is 12"'])
def test_a_stray_quote_in_tsv_swallows_no_row(save, last):
    wanted = [f'"{TEXTS[0]}', TEXTS[1], last]
    written = pandas.DataFrame({"text": wanted}).to_csv(sep="\t", quoting=csv.QUOTE_NONE)
    assert texts_in(save("a.tsv", written)) == wanted


def test_an_unclosed_quote_in_csv_is_refused_where_it_opens(save):
    with pytest.raises(InputError, match="starts on line 3"):
        texts_in(save("a.csv", f'id,text\n1,{TEXTS[0]}\n2,"{TEXTS[1]}\n3,{TEXTS[2]}\n'))


def test_a_long_cell_is_read(save):
    text = "rain " * 40_000 + "fell"
    path = save("a.csv", f"id,documents\n1,{[text]}")
    csv.field_size_limit(131_072)  # Python's own, which an earlier test may have raised
    assert next(nutgraf.read_clusters(path)).documents[0].text == text
    csv.field_size_limit(131_072)
    assert texts_in(save("b.csv", f"id,text\n1,{text}")) == [text]


def test_a_date_that_cannot_be_read_costs_only_that_date(save):
    records = [{"date": date, "text": TEXTS[0]} for date in ("last week", "2031-03-14")]
    for name, content in [
        ("a.csv", pandas.DataFrame(records).to_csv()),
        ("a.json", json.dumps({"documents": records})),
    ]:
        with pytest.warns(NutgrafWarning, match="'last week' cannot be read"):
            assert [d.date for d in nutgraf.read(save(name, content))] == [None, NOON.date()]


@pytest.mark.parametrize(
    ("written", "time"),
    [
        *[(text, NOON) for text in ("2031-03-14 12:00", "2031-03-14T15:00+03:00", "47921.5")],
        *[(text, NOON) for text in ("Fri Mar 14 2031 15:00:00 GMT+0300 (TRT)", "14 Mar 2031 7am EST")],
        (int(NOON.timestamp() * 1000), NOON),
        *[(text, None) for text in ("2031-03-14", "2031-03-14T00:00:00.000")],
    ],
)  # fmt: skip
def test_a_time_only_where_there_is_one(save, written, time):
    record = {"published": written, "source": {"name": "Post"}, "url": "https://example.org/a"}
    record["text"] = TEXTS[0]
    (row,) = nutgraf.read(save("a.json", json.dumps([record])))
    (cluster,) = nutgraf.read_clusters(save("b.jsonl", json_lines([{"documents": [record]}])))
    for document in (row, *cluster.documents):
        assert (document.date, document.published) == (NOON.date(), time)
        assert (document.source, document.url) == ("Post", "https://example.org/a")


def test_rows_from_python_keep_their_places():
    rows = [*FRAME.to_dict("records"), {"text": float("nan"), "date": pandas.NaT, 0: 1}]
    documents = to_row_documents(rows, Source("rows", b""))
    assert [(d.title, d.text) for d in documents][1:] == [
        ("Two", TEXTS[1]),
        (None, TEXTS[2]),
        (None, ""),
    ]
    assert documents[0].published == NOON


TURKISH = "Başkan Işık köprüyü açtı. It@s shut."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bom.txt", TURKISH.encode("utf-8-sig")),
        ("a.csv", f"id,text\n1,{TURKISH}".encode("utf-8-sig")),
        ("a.html", f'<html><meta charset="UTF-8"><body><p>{TURKISH}</p></body></html>'.encode()),
        ("a.json", json.dumps([TURKISH], ensure_ascii=False).encode()),
        ("a.rss", rss({"description": TURKISH})),
    ],
    ids=range(5),
)
def test_one_bad_byte_costs_one_character(save, name, content):
    with pytest.warns(NutgrafWarning, match=f"{name}: bytes that are not utf-8"):
        assert texts_in(save(name, content.replace(b"@", b"\x92"))) == [
            TURKISH.replace("@", "\ufffd")
        ]


@pytest.mark.parametrize(("name", "header"), [("a.txt", ""), ("a.csv", "id,text\n1,")])
def test_an_old_encoding_reads_as_a_clean_file_does(save, name, header):
    text = "“We lost €900 of stock” at the café."
    documents, warnings = read_with_warnings(save(name, header + text, "cp1252"))
    assert ([document.text for document in documents], warnings) == ([text], [])
