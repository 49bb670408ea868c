"""What the archive derives from a message: its searchable text, its speaker and its fingerprint.

Stored data depends on these, so they owe nothing to `messages`, which is free to change. Format 2
only appends to format 1's text, so an offset that format 1 gave out stays right.
"""

from collections.abc import Iterator
from hashlib import blake2b

from mosaic.archive import format1
from mosaic.errors import MessageError
from mosaic.messages.view import Message

_NOT_TEXT = {"type", "role", "id", "status", "signature", "data", "bytes", "format", "fingerprint"}
_NOT_TEXT |= {"cache_control", "cachePoint", "caller", "reasoningContent", "thought_signature"}
_NOT_TEXT |= {"thoughtSignature", "toolUseId", "tool_use_id", "call_id", "approval_request_id"}
_NOT_SEARCHED = ("reasoning", "compaction", "image_generation_call", "computer_call_output")
_RESULT_KEYS = {"toolResult", "functionResponse", "function_response"}


def text_of(message: Message) -> str:
    """A message as `read` and `search` return it."""
    seen = _format1(message)
    calls = (f"{call.name} {call.arguments}" for call in seen.calls)
    texts = [*(result.text for result in seen.results), seen.text, *calls]
    return "\n".join(filter(None, [*texts, *(_unread(message) if seen.opaque else ())]))


def had_text(message: Message) -> bool:
    """Whether format 1 saw anything to index."""
    seen = _format1(message)
    return bool(seen.text or seen.calls or any(result.text for result in seen.results))


def role_of(message: Message) -> str:
    parts = message.get("parts") or message.get("content")
    if isinstance(parts, list) and any(_RESULT_KEYS & set(p) for p in parts if isinstance(p, dict)):
        return "tool"
    return _format1(message).role


def fingerprint(message: Message) -> bytes:
    """What a message says, whatever cache marks or metadata a host moves around."""
    seen = _format1(message)
    parts = [seen.role, seen.text, seen.reasoning, seen.opaque, str(seen.media)]
    parts += [str(field) for group in (*seen.calls, *seen.results) for field in group]
    return blake2b("\0".join(parts).encode("utf-8", "surrogatepass"), digest_size=16).digest()


def _format1(message: Message) -> format1.View:
    try:
        return format1.view(message)
    except MessageError:  # format 1 refused such messages, so none of its files has one
        roles = {"model": "assistant", "developer": "system", "system": "system"}
        return format1.View(
            roles.get(message.get("role", ""), "user"), opaque=format1.dumps(message)
        )


def _unread(message: Message) -> Iterator[str]:
    """The texts of the parts that format 1 passed over, such as a hosted tool's output."""
    parts = message.get("parts") or message.get("content")
    if "parts" in message or "role" not in message:
        yield from _texts(message) if message.get("type") not in _NOT_SEARCHED else ()
    elif isinstance(parts, list):
        for part in parts:
            seen = _format1({"role": "user", "content": [part]})
            if seen.opaque and "thinking" not in str(part.get("type")):
                yield from _texts(part)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        is_text = value.get("type") == "text"  # a plain document has its text under `data`
        for key, field in () if value.get("thought") else value.items():
            if (key == "data" and is_text) or not (key in _NOT_TEXT or key.startswith("encrypted")):
                yield from _texts(field)
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, str | int | float) and not isinstance(value, bool):
        yield str(value)
