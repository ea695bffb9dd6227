"""A summary by an editor: the shortlist, the prompt, the answer, and its check."""

from dataclasses import replace

from nutgraf.candidates.pool import Pool
from nutgraf.compose.summary import compose
from nutgraf.core.chat import Editor
from nutgraf.editor.answer import mend, picks_in
from nutgraf.editor.prompt import candidate_line, most_words, write_instructions, write_prompt
from nutgraf.editor.shortlist import shortlist
from nutgraf.errors import EditorError, NutgrafError
from nutgraf.selectors.solving import Solution
from nutgraf.styles.base import Style
from nutgraf.text.words import count_words
from nutgraf.types.summary import Summary

_TRIES = 2


def edited(editor: Editor, style: Style, pool: Pool, brief: list[int]) -> Summary | None:
    """The editor's summary, or None if there is no choice to make. `brief` is the offline one."""
    task = style.task
    instructions = write_instructions(task, editor.headline)
    room = most_words(task) - count_words(write_prompt(instructions, []))
    listed = shortlist(style, pool, brief, room, lambda r: 1 + count_words(candidate_line(task, r)))
    if len(listed) < 2:
        return None
    prompt = write_prompt(instructions, [candidate_line(task, row) for row in listed])
    picks = _ask(editor, prompt, listed)
    rows = mend(task, pool, listed, picks)

    whys: list[str | None] = ["the editor's choice" if r in picks else "asked for" for r in rows]
    summary = compose(task, replace(pool, tolerated={}), Solution(rows, 0, None), rows, whys)
    return replace(summary, editor=editor.name, objective=summary.coverage)


def _ask(editor: Editor, prompt: str, listed: list[int]) -> list[int]:
    for _ in range(_TRIES):
        try:
            answer = editor.ask(prompt)
        except NutgrafError:
            raise
        except Exception as error:  # a user's own function
            cause = " ".join(str(error).split())
            raise EditorError(f"the editor failed: {type(error).__name__}: {cause}") from error
        if picks := picks_in(answer, listed):
            return picks
    raise EditorError(f"the editor {editor.name} twice gave no complete list of sentence numbers")
