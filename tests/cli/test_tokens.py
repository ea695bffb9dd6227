"""The token in an address goes to its server, and nowhere else."""

import json
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest
from support import FLOOD, ROOT
from support.feed_writers import private_feed, rss
from support.services import DOI
from support.serving import website

import nutgraf
from nutgraf.core.privacy import without_secrets
from nutgraf.readers.files import read_one
from nutgraf.readers.source import ReadOptions

TOKEN = "k7Qz93xWm41pLr58"
QUERY = f"?lang=en&token={TOKEN}"
NOW = "2031-03-11"


@pytest.fixture
def site():
    with website() as site:
        yield site


def files_with(token, folder):
    return [p.name for p in folder.rglob("*") if p.is_file() and token.encode() in p.read_bytes()]


@pytest.mark.parametrize("form", ["text", "markdown", "html", "json"])
def test_a_token_is_in_no_output_error_cache_or_state(run, site, services, save, tmp_path, monkeypatch, form):  # fmt: skip
    item = {"id": "1", "content_text": FLOOD[1], "date_published": "soon"}
    pages = {
        "/feed": private_feed(TOKEN),
        "/feed.json": json.dumps({"version": "https://jsonfeed.org/version/1", "items": [item]}),
        "/page": f"<html><body><article><p>{' '.join(FLOOD[2:5])}</p></article></body></html>",
        "/moved": (302, {"Location": f"/feed{QUERY}"}, ""),
        "/broken": "<rss><channel><item><title>A bakery opens & closes</title></item>",
        "/empty": "",
        "/down": (503, {}, TOKEN),
    }
    site.pages = {path + QUERY: page for path, page in pages.items()}
    addresses = [site.url + path for path in site.pages]
    outlines = "".join(f'<outline type="rss" xmlUrl="{a.replace("&", "&amp;")}"/>' for a in [*addresses, f"no-scheme/feed{QUERY}"])  # fmt: skip
    listed = save("given/feeds.opml", f"<opml><body>{outlines}</body></opml>")
    made = tmp_path / "made"
    made.mkdir()
    monkeypatch.setenv("NUTGRAF_CACHE", str(made))
    monkeypatch.setenv("S2_API_KEY", TOKEN)

    succeeding = [
        ("digest", *addresses, "--state", made / "a.db", "--full-text", "--top", 1),
        ("digest", *addresses, "--state", made / "a.db"),
        ("digest", listed, "--state", made / "b.db", "-o", made / "digest"),
        ("summarize", *addresses[:3], "--show-sources", "--explain", "--words", 300),
        ("review", *addresses[:3]),
        ("paper", addresses[2], "--cited-by", addresses[0], "--cited-by", addresses[-1]),
        ("paper", DOI),
    ]
    failing = [
        ("digest", addresses[-1]),
        ("summarize", addresses[0], addresses[1], "--words", 1),
        ("summarize", addresses[0].removeprefix("http://")),
        ("paper", addresses[0]),
        ("compare", addresses[0]),
    ]
    results = [run(*call, "--format", form) for call in succeeding + failing]
    assert [bool(r.status) for r in results] == [False] * len(succeeding) + [True] * len(failing)
    results += [run("batch", addresses[0]), run("evaluate", *addresses[:2]), run("methods", addresses[0])]  # fmt: skip
    assert [result for result in results if TOKEN in result.out + result.err] == []
    assert files_with(TOKEN, made) == []
    assert f"/feed{QUERY}" in site.asked
    assert f"{site.url}/down?[" in results[0].err


def test_python_gets_no_token_either(site):
    site.pages[f"/feed{QUERY}"] = private_feed(TOKEN)
    documents = nutgraf.read(f"{site.url}/feed{QUERY}")
    assert TOKEN not in str([vars(document) for document in documents])
    assert [d.url and d.url.removeprefix(site.url) for d in documents] == [
        None,
        "/chess?id=3&lang=en",
        "/feed#comet",
        "/cheese",
        "/library?id=9",
        None,
    ]
    with pytest.raises(nutgraf.InputError, match="404") as failure:
        nutgraf.read(f"{site.url}/gone{QUERY}")
    assert TOKEN not in str(failure.value)


@pytest.mark.parametrize(
    ("query", "link", "kept"),
    [
        ("lang=en", "id=7&lang=en", "id=7&lang=en"),
        ("section=technology&page=12", "section=technology&page=12&id=7", "section=technology&page=12&id=7"),
        ("api_key=abc", "id=7&api_key=abc", "id=7"),
        ("api_key=7", "id=7", "id=7"),
        (f"u={TOKEN}", f"id=7&reader={TOKEN}", "id=7"),
        (TOKEN, f"{TOKEN}&id=7", "id=7"),
        ("auth=a%2Bb%2Fc9d8e7", "id=7&next=%2Fa%3Fauth%3Da%2Bb%2Fc9d8e7", "id=7"),
    ],
)  # fmt: skip
def test_a_link_loses_a_token_and_nothing_else(site, query, link, kept):
    site.pages[f"/feed?{query}"] = rss({"description": FLOOD[0], "link": f"/a?{link}"})
    (item,) = nutgraf.read(f"{site.url}/feed?{query}")
    assert item.url == item.id == f"{site.url}/a?{kept}"


def test_a_word_that_is_also_a_key_stays_in_the_text(site):
    site.pages["/feed?key=flooded"] = rss({"description": FLOOD[0]})
    assert nutgraf.read(f"{site.url}/feed?key=flooded")[0].text == FLOOD[0]


def test_feeds_that_differ_only_in_their_query_have_different_lasting_ids(site):
    site.pages = {f"/feed?token={n}": rss({"description": FLOOD[0]}) for n in ("one", "two")}
    first, second = (nutgraf.read(site.url + path)[0].id for path in site.pages)
    assert first != second
    assert nutgraf.read(f"{site.url}/feed?token=one")[0].id == first


def test_a_listed_feed_that_fails_is_known_by_its_title(run, site, save):
    listed = save("a.opml", f'<opml><body><outline type="rss" text="Lock gates" xmlUrl="{site.url}/videos?channel=7"/></body></opml>')  # fmt: skip
    assert "404 Not Found (Lock gates)" in run("digest", listed).err


def test_a_listed_feeds_title_may_be_its_address_with_a_password(site, save):
    address = site.url.replace("://", f"://ann:{TOKEN}@") + "/videos"
    outline = f'<outline type="rss" text="{address}" xmlUrl="{address}?channel=7"/>'
    listed = save("a.opml", f"<opml><body>{outline}</body></opml>")
    with pytest.warns(UserWarning, match="404 Not Found$"), pytest.raises(nutgraf.InputError):
        nutgraf.read(listed)


@pytest.mark.parametrize(
    "message",
    ["https://h.example/f?q=two words&token={}: gone", "see (https://h.example/f?{}), or", "h.example/f?t={} and 2 more"],
)  # fmt: skip
def test_a_message_keeps_all_but_the_query(message):
    hidden = without_secrets(message.format(TOKEN))
    assert hidden.startswith(message.partition("?")[0] + "?[")
    assert hidden.endswith("]" + message.partition("{}")[2])
    assert TOKEN not in hidden
    assert without_secrets(hidden) == hidden


def test_a_new_state_is_for_its_owner_alone(tmp_path):
    nutgraf.digest(FLOOD, state=tmp_path / "a.db")
    assert stat.S_IMODE((tmp_path / "a.db").stat().st_mode) == 0o600


def rows(state, query):
    with closing(sqlite3.connect(state)) as database:
        return database.execute(query).fetchall()


def test_a_state_of_format_1_keeps_its_stories_and_loses_its_token(tmp_path):
    """nutgraf 0.3 wrote the file, from `private_feed` and a page, each fetched with the token."""
    state = shutil.copyfile(ROOT / "tests/released/state-1-token.db", tmp_path / "state.db")
    stories = rows(state, "SELECT * FROM stories")
    facts = "SELECT story, time, vector, json_extract(json, '$.title') FROM articles JOIN texts USING (fingerprint)"  # fmt: skip
    articles = rows(state, facts)
    ids = [id for (id,) in rows(state, "SELECT json_extract(json, '$.id') FROM texts")]
    address = next(id for id in ids if f"/feed{QUERY}#" in id).partition("#")[0]

    def feed(homes):
        # The server that 0.3 asked is gone, so its answer is given as bytes.
        return read_one(address, ReadOptions(), private_feed(TOKEN, homes)).documents

    nutgraf.digest(feed(300), state=state, now=NOW, preview=True)
    assert files_with(TOKEN, tmp_path) == ["state.db"]

    told = nutgraf.digest(feed(300), state=state, now=NOW)
    assert [story.status for story in told] == ["unchanged"] * 6
    assert files_with(TOKEN, tmp_path) == []
    assert sorted(rows(state, "SELECT * FROM stories")) == sorted(stories)
    assert sorted(rows(state, facts), key=str) == sorted(articles, key=str)
    assert rows(state, "PRAGMA integrity_check") == [("ok",)]

    edited = feed(900)[0]
    story = nutgraf.digest([edited], state=state, now=NOW)[0]
    earlier, later = story.changes[0]
    assert ("300" in earlier.text, "900" in later.text) == (True, True)
    assert earlier.document.partition("~")[0] == edited.id
