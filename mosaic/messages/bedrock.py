"""Bedrock's Converse messages. A block has no type: its one key says what it is."""

from collections.abc import Sequence

from mosaic.errors import MessageError
from mosaic.messages.blocks import EMPTY
from mosaic.messages.media import media_of
from mosaic.messages.values import as_call, as_dict, as_list, as_string, dumps, sealed_length
from mosaic.messages.view import Edit, Message, Result, Status, View

_MEDIA = {"image", "video", "audio", "document"}
_KEYS = {"text", "toolUse", "toolResult", "reasoningContent", "citationsContent", "cachePoint"}
_KEYS |= {"guardContent", "searchResult", *_MEDIA}
_STATUSES: dict[object, Status] = {"success": "ok", "error": "failed"}
_TEXT_FORMATS = ("txt", "md", "csv", "html")


class Bedrock:
    name = "bedrock"

    def claims(self, message: Message) -> bool:
        content = message.get("content")
        return isinstance(content, list) and any(
            isinstance(block, dict) and "type" not in block and not _KEYS.isdisjoint(block)
            for block in content
        )

    def view(self, message: Message) -> View:
        if (role := message.get("role")) not in ("user", "assistant", "system"):
            raise MessageError(f"role is {role!r}: Bedrock's roles are user, assistant and system")
        seen = _read(View(role, lasting=role == "system"), message.get("content"))
        if seen.results and role == "user":
            seen.role = "tool"
        return seen

    def edited(self, message: Message, edit: Edit) -> Message:
        texts, content, number = dict(edit.results), [], 0
        for block in message["content"]:
            if "toolResult" in block:
                if number in texts:
                    shown = {"content": [{"text": texts[number]}]}
                    block = {"toolResult": block["toolResult"] | shown}
                number += 1
            elif edit.uncite and "citationsContent" in block:
                block = {"text": _read(View(""), [block]).text or EMPTY}
            if not (edit.unsign and "reasoningContent" in block):
                content.append(block)
        return message | {"content": content or [{"text": EMPTY}]}

    def say(self, role: str, text: str, neighbours: Sequence[Message] = ()) -> Message:
        return {"role": role, "content": [{"text": text}]}


def _read(seen: View, content: object) -> View:
    texts, calls, results = [], [], []
    for block in as_list("a Bedrock message's content", content):
        kind = next(iter(as_dict("a block", block)), "cachePoint")
        body = block.get(kind)
        if kind == "text":
            texts.append(as_string("a block's text", body))
        elif kind == "json":
            texts.append(dumps(body))
        elif kind == "toolUse":
            call_id = as_dict(kind, body).get("toolUseId")
            calls.append(as_call(call_id, body.get("name"), body.get("input")))
        elif kind == "toolResult":
            results.append(_result(seen, as_dict(kind, body)))
        elif kind == "citationsContent":
            texts.append(_read(View(""), as_dict(kind, body).get("content") or []).text)
            seen.cites = True
        elif kind == "guardContent" and "text" in as_dict(kind, body):
            texts.append(str(as_dict("guarded text", body["text"]).get("text")))
        elif kind != "cachePoint":
            _read_other(seen, kind, body)
    seen.text, seen.calls, seen.results = "\n".join(texts), tuple(calls), tuple(results)
    return seen


def _result(seen: View, body: Message) -> Result:
    inner = _read(View("tool"), body.get("content") or [])
    seen.citable = seen.citable or inner.citable
    text = "\n".join(filter(None, [inner.text, *inner.documents, inner.opaque]))
    status = _STATUSES.get(str(body.get("status")), "unknown")
    return Result(str(body.get("toolUseId") or ""), text, inner.media, status, "type" not in body)


def _read_other(seen: View, kind: str, body: object) -> None:
    if kind == "reasoningContent":
        said = as_dict("reasoningText", as_dict(kind, body).get("reasoningText") or {})
        sealed = said.get("signature") or as_dict(kind, body).get("redactedContent") or ""
        seen.reasoning += str(said.get("text", ""))
        seen.sealed_chars += sealed_length("a signature", sealed) or 1
        seen.signed = seen.signed or bool(sealed)
    elif kind in ("document", "searchResult") and (text := _document_text(as_dict(kind, body))):
        seen.documents += (text,)
    elif kind in _MEDIA:
        seen.media += (media_of({kind: body}),)
    else:
        seen.opaque += dumps({kind: body})
    seen.citable = seen.citable or kind in ("document", "searchResult")


def _document_text(body: Message) -> str:
    source = body["source"] if isinstance(body.get("source"), dict) else body
    if isinstance(data := source.get("bytes"), bytes) and body.get("format") in _TEXT_FORMATS:
        return data.decode(errors="replace")
    return str(source.get("text") or _read(View(""), source.get("content") or []).text)
