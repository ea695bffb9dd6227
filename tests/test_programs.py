"""nutgraf as a part of someone's program: inputs, rows, and one analysis for many requests."""

import dataclasses
import datetime
import gc
import io
import json
import weakref
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pandas
import pytest
from support import FLOOD, json_lines, records_in

import nutgraf
from nutgraf import NutgrafWarning, OptionError

A, B = " ".join(FLOOD[:3]), " ".join(FLOOD[3:])


@pytest.mark.parametrize(
    "make",
    [
        lambda: {"a": A, "b": B},
        lambda: pandas.Series([A, B], index=["a", "b"]),
        lambda: iter([{"id": "a", "text": A}, {"doc_id": "b", "body": B}]),
        lambda: {"a": {"text": A}, "b": io.StringIO(B)},
        lambda: pandas.DataFrame({"id": ["a", "b"], "text": [A, B], "title": ["Flood", None]}).to_dict("records"),
    ],
)  # fmt: skip
def test_texts_as_programs_hold_them(make):
    found = [(s.document, s.text) for s in nutgraf.summarize(make()).sentences]
    assert found == list(zip("aaabbb", FLOOD, strict=True))


def test_an_open_file_and_a_lone_record_are_one_document(save):
    with save("a.txt", f"\ufeff{A}\n{B}").open(encoding="utf-8") as file:
        assert {s.document for s in nutgraf.summarize(file).sentences} == {file.name}
    assert (
        nutgraf.summarize({"id": "x", "title": "Flood", "text": A}).text.splitlines() == FLOOD[:3]
    )


def test_a_missing_text_is_skipped_with_a_warning():
    with pytest.warns(NutgrafWarning, match="missing"):
        assert nutgraf.summarize(pandas.Series([A, None, B])).text.splitlines() == FLOOD


@pytest.mark.parametrize(
    ("value", "advice"),
    [
        (pandas.DataFrame({"text": [A]}), r'frame\["text"\]'),
        ({"text": [A, B]}, "list of texts"),
        (io.BytesIO(A.encode()), "nutgraf.read"),
        ([1, 2], "not int"),
    ],
)
def test_what_cannot_be_taken_as_meant_is_refused(value, advice):
    with pytest.raises(OptionError, match=advice):
        nutgraf.summarize(value)


def test_a_sentence_carries_its_documents_details():
    record = {"text": A, "title": "Flood", "published": "2031-03-03T21:30:00+02:00", "source": "Coast Wire", "url": "https://example.org/a"}  # fmt: skip
    summary = nutgraf.summarize([record])
    assert summary.sentences[0].date == datetime.date(2031, 3, 3)
    written = json.loads(json.dumps(summary.to_dict()))["sentences"][0]
    assert written.items() >= (record | {"text": FLOOD[0], "date": "2031-03-03"}).items()


def test_a_bad_row_does_not_stop_the_others():
    rows = pandas.Series([A, None, " ", b"bytes", "word " * 99, B], index=list("uvwxyz"))
    with pytest.warns(NutgrafWarning) as warnings:
        summaries = list(nutgraf.summarize_each(rows, characters=70))
    assert [(s.id, bool(s.text), bool(s.sentences or s.warnings)) for s in summaries] == [
        (name, name in "uz", True) for name in "uvwxyz"
    ]
    assert len(warnings) == 4


def test_rows_are_read_as_needed_and_a_wrong_call_fails_at_once():
    numbers = count()
    assert len(list(islice(nutgraf.summarize_each(A for _ in numbers), 3))) == next(numbers)
    with pytest.raises(OptionError):
        nutgraf.summarize_each([A], words=-1)


def test_rows_in_groups_get_the_summaries_and_warnings_that_they_get_alone():
    texts = [" ".join(FLOOD[at % 4 :: 1 + at % 3]) if at % 7 else " " for at in range(1, 41)]
    summaries = nutgraf.summarize_each(texts, words=25)
    for at, text in enumerate(texts):
        if text.strip():
            assert next(summaries) == dataclasses.replace(
                nutgraf.summarize({str(at): text}, words=25), id=str(at)
            )
        else:
            with pytest.warns(NutgrafWarning, match=f"row {at}: no text"):
                assert not next(summaries).text
    assert next(summaries, None) is None


@pytest.mark.filterwarnings("ignore::nutgraf.NutgrafWarning")
@pytest.mark.parametrize("row", [None, A], ids=["none", "text"])
def test_endless_rows_are_read_one_at_a_time(row):
    read = []
    summaries = nutgraf.summarize_each((read.append(row) or row for _ in count()), language="en")
    assert [len(read) for _ in islice(summaries, 5)] == [1, 2, 3, 4, 5]


def test_an_error_comes_after_the_summaries_of_the_rows_before_it():
    def rows():
        yield from [A] * 10
        raise OSError("the disk is gone")

    class Fussy:
        def weigh(self, corpus):
            return corpus.totals() if corpus.cluster.documents[0].text == A else None

    for summaries, error in [
        (nutgraf.summarize_each(rows()), OSError),
        (nutgraf.summarize_each([A] * 10 + [B, A], weights=Fussy()), OptionError),
    ]:
        assert all(next(summaries).text for _ in range(10))
        with pytest.raises(error):
            next(summaries)


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_batch_summarizes_each_row_and_keeps_its_id(run, save, name):
    rows = [{"id": "a", "body": A}, {"id": "empty", "body": ""}, {"id": "007", "body": B}]
    content = pandas.DataFrame(rows).to_csv(index=False) if "csv" in name else json_lines(rows)
    result = run("batch", save(name, content), "--sentences", 1)
    records = records_in(result.out)
    assert [(r["id"], "error" in r) for r in records] == [
        ("a", False),
        ("empty", True),
        ("007", False),
    ]
    assert records[0]["summary"] == FLOOD[0]
    assert (records[2]["sentences"][0]["document"], result.status) == ("007", 1)


def test_one_analysis_serves_any_requests_from_any_thread(ferry):
    requests = [
        {"words": words, "style": style, "query": query, "already_read": read}
        for words in (30, 90)
        for style in ("brief", "coverage")
        for query in (None, "Who ordered an inquiry?")
        for read in ((), ferry.documents[:1])
    ] * 2
    analysis = nutgraf.analyze(ferry)
    with ThreadPoolExecutor(4) as threads:
        shared = list(threads.map(lambda options: nutgraf.summarize(analysis, **options), requests))
    assert shared == [nutgraf.summarize(ferry, **options) for options in requests]
    with pytest.raises(OptionError, match="analyze"):
        nutgraf.summarize(analysis, language="de")


def test_a_table_of_short_answers_under_names_of_its_own(run, save):
    path = save("a.csv", "review_id,stars,answer\n11,3,Parking is dear.\n12,4,The food is cold.\n")
    found = [(r["id"], r["summary"]) for r in records_in(run("batch", path).out)]
    assert found == [("11", "Parking is dear."), ("12", "The food is cold.")]
    with path.open() as file, pytest.raises(OptionError, match=r"nutgraf\.read"):
        nutgraf.summarize(file)


@pytest.mark.parametrize("style", ["brief", "coverage", "passages"])
def test_an_analysis_is_freed_without_the_garbage_collector(ferry, style):
    """Or a long batch would hold many at once."""
    gc.disable()
    try:
        analysis = nutgraf.analyze(ferry)
        summary = nutgraf.summarize(analysis, style=style, query="Who owns the ferry?")
        left = weakref.ref(analysis)
        del analysis
        assert left() is None
        assert summary.to_dict(explain=True)["sentences"]
    finally:
        gc.enable()
