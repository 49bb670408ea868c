"""Copilot CLI logs: a stream of events, a few of which are messages."""

from collections.abc import Iterable

from mosaic.formats.blocks import add_result, add_turn, as_blocks, thinking, tool_use
from mosaic.formats.checks import at, expect, label, objects, optional
from mosaic.formats.conversation import Conversation, Json
from mosaic.formats.injected import NOT_TYPED, typed_blocks
from mosaic.formats.records import Record
from mosaic.formats.transcript import Transcript

_MESSAGES = ("system.message", "user.message", "assistant.message", "tool.execution_complete")


def recognises(event: Json) -> bool:
    kind = label(event.get("type"))
    return kind in ("session.start", *_MESSAGES) and isinstance(event.get("data"), dict)


def read(records: Iterable[Record]) -> Conversation:
    transcript, prompt = Transcript(), None
    for place, value in records:
        with at(place):
            event = expect(value, dict, "an event")
            kind = label(event.get("type"))
            if kind not in _MESSAGES:
                transcript.skip(NOT_TYPED if kind == "system.notification" else "event record")
                continue
            data = optional(event, "data", dict)
            if event.get("agentId") or data.get("parentToolCallId"):
                transcript.skip("subagent message")
            elif kind != "system.message":
                _add(transcript, kind, data)
            elif prompt:  # it is logged again for later turns
                transcript.skip("repeated record")
            else:
                add_turn(transcript, "system", prompt := data.get("content"))
    return transcript.finish("Copilot CLI log")


def _add(transcript: Transcript, kind: str, data: Json) -> None:
    if kind == "assistant.message":
        blocks = [thinking(data["reasoningText"])] if data.get("reasoningText") else []
        blocks += as_blocks(data.get("content"))
        for call in objects(data, "toolRequests"):
            arguments = call.get("arguments")
            if isinstance(arguments, str) and call.get("type") == "custom":
                arguments = {"input": arguments}
            blocks.append(tool_use(call.get("toolCallId"), call.get("name"), arguments))
        add_turn(transcript, "assistant", blocks)
    elif kind == "tool.execution_complete":
        output = _field(data.get("result"), "content") or _field(data.get("error"), "message")
        # "success" says that the tool ran, so a command that exits with 1 has it too.
        failed = True if data.get("success") is False else None
        add_result(transcript, data.get("toolCallId"), output, failed=failed)
    elif label(data.get("source")).startswith(("skill", "system", "agent", "autopilot")):
        transcript.skip(NOT_TYPED)
    elif blocks := typed_blocks(transcript, data.get("content")):
        uploads = objects(data, "attachments")
        files = [{"type": "file", "filename": upload.get("displayName")} for upload in uploads]
        add_turn(transcript, "user", blocks + files)


def _field(value: object, key: str) -> object:
    return value.get(key) if isinstance(value, dict) else value
