"""LangChain messages from `dumpd`, `model_dump` or `messages_to_dict`."""

from mosaic.formats.blocks import add_result, add_turn, as_blocks, thinking, tool_use
from mosaic.formats.checks import label, objects, optional, required, role_of
from mosaic.formats.conversation import Json
from mosaic.formats.transcript import Transcript

_TYPES = ("human", "ai", "system", "tool", "function", "chat")
_CALL_BLOCKS = ("tool_use", "tool_call", "function_call", "invalid_tool_call")


def recognises(message: Json) -> bool:
    if "lc" in message and "kwargs" in message:
        return True
    has_body = "data" in message or ("content" in message and "role" not in message)
    return has_body and _kind(message.get("type")) in _TYPES


def add(transcript: Transcript, message: Json) -> None:
    if "lc" in message:  # here "id" is the path of the class
        kind = _kind(next(reversed(required(message, "id", list)), None))
        fields = required(message, "kwargs", dict)
    else:
        kind, fields = _kind(message.get("type")), optional(message, "data", dict) or message
    if kind == "remove":
        transcript.skip("removal marker")
        return
    role = role_of(fields.get("role") if kind in ("chat", "generic", "") else kind)
    if role == "tool":
        call_id, failed = fields.get("tool_call_id"), label(fields.get("status")) == "error"
        add_result(transcript, call_id, fields.get("content"), fields.get("name"), failed or None)
        return
    blocks, extra = as_blocks(fields.get("content")), optional(fields, "additional_kwargs", dict)
    if calls := _calls(fields, extra):  # the content can hold a further copy of each
        blocks = [block for block in blocks if block.get("type") not in _CALL_BLOCKS] + calls
    if reasoning := optional(extra, "reasoning_content", str):
        blocks.insert(0, thinking(reasoning))
    add_turn(transcript, role, blocks)


def _kind(name: object) -> str:
    return label(name).removesuffix("chunk").removesuffix("message")


def _calls(fields: Json, extra: Json) -> list[Json]:
    """The parsed calls, or the provider's own in a dump from before LangChain parsed them."""
    if parsed := objects(fields, "tool_calls") + objects(fields, "invalid_tool_calls"):
        return [tool_use(c.get("id"), c.get("name") or "unknown", c.get("args")) for c in parsed]
    raw = [(c.get("id"), required(c, "function", dict)) for c in objects(extra, "tool_calls")]
    if legacy := optional(extra, "function_call", dict):
        raw.append((None, legacy))
    return [tool_use(call_id, body.get("name"), body.get("arguments")) for call_id, body in raw]
