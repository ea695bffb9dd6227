"""The HTTP server: the API under /v1, and the workbench."""

import asyncio
import json
import logging
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import anyio
import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from nutgraf.core.chat import Editor
from nutgraf.core.limits import EDITOR_SECONDS
from nutgraf.errors import EditorError, NutgrafError, OptionError
from nutgraf.render.escaping import for_terminal
from nutgraf.render.json_text import to_json
from nutgraf.render.pages import render_page
from nutgraf.request.options import OPTIONS
from nutgraf.server import jobs, limits, workbench
from nutgraf.server.guard import Guard
from nutgraf.server.pile import Work
from nutgraf.server.schemas import openapi
from nutgraf.server.shelf import STATIC, NotHereError, Shelf, read_upload
from nutgraf.server.workbench import in_the_pages_terms
from nutgraf.server.workers import Workers

_SCRIPTS = (  # each may use those before it as it loads
    "page.js",
    "workbench_basics.js",
    "workbench_saving.js",
    "workbench_work.js",
    "workbench_upgrade.js",
    "workbench_server.js",
    "workbench_notices.js",
    "workbench_sources.js",
    "workbench_drawing.js",
    "workbench_adding.js",
    "workbench_editing.js",
    "workbench_actions.js",
    "workbench_events.js",
)
_STATUSES = {OptionError: 400, limits.TooLargeError: 413, EditorError: 502}
_CANNOT_BE_DONE = 422  # the status of any other error of ours
_CLIENT_HAS_GONE = 499  # a status that no one will see
_NOTES_SENT = 5  # clients refuse long headers
_LONGEST_NOTE = 200  # characters, for the same reason


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        # The message of `create_server` repeats the address, and that of its cause does not.
        first = error.__context__ or error
        cause = getattr(first, "strerror", None) or first
        raise OptionError(f"cannot listen on {host}, port {port}: {cause}; see --port") from None
    # Or each answer's body would wait 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(listener: socket.socket, host: str, shelf: Shelf, editor: Editor | None = None) -> None:
    config = uvicorn.Config(
        make_app(host, shelf, editor),
        loop="asyncio",
        ws="none",
        log_level="error",
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    # A call that Ctrl+C cuts short is no fault to report.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
    server.run([listener])


def make_app(host: str, shelf: Shelf, editor: Editor | None = None) -> Starlette:
    workers = Workers(extra_seconds=2 * EDITOR_SECONDS if editor else 0)  # it may be asked twice
    room = anyio.Semaphore(limits.REQUESTS_IN_MEMORY)
    page = render_page(
        "workbench.html",
        scripts=_SCRIPTS,
        folder=STATIC,
        opening=json.dumps(shelf.opening()),
        editor=editor and editor.name,
        genres=OPTIONS["genre"].choices,
    )

    def post(path: str, handle: Callable[[Request, bytes], Awaitable[Response]]) -> Route:
        async def endpoint(request: Request) -> Response:
            async with room:
                body = await _body(request)
                return await _unless_gone(request, partial(handle, request, body))

        return Route(path, endpoint, methods=["POST"])

    def get(path: str, content: str, media_type: str) -> Route:
        return Route(path, Response(content, media_type=media_type), methods=["GET"])

    async def call(kind: str, request: Request, body: bytes) -> Response:
        if request.query_params:
            raise OptionError("options go in the JSON body, not in the address")
        answer, notes = await workers.run(jobs.answer, kind, body, None, editor)
        sent = [note[:_LONGEST_NOTE] for note in notes[:_NOTES_SENT]]
        headers = {"Nutgraf-Notes": json.dumps(sent).replace("\x7f", "\\u007f")} if notes else {}
        return Response(answer, headers=headers, media_type="application/json")

    async def upload(request: Request, body: bytes) -> Response:
        name = request.query_params.get("name") or "file"
        encoding = request.query_params.get("encoding")
        file, notes = await workers.run(in_the_pages_terms, read_upload, name, body, encoding)
        shelf.add(file)
        return _json(file.label() | {"problems": notes})

    async def bench(job: Callable[..., Any], _: Request, body: bytes) -> Response:
        work = Work.of(jobs.parse_body(body))
        files = shelf.get(list(work.files))
        answer, _notes = await workers.run(in_the_pages_terms, job, work, files, editor)
        return _json(answer)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with anyio.create_task_group() as group:
            group.start_soon(workers.warm_up, workbench.warm_up)
            yield
            group.cancel_scope.cancel()

    parts = (workbench.sources, workbench.summary, workbench.page, workbench.edit)
    return Starlette(
        routes=[
            get("/", page, "text/html"),
            get("/openapi.json", to_json(openapi(), indent=2), "application/json"),
            *(post(f"/v1/{kind}", partial(call, kind)) for kind in ("summarize", "digest")),
            post("/workbench/files", upload),
            *(post(f"/workbench/{job.__name__}", partial(bench, job)) for job in parts),
        ],
        middleware=[Middleware(Guard, host=host)],
        exception_handlers=dict.fromkeys((NutgrafError, HTTPException, Exception), _refuse),
        lifespan=lifespan,
    )


async def _unless_gone(request: Request, work: Callable[[], Awaitable[Response]]) -> Response:
    """The work's answer. If the client leaves first, the work is stopped, and its process too."""

    async def watch() -> None:
        await request.receive()  # after the body, the only message is that it has gone
        scope.cancel()

    with anyio.CancelScope() as scope:
        watching = asyncio.create_task(watch())
        try:
            return await work()
        finally:
            watching.cancel()
    return Response(status_code=_CLIENT_HAS_GONE)


async def _body(request: Request) -> bytes:
    _refuse_past_the_limit(int(request.headers.get("content-length", 0)))
    body = bytearray()
    try:
        with anyio.fail_after(limits.UPLOAD_SECONDS):
            async for piece in request.stream():
                body += piece
                _refuse_past_the_limit(len(body))
    except (TimeoutError, ClientDisconnect):
        raise OptionError("the request's body did not all arrive") from None
    return bytes(body)


def _refuse_past_the_limit(size: int) -> None:
    if size > limits.REQUEST_BYTES:
        megabytes = limits.REQUEST_BYTES // 2**20
        raise limits.TooLargeError(f"larger than the limit of {megabytes} MB for one request")


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        cause = f"{request.method} {request.url.path}: {error.detail.lower()}; see /openapi.json"
        return _json({"error": for_terminal(cause)}, error.status_code, error.headers)
    if isinstance(error, NotHereError):
        return _json({"error": str(error), "missing": error.keys}, 409)
    if not isinstance(error, NutgrafError):
        return _json({"error": "a fault in nutgraf; the server's log has the details"}, 500)
    statuses = (status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return _json({"error": for_terminal(str(error))}, next(statuses, _CANNOT_BE_DONE))


def _json(value: object, status: int = 200, headers: Any = None) -> Response:
    return Response(to_json(value), status, headers, media_type="application/json")
