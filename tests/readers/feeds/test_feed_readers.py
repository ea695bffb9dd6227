"""The JSON of Miniflux and of the Google Reader API."""

import json

import pytest

import nutgraf


@pytest.mark.parametrize("published", [1938834000, 1938834000.0, "1938834000"])
def test_a_unix_time_however_it_is_written(save, published):
    item = {
        "id": "1",
        "title": "Tunnel shut",
        "published": published,
        "origin": {"streamId": "feed/1", "title": "Coast Wire"},
    }
    (document,) = nutgraf.read(save("a.json", json.dumps({"id": "list", "items": [item]})))
    assert document.published.isoformat() == "2031-06-10T05:00:00+00:00"


@pytest.mark.parametrize("page", [{"total": 0, "entries": []}, {"id": "list", "items": []}])
def test_a_page_with_nothing_unread_is_an_empty_feed(save, page):
    with pytest.raises(nutgraf.InputError, match="the feed has no entries"):
        nutgraf.read(save("a.json", json.dumps(page)))
