"""There is no log-in, so a page on another site must not be able to use the server."""

import ipaddress
import re
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HOST = re.compile(r"(?:\[(?P<ipv6>[\da-f:.]+)\]|(?P<name>[\w.-]+))(?::\d+)?")
_OWN_NAMES = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Refuses a foreign Origin, and a foreign Host: another site can point its own name here."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._on_every_address = host in ("0.0.0.0", "::")
        self._names = {*_OWN_NAMES, host.lower()}
        if self._on_every_address:
            self._names.add(socket.gethostname().lower())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        fault = self.fault(Headers(scope=scope)) if scope["type"] == "http" else None
        app = JSONResponse({"error": fault}, 403) if fault else self._app
        await app(scope, receive, send_with_headers)

    def fault(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        match = _HOST.fullmatch(host)
        name = (match["ipv6"] or match["name"]) if match else ""
        if name not in self._names and not (self._on_every_address and _is_address(name)):
            return "this server does not answer to that Host; see --host"
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "this server answers no page but its own, and that Origin is another"
        return None


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
