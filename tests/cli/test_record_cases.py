"""The small cases of mail, feeds, subtitles, JSON, tables and sentences, through the command."""

import json

import pytest
from support import CASES

FILES = CASES / "files"
EXPECTED = json.loads((FILES / "expected-records.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["args"][1])
def test_case(run, monkeypatch, case):
    monkeypatch.chdir(FILES)
    result = run(*case["args"])
    assert result.status == case.get("status", 0), result.err
    assert [text for text in case["must"] if text not in result.out] == []
    assert [text for text in case["must_not"] if text in result.out] == []
