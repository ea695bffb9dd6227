"""`nutgraf mcp`, driven by the SDK's own client."""

import json
import os
import sys

import anyio
import pytest
from mcp import Client, MCPError, StdioServerParameters
from support import COMMAND, DATA, FERRY, FLOOD
from support.chat import candidates

from nutgraf.errors import InputError, OptionError, collecting_warnings
from nutgraf.server import jobs
from nutgraf.server.folders import Folders


def test_the_tools_give_what_the_command_gives(run, save, tmp_path, caplog):
    paper, citing = DATA.resolve() / "paper/levees.md", DATA.resolve() / "paper/citing"
    flood = save("flood.json", json.dumps({"documents": FLOOD}))
    save("half.json", json.dumps({"documents": [{"id": "\ud800", "text": FLOOD[0]}]}))
    same = [
        ("summarize", {"documents": FLOOD, "words": 25, "check": True}, [flood, "--words", 25, "--check"]),
        ("summarize", {"paths": ["news/ferry"], "query": "door"}, [FERRY.resolve(), "--query", "door"]),
        ("digest", {"paths": ["news"], "top": 1}, [FERRY.parent.resolve(), "--top", 1]),
        ("paper", {"paths": [str(paper)], "cited_by": ["paper/citing"]}, [paper, "--cited-by", citing]),
    ]  # fmt: skip
    wanted = [json.loads(run(name, *flags, "--format", "json").out) for name, _, flags in same]
    arguments = [*COMMAND[1:], "mcp", str(DATA), str(tmp_path)]
    program = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))

    async def talk():
        async with Client(program) as client:
            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools] == [
                "summarize",
                "digest",
                "paper",
                "shortlist",
                "pick",
            ]
            assert all("words" in tool.input_schema["properties"] for tool in tools[:4])
            for (name, call, _), expected in zip(same, wanted, strict=True):
                result = await client.call_tool(name, call)
                assert result.structured_content == json.loads(result.content[0].text) == expected
            assert "citances (matched by" in result.content[1].text

            things = "owl tram comet cheese opera wheat glacier chess violin copper tulip salmon kite lamp"
            morning = {"documents": [f"{thing.title()} news." for thing in things.split()]}
            digest = (await client.call_tool("digest", morning)).structured_content
            assert (len(digest["stories"]), digest["left_out"]) == (12, 2)
            assert "the top 12 stories" in tools[1].description

            for call, cause in [
                ({"paths": ["../README.md"]}, "outside the folders"),
                ({"documents": FLOOD, "words": 0}, "words must be a whole number"),
                ({"documents": FLOOD, "weights": "learned:model=a.json"}, "loads none"),
                ({}, "give documents or paths"),
            ]:
                result = await client.call_tool("summarize", call)
                assert result.is_error
                assert cause in result.content[0].text
            result = await client.call_tool("summarize", {"paths": ["half.json"]})
            assert result.structured_content["summary"] == FLOOD[0]
            with pytest.raises(MCPError, match="no such tool"):
                await client.call_tool("train", {})

    anyio.run(talk)
    assert not caplog.records  # the client logs any line that is not the protocol


def test_the_assistant_is_the_editor(save, tmp_path):
    story = save("flood.txt", " ".join(FLOOD))
    program = StdioServerParameters(command=sys.executable, args=[*COMMAND[1:], "mcp", str(DATA), str(tmp_path)], env=dict(os.environ))  # fmt: skip

    async def talk():
        async with Client(program) as client:

            async def pick(listed, sentences):
                call = {"shortlist": listed["shortlist"], "sentences": sentences}
                result = await client.call_tool("pick", call)
                return result.content[0].text if result.is_error else result.structured_content

            listed = (await client.call_tool("shortlist", {"paths": ["flood.txt"], "words": 25})).structured_content  # fmt: skip
            offered = candidates(*listed["prompts"])
            summary = await pick(listed, [4, 99, 1, 4])
            assert summary["summary"].splitlines() == [offered[4], offered[1]]
            assert summary["recipe"]["editor"] == "assistant"
            assert summary["sentences"][0]["document"] == str(story.resolve())
            assert (await pick(listed, [1, 2, 3, 4, 5]))["words"] <= 25
            assert "no complete list" in await pick(listed, [99])
            assert "for each prompt" in await pick(listed, [[1], [2]])
            assert "no recent shortlist" in await pick({"shortlist": "x"}, [1])
            story.write_text(" ".join(FLOOD[1:]))
            assert "have changed" in await pick(listed, [1])

            listed = (await client.call_tool("shortlist", {"paths": ["news"], "words": 200})).structured_content  # fmt: skip
            assert len(listed["prompts"]) > 1
            summary = await pick(listed, [[2]] * len(listed["prompts"]))
            assert summary["summary"].splitlines() == [candidates(p)[2] for p in listed["prompts"]]

    anyio.run(talk)


def test_it_reads_only_under_its_folders(save, tmp_path):
    secret, inside = save("open-not/secret.txt", FLOOD[1]), save("open/a.txt", FLOOD[0]).parent
    (inside / "link.txt").symlink_to(secret)
    (inside / "door").symlink_to(secret.parent)
    folders = Folders((inside.resolve(),))

    def summary(*paths):
        with collecting_warnings() as notes:
            return json.loads(jobs.answer("summarize", {"paths": [*paths]}, folders)), notes

    (inside / "alias.txt").symlink_to(save("open/.env", FLOOD[2]))
    save("open/.git/notes.txt", FLOOD[3])
    for path in (
        ".env",
        "alias.txt",
        ".git",
        ".git/notes.txt",
        str(secret),
        "../open-not/secret.txt",
        "link.txt",
        "door",
        "..",
        "../absent",
    ):
        with pytest.raises(InputError, match="outside the folders"):
            summary(path)
    for path in ("-", "absent.txt", "http://127.0.0.1/a", "a" * 5000, "\ud800"):
        with pytest.raises(InputError):
            summary(path)
    answer, notes = summary(".")
    assert answer["summary"] == FLOOD[0]
    assert any("link.txt" in note for note in notes)
    with pytest.raises(OptionError, match="no such option 'paths'"):
        jobs.answer("summarize", {"paths": [str(secret)]})


def test_a_folder_that_is_not_there(run):
    assert run("mcp", "absent").refused("absent", status=2)


def test_a_timeline_is_picked_from_titles_and_one_is_kept_by_its_place():
    program = StdioServerParameters(command=sys.executable, args=[*COMMAND[1:], "mcp", str(DATA)], env=dict(os.environ))  # fmt: skip

    async def talk():
        async with Client(program) as client:

            async def call(tool, **arguments):
                return (await client.call_tool(tool, arguments)).structured_content

            listed = await call("shortlist", paths=["running"])
            (prompt,) = listed["prompts"]
            offered = candidates(prompt)
            picked = await call("pick", shortlist=listed["shortlist"], sentences=[len(offered), 1])
            assert picked["summary"].splitlines() == [offered[1], offered[len(offered)]]
            title = picked["sentences"][0]
            assert title["field"] == "title"
            short = await call("summarize", paths=["running"], sentences=1, keep=[title])
            assert short["summary"] == offered[1]

    anyio.run(talk)
