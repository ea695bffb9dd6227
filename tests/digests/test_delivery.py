"""A digest as an e-mail and as an Atom feed, read back by other libraries."""

import email
import email.policy
import json

import feedparser
import lxml.html
import pytest
from support import DATA, MARKUP

MONDAY = DATA / "feeds/monday"
TUESDAY = DATA / "feeds/tuesday"
NOW = ("--now", "2031-03-11T07:00")


def message_of(result):
    assert result.status == 0, result.err
    message = email.message_from_string(result.out, policy=email.policy.strict)
    assert not [part.defects for part in message.walk() if part.defects]
    return message


def test_the_message_has_both_parts_and_its_bytes_repeat(run):
    addresses = ("--to", "Zoë <zoe@example.org>, al@example.org", "--from", "news@example.org")
    arguments = ("digest", MONDAY, "--format", "eml", *NOW, *addresses)
    message = message_of(run(*arguments))
    assert run(*arguments).out == run(*arguments).out
    assert [to.addr_spec for to in message["To"].addresses] == ["zoe@example.org", "al@example.org"]
    assert message["Date"].datetime.isoformat() == "2031-03-11T07:00:00+00:00"
    assert message["Subject"] == "Flood forces 300 from homes in Marlow, and 1 more story"
    assert run("digest", MONDAY).out in message.get_body("plain").get_content()
    page = lxml.html.fromstring(message.get_body("html").get_content())
    assert "https://coastwire.example/flood" in page.xpath("//a/@href")
    other = message_of(run("digest", TUESDAY, *arguments[2:]))
    assert other["Message-ID"] != message["Message-ID"]


HOSTILE = [
    "Dam holds\r\nBcc: eve@example.org",
    "Dam holds =?utf-8?q?=0ABcc:_eve@example.org?=",
    "Dam holds\x85Bcc: eve@example.org \uffff \ud83d",
    f"Dam holds {MARKUP}",
]


@pytest.mark.parametrize("title", HOSTILE)
def test_a_headline_stays_text(run, save, title):
    article = {"title": title, "text": "Engineers inspected the spillway.", "source": title[4:]}
    path = save("a.json", json.dumps([article]))
    message = message_of(run("digest", path, "--format", "eml"))
    assert message.keys() == message_of(run("digest", MONDAY, "--format", "eml")).keys()
    assert "<img" not in message.get_body("html").get_content()
    feed = feedparser.parse(run("digest", path, "--format", "atom").out, sanitize_html=False)
    assert not feed.bozo
    assert feed.entries[0].title_detail.type == "text/plain"
    assert "<img" not in feed.entries[0].content[0].value


@pytest.mark.parametrize("to", ["a@example.org\nBcc: eve@example.org", "", "<>", "zoë@example.org"])
def test_what_is_no_address_is_refused(run, to):
    assert run("digest", MONDAY, "--format", "eml", "--to", to).refused("--to", status=2)


def test_an_address_goes_only_with_a_message(run):
    assert run("digest", MONDAY, "--from", "a@example.org").refused("--format eml", status=2)


def test_an_entry_keeps_its_id_and_other_news_gets_another(run, tmp_path):
    def entries(day, *more):
        output = tmp_path / "digest.atom"
        run("digest", day, "--state", tmp_path / "state.db", "-o", output, *more)
        feed = feedparser.parse(output.read_bytes())
        assert (feed.bozo, feed.version) == (False, "atom10")
        return {entry.id: entry for entry in feed.entries}

    previewed = entries(MONDAY, "--preview", "--now", "2031-03-10")
    monday = entries(MONDAY, *NOW)
    tuesday = entries(TUESDAY, *NOW)
    assert previewed.keys() == monday.keys()
    assert len(monday | tuesday) == 4  # the library is unchanged, and has no second entry
    update = next(iter(tuesday.values()))
    assert update.link == "https://coastwire.example/flood-2"
    assert "Earlier: Flood forces 300 from homes in Marlow" in update.content[0].value
    assert entries(TUESDAY, *NOW) == {}
