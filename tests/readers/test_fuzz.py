"""Our own parsers and text rules give a sound result or a clear refusal, whatever they are fed."""

import json
import warnings
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CASES, DATA, FERRY, FLOOD, assert_traceable

import nutgraf
from nutgraf import Document, InputError, OptionError
from nutgraf.readers.datasets.citance_files import read_citances
from nutgraf.readers.records.clusters import to_cluster
from nutgraf.readers.source import ReadOptions
from nutgraf.selectors import SELECTORS
from nutgraf.text.languages import get_language
from nutgraf.text.sentences import split_paragraphs
from nutgraf.weights import WEIGHTS

PIECES = [
    *FLOOD,
    *". ? ! \" “ ” ' `` ( ) [ ] , ; - -- … 。 । U.S. Dr. 3. 4,000 [1-3] (AP) İ ı ß ² 洪水 น้ำ".split(),
    *["He said", "Vale et al.", "(Vale, 2020)", "killed 12", "Ines Vale", "Abstract", "References"],
    *[" ", " ", " ", "\n", "\n\n", "\r", "\t", "\x00", "\x1c", "\xa0", "\u0301", "\u2028", "\ud800"],
]  # fmt: skip
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)
LANGUAGE = st.sampled_from(["en", "en", "tr", "de", "zh", "th", "ar"])
KEYS = "id text title date sections heading documents budget query language citances source".split()
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(PIECES),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=12,
)
SAMPLES = {
    ".md": (DATA / "paper/citing/adler-2029.md").read_bytes(),
    ".txt": (DATA / "paper/citing/kimura-2030.txt").read_bytes(),
    ".xml": (DATA / "paper/citing/sousa-2030.xml").read_bytes(),
    ".html": (CASES / "page.html").read_bytes(),
    ".pdf": (CASES / "report.pdf").read_bytes(),
    ".csv": f'id,date,text\n1,14/03/2031,"{FLOOD[0]}"\n2,2031-03-15,{FLOOD[1]}\n'.encode(),
    ".json": json.dumps([{"text": FLOOD[0], "date": "2031-03-14"}, FLOOD[1]]).encode(),
    ".sgml": f"<DOC><DOCNO>APW20310314.1</DOCNO><TEXT><P>{FLOOD[0]}</P></TEXT></DOC>".encode(),
    ".eml": f"Subject: Rain\nDate: 14 Mar 2031 08:00\nContent-Type: text/html\n\n{FLOOD[0]}".encode(),
    ".rss": f"<rss><channel><item><description>{FLOOD[0]}</description></item></channel></rss>".encode(),
}
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 30), st.sampled_from(PIECES)), max_size=4
)


@given(TEXT, LANGUAGE)
def test_sentences_are_in_order_and_trimmed(text, code):
    previous = 0
    for paragraph in split_paragraphs(text, get_language(code)):
        for start, end in paragraph:
            assert previous <= start < end <= len(text)
            assert text[start:end] == text[start:end].strip()
            previous = end


@given(
    st.lists(TEXT, min_size=1, max_size=3),
    st.sampled_from([name for name in WEIGHTS.rows if name != "oracle"]) | st.just("learned"),
    st.sampled_from(list(SELECTORS.rows)) | st.just("occams-plus"),
    st.fixed_dictionaries(
        {"words": st.integers(1, 60), "language": st.none() | LANGUAGE},
        optional={"query": TEXT, "already_read": TEXT, "one_per_line": st.booleans()},
    ),
)
def test_any_text_gives_a_traceable_summary(texts, weights, selector, options):
    documents = [Document(str(i), text, date=f"2031-03-0{i + 1}") for i, text in enumerate(texts)]
    with suppress(InputError):
        summary = nutgraf.summarize(documents, weights=weights, selector=selector, **options)
        assert_traceable(summary, documents)
        assert summary.sentences or "already_read" in options


@given(JSON, st.dictionaries(st.sampled_from(KEYS), JSON, max_size=2))
def test_any_json_is_a_cluster_or_refused(document, fields):
    with suppress(InputError):
        summary = nutgraf.summarize(to_cluster({"documents": [FLOOD[0], document]} | fields, "1"))
        assert summary.words <= summary.budget


@given(st.sampled_from(list(SELECTORS.rows)), st.text("rankpol=,:-.01e ", max_size=12))
def test_any_spec_is_a_method_or_refused(name, settings):
    with suppress(OptionError):
        method = SELECTORS.parse(f"{name}:{settings}")
        assert SELECTORS.parse(SELECTORS.spell(method)) == method


@pytest.fixture(scope="module")
def target():
    return nutgraf.read(DATA / "paper/levees.md", FERRY)[0]


@pytest.mark.parametrize("suffix", SAMPLES)
@given(edits=EDITS)
def test_a_damaged_file_is_read_or_refused(tmp_path, target, suffix, edits):
    data, path = SAMPLES[suffix], tmp_path / f"a{suffix}"
    for place, cut, piece in edits:
        at = int(place * len(data))
        data = data[:at] + piece.encode(errors="surrogatepass") + data[at + cut :]
    path.write_bytes(data)
    with warnings.catch_warnings(action="ignore"), suppress(InputError):
        documents = nutgraf.read(path)
        for citance in nutgraf.find_citances(target, documents[0]).citances:
            assert documents[0].text.startswith(citance.text, citance.offset)
        assert_traceable(nutgraf.summarize(documents), documents)
        assert all(citance.text for citance in read_citances(str(path), ReadOptions()))
