"""What every adapter needs: one compressor, a name for each conversation, and the tools."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from mosaic.archive import Tools
from mosaic.compressor import Compressor
from mosaic.config import Config
from mosaic.messages.view import Message
from mosaic.result import Result


class Adapter:
    """One compressor, serving any number of conversations."""

    def __init__(self, config: Config | Compressor) -> None:
        self.compressor = config if isinstance(config, Compressor) else Compressor(config)
        self.config = self.compressor.config

    def name(self, conversation: str) -> str:
        """The given archive's name is only a prefix, so no two conversations can share it."""
        archive = self.config.archive
        return f"{archive.conversation}/{conversation}" if archive else conversation

    def tool_schemas(self) -> list[dict[str, Any]]:
        """The name, description and parameters of each tool; none without an archive."""
        if self.config.archive is None:
            return []
        return [schema["function"] for schema in Tools(self.config).schemas()]

    def answer(self, conversation: str, tool: str, arguments: str | Mapping[str, Any]) -> str:
        archive = self.config.archive
        own = archive and archive.for_conversation(self.name(conversation))
        return Tools(replace(self.config, archive=own)).handle(tool, arguments)


def traced(result: Result, given: list[Message]) -> Iterator[tuple[int | None, Message, bool]]:
    """Each message of the result, between its origin and whether mosaic left it alone."""
    for origin, message in zip(result.origins, result.messages, strict=True):
        yield origin, message, origin is not None and message == given[origin]


def function_schema(
    name: str, description: str | None, parameters: object, *, deferred: bool = False
) -> dict[str, Any]:
    """A tool as the chat API takes it, which is the longest of the providers' forms."""
    function = {"name": name, "description": description or "", "parameters": parameters}
    schema: dict[str, Any] = {"type": "function", "function": function}
    return schema | {"defer_loading": True} if deferred else schema


def tool_call(call_id: str | None, name: str | None, arguments: object) -> Message:
    function = {"name": name or "", "arguments": arguments}
    return {"id": call_id, "type": "function", "function": function}


def tool_result(call_id: str, content: object, *, failed: bool) -> Message:
    """A framework's success only means that the tool did not raise, so it is not passed on."""
    message = {"role": "tool", "tool_call_id": call_id, "content": content}
    return message | {"is_error": True} if failed else message


def hosted_call(call_id: object, name: object, arguments: object) -> Message:
    return {"type": "server_tool_use", "id": call_id, "name": str(name), "input": arguments}


def hosted_result(call_id: object, content: object, *, failed: bool) -> Message:
    block = {"type": "server_tool_result", "tool_use_id": call_id, "content": content}
    return block | {"is_error": failed}


def lasting_reasoning(text: object, signature: object) -> Message:
    """Gemini and OpenAI want their reasoning back whatever was edited before it."""
    return {"type": "reasoning", "reasoning": text, "encrypted_content": signature}
