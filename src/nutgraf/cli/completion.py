"""nutgraf completion"""

import click
from click.shell_completion import get_completion_class

from nutgraf.cli.console import write


@click.command(short_help="Print a script that completes commands in your shell.")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a completion script. In ~/.bashrc or ~/.zshrc: eval "$(nutgraf completion bash)"."""
    completer = get_completion_class(shell)
    assert completer is not None
    script = completer(
        cli=context.find_root().command,
        ctx_args={},
        prog_name="nutgraf",
        complete_var="_NUTGRAF_COMPLETE",
    )
    write(script.source(), None)
