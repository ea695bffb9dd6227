"""Fetching a URL within the limits on size and time."""

import ipaddress
import socket
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from email.message import Message
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry
from urllib3.exceptions import HTTPError, InvalidHeader

from nutgraf.core import limits
from nutgraf.core.privacy import without_secrets
from nutgraf.errors import InputError
from nutgraf.version import __version__

RETRY_PAUSES = (1.0, 2.0, 4.0)  # seconds; Semantic Scholar asks for pauses that double
_LONGEST_PAUSE = 30.0  # seconds; a server that wants a longer one is given up on
_REFUSAL_BYTES = 2**16  # a page's reason for refusing may stand below long menus
_PIECE_BYTES = 2**16
_SUFFIXES = {"text/html": ".html", "text/markdown": ".md", "text/csv": ".csv", "text/vtt": ".vtt"}


class Download(NamedTuple):
    data: bytes
    suffix: str
    """The file extension that it stands for."""
    charset: str | None
    """The one that the server names."""
    address: str
    """Where it came from, after any redirects."""


class StatusError(InputError):
    """The server answered, and refused."""

    def __init__(self, response: Any, body: bytes) -> None:
        super().__init__(f"the server answered {response.status_code} {response.reason}")
        self.status = int(response.status_code)
        self.body = body
        self.seconds_to_wait = _seconds_to_wait(response)

    @property
    def may_pass(self) -> bool:
        """Whether the server is busy or at fault, so that it may answer later."""
        return self.status >= 500 or self.status == 429


def _seconds_to_wait(response: Any) -> float:
    """What its Retry-After header asks for, as a number or as a time."""
    try:
        return Retry().get_retry_after(response) or 0
    except InvalidHeader:
        return 0


class LinkGuard(NamedTuple):
    """For an address that a feed gave, and not the user. It may not lead to a private one."""

    trusted_host: str | None
    """The server that the feed itself came from."""
    before_request: Callable[[str], None] = lambda _: None
    """It is given the address, and that of each redirect, and may raise `InputError`."""


def fetch_patiently(
    url: str, wait_for_turn: Callable[[], None] = lambda: None, **settings: Any
) -> Download:
    """As `fetch`, but a server that is busy or at fault is asked again, after longer and longer.

    A `Retry` on the connection would not keep our limits. It reads a refusal of any size, pauses
    inside the time allowed for one download, and makes its first retry at once, whatever the
    service's rate.
    """
    for pause in RETRY_PAUSES:
        wait_for_turn()
        try:
            return fetch(url, **settings)
        except StatusError as error:
            if not error.may_pass or error.seconds_to_wait > _LONGEST_PAUSE:
                raise
            time.sleep(max(pause, error.seconds_to_wait))
    wait_for_turn()
    return fetch(url, **settings)


def fetch(
    url: str,
    guard: LinkGuard | None = None,
    *,
    seconds: float | None = None,
    headers: Mapping[str, str] | None = None,
    json: object = None,
) -> Download:
    """With `json`, it is a POST. What is sent that way, or in `headers`, follows no redirect."""
    seconds = seconds or limits.DOWNLOAD_SECONDS
    # A socket's time-out starts again with each byte, so the whole download is timed from outside.
    result: Future[Download] = Future()

    def download() -> None:
        try:
            result.set_result(_download(url, guard, seconds, headers or {}, json))
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=download, daemon=True).start()
    try:
        return result.result(seconds)
    except (TimeoutError, requests.Timeout):
        raise InputError(f"no complete answer in {seconds:g} seconds") from None
    except InputError:
        raise
    except ValueError:  # its message would quote the address, password and all
        raise InputError("cannot fetch it: not a valid address") from None
    except (OSError, HTTPError) as error:  # requests lets a few of urllib3's errors through
        cause: BaseException = error
        while cause.__context__:  # the first error says it most plainly
            cause = cause.__context__
        said = " ".join(str(cause).split())  # it may quote the server, and that the address
        raise InputError(f"cannot fetch it: {without_secrets(said)}") from None


def is_public(address: str) -> bool:
    """Whether an IP address is on the internet, and not on this machine or a private network."""
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv6Address):
        if parsed in ipaddress.ip_network("64:ff9b::/96"):  # translated from IPv4
            parsed = ipaddress.IPv4Address(parsed.packed[-4:])
        else:
            parsed = parsed.ipv4_mapped or parsed.sixtofour or parsed
    return parsed.is_global and not parsed.is_multicast


def public_address(host: str) -> str:
    """One of the host's IP addresses. Raises `InputError` unless all of them are public."""
    addresses = [str(found[4][0]) for found in socket.getaddrinfo(host, None)]
    if not all(map(is_public, addresses)):
        raise InputError("it leads to a private address")
    return min(addresses, key=lambda address: ":" in address)  # IPv4 first


class _GuardedAdapter(HTTPAdapter):  # type: ignore[misc]
    """It connects to the very address that it checked, which a second look-up might not give."""

    def __init__(self, guard: LinkGuard) -> None:
        super().__init__()
        self._guard = guard
        self._checked = ""

    def send(self, request: Any, **options: Any) -> Any:
        parts = urlsplit(request.url)
        is_trusted = parts.hostname == self._guard.trusted_host
        self._checked = "" if is_trusted else public_address(parts.hostname or "")
        if requests.utils.select_proxy(request.url, options.get("proxies")):
            self._checked = ""  # the proxy connects, by name
        self._guard.before_request(request.url)
        request.headers["Host"] = parts.netloc.rpartition("@")[2]
        return super().send(request, **options)

    def build_connection_pool_key_attributes(self, *given: Any) -> Any:
        server, settings = super().build_connection_pool_key_attributes(*given)
        if self._checked:
            if server["scheme"] == "https":
                settings["server_hostname"] = server["host"]
            server["host"] = self._checked
        return server, settings


def _download(
    url: str, guard: LinkGuard | None, seconds: float, headers: Mapping[str, str], json: object
) -> Download:
    with requests.Session() as session:
        if guard:
            session.adapters = dict.fromkeys(session.adapters, _GuardedAdapter(guard))
        with session.request(
            "GET" if json is None else "POST",
            url,
            headers={"User-Agent": f"nutgraf/{__version__}", **headers},
            json=json,
            # Or a line of ~/.netrc would take the place of the key.
            auth=(lambda request: request) if headers else None,
            allow_redirects=json is None and not headers,
            timeout=seconds,
            stream=True,
            hooks={"response": _close_a_redirect},
        ) as response:
            data = _body(response)
    header = Message()
    header["Content-Type"] = response.headers.get("Content-Type", "")
    suffix = PurePosixPath(urlsplit(response.url).path.lower()).suffix
    return Download(
        data=data,
        suffix=_SUFFIXES.get(header.get_content_type(), suffix),
        charset=header.get_content_charset(),
        address=response.url,
    )


def _close_a_redirect(response: Any, **_: object) -> None:
    """Or requests would read its whole body, however large."""
    if response.is_redirect:
        response.close()


def _body(response: Any) -> bytes:
    if response.status_code >= 300:
        raise StatusError(response, _refusal(response))
    data = bytearray()
    for piece in response.iter_content(_PIECE_BYTES):
        data += piece
        if len(data) > limits.DOWNLOAD_BYTES:
            raise InputError(f"larger than the limit of {limits.DOWNLOAD_BYTES // 2**20} MB")
    return bytes(data)


def _refusal(response: Any) -> bytes:
    """The start of what the server said. If that breaks off, its status still stands."""
    data = bytearray()
    if not response.is_redirect:
        with suppress(OSError):
            for piece in response.iter_content(_PIECE_BYTES):
                data += piece
                if len(data) >= _REFUSAL_BYTES:
                    break
    return bytes(data)
