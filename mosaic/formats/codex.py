"""Codex CLI logs: Responses items among events that repeat them."""

from collections.abc import Iterable

from mosaic.formats.blocks import add_turn, as_blocks
from mosaic.formats.checks import at, expect, label, optional, required
from mosaic.formats.conversation import Conversation, Json
from mosaic.formats.records import Record
from mosaic.formats.responses import Items
from mosaic.formats.transcript import Transcript

_RECORDS = ("session_meta", "response_item", "event_msg", "turn_context")
_INJECTED = (
    "<environment_context>",
    "<subagent_notification>",
    "<turn_aborted>",
    "<user_instructions>",
    "# agents.md instructions for ",
)


def recognises(record: Json) -> bool:
    return "record_type" in record or (
        "payload" in record and label(record.get("type")) in _RECORDS
    )


def read(records: Iterable[Record]) -> Conversation:
    transcript = Transcript()
    items, started, title = Items(transcript), False, None
    for line, value in records:
        with at(f"line {line}"):
            kind, payload = _unwrap(expect(value, dict, "a record"))
            if kind == "response_item":
                _add_item(transcript, items, payload)
                started = True
            elif kind == "session_meta" and not started:
                if prompt := _system_prompt(payload):
                    add_turn(transcript, "system", prompt)
                started = True
            elif kind == "compacted":  # the history that it replaces is still in the log
                transcript.skip("compaction summary")
            else:
                title = payload.get("thread_name") or title
                transcript.skip("event record")
    items.flush()
    return transcript.finish("Codex log", title)


def _unwrap(record: Json) -> tuple[str, Json]:
    if "payload" in record:
        return label(record.get("type")), required(record, "payload", dict)
    # The first versions wrote the header and the items bare.
    if "instructions" in record:
        return "session_meta", record
    return "response_item" if "type" in record else "state", record


def _system_prompt(meta: Json) -> object:
    prompt = meta.get("base_instructions") or meta.get("instructions")
    return prompt.get("text") if isinstance(prompt, dict) else prompt


def _add_item(transcript: Transcript, items: Items, item: Json) -> None:
    if label(item.get("role")) == "user" and (blocks := as_blocks(item.get("content"))):
        typed = [b for b in blocks if not label(optional(b, "text", str)).startswith(_INJECTED)]
        transcript.skip("text not typed by the user", len(blocks) - len(typed))
        if not typed:
            return
        item = item | {"content": typed}
    items.add(item)
