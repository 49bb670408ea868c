"""A capability for Pydantic AI."""

from copy import copy
from dataclasses import fields, replace
from itertools import groupby
from operator import is_
from typing import Any, Self

from mosaic.config import Config
from mosaic.defaults import acompress
from mosaic.errors import ConfigError
from mosaic.integrations.adapter import Adapter, function_schema
from mosaic.integrations.extras import needs
from mosaic.integrations.sources import Sources, tool_call
from mosaic.messages.request import view_of as view
from mosaic.messages.view import Message

with needs("pydantic-ai"):
    from pydantic_ai import FunctionToolset, RunContext, Tool
    from pydantic_ai import messages as ai
    from pydantic_ai.capabilities import AbstractCapability, WrapModelRequestHandler
    from pydantic_ai.models import ModelRequestContext

# What one chat message stands for: a whole response, or one part of a request.
Unit = ai.ModelResponse | ai.ModelRequestPart


class MosaicCapability(AbstractCapability[Any]):
    """Compress the run's history before each request. `all_messages()` holds the result."""

    def __init__(self, config: Config) -> None:
        self._adapter = Adapter(config)
        self._tools = [self._tool(**schema) for schema in self._adapter.tool_schemas()]
        self._reserve = 0

    @classmethod
    def get_serialization_name(cls) -> None:
        """A config holds functions, so no agent spec can describe it."""

    async def for_run(self, ctx: RunContext[Any]) -> Self:
        return copy(self)  # runs may overlap, and each has its own reserve

    def get_toolset(self) -> FunctionToolset[Any] | None:
        return FunctionToolset(self._tools, id="mosaic") if self._tools else None

    async def wrap_model_request(
        self,
        ctx: RunContext[Any],
        *,
        request_context: ModelRequestContext,
        handler: WrapModelRequestHandler,
    ) -> ai.ModelResponse:
        """Measure the instructions and tools here: `process_history` is not shown them."""
        request = request_context.model_request_parameters
        tools = (*request.function_tools, *request.output_tools)
        schemas = [function_schema(t.name, t.description, t.parameters_json_schema) for t in tools]
        if request.output_object:
            schemas.append(request.output_object.json_schema)
        instructions = ai.InstructionPart.join(request.instruction_parts or [])
        self._reserve = self._adapter.reserve(instructions, schemas)
        return await handler(request_context)

    async def process_history(
        self, ctx: RunContext[Any], messages: list[ai.ModelMessage]
    ) -> list[ai.ModelMessage]:
        units = [(message, unit) for message in messages for unit in _units(message)]
        given = Sources(_to_dict(unit) for _, unit in units)
        config = self._adapter.config_for(_conversation(ctx))
        reserve = self._reserve + sum(_error_frame(unit, config) for _, unit in units)
        compressed = await acompress(given.messages, config, reserve=reserve)
        if compressed == given.messages:
            return messages
        kept: list[tuple[ai.ModelMessage, Unit]] = []
        for message in compressed:
            if (index := given.index(message)) is None:
                written = _written(message, ctx)
                kept.append((written, _units(written)[0]))
            else:
                owner, unit = units[index]
                kept.append((owner, unit if given.has(message) else _edited(unit, message)))
        groups = ([*group] for _, group in groupby(kept, key=lambda pair: id(pair[0])))
        rebuilt = [_holding(group[0][0], [unit for _, unit in group]) for group in groups]
        if isinstance(messages[-1], ai.ModelRequest) and isinstance(rebuilt[-1], ai.ModelResponse):
            rebuilt.append(replace(messages[-1], parts=[]))  # a history must end with a request
        return rebuilt

    def _tool(self, name: str, description: str, parameters: dict[str, Any]) -> Tool[Any]:
        def answer(ctx: RunContext[Any], /, **arguments: Any) -> str:
            return self._adapter.answer(_conversation(ctx), name, arguments)

        return Tool.from_schema(answer, name, description, parameters, takes_ctx=True)


def _conversation(ctx: RunContext[Any]) -> str:
    if not ctx.conversation_id:
        raise ConfigError("this run has no conversation: pass conversation_id= to the agent's run")
    return ctx.conversation_id


def _units(message: ai.ModelMessage) -> list[Unit]:
    return [message] if isinstance(message, ai.ModelResponse) else [*message.parts]


def _holding(owner: ai.ModelMessage, units: list[Any]) -> ai.ModelMessage:
    """The message with just these units: itself, if they are all its own."""
    if isinstance(owner, ai.ModelResponse):
        response: ai.ModelResponse = units[0]
        return response
    whole = len(units) == len(owner.parts) and all(map(is_, units, owner.parts))
    return owner if whole else replace(owner, parts=units)


def _written(message: Message, ctx: RunContext[Any]) -> ai.ModelMessage:
    text, conversation = message["content"], ctx.conversation_id
    if message["role"] == "user":
        return ai.ModelRequest([ai.UserPromptPart(text)], conversation_id=conversation)
    return ai.ModelResponse([ai.TextPart(text)], conversation_id=conversation)


def _edited(unit: Unit, message: Message) -> Unit:
    """mosaic edits only in two ways: it shortens a result, or it drops signed thinking."""
    if isinstance(unit, ai.ModelResponse):
        dropped = not view(message).thinking
        return replace(
            unit, parts=[part for part in unit.parts if not (dropped and _is_signed(part))]
        )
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
            return {"role": "tool", "tool_call_id": unit.tool_call_id, "content": content}
        case ai.RetryPromptPart(tool_name=str(), tool_call_id=call_id):
            return {"role": "tool", "tool_call_id": call_id, "content": unit.model_response()}
        case ai.RetryFeedbackPart() | ai.RetryPromptPart():
            return _remark(unit.model_response())
        case ai.CapabilityPart() if unit.rendering.voice != "instruction":
            return _remark(str(unit.model_content()))
        case ai.CapabilityPart():
            return {"role": "system", "content": str(unit.model_content())}
        case ai.CompactionPart() | ai.SpeechPart():
            return {"role": "user", "content": [_to_part(unit)]}
    # System prompts, and the framework's records of its instructions, tools and settings.
    return {"role": "system", "content": str(getattr(unit, "content", None) or "")}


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
            return {"type": "thinking", "thinking": item.content}
        case ai.FilePart():
            return _to_part(item.content)
        case _ if ai.is_multi_modal_content(item):
            return {"type": "file", "file_id": item.identifier}
    said = (getattr(item, name, None) for name in ("content", "args", "transcript"))
    return {"type": type(item).__name__, "content": str(next(filter(None, said), ""))}


def _is_signed(part: object) -> bool:
    """OpenAI's reasoning items are not: the calls that follow one are refused without it."""
    return (
        isinstance(part, ai.ThinkingPart)
        and bool(part.signature)
        and not (part.id or "").startswith("rs_")
    )


def _error_frame(unit: Unit, config: Config) -> int:
    """The tokens of the JSON that a failed tool's result is sent in."""
    if not isinstance(unit, ai.ToolReturnPart) or unit.outcome == "success":
        return 0
    framed, bare = (
        config.meter.count(unit.model_response_str(wrap_if_error=w)) for w in (True, False)
    )
    return max(framed - bare, 0)
