"""Reading speed in every format, against another nutgraf and at ten times the size.

    python benchmarks/reading.py PEER [FORMAT]...

PEER is the `src` folder of another source tree, such as a checkout of an earlier release. Each
time is the least processor time of several reads, after one that loads the libraries.
"""

import argparse
import csv
import io
import json
import os
import random
import subprocess
import sys
import tempfile
import textwrap
from html import escape
from pathlib import Path

from measure import table

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))

from support.writers import jats, page, pdf, word, word_run  # noqa: E402

PARAGRAPHS = 300  # about a long report
ROUNDS = 3  # the two trees take turns, since a shared machine's speed drifts
TIMER = """
import sys, time, nutgraf
def once():
    start = time.process_time()
    characters = sum(len(document.text) for document in nutgraf.read(sys.argv[1]))
    return time.process_time() - start, characters
once()
repeats = max(3, int(0.3 / once()[0]))  # a read of a few milliseconds is easily disturbed
print(*min(once() for _ in range(repeats)))
"""


def paragraphs(count):
    """Sentences of the sample news' words, so that no two paragraphs are alike."""
    text = " ".join(path.read_text() for path in sorted(ROOT.glob("data/news/*/*.md")))
    words = [word for word in text.split() if word.isascii() and word.isalnum()]
    chance = random.Random(0)

    def sentence():
        return f"The {' '.join(chance.choices(words, k=18))} today."

    return [" ".join(sentence() for _ in range(4)) for _ in range(count)]


def marked(texts, plain, raised):
    """Each paragraph ends with an exponent, which is more than most documents have."""
    return [plain(f"{text} It held 10") + raised("6") + plain(" litres.") for text in texts]


def tagged(texts):
    return "".join(f"<p>{text}</p>" for text in marked(texts, escape, "<sup>{}</sup>".format))


def to_word(texts):
    raised = '<w:vertAlign w:val="superscript"/>'
    return word(*marked(texts, word_run, lambda text: word_run(text, raised)))


def to_pdf(texts):
    lines = [line for text in texts for line in [*textwrap.wrap(text, 90), ""]]
    pages = [lines[start : start + 50] for start in range(0, len(lines), 50)]
    placed = [
        [(72, 720 - 12 * number, 10, line) for number, line in enumerate(of_page)]
        for of_page in pages
    ]
    return pdf(*placed)


def to_table(texts):
    output = io.StringIO()
    csv.writer(output).writerows([("date", "text"), *(("2031-03-14", text) for text in texts)])
    return output.getvalue()


def to_subtitles(texts):
    lines = [line for text in texts for line in textwrap.wrap(text, 60)]
    times = [f"{n // 3600:02}:{n // 60 % 60:02}:{n % 60:02}.000" for n in range(len(lines) + 1)]
    cues = (f"{times[n]} --> {times[n + 1]}\n{line}\n\n" for n, line in enumerate(lines))
    return "WEBVTT\n\n" + "".join(cues)


def each(template, texts):
    return "".join(template.format(number=n, text=text) for n, text in enumerate(texts))


def records(texts):
    return [{"title": "News", "date": "2031-03-14", "text": text} for text in texts]


MESSAGE = "From: a@example.org\nSubject: News\nDate: Fri, 14 Mar 2031 08:00:00 +0000\n\n"
ITEM = "<item><title>News {number}</title><description>&lt;p>{text}&lt;/p></description></item>"
ENTRY = "<entry><id>{number}</id><title>News</title><summary>{text}</summary></entry>"
NEWSWIRE = "<DOC>\n<DOCNO>APW20310314.{number}</DOCNO>\n<TEXT>\n<P>{text}</P>\n</TEXT>\n</DOC>\n"
WRITERS = {
    "txt": "\n\n".join,
    "md": lambda texts: "\n\n".join(marked(texts, str, "^{}^".format)),
    "html": lambda texts: page(f"<article>{tagged(texts)}</article>"),
    "pdf": to_pdf,
    "docx": to_word,
    "jats.xml": lambda texts: jats(tagged(texts)),
    "scisumm.xml": lambda texts: (
        f"<PAPER><SECTION>{each('<S>{text}</S>', texts)}</SECTION></PAPER>"
    ),
    "rss": lambda texts: f'<rss version="2.0"><channel>{each(ITEM, texts)}</channel></rss>',
    "atom": lambda texts: f'<feed xmlns="http://www.w3.org/2005/Atom">{each(ENTRY, texts)}</feed>',
    "eml": lambda texts: MESSAGE + "\n\n".join(texts),
    "mbox": lambda texts: each(f"From a Fri Mar 14 08:00:00 2031\n{MESSAGE}{{text}}\n\n", texts),
    "sgml": lambda texts: each(NEWSWIRE, texts),
    "json": lambda texts: json.dumps(records(texts)),
    "jsonl": lambda texts: "\n".join(map(json.dumps, records(texts))),
    "csv": to_table,
    "vtt": to_subtitles,
}


def seconds(source, path, least_characters):
    command = [sys.executable, "-W", "ignore", "-c", TIMER, str(path)]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(source)})
    time, characters = map(float, output.split())
    if characters < least_characters:
        sys.exit(f"{source} lost text in {path.name}, so its time says nothing")
    return time


def least_times(peer, path, least_characters, *, rounds):
    """The peer's and this tree's."""
    theirs = []
    ours = []
    for _ in range(rounds):
        theirs.append(seconds(peer, path, least_characters))
        ours.append(seconds(ROOT / "src", path, least_characters))
    return min(theirs), min(ours)


def row(form, peer, folder):
    small = folder / f"small.{form}"
    large = folder / f"large.{form}"
    for path, count in ((small, PARAGRAPHS), (large, 10 * PARAGRAPHS)):
        content = WRITERS[form](paragraphs(count))
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    size = 0.9 * sum(map(len, paragraphs(PARAGRAPHS)))
    theirs, ours = least_times(peer, small, size, rounds=ROUNDS)
    theirs_large, ours_large = least_times(peer, large, 10 * size, rounds=ROUNDS - 1)
    figures = (1000 * theirs, 1000 * ours, ours / theirs, theirs_large / theirs, ours_large / ours)
    return form, *(f"{figure:.2f}" for figure in figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peer", type=Path, help="the src folder of another nutgraf")
    parser.add_argument("formats", nargs="*", help=f"some of: {' '.join(WRITERS)}")
    arguments = parser.parse_args()
    if not (arguments.peer / "nutgraf").is_dir():
        parser.error(f"{arguments.peer} has no nutgraf folder")
    with tempfile.TemporaryDirectory() as scratch:
        table(
            f"Reading {PARAGRAPHS} paragraphs, and how the time grows with ten times as many",
            ["Format", "Peer, ms", "This tree, ms", "Ratio", "Peer's growth", "This tree's growth"],
            (row(form, arguments.peer, Path(scratch)) for form in arguments.formats or WRITERS),
        )
