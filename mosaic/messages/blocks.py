"""Content as a list of typed blocks. Gateways and frameworks mix OpenAI's with Anthropic's."""

from collections.abc import Iterator
from typing import Any

from mosaic.errors import MessageError
from mosaic.messages.media import media_of
from mosaic.messages.values import MARK, as_call, as_dict, as_string, dumps, unmarked
from mosaic.messages.view import Edit, Message, Result, Status, View

TEXT = {"text", "input_text", "output_text", "summary_text", "reasoning_text"}
MEDIA = {"image", "image_url", "input_image", "computer_screenshot", "audio", "input_audio"}
MEDIA |= {"audio_url", "video", "video_url", "input_video", "document", "file", "input_file"}
THINKING = {"thinking", "redacted_thinking", "reasoning_content"}
_LASTING = {"tool_addition", "tool_removal", "mcp_tool_listing", "container_upload"}
_LASTING |= {"tool_search_output", "mcp_list_tools"}
_STATUSES: dict[object, Status] = {"completed": "ok", "failed": "failed", "running": "running"}
_EXIT_CODES = ("return_code", "exit_code")
_NOT_OUTPUT = {"type", "id", "tool_use_id", "caller", "is_error", "status", MARK}
_FOREIGN = {"None": "part with no type", "toolCall": "pi tool call"}
_FOREIGN |= dict.fromkeys(("tool-call", "tool-result"), "Vercel AI SDK tool part")
CONVERT = "pass what is sent to the provider"
EMPTY = "(none)"  # providers refuse a message with no content


def read(seen: View, content: object) -> None:
    """Add the content to the view."""
    if isinstance(content, str) or content is None:
        seen.text = content or ""
        return
    if not isinstance(content, list):
        raise MessageError(f"content is {content!r:.80}: use a string or a list of parts")
    texts, calls, results = [], [], []
    for block in content:
        kind = "text" if isinstance(block, str) else str(as_dict("a part", block).get("type"))
        if isinstance(block, str):
            texts.append(block)
        elif kind in TEXT:
            texts.append(as_string("a text part's text", block.get("text")))
            seen.cites = seen.cites or bool(block.get("citations"))
        elif kind.endswith("tool_use"):
            calls.append(as_call(block.get("id"), block.get("name"), block.get("input")))
            seen.needs += caller_of(block)
        elif kind == "tool_result":
            results.append(result_of(seen, block.get("tool_use_id"), block.get("content"), block))
        elif kind.endswith("_tool_result"):
            results.append(hosted_result(seen, block.get("tool_use_id"), block))
        else:
            _read_other(seen, kind, block)
    seen.text, seen.calls, seen.results = "\n".join(texts), tuple(calls), tuple(results)


def _read_other(seen: View, kind: str, block: Message) -> None:
    if is_signed(block):
        inner = block.get("reasoning_content") or block.get("extras")  # LangChain nests these
        fields = block | inner if isinstance(inner, dict) else block
        seen.reasoning += str(
            fields.get("thinking", fields.get("reasoning", fields.get("text", "")))
        )
        seen.sealed_chars += sum(len(str(fields.get(key) or "")) for key in ("signature", "data"))
        seen.signed = True
    elif (document := _document_text(kind, block)) is not None:
        seen.documents += (document,)
        seen.citable = True
    elif kind in MEDIA:
        seen.media += (media_of(block),)
        seen.citable = seen.citable or kind == "document"
    elif kind in _FOREIGN:
        raise MessageError(f"it has a {_FOREIGN[kind]}, which mosaic does not read: {CONVERT}")
    elif kind == "compaction":
        seen.summary = str(block.get("content") or "")
        sealed = str(block.get("encrypted_content") or "")
        seen.sealed_chars += 0 if seen.summary else len(sealed)
        seen.compacts = bool(seen.summary or sealed)  # an empty one failed, and does nothing
    elif kind == "reasoning":  # a Responses item, which frameworks keep among the blocks
        read(summary := View(""), block.get("summary"))
        seen.reasoning += str(block.get("reasoning") or summary.text)
        seen.sealed_chars += len(str(block.get("encrypted_content") or "."))
    elif kind == "tool_reference":
        seen.loads += (str(block.get("tool_name")),)
        seen.lasting = True
    else:
        seen.opaque += dumps(unmarked(block))
        seen.lasting = seen.lasting or kind in _LASTING
        if kind == "tool_addition" and isinstance(tool := block.get("tool"), dict):
            seen.loads += (str(tool.get("name") or tool.get("tool_name")),)


def _document_text(kind: str, block: Message) -> str | None:
    if kind == "search_result":
        content = block.get("content")
    elif kind == "document":
        source = as_dict("a document's source", block.get("source"))
        if source.get("type") not in ("text", "content"):
            return None
        content = source.get("data", source.get("content"))
    else:
        return None
    read(inner := View(""), content)
    return inner.text


def is_signed(block: object) -> bool:
    if not isinstance(block, dict):
        return False
    kind, extras = str(block.get("type")), block.get("extras")
    return kind in THINKING or (kind == "reasoning" and "signature" in (extras or ()))


def caller_of(call: Message) -> tuple[str, ...]:
    """The program that made the call, if one did."""
    caller = call.get("caller")
    program = isinstance(caller, dict) and (caller.get("tool_id") or caller.get("caller_id"))
    return (str(program),) if program else ()


def result_of(seen: View, call_id: object, content: object, holder: Message) -> Result:
    """A function's result. What it loads or lets the model cite is noted in the view."""
    status = _STATUSES.get(str(holder.get("status")), "unknown")
    if isinstance(error := holder.get("is_error"), bool):
        status = "failed" if error else "ok"
    if isinstance(content, str):
        return Result(str(call_id or ""), content, (), status)
    read(inner := View("tool"), [content] if isinstance(content, dict) else content)
    seen.loads += inner.loads
    seen.lasting, seen.citable = seen.lasting or inner.lasting, seen.citable or inner.citable
    text = "\n".join(filter(None, [inner.text, *inner.documents, inner.opaque, *inner.loads]))
    return Result(str(call_id or ""), text, inner.media, status, not inner.lasting)


def hosted_result(seen: View, call_id: object, output: Message) -> Result:
    """The result of a tool that ran at the provider. Each has its own fields, so all are read."""
    inner, failures = View("tool"), list[object]()
    text = "\n".join(_hosted_texts(output, inner, failures))
    seen.loads += inner.loads
    seen.sealed_chars += inner.sealed_chars
    seen.lasting, seen.citable = seen.lasting or inner.lasting, True
    status: Status = "failed" if any(failures) else "unknown"
    return Result(str(call_id or ""), text, inner.media, status, editable=False)


def _hosted_texts(value: object, inner: View, failures: list[object]) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _hosted_texts(item, inner, failures)
    elif not isinstance(value, dict):
        yield from filter(None, ["" if value is None else str(value)])
    elif (kind := str(value.get("type"))) in MEDIA or kind == "tool_reference":
        _read_other(inner, kind, value)
        yield from inner.documents
        inner.documents = ()
    else:
        failures += [kind.endswith("error"), value.get("status") == "failed"]
        failures += map(value.get, ("is_error", "error", *_EXIT_CODES))
        for key, field in value.items():
            if str(key).startswith("encrypted"):
                inner.sealed_chars += len(str(field))
            elif key in _EXIT_CODES:
                yield f"exit code {field}"
            elif key not in _NOT_OUTPUT:
                yield from _hosted_texts(field, inner, failures)


def edited(content: list[Any], edit: Edit) -> list[Any]:
    texts, number, blocks = dict(edit.results), 0, []
    for block in content:
        if isinstance(block, dict):
            if edit.unsign and is_signed(block):
                continue
            if str(block.get("type")).endswith("tool_result"):
                if number in texts:
                    block = block | {"content": replaced(block.get("content"), texts[number])}
                number += 1
            elif edit.uncite and block.get("type") == "text":
                block = {key: field for key, field in block.items() if key != "citations"}
        blocks.append(block)
    return blocks or [{"type": "text", "text": EMPTY}]


def replaced(content: object, text: str) -> str | list[Message]:
    """Text in place of the content, under the cache mark that the content had."""
    for block in content if isinstance(content, list) else ():
        if isinstance(block, dict) and MARK in block:
            return [{"type": "text", "text": text, MARK: block[MARK]}]
    return text
