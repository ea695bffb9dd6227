"""What the workbench asks for, done in a worker. The browser holds all of a person's choices,
and sends them with every request."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nutgraf.core.chat import Editor
from nutgraf.errors import NoQueryError, NutgrafError
from nutgraf.pipeline import unweighed_task
from nutgraf.render.copies import copies
from nutgraf.render.highlights import shown_sources
from nutgraf.render.pages import render_part, summary_page, summary_title
from nutgraf.server.arranging import Arrangement, arrange, choose, quotable, runners_up, size
from nutgraf.server.calls import request_in
from nutgraf.server.pile import Pile, Work, pile_of
from nutgraf.server.shelf import STATIC, File, read_sample
from nutgraf.text.sections import is_paper_document
from nutgraf.types.documents import Paper

# The page has no flags, so a note that names one says what to do here.
_IN_THE_PAGE = {
    r", so --filter \w+ was used": ", so some may not stand alone",
    "pass the filter": "read well",
    r"; see --(?:filter|mention)": "; search the sources, and click a sentence to add it",
    "`nutgraf review` keeps them apart": "pick one under “Summarize”",
}


def sources(work: Work, files: Sequence[File], _editor: Editor | None) -> dict[str, Any]:
    """The right-hand side, which is asked for only when the sources change."""
    pile = pile_of(work, files)
    html = render_part(
        "workbench_sources.html",
        STATIC,
        sources=shown_sources(pile.analysis.sentences.sources, pile.places),
        marks=pile.marks,
        names={document.id: name for name, document in pile.documents.items()},
        notes=pile.notes,
        language=pile.analysis.language.code,
    )
    papers = [
        [name, d.title or d.id]
        for name, d in pile.documents.items()
        if is_paper_document(d) or (isinstance(d, Paper) and len(pile.documents) > 1)
    ]
    direction = "rtl" if pile.analysis.language.right_to_left else "ltr"
    return {
        "html": html,
        "direction": direction,
        "sources": list(pile.documents),
        "papers": papers,
        "genre": pile.analysis.genre.name,
    }


def summary(work: Work, files: Sequence[File], editor: Editor | None) -> dict[str, Any]:
    """When the choices allow no summary, they are still shown, so that one can be taken back."""
    pile = pile_of(work, files)
    request = request_in(work.options)
    parts = {"work": work, "pile": pile, "table": pile.analysis.sentences}

    def refusal(cause: str, needs: int) -> dict[str, Any]:
        return {
            "waiting": work.keep if needs > request.budget_for(pile.analysis).amount else [],
            "needs": needs,
            "error": cause,
            "choices": render_part("workbench_choices.html", STATIC, waiting=[], **parts),
        }

    try:
        task = unweighed_task(pile.analysis, request)
    except NoQueryError:
        return refusal("Type a question or some words in the query, to find passages.", 0)
    try:
        made, rows, waiting = _arranged(work, pile, editor)
    except NutgrafError as error:
        return refusal(str(error), size(task, quotable(task, pile.rows(work.keep))))
    others = runners_up(work, pile, request, [*rows, *waiting])
    return {
        "html": render_part(
            "workbench_summary.html", STATIC, summary=made, rows=rows, others=others, **parts
        ),
        "choices": render_part("workbench_choices.html", STATIC, waiting=waiting, **parts),
        "rows": rows,
        "marks": [pile.marks[row] for row in rows],
        "waiting": [pile.marks[row] for row in waiting],
        "needs": size(task, [*rows, *waiting]),
        "title": summary_title(made),
        "length": f"{size(task, rows):,} of {made.budget:,} {made.unit}",
        "copies": copies(made),
        "takesTitles": bool(task.is_dated.any()),
    }


def page(work: Work, files: Sequence[File], editor: Editor | None) -> dict[str, Any]:
    made = _arranged(work, pile_of(work, files), editor).summary
    return {"html": summary_page(made), "title": summary_title(made)}


def edit(work: Work, files: Sequence[File], editor: Editor | None) -> dict[str, Any]:
    """The editor's choice. The page holds it from then on, so nothing else asks the editor."""
    pile, request = pile_of(work, files), request_in(work.options | {"editor": True}, editor)
    _, rows = choose(pile, request, pile.rows(work.keep), pile.rows(work.drop))
    return {"marks": [pile.marks[row] for row in rows]}


def _arranged(work: Work, pile: Pile, editor: Editor | None) -> Arrangement:
    arranged = arrange(work, pile, request_in(work.options))
    notes = arranged.summary.warnings
    for flagged, plain in _IN_THE_PAGE.items():
        notes = tuple(re.sub(flagged, plain, note) for note in notes)
    name = editor.name if editor and work.by_editor else None
    return arranged._replace(summary=replace(arranged.summary, warnings=notes, editor=name))


def warm_up() -> None:
    sample = read_sample()
    summary(Work.of({"files": [sample.key]}), [sample], None)
