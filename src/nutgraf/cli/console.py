"""Standard output, standard error and output files."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from nutgraf.core.chat import Editor
from nutgraf.core.output_files import check_output_file, replace_file
from nutgraf.core.privacy import without_secrets
from nutgraf.errors import NutgrafError, OptionError
from nutgraf.render.escaping import for_terminal

Item = TypeVar("Item")


def note(message: str) -> None:
    print(f"nutgraf: {for_terminal(without_secrets(message))}", file=sys.stderr)


def is_terminal(output: str | None) -> bool:
    return output in (None, "-") and sys.stdout.isatty()


def check_output(output: str | None, inputs: Iterable[str | None]) -> None:
    """Refuse, before any work, an output that would destroy an input or cannot be made."""
    if output is None or output == "-":
        return
    names = list(inputs)
    check_output_file(output, [name for name in names if name != "-"])
    if "-" in names and Path(output).is_file() and _is_standard_input(Path(output)):
        raise OptionError(f"{output}: the output is also an input; write it somewhere else")


def _is_standard_input(target: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(sys.stdin.fileno()), target.stat())
    except OSError:
        return False


def write(content: str | bytes, output: str | None) -> None:
    """As UTF-8. A file is replaced in one step, so a failure leaves the old one whole."""
    data = content if isinstance(content, bytes) else content.encode(errors="backslashreplace")
    if output is None or output == "-":
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
        return
    with writing(output):
        replace_file(Path(output), data)


@contextmanager
def writing(output: object, advice: str = "") -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # click ends the run quietly
    except OSError as error:
        raise NutgrafError(f"{output}: cannot write: {error.strerror or error}{advice}") from None


@contextmanager
def waiting_for_editor(editor: Editor | None) -> Iterator[None]:
    """A line on standard error, if that is a terminal, for as long as an editor may be at work."""
    if editor is None or not sys.stderr.isatty():
        yield
        return
    from rich import progress
    from rich.console import Console

    label = progress.TextColumn("Waiting for the editor {task.description}", markup=False)
    columns = (progress.SpinnerColumn(), label, progress.TimeElapsedColumn())
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as line:
        line.add_task(for_terminal(editor.name), total=None)
        yield


def with_progress(items: Iterable[Item], label: str) -> Iterator[Item]:
    """A bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich import progress
    from rich.console import Console

    columns = (
        label,
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    bar = progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    with bar:
        yield from bar.track(items)
