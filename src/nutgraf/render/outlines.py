"""A review as an outline to write from, in Markdown or LaTeX, with the user's BibTeX keys.

The sentences are other people's. Each stands as a quotation with its source, and never as a draft.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nutgraf.render.escaping import for_markdown
from nutgraf.render.latex_text import for_latex
from nutgraf.types.review import Review, ReviewedPaper

# Any other sign would end the citation early, or be run as a command.
_CITABLE = re.compile(r"[\w:./+&?!*;=@'()\[\]-]+")
_PANDOC_KEY = re.compile(r"\w+(?:[:./+&?-]\w+)*")  # any other needs braces
_BIBLIOGRAPHY_NAME = re.compile(r"[\w.+-]+")  # BibTeX takes no spaces or commas
_PREAMBLE = r"""% These are other authors' sentences. Quote them, or use your own words.
\documentclass{article}
\usepackage[T1]{fontenc}
\begin{document}
"""


class _Quotation(NamedTuple):
    text: str
    source: str
    key: str | None


def _keys(review: Review) -> dict[str, str]:
    """By the papers' ids."""
    return {
        paper.document.id: paper.key
        for paper in review.papers
        if paper.key and _CITABLE.fullmatch(paper.key)
    }


def _quotations(paper: ReviewedPaper, keys: dict[str, str]) -> Iterator[_Quotation]:
    for sentence in paper.summary.sentences:
        source = paper.credit(sentence) or paper.source
        yield _Quotation(sentence.text, source, keys.get(sentence.document))


def review_markdown(review: Review) -> str:
    keys = _keys(review)
    blocks = []
    for theme in review:
        blocks.append(f"## {_for_pandoc(theme.label)}")
        for paper in theme.papers:
            citation = _pandoc_citation(keys.get(paper.document.id))
            blocks.append(f"### {_for_pandoc(paper.heading)}{citation}")
            if paper.summary.cited:
                blocks.append(f"*{paper.summary.cited}*")
            for text, source, key in _quotations(paper, keys):
                credit = f"*({_for_pandoc(source)})*{_pandoc_citation(key)}"
                blocks.append(f"> “{_for_pandoc(text)}” {credit}")
    return "\n\n".join(blocks) + "\n"


def _for_pandoc(text: str) -> str:
    """It takes "@name" for a citation, and braces after a heading for its attributes."""
    return re.sub(r"[@{^]", r"\\\g<0>", for_markdown(text))


def _pandoc_citation(key: str | None) -> str:
    if not key:
        return ""
    return f" [@{key}]" if _PANDOC_KEY.fullmatch(key) else f" [@{{{key}}}]"


def review_latex(review: Review, bibliographies: Sequence[str]) -> str:
    """A whole document. `bibliographies` are the names of the .bib files, without the suffix."""
    keys = _keys(review)
    blocks = [_PREAMBLE]
    for theme in review:
        blocks.append(f"\\section*{{{for_latex(theme.label)}}}\n")
        for paper in theme.papers:
            citation = _latex_citation(keys.get(paper.document.id))
            blocks.append(f"\\subsection*{{{for_latex(paper.heading)}{citation}}}")
            if paper.summary.cited:
                blocks.append(f"\\emph{{{paper.summary.cited}}}")
            for text, source, key in _quotations(paper, keys):
                credit = f"({for_latex(source)}){_latex_citation(key)}"
                blocks.append(f"\\begin{{quote}}\n``{for_latex(text)}'' {credit}\n\\end{{quote}}")
            blocks.append("")
    if keys:
        names = ",".join(dict.fromkeys(map(bibliography_name, bibliographies)))
        blocks.append(f"\\bibliographystyle{{plain}}\n\\bibliography{{{names}}}")
    return "\n".join([*blocks, "\\end{document}\n"])


def bibliography_name(name: str) -> str:
    """As BibTeX can take it."""
    return "-".join(_BIBLIOGRAPHY_NAME.findall(name)) or "references"


def _latex_citation(key: str | None) -> str:
    return f"~\\cite{{{key}}}" if key else ""
