"""A conversation in a Claude.ai export, or one saved on its own."""

from mosaic.formats.blocks import add_turn, as_blocks, split_thinking, text
from mosaic.formats.branches import active_branch
from mosaic.formats.checks import at, label, objects, optional, role_of
from mosaic.formats.conversation import Conversation, Json
from mosaic.formats.transcript import Transcript

_INTERFACE_BLOCKS = ("token_budget", "flag")


def recognises(document: Json) -> bool:
    return "chat_messages" in document


def read(document: Json) -> Conversation:
    transcript, messages = Transcript(), objects(document, "chat_messages")
    active = _active(messages, optional(document, "current_leaf_message_uuid", str))
    transcript.skip("message on an inactive branch", len(messages) - len(active))
    for number, message in enumerate(active, 1):
        with at(f"message {number}"):
            role, blocks = role_of(message.get("sender")), _blocks(message)
            if role == "assistant":
                blocks = split_thinking(blocks, "antThinking")
            add_turn(transcript, role, blocks + _uploads(message))
    return transcript.finish("Claude.ai export", document.get("name"))


def _active(messages: list[Json], leaf: str) -> list[Json]:
    by_id = {optional(message, "uuid", str): message for message in messages}
    parents = {key: optional(m, "parent_message_uuid", str) for key, m in by_id.items()}
    if not any(parent and parent in parents for parent in parents.values()):
        return messages  # account exports may have no links, only an order
    return [by_id[key] for key in active_branch(parents, leaf)]


def _blocks(message: Json) -> list[Json]:
    """The content, or `text` where that says nothing: most messages have their words in both."""
    blocks = [
        text(optional(block, "text", str)) if block.get("type") == "voice_note" else block
        for block in as_blocks(message.get("content"))
        if block.get("type") not in _INTERFACE_BLOCKS
    ]
    if any(block.get("type") != "text" or block.get("text") for block in blocks):
        return blocks
    return [text(optional(message, "text", str))]


def _uploads(message: Json) -> list[Json]:
    blocks, extracted = [], set()
    for attachment in objects(message, "attachments"):
        name = optional(attachment, "file_name", str)
        extracted.add(name)
        content = optional(attachment, "extracted_content", str)
        blocks.append(text(f"[file: {name}]\n{content}"))
    for upload in objects(message, "files") or objects(message, "files_v2"):
        if (name := optional(upload, "file_name", str)) not in extracted:
            kind = "image" if label(upload.get("file_kind")) == "image" else "file"
            blocks.append({"type": kind, "filename": name})
    return blocks
