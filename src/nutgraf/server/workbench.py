"""What the workbench asks for, done in a worker. The browser holds all of a person's choices,
and sends them with every request."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from nutgraf.compose.roles import citance_roles
from nutgraf.core.chat import Editor
from nutgraf.errors import NoQueryError, NutgrafError, without_flags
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

Answer = dict[str, Any]
Result = TypeVar("Result")


class Choice(NamedTuple):
    """A line of "Your choices"."""

    mark: str
    text: str
    state: str
    """kept, waiting, unquotable or dropped."""


def sources(work: Work, files: Sequence[File], _editor: Editor | None) -> Answer:
    """The right-hand side, which is asked for only when the sources change."""
    pile = pile_of(work, files)
    analysis = pile.analysis
    shown = shown_sources(analysis.sentences.sources, pile.places)
    shown_ids = {source.document.id for source in shown}
    html = render_part(
        "workbench_sources.html",
        STATIC,
        sources=shown,
        unused=[document for document in pile.documents.values() if document.id not in shown_ids],
        marks=pile.marks,
        names={document.id: name for name, document in pile.documents.items()},
        findings=pile.findings,
        self_citing={c.document for c in citance_roles(analysis) if c.self_citation},
        notes=pile.notes,
        language=analysis.language.code,
    )
    has_others = len(pile.documents) > 1
    papers = [
        [name, document.title or document.id]
        for name, document in pile.documents.items()
        if is_paper_document(document) or (isinstance(document, Paper) and has_others)
    ]
    return {
        "html": html,
        "direction": "rtl" if analysis.language.right_to_left else "ltr",
        "sources": list(pile.documents),
        "papers": papers,
        "genre": analysis.genre.name,
    }


def summary(work: Work, files: Sequence[File], editor: Editor | None) -> Answer:
    pile = pile_of(work, files)
    request = request_in(work.options)
    try:
        task = unweighed_task(pile.analysis, request)
    except NoQueryError:
        return _refusal(work, pile, "Type a question or some words in the query, to find passages.")
    try:
        made, rows, waiting = _arranged(work, pile, editor)
    except NutgrafError as error:
        needs = size(task, quotable(task, pile.rows(work.keep)))
        return _refusal(work, pile, str(error)) | {
            "waiting": work.keep if needs > task.budget.amount else [],
            "needs": needs,
        }
    length = size(task, rows)
    unquotable = [row for row in pile.rows(work.keep) if not task.may_quote[row]]
    html = render_part(
        "workbench_summary.html",
        STATIC,
        summary=made,
        rows=rows,
        marks=pile.marks,
        table=pile.analysis.sentences,
        newcomers=_newcomers(work, pile, rows),
        is_as_the_editor_chose=rows == pile.rows(work.by_editor),
        offers=runners_up(work, pile, request, [*rows, *waiting]),
    )
    return {
        "html": html,
        "choices": _choices(work, pile, waiting=waiting, unquotable=unquotable),
        "rows": rows,
        "marks": [pile.marks[row] for row in rows],
        "stories": [sentence.story for sentence in made.sentences],
        "waiting": [pile.marks[row] for row in waiting],
        "unquotable": [pile.marks[row] for row in unquotable],
        "size": length,
        "needs": size(task, [*rows, *waiting]),
        "title": summary_title(made),
        "length": f"{length:,} of {made.budget:,} {made.unit}",
        "copies": copies(made),
        "takesTitles": bool(task.is_dated.any()),
    }


def page(work: Work, files: Sequence[File], editor: Editor | None) -> Answer:
    made = _arranged(work, pile_of(work, files), editor).summary
    return {"html": summary_page(made), "title": summary_title(made)}


def edit(work: Work, files: Sequence[File], editor: Editor | None) -> Answer:
    """The editor's choice. The page holds it from then on, so nothing else asks the editor."""
    pile = pile_of(work, files)
    request = request_in(work.options | {"editor": True}, editor)
    made, rows = choose(pile, request, pile.rows(work.keep), pile.rows(work.drop))
    marks = [pile.marks[row] for row in rows]
    return {"marks": marks, "byEditor": marks if made.editor else []}


def in_the_pages_terms(job: Callable[..., Result], *arguments: Any) -> Result:
    """Each job of the workbench runs in this, so that no message tells of the command's flags."""
    with without_flags():
        return job(*arguments)


def warm_up() -> None:
    sample = read_sample()
    summary(Work.of({"files": [sample.key]}), [sample], None)


def _arranged(work: Work, pile: Pile, editor: Editor | None) -> Arrangement:
    """It is the editor's for as long as it has a sentence that the editor chose."""
    arranged = arrange(work, pile, request_in(work.options))
    if editor is None or set(arranged.rows).isdisjoint(pile.rows(work.by_editor)):
        return arranged
    return arranged._replace(summary=replace(arranged.summary, editor=editor.name))


def _newcomers(work: Work, pile: Pile, rows: list[int]) -> set[int]:
    return set() if work.shown is None else set(rows) - set(pile.rows(work.shown))


def _refusal(work: Work, pile: Pile, cause: str) -> Answer:
    """When the choices allow no summary, they are still shown, so that one can be taken back."""
    return {"error": cause, "choices": _choices(work, pile, waiting=[], unquotable=[])}


def _choices(work: Work, pile: Pile, *, waiting: list[int], unquotable: list[int]) -> str:
    """A sentence that was dropped and then put back is listed as kept."""
    states = dict.fromkeys(waiting, "waiting") | dict.fromkeys(unquotable, "unquotable")
    choices: dict[str, Choice] = {}
    for usual_state, marks in (("kept", work.keep), ("dropped", work.drop)):
        for mark in marks:
            row = pile.row(mark)
            if row is not None:
                text = pile.analysis.sentences.text(row)
                state = states.get(row, usual_state)
                choices.setdefault(pile.texts[row], Choice(mark, text, state))
    return render_part("workbench_choices.html", STATIC, choices=list(choices.values()))
