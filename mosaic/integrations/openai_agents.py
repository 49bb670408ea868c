"""An input filter and tools for the OpenAI Agents SDK."""

from asyncio import to_thread
from dataclasses import dataclass, replace
from typing import Any, cast

from mosaic.compressor import Compressor
from mosaic.config import Config
from mosaic.errors import ConfigError
from mosaic.extras import needs
from mosaic.integrations.adapter import Adapter, function_schema
from mosaic.messages.request import views_of
from mosaic.result import Result

with needs("openai-agents"):
    from agents import (
        Agent,
        AgentOutputSchema,
        AgentOutputSchemaBase,
        FunctionTool,
        Handoff,
        ModelResponse,
        RunConfig,
        RunContextWrapper,
        RunHooks,
        Tool,
        handoff,
    )
    from agents.run import CallModelData, ModelInputData
    from agents.tool_context import ToolContext


class MosaicRuns:
    """Give `tools` to the agent, and `run_config(conversation)` to each run."""

    def __init__(self, config: Config | Compressor) -> None:
        self._adapter = Adapter(config)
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
        base = base or RunConfig()
        compress = _Filter(self._adapter, conversation, base.model)
        return replace(base, call_model_input_filter=compress)

    def hooks(self, run_config: RunConfig) -> RunHooks[Any]:
        """Hooks for the runs of this config, which correct mosaic's count by the provider's."""
        return _Observer(_filter_of(run_config, "the hooks need"))

    async def _answer(self, context: ToolContext[Any], arguments: str) -> str:
        conversation = _filter_of(context.run_config, "the archive's tools need").conversation
        return await to_thread(self._adapter.answer, conversation, context.tool_name, arguments)


@dataclass
class _Filter:
    adapter: Adapter
    conversation: str
    model: object  # the run's, which overrides the agent's
    latest: Result | None = None

    async def __call__(self, data: CallModelData[Any]) -> ModelInputData:
        given, model = data.model_data, self.model or data.agent.model
        body = {
            "model": getattr(model, "model", model if isinstance(model, str) else None),
            "instructions": given.instructions,
            "tools": await _schemas(data),
            "input": given.input,
        }
        name = self.adapter.name(self.conversation)
        result = self.latest = await self.adapter.compressor.acompress(body, conversation=name)
        return ModelInputData(cast("list[Any]", result.messages), given.instructions)


class _Observer(RunHooks[Any]):
    def __init__(self, source: _Filter) -> None:
        self._source = source

    async def on_llm_end(
        self, context: RunContextWrapper[Any], agent: Agent[Any], response: ModelResponse
    ) -> None:
        result, compressor = self._source.latest, self._source.adapter.compressor
        # After a hosted tool, the usage sums several requests.
        if result and not any(seen.results for seen in views_of(response.output)):
            await to_thread(compressor.observe, result, response.usage.input_tokens)


def _filter_of(run_config: RunConfig | None, user: str) -> _Filter:
    active = run_config and run_config.call_model_input_filter
    if not isinstance(active, _Filter):
        raise ConfigError(f"{user} a conversation: pass run_config=runs.run_config(name)")
    return active


async def _schemas(data: CallModelData[Any]) -> list[dict[str, Any]]:
    agent = data.agent
    schemas = [
        function_schema(
            tool.name,
            getattr(tool, "description", ""),
            getattr(tool, "params_json_schema", {}),
            deferred=getattr(tool, "defer_loading", False),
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
