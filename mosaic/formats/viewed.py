"""Gemini and Bedrock messages, which their shapes already know how to read."""

from mosaic.formats.blocks import add_turn, as_blocks, text, thinking, tool_result, tool_use
from mosaic.formats.checks import label
from mosaic.formats.conversation import Json
from mosaic.formats.transcript import Transcript
from mosaic.messages.request import SHAPES, Request, view_of

_FAILED = {"failed": True, "ok": False}


def shape_name(messages: list[Json]) -> str | None:
    names = ("Gemini", "Bedrock")
    return next((name for name in names if any(map(SHAPES[name.lower()].claims, messages))), None)


def prompts(body: Json) -> list[Json]:
    """The system prompt as text blocks, under whichever key and nesting the provider has it."""
    blocks = []
    for prompt in Request([], None, body).beside().prompts:
        for part in as_blocks(prompt):
            holder = part if "parts" in part else {"content": [part]}
            blocks.append(text(view_of(holder | {"role": "user"}).text))
    return blocks


def add(transcript: Transcript, message: Json) -> None:
    if isinstance(message.get("role"), str):
        message = message | {"role": label(message["role"])}
    seen = view_of(message)
    said = [thinking(seen.reasoning)] if seen.reasoning else []
    said += map(text, filter(None, (seen.text, *seen.documents, seen.opaque)))
    said += [{"type": "file"} for _ in seen.media]
    # Gemini's ids are optional, and its shape has the name instead. Those pair by order.
    said += [tool_use(None if c.id == c.name else c.id, c.name, c.arguments) for c in seen.calls]
    by_order = "parts" in message and seen.role == "tool"
    results = [
        tool_result(
            None if by_order and not transcript.has_call(result.id) else result.id,
            [text(result.text), *({"type": "file"} for _ in result.media)],
            _FAILED.get(result.status),
        )
        for result in seen.results
    ]
    if seen.role == "tool":
        add_turn(transcript, "user", results + said)
    else:
        add_turn(transcript, seen.role, said + results)
