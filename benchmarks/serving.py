"""How quickly `nutgraf serve` answers, and how it bears a crowd. Needs the `serve` and `bench`
extras. The time in a browser needs Playwright and chromium too."""

import argparse
import gzip
import http.client
import json
import random
import re
import shutil
import statistics
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import islice

import psutil
from measure import NUTGRAF, table

import nutgraf
from nutgraf.core.threads import use_one_thread
from nutgraf.readers.records.clusters import to_cluster

LENGTHS = (50, 75, 100, 150, 200, 250)
CLIENTS = 8
# From moving the slider until the new summary is laid out.
IN_THE_BROWSER = """async (words) => {
    const slider = document.getElementById("slider"), started = performance.now();
    slider.value = words;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((done) => {
        new MutationObserver(done).observe(document.body, { attributes: true });  // no longer busy
    });
    document.body.offsetHeight;
    return performance.now() - started;
}"""


@contextmanager
def serving():
    command = [*NUTGRAF, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = int(re.search(r":(\d+)/", process.stdout.readline())[1])
            yield port, psutil.Process(process.pid)
        finally:
            process.terminate()


def connect(port):
    return closing(http.client.HTTPConnection("127.0.0.1", port))


def post(connection, path, body, headers=None):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    connection.request("POST", path, data, headers or {})
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def upload(connection, documents):
    return post(connection, "/workbench/files?name=a.json", {"documents": documents})[1]["key"]


def milliseconds(function, *arguments, **options):
    started = time.perf_counter()
    result = function(*arguments, **options)
    assert not isinstance(result, tuple) or (result[0] == 200 and "error" not in result[1])
    return 1000 * (time.perf_counter() - started)


def lengths(port, piles):
    """All ways take turns, since a shared machine's speed drifts."""
    times = {}
    with connect(port) as connection, browsing(port) as open_on:
        for documents in piles:
            page = open_on(documents) if open_on else None
            texts = to_cluster({"documents": documents}, "1")
            nutgraf.summarize(texts)  # the first call loads the libraries
            connection.close()  # the server drops an idle one, and a request reopens it
            key = upload(connection, documents)
            for turn, words in enumerate((60, *LENGTHS)):
                work = {"files": [key], "options": {"words": words}}
                call = {"documents": documents, "words": words}
                found = {
                    "`summarize` in process": milliseconds(nutgraf.summarize, texts, words=words),
                    "The workbench's request": milliseconds(
                        post, connection, "/workbench/summary", work
                    ),
                    "`POST /v1/summarize`": milliseconds(post, connection, "/v1/summarize", call),
                }
                if page:
                    found["From the slider to the page"] = page.evaluate(IN_THE_BROWSER, words)
                if turn == 0:  # the first is no change
                    continue
                for name, value in found.items():
                    times.setdefault(name, []).append(value)
    own = next(iter(times.values()))
    rows = []
    for name, values in times.items():
        beyond = [value - base for value, base in zip(values, own, strict=True)]
        figures = (
            statistics.median(values),
            statistics.median(beyond),
            statistics.quantiles(beyond, n=20)[-1],
        )
        rows.append([name, *(f"{figure:.1f}" for figure in figures)])
    header = ["", "Median ms", "Beyond `summarize`, median", "95th percentile"]
    table(f"{len(own)} changes of length, on {len(piles)} sets of ten articles", header, rows)


@contextmanager
def browsing(port):
    if not (program := shutil.which("chromium")):
        yield None
        return
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.goto(f"http://127.0.0.1:{port}/")

        def open_on(documents):
            if page.is_visible("#bench"):
                page.click("[data-act=startOver]")
                page.wait_for_selector(".pick", state="detached")
            data = json.dumps({"documents": documents}).encode()
            page.set_input_files("#files", {"name": "a.json", "mimeType": "", "buffer": data})
            page.wait_for_selector("body:not(.busy) .pick")
            return page

        yield open_on


def one_request(port, piles, number):
    """Its kind and status. Each has a text of its own, so that no cache is spared."""
    chance = random.Random(number)
    documents = [*chance.choice(piles), {"id": "own", "text": f"This is request {number}."}]
    call = {"documents": documents, "words": chance.choice(LENGTHS)}
    kinds = {"summarize": 8, "digest": 1, "workbench": 5, "wrong": 6}
    (kind,) = chance.choices(list(kinds), list(kinds.values()))
    with connect(port) as connection:
        if kind == "workbench":
            part = chance.choice(["summary", "summary", "sources", "page"])
            request = f"/workbench/{part}", {"files": [upload(connection, documents)]}
        elif kind == "digest":
            request = "/v1/digest", call | {"documents": documents[:4] + chance.choice(piles)[:4]}
        elif kind == "summarize":
            style = chance.choice(["brief", "coverage", "passages"])
            query = documents[0]["text"][:80] if style == "passages" else None
            request = "/v1/summarize", call | {"style": style, "query": query}
        else:
            request = chance.choice(
                [
                    ("/v1/summarize", json.dumps(call).encode()[: chance.randrange(1000)]),
                    ("/v1/summarize", chance.randbytes(500)),
                    ("/v1/summarize", call | {"words": chance.choice([-1, 1e300, "a", []])}),
                    ("/v1/summarize", call | {"weights": "learned:model=a.json"}),
                    ("/v1/summarize", call | {"keep": [{"document": "own", "start": 999}]}),
                    ("/v1/summarize", call, {"Origin": "http://example.org"}),
                    ("/v1/digest", {"documents": chance.choice([[], [""], [7], None])}),
                    ("/workbench/files?name=a.pdf", b"%PDF-" + chance.randbytes(500)),
                    ("/workbench/summary", {"files": ["gone"]}),
                ]
            )
        return kind, post(connection, *request)[0]


def crowd(port, server, piles, count):
    statuses = Counter()
    rows = []
    step = count // 10
    with ThreadPoolExecutor(CLIENTS) as clients:
        started = time.perf_counter()
        answers = clients.map(lambda number: one_request(port, piles, number), range(count))
        for done, answer in enumerate(answers, start=1):
            statuses[answer] += 1
            if done % step == 0:
                own, *workers = (p.memory_info().rss / 2**20 for p in (server, *server.children()))
                seconds = time.perf_counter() - started
                rows.append([done, f"{seconds:.0f}", f"{own:.0f}", f"{sum(workers):.0f}"])
    table(f"{CLIENTS} clients", ["Requests", "Seconds", "Server MB", "Workers MB"], rows)
    answers = [[kind, status, times] for (kind, status), times in sorted(statuses.items())]
    table("Answers", ["Kind", "Status", "Count"], answers)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clusters", help="a cluster file whose clusters have ten articles or more")
    parser.add_argument("--requests", type=int, default=1000)
    options = parser.parse_args()
    use_one_thread()
    opener = gzip.open if options.clusters.endswith(".gz") else open
    with opener(options.clusters, "rt", encoding="utf-8") as lines:
        piles = (json.loads(line)["documents"][:10] for line in lines)
        piles = list(islice((pile for pile in piles if len(pile) == 10), 20))
    with serving() as (port, server):
        lengths(port, piles)
        if options.requests:
            crowd(port, server, piles, options.requests)


if __name__ == "__main__":
    main()
