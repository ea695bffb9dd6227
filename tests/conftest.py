import shutil
import time
from collections import defaultdict
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from support import DATA, ESCAPES, FERRY, MARKUP, SENTENCE, json_lines
from support.chat import chat_server
from support.services import paper_services
from support.serving import serving

import nutgraf
from nutgraf.cli import main

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
# For a long hunt: pytest tests/test_fuzz.py --hypothesis-profile=fuzz
settings.register_profile(
    "fuzz", settings.get_profile("quick"), derandomize=False, max_examples=3000
)
settings.load_profile("quick")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def refused(self, *mentions, status=1):
        """Whether the run gave this status and one line with all these words in it."""
        one_line = len(self.err.splitlines()) == 1 and all(str(m) in self.err for m in mentions)
        return self.status == status and one_line and not self.out


@pytest.fixture
def run(capfd):
    """The command, in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code, *capfd.readouterr())

    return run


@pytest.fixture
def save(tmp_path):
    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def chat(monkeypatch):
    with chat_server() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-fiction-1234")
        monkeypatch.setattr("nutgraf.core.web.RETRY_PAUSES", (0.01, 0.02, 0.04))
        yield server


@pytest.fixture
def services(monkeypatch, tmp_path):
    """`slept` has the pauses that the client would have made."""
    with paper_services() as server:
        for name, value in (server.environment | {"NUTGRAF_CACHE": tmp_path / "cache"}).items():
            monkeypatch.setenv(name, str(value))
        server.slept = []
        clock = SimpleNamespace(
            time=time.time, sleep=server.slept.append, monotonic=lambda: sum(server.slept)
        )
        monkeypatch.setattr("nutgraf.lookup.client.time", clock)
        monkeypatch.setattr("nutgraf.lookup.client._free_at", defaultdict(float))
        monkeypatch.setattr("nutgraf.core.web.time", clock)
        yield server


@pytest.fixture(scope="session")
def clusters():
    return {cluster.id: cluster for cluster in nutgraf.read_clusters(DATA / "clusters.jsonl")}


@pytest.fixture(scope="session")
def ferry(clusters):
    return clusters["ferry"]


@pytest.fixture
def hostile(save):
    document = {"id": MARKUP + ESCAPES, "title": MARKUP + ESCAPES, "text": SENTENCE}
    return save("a.jsonl", json_lines([{"id": MARKUP + ESCAPES, "documents": [document]}]))


@pytest.fixture(scope="module")
def browser():
    """Not for the session: while Playwright runs, no other test can start an event loop."""
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("no Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def browse(browser):
    """Opens an address. The page may load nothing from elsewhere, and no script may fail."""
    troubles, pages = [], []

    def browse(address, beside=None, **settings):
        """With `beside`, it is another tab of that page's browser."""
        pages.append(
            page := (beside.context if beside else browser.new_context(**settings)).new_page()
        )
        page.set_default_timeout(60_000)  # on a busy machine, a server is slow to start its workers
        page.on("request", lambda r: r.url.startswith((address, "blob:")) or troubles.append(r.url))
        # The browser logs every refusal by a server, which is no fault of the page.
        page.on("console", lambda m: "Failed to load" in m.text or troubles.append(m.text))
        for event in ("dialog", "pageerror"):
            page.on(event, lambda trouble: troubles.append(trouble))
        page.goto(address)
        return page

    yield browse
    for page in pages:
        page.context.close()
    assert not troubles


@pytest.fixture
def visit(browse, run, tmp_path):
    """Opens the page that a command writes."""

    def visit(*arguments, **settings):
        assert run(*arguments, "-o", tmp_path / "page.html").status == 0
        return browse((tmp_path / "page.html").as_uri(), **settings)

    return visit


@pytest.fixture(scope="session")
def server():
    """The address of a `nutgraf serve` that was opened on the ferry story and a missing file."""
    with serving(FERRY, "absent.txt") as address:
        yield address
