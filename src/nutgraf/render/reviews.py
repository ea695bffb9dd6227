"""Reviews as plain text, a table and a page. `outlines.py` has Markdown and LaTeX."""

from nutgraf.core.wording import counted
from nutgraf.render.escaping import for_spreadsheet, for_terminal
from nutgraf.render.tables import csv_text
from nutgraf.types.documents import as_paper
from nutgraf.types.review import Review, ReviewedPaper, Theme


def review_text(review: Review) -> str:
    return "".join(for_terminal(line) + "\n" for line in str(review).split("\n"))


def review_csv(review: Review) -> str:
    return csv_text([_row(theme, paper) for theme in review for paper in theme.papers])


def _row(theme: Theme, paper: ReviewedPaper) -> dict[str, str]:
    summary = paper.summary
    own = [sentence for sentence in summary.sentences if sentence.citance is None]
    cited = [sentence for sentence in summary.sentences if sentence.citance is not None]
    cells = {
        "theme": theme.label,
        "key": paper.key,
        "authors": "; ".join(as_paper(paper.document).authors),
        "year": paper.year,
        "title": paper.document.title or paper.source,
        "link": paper.document.url,
        "sentences": " ".join(sentence.text for sentence in own),
        "others_say": " | ".join(sentence.text for sentence in cited),
        "said_by": " | ".join(sentence.credit for sentence in cited),
        "citing_papers": summary.cited and summary.cited.papers,
        "retracted": "yes" if paper.retracted else None,
    }
    return {name: for_spreadsheet(str(value or "")) for name, value in cells.items()}


def review_page(review: Review) -> str:
    from nutgraf.render.pages import render_page

    title = f"Review of {counted(len(review.papers), 'paper')}"
    return render_page("review.html", title=title, review=review)
