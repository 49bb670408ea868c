"""The compaction of pydantic-ai-harness.

Its compaction and its store are hooks of an agent, so each call is an `Agent.run_sync` against a
model that answers at once. `seconds` times that run, which includes Pydantic AI's own loop.
The trigger is the exact count, taken outside the timing, since the library's own is an estimate.
"""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Any, cast
from weakref import finalize

from pydantic_ai import Agent, RunContext
from pydantic_ai.capabilities import AbstractCapability
from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelResponse,
    ModelResponsePart,
    SystemPromptPart,
    TextPart,
    ThinkingPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models import ModelRequestContext
from pydantic_ai.models.function import AgentInfo, FunctionModel
from pydantic_ai.usage import RequestUsage, RunUsage
from pydantic_ai_harness import ConversationSearch, StepPersistence
from pydantic_ai_harness.compaction import ClearToolResults, SummarizingCompaction, TieredCompaction
from pydantic_ai_harness.conversation_search import (
    ConversationSearchToolset,
    SqliteIndexedHistorySource,
)
from pydantic_ai_harness.step_persistence import SqliteStepStore

from mosaic.bench.peers.peer import KEEP, Peer, budget_of, summariser_of
from mosaic.config import Config
from mosaic.messages.request import view_of as view
from mosaic.messages.view import Message
from mosaic.shortcuts import count_tokens

Capability = AbstractCapability[Any]

TIER_TARGET = 0.5  # clearing results is enough if it leaves this share of the budget
_CONVERSATION = "benchmark"

# It warns each time that it misses the target. The replay counts the misses that matter.
logging.getLogger("pydantic_ai_harness.compaction").setLevel(logging.ERROR)


class HarnessPeer(Peer[ModelMessage]):
    """`compaction` runs when the history is over the budget.

    Its tail grows to a whole step, however large. So if the history is still over, a second run
    summarises all but the newest step.
    """

    def __init__(self, config: Config, compaction: Capability, *others: Capability) -> None:
        super().__init__(config)
        self._usual, self._tight = compaction, _summarising(config, keep=0)
        self._model = FunctionModel(_answer_at_once)
        capabilities = [_Trigger(), self._usual, self._tight, *others]
        self._agent: Agent[Any, str] = Agent(self._model, capabilities=capabilities)
        self._agent.instrument = False
        self._tool_names: dict[str, str] = {}
        # By the ids of its parts, which outlast the merging of requests and are held here.
        self._sources: dict[tuple[int, ...], tuple[Sequence[Any], Message]] = {}

    def _convert(self, message: Message) -> ModelMessage:
        seen = view(message)
        native: ModelMessage
        if seen.role == "assistant":
            self._tool_names = {call.id: call.name for call in seen.calls}
            parts: list[ModelResponsePart] = [TextPart(seen.text)]
            parts[:0] = [ThinkingPart(seen.reasoning)] if seen.reasoning else []
            parts += [ToolCallPart(call.name, call.arguments, call.id) for call in seen.calls]
            native = ModelResponse(parts, model_name="recorded")  # unnamed neighbours get merged
        elif seen.role == "tool":
            call_id, text, *_ = seen.results[0]
            name = self._tool_names.get(call_id, "unknown")
            native = ModelRequest([ToolReturnPart(name, text, call_id)])
        else:
            kind = UserPromptPart if seen.role == "user" else SystemPromptPart
            native = ModelRequest([kind(seen.text)])
        self._sources[_key(native.parts)] = native.parts, message
        return native

    def _compress(
        self, history: list[ModelMessage], messages: list[Message]
    ) -> tuple[list[ModelMessage], list[Message]]:
        if self._fits(messages):
            return self._run(history, messages, None)
        history, messages = self._run(history, messages, self._usual)
        if self._fits(messages):
            return history, messages
        return self._run(history, messages, self._tight)

    def _fits(self, messages: list[Message]) -> bool:
        return count_tokens(messages, self.config) <= self.budget

    def _run(
        self, history: list[ModelMessage], messages: list[Message], compaction: Capability | None
    ) -> tuple[list[ModelMessage], list[Message]]:
        # A run starts from a request, so replies at the very end wait outside it.
        end = max((n + 1 for n, m in enumerate(history) if isinstance(m, ModelRequest)), default=0)
        if not end:
            return history, messages[:]
        run = partial(
            self._agent.run_sync,
            message_history=history[:end],
            conversation_id=_CONVERSATION,
            deps=compaction,
        )
        history = [*self._timed(run).all_messages()[:-1], *history[end:]]
        sources = [
            self._sources.get(_key(parts)) or (parts, _to_dict(parts)) for parts in _units(history)
        ]
        self._sources = {_key(source[0]): source for source in sources}
        return history, [message for _, message in sources]


class TieredPeer(HarnessPeer):
    """`database` is the store's file, which is deleted along with the strategy."""

    def __init__(self, config: Config, compaction: Capability) -> None:
        self.database = Path(mkdtemp(prefix="mosaic-peer-")) / "steps.db"
        finalize(self, rmtree, self.database.parent, ignore_errors=True)
        store = SqliteStepStore(database=self.database)
        self._search = ConversationSearch[Any](
            SqliteIndexedHistorySource(store), scope="conversation"
        )
        super().__init__(config, compaction, StepPersistence(store=store), self._search)

    def search(self, query: str) -> str:
        """What the library's search tool answers."""
        context = RunContext(
            deps=None, model=self._model, usage=RunUsage(), conversation_id=_CONVERSATION
        )
        toolset = cast("ConversationSearchToolset[Any]", self._search.get_toolset())
        return asyncio.run(toolset.search_conversation_history(context, query))


def summarise(config: Config) -> HarnessPeer:
    """`SummarizingCompaction` with the exact counter, whole tool results, and the task kept."""
    return HarnessPeer(config, _summarising(config, KEEP))


def tiered(config: Config) -> TieredPeer:
    """Clear old results, then summarise; store every step in SQLite, with indexed search."""
    count, target = config.meter.count, int(budget_of(config) * TIER_TARGET)
    tiers = [ClearToolResults[Any](tokenizer=count), _summarising(config, KEEP)]
    return TieredPeer(config, TieredCompaction(tiers, target_tokens=target, tokenizer=count))


def _summarising(config: Config, keep: float) -> Capability:
    call_llm, budget = summariser_of(config), budget_of(config)

    async def write(messages: list[ModelMessage], info: AgentInfo) -> ModelResponse:
        parts = [part for message in messages for part in message.parts]
        text = "\n".join(str(part.content) for part in parts if isinstance(part, UserPromptPart))
        return _response(call_llm(info.instructions or "", text))

    return SummarizingCompaction(
        model=FunctionModel(write),
        id=None,  # two with the same id would merge
        keep_tokens=max(int(budget * keep), 1),
        keep_user_messages=True,
        keep_messages=1,  # beside keep_tokens, this counts only the user's older messages
        keep_user_messages_max_chars=budget,  # about a quarter of it in tokens
        tokenizer=config.meter.count,
    )


class _Trigger(AbstractCapability[Capability | None]):
    """Stands in for `CompactionThreshold`. The run's `deps` is the compaction that is due."""

    async def prepare_model_request(
        self, ctx: RunContext[Capability | None], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        if ctx.deps:
            ctx.request_compaction(reason="threshold", capability=ctx.deps)
        return request_context


async def _answer_at_once(messages: list[ModelMessage], info: AgentInfo) -> ModelResponse:
    return _response("ok")


def _response(text: str) -> ModelResponse:
    """It reports a usage, or `FunctionModel` would spend the peer's time estimating one."""
    return ModelResponse([TextPart(text)], usage=RequestUsage(output_tokens=1))


def _key(parts: Sequence[Any]) -> tuple[int, ...]:
    return tuple(map(id, parts))


def _units(history: list[ModelMessage]) -> Iterator[Sequence[Any]]:
    """The parts of each chat message: a whole response, or one part of a request."""
    for message in history:
        if isinstance(message, ModelResponse):
            yield message.parts
        else:
            yield from (
                [part] for part in message.parts if getattr(part, "content", None) is not None
            )


def _to_dict(parts: Sequence[Any]) -> Message:
    """A message that the peer wrote or edited."""
    first = parts[0]
    if isinstance(first, ToolReturnPart):
        content = first.model_response_str()
        return {"role": "tool", "tool_call_id": first.tool_call_id, "content": content}
    if not isinstance(first, TextPart | ThinkingPart | ToolCallPart):
        items = [first.content] if isinstance(first.content, str) else first.content
        text = "\n".join(getattr(item, "content", item) for item in items)
        return {
            "role": "system" if isinstance(first, SystemPromptPart) else "user",
            "content": text,
        }
    message: Message = {
        "role": "assistant",
        "content": "\n".join(part.content for part in parts if isinstance(part, TextPart)),
    }
    if reasoning := "\n".join(part.content for part in parts if isinstance(part, ThinkingPart)):
        message["reasoning_content"] = reasoning
    for call in (part for part in parts if isinstance(part, ToolCallPart)):
        function = {"name": call.tool_name, "arguments": call.args_as_json_str()}
        entry = {"id": call.tool_call_id, "type": "function", "function": function}
        message.setdefault("tool_calls", []).append(entry)
    return message
