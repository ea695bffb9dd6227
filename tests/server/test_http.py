"""`nutgraf serve`, as a program uses it."""

import asyncio
import gzip
import json
import os
import random
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import anyio
import jsonschema
import pytest
import requests
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.datastructures import Headers
from support import CLUSTERS, DATA, FERRY, FLOOD, ROOT, records_in

import nutgraf
from nutgraf.errors import InputError, NutgrafError, collecting_warnings
from nutgraf.readers.source import ReadOptions
from nutgraf.request.options import DIGEST_OPTIONS, OPTIONS
from nutgraf.server import jobs, kept, limits, workbench
from nutgraf.server.app import make_app
from nutgraf.server.guard import Guard
from nutgraf.server.pile import Pile, Work
from nutgraf.server.schemas import call_model
from nutgraf.server.shelf import NotHereError, Shelf, read_upload
from nutgraf.server.workers import Workers

STORIES = records_in(CLUSTERS.read_text(encoding="utf-8"))
STORY = STORIES[0]
PILE = {"documents": [document for story in STORIES for document in story["documents"]]}
RELEASED = ROOT / "tests" / "released"
PAPER = records_in((RELEASED / "clusters-1.jsonl").read_text(encoding="utf-8"))[0]


@pytest.fixture(scope="module")
def send(server):
    def send(path, call=None, method="POST", **more):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, server + path, json=call, timeout=90, **more)

    return send


def flags(options):
    for name, value in options.items():
        for one in value if isinstance(value, list) else [value]:
            yield from [f"--{name.replace('_', '-')}", one][: 1 if one is True else 2]


@pytest.mark.parametrize(
    ("command", "cluster", "options"),
    [
        ("summarize", STORY, {}),
        ("summarize", STORY, {"words": 40, "style": "coverage", "explain": True}),
        ("summarize", STORY, {"characters": 300, "style": "passages", "query": "bow door"}),
        ("summarize", STORY, {"keep": ["40 years"], "drop": "bow door", "mention": ["hypothermia"]}),
        ("summarize", STORY, {"sentences": 2, "weights": "lsa:rank=3", "selector": "ilp"}),
        ("summarize", {"documents": ["\n".join(FLOOD), " "]}, {"ratio": 0.5, "one_per_line": True}),
        ("summarize", PAPER, {}),
        ("digest", PILE, {"words": 40, "top": 2, "since": "2w", "now": "2031-03-12"}),
    ],
)  # fmt: skip
def test_the_same_bytes_as_the_command(send, run, save, command, cluster, options):
    path = save("a.json", json.dumps(cluster))
    answer = send(f"v1/{command}", cluster | options)
    assert answer.text == run(command, path, *flags(options), "--format", "json").out
    described = send("openapi.json", method="GET").json()
    schema = described["paths"][f"/v1/{command}"]["post"]["responses"]["200"]["content"]
    jsonschema.validate(answer.json(), schema["application/json"]["schema"] | described)


def test_a_digest_has_every_story_and_its_description_names_no_cut(send):
    things = "owl tram comet cheese opera wheat glacier chess violin copper tulip salmon kite lamp"
    morning = {"documents": [f"{thing.title()} news." for thing in things.split()]}
    assert len(send("v1/digest", morning).json()["stories"]) == 14
    described = send("openapi.json", method="GET").json()
    assert "the top" not in described["paths"]["/v1/digest"]["post"]["description"]


def test_every_option_that_needs_no_file_is_described():
    digest = call_model("digest").model_json_schema()
    assert {*OPTIONS, *DIGEST_OPTIONS} - {*digest["properties"]} == {"tokens", "tokenizer"}
    assert not {"state", "paths"} & {*digest["properties"]}
    jsonschema.validate(STORY | {"words": 5, "keep": [{"document": "a", "start": 0}]}, digest)


@pytest.mark.parametrize("command", ["summarize", "digest"])
def test_keeping_and_dropping_by_place(send, command):
    def sentences(**options):
        answer = send(f"v1/{command}", STORY | options).json()
        return (answer["stories"][0] if command == "digest" else answer)["sentences"]

    first, document = sentences()[0], STORY["documents"][0]
    inside = {"document": document["id"], "start": document["text"].index("40 years")}
    texts = [sentence["text"] for sentence in sentences(drop=[first], keep=inside)]
    assert first["text"] not in texts
    assert any("40 years" in text for text in texts)


def test_citances_that_start_alike_are_told_apart_by_text(send):
    call = {"documents": FLOOD[:3], "citances": [{"source": "a", "text": t} for t in FLOOD[3:]]}
    place = {"document": "a", "start": 0}
    assert "give 'text'" in send("v1/summarize", call | {"keep": place}).json()["error"]
    answer = send("v1/summarize", call | {"keep": place | {"text": FLOOD[5]}, "sentences": 1})
    assert answer.json()["summary"] == FLOOD[5]


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"words": 0}, 400),
        ({"words": 5, "sentences": 2}, 400),
        ({"selector": "os:system"}, 400),
        ({"style": "passages"}, 400),
        ({"language": "zz"}, 400),
        ({"words": 1}, 422),
        ({"keep": "no such words"}, 422),
    ],
)
def test_a_refusal_has_the_commands_message(send, run, options, status):
    answer = send("v1/summarize", STORY | options)
    assert answer.status_code == status
    assert run("summarize", FERRY, *flags(options)).err.endswith(f": {answer.json()['error']}\n")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weights": f"learned:model={RELEASED / 'learned-1.json'}"}, "loads none"),
        ({"weights": f" sections:terms=both, model ={RELEASED / 'sections-1.json'}"}, "loads none"),
        ({"tokens": 50, "tokenizer": "tokenizer.json"}, "loads none"),
        ({"paths": [str(FERRY)]}, "no such option"),
        ({"state": "stories.db"}, "no such option"),
        ({"already_read": str(FERRY)}, "must be a list"),
        ({"selector": "ilp:time_limit=1000"}, "at most 30"),
        ({"word": 50}, "did you mean 'words'"),
        ({"words": True}, "cannot be true"),
        ({"check": "no"}, "true or false"),
        ({"keep": {"document": "absent", "start": 0}}, "no document"),
        ({"documents": []}, "empty"),
        ({"documents": None}, "with 'documents'"),
        ({"documents": None, "document": FLOOD}, "did you mean 'documents'"),
        ({"keep": [{"document": "a"}]}, "'document' and 'start'"),
        ({"style": "long"}, "'brief', 'coverage', 'passages' or 'timeline'"),
        ({"mention": [5]}, "mention cannot be [5]"),
    ],
)
def test_what_a_call_cannot_ask(send, options, cause):
    for command in ("summarize", "digest"):
        answer = send(f"v1/{command}", STORY | options)
        assert answer.status_code in (400, 422)
        assert cause in answer.json()["error"]


def test_a_path_or_an_address_is_only_text(send, save):
    secret = save("secret.txt", "The vault code is hidden here.")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/a"
        answer = send("v1/summarize", {"documents": [str(secret), {"text": url, "url": url}]})
        assert set(answer.json()["summary"].split()) == {str(secret), url}
        text = f"The river rose in the night. \\input{{{secret.name}}} \\input{{{secret}}}"
        text = f"\\documentclass{{article}}\\begin{{document}}{text}\\end{{document}}"
        for name in (str(secret), url, str(secret.with_suffix(".tex"))):
            key = send("workbench/files", params={"name": name}, data=text).json()["key"]
            shown = send("workbench/sources", {"files": [key]}).text
            assert "river rose" in shown
            assert "vault" not in shown
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_the_workbench_adds_a_sentence_that_is_never_chosen_unasked():
    text = " ".join([*FLOOD, "Ferry crews blamed the fuel prices for […]"])
    file = read_upload("a.txt", text.encode(), None)
    keep = [Pile(Work(files=(file.key,)), [file]).marks[-1], "a sentence that is gone"]

    def answer(words):
        work = Work.of({"options": {"words": words}, "keep": keep, "files": [file.key]})
        return workbench.summary(work, [file], None)

    assert "fuel prices" in answer(30)["copies"]["text"]
    assert answer(answer(5)["needs"])["length"] == "8 of 8 words"


def test_notes_on_reading_come_in_a_header(send):
    answer = send("v1/summarize", {"documents": [{"id": "ı\n", "text": t} for t in FLOOD]})
    assert "two documents have the id 'ı\n'" in json.loads(answer.headers["Nutgraf-Notes"])[0]


def test_every_refusal_is_json(send):
    large = b" " * (limits.REQUEST_BYTES + 1)
    for status, path, more in [
        (400, "v1/summarize", {"data": b'{"documents": '}),
        (400, "v1/summarize", {"data": b"\xff"}),
        (400, "v1/summarize", {"data": b"[" * 100_000}),
        (400, "v1/summarize?words=5", {"call": STORY}),
        (400, "workbench/summary", {"call": {"files": [1]}}),
        (403, "v1/summarize", {"call": STORY, "headers": {"Origin": "http://example.org"}}),
        (403, "", {"method": "GET", "headers": {"Host": "example.org"}}),
        (404, "v2", {}),
        (405, "v1/digest", {"method": "GET"}),
        (409, "workbench/summary", {"call": {"files": ["gone"]}}),
        (413, "v1/summarize", {"data": large}),
        (413, "v1/summarize", {"data": iter([large])}),
        (413, "workbench/files", {"data": gzip.compress(b"a b " * 2_600_000), "params": {"encoding": "ascii"}}),
    ]:  # fmt: skip
        answer = send(path, **more)
        assert (answer.status_code, len(answer.json()["error"].splitlines())) == (status, 1)


@pytest.mark.parametrize(
    ("bound", "host", "origin", "allowed"),
    [
        ("127.0.0.1", "localhost:8765", "http://localhost:8765", True),
        ("127.0.0.1", "[::1]:8765", None, True),
        ("127.0.0.1", "localhost:8765", "http://localhost:9000", False),
        ("127.0.0.1", "localhost:8765", "null", False),
        ("127.0.0.1", "localhost.example.org", "http://localhost.example.org", False),
        ("127.0.0.1", "192.0.2.1", None, False),
        ("127.0.0.1", "", None, False),
        ("0.0.0.0", "192.0.2.1:8765", None, True),
        ("0.0.0.0", "example.org", None, False),
        ("desk.example.org", "Desk.example.org:8765", None, True),
    ],
)
def test_hosts_and_origins(bound, host, origin, allowed):
    headers = Headers({"host": host} | ({"origin": origin} if origin else {}))
    assert (Guard(None, bound).fault(headers) is None) == allowed


TEXTS = st.text(st.characters(codec=None), max_size=8) | st.sampled_from([*FLOOD, "\ud800", "tf", "3d", "0"])  # fmt: skip
KEYS = st.sampled_from("id text title date published source url sections heading document start".split())  # fmt: skip
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from([7, 10**400]) | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=6,
)


@pytest.mark.parametrize("kind", ["summarize", "digest"])
@given(data=st.data())
@settings(max_examples=2 * settings.default.max_examples)
def test_any_call_is_answered_or_refused(kind, data):
    keys = st.sampled_from(list(call_model(kind).model_fields))
    call = {"documents": FLOOD[:2]} | data.draw(st.dictionaries(keys, VALUES, max_size=2))
    try:
        with collecting_warnings():
            answer = jobs.answer(kind, json.dumps(call).encode())
    except NutgrafError:
        return
    assert json.loads(answer.encode())


def test_a_slow_call_holds_up_no_other(send):
    """Covering random words is so hard that the ILP takes its two seconds on any machine."""
    words, chance = [f"w{n}x" for n in range(500)], random.Random(0)
    lines = [" ".join(chance.sample(words, 15)) for _ in range(400)]
    hard = {"documents": ["\n".join(lines)], "one_per_line": True, "language": "en", "words": 400}
    hard |= {"style": "coverage", "weights": "tf:terms=unigrams", "selector": "ilp:time_limit=2"}
    with ThreadPoolExecutor() as threads:
        slow, answered = threads.submit(send, "v1/summarize", hard), 0
        while not slow.done():
            answered += send("v1/summarize", {"documents": FLOOD}).ok
    assert not slow.result().json()["coverage"]["optimal"]
    assert answered > 5


def test_a_worker_that_prints_dies_or_takes_too_long(monkeypatch):
    async def work():
        workers = Workers()
        assert await workers.run(os.write, 1, b"as HiGHS does\n") == (14, [])
        with monkeypatch.context() as patch, pytest.raises(InputError, match=r"0\.2 seconds"):
            patch.setattr(limits, "WORK_SECONDS", 0.2)
            await workers.run(time.sleep, 600)
        with pytest.raises(InputError, match="died"):
            await workers.run(os._exit, 1)

    monkeypatch.setenv("PYTHONSAFEPATH", "")  # so that it is put back
    monkeypatch.delattr(sys.modules["__main__"], "__file__", raising=False)  # not pytest again
    anyio.run(work)


def test_work_stops_when_its_client_has_gone(monkeypatch, tmp_path):
    """Four jobs that would never end hold every worker, and a fifth must still be answered."""
    gone, started = [], []

    async def run(workers, job, kind, body, *_):
        started.append(body)
        return await real_run(workers, *((time.sleep, 600) if body == b"slow" else (str, "{}")))

    async def call(app, body, leaves):
        sent, messages = [], [{"type": "http.request", "body": body}]

        async def receive():
            if not messages:
                await leaves.wait()
                gone.append(body)
            return messages.pop() if messages else {"type": "http.disconnect"}

        async def send(message):
            sent.append(message.get("status"))

        scope = {"type": "http", "method": "POST", "path": "/v1/summarize", "query_string": b""}
        await app(scope | {"headers": [(b"host", b"localhost")]}, receive, send)
        return sent[0]

    async def work():
        app, leaves = make_app("127.0.0.1", Shelf([], ReadOptions())), anyio.Event()
        async with anyio.create_task_group() as group:
            for _ in range(limits.WORKERS):
                group.start_soon(call, app, b"slow", leaves)
            while len(started) < limits.WORKERS:
                await anyio.sleep(0.01)
            leaves.set()
            assert await call(app, b"quick", anyio.Event()) == 200
        assert gone == [b"slow"] * limits.WORKERS

    real_run = Workers.run
    monkeypatch.setattr(Workers, "run", run)
    monkeypatch.setattr(limits, "WORK_SECONDS", 600)
    monkeypatch.setenv("PYTHONSAFEPATH", "")
    monkeypatch.delattr(sys.modules["__main__"], "__file__", raising=False)
    asyncio.run(asyncio.wait_for(work(), 60))


def test_what_is_kept_in_memory_is_bounded(monkeypatch):
    made = []
    for key in [0, 0, *range(1, limits.ANALYSES_KEPT + 1), 0]:
        kept.kept(key, lambda key=key: kept.Sized(made.append(key), 1))
    assert made.count(0) == 2
    monkeypatch.setattr(limits, "FILE_CACHE_BYTES", 4000)
    shelf, files = Shelf([], ReadOptions()), [read_upload("a", t.encode(), None) for t in FLOOD]
    for file in files:
        shelf.add(file)
    assert shelf.get([files[-1].key]) == files[-1:]
    with pytest.raises(NotHereError):
        shelf.get([files[0].key])


def test_a_port_in_use_and_a_missing_extra(run, server, monkeypatch):
    port = server.split(":")[2].strip("/")
    assert run("serve", "--port", port).refused("cannot listen", port, status=2)
    monkeypatch.setattr("nutgraf.errors.find_spec", lambda name: None)
    for command in ("serve", "mcp"):
        assert run(command).refused("'serve' extra", status=2)


def test_the_command_line_imports_no_server():
    program = "import sys, nutgraf.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"nutgraf.server", "starlette", "uvicorn", "anyio", "mcp", "jinja2"} & {*loaded}


def test_a_title_is_named_by_its_field(send):
    documents = [
        {"id": str(number), "title": item.title, "text": item.text, "date": str(item.date)}
        for number, item in enumerate(nutgraf.read(DATA / "running"))
    ]

    def lines(**call):
        answer = send("v1/summarize", {"documents": documents, "style": "timeline"} | call).json()
        for line in answer["sentences"]:
            whole = documents[int(line["document"])][line["field"]]
            assert whole[line["start"] : line["end"]] == line["text"]
        return answer["sentences"]

    first = lines()[0]
    assert (first["field"], first["dated"]) == ("title", True)
    assert first["text"] not in [line["text"] for line in lines(drop=[first])]
    for field in ("title", "text"):
        kept_lines = lines(keep=[{"document": "3", "start": 0, "field": field}])
        assert documents[3][field] in [line["text"] for line in kept_lines]
    prose = send("v1/summarize", {"documents": documents, "style": "coverage", "keep": [first]})
    assert prose.status_code == 422
