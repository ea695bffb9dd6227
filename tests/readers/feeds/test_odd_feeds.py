"""Whatever one feed holds, or whatever comes in its place, the digest of the others goes on."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, FLOOD, texts_in
from support.feed_writers import rss
from support.serving import website

import nutgraf
from nutgraf.errors import collecting_warnings
from nutgraf.readers.files import read_leniently
from nutgraf.readers.source import ReadOptions

VARIED = CASES / "varied"
CHESS = "Ines Varkey won the national chess championship on Sunday."
CHECK = (VARIED / "blocked/coastwire.xml").read_text()
PARKED = "<html><body><h1>post.example</h1><p>This domain is for sale. Make an offer today, and it can be yours by the end of the week.</p></body></html>"
NAMESPACES = 'xmlns:georss="http://www.georss.org/georss" xmlns:gml="http://www.opengis.net/gml" xmlns:media="http://search.yahoo.com/mrss/" xmlns:dc="http://purl.org/dc/elements/1.1/"'


def feed_with(item):
    return f"<rss {NAMESPACES}><channel><title>Wire</title><item>{item}</item><item><description>{CHESS}</description></item></channel></rss>"


@pytest.fixture
def site():
    with website() as site:
        yield site


@pytest.fixture
def good(save):
    return save("good.rss", rss({"description": FLOOD[0]}))


def test_the_emoji_case(run):
    result = run("digest", VARIED / "emoji.xml")
    assert "regatta 🏆 for the first time in forty years" in result.out
    assert "Sundays" in result.out
    assert (result.status, result.err) == (0, "")


def test_the_blocked_case(run):
    result = run("digest", VARIED / "blocked")
    assert "Fennick Dairy" in result.out
    assert "security of your connection" not in result.out
    assert "coastwire.xml: not a feed" in result.err


@pytest.mark.filterwarnings("error::nutgraf.NutgrafWarning")
@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("&#55357;&#56832;", "😀"),
        ("&#xD83D;&#xde00;", "😀"),
        ("&amp;#55357;&amp;#56832;", "😀"),
        ("<![CDATA[<b>&#55357;&#56832;</b>]]>", "😀"),
        ("&#128512;", "😀"),
        ("&#55357;", "\ufffd"),
        ("&#1114112;", "\ufffd"),
        (f"&#{'9' * 5000};", "\ufffd"),
        ("a&#11;b", "a b"),
        ("a\x0cb", "a b"),
    ],
    ids=range(10),
)
def test_a_reference_is_read_as_its_writer_meant_it(save, written, read):
    item = f"<title>Won {written} today</title><description>Won {written} today.</description>"
    first, _ = nutgraf.read(save("a.rss", feed_with(item)))
    assert (first.title, first.text) == (f"Won {read} today", f"Won {read} today.")


def test_half_a_character_in_a_json_feed(save):
    items = [{"content_html": "<p>Won \ud83d <a>and</a> &#55357;&#56832; today.</p>"}]
    feed = json.dumps({"version": "https://jsonfeed.org/version/1", "items": items})
    assert texts_in(save("a.json", feed)) == ["Won \ufffd and 😀 today."]


@pytest.mark.parametrize(
    "element", ["<gml:pos></gml:pos>", "<georss:where><gml:posList/></georss:where>", "<rights>a<width/></rights>"]
)  # fmt: skip
def test_an_element_that_we_do_not_use_costs_no_item(save, element):
    item = f"{element}<description>{FLOOD[0]}</description><dc:date>2031-03-04</dc:date>"
    first, second = nutgraf.read(save("a.rss", feed_with(item)))
    assert (first.text, str(first.date), second.text) == (FLOOD[0], "2031-03-04", CHESS)


TAGS = """title link description guid pubDate source content summary id item entry author image width
    height rights language enclosure dc:date media:content media:description georss:point
    georss:where gml:pos gml:posList title_detail summary_detail links a p"""
ATTRIBUTES = ["", ' href="http://["', ' type="xhtml"', ' mode="base64"', ' srsDimension="x"', ' xml:base="//["', ' isPermaLink="false"', ' url=""']  # fmt: skip
numbers = st.sampled_from([0, 1, 11, 38, 60, 146, 0xD83D, 0xDE00, 0xFFFE, 0x110000, 10**30]) | st.integers(0, 0x120000)  # fmt: skip
references = st.builds(str.format, st.sampled_from(["&#{};", "&#x{:x};", "&amp;#{};", "&#{}"]), numbers)  # fmt: skip
scraps = st.sampled_from(["", "1 2", "Crews won.", "&nbsp;", "&nope;", "&", "<", "]]>", "<![CDATA[", "<![x[", "<!--", "0001-01-01T00:00+14:00", "http://["])  # fmt: skip
markup = st.recursive(
    references | scraps,
    lambda inner: st.builds(
        lambda tag, attribute, parts: f"<{tag}{attribute}>{''.join(parts)}</{tag}>",
        st.sampled_from(TAGS.split()),
        st.sampled_from(ATTRIBUTES),
        st.lists(inner, max_size=3),
    ),
    max_leaves=8,
)


@settings(max_examples=5 * settings.default.max_examples)
@given(st.lists(markup, max_size=3), st.lists(references, max_size=3))
def test_any_feed_gives_items_or_one_warning(tmp_path_factory, elements, characters):
    path = tmp_path_factory.getbasetemp() / "odd.rss"
    item = f"<description>Won {''.join(characters)} today.</description>{''.join(elements)}"
    path.write_text(feed_with(item), encoding="utf-8")
    with collecting_warnings() as warnings:
        clusters = list(read_leniently([str(path)], ReadOptions()))
    assert clusters or len(warnings) == 1
    for cluster in clusters:
        for item in cluster.documents:
            f"{item.id} {item.title} {item.text} {item.source}".encode()  # no half characters
    if not elements:
        assert [item.text for item in clusters[0].documents][1:] == [CHESS]


def test_even_a_fault_of_ours_costs_only_its_feed(run, save, good, monkeypatch):
    def faulty(body, is_markup):
        return body if body == FLOOD[0] else 1 / 0

    monkeypatch.setattr("nutgraf.readers.feeds.reader.item_text", faulty)
    bad = save("bad.rss", rss({"description": CHESS}))
    for inputs in ([bad, good], [good.parent]):
        result = run("digest", *inputs)
        assert (result.status, FLOOD[0] in result.out) == (0, True)
        assert "bad.rss: cannot be read" in result.err


@pytest.mark.parametrize(("name", "content"), [("a.json", '{"version": "'), ("a.opml", "<opml/>")])
def test_a_broken_json_feed_or_list_is_skipped_too(run, save, good, name, content):
    result = run("digest", save(name, content), good)
    assert (result.status, name in result.err) == (0, True)


def test_a_huge_feed_keeps_its_newest_items_and_stops_no_other(run, save, good, monkeypatch):
    monkeypatch.setattr("nutgraf.core.limits.DIGEST_ARTICLES", 20)
    monkeypatch.setattr("nutgraf.core.limits.CROWDING_FEED_ITEMS", 3)
    days = range(1, 22)
    items = [{"description": f"Notice {n}.", "link": f"https://a.example/{n}", "pubDate": f"2031-03-{n:02}"} for n in days]  # fmt: skip
    huge = save("huge.rss", rss(*items))

    def told(*options):
        result = run("digest", huge, good, "--format", "json", *options)
        ids = {id for story in json.loads(result.out)["stories"] for id in story["documents"]}
        assert any("good.rss" in id for id in ids)
        return {int(id.rpartition("/")[2]) for id in ids if "a.example" in id}, result.err

    kept, said = told()
    assert kept == {19, 20, 21}
    assert "huge.rss: kept the newest 3 of its 21 items" in said
    assert told("--since", "2031-03-10") == (set(range(10, 22)), "")


@pytest.mark.parametrize(
    ("path", "page"),
    [
        ("/feed/", "<html><body><p>Diese Adresse steht zum Verkauf. Machen Sie uns heute noch ein Angebot.</p></body></html>"),
        ("/index.xml", CHECK),
        ("/?feed=rss2", "Error establishing a database connection."),
        ("/feeds/news", '{"message": "You have made too many requests, so try again in an hour."}'),
        ("/latest", CHECK),
        ("/latest", PARKED),
    ],
    ids=range(6),
)  # fmt: skip
def test_what_comes_in_a_feeds_place_is_skipped(run, site, good, path, page):
    site.pages[path] = 302, {"Location": "/lander"}, ""
    site.pages["/lander"] = page
    result = run("digest", site.url + path, good, "--format", "json")
    assert [story["summary"] for story in json.loads(result.out)["stories"]] == [FLOOD[0]]
    assert "came in its place" in result.err


def test_a_list_names_feeds_whatever_their_addresses_look_like(run, site, save, good):
    site.pages["/a"] = f"<html><body><p>{CHESS} She is the youngest to do so.</p></body></html>"
    listed = save(
        "a.opml", f'<opml><body><outline type="rss" xmlUrl="{site.url}/a"/></body></opml>'
    )
    assert CHESS not in run("digest", listed, good).out
    assert CHESS in run("digest", f"{site.url}/a", good).out


def test_an_article_whose_address_looks_like_a_feeds_is_read(site):
    paragraphs = "".join(f"<p>On day {day}, {FLOOD[2].lower()}</p>" for day in range(40))
    site.pages["/science/atom"] = f"<html><body><article>{paragraphs}</article></body></html>"
    assert "On day 39" in nutgraf.read(f"{site.url}/science/atom")[0].text


def test_a_feed_below_a_servers_own_warning_is_read(run, site):
    body = f"<br><b>Warning</b>: a setting is old<br>{feed_with('')}"
    site.pages["/feed"] = 200, {"Content-Type": "text/html"}, body
    assert CHESS in run("digest", f"{site.url}/feed").out


def test_relative_links_start_from_where_a_redirect_ends(site):
    item = {"content_text": CHESS, "url": "chess"}
    site.pages = {
        "/new/feed": rss({"description": CHESS, "link": "chess"}),
        "/new/json": json.dumps({"version": "https://jsonfeed.org/version/1", "items": [item]}),
        "/new/list": '<opml><body><outline type="rss" xmlUrl="feed"/></body></opml>',
    }
    for name in ("feed", "json", "list"):
        site.pages[f"/old/{name}"] = 301, {"Location": f"/new/{name}"}, ""
        assert nutgraf.read(f"{site.url}/old/{name}")[0].url == f"{site.url}/new/chess"
