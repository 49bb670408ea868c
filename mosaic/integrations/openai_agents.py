"""An input filter and tools for the OpenAI Agents SDK."""

from asyncio import to_thread
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, cast

from mosaic.config import Config
from mosaic.defaults import acompress
from mosaic.errors import ConfigError
from mosaic.history import read
from mosaic.integrations.adapter import RECENT_CONVERSATIONS, Adapter, function_schema
from mosaic.integrations.extras import needs
from mosaic.shapes import Message, View

with needs("openai-agents"):
    from agents import (
        Agent,
        AgentOutputSchema,
        AgentOutputSchemaBase,
        FunctionTool,
        Handoff,
        RunConfig,
        RunContextWrapper,
        Tool,
        handoff,
    )
    from agents.run import CallModelData, ModelInputData
    from agents.tool_context import ToolContext


class MosaicRuns:
    """Give `tools` to the agent, and `run_config(conversation)` to each run."""

    def __init__(self, config: Config) -> None:
        self._adapter = Adapter(config)
        self._place = lru_cache(RECENT_CONVERSATIONS)(lambda conversation, agent: _Place())
        self.tools: list[Tool] = [
            FunctionTool(
                s["name"], s["description"], s["parameters"], self._answer, strict_json_schema=False
            )
            for s in self._adapter.tool_schemas()
        ]

    def run_config(self, conversation: str, base: RunConfig | None = None) -> RunConfig:
        """`base`, or the defaults, set to compress the requests of one conversation.

        The name has no default, because the SDK tells a filter nothing about its session.
        """
        if not isinstance(conversation, str) or not conversation:
            raise ConfigError(
                f"conversation={conversation!r}: use a name, such as the session's id"
            )
        if base and base.call_model_input_filter:
            raise ConfigError("base has a call_model_input_filter, which mosaic needs: remove it")
        return replace(base or RunConfig(), call_model_input_filter=_Filter(self, conversation))

    async def _compress(self, conversation: str, data: CallModelData[Any]) -> ModelInputData:
        given, config = data.model_data, self._adapter.config_for(conversation)
        reserve = self._adapter.reserve(given.instructions, await _schemas(data))
        if config.archive:  # which keeps the place itself, across processes too
            items = await acompress(given.input, config, reserve=reserve)
        else:
            items = await self._place(conversation, data.agent.name).advance(
                given.input, config, reserve
            )
        return ModelInputData(cast("list[Any]", items), given.instructions)

    async def _answer(self, context: ToolContext[Any], arguments: str) -> str:
        active = context.run_config and context.run_config.call_model_input_filter
        if not isinstance(active, _Filter):
            raise ConfigError(
                "the archive's tools need a conversation: pass run_config=runs.run_config(name)"
            )
        return await to_thread(
            self._adapter.answer, active.conversation, context.tool_name, arguments
        )


@dataclass(frozen=True)
class _Filter:
    runs: MosaicRuns
    conversation: str

    async def __call__(self, data: CallModelData[Any]) -> ModelInputData:
        return await self.runs._compress(self.conversation, data)


class _Place:
    """The SDK passes the whole history each time. This continues from the previous result."""

    def __init__(self) -> None:
        self._previous: tuple[list[View], list[Message]] = [], []

    async def advance(self, items: list[Any], config: Config, reserve: int) -> list[Message]:
        messages, history = read(items, config.meter)
        views, (known, result) = [entry.view for entry in history.entries], self._previous
        if views[: len(known)] == known:
            messages = [*result, *messages[len(known) :]]
        result = await acompress(messages, config, reserve=reserve)
        self._previous = views, result
        return result[:]


async def _schemas(data: CallModelData[Any]) -> list[dict[str, Any]]:
    agent = data.agent
    schemas = [
        function_schema(
            tool.name, getattr(tool, "description", ""), getattr(tool, "params_json_schema", {})
        )
        for tool in await agent.get_all_tools(RunContextWrapper(data.context))
    ]
    for target in agent.handoffs:
        offer: Handoff[Any, Any] = handoff(target) if isinstance(target, Agent) else target
        schemas.append(
            function_schema(offer.tool_name, offer.tool_description, offer.input_json_schema)
        )
    output = agent.output_type or str
    schema = output if isinstance(output, AgentOutputSchemaBase) else AgentOutputSchema(output)
    return schemas if schema.is_plain_text() else [*schemas, schema.json_schema()]
