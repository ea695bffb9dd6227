"""Fetching a URL that the user gave. Nothing that a document links to is ever fetched."""

import threading
from concurrent.futures import Future
from email.message import Message
from pathlib import PurePosixPath
from urllib.parse import urlsplit

import requests

from nutgraf.core import limits
from nutgraf.errors import InputError
from nutgraf.version import __version__

_SUFFIXES = {"text/html": ".html", "text/markdown": ".md", "text/csv": ".csv", "text/vtt": ".vtt"}
Download = tuple[bytes, str, str | None]


def fetch(url: str) -> Download:
    """The body, the file extension that it stands for, and the charset that the server names."""
    # A socket's time-out starts again with each byte, so the whole download is timed from outside.
    result: Future[Download] = Future()

    def download() -> None:
        try:
            result.set_result(_download(url))
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=download, daemon=True).start()
    try:
        return result.result(limits.DOWNLOAD_SECONDS)
    except (TimeoutError, requests.Timeout):
        raise InputError(f"no complete answer in {limits.DOWNLOAD_SECONDS:g} seconds") from None
    except InputError:
        raise
    except (requests.RequestException, ValueError) as error:
        cause: BaseException = error
        while cause.__context__:  # the first error says it most plainly
            cause = cause.__context__
        raise InputError(f"cannot fetch it: {' '.join(str(cause).split())}") from None


def _download(url: str) -> Download:
    with requests.get(
        url,
        headers={"User-Agent": f"nutgraf/{__version__}"},
        timeout=limits.DOWNLOAD_SECONDS,
        stream=True,
        # requests would read the whole body of a redirect, however large.
        hooks={"response": lambda answer, **_: answer.close() if answer.is_redirect else None},
    ) as response:
        if not response.ok:
            raise InputError(f"the server answered {response.status_code} {response.reason}")
        data = bytearray()
        for piece in response.iter_content(2**16):
            data += piece
            if len(data) > limits.DOWNLOAD_BYTES:
                raise InputError(f"larger than the limit of {limits.DOWNLOAD_BYTES // 2**20} MB")
    header = Message()
    header["Content-Type"] = response.headers.get("Content-Type", "")
    suffix = PurePosixPath(urlsplit(response.url).path.lower()).suffix
    return (
        bytes(data),
        _SUFFIXES.get(header.get_content_type(), suffix),
        header.get_content_charset(),
    )
