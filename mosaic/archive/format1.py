"""How archive format 1 reads a message. Frozen: stored offsets, terms and digests depend on it."""

import json
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

from mosaic.errors import MessageError
from mosaic.messages.view import Message

_ROLES = {"system": "system", "developer": "system", "user": "user", "assistant": "assistant"}
_ROLES |= {"tool": "tool", "function": "tool"}
_TEXT = ("text", "input_text", "output_text", "summary_text", "reasoning_text")
_MEDIA = ("image", "image_url", "input_image", "computer_screenshot", "input_audio", "audio")
_FILES = ("document", "file", "input_file")
_THINKING = ("thinking", "redacted_thinking")
_REASONING_KEYS = ("reasoning_content", "reasoning")
_BUILT_IN_CALLS = ("shell_call", "local_shell_call", "apply_patch_call")
_SIGNED_KEYS = ("reasoning_details", "thinking_blocks")


class Call(NamedTuple):
    id: str
    name: str
    arguments: str


class Result(NamedTuple):
    id: str
    text: str
    media: int


@dataclass(slots=True)
class View:
    """What a message says. `role` is system, user, assistant or tool."""

    role: str
    text: str = ""
    reasoning: str = ""
    calls: tuple[Call, ...] = ()
    results: tuple[Result, ...] = ()
    media: tuple[int, ...] = ()  # a checksum of each image, recording or file
    opaque: str = ""  # sent and counted, but never edited


def view(message: Message) -> View:
    role = message.get("role")
    if role is None and isinstance(message.get("type"), str) and message["type"] != "message":
        return _item(message)
    if not isinstance(role, str) or role not in _ROLES:
        raise MessageError(f"role is {role!r}: use one of {', '.join(_ROLES)}")
    content = message.get("content")
    if _ROLES[role] == "tool":
        if role == "tool" and not message.keys() & {"tool_call_id", "tool_call_ids"}:
            raise MessageError("a tool message has no tool_call_id: give it the id of its call")
        return View("tool", results=(_result(message.get("tool_call_id"), content),))
    if content is None and role != "assistant":
        raise MessageError(f"a {role} message has content None: give it a string or a list")
    seen = _content(_ROLES[role], content)
    if len(message) > 2:
        _read_fields(message, seen)
    if seen.results:
        seen.role = "tool"
    return seen


def dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True, default=str)


def _content(role: str, content: object) -> View:
    if isinstance(content, str) or content is None:
        return View(role, content or "")
    if not isinstance(content, list):
        raise MessageError(f"content is {content!r:.80}: use a string or a list of parts")
    seen, texts = View(role), []
    for part in content:
        part = {"type": "text", "text": part} if isinstance(part, str) else _dict("a part", part)
        kind = part.get("type")
        if kind in _TEXT:
            texts.append(_string("a text part's text", part.get("text")))
        elif kind in _THINKING:
            seen.reasoning += str(part.get("thinking") or "")
            seen.opaque += str(part.get("data") or kind)
        elif kind == "tool_use":
            seen.calls += (_call(part.get("id"), part),)
        elif kind == "tool_result":
            seen.results += (_result(part.get("tool_use_id"), part.get("content")),)
        elif kind == "document" and (text := _document_text(part)) is not None:
            texts.append(text)
        elif "cachePoint" in part:
            continue
        elif kind in _MEDIA or kind in _FILES:
            data = dumps({key: part[key] for key in part if key != "cache_control"})
            seen.media += (crc32(data.encode("utf-8", "replace")),)
        else:
            seen.opaque += dumps(part)
    seen.text = "\n".join(texts)
    return seen


def _document_text(part: Message) -> str | None:
    source = _dict("a document's source", part.get("source"))
    if source.get("type") not in ("text", "content"):
        return None
    return _content("", source.get("data", source.get("content"))).text


def _read_fields(message: Message, seen: View) -> None:
    calls = message.get("tool_calls") or []
    if not isinstance(calls, list):
        raise MessageError(f"tool_calls is {calls!r:.80}: use a list of calls")
    for call in calls:
        body = _dict("a tool call", call).get("function", call.get("custom"))
        seen.calls += (_call(call.get("id"), _dict("a tool call's function", body)),)
    if legacy := message.get("function_call"):
        seen.calls += (_call(None, _dict("function_call", legacy)),)
    for key in _REASONING_KEYS:
        if isinstance(message.get(key), str):
            seen.reasoning += message[key]
    for key in ("name", "refusal", *_SIGNED_KEYS):
        if value := message.get(key):
            seen.opaque += dumps(value)


def _item(item: Message) -> View:
    kind, call_id = item["type"], item.get("call_id")
    if kind in ("function_call", "custom_tool_call"):
        return View("assistant", calls=(_call(call_id, item),))
    if kind in _BUILT_IN_CALLS:
        action = item.get("action") or item.get("operation")
        return View("assistant", calls=(Call(str(call_id), kind, dumps(action)),))
    if kind.removesuffix("_output") in ("function_call", "custom_tool_call", *_BUILT_IN_CALLS):
        output = item.get("output")
        if kind == "shell_call_output" and isinstance(output, list):
            runs = [_dict("a shell's output", run) for run in output]
            output = "".join(f"{run.get('stdout', '')}{run.get('stderr', '')}" for run in runs)
        return View("tool", results=(_result(call_id or item.get("id"), output),))
    if kind == "computer_call_output":
        return View("tool", media=_content("tool", [item.get("output")]).media)
    if kind == "image_generation_call":
        return View("assistant", media=_content("", [item | {"type": "image"}]).media)
    if kind in ("human", "ai", "tool", "system", "constructor"):
        raise MessageError(f"type is {kind!r} and there is no role: use the LangChain middleware")
    answers = kind.endswith(("_output", "_response"))
    return View("tool" if answers else "assistant", opaque=dumps(item))


def _call(call_id: object, body: Message) -> Call:
    arguments = body.get("arguments", body.get("input", ""))
    name = _string("a tool call's name", body.get("name"))
    return Call(str(call_id or ""), name, arguments if type(arguments) is str else dumps(arguments))


def _result(call_id: object, content: object) -> Result:
    seen = _content("tool", [content] if isinstance(content, dict) else content)
    return Result(str(call_id or ""), seen.text + seen.opaque, len(seen.media))


def _dict(what: str, value: object) -> Message:
    if not isinstance(value, dict):
        raise MessageError(f"{what} is {value!r:.80}: use a dict")
    return value


def _string(what: str, value: object) -> str:
    if not isinstance(value, str):
        raise MessageError(f"{what} is {value!r:.80}: use a string")
    return value
