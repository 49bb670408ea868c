"""Recognise a format by its content, and hand the records to its reader."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from mosaic.errors import FormatError
from mosaic.formats import (
    chat,
    chatgpt,
    claude_ai,
    claude_code,
    cline,
    codex,
    copilot,
    langchain,
    opencode,
    pi,
    pydantic_ai,
    responses,
    sharegpt,
    text_calls,
    viewed,
)
from mosaic.formats.blocks import add_turn
from mosaic.formats.checks import at, describe, expect, optional, unexpected
from mosaic.formats.conversation import Conversation, Json, Source
from mosaic.formats.records import Record, numbered
from mosaic.formats.transcript import Transcript

_KEYS: tuple[str, ...] = (
    "messages",
    "conversations",
    "conversation",
    "input",
    "history",
    "traj",
    "items",
    "data",
)
_KEYS += ("contents", "trajectory")  # SWE-agent has steps under the last, beside its "history"
_NOT_SENDABLE = {  # lists of messages in a shape that no provider takes
    "LangChain": langchain,
    "ShareGPT": sharegpt,
    "OpenCode export": opencode,
    "Pydantic AI": pydantic_ai,
}
_LOGS = (codex, claude_code, pi, copilot)
_SETTINGS = {"model", "instructions", "previous_response_id", "systemInstruction"}
_LOOKAHEAD = 50  # a log can open with records that say little about it


class UnknownFormatError(FormatError):
    """The JSON is sound, but nothing in it looks like a conversation."""


def read_conversations(records: Iterator[Record], in_array: bool = False) -> Iterator[Conversation]:
    """Read the values of a file or an array: each a conversation, or together one."""
    first = next(records, None)
    if first is None:
        return
    if not _is_document(first.value):
        yield _read_sequence(chain([first], records))
        return
    if isinstance(first.value, list | Iterator) and not in_array:
        yield from read_conversations(numbered(first.value), in_array=True)
    elif (second := next(records, None)) or in_array:
        records = chain(filter(None, (first, second)), records)
    else:  # the whole file, so its first line would be no help in an error
        yield from _read_document(first.value)
    for number, (place, value) in enumerate(records, 1):
        with at(f"conversation {number}" if in_array else place):
            yield from _read_document(value)


def _is_document(value: object) -> bool:
    if isinstance(value, dict):
        return chatgpt.recognises(value) or claude_ai.recognises(value) or bool(_key(value))
    return isinstance(value, list | Iterator)


def _key(body: Json) -> str | None:
    """The key that holds the messages of a request body or a training row."""
    if "role" in body or "call_id" in body:
        return None
    if key := next((key for key in _KEYS if isinstance(body.get(key), list)), None):
        return key
    for key in ("contents", "trajectory"):  # one message, or a whole conversation
        if isinstance(held := body.get(key), dict) and ("parts" in held or _key(held)):
            return key
    # Datasets have strings under these keys too, but no request's settings beside them.
    if "messages" not in body and not _SETTINGS.isdisjoint(body):
        return next((key for key in ("input", "contents") if isinstance(body.get(key), str)), None)
    return None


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
            yield _read_sequence(numbered(source.messages), source)


def _read_sequence(records: Iterator[Record], source: Source | None = None) -> Conversation:
    head = list(islice(records, _LOOKAHEAD))
    for log in _LOGS:
        if any(isinstance(value, dict) and log.recognises(value) for _, value in head):
            conversation: Conversation = log.read(chain(head, records))
            return conversation
    head += records
    return _read_messages(source or Source([value for _, value in head]), head)


class _Reader(NamedTuple):
    add: Callable[[Json], None]
    flush: Callable[[], None] = lambda: None


def _read_messages(source: Source, records: list[Record]) -> Conversation:
    body: Json = source.document if source.key else {}
    messages = [value for value in source.messages if isinstance(value, dict)]
    transcript, name = Transcript(), _format(source, body, messages)
    title = body.get("title")
    with at("system prompt"):
        if prompt := _prompt(name, body, messages):
            add_turn(transcript, "system", prompt)
    if name == "OpenCode export":
        session = optional(body, "info", dict)
        title, records = session.get("title"), opencode.standing(transcript, records, session)
    reader = _reader(name, transcript)
    for place, value in records:
        with at(place):
            reader.add(expect(value, dict, "a message"))
    with at("last message"):
        reader.flush()
    transcript.skip("preference answer", ("chosen" in body) + ("rejected" in body))
    return transcript.finish(name, title, None if name in _NOT_SENDABLE else source)


def _prompt(name: str, body: Json, messages: list[Json]) -> object:
    if name in ("Gemini", "Bedrock"):
        return viewed.prompts(body)
    if name == "Pydantic AI":
        return pydantic_ai.instructions(messages)
    return body.get("system") or body.get("instructions") or body.get("system_prompt")


def _reader(name: str, transcript: Transcript) -> _Reader:
    turns: responses.Items | cline.Turns | text_calls.Turns
    if name == "OpenAI Responses":
        turns = responses.Items(transcript)
    elif name == "Cline log":
        turns = cline.Turns(transcript)
    elif name in ("mini-swe-agent log", "Chat with calls as text"):
        turns = text_calls.Turns(transcript, mini=name == "mini-swe-agent log")
    else:
        module = _NOT_SENDABLE.get(name, viewed if name in ("Gemini", "Bedrock") else chat)
        return _Reader(partial(module.add, transcript))
    return _Reader(turns.add, turns.flush)


def _format(source: Source, body: Json, messages: list[Json]) -> str:
    for name, module in _NOT_SENDABLE.items():
        if any(map(module.recognises, messages)):
            return name
    if text_calls.is_mini(body, messages):
        return "mini-swe-agent log"
    if shape := viewed.shape_name(messages):
        return shape
    if any(map(responses.recognises, messages)) and not any("tool_calls" in m for m in messages):
        return "OpenAI Responses"
    if source.messages and not any(map(chat.recognises, messages)):
        # Under this key they were meant as messages, so the file is broken and not foreign.
        kind = FormatError if source.key == "messages" else UnknownFormatError
        raise kind(
            'expected messages with a "role", an agent\'s log, or a ChatGPT or '
            f"Claude.ai export, found {describe(source.messages[0])}"
        )
    if source.key == "input":
        return "OpenAI Responses"
    if cline.recognises(messages):
        return "Cline log"
    if text_calls.recognises(messages):
        return "Chat with calls as text"
    return "Anthropic Messages" if chat.is_anthropic(body, messages) else "OpenAI chat"
