"""Feeds as ElementTree writes them, and subtitles as webvtt-py and ffmpeg do."""

import datetime

import pytest
from support import CASES, FLOOD, texts_in
from support.feed_writers import atom, rss, subtitles

import nutgraf

FIRST, LINK = FLOOD[0], "https://example.org/flood"
MATHS = "We show that n<k and a<b or c>d, as R&D notes say."


def test_a_less_than_sign_is_text(save):
    assert texts_in(save("a.rss", rss({"description": MATHS}))) == [MATHS]
    assert texts_in(save("a.rss", rss({"description": f"<p>{MATHS}</p>"}))) == [MATHS]
    literal = "Write <p>, then </p> and &amp; in a page."
    assert texts_in(save("a.atom", atom({"summary": literal}))) == [literal]


@pytest.mark.parametrize(
    "teaser",
    [
        f' <a href="{LINK}">Lue lisää &raquo;</a>',
        " [&#8230;]",
        f' <a class="more-link" href="{LINK}">Continue reading <span>The flood that came at night</span></a>',
    ],
    ids=range(3),
)
def test_a_teaser_is_left_out(save, teaser):
    assert texts_in(save("a.rss", rss({"description": f"<p>{FIRST}{teaser}</p>"}))) == [FIRST]


@pytest.mark.parametrize(
    "ending", [" Read more...", "</p><p>The post Flood appeared first on The Post."]
)
def test_an_ending_that_stands_only_once_is_kept_and_is_not_told(save, ending):
    documents = nutgraf.read(save("a.rss", rss({"description": f"<p>{FIRST}{ending}</p>"})))
    assert documents[0].text.startswith(FIRST)
    assert nutgraf.summarize(documents).text == nutgraf.digest(documents)[0].summary.text == FIRST


@pytest.mark.parametrize("text", ["Children should read more.", "Ask Dr. <a href='/'>Vale</a>", "It rained. <a href='/'>Nobody came.</a>"])  # fmt: skip
def test_prose_that_ends_like_a_teaser_stays(save, text):
    plain = text.replace("<a href='/'>", "").replace("</a>", "")
    assert texts_in(save("a.rss", rss({"description": text}))) == [plain]


def test_a_sentence_that_the_feed_cut_shows_it_and_is_not_chosen(save):
    path = save(
        "a.rss",
        rss(
            {
                "description": f"{FIRST} The mayor said the town would not... <a href='/'>Read more</a>"
            }
        ),
    )
    assert texts_in(path) == [f"{FIRST} The mayor said the town would not […]"]
    summary = nutgraf.summarize([*nutgraf.read(path), *FLOOD[1:3]], words=43)
    assert sorted(summary.text.splitlines()) == sorted(FLOOD[:3])


@pytest.mark.parametrize(
    "body",
    [
        '<p><a href="https://example.org/talk">Kommentare</a></p>',
        f'<p>Article URL: <a href="{LINK}">{LINK}</a></p><p>Comments URL: {LINK}/NUMBER</p><p>Points: NUMBER</p><p># Comments: 0</p>',
        "NUMBER Comments",
    ],
    ids=range(3),
)
def test_a_link_boards_entry_is_told_by_its_title(save, body):
    titles = ["Why a<b", "A compiler in one weekend", "Bees can count"]
    entries = [{"title": title, "description": body.replace("NUMBER", str(n))} for n, title in enumerate(titles)]  # fmt: skip
    stories = nutgraf.digest(nutgraf.read(save("a.rss", rss(*entries))))
    assert [story.headline for story in stories] == titles
    assert all(story.summary.text in ("", story.headline) for story in stories)


def test_outlet_link_and_time(save):
    timed = {"description": FIRST, "link": LINK, "pubDate": "Fri, 14 Mar 2031 08:00:00 +0100"}
    first, second = nutgraf.read(
        save(
            "a.rss",
            rss(timed, {"description": FIRST, "pubDate": "2031-03-14", "source": "Coast Wire"}),
        )
    )
    assert (first.id, first.url, first.source) == (LINK, LINK, "The Post")
    assert first.published == datetime.datetime(2031, 3, 14, 7, tzinfo=datetime.UTC)
    assert (second.source, second.published, second.date) == ("Coast Wire", None, first.date)


def test_ids_outlast_a_new_entry(save):
    entries = [
        {"description": FLOOD[0], "link": LINK, "guid": "a"},
        {"description": FLOOD[1], "link": LINK, "guid": "b"},
        {"description": FLOOD[2]},
    ]
    before = [document.id for document in nutgraf.read(save("a.rss", rss(*entries)))]
    after = nutgraf.read(save("a.rss", rss({"description": FLOOD[3]}, *entries)))
    assert [document.id for document in after[1:]] == before


@pytest.mark.parametrize("name", ["a.vtt", "a.srt", "saved.txt"])
def test_subtitles_become_prose(save, name):
    cues = [
        "<i>The river rose by</i>\n2",
        "metres, and 3 < 4 > 1.",
        "[sirens]",
        "- Is it safe?\n- No.",
    ]
    path = save(name, "\n" + subtitles(cues, srt=name == "a.srt"))
    assert texts_in(path) == ["The river rose by 2 metres, and 3 < 4 > 1.\n\nIs it safe?\n\nNo."]


@pytest.mark.parametrize("name", ["ffmpeg.vtt", "ffmpeg.srt"])
def test_subtitles_from_ffmpeg(name):
    wanted = "The weir at Tarn was built in 1902 by Holm & Sons. It holds 10⁶ litres."
    assert texts_in(CASES / "files" / name) == [wanted]


def test_notes_voices_and_scrolling_captions(save):
    cues = [
        "<v Ines>the river<00:00:01.000><c> rose</c>",
        "the river rose\nat night &amp; fell",
        "at night &amp; fell\nby noon",
    ]
    text = subtitles(cues).replace("\n\n", "\n\nNOTE check the levels\n\nintro\n", 2)
    assert texts_in(save("a.vtt", text)) == ["the river rose at night & fell by noon"]


@pytest.mark.parametrize(
    "written",
    [
        "Mon, 10 Mar 2031 9:00 PM EST",
        "Tue, 11 Mar 2031 11:00:00 JST",
        "Tue, 11 Mar 2031 13:00:00 AEDT",
        "Tue, 11 Mar 2031 05:00:00 GMT+3",
        "1930960800",
        "mar, 11 marzo 2031 03:00:00 +0100",
    ],
)
def test_dates_as_feeds_write_them(save, written):
    text = (
        "Il ponte di Valmora è stato chiuso al traffico dopo che i tecnici hanno trovato una crepa."
    )
    (item,) = nutgraf.read(save("a.rss", rss({"description": text, "pubDate": written})))
    assert item.published == datetime.datetime(2031, 3, 11, 2, tzinfo=datetime.UTC)


@pytest.mark.parametrize(
    ("written", "date"), [("14 Mar 2031 12:00 IST", datetime.date(2031, 3, 14)), ("Friday", None)]
)
def test_a_time_that_cannot_be_read_gets_a_warning_and_no_guess(save, written, date):
    with pytest.warns(nutgraf.NutgrafWarning, match=written):
        (item,) = nutgraf.read(save("a.rss", rss({"description": FIRST, "pubDate": written})))
    assert (item.date, item.published) == (date, None)


@pytest.mark.parametrize("name", ["al", "a_much_longer_name"])
def test_a_link_boards_credit_goes_whatever_the_length_of_the_name(save, name):
    credit = f"<p>submitted by <a href='/u'> /u/{name} </a></p>"
    feed = save("a.rss", rss({"description": f"<p>The dam held.</p>{credit}"}))
    assert nutgraf.read(feed)[0].text == "The dam held."
