"""Anthropic's messages. They read as chat messages do, but take no other key."""

import re
from collections.abc import Mapping, Sequence

from mosaic.messages.chat import Chat
from mosaic.messages.view import Message

_OWN_BLOCKS = ("tool_use", "tool_result", "thinking", "document", "compaction")
_VERSION = re.compile(r"claude(?:\D*(\d+)(?:[-.](\d)(?!\d))?)?")
_FIRST_TO_BIND = (5, 1)
_BETA = "thinking-binding-controls-2026-08-01"
_DROP = {"prefix_mismatch_behavior": "drop_block"}


class Anthropic(Chat):
    name = "anthropic"

    def claims(self, message: Message) -> bool:
        content = message.get("content")
        return isinstance(content, list) and any(
            isinstance(block, dict) and str(block.get("type")).endswith(_OWN_BLOCKS)
            for block in content
        )

    def say(self, role: str, text: str, neighbours: Sequence[Message] = ()) -> Message:
        return {"role": role, "content": text}


def binds_thinking(model: str) -> bool:
    """Whether the model refuses a thinking block once anything before it has changed."""
    found = _VERSION.search(model.lower())
    if found is None:
        return False
    return not found[1] or (int(found[1]), int(found[2] or 0)) >= _FIRST_TO_BIND


def dropping_stale_thinking(
    body: Message, headers: Mapping[str, str] | None
) -> tuple[Message, dict[str, str]] | None:
    """The fields and headers that ask the provider to drop stale blocks, if they can be sent.

    The setting needs a beta header, so the caller must pass headers, or the SDK's `betas`.
    """
    thinking = body.get("thinking")
    if not isinstance(thinking, dict) or thinking.get("type") == "disabled":
        return None
    if binding := thinking.get("block_binding"):
        return ({}, {}) if binding == _DROP else None
    fields: Message = {"thinking": thinking | {"block_binding": dict(_DROP)}}
    if isinstance(betas := body.get("betas"), list):
        return fields | {"betas": list(dict.fromkeys([*betas, _BETA]))}, {}
    if headers is None:
        return None
    name = next((key for key in headers if key.lower() == "anthropic-beta"), "anthropic-beta")
    sent = filter(None, map(str.strip, headers.get(name, "").split(",")))
    return fields, {name: ",".join(dict.fromkeys([*sent, _BETA]))}
