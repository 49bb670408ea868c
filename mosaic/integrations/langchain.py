"""Middleware for LangChain's `create_agent`."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated, Any, NotRequired
from uuid import uuid4

from mosaic.config import Config
from mosaic.defaults import acompress, compress
from mosaic.integrations.adapter import Adapter, function_schema
from mosaic.integrations.extras import needs
from mosaic.integrations.sources import Sources, tool_call
from mosaic.messages.request import view_of as view
from mosaic.messages.view import Message

with needs("langchain"):
    from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse
    from langchain.agents.middleware.types import ExtendedModelResponse, PrivateStateAttr
    from langchain.tools import ToolRuntime
    from langchain_core.messages import (
        AIMessage,
        AnyMessage,
        HumanMessage,
        RemoveMessage,
        SystemMessage,
        ToolMessage,
    )
    from langchain_core.tools import StructuredTool
    from langchain_core.utils.function_calling import convert_to_openai_tool
    from langgraph.graph.message import REMOVE_ALL_MESSAGES
    from langgraph.runtime import Runtime
    from langgraph.types import Command

_CONVERSATION = "mosaic_conversation"  # in the metadata of each message that mosaic writes
_CALL_BLOCKS = ("tool_use", "tool_call", "function_call", "invalid_tool_call")

Request = ModelRequest[Any]
Response = ModelResponse[Any]


class _State(AgentState[Any]):
    # A cut on its way to `after_model`: the ids that it read, and its result.
    mosaic_cut: NotRequired[Annotated[dict[str, list[Any]] | None, PrivateStateAttr]]


class MosaicMiddleware(AgentMiddleware[_State, Any]):
    """Compress each request, and keep the result as the agent's history.

    List it last, so that it counts the prompts and tools that other middleware adds.
    """

    state_schema = _State

    def __init__(self, config: Config) -> None:
        self._adapter = Adapter(config)
        self.tools = [self._tool(**schema) for schema in self._adapter.tool_schemas()]

    def wrap_model_call(
        self, request: Request, handler: Callable[[Request], Response]
    ) -> ExtendedModelResponse[Any]:
        turn = _Turn(self._adapter, request)
        sent = turn.rebuilt(compress(turn.messages, turn.config, reserve=turn.reserve))
        return ExtendedModelResponse(handler(sent), turn.record(sent))

    async def awrap_model_call(
        self, request: Request, handler: Callable[[Request], Awaitable[Response]]
    ) -> ExtendedModelResponse[Any]:
        turn = _Turn(self._adapter, request)
        sent = turn.rebuilt(await acompress(turn.messages, turn.config, reserve=turn.reserve))
        return ExtendedModelResponse(await handler(sent), turn.record(sent))

    def after_model(self, state: _State, runtime: Runtime[Any]) -> dict[str, Any] | None:
        """Only now is the reply final: other middleware may change it after `wrap_model_call`."""
        if not (cut := state.get("mosaic_cut")):
            return None
        held, read = {message.id: message for message in state["messages"]}, set(cut["read"])
        kept = [held[item] if isinstance(item, str) else item for item in cut["result"]]
        newer = [message for message in state["messages"] if message.id not in read]
        messages = [RemoveMessage(id=REMOVE_ALL_MESSAGES), *kept, *newer]
        return {"messages": messages, "mosaic_cut": None}

    def _tool(self, name: str, description: str, parameters: dict[str, Any]) -> StructuredTool:
        def answer(runtime: ToolRuntime[Any, Any], **arguments: Any) -> str:
            conversation = _conversation(runtime, runtime.state["messages"])
            return self._adapter.answer(conversation, name, arguments)

        return StructuredTool(
            name=name, description=description, args_schema=parameters, func=answer
        )


class _Turn:
    """One request, on its way to mosaic and back."""

    def __init__(self, adapter: Adapter, request: Request) -> None:
        self._request = request
        self._conversation = _conversation(request.runtime, request.messages)
        self.config = adapter.config_for(self._conversation)
        self._sources = Sources(map(_to_dict, request.messages))
        self.messages = self._sources.messages
        system = request.system_message
        self.reserve = adapter.reserve(system and system.content, _schemas(request))

    def rebuilt(self, compressed: list[Message]) -> Request:
        return self._request.override(messages=[self._native(message) for message in compressed])

    def record(self, sent: Request) -> Command[Any] | None:
        """What other middleware added or changed for this request alone stays out of the state."""
        given = self._request.messages
        if sent.messages == given:
            return None
        untouched = set(map(id, given))
        held = {message.id for message in self._request.state["messages"]}
        result = [
            message.id if id(message) in untouched else message
            for message in sent.messages
            if message.id in held or id(message) not in untouched
        ]
        return Command(update={"mosaic_cut": {"read": [m.id for m in given], "result": result}})

    def _native(self, message: Message) -> AnyMessage:
        native: AnyMessage
        if (index := self._sources.index(message)) is None:
            native = (HumanMessage if message["role"] == "user" else AIMessage)(message["content"])
        else:
            native = self._request.messages[index]
            if self._sources.has(message):
                return native
        update = {
            "content": message["content"] if message["role"] == "tool" else native.content,
            "additional_kwargs": native.additional_kwargs | _reasoning(message),
            "response_metadata": native.response_metadata | {_CONVERSATION: self._conversation},
        }
        if (
            isinstance(native.content, list)
            and message["role"] == "assistant"
            and not view(message).thinking
        ):
            update["content"] = [block for block in native.content if not _is_signed(block)] or ""
        return native.model_copy(update=update)


def _conversation(
    runtime: Runtime[Any] | ToolRuntime[Any, Any], messages: Sequence[AnyMessage]
) -> str:
    """The thread; without one, the name that this history got at its first cut, or a new one."""
    if runtime.execution_info and runtime.execution_info.thread_id:
        return str(runtime.execution_info.thread_id)
    names = (message.response_metadata.get(_CONVERSATION) for message in messages)
    return next(filter(None, names), None) or uuid4().hex


def _schemas(request: Request) -> list[dict[str, Any]]:
    schemas = [t if isinstance(t, dict) else convert_to_openai_tool(t) for t in request.tools]
    output = request.response_format
    specs = getattr(output, "schema_specs", None) or [getattr(output, "schema_spec", None)]
    return schemas + [function_schema(s.name, s.description, s.json_schema) for s in specs if s]


def _to_dict(message: AnyMessage) -> Message:
    content = message.content
    if isinstance(content, list):
        content = [_to_part(block) for block in content if _type(block) not in _CALL_BLOCKS]
    if isinstance(message, ToolMessage):
        return {"role": "tool", "tool_call_id": message.tool_call_id, "content": content}
    if isinstance(message, AIMessage):
        made = (*message.tool_calls, *message.invalid_tool_calls)
        calls = [tool_call(call["id"], call["name"], call["args"]) for call in made]
        reasoning = _reasoning(message.additional_kwargs)
        return {"role": "assistant", "content": content, "tool_calls": calls, **reasoning}
    role = "system" if isinstance(message, SystemMessage) else getattr(message, "role", "user")
    return {"role": role, "content": content}


def _to_part(block: Any) -> Any:
    """LangChain's own blocks, where mosaic knows the same thing by another name."""
    if _type(block) == "reasoning" and _is_signed(block):
        return {"type": "thinking", "thinking": block.get("reasoning")}
    return block | {"type": "file"} if _type(block) == "video" else block


def _type(block: Any) -> object:
    return block.get("type") if isinstance(block, dict) else "text"


def _is_signed(block: Any) -> bool:
    if _type(block) == "reasoning":
        return "signature" in block.get("extras", {})
    return _type(block) in ("thinking", "redacted_thinking")


def _reasoning(fields: Message) -> Message:
    return {key: fields[key] for key in fields.keys() & {"reasoning_content"}}
