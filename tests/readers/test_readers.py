"""Files as people save them."""

import csv
import datetime
import gzip
import io
import json
import mailbox
import unicodedata
from email.message import EmailMessage
from itertools import product

import docx
import pytest
from support import FLOOD, json_lines

import nutgraf
from nutgraf import InputError, NutgrafWarning

FIRST, SECOND = " ".join(FLOOD[:3]), " ".join(FLOOD[3:])
DAY = datetime.date(2031, 3, 14)
CAFE = "The café by the river flooded on Monday. “We lost €900 of stock,” the café owner said."
ROWS = [["id", "title", "date", "text"], ["a", "One", "2031-03-14", FIRST], ["b", "Two", "", CAFE]]


def fields(path, **options):
    return [(d.title, d.date, d.text) for d in nutgraf.read(path, **options)]


def table(rows, **dialect):
    output = io.StringIO()
    csv.writer(output, **dialect).writerows(rows)
    return output.getvalue()


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [
        *product(["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"], ["\n", "\r\n"]),
        *product(["utf-8", "mac-roman"], ["\r"]),
    ],
)
def test_plain_text_keeps_its_offsets(save, encoding, line_end):
    text = f"Flood news\n\n{CAFE}\n".replace("flooded on", "flooded\non").replace("\n", line_end)
    summary = nutgraf.summarize(nutgraf.read(save("NEWS.TXT", text, encoding)))
    assert summary.text.replace("\n", " ") == CAFE
    first = summary.sentences[0]
    assert text[first.start : first.end] == f"The café by the river flooded{line_end}on Monday."


@pytest.mark.parametrize("name", ["log.md", "log.txt"])
@pytest.mark.parametrize("reset", ["\x1b[0m", "\x1b(B\x1b[m"])
def test_a_short_text_with_colour_codes_is_no_binary_file(save, name, reset):
    (document,) = nutgraf.read(save(name, f"\x1b[31mThe build failed on Monday.{reset}\n"))
    assert "The build failed on Monday." in document.text


def test_a_named_encoding_is_obeyed_or_refused(save):
    path = save("a.txt", "Işık yandı.", "cp1254")
    assert fields(path, encoding="cp1254")[0][2] == "Işık yandı."
    with pytest.raises(InputError, match=r"a\.txt: not utf-8"):
        nutgraf.read(path, encoding="utf-8")


def test_decomposed_accents_give_the_same_choice():
    text = f"{FIRST} {CAFE} The café will reopen. {SECOND}"
    composed = nutgraf.summarize(text, words=40)
    decomposed = nutgraf.summarize(unicodedata.normalize("NFD", text), words=40)
    assert unicodedata.normalize("NFC", decomposed.text) == composed.text
    assert decomposed.coverage == composed.coverage


@pytest.mark.parametrize(
    "content",
    [
        table(ROWS),
        table(ROWS, delimiter=";"),
        table(ROWS, delimiter="\t"),
        table([["News export, March"], [], *ROWS[:2], ["", "", "", ""], ROWS[2]], delimiter=";"),
        table([[" ID", "Headline", "Published", "Body "], *ROWS[1:]], quoting=csv.QUOTE_ALL),
        table([["id", "title", "date", "what_happened"], *ROWS[1:]]),
        "\ufeffsep=;\r\n" + table(ROWS, delimiter=";"),
    ],
    ids=range(7),
)
def test_tables(save, content):
    assert fields(save("news.CSV", content)) == [("One", DAY, FIRST), ("Two", None, CAFE)]


@pytest.mark.parametrize(
    "date",
    ["14/03/2031", "3/14/2031", "14.03.2031", "March 14, 2031", "2031-03-14T09:30Z", "47921"],
)
def test_dates(save, date):
    assert fields(save("a.csv", table([["date", "text"], [date, FIRST]])))[0][1] == DAY


def test_ambiguity_is_named_and_can_be_settled(save):
    with pytest.warns(NutgrafWarning, match="'03/04/2031' could be day first"):
        found = fields(save("a.csv", table([["date", "text"], ["03/04/2031", FIRST]])))
    assert found == [(None, None, FIRST)]
    two = save("b.csv", table([["mine", "yours"], [FIRST, SECOND]]))
    with pytest.raises(InputError, match="--text-column"):
        nutgraf.read(two)
    assert fields(two, text_column="yours")[0][2] == SECOND


def test_json_shapes(save):
    records = [{"title": "One", "date": "2031-03-14", "text": FIRST}, {"text": SECOND}]
    wanted = [("One", DAY, FIRST), (None, None, SECOND)]
    assert fields(save("a.jsonl", json_lines(records) + "\n")) == wanted
    assert fields(save("a.jsonl.gz", gzip.compress(json_lines(records).encode()))) == wanted
    for value in (records, {"documents": records}, {"status": "ok", "articles": records}):
        assert fields(save("a.json", json.dumps(value, indent=2), "utf-16")) == wanted


def test_markdown_loses_markup_and_code(save):
    (document,) = nutgraf.read(
        save(
            "a.md",
            "# Flood\n\nThe **river** [rose](http://example.com) by `two` metres.\n\n"
            "```\nprint('Code is not prose.')\n```\n\n![A bridge.](b.png)\n",
        )
    )
    assert (document.title, document.text) == ("Flood", "The river rose by two metres.")


def test_html_gives_title_date_and_article_alone(save):
    page = f"""<html><head><title>Flood | Post</title>
        <meta property="article:published_time" content="2021-03-14"></head><body>
        <nav><a href="/">All the river news</a></nav>
        <article><h1>Flood</h1><p>{FIRST}</p><p>{SECOND}</p></article>
        <div id="comments"><p>First to comment, and the river is not even that high.</p></div>"""
    wanted = [("Flood", DAY.replace(year=2021), f"{FIRST}\n\n{SECOND}")]
    assert fields(save("a.HTM", page)) == fields(save("saved-page", page, "utf-16")) == wanted


def test_word(tmp_path):
    document = docx.Document()
    for text, style in [("Flood", "Title"), (FIRST, None), ("A view.", "Caption"), (SECOND, None)]:
        document.add_paragraph(text, style)
    document.save(tmp_path / "a.docx")
    assert fields(tmp_path / "a.docx") == [("Flood", None, f"{FIRST}\n\n{SECOND}\n\nA view.")]


def test_feeds(save):
    rss = f"""<?xml version="1.0"?><rss version="2.0"><channel><item><title>Flood</title>
        <pubDate>Fri, 14 Mar 2031 08:00:00 GMT</pubDate>
        <description><![CDATA[<p>{FIRST}</p><p>{SECOND}</p>]]></description></item></channel></rss>"""
    atom = f"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Flood</title>
        <updated>2031-03-14T08:00:00Z</updated><summary>Short.</summary>
        <content type="html">&lt;p>{FIRST}&lt;/p>&lt;p>{SECOND}&lt;/p></content></entry></feed>"""
    wanted = [("Flood", DAY, f"{FIRST}\n\n{SECOND}")]
    assert fields(save("a.xml", rss)) == fields(save("a.atom", atom)) == wanted


def test_mail_loses_quoted_replies(save, tmp_path):
    message = EmailMessage()
    message["Subject"], message["Date"] = "Re: Flood", "Fri, 14 Mar 2031 08:00:00 +0000"
    message.set_content(
        f"Hi Ines,\n\n{CAFE}\n\nOn Monday, Ines wrote:\n> {FLOOD[0]}\n\n-- \nPiet, Harbor Office\n"
    )
    own = f"Hi Ines,\n\n{CAFE}\n\n-- \nPiet, Harbor Office"
    assert fields(save("a.eml", message.as_bytes())) == [("Flood", DAY, own)]
    box = mailbox.mbox(tmp_path / "a.mbox")
    box.add(message)
    box.add(message)
    box.close()
    assert fields(tmp_path / "a.mbox") == [("Flood", DAY, own)] * 2


def newswire(number, text):
    return (
        f"<DOC>\n<DOCNO> APW20310314.000{number} </DOCNO>\n<HEADLINE> Rain & ruin </HEADLINE>\n"
        f"<TEXT>\n<P>\n{text}\n</P>\n</TEXT>\n</DOC>\n"
    )


def test_sgml(save):
    found = fields(save("APW20310314.0001", newswire(1, FIRST) + newswire(2, SECOND)))
    assert found == [("Rain & ruin", DAY, FIRST), ("Rain & ruin", DAY, SECOND)]


def test_collect_follows_nists_names(run, save, tmp_path):
    save("docs/D0901A-A/one", newswire(1, FIRST))
    save("docs/D0901A-B/two", newswire(2, SECOND))
    save("models/D0901-B.M.100.A.C", "A person's summary.")
    save("models/D0901-B.M.100.A.17", "A system's summary.")
    topics = save(
        "topics.xml", '<topic id = "D0901A"><title>Flood</title><narrative>Why?</narrative>'
    )
    folder, models = tmp_path / "docs/D0901A-B", tmp_path / "models"
    record = json.loads(run("collect", folder, "--references", models, "--topics", topics).out)
    assert record["references"] == ["A person's summary."]
    assert record["query"] == "Flood. Why?"
    assert [record[key][0]["text"] for key in ("already_read", "documents")] == [FIRST, SECOND]


def test_folders_are_read_in_order_and_past_bad_files(save, tmp_path):
    for name in ("b.txt", "a/z.txt", "c.txt", ".hidden.txt"):
        save(name, FIRST)
    save("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    (tmp_path / "loop").symlink_to(tmp_path)
    with pytest.warns(NutgrafWarning) as caught:
        names = [document.id for document in nutgraf.read(tmp_path)]
    assert names == [str(tmp_path / name) for name in ("a/z.txt", "b.txt", "c.txt")]
    assert len(caught) == 3


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.bin", bytes(range(256)) * 4, "binary"),
        ("a.jsonl", '{"text": "One."}\n{"text": \n', "line 2"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.xml", "<article><front>", "malformed XML"),
        ("a.xml", '<?xml version="1.0" encoding="UTF-8" <article/>', "malformed XML"),
        ("a.xml", "<a>" * 5000 + "</a>" * 5000, "depth"),
        ("a.docx", b"PK\x03\x04 cut short", "damaged"),
        ("a.txt.gz", gzip.compress(FIRST.encode())[:-12], "cut short"),
        ("a.csv", f'text\n"{FIRST}\n', "quoting"),
        ("a.xlsx", b"PK\x03\x04", "save it as CSV"),
    ],
    ids=range(10),
)
def test_bad_files_get_one_line(run, save, name, content, cause):
    assert run("summarize", save(name, content)).refused(name, cause)


def test_xml_entities_cannot_read_files(save):
    secret = save("secret.txt", "Swordfish.")
    article = (
        f'<!DOCTYPE article [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
        "<article><front/><body><p>Rain &x; fell.</p></body></article>"
    )
    assert fields(save("a.xml", article))[0][2] == "Rain [formula] fell."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
def test_xml_is_decoded_once_whatever_it_declares(save, encoding):
    article = (
        f'\n<?xml version="1.0" encoding="{encoding}"?>'
        f"<article><front/><body><p>{CAFE}</p></body></article>"
    )
    assert fields(save("a.xml", article, encoding))[0][2] == CAFE
