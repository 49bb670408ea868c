"""Conversations in each provider's shape, and the checks that its SDK and its server make."""

import json
import warnings
from functools import cache
from itertools import pairwise

from anthropic.types import MessageParam
from anthropic.types.beta import BetaMessageParam
from botocore.session import get_session
from botocore.validate import ParamValidator
from builders import in_shape, user
from google.genai.types import Content
from openai.types.chat import ChatCompletionMessageParam
from openai.types.responses import ResponseInputItemParam
from pydantic import TypeAdapter

KEYS = {"chat": "messages", "responses": "input", "anthropic": "messages"}
KEYS |= {"gemini": "contents", "bedrock": "messages"}
_TYPES = {
    "chat": [ChatCompletionMessageParam],
    "responses": [ResponseInputItemParam],
    "anthropic": [MessageParam, BetaMessageParam],
    "gemini": [Content],
}
_PROMPTS = {
    "chat": {"model": "small"},
    "responses": {"instructions": "Be brief."},
    "anthropic": {"model": "claude-opus-4-5", "system": "Be brief."},
    "gemini": {"systemInstruction": {"parts": [{"text": "Be brief."}]}},
    "bedrock": {"modelId": "small", "system": [{"text": "Be brief."}]},
}


def body(shape, messages):
    return _PROMPTS[shape] | {KEYS[shape]: messages}


def ask(shape, text):
    if shape == "gemini":
        return {"role": "user", "parts": [{"text": text}]}
    return user([{"text": text}] if shape == "bedrock" else text)


def turn(shape, number, text, calls):
    """An assistant's turn, with signed reasoning and results. `calls` has (path, output) pairs."""
    named = [(f"call_{number}_{n}", {"path": path}, out) for n, (path, out) in enumerate(calls)]
    if shape == "gemini":
        made = [{"functionCall": {"id": i, "name": "read", "args": a}} for i, a, _ in named]
        got = [{"id": i, "name": "read", "response": {"output": o}} for i, _, o in named]
        reply = {"role": "model", "parts": [{"text": text, "thoughtSignature": "c2ln"}, *made]}
        results = {"role": "user", "parts": [{"functionResponse": result} for result in got]}
    elif shape == "bedrock":
        thought = {"reasoningContent": {"reasoningText": {"text": "Hm.", "signature": "sig"}}}
        made = [{"toolUse": {"toolUseId": i, "name": "read", "input": a}} for i, a, _ in named]
        got = [{"toolUseId": i, "content": [{"text": o}]} for i, _, o in named]
        reply = {"role": "assistant", "content": [thought, {"text": text}, *made]}
        results = user([{"toolResult": result} for result in got])
    else:
        return in_shape(shape, number, text, "Hm.", calls)
    return [reply, results] if calls else [reply]


def check_types(shape, messages):
    if shape == "bedrock":
        report = ParamValidator().validate(body(shape, messages), _converse())
        assert not report.has_errors(), report.generate_report()
    for adapter in _adapters(shape):
        for message in messages:
            # The TypedDicts drop an unknown key, which the provider would refuse.
            known = _consumed(adapter.validate_python(message))
            assert shape == "gemini" or message.keys() - known.keys() <= {"reasoning_content"}


def check_order(shape, messages):
    """Each call is answered before the next turn, and no speaker follows itself."""
    waiting = set()
    for message in messages:
        calls, results = _ids(message)
        assert results <= waiting
        waiting -= results
        assert not (waiting and "role" in message and message["role"] != "tool")
        waiting |= calls
    assert not waiting
    roles = [message.get("role") for message in messages]
    assert roles[0] == "user"
    assert not any(a == b and a not in ("tool", None) for a, b in pairwise(roles))


def _ids(message):
    calls, results = set(), set()

    def note(fields):
        if fields.get("type") in ("function", "tool_use", "function_call"):
            calls.add(fields.get("id") or fields["call_id"])
        elif "toolUseId" in fields or ({"id", "name"} <= fields.keys() and "type" not in fields):
            made = "input" in fields or "args" in fields
            (calls if made else results).add(fields.get("toolUseId") or fields["id"])
        else:
            results.update(
                fields[k] for k in ("tool_call_id", "tool_use_id", "call_id") if k in fields
            )
        return fields

    json.loads(json.dumps(message), object_hook=note)
    return calls, results


@cache
def _converse():
    return (
        get_session().get_service_model("bedrock-runtime").operation_model("Converse").input_shape
    )


@cache
def _adapters(shape):
    with warnings.catch_warnings(action="ignore"):
        return [TypeAdapter(kind) for kind in _TYPES.get(shape, ())]


def _consumed(value):
    """The SDKs' types validate their iterables lazily."""
    if isinstance(value, dict):
        return {key: _consumed(field) for key, field in value.items()}
    lazy = isinstance(value, list) or hasattr(value, "__next__")
    return [_consumed(item) for item in value] if lazy else value
