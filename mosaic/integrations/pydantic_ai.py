"""A capability for Pydantic AI."""

from asyncio import to_thread
from copy import copy
from typing import Any, Self

from mosaic.compressor import Compressor
from mosaic.config import Config
from mosaic.errors import ConfigError
from mosaic.extras import needs
from mosaic.integrations.adapter import Adapter, function_schema
from mosaic.result import Result

with needs("pydantic-ai"):
    from pydantic_ai import FunctionToolset, RunContext, Tool
    from pydantic_ai import messages as ai
    from pydantic_ai.capabilities import AbstractCapability, WrapModelRequestHandler
    from pydantic_ai.models import ModelRequestContext

    from mosaic.integrations.pydantic_ai_messages import Transcript, Unit


class MosaicCapability(AbstractCapability[Any]):
    """Compress the run's history before each request. `all_messages()` holds the result."""

    def __init__(self, config: Config | Compressor) -> None:
        self._adapter = Adapter(config)
        self._tools = [self._tool(**schema) for schema in self._adapter.tool_schemas()]
        self._beside: dict[str, Any] = {}
        self._latest: Result | None = None

    @classmethod
    def get_serialization_name(cls) -> None:
        """A config holds functions, so no agent spec can describe it."""

    async def for_run(self, ctx: RunContext[Any]) -> Self:
        return copy(self)  # runs may overlap, and each has its own request

    def get_toolset(self) -> FunctionToolset[Any] | None:
        return FunctionToolset(self._tools, id="mosaic") if self._tools else None

    async def wrap_model_request(
        self,
        ctx: RunContext[Any],
        *,
        request_context: ModelRequestContext,
        handler: WrapModelRequestHandler,
    ) -> ai.ModelResponse:
        """Note the model, instructions and tools here: `process_history` is not shown them."""
        self._beside, self._latest = _beside(request_context), None
        response = await handler(request_context)
        # After a hosted tool, the usage sums several requests.
        hosted = any(isinstance(part, ai.NativeToolCallPart) for part in response.parts)
        if self._latest and not hosted:
            observe = self._adapter.compressor.observe
            await to_thread(observe, self._latest, response.usage.input_tokens)
        return response

    async def process_history(
        self, ctx: RunContext[Any], messages: list[ai.ModelMessage]
    ) -> list[ai.ModelMessage]:
        adapter, transcript, conversation = self._adapter, Transcript(messages), _conversation(ctx)
        self._latest = await adapter.compressor.acompress(
            self._beside | {"messages": transcript.messages},
            conversation=adapter.name(conversation),
            reserve=sum(_error_frame(unit, adapter.config) for _, unit in transcript.units),
        )
        return transcript.after(self._latest, conversation)

    def _tool(self, name: str, description: str, parameters: dict[str, Any]) -> Tool[Any]:
        def answer(ctx: RunContext[Any], /, **arguments: Any) -> str:
            return self._adapter.answer(_conversation(ctx), name, arguments)

        return Tool.from_schema(answer, name, description, parameters, takes_ctx=True)


def _conversation(ctx: RunContext[Any]) -> str:
    if not ctx.conversation_id:
        raise ConfigError("this run has no conversation: pass conversation_id= to the agent's run")
    return ctx.conversation_id


def _beside(context: ModelRequestContext) -> dict[str, Any]:
    request = context.model_request_parameters
    tools = [
        function_schema(
            tool.name,
            tool.description,
            tool.parameters_json_schema,
            deferred=tool.defer_loading and tool.name not in request.revealed_tool_names,
        )
        for tool in (*request.function_tools, *request.output_tools)
    ]
    return {
        "model": context.model.model_name,
        "system": ai.InstructionPart.join(request.instruction_parts or []),
        "tools": tools,
        "response_format": request.output_object and request.output_object.json_schema,
    }


def _error_frame(unit: Unit, config: Config) -> int:
    """The tokens of the JSON that a failed tool's result is sent in."""
    if not isinstance(unit, ai.ToolReturnPart) or unit.outcome == "success":
        return 0
    framed, bare = (
        config.meter.count(unit.model_response_str(wrap_if_error=w)) for w in (True, False)
    )
    return max(framed - bare, 0)
