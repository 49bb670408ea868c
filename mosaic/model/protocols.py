"""The two wire formats: how a request is written and a reply is read."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from mosaic.errors import MessageError
from mosaic.model.endpoint import OPENAI, Endpoint
from mosaic.model.reply import Usage, total

Turn = dict[str, str]

# Compatible servers and gateways pass on the words of whatever runs behind them.
_STOPS = {
    **dict.fromkeys(("stop", "eos", "eos_token", "end_turn", "stop_sequence", "complete"), "stop"),
    **dict.fromkeys(("length", "max_tokens", "model_length"), "length"),
}


class Answer(NamedTuple):
    text: str
    stop: object  # in OpenAI's words where it has one: "stop" is the only normal end
    usage: Usage


class Wire(Protocol):
    def url(self, endpoint: Endpoint) -> str: ...

    def headers(self, endpoint: Endpoint, key: str) -> dict[str, str]: ...

    def body(self, endpoint: Endpoint, turns: list[Turn], cap: int) -> dict[str, Any]: ...

    def read(self, body: object) -> Answer: ...


class OpenAI:
    def url(self, endpoint: Endpoint) -> str:
        return endpoint.url("/chat/completions")

    def headers(self, endpoint: Endpoint, key: str) -> dict[str, str]:
        if not key:
            return {}
        # Azure takes a key in a header of its own, and an Entra ID token, a JWT, as a bearer.
        if endpoint.is_azure and not (key.startswith("eyJ") and key.count(".") == 2):
            return {"api-key": key}
        return {"authorization": f"Bearer {key}"}

    def body(self, endpoint: Endpoint, turns: list[Turn], cap: int) -> dict[str, Any]:
        # OpenAI refuses the old field, while DeepSeek and Ollama silently ignore the new one.
        # Azure learnt the new one in September 2024, and its undated versions sort after that.
        new_azure = endpoint.is_azure and (endpoint.api_version or "v1") >= "2024-09"
        field = (
            "max_completion_tokens" if endpoint.provider == OPENAI or new_azure else "max_tokens"
        )
        return {"messages": turns, field: cap}

    def read(self, body: object) -> Answer:
        choice = dig(body, "choices", 0)
        cached = _count(body, "usage", "prompt_tokens_details", "cached_tokens")
        if cached is None:
            cached = _count(body, "usage", "prompt_cache_hit_tokens")  # DeepSeek
        if cached is None:
            cached = _count(body, "timings", "cache_n")  # older llama.cpp
        prompt = _count(body, "usage", "prompt_tokens")
        return Answer(
            _text(dig(choice, "message", "content")),
            "refusal" if dig(choice, "message", "refusal") else _stop(dig(choice, "finish_reason")),
            _usage(prompt, cached, _count(body, "usage", "completion_tokens")),
        )


class Anthropic:
    def url(self, endpoint: Endpoint) -> str:
        return endpoint.url("/v1/messages", replacing="/v1")

    def headers(self, endpoint: Endpoint, key: str) -> dict[str, str]:
        return {"anthropic-version": "2023-06-01"} | ({"x-api-key": key} if key else {})

    def body(self, endpoint: Endpoint, turns: list[Turn], cap: int) -> dict[str, Any]:
        system = "\n\n".join(turn["content"] for turn in turns if turn["role"] == "system")
        body = {"messages": [turn for turn in turns if turn["role"] != "system"], "max_tokens": cap}
        return body | ({"system": system} if system else {})

    def read(self, body: object) -> Answer:
        fields = "input", "cache_read_input", "cache_creation_input", "output"
        fresh, cached, written, output = (_count(body, "usage", f"{f}_tokens") for f in fields)
        return Answer(
            _text(dig(body, "content")),
            _stop(dig(body, "stop_reason")),
            _usage(None if fresh is None else total(fresh, cached, written), cached, output),
        )


WIRES: dict[str, Wire] = {"openai": OpenAI(), "anthropic": Anthropic()}


def turns_of(messages: Sequence[Mapping[str, Any]]) -> list[Turn]:
    """Role and content alone, since Anthropic refuses other keys, and blank text too."""
    if isinstance(messages, str) or not isinstance(messages, Sequence):
        raise MessageError(f"messages is a {type(messages).__name__}: pass a list of messages")
    turns = []
    for index, message in enumerate(messages):
        role, content = dig(message, "role"), dig(message, "content")
        plain = isinstance(content, str) and not dig(message, "tool_calls")
        if role not in ("system", "user", "assistant") or not plain:
            raise MessageError(
                f"message {index} is not plain: use the role system, user or assistant, "
                "a string as content and no tool calls"
            )
        if content.strip():
            turns.append({"role": role, "content": content})
    if all(turn["role"] == "system" for turn in turns):
        raise MessageError("there is nothing to answer: pass a user message with some text")
    return turns


def encode(body: object) -> bytes:
    """JSON in UTF-8, which cannot hold lone surrogates. Servers refuse them escaped as well."""
    text = json.dumps(body, ensure_ascii=False, allow_nan=False)
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace").encode()


def decode(content: bytes) -> Any:
    """The JSON in a body, whatever its content type says, or None."""
    try:
        return json.loads(content.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError):
        return None


def dig(value: Any, *path: str | int) -> Any:
    """What lies at a path in JSON of any shape, or None."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _stop(reason: object) -> object:
    return _STOPS.get(str(reason).lower(), reason)


def _count(body: object, *path: str) -> int | None:
    count = dig(body, *path)
    return count if type(count) is int and count >= 0 else None


def _usage(prompt: int | None, cached: int | None, output: int | None) -> Usage:
    # No prompt is empty, so zero means a server that fills the fields without counting.
    return Usage(1) if prompt == 0 else Usage(1, prompt, cached, output)


def _text(content: object) -> str:
    if isinstance(content, list):
        return "".join(_text(dig(part, "text")) for part in content if dig(part, "type") == "text")
    return content if isinstance(content, str) else ""
