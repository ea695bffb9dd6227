"""Generated prose, written into each format and read back, has every word in order."""

import html
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import FLOOD
from support.writers import FILLER, jats, page, typed_line, typed_pdf, word, word_run

import nutgraf

RAISED = str.maketrans("0123456789-+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
GREEK = {"a": "α", "b": "β", "m": "µ", "D": "Δ"}

# A word is a list of (text, kind) pieces.
PLAIN = st.sampled_from(
    [
        *FILLER.lower().replace(".", "").split(),
        *"café naïve R&D n<k $5 7$ ±2 37°C 10-14 a_b 5*3".split(),
    ]
)
NUMBER = st.integers(0, 10**6).map("{:,}".format) | st.integers(1, 999).map("0.{}%".format)
SMALL = st.integers(2, 30).map(str)
WORD = st.one_of(
    (PLAIN | NUMBER).map(lambda text: [(text, "")]),
    st.integers(-30, 30).map(lambda power: [("10", ""), (str(power), "sup")]),
    SMALL.map(lambda power: [("2", ""), (power, "sup"), ("-fold", "")]),
    st.tuples(st.sampled_from(["m", "cm", "km"]), st.sampled_from(["2", "3", "-1"])).map(
        lambda unit: [(unit[0], ""), (unit[1], "sup")]
    ),
    st.tuples(SMALL, SMALL).map(lambda n: [("C", ""), (n[0], "sub"), ("H", ""), (n[1], "sub")]),
    st.just([("Ca", ""), ("2+", "sup")]),
    st.sampled_from(list(GREEK)).map(lambda letter: [(letter, "symbol"), ("g", "")]),
)
PHRASES = st.lists(st.lists(WORD, min_size=1, max_size=3), min_size=1, max_size=6)


def lines_of(phrases):
    """One sentence, as a list of pieces for each phrase. Ordinary words keep it prose."""
    lines = [
        [("Crews said that it was", ""), *[p for w in phrase for p in [(" ", ""), *w]], (" at the old town bridge", "")]
        for phrase in phrases
    ]  # fmt: skip
    lines[-1].append((".", ""))
    return lines


def spelled(lines, write):
    return " ".join("".join(write(text, kind) for text, kind in line) for line in lines)


def as_read(text, kind):
    if kind == "symbol":
        return GREEK[text]
    return text.translate({"sup": RAISED, "sub": LOWERED, "": {}}[kind])


def tagged(text, kind):
    if kind == "symbol":
        return {"a": "&alpha;", "b": "&beta;", "m": "&micro;", "D": "&Delta;"}[text]
    return f"<{kind}>{text}</{kind}>" if kind else html.escape(text)


def in_pandoc(text, kind):
    if kind == "symbol":
        return GREEK[text]
    mark = {"sup": "^", "sub": "~", "": ""}[kind]
    return mark + re.sub(r"[*<]", r"\\\g<0>", text) + mark


def in_word(text, kind):
    properties = {
        "sup": '<w:vertAlign w:val="superscript"/>',
        "sub": '<w:vertAlign w:val="subscript"/>',
        "symbol": '<w:rFonts w:ascii="Symbol"/>',
    }
    # Word cuts text into runs wherever it likes.
    return "".join(
        word_run(html.escape(half), properties.get(kind, "")) for half in (text[:1], text[1:])
    )


def to_word(lines):
    return word(word_run(FILLER), word_run(" ").join(spelled([line], in_word) for line in lines))


def to_pdf(lines):
    rows = [*([sentence] for sentence in FLOOD), *lines]
    drawn = [typed_line(700 - 12 * row, *pieces, x=20) for row, pieces in enumerate(rows)]
    return typed_pdf([piece for line in drawn for piece in line])


WRITERS = {
    "a.html": lambda lines: page(
        f"<article><p>{FILLER}</p><p>{spelled(lines, tagged)}</p></article>"
    ),
    "a.xml": lambda lines: jats(f"<p>{FILLER}</p><p>{spelled(lines, tagged)}</p>"),
    "pandoc.md": lambda lines: f"{FILLER}\n\n{spelled(lines, in_pandoc)}\n",
    "tags.md": lambda lines: f"{FILLER}\n\n{spelled(lines, tagged).replace('*', '&ast;')}\n",
    "a.docx": to_word,
    "a.pdf": to_pdf,
}


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=settings().max_examples // 3)
@example(phrases=[[[("D", "symbol"), ("g", "")]]])
@given(phrases=PHRASES)
def test_every_word_comes_back_in_order(save, name, phrases):
    lines = lines_of(phrases)
    (document,) = nutgraf.read(save(name, WRITERS[name](lines)))
    assert document.text.split() == f"{FILLER} {spelled(lines, as_read)}".split()
