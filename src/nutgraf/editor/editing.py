"""A summary by an editor: the shortlist, the prompt, the answer, and its check."""

from dataclasses import replace

from nutgraf.candidates.pool import Pool
from nutgraf.candidates.task import Task
from nutgraf.compose.summary import compose
from nutgraf.core.chat import Editor
from nutgraf.editor.answer import mend, require_a_choice, rows_named
from nutgraf.editor.prompt import Prompt
from nutgraf.editor.shortlist import add_shortlist
from nutgraf.errors import EditorError, NutgrafError, UnusableAnswerError
from nutgraf.selectors.solving import Solution
from nutgraf.styles.base import Style
from nutgraf.types.summary import Summary


def edited(editor: Editor, style: Style, pool: Pool, brief: list[int]) -> Summary | None:
    """The editor's summary, or None if there is no choice to make. `brief` is the offline one."""
    task = style.task
    prompt = Prompt(task, editor.headline)
    add_shortlist(prompt, style, pool, brief)
    if len(prompt.rows) < 2:
        return None
    picks = _ask_twice(editor, task, prompt)
    rows = mend(task, pool, prompt.rows, picks)

    whys: list[str | None] = [
        "the editor's choice" if row in picks else "asked for" for row in rows
    ]
    summary = compose(task, replace(pool, tolerated={}), Solution(rows, 0, None), rows, whys)
    return replace(summary, editor=editor.name, objective=summary.coverage)


def _ask_twice(editor: Editor, task: Task, prompt: Prompt) -> list[int]:
    """A model answers differently each time, so one unusable answer may be bad luck."""
    try:
        return _ask(editor, task, prompt)
    except UnusableAnswerError:
        pass
    try:
        return _ask(editor, task, prompt)
    except UnusableAnswerError as error:
        message = f"the editor {editor.name} was asked twice, and its last answer {error}"
        if editor.is_chat_model:
            message += f"; {error.advice}"
        raise EditorError(message) from None


def _ask(editor: Editor, task: Task, prompt: Prompt) -> list[int]:
    """The rows that it picks, each once."""
    text = prompt.text()
    try:
        answer = editor.ask(text)
    except NutgrafError:
        raise
    except Exception as error:  # a user's own function
        cause = " ".join(str(error).split())
        raise EditorError(f"the editor failed: {type(error).__name__}: {cause}") from error
    named = rows_named(answer, prompt.rows)
    if editor.is_chat_model:  # a function may answer with a ranking of them all
        require_a_choice(task, named)
    return list(dict.fromkeys(named))
