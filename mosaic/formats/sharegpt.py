"""ShareGPT turns: `from` and `value`, with calls as JSON inside strings and no ids."""

import json
from typing import Any

from mosaic.formats.blocks import add_turn, split_thinking, text, tool_use
from mosaic.formats.checks import label, role_of, unexpected
from mosaic.formats.conversation import Json
from mosaic.formats.transcript import Transcript


def recognises(turn: Json) -> bool:
    return {"from", "value"} <= turn.keys() or label(turn.get("role")) == "function_call"


def add(transcript: Transcript, turn: Json) -> None:
    if "value" not in turn and "content" not in turn:
        raise unexpected('a turn with "from" and "value"', turn)
    speaker, value = turn.get("from", turn.get("role")), turn.get("value", turn.get("content"))
    if label(speaker) == "function_call":
        # Models write broken calls, and training sets keep them: those stay as text.
        add_turn(transcript, "assistant", _calls(value) or reply_blocks(value))
    elif (role := role_of(speaker)) == "assistant":
        add_turn(transcript, role, reply_blocks(value))
    elif role == "tool" and label(value).startswith("<tool_response>"):
        for response in str(value).split("<tool_response>")[1:]:
            add_turn(transcript, role, response.strip().removesuffix("</tool_response>").strip())
    else:
        add_turn(transcript, role, value)


def reply_blocks(value: object) -> list[Json]:
    """The blocks of a reply, which may have calls in Hermes's <tool_call> tags."""
    blocks = []
    for block in split_thinking(value):
        if block.get("type") != "text":
            blocks.append(block)
            continue
        prose, *pieces = block["text"].split("<tool_call>")
        blocks.append(text(prose))
        for piece in pieces:
            body, _, after = piece.partition("</tool_call>")
            calls = _calls(body)
            blocks += [*calls, text(after)] if calls else [text(f"<tool_call>{piece}")]
    return blocks


def _calls(value: object) -> list[Json]:
    """The one or several calls in the value; none if it is anything else."""
    try:
        parsed = json.loads(value) if isinstance(value, str) else value
        calls: list[Any] = parsed if isinstance(parsed, list) else [parsed]
        if all(isinstance(call, dict) and isinstance(call.get("name"), str) for call in calls):
            return [tool_use(None, call["name"], _arguments(call)) for call in calls]
    except (ValueError, RecursionError):
        pass
    return []


def _arguments(call: Json) -> str:
    arguments = call.get("arguments", call.get("parameters", {}))
    return arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
