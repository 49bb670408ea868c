"""Pydantic AI's requests and responses, as `all_messages_json` writes them."""

from mosaic.formats.blocks import add_turn, as_blocks, text, thinking, tool_result, tool_use
from mosaic.formats.checks import label, objects, optional
from mosaic.formats.conversation import Json
from mosaic.formats.injected import NOT_TYPED
from mosaic.formats.transcript import Transcript


def recognises(message: Json) -> bool:
    return label(message.get("kind")) in ("request", "response") and "parts" in message


def instructions(messages: list[Json]) -> object:
    """Every request repeats them, and the model is sent only the newest."""
    return next(filter(None, (message.get("instructions") for message in reversed(messages))), None)


def add(transcript: Transcript, message: Json) -> None:
    replies = label(message.get("kind")) == "response"
    blocks: list[Json] = []
    for part in objects(message, "parts"):
        kind, content = label(part.get("part_kind")), part.get("content")
        call_id, name = part.get("tool_call_id"), part.get("tool_name")
        if kind == "system-prompt":
            add_turn(transcript, "system", content)
        elif kind in ("user-prompt", "text", "file"):
            blocks += [block for item in as_blocks(content) for block in _content(item)]
        elif kind == "speech":
            blocks.append(text(optional(part, "transcript", str)))
        elif kind == "thinking":
            blocks.append(thinking(optional(part, "content", str)))
        elif kind.endswith("tool-call"):
            blocks.append(tool_use(call_id, name, part.get("args") or None))
        elif kind.endswith("tool-return") or (kind == "retry-prompt" and name):
            failed = kind == "retry-prompt" or part.get("outcome") not in (None, "success")
            blocks.append(tool_result(call_id, content, failed or None) | {"name": name})
        elif kind.startswith("retry-"):
            transcript.skip(NOT_TYPED)
        else:
            transcript.skip("compaction summary" if kind == "compaction" else f"{kind:.40} item")
    if blocks:
        add_turn(transcript, "assistant" if replies else "user", blocks)


def _content(item: Json) -> list[Json]:
    kind = label(item.get("kind"))
    if not kind:
        return [item]
    if kind == "cache-point":
        return []
    if "content" in item:
        return as_blocks(item["content"])
    if kind != "image-url" and not label(item.get("media_type")).startswith("image/"):
        return [{"type": "file"}]
    # The dump has URL-safe base64, and a data URL needs the standard alphabet.
    data = optional(item, "data", str).replace("-", "+").replace("_", "/")
    return [item | {"type": "image", "data": data}]
