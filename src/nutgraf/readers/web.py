"""Fetching a URL that the user gave. Nothing that a document links to is ever fetched."""

import codecs
import http.client
import threading
import urllib.error
import urllib.parse
import urllib.request
from concurrent.futures import Future
from pathlib import PurePosixPath

from nutgraf.core import limits
from nutgraf.errors import InputError
from nutgraf.version import __version__

_SUFFIXES = {"text/html": ".html", "text/markdown": ".md", "text/csv": ".csv"}
Download = tuple[bytes, str, str | None]


def fetch(url: str) -> Download:
    """The body, the file extension that it stands for, and the encoding that the server names."""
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
    except TimeoutError:
        raise InputError(f"no complete answer in {limits.DOWNLOAD_SECONDS:g} seconds") from None
    except urllib.error.HTTPError as error:
        error.close()
        raise InputError(
            f"the server answered {error.code} {error.reason}".split("\n")[0]
        ) from None
    except urllib.error.URLError as error:
        raise InputError(f"cannot fetch it: {error.reason}") from None
    except (http.client.HTTPException, ValueError, LookupError) as error:
        raise InputError(f"cannot fetch it: {error}") from None


def _download(url: str) -> Download:
    opener = urllib.request.OpenerDirector()
    # No FTP or file handler, so a redirect cannot leave HTTP.
    for name in ("Proxy", "HTTP", "HTTPS", "HTTPRedirect", "HTTPDefaultError", "Unknown"):
        opener.add_handler(getattr(urllib.request, f"{name}Handler")())
    opener.add_handler(urllib.request.HTTPErrorProcessor())
    request = urllib.request.Request(
        urllib.parse.quote(url, safe="%/:?#[]@!$&'()*+,;="),
        headers={"User-Agent": f"nutgraf/{__version__}"},
    )
    with opener.open(request, timeout=limits.DOWNLOAD_SECONDS) as response:
        data = response.read(limits.DOWNLOAD_BYTES + 1)
        if len(data) > limits.DOWNLOAD_BYTES:
            raise InputError(f"larger than the limit of {limits.DOWNLOAD_BYTES // 2**20} MB")
        if response.length:
            raise InputError("the server closed the connection before the end")
        suffix = PurePosixPath(urllib.parse.urlsplit(response.url).path.lower()).suffix
        charset = response.headers.get_content_charset()
        kind = response.headers.get_content_type()
        return data, _SUFFIXES.get(kind, suffix), charset and codecs.lookup(charset).name
