"""The `nutgraf` command: the only place that prints or exits.

Each command imports what it needs inside its function, so `--help` loads no numpy.
"""

import atexit
import errno
import gc
import os
import sys
import warnings
from typing import NoReturn

import click

from nutgraf.cli.batch import batch
from nutgraf.cli.collect import collect
from nutgraf.cli.compare import compare
from nutgraf.cli.completion import completion
from nutgraf.cli.console import note
from nutgraf.cli.digest import digest
from nutgraf.cli.evaluate import evaluate
from nutgraf.cli.mcp import mcp
from nutgraf.cli.methods import methods
from nutgraf.cli.paper import paper
from nutgraf.cli.review import review
from nutgraf.cli.serve import serve
from nutgraf.cli.summarize import summarize
from nutgraf.cli.train import train
from nutgraf.core.threads import use_one_thread
from nutgraf.errors import NutgrafError, NutgrafWarning, OptionError
from nutgraf.version import __version__


@click.group(
    commands=[
        summarize,
        paper,
        review,
        digest,
        serve,
        mcp,
        batch,
        evaluate,
        compare,
        train,
        collect,
        methods,
        completion,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="nutgraf %(version)s")
def nutgraf() -> None:
    """Summarize documents in their own sentences, each traceable to its source.

    Start with: nutgraf summarize FOLDER
    """


def main(arguments: list[str] | None = None) -> NoReturn:
    """Exit with 0 for success, 1 for input that could not be summarized, 2 for a wrong call."""
    use_one_thread()
    gc.set_threshold(50_000)  # at the usual 700, collecting takes a tenth of a short run
    atexit.register(gc.freeze)  # and so would the collections that Python makes as it leaves
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # our dependencies' warnings mean nothing to a user
        warnings.simplefilter("always", NutgrafWarning)
        warnings.showwarning = _show_warning
        sys.exit(_run(arguments))


def _run(arguments: list[str] | None) -> int:
    if arguments is None and sys.platform == "win32":
        from nutgraf.cli.wildcards import with_paths_expanded

        arguments = with_paths_expanded(nutgraf, sys.argv[1:])  # click expands no list it is given
    try:
        return int(nutgraf.main(arguments, "nutgraf", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        note(f"error: {error.format_message()}")
        return 2
    except NutgrafError as error:
        note(f"error: {error}")
        return 2 if isinstance(error, OptionError) else 1
    except click.Abort:
        note("interrupted")
        return 130
    except MemoryError:
        note("error: out of memory")
        return 1
    except OSError as error:
        # A reader that stops early, as `more` does, is no error. Windows has no EPIPE for it.
        is_closed_pipe = (
            sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        )
        if not is_closed_pipe:
            note(f"error: {error.filename or 'standard output'}: {error.strerror or error}")
        # What is left in the buffer would fail again, loudly, when Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 1


def _show_warning(
    message: Warning | str, category: type[Warning], *_: object, **__: object
) -> None:
    if issubclass(category, NutgrafWarning):
        note(f"warning: {message}")
