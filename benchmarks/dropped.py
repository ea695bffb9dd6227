"""Every stretch of five words or more that a reader leaves out of a page, a PDF or a JATS file.

    python benchmarks/dropped.py FILE...

The whole text comes from lxml or PDFium alone. A word counts as kept if it is in a run of four
words that the document, its title, its headings or its bibliography has too. Read the list for
prose.
"""

import re
import sys
from itertools import groupby
from pathlib import Path

import lxml.html
import pypdfium2
from lxml import etree

import nutgraf

RUN = 4  # words, which seldom recur by chance
FEWEST = 5  # words; a shorter stretch is mostly a label or a page number


def whole_text(path):
    if path.suffix == ".pdf":
        return " ".join(
            page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)
        )
    if path.suffix == ".html":
        root = lxml.html.fromstring(path.read_text("utf-8"))
        etree.strip_elements(root, "script", "style", with_tail=False)
    else:
        root = etree.parse(path, etree.XMLParser(resolve_entities=False, recover=True)).getroot()
    return " ".join(root.itertext())


def words(text):
    return re.findall(r"[^\W\d_]{2,}", re.sub(r"-\s*\n|\ufffe|-", "", text))


def runs(listed):
    lowered = [word.lower() for word in listed]
    return [tuple(lowered[start : start + RUN]) for start in range(len(lowered) - RUN + 1)]


def dropped(path):
    (document,) = nutgraf.read(path)
    parts = [f"{s.heading} {document.text[s.start : s.end]}" for s in document.sections]
    cited = [entry.text for entry in getattr(document, "bibliography", ())]
    read = set(runs(words(" ".join([document.title or "", *parts, *cited]))))
    whole = words(whole_text(path))
    kept = {at + n for at, run in enumerate(runs(whole)) if run in read for n in range(RUN)}
    for is_kept, places in groupby(range(len(whole)), lambda place: place in kept):
        stretch = [whole[place] for place in places]
        if not is_kept and len(stretch) >= FEWEST:
            yield " ".join(stretch)


for name in sys.argv[1:]:
    for stretch in dropped(Path(name)):
        print(f"{Path(name).name}: {stretch}")
