"""nutgraf serve"""

from contextlib import suppress

import click

from nutgraf.cli import options
from nutgraf.cli.console import note, write
from nutgraf.errors import require_extra


@click.command(short_help="Open a workbench in the browser, and an HTTP API.")
@click.argument("paths", nargs=-1, type=options.PATH)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    metavar="N",
    help="0 takes any free port.  [default: 8765]",
)
@click.option("--open", "opens", is_flag=True, help="Open the workbench in your browser.")
@options.flag("editor", help="Offer this language model, at OPENAI_BASE_URL, as an editor.")
@options.together(options.encoding, options.text_column)
def serve(
    paths: tuple[str, ...],
    host: str,
    port: int,
    opens: bool,
    editor: str | None,
    encoding: str | None,
    text_column: str | None,
) -> None:
    """Serve a page on which to shape a summary, starting from PATHS if there are any.

    Programs can POST to /v1/summarize and /v1/digest, which /openapi.json describes.
    There is no log-in.
    """
    for module in ("starlette", "uvicorn", "cachetools", "pydantic"):
        require_extra(module, "serve", "nutgraf serve")
    if not host:  # which would mean every address
        raise click.BadParameter("it is empty", param_hint="--host")
    import ipaddress

    from nutgraf.core.chat import Editor
    from nutgraf.readers.source import ReadOptions
    from nutgraf.server.app import listen, run
    from nutgraf.server.shelf import Shelf

    offered = None if editor is None else Editor.of(editor)
    with listen(host, port) as listener:
        shelf = Shelf(paths, ReadOptions(encoding, text_column))
        for problem in shelf.problems:
            note(f"warning: {problem}")
        bound, port = listener.getsockname()[:2]
        if not ipaddress.ip_address(bound).is_loopback:
            note("warning: there is no log-in, so all who can reach this address can use it")
        address = f"http://{_host_in_an_address(host)}:{port}/"
        write(f"The workbench is at {address} (Ctrl+C stops it)\n", None)
        if opens:
            click.launch(address)
        with suppress(KeyboardInterrupt):
            run(listener, host, shelf, offered)


def _host_in_an_address(host: str) -> str:
    if host in ("0.0.0.0", "::"):  # all addresses, of which a browser needs one
        return "localhost"
    is_ipv6 = ":" in host
    return f"[{host}]" if is_ipv6 else host
