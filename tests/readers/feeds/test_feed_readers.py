"""The JSON of Miniflux and of the Google Reader API."""

import json

import pytest
from support import CASES

import nutgraf

MINIFLUX = json.loads((CASES / "varied/reader-entries.json").read_text(encoding="utf-8"))
GOOGLE = json.loads((CASES / "varied/reader-starred.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "value",
    [MINIFLUX, MINIFLUX["entries"], MINIFLUX["entries"][0], GOOGLE, GOOGLE["items"]],
)
def test_an_entry_keeps_its_outlet_link_and_time(save, value):
    entry = nutgraf.read(save("a.json", json.dumps(value)))[0]
    assert (entry.source, entry.url) == ("Coast Wire", "https://coastwire.example/a/1")
    assert entry.title == "Harbour tunnel shut after lorry fire"
    assert entry.text.startswith("The harbour tunnel in Port Alder")
    assert entry.published.date().isoformat() == "2031-06-10"


def test_the_longer_of_an_items_two_texts_is_read(save):
    item = GOOGLE["items"][0] | {
        "summary": {"content": "Shut."},
        "content": {"content": "<p>It is shut &amp; dark.</p>"},
    }
    assert nutgraf.read(save("a.json", json.dumps([item])))[0].text == "It is shut & dark."


@pytest.mark.filterwarnings("ignore::nutgraf.NutgrafWarning")
@pytest.mark.parametrize("odd", [None, 7, "", [], [7], {}, {"content": None}, "javascript:a()"])
def test_an_odd_field_costs_no_other_entry(save, odd):
    for first, second in (MINIFLUX["entries"], GOOGLE["items"]):
        for key in first.keys() - {"feed", "origin"}:
            entries = nutgraf.read(save("a.json", json.dumps([first | {key: odd}, second])))
            assert entries[-1].source == "Valley Post"
