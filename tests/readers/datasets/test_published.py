"""Data sets in the shapes that they are published in. The texts are fiction."""

import gzip
import json

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FLOOD, json_lines, records_in

import nutgraf
from nutgraf import InputError, OptionError

FIRST, SECOND = f"{FLOOD[0]}\n\n{FLOOD[1]}", f'{FLOOD[2]} "It\'s wet," one said.'
GIST = "A flood hit Eastwick."
MULTI_NEWS = {"document": f"{FLOOD[0]} NEWLINE_CHAR NEWLINE_CHAR {FLOOD[1]} ||||| {SECOND} |||||", "summary": f"– {GIST}"}  # fmt: skip
WCEP = {
    "id": 70100, "date": "2031-03-04", "summary": GIST, "category": "Disasters", "reference_urls": ["https://example.org/a"],
    "articles": [
        {"title": "Flood", "text": FIRST, "time": "2031-03-03T22:00:00", "url": "https://example.org/a", "origin": "WCEP"},
        {"title": "Gone", "text": "", "time": None, "url": "https://example.org/c", "origin": "CommonCrawl"},
        {"title": "Gym", "text": SECOND, "time": None, "url": "https://example.org/b", "origin": "CommonCrawl"},
    ],
}  # fmt: skip
CNN = {
    "article": SECOND,
    "highlights": "A flood hit Eastwick .\nThe bridge is shut .",
    "id": "0f3a",
}
SHAPES = {
    "multi-news": (MULTI_NEWS, "1", [FIRST, SECOND], GIST),
    "multi-news, loaded": (MULTI_NEWS | {"document": f"{FIRST} |||||  ||||| {SECOND}"}, "1", [FIRST, SECOND], GIST),
    "multi-news, preprocessed": ({"document": f"{FIRST} story_separator_special_tag {SECOND}", "summary": GIST}, "1", [FIRST, SECOND], GIST),
    "cnn": (CNN, "0f3a", [SECOND], CNN["highlights"]),
    "cnn, tagged": (CNN | {"highlights": "<s> A flood hit Eastwick . </s> <s> The bridge is shut . </s>"}, "0f3a", [SECOND], CNN["highlights"]),
    "wcep": (WCEP, "70100", [FIRST, SECOND], GIST),
    "wcep-10": ({"document": [FIRST, SECOND], "summary": GIST}, "1", [FIRST, SECOND], GIST),
    "wcep-10, joined": ({"document": f"{FIRST} </s> {SECOND}", "summary": GIST}, "1", [FIRST, SECOND], GIST),
}  # fmt: skip


@pytest.mark.parametrize("shape", SHAPES)
def test_every_way_of_holding_the_rows_gives_the_same_clusters(shape, save, tmp_path):
    from datasets import Dataset

    row, name, texts, reference = SHAPES[shape]
    wanted = list(nutgraf.read_clusters([row, row]))
    assert (wanted[0].id, wanted[0].references) == (name, (reference,))
    assert [document.text for document in wanted[0].documents] == texts
    dataset, frame = Dataset.from_list([row, row]), pandas.DataFrame([row, row])
    dataset.to_csv(tmp_path / "datasets.csv")  # lists as NumPy prints them, with no commas
    for source in (
        save("a.jsonl", json_lines([row, row])),
        save("a.jsonl.gz", gzip.compress(json_lines([row, row]).encode())),
        save("a.json", json.dumps([row, row], indent=1)),
        save("pandas.csv", frame.to_csv()),
        save("excel.csv", "Test split\r\n" + frame.to_csv(sep=";", index=False), "utf-8-sig"),
        save("a.tsv", frame.to_csv(sep="\t", index=False), "utf-16"),
        tmp_path / "datasets.csv",
        dataset,
        dataset[:2],
        dataset.to_pandas(),
        frame,
    ):
        assert list(nutgraf.read_clusters(source)) == wanted


def test_wcep_keeps_titles_times_and_links(save):
    cell = "[{'title': 'Flood', 'text': 'Rain fell.', 'time': datetime.datetime(2031, 3, 3, 22, 0), 'url': 'https://example.org/a'}]"
    for source in ([WCEP], save("a.csv", f'summary,articles\n{GIST},"{cell}"\n')):
        first = next(nutgraf.read_clusters(source)).documents[0]
        assert (first.title, first.url) == ("Flood", "https://example.org/a")
        assert first.published.isoformat() == "2031-03-03T22:00:00+00:00"


@given(st.lists(st.text("a '\"\\[]{},\n", min_size=1).map("x{}x".format), min_size=1, max_size=4))
def test_a_list_in_a_cell_keeps_its_texts_apart(save, texts):
    import numpy as np

    for cell in (texts, np.array(texts, dtype=object), json.dumps(texts)):
        path = save("a.csv", pandas.DataFrame([{"document": cell, "summary": GIST}]).to_csv())
        assert [d.text for d in next(nutgraf.read_clusters(path)).documents] == texts


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv"])
def test_batch_then_evaluate(run, save, tmp_path, name):
    rows = [MULTI_NEWS, MULTI_NEWS]
    path = save(name, pandas.DataFrame(rows).to_csv() if "csv" in name else json_lines(rows))
    run("batch", path, "-o", out := tmp_path / "out.jsonl")
    first = records_in(out.read_text(encoding="utf-8"))[0]
    assert {sentence["document"] for sentence in first["sentences"]} == {"0", "1"}
    assert "|" not in first["summary"] and "NEWLINE" not in first["summary"]
    result = run("evaluate", path, out, "--format", "json")
    assert not result.err
    assert json.loads(result.out)["rouge-1"]["recall"] > 0.5


def test_batch_still_takes_an_export_with_summaries_for_documents(run, save):
    path = save("a.jsonl", json_lines([{"title": "Flood", "article": FIRST, "summary": GIST}]))
    assert records_in(run("batch", path).out)[0]["sentences"][0]["title"] == "Flood"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "story,gist\nRain fell.,Rain.\n", "header row"),
        ("a.csv", "document,summary\nRain fell, hard.,Rain.\n", "line 2 has 3 cells"),
        ("a.csv", 'document,summary\n"Rain fell.,Rain.\n', "quoting"),
        ("a.csv", "articles,summary\n\"[{'text': open('x')}]\",Rain.\n", "cannot be read"),
        ("a.jsonl", '{"story": "Rain fell."}\n', "it has story"),
        ("a.jsonl", '{"articles": [7], "summary": "Rain."}\n', "must be a text"),
        ("a.parquet", "PAR1\0", "Parquet"),
        ("a.xlsx", "PK\3\4", "Excel (XLSX) files; save it as CSV"),
        ("a.zip", "PK\3\4", "ZIP archives"),
    ],
    ids=range(9),
)
def test_a_file_that_is_no_corpus(run, save, name, content, cause):
    assert run("compare", save(name, content)).refused(name, cause)


def test_rows_that_are_no_corpus():
    with pytest.raises(OptionError, match=r'dataset\["test"\]'):
        nutgraf.compare({"train": [CNN], "test": [CNN]})
    with pytest.raises(InputError, match="row 2: no text in 'article'"):
        list(nutgraf.read_clusters(pandas.DataFrame([CNN, {"highlights": GIST}])))
