"""The editor that a user names: a model on an OpenAI-compatible chat server, or any function."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from nutgraf.core import limits
from nutgraf.core.privacy import Tokens
from nutgraf.errors import EditorError, InputError, OptionError, UnusableAnswerError

_LONGEST_CAUSE = 300  # characters, so that the message stays a line
_KNOWS_NO_SCHEMAS = (400, 422)  # the statuses by which a server says so
_WRONG_KEY = (401, 403)  # the server's words may then quote part of the key
_KEYS_OF_A_CAUSE = ("error", "message", "detail", "msg")  # servers nest these in many ways


@dataclass(frozen=True)
class Editor:
    name: str
    ask: Callable[[str], str] = field(repr=False)
    """From the prompt to the answer."""
    headline: str = ""
    """What the reader will see above the summary, if anything."""
    is_chat_model: bool = field(default=False, repr=False)

    @classmethod
    def of(cls, given: object) -> "Editor":
        if isinstance(given, Editor):
            return given
        if callable(given):
            return cls("callable", given)
        if not (isinstance(given, str) and given.strip()):
            raise OptionError("editor must be a model's name, or a function from prompt to answer")
        _server()  # so that a wrong call fails before any file is read
        return cls(given, partial(ask_model, given), is_chat_model=True)


def _server() -> tuple[str, str]:
    """Its endpoint and key. They are looked up at each use, so that no Request holds them."""
    address = os.environ.get("OPENAI_BASE_URL", "").strip()
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    if not address.lower().startswith(("http://", "https://")):
        raise OptionError(
            "an editor needs its server's address in OPENAI_BASE_URL; for a local Ollama: "
            "export OPENAI_BASE_URL=http://localhost:11434/v1"
        )
    if not (key.isascii() and key.isprintable()):
        raise OptionError("OPENAI_API_KEY has a character that no key has")
    base, mark, query = address.partition("?")
    return f"{base.rstrip('/')}/chat/completions{mark}{query}", key


def ask_model(model: str, prompt: str) -> str:
    address, key = _server()
    try:
        return _answer_in(_post(address, key, model, prompt))
    except InputError as error:
        cause = Tokens.of(address).masked_in(_cause_of(error))  # it may quote the server
        if key:
            cause = cause.replace(key, "[key]")
        raise EditorError(f"the editor {model} failed: {cause[:_LONGEST_CAUSE]}") from None


def _post(address: str, key: str, model: str, prompt: str) -> bytes:
    from nutgraf.core.web import StatusError, fetch_patiently

    post = partial(
        fetch_patiently,
        address,
        seconds=limits.EDITOR_SECONDS,
        headers={"Authorization": f"Bearer {key}"} if key else {},
    )
    # Some servers refuse a temperature or a limit on tokens, so neither is sent.
    call = {"model": model, "messages": [{"role": "user", "content": prompt}]}
    candidates = prompt.count("\n[")
    try:
        return post(json=call | {"response_format": _answer_format(candidates)}).data
    except StatusError as error:
        if error.status not in _KNOWS_NO_SCHEMAS:
            raise
    return post(json=call).data


def _answer_format(candidates: int) -> dict[str, Any]:
    """With these bounds, even a small model stops and gives numbers that exist."""
    number = {"type": "integer", "minimum": 1, "maximum": candidates}
    numbers = {"type": "array", "items": number, "minItems": 1, "maxItems": candidates}
    schema = {
        "type": "object",
        "properties": {"sentences": numbers},
        "required": ["sentences"],
        "additionalProperties": False,
    }
    return {
        "type": "json_schema",
        "json_schema": {"name": "choice", "strict": True, "schema": schema},
    }


def _answer_in(reply: bytes) -> str:
    try:
        choice = json.loads(reply)["choices"][0]
        text = _text_of(choice["message"].get("content"))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        # A gateway may report its model's failure with the status 200.
        cause = _servers_words(reply) or "no chat server answers at OPENAI_BASE_URL"
        raise InputError(cause) from None
    if choice.get("finish_reason") == "length":
        raise UnusableAnswerError(
            "was cut off", advice="raise the server's limit on tokens, or use another model"
        )
    return text


def _text_of(content: object) -> str:
    """It is text, or a list of parts, of which some may be the model's thinking."""
    if isinstance(content, list):
        return "".join(map(_text_of, content))
    if isinstance(content, dict) and content.get("type", "text") == "text":
        return _text_of(content.get("text"))
    return content if isinstance(content, str) else ""


def _cause_of(error: InputError) -> str:
    from nutgraf.core.web import StatusError

    if not isinstance(error, StatusError):
        return str(error)
    if error.status in _WRONG_KEY:
        return f"{error}; see OPENAI_API_KEY"
    words = _servers_words(error.body)
    return f"{error} ({words})" if words else str(error)


def _servers_words(body: bytes) -> str:
    """Its own account of a failure, such as that it has no such model, on one line."""
    try:
        return " ".join(_message_in(json.loads(body)).split())
    except (ValueError, RecursionError):
        return ""


def _message_in(value: object) -> str:
    if isinstance(value, dict):
        value = [value.get(key) for key in _KEYS_OF_A_CAUSE]
    if isinstance(value, list):
        return next(filter(None, map(_message_in, value)), "")
    return value if isinstance(value, str) else ""
