"""pi logs: a tree of entries, whose last line is on the active branch."""

from collections.abc import Iterable

from mosaic.formats.blocks import add_result, add_turn, as_blocks, tool_use
from mosaic.formats.branches import active_branch
from mosaic.formats.checks import at, expect, label, optional, required
from mosaic.formats.conversation import Conversation, Json
from mosaic.formats.injected import NOT_TYPED, typed_blocks
from mosaic.formats.records import Record
from mosaic.formats.transcript import Transcript

_SUMMARIES = ("compaction", "branch_summary")


def recognises(entry: Json) -> bool:
    message = entry.get("message")
    is_message = label(entry.get("type")) == "message" and "role" not in entry
    return is_message and isinstance(message, dict) and "role" in message


def read(records: Iterable[Record]) -> Conversation:
    transcript, title = Transcript(), None
    entries: list[tuple[str, str, Json]] = []
    parents: dict[str, str] = {}
    for place, value in records:
        with at(place):
            entry = expect(value, dict, "an entry")
            # The header is outside the tree, and the first version had none.
            key = optional(entry, "id", str) if "parentId" in entry else ""
            if key:
                parents[key] = optional(entry, "parentId", str)
            entries.append((place, key, entry))
    active = {"", *active_branch(parents, next(reversed(parents), ""))}
    for place, key, entry in entries:
        kind = label(entry.get("type"))
        with at(place):
            if kind == "message" and key in active:
                _add(transcript, required(entry, "message", dict))
            elif kind == "message":
                transcript.skip("message on an inactive branch")
            elif kind in _SUMMARIES:
                transcript.skip("compaction summary")
            else:
                title = entry.get("name") if kind == "session_info" else title
                transcript.skip(NOT_TYPED if kind == "custom_message" else "event record")
    return transcript.finish("pi log", title)


def _add(transcript: Transcript, message: Json) -> None:
    role, content = label(message.get("role")), message.get("content")
    if role == "toolresult":
        call_id, name = message.get("toolCallId"), message.get("toolName")
        add_result(transcript, call_id, content or None, name, message.get("isError"))
    elif role == "user":
        if blocks := typed_blocks(transcript, content):
            add_turn(transcript, role, blocks)
    elif role == "system":
        sections = filter(None, optional(message, "sections", dict).values())  # null removes one
        add_turn(transcript, role, [*as_blocks(content), *as_blocks(list(sections))])
    elif role == "assistant":
        add_turn(transcript, role, list(map(_block, as_blocks(content))))
    else:  # a shell command's output, or an extension's message
        transcript.skip(NOT_TYPED)


def _block(block: Json) -> Json:
    if label(block.get("type")) == "toolcall":
        return tool_use(block.get("id"), block.get("name"), block.get("arguments"))
    return block
