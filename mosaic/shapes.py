"""The seam between the algorithm and the shape of a message.

`view` reads an OpenAI chat message, an Anthropic message or a Responses item into one form, and
the functions after it write edits back in the shape that came in. Each message shows its own
shape, and the notes' pair is valid in all three, so a history needs no declared format.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from zlib import crc32

from mosaic.errors import MessageError

Message = dict[str, Any]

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
    thinking: bool = False  # has signed blocks that an earlier edit invalidates
    item: bool = False  # a Responses item that belongs with the assistant items beside it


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
            seen.thinking = True
        elif kind == "tool_use":
            seen.calls += (_call(part.get("id"), part),)
        elif kind == "tool_result":
            seen.results += (_result(part.get("tool_use_id"), part.get("content")),)
        elif kind == "document" and (text := _document_text(part)) is not None:
            texts.append(text)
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
    seen.thinking = seen.thinking or bool(message.get("thinking_blocks"))
    seen.item = message.get("type") == "message"


def _item(item: Message) -> View:
    kind, call_id = item["type"], item.get("call_id")
    if kind in ("function_call", "custom_tool_call"):
        return View("assistant", calls=(_call(call_id, item),), item=True)
    if kind in _BUILT_IN_CALLS:
        action = item.get("action") or item.get("operation")
        return View("assistant", calls=(Call(str(call_id), kind, dumps(action)),), item=True)
    if kind.removesuffix("_output") in ("function_call", "custom_tool_call", *_BUILT_IN_CALLS):
        output = item.get("output")
        if kind == "shell_call_output" and isinstance(output, list):
            runs = [_dict("a shell's output", run) for run in output]
            output = "".join(f"{run.get('stdout', '')}{run.get('stderr', '')}" for run in runs)
        return View("tool", results=(_result(call_id or item.get("id"), output),))
    if kind == "computer_call_output":
        return View("tool", media=_content("tool", [item.get("output")]).media)
    if kind == "image_generation_call":
        return View("assistant", media=_content("", [item | {"type": "image"}]).media, item=True)
    if kind in ("human", "ai", "tool", "system", "constructor"):
        raise MessageError(f"type is {kind!r} and there is no role: use the LangChain middleware")
    answers = kind.endswith(("_output", "_response"))
    return View("tool" if answers else "assistant", opaque=dumps(item), item=True)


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


def with_results(message: Message, texts: Mapping[int, str]) -> Message:
    """The message with some of its results, by their index in its view, replaced by text."""
    if message.get("type") == "shell_call_output" and isinstance(message["output"], list):
        return message | {"output": [message["output"][-1] | {"stdout": texts[0], "stderr": ""}]}
    if "role" not in message:
        return message | {"output": texts[0]}
    if _ROLES[message["role"]] == "tool":
        return message | {"content": texts[0]}
    content = list(message["content"])
    for index, place in enumerate(_places(content, ("tool_result",))):
        if index in texts:
            content[place] = content[place] | {"content": texts[index]}
    return message | {"content": content}


def editable_reasoning(message: Message) -> dict[str, str]:
    """The unsigned reasoning fields of a message."""
    if any(message.get(key) for key in _SIGNED_KEYS):
        return {}
    return {key: message[key] for key in _REASONING_KEYS if isinstance(message.get(key), str)}


def without_thinking(message: Message) -> Message:
    """The message less its signed thinking blocks, which can only be dropped whole."""
    message = {key: value for key, value in message.items() if key != "thinking_blocks"}
    if isinstance(content := message.get("content"), list):
        dropped = set(_places(content, _THINKING))
        kept = [part for place, part in enumerate(content) if place not in dropped]
        message["content"] = kept or [{"type": "text", "text": "(none)"}]  # empty is a 400
    return message


def _places(content: list[Any], kinds: tuple[str, ...]) -> Iterator[int]:
    return (n for n, p in enumerate(content) if isinstance(p, dict) and p.get("type") in kinds)


def pair(notes: str, acknowledgement: str, neighbours: list[Message]) -> list[Message]:
    reply = {"role": "assistant", "content": acknowledgement}
    if any("reasoning_content" in message for message in neighbours):
        reply["reasoning_content"] = ""  # DeepSeek wants the field on every assistant message
    # In a list of Responses items, llama.cpp refuses an assistant's message that has no type.
    typed = any(m.get("type") == "message" or "role" not in m for m in neighbours)
    kind = {"type": "message"} if typed else {}
    return [kind | {"role": "user", "content": notes}, kind | reply]


def plain(value: Any) -> Any:
    """The value with the SDKs' objects turned into the dicts that they send; itself if none."""
    if isinstance(value, dict):
        fields = {key: plain(field) for key, field in value.items()}
        return value if all(fields[key] is value[key] for key in value) else fields
    if isinstance(value, list | tuple):
        items = [plain(item) for item in value]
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
        return {"role": fields["role"], "content": plain(value.content)}
    return fields
