"""LangChain's `trim_messages` and `SummarizationMiddleware`.

`seconds` times the call of `trim_messages` or `before_model`, with no agent around it. The
exact counter's figures are worked out beforehand, so only looking them up is timed. As in
`create_agent`, the system prompt stays outside the history; the budget pays for it.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import takewhile
from typing import Any

from langchain.agents.middleware import SummarizationMiddleware
from langchain_core.language_models import SimpleChatModel
from langchain_core.messages import (
    AIMessage,
    AnyMessage,
    BaseMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
    trim_messages,
)
from langgraph.runtime import Runtime

from mosaic.bench.peers.peer import KEEP, Peer, summariser_of
from mosaic.config import Config
from mosaic.messages.request import view_of as view
from mosaic.messages.view import Call, Message
from mosaic.notes.details import parse_json

Counter = Callable[[Iterable[Any]], int]
Step = Callable[[list[AnyMessage]], list[Any] | None]  # None leaves the history as it is

BEST_KEEP = 0.5  # on agent runs this keeps more of what is needed than KEEP, for a little more cost


class LangChainPeer(Peer[AnyMessage]):
    """`build` makes the peer's step from the tokens that it may use and the exact counter."""

    def __init__(self, config: Config, build: Callable[[int, Counter], Step]) -> None:
        super().__init__(config)
        self._step = cache(lambda room: build(room, self._count))
        # By the id of a message, which is held so that no other can take its id.
        self._sources: dict[int, tuple[AnyMessage, Message, int]] = {}

    def _convert(self, message: Message) -> AnyMessage:
        native = _to_langchain(message)
        self._link(native, message)
        return native

    def _compress(
        self, history: list[AnyMessage], messages: list[Message]
    ) -> tuple[list[AnyMessage], list[Message]]:
        system = list(takewhile(lambda message: isinstance(message, SystemMessage), history))
        step = self._step(max(self.budget - self._count(system), 1))
        kept = self._timed(partial(step, history[len(system) :]))
        if kept is None:
            return history, messages[:]
        history = [*system, *kept]
        self._sources = {id(native): self._source(native) for native in history}
        return history, [self._sources[id(native)][1] for native in history]

    def _link(self, native: AnyMessage, message: Message) -> None:
        self._sources[id(native)] = native, message, self.config.meter.message(message)

    def _source(self, native: AnyMessage) -> tuple[AnyMessage, Message, int]:
        if id(native) not in self._sources:  # the peer writes only summaries
            self._link(native, {"role": "user", "content": native.text})
        return self._sources[id(native)]

    def _count(self, messages: Iterable[Any]) -> int:
        return sum(self._source(message)[2] for message in messages)


def trim(config: Config) -> LangChainPeer:
    """The newest messages that fit, by the exact counter.

    It may start on an assistant's message. With the usual `start_on="human"`, nothing would be
    left of a long agent run, and with no `start_on`, results would lose their calls.
    """

    def build(room: int, count: Counter) -> Step:
        return lambda history: trim_messages(
            history, max_tokens=room, token_counter=count, start_on=("human", "ai")
        )

    return LangChainPeer(config, build)


def summarise_defaults(config: Config) -> LangChainPeer:
    """Only the trigger is set, since the middleware does nothing without one."""
    model = _Summariser(call_llm=summariser_of(config))
    return LangChainPeer(config, lambda room, _: _middleware(model, room))


def summarise_fast(config: Config) -> LangChainPeer:
    """One middleware that summarises all that leaves, with its quick counter and a short tail."""
    model = _Summariser(call_llm=summariser_of(config))
    return LangChainPeer(config, lambda room, _: _tuned(model, room, KEEP))


def summarise_best(config: Config) -> LangChainPeer:
    """The exact counter, a tail measured in tokens, and a summariser that sees all that leaves.

    The tail grows to a whole step, however large. So a second middleware, which keeps only the
    newest step, follows a summary that did not get under the budget.
    """
    model = _Summariser(call_llm=summariser_of(config))

    def build(room: int, count: Counter) -> Step:
        usual, tight = (_tuned(model, room, keep, token_counter=count) for keep in (BEST_KEEP, 0))
        return lambda history: (kept := usual(history)) and (tight(kept) or kept)

    return LangChainPeer(config, build)


class _Summariser(SimpleChatModel):
    """The middleware writes its whole prompt as one user message, so there is no system prompt."""

    call_llm: Callable[[str, str], str]

    @property
    def _llm_type(self) -> str:
        return "call_llm"

    def _call(self, messages: list[BaseMessage], *_: Any, **__: Any) -> str:
        (prompt,) = messages
        return self.call_llm("", str(prompt.text))


def _tuned(model: _Summariser, room: int, share: float, **settings: Any) -> Step:
    keep = ("tokens", max(int(room * share), 1))
    return _middleware(model, room, keep=keep, trim_tokens_to_summarize=None, **settings)


def _middleware(model: _Summariser, room: int, **settings: Any) -> Step:
    middleware: SummarizationMiddleware[Any, Any] = SummarizationMiddleware(
        model, trigger=("tokens", room + 1), **settings
    )
    runtime: Runtime[Any] = Runtime()

    def step(history: list[AnyMessage]) -> list[Any] | None:
        update = middleware.before_model({"messages": history}, runtime)
        return update["messages"][1:] if update else None  # the first says "remove all"

    return step


def _to_langchain(message: Message) -> AnyMessage:
    """Unlike `convert_to_messages`, this accepts arguments that are not JSON."""
    seen = view(message)
    name = str(id(message))  # an agent's state gives ids, so the middleware need not
    if seen.role == "tool":
        return ToolMessage(seen.results[0].text, tool_call_id=seen.results[0].id, id=name)
    if seen.role != "assistant":
        return (HumanMessage if seen.role == "user" else SystemMessage)(seen.text, id=name)
    extra = {"reasoning_content": seen.reasoning} if seen.reasoning else {}
    calls = [_to_call(call) for call in seen.calls]
    return AIMessage(seen.text, tool_calls=calls, additional_kwargs=extra, id=name)


def _to_call(call: Call) -> dict[str, Any]:
    parsed = parse_json(call.arguments)
    arguments = parsed if isinstance(parsed, dict) else {"input": call.arguments}
    return {"id": call.id, "name": call.name, "args": arguments}
