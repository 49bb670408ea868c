"""Pydantic AI's messages as chat messages, and mosaic's result written back to them."""

from dataclasses import fields, replace
from itertools import groupby
from operator import is_
from typing import Any

from pydantic_ai import messages as ai

from mosaic.integrations.adapter import (
    hosted_call,
    hosted_result,
    lasting_reasoning,
    tool_call,
    tool_result,
    traced,
)
from mosaic.messages.blocks import EMPTY
from mosaic.messages.request import view_of
from mosaic.messages.view import Message
from mosaic.notes.seal import checksum
from mosaic.result import Result

# What one chat message stands for: a whole response, or one part of a request.
Unit = ai.ModelResponse | ai.ModelRequestPart


class Transcript:
    """A history, with a chat message for each of its units."""

    def __init__(self, history: list[ai.ModelMessage]) -> None:
        self._history = history
        self.units = [(message, unit) for message in history for unit in _units(message)]
        self.messages = [_to_dict(unit) for _, unit in self.units]

    def after(self, result: Result, conversation: str) -> list[ai.ModelMessage]:
        if result.messages == self.messages:
            return self._history
        kept: list[tuple[ai.ModelMessage, Unit]] = []
        for origin, message, untouched in traced(result, self.messages):
            if origin is None:
                written = _written(message, conversation)
                kept.append((written, _units(written)[0]))
            else:
                owner, unit = self.units[origin]
                kept.append((owner, unit if untouched else _edited(unit, message)))
        groups = ([*group] for _, group in groupby(kept, key=lambda pair: id(pair[0])))
        rebuilt = [_holding(group[0][0], [unit for _, unit in group]) for group in groups]
        last = self._history[-1]
        if isinstance(last, ai.ModelRequest) and isinstance(rebuilt[-1], ai.ModelResponse):
            rebuilt.append(replace(last, parts=[]))  # a history must end with a request
        return rebuilt


def _units(message: ai.ModelMessage) -> list[Unit]:
    return [message] if isinstance(message, ai.ModelResponse) else [*message.parts]


def _holding(owner: ai.ModelMessage, units: list[Any]) -> ai.ModelMessage:
    """The message with just these units: itself, if they are all its own."""
    if isinstance(owner, ai.ModelResponse):
        response: ai.ModelResponse = units[0]
        return response
    whole = len(units) == len(owner.parts) and all(map(is_, units, owner.parts))
    return owner if whole else replace(owner, parts=units)


def _written(message: Message, conversation: str) -> ai.ModelMessage:
    text = message["content"]
    if message["role"] == "user":
        return ai.ModelRequest([ai.UserPromptPart(text)], conversation_id=conversation)
    return ai.ModelResponse([ai.TextPart(text)], conversation_id=conversation)


def _edited(unit: Unit, message: Message) -> Unit:
    """mosaic edits only in two ways: it shortens a result, or it drops signed thinking."""
    if isinstance(unit, ai.ModelResponse):
        if view_of(message).signed:
            return unit
        parts = [part for part in unit.parts if not _is_signed(part)]
        return replace(unit, parts=parts or [ai.TextPart(EMPTY)])
    # Built anew, since a subclass insists on its type of content, and retry prompts are deprecated.
    names = [field.name for field in fields(ai.ToolReturnPart) if hasattr(unit, field.name)]
    values: dict[str, Any] = {"outcome": "retried"} | {name: getattr(unit, name) for name in names}
    values.update(content=message["content"], tool_kind=None, part_kind="tool-return")
    return ai.ToolReturnPart(**values)


def _to_dict(unit: Unit) -> Message:
    match unit:
        case ai.ModelResponse(parts=parts):
            content = [_to_part(p) for p in parts if not isinstance(p, ai.ToolCallPart)]
            calls = [tool_call(c.tool_call_id, c.tool_name, c.args or {}) for c in unit.tool_calls]
            return {"role": "assistant", "content": content, "tool_calls": calls}
        case ai.UserPromptPart(content=prompt):
            items = [prompt] if isinstance(prompt, str) else prompt
            return {"role": "user", "content": [_to_part(item) for item in items]}
        case ai.ToolReturnPart():
            content = [unit.model_response_str(wrap_if_error=False), *map(_to_part, unit.files)]
            failed = unit.outcome != "success"
            return tool_result(unit.tool_call_id, content + _loaded_by(unit), failed=failed)
        case ai.RetryPromptPart(tool_name=str(), tool_call_id=call_id):
            return tool_result(call_id, unit.model_response(), failed=True)
        case ai.ToolAvailabilityDeltaPart(tool_call_id=str()):  # it stays, beside its call
            return {"type": "tool_search_output", "tools": [*unit.tools_added]}
        case ai.RetryFeedbackPart() | ai.RetryPromptPart():
            return _remark(unit.model_response())
        case ai.CapabilityPart() if unit.rendering.voice != "instruction":
            return _remark(str(unit.model_content()))
        case ai.CapabilityPart():
            return {"role": "system", "content": str(unit.model_content())}
        case ai.CompactionPart():
            return {"role": "assistant", "content": [_to_part(unit)]}
        case ai.SpeechPart():
            return {"role": "user", "content": [_to_part(unit)]}
        case ai.SystemPromptPart():
            return {"role": "system", "content": unit.content}
    # The framework's records of its instructions, tools and settings. Equal messages would merge.
    text = str(getattr(unit, "content", None) or "")
    return {"role": "system", "content": text, "name": checksum(repr(unit))}


def _loaded_by(part: object) -> list[Message]:
    """The framework reads from the history what is loaded, so such a result must stay whole."""
    if isinstance(part, ai.ToolSearchReturnPart | ai.NativeToolSearchReturnPart):
        names = [tool["name"] for tool in part.discovered_tools]
    else:
        names = ["capability"] if isinstance(part, ai.LoadCapabilityReturnPart) else []
    return [{"type": "tool_reference", "tool_name": name} for name in names]


def _remark(text: str) -> Message:
    """An item that stays with its step. As a user's message, it would unprotect the task."""
    return {"type": "framework_output", "text": text}


def _to_part(item: Any) -> Any:
    match item:
        case str():
            return item
        case ai.TextPart() | ai.TextContent():
            return item.content
        case ai.ThinkingPart() if _is_signed(item):
            return {"type": "thinking", "thinking": item.content, "signature": item.signature}
        case ai.ThinkingPart():
            return lasting_reasoning(item.content, item.signature)
        case ai.CompactionPart():
            sealed = item.encrypted_content
            return {"type": "compaction", "content": item.content, "encrypted_content": sealed}
        case ai.NativeToolCallPart():
            return hosted_call(item.tool_call_id, item.tool_name, item.args)
        case ai.NativeToolReturnPart():
            content = _loaded_by(item) or item.content
            return hosted_result(item.tool_call_id, content, failed=item.outcome != "success")
        case ai.FilePart():
            return _to_part(item.content)
        case _ if ai.is_multi_modal_content(item):
            return {"type": "file", "file_id": item.identifier}
    said = (getattr(item, name, None) for name in ("content", "args", "transcript"))
    return {"type": type(item).__name__, "content": str(next(filter(None, said), ""))}


def _is_signed(part: object) -> bool:
    """OpenAI's and Gemini's are not: the calls that follow one are refused without it."""
    return (
        isinstance(part, ai.ThinkingPart)
        and bool(part.signature)
        and not (part.id or "").startswith("rs_")
        and not (part.provider_name or "").startswith("google")
    )
