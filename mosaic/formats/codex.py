"""Codex CLI logs: Responses items among events that repeat them."""

from collections.abc import Iterable

from mosaic.formats.blocks import add_turn
from mosaic.formats.checks import at, expect, label, required, unexpected
from mosaic.formats.conversation import Conversation, Json
from mosaic.formats.injected import typed_blocks
from mosaic.formats.records import Record
from mosaic.formats.responses import Items
from mosaic.formats.transcript import Transcript

_RECORDS = ("session_meta", "response_item", "event_msg", "turn_context")


def recognises(record: Json) -> bool:
    return "record_type" in record or (
        "payload" in record and label(record.get("type")) in _RECORDS
    )


def read(records: Iterable[Record]) -> Conversation:
    transcript, started, title = Transcript(), False, None
    history: list[Record] = []
    failed = set()
    for place, value in records:
        with at(place):
            kind, payload = _unwrap(expect(value, dict, "a record"))
            if kind == "response_item":
                history += [Record(place, item) for item in _typed(transcript, payload)]
                started = True
            elif kind == "session_meta" and not started:
                if prompt := _system_prompt(payload):
                    add_turn(transcript, "system", prompt)
                started = True
            elif kind == "compacted":  # the history that it replaces is still in the log
                transcript.skip("compaction summary")
            else:
                if label(payload.get("type")) == "thread_rolled_back":
                    _roll_back(transcript, history, payload.get("num_turns"))
                elif payload.get("exit_code") or payload.get("success") is False:
                    failed.add(str(payload.get("call_id")))  # only the event states it
                title = payload.get("thread_name") or title
                transcript.skip("event record")
    items = Items(transcript)
    for place, item in history:
        fails = "output" in item and str(item.get("call_id")) in failed
        with at(place):
            items.add(item | {"is_error": True} if fails else item)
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


def _typed(transcript: Transcript, item: Json) -> list[Json]:
    if label(item.get("role")) != "user" or not item.get("content"):
        return [item]
    blocks = typed_blocks(transcript, item["content"])
    return [item | {"content": blocks}] if blocks else []


def _roll_back(transcript: Transcript, history: list[Record], turns: object) -> None:
    """Drop the last turns. What precedes the first one stays, as it does in Codex."""
    if not isinstance(turns, int) or turns < 0:
        raise unexpected('"num_turns" to be a count', turns)
    starts = [
        index
        for index, (_, item) in enumerate(history)
        if label(item.get("role")) == "user" or item.get("type") == "agent_message"
    ]
    if turns and starts:
        first = starts[-turns:][0]
        transcript.skip("message on an inactive branch", len(history) - first)
        del history[first:]
