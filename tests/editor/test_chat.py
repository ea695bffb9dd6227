"""The commands with an editor, against a stand-in server."""

import json

import pytest
import requests
from support import CLUSTERS, DATA, FERRY, FLOOD, records_in
from support.chat import candidates, completion
from support.serving import serving

import nutgraf
from nutgraf.errors import EditorError

KEY = "sk-fiction-1234"
ASK = ("summarize", FERRY, "--editor", "big-model")


def test_it_sends_one_plain_call_and_only_when_asked(run, chat):
    assert run("summarize", FERRY).status == 0
    assert not chat.calls
    result = run(*ASK, "--format", "json")
    (call,) = chat.calls
    offered = candidates(call["messages"][0]["content"])
    assert json.loads(result.out)["summary"] == f"{offered[2]}\n{offered[1]}"
    assert json.loads(result.out)["recipe"]["editor"] == call["model"] == "big-model"
    assert (call["path"], call["key"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert call.keys() == {"model", "messages", "response_format", "path", "key"}
    numbers = call["response_format"]["json_schema"]["schema"]["properties"]["sentences"]
    assert numbers["items"]["maximum"] == len(offered)
    assert "editor big-model" in run(*ASK, "--format", "html").out
    assert run("paper", DATA / "paper/levees.md", "--editor", "m").out.count("\n") == 2


def test_wrong_calls(run, chat, monkeypatch):
    assert run(*ASK, "--check").refused("check", status=2)
    assert run(*ASK, "--selector", "occams-plus").refused("selector", status=2)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-é\nsecret")
    assert "secret" not in run(*ASK).err
    monkeypatch.delenv("OPENAI_BASE_URL")
    for command in ("summarize", "paper", "digest", "batch", "serve"):
        result = run(command, "absent.txt", "--editor", "m")
        assert result.refused("export OPENAI_BASE_URL=http://localhost:11434/v1", status=2)
    assert not chat.calls


@pytest.mark.parametrize(
    "troubles",
    [
        [(429, "", ("Retry-After", "0")), (503, ""), (500, "")],
        [(400, {"error": {"message": "response_format is unavailable"}})],
        [completion('{"sentences": [5]} or perhaps', "length")],
        [completion(None)],
        [completion("[3, 4, 3, 4]")],
        [completion(json.dumps(list(range(1, 16))))],
    ],
)
def test_it_gets_past_passing_troubles(run, chat, troubles):
    expected = run(*ASK).out
    chat.replies[:0] = troubles
    assert run(*ASK).out == expected
    assert len(chat.calls) == len(troubles) + 2


@pytest.mark.parametrize(
    ("reply", "cause", "calls"),
    [
        ((500, {"error": f"bad key {KEY}"}), "500", 4),
        ((429, "", ("Retry-After", "3600")), "429", 1),
        ((401, {"error": {"message": f"Wrong key: {KEY[:-2]}**"}}), "OPENAI_API_KEY", 1),
        ((404, {"error": {"message": "model not\nfound"}}), "(model not found)", 1),
        ((307, "", ("Location", "/elsewhere")), "307", 1),
        ((200, "<html>Welcome</html>"), "no chat server", 1),
        (completion("I must decline."), "twice", 2),
        (completion("<think>Let me see", "length"), "was cut off; raise the server's limit", 2),
        (completion("[2, 3, 4, 2, 3, 4]"), "in circles; this model cannot do the job", 2),
        (completion(json.dumps(list(range(1, 16)))), "twice the budget; this model cannot", 2),
        ((404, [{"error": {"code": 404, "message": "no such model"}}]), "(no such model)", 1),
        ((404, {"error": [{"message": "no such model"}]}), "(no such model)", 1),
        ((422, {"detail": [{"msg": "too long"}]}), "(too long)", 2),
        ((200, {"error": {"message": f"no credit on {KEY}"}}), "no credit on [key]", 1),
        (None, "no complete answer in 1 seconds", 1),
    ],
)
def test_a_failure_is_one_line_without_the_key(run, chat, save, monkeypatch, reply, cause, calls):
    if reply is None:
        monkeypatch.setattr("nutgraf.core.limits.EDITOR_SECONDS", 1)
    chat.replies, output = [reply], save("out.txt", "earlier")
    result = run(*ASK, "-o", output)
    assert result.refused("big-model", cause)
    assert KEY[:-2] not in result.err
    assert (len(chat.calls), output.read_text()) == (calls, "earlier")


def test_a_query_in_the_address_is_sent_and_never_shown(chat, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{chat.url}/?key=k7Qp2xW9")
    chat.replies = [(404, {"error": "nothing is known of k7Qp2xW9"})]
    with pytest.raises(EditorError, match=r"nothing is known of \*+\)"):
        nutgraf.summarize(nutgraf.read(FERRY), editor="m")
    assert chat.calls[0]["path"] == "/v1/chat/completions?key=k7Qp2xW9"


def test_an_answer_may_come_in_parts(run, chat):
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": '{"sentences": [7]}'}]}
    texts = [{"type": "text", "text": text} for text in ('{"sentences": [3,\n', " 1, 2]}")]
    chat.replies = [completion([thinking, *texts])]
    lines = run(*ASK).out.splitlines()
    offered = candidates(chat.calls[0]["messages"][0]["content"])
    assert lines == [offered[3], offered[1], offered[2]]


def test_a_models_slips_are_mended(run, chat):
    chat.replies = ["[1, 2, 1, 3]"]
    lines = run(*ASK, "--words", 50).out.splitlines()
    (call,) = chat.calls
    offered = candidates(call["messages"][0]["content"])
    assert lines == [offered[1], offered[2]]


def test_a_terminal_is_told_of_the_wait(run, chat, monkeypatch):
    assert "Waiting" not in run(*ASK).err
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert "Waiting for the editor big-model" in run(*ASK).err
    assert "Waiting for the editor m" in run("paper", DATA / "paper/levees.md", "--editor", "m").err
    assert "Waiting" not in run("summarize", FERRY).err


def test_a_batch_records_a_failure_and_resuming_asks_only_for_that(
    run, chat, tmp_path, monkeypatch
):
    command = ("batch", CLUSTERS, "--editor", "m", "-o", output := tmp_path / "out.jsonl")
    assert run(*command).status == 0
    whole = output.read_text()
    chat.replies = [chat.replies[0], (404, ""), chat.replies[0]]
    assert run(*command).status == 1
    assert ["error" in record for record in records_in(output.read_text())][:3] == [
        False,
        True,
        False,
    ]
    chat.calls.clear()
    monkeypatch.setenv("OPENAI_API_KEY", "another")
    assert run(*command, "--resume").status == 0
    assert (output.read_text(), len(chat.calls)) == (whole, 1)
    assert "other options" in run(*command, "--resume", "--editor", "n").err


def test_a_digest_asks_for_what_it_shows_and_outlives_a_failure(run, chat):
    command = ("digest", DATA / "news", "--top", 2, "--format", "json")
    offline = json.loads(run(*command).out)["stories"]
    first = offline[0]["headline"]
    chat.replies = [lambda prompt: (404, "") if f"headline: {first}" in prompt else "[1]"]
    result = run(*command, "--editor", "m")
    stories = json.loads(result.out)["stories"]
    assert (result.status, len(chat.calls)) == (0, 2)
    assert [story["recipe"]["editor"] for story in stories] == [None, "m"]
    assert stories[0]["summary"] == offline[0]["summary"]
    assert f"warning: {first}: told without the editor" in result.err


def test_a_digest_gives_up_on_an_editor_that_is_down(run, chat, monkeypatch):
    monkeypatch.setattr("nutgraf.digests.draft._FAILURES_IN_A_ROW", 1)
    monkeypatch.setattr("nutgraf.core.waiting._AT_ONCE", 1)
    chat.replies = [(404, "")]
    result = run("digest", DATA / "news", "--editor", "m")
    assert len(chat.calls) == 1 < result.err.count("told without the editor")


def test_a_request_may_ask_for_the_servers_editor_and_no_other(server, chat):
    def post(address, kind="summarize", **more):
        return requests.post(f"{address}v1/{kind}", json={"documents": [" ".join(FLOOD)]} | more)

    assert "--editor" in post(server, editor=True).json()["error"]
    with serving("--editor", "m") as address:
        assert post(address).json()["recipe"]["editor"] is None
        assert post(address, editor="other").status_code == 400
        assert not chat.calls
        assert post(address, editor=True).json()["summary"] == f"{FLOOD[1]}\n{FLOOD[0]}"
        assert post(address, "digest", editor=True).json()["stories"][0]["recipe"]["editor"] == "m"
        chat.replies = [(404, "")]
        assert post(address, editor=True).status_code == 502
