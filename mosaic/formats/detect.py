"""Recognise a format by its content, and hand the records to its reader."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from mosaic.errors import FormatError
from mosaic.formats import (
    chat,
    chatgpt,
    claude_ai,
    claude_code,
    codex,
    langchain,
    responses,
    sharegpt,
)
from mosaic.formats.blocks import add_turn
from mosaic.formats.checks import at, describe, expect, unexpected
from mosaic.formats.conversation import Conversation, Json, Source
from mosaic.formats.records import Record
from mosaic.formats.transcript import Transcript

_KEYS = ("messages", "conversations", "conversation", "input", "history", "traj", "items", "data")
_LOOKAHEAD = 50  # a log can open with records that say little about it


class UnknownFormatError(FormatError):
    """The JSON is sound, but nothing in it looks like a conversation."""


def read_conversations(records: Iterator[Record], in_array: bool = False) -> Iterator[Conversation]:
    """Read the values of a file or an array: each a conversation, or together one."""
    first = next(records, None)
    if first is None:
        return
    if not _is_document(first.value):
        yield _read_sequence(chain([first], records), in_array)
        return
    if isinstance(first.value, Iterator):
        yield from read_conversations(first.value, in_array=True)
    elif (second := next(records, None)) or in_array:
        records = chain(filter(None, (first, second)), records)
    else:  # the whole file, so its first line would be no help in an error
        yield from _read_document(first.value)
    for number, (line, value) in enumerate(records, 1):
        with at(f"conversation {number}" if in_array else f"line {line}"):
            yield from _read_document(value)


def _is_document(value: object) -> bool:
    if isinstance(value, dict):
        return chatgpt.recognises(value) or claude_ai.recognises(value) or bool(_key(value))
    return isinstance(value, list | Iterator)


def _key(body: Json) -> str | None:
    """The key that holds the messages of a request body or a training row."""
    if "role" in body or "call_id" in body:
        return None
    if isinstance(body.get("input"), str) and "model" in body and "messages" not in body:
        return "input"
    return next((key for key in _KEYS if isinstance(body.get(key), list)), None)


def _read_document(document: Any) -> Iterator[Conversation]:
    if not _is_document(document):
        raise unexpected('a conversation, such as an object with a "messages" list', document)
    if isinstance(document, dict) and chatgpt.recognises(document):
        yield chatgpt.read(document)
    elif isinstance(document, dict) and claude_ai.recognises(document):
        yield claude_ai.read(document)
    else:
        source = Source(document, _key(document) if isinstance(document, dict) else None)
        if source.messages and _is_document(source.messages[0]):
            for number, inner in enumerate(source.messages, 1):
                with at(f"conversation {number}"):
                    yield from _read_document(inner)
        else:
            yield _read_messages(source)


def _read_sequence(records: Iterator[Record], in_array: bool) -> Conversation:
    head = list(islice(records, _LOOKAHEAD))
    for log in (codex, claude_code):
        if any(isinstance(value, dict) and log.recognises(value) for _, value in head):
            conversation: Conversation = log.read(chain(head, records))
            return conversation
    head += records
    places = None if in_array else [f"line {line}" for line, _ in head]
    return _read_messages(Source([value for _, value in head]), places)


def _read_messages(source: Source, places: list[str] | None = None) -> Conversation:
    body: Json = source.document if source.key else {}
    transcript, values = Transcript(), source.messages
    if prompt := body.get("system") or body.get("instructions") or body.get("system_prompt"):
        with at("system prompt"):
            add_turn(transcript, "system", prompt)
    if isinstance(values, str):
        add_turn(transcript, "user", values)
        return transcript.finish("OpenAI Responses")
    items = responses.Items(transcript)
    readers: dict[str, Callable[[Json], None]] = {
        "LangChain": partial(langchain.add, transcript),
        "ShareGPT": partial(sharegpt.add, transcript),
        "OpenAI Responses": items.add,
        "Anthropic Messages": partial(chat.add, transcript),
        "OpenAI chat": partial(chat.add, transcript),
    }
    name = _format(source)
    for index, value in enumerate(values):
        with at(places[index] if places else f"message {index + 1}"):
            readers[name](expect(value, dict, "a message"))
    items.flush()
    transcript.skip("preference answer", ("chosen" in body) + ("rejected" in body))
    writable = name not in ("LangChain", "ShareGPT")
    return transcript.finish(name, body.get("title"), source if writable else None)


def _format(source: Source) -> str:
    messages = [value for value in source.messages if isinstance(value, dict)]
    if any(map(langchain.recognises, messages)):
        return "LangChain"
    if any(map(sharegpt.recognises, messages)):
        return "ShareGPT"
    if any(map(responses.recognises, messages)) and not any("tool_calls" in m for m in messages):
        return "OpenAI Responses"
    if source.messages and not any(map(chat.recognises, messages)):
        # Under this key they were meant as messages, so the file is broken and not foreign.
        kind = FormatError if source.key == "messages" else UnknownFormatError
        raise kind(
            'expected messages with a "role", a Claude Code or Codex log, or a ChatGPT or '
            f"Claude.ai export, found {describe(source.messages[0])}"
        )
    if source.key == "input":
        return "OpenAI Responses"
    body = source.document if source.key else {}
    return "Anthropic Messages" if chat.is_anthropic(body, messages) else "OpenAI chat"
