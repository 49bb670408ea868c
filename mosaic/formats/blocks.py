"""Turn any provider's content blocks into chat messages.

The readers describe a turn in Anthropic's blocks, which cover text, reasoning, calls and results.
"""

import json
import re
from itertools import groupby
from typing import Any

from mosaic.formats.checks import expect, label, optional, required, unexpected
from mosaic.formats.conversation import Json
from mosaic.formats.transcript import Transcript, tool_message
from mosaic.messages.blocks import MEDIA, TEXT, THINKING, hosted_result
from mosaic.messages.view import View

_TEXT = TEXT | {"text-plain"}  # LangChain's attached text
_IMAGES = {kind for kind in MEDIA if "image" in kind or "screenshot" in kind}
_BASE64 = re.compile(r"data:[^,]{0,100};base64,|[A-Za-z0-9+/=]{256,}$")


def text(value: str) -> Json:
    return {"type": "text", "text": value}


def thinking(value: str) -> Json:
    return {"type": "thinking", "thinking": value}


def tool_use(call_id: object, name: object, arguments: object) -> Json:
    return {"type": "tool_use", "id": call_id, "name": name, "input": arguments}


def tool_result(call_id: object, content: object, failed: bool | None = None) -> Json:
    return {"type": "tool_result", "tool_use_id": call_id, "content": content, "is_error": failed}


def words_of(message: Json) -> str:
    """A message's text alone. Whatever else it holds, this never raises."""
    content = message.get("content")
    parts = content if isinstance(content, list) else [content]
    texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
    return "\n".join(words for words in texts if isinstance(words, str))


def as_blocks(content: object) -> list[Json]:
    if content is None:
        return []
    if not isinstance(content, str | dict | list):
        raise unexpected("content to be a string or a list of parts", content)
    parts = content if isinstance(content, list) else [content]
    return [text(p) if isinstance(p, str) else expect(p, dict, "a content part") for p in parts]


def split_thinking(content: object, tag: str = "think") -> list[Json]:
    """The blocks, with reasoning that a model wrote between tags as blocks of its own."""
    blocks = []
    for block in as_blocks(content):
        if label(block.get("type")) not in _TEXT:
            blocks.append(block)
            continue
        prose, *pieces = optional(block, "text", str).split(f"<{tag}>")
        kept = [prose]
        for piece in pieces:
            thought, closed, after = piece.partition(f"</{tag}>")
            kept.append(after.lstrip() if closed else f"<{tag}>{piece}")
            if closed and thought.strip():
                blocks.append(thinking(thought.strip()))
        blocks.append(text("".join(kept)))
    return blocks


def add_turn(transcript: Transcript, role: str, content: object) -> None:
    """Add a turn, which becomes several messages if it holds tool results."""
    if role == "tool":
        add_result(transcript, None, content)
        return
    added = False
    for are_results, blocks in groupby(as_blocks(content), _is_result):
        if are_results:
            for block in blocks:
                call_id, output = block.get("tool_use_id"), block.get("content")
                add_result(transcript, call_id, output, block.get("name"), _failed(block))
            added = True
        elif message := _message(transcript, role, list(blocks)):
            transcript.add(message)
            added = True
    if not added:
        transcript.skip("blank message")


def add_result(
    transcript: Transcript,
    call_id: object,
    output: object,
    name: object = None,
    failed: object = None,
) -> None:
    """`failed` is the status that the file states: only a boolean counts."""
    status = {"is_error": failed} if isinstance(failed, bool) else {}
    transcript.answer(tool_message(call_id, result_text(transcript, output)) | status, name)


def result_text(transcript: Transcript, output: object) -> str:
    """A tool's output, which can be any JSON, as text: a tool message cannot hold images."""
    if output is None or isinstance(output, str):
        return output or ""
    items: list[Any] = output if isinstance(output, list) else [output]
    if items and all(isinstance(item, dict) and "type" in item for item in items):
        return "\n".join(_as_text(transcript, item) for item in items)
    return _readable(output)


def _is_result(block: Json) -> bool:
    return label(block.get("type")).endswith("tool_result")


def _failed(result: Json) -> object:
    hosted = label(result.get("type")) != "tool_result"
    if hosted and hosted_result(View("tool"), None, result).status == "failed":
        return True
    return result.get("is_error")


def _message(transcript: Transcript, role: str, blocks: list[Json]) -> Json | None:
    parts: list[Json] = []
    thoughts, calls = [], []
    for block in blocks:
        kind = label(block.get("type"))
        if kind.endswith("tool_use"):
            if role != "assistant":
                raise unexpected("tool calls to come from the assistant", role)
            name = required(block, "name", str)
            calls.append(transcript.call(block.get("id"), name, block.get("input")))
        elif kind in THINKING or kind == "reasoning":
            if thought := _thought(transcript, block):
                thoughts.append(thought)
            else:
                transcript.skip("encrypted reasoning")
        elif kind in _IMAGES and role == "user" and (url := _image_url(block)):
            parts.append({"type": "image_url", "image_url": {"url": url}})
        elif (words := _as_text(transcript, block)).strip():
            parts.append(text(words))
    if not (parts or thoughts or calls):
        return None
    message: Json = {"role": role, "content": parts}
    if all(part["type"] == "text" for part in parts):
        message["content"] = "\n".join(part["text"] for part in parts) or (None if calls else "")
    if thoughts:
        message["reasoning_content"] = "\n\n".join(thoughts)
    if calls:
        message["tool_calls"] = calls
    return message


def _thought(transcript: Transcript, block: Json) -> str:
    keys = ("thinking", "reasoning", "text", "content", "summary")
    return result_text(transcript, next(filter(None, map(block.get, keys)), None))


def _image_url(block: Json) -> str | None:
    source = block.get("source") or block.get("image_url") or block
    if not isinstance(source, dict):
        source = {"url": source}
    if data := source.get("data") or source.get("base64"):
        stated = map(source.get, ("media_type", "mime_type", "mimeType"))
        media_type = next(filter(None, stated), "image/png")
        return f"data:{media_type};base64,{data}"
    url = source.get("url")
    return url if isinstance(url, str) and url.startswith(("http", "data:")) else None


def _as_text(transcript: Transcript, block: Json) -> str:
    kind, source = label(block.get("type")), block.get("source")
    if kind in _TEXT:
        return optional(block, "text", str)
    if kind == "refusal":
        return optional(block, "refusal", str)
    if kind == "compaction":
        return optional(block, "content", str)
    if kind == "encrypted_content":
        transcript.skip("encrypted content")
        return ""
    if (
        kind == "document"
        and isinstance(source, dict)
        and source.get("type") in ("text", "content")
    ):
        return result_text(transcript, source.get("data") or source.get("content"))
    if kind in MEDIA:
        noun, name = "image" if kind in _IMAGES else "file", optional(block, "filename", str)
        transcript.skip(f"{noun} (placeholder added)")
        return f"[{noun}: {name}]" if name else f"[{noun}]"
    return _readable(block)


def _readable(value: object) -> str:
    return json.dumps(_without_binary(value), ensure_ascii=False)


def _without_binary(value: object) -> object:
    if isinstance(value, dict):
        return {
            key: "[encrypted]" if key.startswith("encrypted_") else _without_binary(field)
            for key, field in value.items()
        }
    if isinstance(value, list):
        return [_without_binary(item) for item in value]
    return "[binary data]" if isinstance(value, str) and _BASE64.match(value) else value
