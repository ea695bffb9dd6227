"""Reviews as plain text, Markdown and a page."""

from nutgraf.core.wording import counted
from nutgraf.render.escaping import for_markdown, for_terminal
from nutgraf.types.review import Review


def review_text(review: Review) -> str:
    return "".join(for_terminal(line) + "\n" for line in str(review).split("\n"))


def review_markdown(review: Review) -> str:
    blocks = []
    for theme in review:
        blocks.append(f"## {for_markdown(theme.label)}\n")
        for paper in theme.papers:
            blocks.append(f"### {for_markdown(paper.heading)}\n")
            items = [
                f"- {for_markdown(s.text)}"
                + (f" *({for_markdown(credit)})*\n" if (credit := paper.credit(s)) else "\n")
                for s in paper.summary.sentences
            ]
            if items:
                blocks.append("".join(items))
    return "\n".join(blocks)


def review_page(review: Review) -> str:
    from nutgraf.render.pages import render_page

    count = sum(len(theme.papers) for theme in review)
    return render_page("review.html", title=f"Review of {counted(count, 'paper')}", review=review)
