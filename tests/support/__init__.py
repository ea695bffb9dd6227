"""Paths, texts and builders that several test files use. All texts are fiction."""

import json
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array

from nutgraf import Cluster, Corpus, Document, Problem, read
from nutgraf.errors import collecting_warnings

ROOT = Path(__file__).parents[2]
DATA, CASES, SHARED = ROOT / "data", ROOT / "tests" / "cases", ROOT.parent / "shared"
CLUSTERS, FERRY = DATA / "clusters.jsonl", DATA / "news" / "ferry"
COMMAND = [sys.executable, "-m", "nutgraf"]
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the real corpora are absent")

FLOOD = [
    "The Marlow River flooded the town of Eastwick on Monday night.",
    "Crews closed the Eastwick bridge after the river flood cracked a pier.",
    "The flood forced four hundred residents of the town into a school gym.",
    "Engineers will inspect the bridge when the river falls.",
    "The town council promised flood grants for damaged shops.",
    "A bakery near the river gave free bread to residents.",
]
ARABIC = [
    {"id": "a", "source": "أخبار الساحل", "date": "2031-03-04", "title": "فيضان النهر يغلق جسر البلدة", "text": "أغلق فيضان النهر جسر البلدة القديم مساء يوم الاثنين. ونقلت فرق الإنقاذ السكان إلى قاعة المدرسة."},
    {"id": "b", "title": "نادي الميناء يفوز بكأس الشتاء", "text": "فاز نادي الميناء بكأس الشتاء لكرة القدم. وسجل المهاجم الشاب هدفين في الشوط الثاني."},
]  # fmt: skip

MARKUP = '<img src=x onerror="alert(1)"></script> **bold** [link](http://example.com) &amp;'
ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b\u202e"
SENTENCE = f"The river {MARKUP} rose {ESCAPES} 4 metres."


def corpus_of(*texts, **fields):
    return Corpus(Cluster(tuple(Document(str(i), t) for i, t in enumerate(texts)), **fields))


def term(corpus, text):
    """The column of a word or a bigram."""
    columns = corpus.count_terms([text]).indices
    assert len(columns) >= len(text.split()), f"the corpus lacks {text!r}"
    return int(columns.max())


@contextmanager
def by_beam_search():
    """occams-plus would try every selection of a small problem, and leave its search untested."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("nutgraf.selectors.exhaustive._MOST_ROWS", 0)
        yield


def problem_of(rows, weights=None, costs=None, budget=1):
    counts = csr_array(np.array(rows, dtype=float))
    weights = np.ones(counts.shape[1]) if weights is None else np.array(weights, dtype=float)
    return Problem(counts, weights, np.array(costs or [1] * len(rows)), budget)


def texts_in(path, **options):
    return [document.text for document in read(path, **options)]


def running_text(document):
    """Without the notes and captions that a reader keeps at the end."""
    apart = [s.start for s in document.sections if s.heading in ("Set apart", "Footnotes")]
    return document.text[: min(apart, default=None)].strip()


def read_with_warnings(path):
    with collecting_warnings() as warnings:
        return read(path), warnings


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def records_in(text):
    return [json.loads(line) for line in text.splitlines()]


def assert_traceable(summary, documents):
    """The promises that hold for every summary."""
    by_id = {document.id: document for document in documents}
    chosen = [sentence.text for sentence in summary.sentences]
    assert len(set(chosen)) == len(chosen)
    used = summary.words if summary.unit == "words" else len(chosen)
    assert used <= summary.budget
    for sentence in summary.sentences:
        source = getattr(by_id[sentence.document], sentence.field)[sentence.start : sentence.end]
        assert " ".join(source.split()) == sentence.text
