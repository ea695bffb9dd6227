"""Mail as Python's `email` and `mailbox` write it."""

import base64
import datetime
import mailbox
from email.message import EmailMessage
from email.mime.text import MIMEText

import pytest
from support import FLOOD

import nutgraf
from nutgraf import NutgrafWarning

pytestmark = pytest.mark.filterwarnings("error::nutgraf.NutgrafWarning")
NEW, OLD, OLDER = FLOOD[:3]


def letter(text=None, subject="Flood", **content):
    message = EmailMessage()
    message["From"], message["Subject"] = '"Işık, Ines" <ines@example.org>', subject
    message["Date"] = "Fri, 14 Mar 2031 23:30:00 -0500"
    if text is not None:
        message.set_content(text, **content)
    return message


@pytest.fixture
def read(save):
    return lambda message: nutgraf.read(save("a.eml", message.as_bytes()))[0]


@pytest.fixture
def read_box(tmp_path):
    def read_box(*messages):
        box = mailbox.mbox(tmp_path / "a.mbox")
        for message in messages:
            box.add(message)
        box.close()
        return [document.text for document in nutgraf.read(tmp_path / "a.mbox")]

    return read_box


def test_sender_and_time(read):
    document = read(letter(NEW, "AW: Fwd: Köprü çöktü"))
    assert (document.source, document.title) == ("Işık, Ines", "Köprü çöktü")
    assert document.date == datetime.date(2031, 3, 14)
    assert document.published == datetime.datetime(2031, 3, 15, 4, 30, tzinfo=datetime.UTC)


@pytest.mark.parametrize(
    ("subject", "rest"),
    [
        ("FW: Flood", f"{'_' * 32}\nFrom: Piet\nSent: Monday\nTo: Ines <i@example.org>;\n Al <a@example.org>\nSubject: RE: Flood\n\n{OLD}\n\nFrom: Al\nSent: Sunday\nSubject: Flood\n\n{OLDER}"),
        ("Fwd: Flood", f"Begin forwarded message:\n\n> From: Piet <p@example.org>\n> Subject: Flood\n> Date: 3 March 2031\n>\n> {OLD}\n>\n>> {OLDER}"),
        ("Look", f"-------- Weitergeleitete Nachricht --------\nBetreff: Flut\nDatum: 3.3.2031\nVon: p@example.org\n\n{OLD}"),
        ("VS: Flod", f"Fra: Piet <p@example.org>\nSendt: 3. marts 2031 10:12\nEmne: Flod\n\n{OLD}"),
        ("Fwd: Flood", f"> {OLD}"),
    ],
    ids=range(5),
)  # fmt: skip
def test_a_forwarded_message_is_kept(read, subject, rest):
    assert read(letter(f"{NEW}\n\n{rest}", subject)).text == f"{NEW}\n\n{OLD}"


def test_forwarded_in_html_or_as_an_attachment(read):
    page = f"""<div>{NEW}</div><div class="gmail_quote"><div class="gmail_attr">---------- Forwarded
        message ---------<br>From: <b>Piet</b> &lt;p@example.org&gt;<br>Date: Mon, 3 Mar 2031<br>
        Subject: Flood<br></div><br><div>{OLD}</div></div>"""
    assert read(letter(page, "Fwd: Flood", subtype="html")).text == f"{NEW}\n\n{OLD}"
    message = letter(NEW)
    message.add_attachment(letter(OLD))
    message.add_attachment(OLDER, filename="notes.txt")
    assert read(message).text == f"{NEW}\n\n{OLD}"


@pytest.mark.parametrize(
    "rest",
    [
        f"Am 03.03.2031 um 10:12 schrieb Piet:\n> {OLD}",
        f"Le lun. 3 mars 2031 à 10:12, Piet Vale <p@example.org> a\nécrit :\n\n> {OLD}",
        f"2031. márc. 3., 10:12 időpontban Piet ezt írta:\n> {OLD}",
        f"-----Ursprüngliche Nachricht-----\nVon: Piet\nGesendet: Montag\nBetreff: Flut\n\n{OLD}",
        f"发件人：Piet\n发送时间：2031年3月3日\n主题：洪水\n\n{OLD}",
        f"Feladó: Piet <p@example.org>\nElküldve: 2031. március 3. 10:12\nCímzett: Ines\nTárgy: Árvíz\n\n{OLD}",
        f"On Monday, Piet wrote:\n> ---------- Forwarded message ---------\n> From: a@example.org\n> Subject: Flood\n>\n> {OLD}",
    ],
    ids=range(7),
)
def test_a_quoted_reply_is_left_out(read, rest):
    assert read(letter(f"{NEW}\n\n{rest}", "Re: Flood")).text == NEW


@pytest.mark.parametrize(
    "text",
    [
        f"{NEW}\n\nFrom: Eastwick\nTo: Port Sel\nDate: 3 March\n\n{OLD}",
        f"{NEW}\n\n{'_' * 20}\n\n{OLD}",
        f"On Monday the mayor wrote:\n\n{OLD}",
        f"Doses of\n>5 mg were rare.\n\nThanks\n\n{OLD}",
        f"Hi Piet, the bridge is closed until\nMay. {OLD}",
        f"{NEW}\n\nThis message is to say that the report is confidential until Friday at noon.",
        f"I forwarded these figures:\nDead: none\n\n{OLD}",
    ],
    ids=range(7),
)
def test_own_text_that_looks_like_furniture_stays(read, text):
    assert read(letter(text)).text == text


@pytest.mark.parametrize(
    ("top", "end"),
    [
        ("Dear Piet,\n\n", "Best regards,\nInes Vale\nHead of Harbour Works\nTel: +44 20 7946 0000"),
        ("Hi all,\n", "cheers\n\nines\n\nSent from my iPhone"),
        ("", "-- \nInes Vale, who keeps the harbour open.\nines@example.org"),
        ("Hello\n\n", "Mit freundlichen Grüßen\nInes\n\nDiese E-Mail ist vertraulich. Wenn Sie sie irrtümlich erhalten haben, löschen Sie sie."),
    ],
)  # fmt: skip
def test_a_greeting_and_a_signature_stay_in_the_text_and_out_of_the_summary(read, top, end):
    document = read(letter(f"{top}{NEW}\n\n{end}\n\nP.S. {OLD}\n\nEDIT: Now 14 May"))
    assert document.text.split() == f"{top}{NEW} {end} P.S. {OLD} EDIT: Now 14 May".split()
    assert nutgraf.summarize(document).text.split() == f"{NEW} P.S. {OLD} EDIT: Now 14 May".split()


def test_a_message_of_one_word_has_a_summary(read):
    assert "Agreed" in nutgraf.summarize(read(letter("Agreed\n\nInes"))).text


@pytest.mark.parametrize("plain", [" \n", "Please view this message as HTML."])
def test_html_stands_in_for_a_plain_part_that_says_nothing(read, plain):
    message = letter(plain)
    message.add_alternative(f"<p>{NEW}</p><blockquote>{OLD}</blockquote>", subtype="html")
    assert read(message).text == f"{NEW}\n\n{OLD}"


def test_text_on_both_sides_of_an_image(read):
    message = letter(f"{NEW} The chart")
    message.add_attachment(b"\x89PNG", "image", "png", disposition="inline", filename="a.png")
    message.add_attachment("shows the peak.", disposition="inline")
    assert read(message).text == f"{NEW} The chart shows the peak."


@pytest.mark.parametrize(("delsp", "gap"), [("yes", "  "), ("no", " ")])
def test_flowed_lines_are_joined(read, delsp, gap):
    text = f"Ask{gap}\nPiet{gap}\n From Eastwick.\n\n> An old{gap}\n> line.\n-- \nInes"
    message = letter(text, params={"format": "flowed", "delsp": delsp})
    assert read(message).text == "Ask Piet From Eastwick.\n\n-- \nInes"


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-9", "cp1254", "“Işık” 5 € ödedi."),
        ("gb2312", "gb18030", "镕基桥的𠮷字掉了。"),
        ("ks_c_5601-1987", "cp949", "똠방각하가 왔다."),
        ("utf-7", "utf-7", "The café shut."),
        ("us-ascii", "utf-8", "The café’s door shut."),
        ("x-unheard-of", "utf-8", "The café’s door shut."),
    ],
)
def test_charset_labels(read, label, codec, text):
    message = letter()
    message.set_content(text.encode(codec), "text", "plain", params={"charset": label})
    assert read(message).text == text


def test_from_at_the_start_of_a_line(read_box, save):
    text = f"{NEW}\n\nFrom Monday at 10:00 until May 2031 it is shut.\nFrom then on it is free."
    assert read_box(letter(text), letter(OLD)) == [text, OLD]
    unescaped = b"".join(letter(t).as_bytes(unixfrom=True) + b"\n" for t in (text, OLD))
    assert [document.text for document in nutgraf.read(save("b.mbox", unescaped))] == [text, OLD]


def test_a_footer_that_messages_share_is_not_summarized(read_box, tmp_path):
    footer = (
        "Harrow Mill is a company registered in Tarn Valley, and it plants a tree for each order."
    )
    texts = [f"{text}\n\n{footer}" for text in FLOOD[:3]]
    assert read_box(*map(letter, texts)) == texts
    assert nutgraf.summarize(nutgraf.read(tmp_path / "a.mbox")).text.splitlines() == FLOOD[:3]


def test_an_ending_on_their_subject_is_no_footer(read_box, tmp_path):
    ending = "The Eastwick bridge stays shut until the river flood has gone down."
    read_box(*(letter(f"{text}\n\n{ending}") for text in FLOOD[:3]))
    assert ending in nutgraf.summarize(nutgraf.read(tmp_path / "a.mbox")).text


def test_a_message_sent_three_times_has_no_footer(read_box):
    assert read_box(*[letter(f"{NEW}\n\n{OLD}")] * 3) == [f"{NEW}\n\n{OLD}"] * 3


def test_one_bad_message_does_not_lose_the_mailbox(read_box):
    bad = MIMEText("")
    bad.set_payload(base64.b64encode(bytes(range(256)) * 4).decode())
    bad.replace_header("Content-Transfer-Encoding", "base64")
    with pytest.warns(NutgrafWarning, match=r"skipped .*a\.mbox#2"):
        assert read_box(letter(NEW), bad, letter(OLD)) == [NEW, OLD]


@pytest.mark.parametrize(
    "own",
    [
        "This email is confidential: we paid the supplier twice in error, and want it back.",
        "This message is confidential and only for the board. An unauthorised payment was made.",
        "This email is confidential. If you received this in error, know that the fee is €4,000.",
    ],
)
def test_a_writers_own_word_on_confidence_is_no_legal_notice(read, own):
    notice = (
        "This email is confidential and may be privileged. If you have received it in error, "
        "please tell us. We have taken every care, but accept no liability for viruses."
    )
    document = read(letter(f"Dear Piet,\n\n{NEW}\n\n{own}\n\n{notice}"))
    assert nutgraf.summarize(document).text.split() == f"{NEW} {own}".split()


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("It shut [ https://a.example/r/1 ] on Monday.", "It shut on Monday."),
        ("It shut (https://click.a.example/1) on Monday.", "It shut on Monday."),
        (f"It shut\n<https://a.example/{'x' * 60}> on Monday.", "It shut on Monday."),
        ("It [shut](https://a.example/1) on Monday.", "It shut on Monday."),
        ("It shut on Monday https://a.example/redirect/1.", "It shut on Monday."),
        ("Book at https://a.example/b?utm_source=x&id=1.", "Book at https://a.example/b."),
        ("The plan (https://a.example/plan) is new.", "The plan (https://a.example/plan) is new."),
    ],
)
def test_tracking_links_are_left_out(read, written, kept):
    assert read(letter(written)).text == kept


@pytest.mark.parametrize(
    "notice",
    [
        "View this email in your browser (https://a.example/1)",
        "Read online at https://a.example/1",
        "You are receiving this email because you signed up on our site.",
        "This email was sent to piet@example.org.",
        "Unsubscribe from this list.",
        "To unsubscribe, write to us.",
    ],
)
def test_a_newsletters_notices_are_not_chosen(read, notice):
    document = read(letter(f"{notice}\n\n{NEW}\n\n{notice}"))
    assert nutgraf.summarize(document).text == NEW
