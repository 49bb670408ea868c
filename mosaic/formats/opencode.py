"""An OpenCode export, where a tool's part holds both the call and its result."""

from itertools import takewhile

from mosaic.formats.blocks import add_turn, text, thinking, tool_result, tool_use
from mosaic.formats.checks import label, objects, optional, required, role_of
from mosaic.formats.conversation import Json
from mosaic.formats.injected import NOT_TYPED, typed_blocks
from mosaic.formats.records import Record
from mosaic.formats.transcript import Transcript


def recognises(message: Json) -> bool:
    return "parts" in message and isinstance(message.get("info"), dict)


def standing(transcript: Transcript, records: list[Record], session: Json) -> list[Record]:
    """Without what an undo took back, which stays in the session until the next prompt."""
    revert = optional(session, "revert", dict)
    first, part = (optional(revert, key, str) for key in ("messageID", "partID"))
    for number, (place, message) in enumerate(records if first else ()):
        if isinstance(message, dict) and optional(message, "info", dict).get("id") == first:
            parts = list(takewhile(lambda each: each.get("id") != part, objects(message, "parts")))
            partly = [Record(place, message | {"parts": parts})] if part else []
            transcript.skip("message on an inactive branch", len(records) - number - len(partly))
            return records[:number] + partly
    return records


def add(transcript: Transcript, message: Json) -> None:
    info, parts = required(message, "info", dict), objects(message, "parts")
    role = role_of(info.get("role"))
    # A user's message has a "summary" too, which is an object about its changes.
    if info.get("summary") is True and transcript.has_messages:
        transcript.skip("compaction summary")
    elif role == "assistant":
        _add_reply(transcript, parts)
    elif blocks := typed_blocks(transcript, _prompt(transcript, parts)):
        add_turn(transcript, role, blocks)


def _prompt(transcript: Transcript, parts: list[Json]) -> list[Json]:
    blocks = []
    for part in parts:
        kind = label(part.get("type"))
        if part.get("synthetic") or part.get("ignored"):
            transcript.skip(NOT_TYPED)
        elif kind in ("text", "subtask"):
            blocks.append(text(optional(part, "text" if kind == "text" else "prompt", str)))
        elif kind == "file":
            blocks.append(_file(part))
        else:
            transcript.skip("event record")
    return blocks


def _add_reply(transcript: Transcript, parts: list[Json]) -> None:
    said: list[Json] = []
    results: list[Json] = []
    for part in parts:
        kind = label(part.get("type"))
        if kind == "step-start" and results:  # one message can span several requests
            said, results = said + results, []
        if kind in ("text", "reasoning") and not part.get("ignored"):
            said.append((text if kind == "text" else thinking)(optional(part, "text", str)))
        elif kind == "file":
            said.append(_file(part))
        elif kind == "tool":
            state = required(part, "state", dict)
            said.append(tool_use(part.get("callID"), part.get("tool"), state.get("input")))
            if "output" in state or "error" in state:
                results.append(_result(part.get("callID"), state))
        else:
            transcript.skip("event record")
    add_turn(transcript, "assistant", said + results)


def _result(call_id: object, state: Json) -> Json:
    failed = state.get("error") or optional(state, "metadata", dict).get("exit")
    output = state.get("error") or state.get("output")
    if isinstance(output, str):
        output = [text(output), *map(_file, objects(state, "attachments"))]
    return tool_result(call_id, output, True if failed else None)


def _file(part: Json) -> Json:
    kind = "image" if label(part.get("mime")).startswith("image/") else "file"
    return {"type": kind, "url": part.get("url"), "filename": part.get("filename")}
