"""The values inside a message: check their types, make them plain, and spell them out."""

import json
from typing import Any

from mosaic.errors import MessageError
from mosaic.messages.view import Call, Message

MAX_NESTING = 100
MARK = "cache_control"

_encode = json.JSONEncoder(ensure_ascii=False, sort_keys=True, default=str).encode


def dumps(value: object) -> str:
    return _encode(value)


def unmarked(value: Any) -> Any:
    """The value without its cache marks, which hosts move from request to request."""
    if isinstance(value, dict):
        return {key: unmarked(field) for key, field in value.items() if key != MARK}
    return [unmarked(item) for item in value] if isinstance(value, list) else value


def as_dict(what: str, value: object) -> Message:
    if not isinstance(value, dict):
        raise MessageError(f"{what} is {value!r:.80}: use a dict")
    return value


def as_list(what: str, value: object) -> list[Any]:
    if not isinstance(value, list):
        raise MessageError(f"{what} is {value!r:.80}: use a list")
    return value


def as_string(what: str, value: object) -> str:
    if not isinstance(value, str):
        raise MessageError(f"{what} is {value!r:.80}: use a string")
    return value


def sealed_length(what: str, value: object) -> int:
    """The SDKs hold a signature as bytes, and JSON as text."""
    return len(value if isinstance(value, bytes) else as_string(what, value))


def as_call(call_id: object, name: object, arguments: object) -> Call:
    spelled = arguments if type(arguments) is str else dumps(arguments or {})
    return Call(str(call_id or ""), as_string("a tool call's name", name), spelled)


def plain(value: Any, depth: int = 0) -> Any:
    """The value with the SDKs' objects turned into the dicts that they send; itself if none."""
    if depth > MAX_NESTING:
        raise MessageError(f"it is nested more than {MAX_NESTING} deep: flatten its content")
    if isinstance(value, dict):
        fields = {key: plain(field, depth + 1) for key, field in value.items()}
        return value if all(fields[key] is value[key] for key in value) else fields
    if isinstance(value, list | tuple):
        items = [plain(item, depth + 1) for item in value]
        same = isinstance(value, list) and all(a is b for a, b in zip(items, value, strict=True))
        return value if same else items
    if not hasattr(value, "model_dump"):
        return value
    fields = value.model_dump(
        mode="json",
        by_alias=True,
        exclude_none=True,
        exclude=getattr(value, "__api_exclude__", None),
    )
    if "usage" in fields and "role" in fields:  # a whole Anthropic response
        return {"role": fields["role"], "content": plain(value.content, depth + 1)}
    return fields
