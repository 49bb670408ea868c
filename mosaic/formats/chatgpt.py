"""A conversation in a ChatGPT export."""

import json
import re

from mosaic.formats.blocks import add_result, add_turn, as_blocks, text, thinking, tool_use
from mosaic.formats.branches import active_branch
from mosaic.formats.checks import at, expect, label, objects, optional, required, role_of
from mosaic.formats.conversation import Conversation, Json
from mosaic.formats.transcript import Transcript

# They point into the interface's list of sources, and mean nothing without it.
_CITATIONS = re.compile(
    "【[^【】†]{0,20}†[^【】]*】|\ue200(?:file)?cite\ue202[^\ue200\ue201]*\ue201"
)
_TEXT_FIELDS = (
    *("user_profile", "user_instructions", "model_set_context", "repo_summary"),
    *("title", "url", "text", "result", "summary", "content"),
)


def recognises(document: Json) -> bool:
    return "mapping" in document and not {"current_node", "title"}.isdisjoint(document)


def read(document: Json) -> Conversation:
    transcript = Transcript()
    nodes = {k: expect(v, dict, "a node") for k, v in required(document, "mapping", dict).items()}
    parents = {key: optional(node, "parent", str) for key, node in nodes.items()}
    branch = active_branch(parents, optional(document, "current_node", str))
    active = [nodes[key]["message"] for key in branch if nodes[key].get("message")]
    total = sum(bool(node.get("message")) for node in nodes.values())
    transcript.skip("message on an inactive branch", total - len(active))
    thoughts: list[Json] = []
    for number, message in enumerate(active, 1):
        with at(f"message {number}"):
            thoughts = _add(transcript, expect(message, dict, "a message"), thoughts)
    if thoughts:
        add_turn(transcript, "assistant", thoughts)
    return transcript.finish("ChatGPT export", document.get("title"))


def _add(transcript: Transcript, message: Json, thoughts: list[Json]) -> list[Json]:
    """Add a message, and return the reasoning that still waits for its reply."""
    author, content = required(message, "author", dict), optional(message, "content", dict)
    role, kind = role_of(author.get("role")), label(content.get("content_type"))
    if kind == "reasoning_recap":
        transcript.skip("client notice")
        return thoughts
    if kind == "thoughts":
        steps = objects(content, "thoughts")
        return thoughts + [thinking(s.get("content") or s.get("summary") or "") for s in steps]
    blocks = _blocks(content)
    if kind in ("user_editable_context", "model_editable_context"):  # instructions and memory
        role = "system"
    if role == "assistant":
        add_turn(transcript, role, thoughts + _reply(message, blocks))
        return []
    if thoughts:
        add_turn(transcript, "assistant", thoughts)
    if role == "tool":
        add_result(transcript, None, blocks or None, author.get("name"))
    else:
        add_turn(transcript, role, blocks + _uploads(message))
    return []


def _blocks(content: Json) -> list[Json]:
    if "parts" in content:
        parts = [part for part in optional(content, "parts", list) if part is not None]
        return [_part(block) for block in as_blocks(parts)]
    fields = (content.get(key) for key in _TEXT_FIELDS)
    return [text(field) for field in fields if field and isinstance(field, str)]


def _part(part: Json) -> Json:
    if "text" in part:  # typed, or the transcript of speech
        return text(optional(part, "text", str))
    return {"type": "image" if "image" in label(part.get("content_type")) else "file"}


def _uploads(message: Json) -> list[Json]:
    uploads = objects(optional(message, "metadata", dict), "attachments")
    documents = (u for u in uploads if not label(u.get("mime_type")).startswith("image"))
    return [{"type": "file", "filename": upload.get("name")} for upload in documents]


def _reply(message: Json, blocks: list[Json]) -> list[Json]:
    recipient = optional(message, "recipient", str)
    if label(recipient) in ("", "all"):
        return [text(_CITATIONS.sub("", b["text"])) if "text" in b else b for b in blocks]
    body = "\n".join(block.get("text", "") for block in blocks)
    name = re.sub(r"[^\w-]", "_", recipient, flags=re.ASCII)  # providers refuse "web.run"
    return [tool_use(None, name, body if _is_json_object(body) else {"input": body})]


def _is_json_object(body: str) -> bool:
    try:
        return isinstance(json.loads(body), dict)
    except (ValueError, RecursionError):
        return False
