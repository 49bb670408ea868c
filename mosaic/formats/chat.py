"""OpenAI chat messages, and Anthropic Messages, which differ from them only in their blocks."""

from mosaic.formats.blocks import add_turn, as_blocks, result_text, text, thinking, tool_use
from mosaic.formats.checks import label, objects, optional, required, role_of, unexpected
from mosaic.formats.conversation import Json
from mosaic.formats.transcript import Transcript
from mosaic.messages.request import SHAPES

_USER_PARTS = ("image_url", "input_audio", "file")
_SAYS_SOMETHING = {"content", "tool_calls", "function_call", "refusal", "reasoning_content"}


def recognises(message: Json) -> bool:
    return "role" in message


def is_anthropic(body: Json, messages: list[Json]) -> bool:
    opens_with_prompt = any(message.get("role") == "system" for message in messages[:1])
    if opens_with_prompt or any(message.get("tool_calls") for message in messages):
        return False
    return (
        "system" in body
        or label(body.get("model")).startswith("claude")
        or any(SHAPES["anthropic"].claims(m) or "image" in part_types(m) for m in messages)
    )


def part_types(message: Json) -> list[str]:
    content = message.get("content")
    parts = content if isinstance(content, list) else []
    return [label(part.get("type")) for part in parts if isinstance(part, dict)]


def add(transcript: Transcript, message: Json) -> None:
    """Add a message, changing only what a provider would refuse."""
    role, content = role_of(message.get("role")), message.get("content")
    if role == "system" and "output_config" in message and not content:
        transcript.skip("event record")  # a change of settings
        return
    if role != "tool" and _SAYS_SOMETHING.isdisjoint(message):
        raise unexpected('a message with "content"', message)
    message = message | {"role": "developer" if label(message["role"]) == "developer" else role}
    if role == "tool":
        _add_result(transcript, message)
        return
    calls = [_call(transcript, call) for call in objects(message, "tool_calls")]
    if message.get("function_call"):
        calls.append(_call(transcript, required(message, "function_call", dict)))
        del message["function_call"]
        message.setdefault("content", None)
    if calls and role != "assistant":
        raise unexpected("tool calls to come from the assistant", role)
    if calls:
        message["tool_calls"] = calls
    elif message.get("tool_calls") == []:
        del message["tool_calls"]
    if _sendable(role, content) or (calls and content is None):
        transcript.add(message)
    else:
        add_turn(transcript, role, _blocks(message, calls))


def _add_result(transcript: Transcript, message: Json) -> None:
    if not _sendable("tool", message.get("content")):
        message["content"] = result_text(transcript, message.get("content"))
    if listed := optional(message, "tool_call_ids", list):  # SWE-agent's spelling
        message.setdefault("tool_call_id", listed[0])
    transcript.answer(message, message.get("name"))


def _call(transcript: Transcript, call: Json) -> Json:
    if call.get("type") == "custom":
        required(required(call, "custom", dict), "name", str)
        return call | {"id": required(call, "id", str)}
    function = optional(call, "function", dict)
    body = function or call
    arguments = body.get("arguments", body.get("args"))
    made = transcript.call(call.get("id"), required(body, "name", str), arguments)
    return call | made | {"function": function | made["function"]} if function else made


def _sendable(role: str, content: object) -> bool:
    if isinstance(content, list):
        return bool(content) and all(_sendable_part(role, part) for part in content)
    return isinstance(content, str)


def _sendable_part(role: str, part: object) -> bool:
    if not isinstance(part, dict):
        return False
    kind = part.get("type")
    if kind == "text" or (kind == "refusal" and role == "assistant"):
        return isinstance(part.get(kind), str)
    return role == "user" and kind in _USER_PARTS and isinstance(part.get(kind), dict)


def _blocks(message: Json, calls: list[Json]) -> list[Json]:
    blocks = as_blocks(message.get("content"))
    if reasoning := optional(message, "reasoning_content", str):
        blocks.append(thinking(reasoning))
    if refusal := optional(message, "refusal", str):
        blocks.append(text(refusal))
    for call in calls:
        body = call[call["type"]]
        blocks.append(tool_use(call["id"], body["name"], body.get("arguments", body.get("input"))))
    return blocks
