"""URLs, against a server of our own on loopback."""

import gzip
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import CASES, FLOOD

QUOTED = "The mayor said “we won’t pay €900” and left."


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path in ("/latin", "/cut"):
            self.send_response(200)
            if self.path == "/cut":
                self.send_header("Content-Length", "9000")
            self.send_header("Content-Type", "text/plain; charset=ISO-8859-1")
            self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            self.wfile.write(gzip.compress(QUOTED.encode("cp1252")))
            return
        status = {"/gone": 404, "/moved": 302, "/to-a-file": 302}.get(self.path, 200)
        self.send_response(status)
        self.send_header("Location", "/page" if self.path == "/moved" else CASES.as_uri())
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write((CASES / "page.html").read_bytes())
            for _ in range(40 if self.path == "/slow" else 0):
                time.sleep(0.05)
                self.wfile.write(b" ")

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_url_is_fetched_through_a_redirect(run, server):
    assert run("summarize", f"{server.url}/moved").out.splitlines() == FLOOD
    assert server.asked == ["/moved", "/page"]


def test_refusals(run, server, monkeypatch):
    assert run("summarize", f"{server.url}/gone").refused("/gone", "404")
    assert run("summarize", f"{server.url}/cut").refused("/cut", "cannot fetch")
    assert run("summarize", f"{server.url}/to-a-file").refused("/to-a-file")
    monkeypatch.setattr("nutgraf.core.limits.DOWNLOAD_SECONDS", 0.3)
    assert run("summarize", f"{server.url}/slow").refused("/slow", "0.3 seconds")
    monkeypatch.setattr("nutgraf.core.limits.DOWNLOAD_SECONDS", 30)
    monkeypatch.setattr("nutgraf.core.limits.DOWNLOAD_BYTES", 100)
    assert run("summarize", f"{server.url}/page").refused("/page", "limit")


def test_a_dead_feed_among_several_is_a_warning_in_a_digest(run, server, save):
    feed = save(
        "a.rss", f"<rss><channel><item><description>{FLOOD[0]}</description></item></channel></rss>"
    )
    result = run("digest", f"{server.url}/gone", save("empty.rss", ""), feed)
    assert result.status == 0 and FLOOD[0] in result.out
    assert "404" in result.err and "empty.rss" in result.err
    assert run("digest", f"{server.url}/gone").refused("404")
    assert run("digest", feed, feed.with_name("typo.rss")).refused("typo.rss")
    assert run("summarize", f"{server.url}/gone", feed).refused("404")


def test_a_servers_charset_is_read_as_browsers_read_it(run, server):
    assert run("summarize", f"{server.url}/latin").out == f"{QUOTED}\n"


def test_a_url_inside_a_document_is_never_fetched(run, server, save, tmp_path):
    url, text = f"{server.url}/page", " ".join(FLOOD)
    save("a.txt", url)
    save("b.rss", url)
    save("c.html", f'<html><body><iframe src="{url}"></iframe><img src="{url}"><p>{text}</p>')
    item = f"<item><link>{url}</link><description>{text}</description></item>"
    save("d.rss", f'<!DOCTYPE rss SYSTEM "{url}"><rss><channel>{item}</channel></rss>')
    save("e.xml", f'<!DOCTYPE article SYSTEM "{url}"><article><body><p>{text}</p></body></article>')
    assert run("summarize", tmp_path).status == 0
    assert server.asked == []
