"""Prose with numbers and symbols is written into each format, and comes back word for word."""

import csv
import html
import json
import textwrap
from email.message import EmailMessage

import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.feed_writers import atom, rss, subtitles

import nutgraf
from nutgraf.text.languages import get_language
from nutgraf.text.sentences import split_sentences

WORDS = st.sampled_from(
    """river From café Işık 10⁶ H₂O µg α-helix 3×10⁻⁵ n<k a<b c>d <0.05 >5 x=2 =20 ±0.3 −4 -7 10-14
    R&D &notes 5% $3.50 €900 4,000 1/2 12" "dry" “wet” won’t (see) [3] a;b a|b C:\\new 12:30 — 水位
    2031 -->""".split()
) | st.integers(0, 10**6).map(str)
SENTENCES = st.lists(WORDS, min_size=4, max_size=14).map(lambda w: f"The {' '.join(w)} level rose.")
PARAGRAPHS = st.lists(
    st.lists(SENTENCES, min_size=1, max_size=3).map(" ".join), min_size=1, max_size=3
)


def wrapped(paragraphs, line_end="\n"):
    options = {"break_long_words": False, "break_on_hyphens": False}
    return "\n\n".join(line_end.join(textwrap.wrap(p, 40, **options)) for p in paragraphs)


def page(paragraphs):
    return "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs)


def mail(text, *, unixfrom=False, **content):
    message = EmailMessage()
    message["Subject"] = "Levels"
    message.set_content(text, **content)
    return message.as_bytes(unixfrom, message.policy.clone(mangle_from_=unixfrom))


def flowed(paragraphs):
    stuffed = wrapped(paragraphs, " \n").replace("\n>", "\n >").replace("\nFrom ", "\n From ")
    return mail(stuffed, params={"format": "flowed"})


def cues(paragraphs):
    return [line for line in wrapped(paragraphs).split("\n") if line]


def frame(paragraphs):
    return pandas.DataFrame({"text": [wrapped([paragraph]) for paragraph in paragraphs]})


WRITERS = {
    "wrapped.txt": wrapped,
    "utf16.txt": lambda p: "\r\n".join(p).encode("utf-16"),
    "quoted-printable.eml": lambda p: mail(wrapped(p), cte="quoted-printable"),
    "html.eml": lambda p: mail(page(p), subtype="html"),
    "flowed.eml": flowed,
    "a.mbox": lambda p: b"\n".join(mail(wrapped([one]), unixfrom=True, cte="8bit") for one in p),
    "plain.rss": lambda p: rss(*({"description": one} for one in p)),
    "html.rss": lambda p: rss({"description": page(p)}),
    "a.atom": lambda p: atom({"summary": wrapped(p)}),
    "a.vtt": lambda p: subtitles([html.escape(cue, quote=False) for cue in cues(p)]),
    "a.srt": lambda p: subtitles(cues(p), srt=True),
    "a.csv": lambda p: frame(p).to_csv(),
    "a.tsv": lambda p: frame(p).to_csv(sep="\t"),
    "unquoted.tsv": lambda p: pandas.DataFrame({"text": p}).to_csv(
        sep="\t", quoting=csv.QUOTE_NONE
    ),
    "headless.csv": lambda p: frame(p).to_csv(header=False),
    "columns.json": lambda p: frame(p).to_json(),
    "a.jsonl": lambda p: frame(p).to_json(orient="records", lines=True, force_ascii=False),
    "nested.json": lambda p: json.dumps({"posts": [{"content": {"rendered": page(p)}}]}),
    "a.sgml": lambda p: f"<DOC><TEXT>{page(p)}</TEXT></DOC>",
}


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=settings().max_examples // 2)
@given(paragraphs=PARAGRAPHS)
def test_every_word_comes_back_in_order(save, name, paragraphs):
    text = "\n\n".join(d.text for d in nutgraf.read(save(name, WRITERS[name](paragraphs))))
    assert text.split() == " ".join(paragraphs).split()
    assert " ".join(split_sentences(text, get_language("en"))).split() == text.split()
