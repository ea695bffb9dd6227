"""The MCP server, over standard input and output."""

import json
from typing import Any

import anyio
from cachetools import LRUCache
from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from nutgraf.core.checksum import checksum
from nutgraf.errors import NutgrafError, OptionError
from nutgraf.render.escaping import for_terminal
from nutgraf.server import assistant, jobs, limits
from nutgraf.server.calls import Call, checked
from nutgraf.server.folders import Folders
from nutgraf.server.schemas import ANSWERS, DESCRIPTIONS, PickCall, call_model
from nutgraf.server.workers import Workers
from nutgraf.version import __version__

_ID_DIGITS = 8  # of a shortlist: short, since the assistant must copy it
_TOP_STORIES = f" It gives the top {limits.ASSISTANTS_STORIES} stories, unless top asks for more."
_DESCRIPTIONS = DESCRIPTIONS | {"digest": DESCRIPTIONS["digest"] + _TOP_STORIES}


def serve_tools(folders: Folders | None) -> None:
    async def serve() -> None:
        server = _server(folders)
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    anyio.run(serve)


def _server(folders: Folders | None) -> Server[Any]:
    """The SDK's low-level server, since the schemas come from the options and not from a
    function's signature."""
    workers = Workers()
    where = f" It reads paths under {', '.join(map(str, folders.roots))}." if folders else ""
    tools = [
        types.Tool(
            name=name,
            description=description + for_terminal(where),
            input_schema=_input_schema(name, with_paths=folders is not None),
            output_schema=ANSWERS[name].model_json_schema(),
            annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
        )
        for name, description in _DESCRIPTIONS.items()
    ]

    shortlists: LRUCache[str, tuple[Call, list[str]]] = LRUCache(limits.ANALYSES_KEPT)

    async def work(tool: str, call: Call) -> tuple[str, list[str]]:
        if tool == "shortlist":
            prompts, notes = await workers.run(assistant.prompts_for, call, folders)
            name = checksum(repr((call, prompts)), _ID_DIGITS)
            shortlists[name] = (call, prompts)
            return json.dumps({"shortlist": name, "prompts": prompts}), notes
        if tool == "digest" and call.get("top") is None:
            call = call | {"top": limits.ASSISTANTS_STORIES}
        if tool != "pick":
            return await workers.run(jobs.answer, tool, call, folders)
        found = shortlists.get(checked(call, PickCall)["shortlist"])
        if found is None:
            raise OptionError("no recent shortlist has that id; ask for another")
        return await workers.run(assistant.with_picks, *found, call["sentences"], folders)

    async def list_tools(_context: object, _parameters: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(
        _context: object, call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if call.name not in _DESCRIPTIONS:
            raise MCPError(types.INVALID_PARAMS, f"no such tool '{call.name}'")
        try:
            answer, notes = await work(call.name, call.arguments or {})
        except NutgrafError as error:
            return types.CallToolResult(content=[_text(for_terminal(str(error)))], is_error=True)
        # Half of a surrogate pair, which a JSON file can hold, cannot be sent as UTF-8.
        answer = (
            json.dumps(json.loads(answer), ensure_ascii=False).encode(errors="replace").decode()
        )
        texts = [answer, "\n".join(map(for_terminal, notes))]
        return types.CallToolResult(
            content=[_text(text) for text in texts if text], structured_content=json.loads(answer)
        )

    return Server("nutgraf", version=__version__, on_list_tools=list_tools, on_call_tool=call_tool)


def _input_schema(tool: str, *, with_paths: bool) -> dict[str, Any]:
    schema = call_model(tool, with_paths=with_paths).model_json_schema()
    schema["properties"].pop("editor", None)  # that is the assistant itself
    return schema


def _text(text: str) -> types.TextContent:
    return types.TextContent(type="text", text=text)
