"""Middleware for LangChain's `create_agent`."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any
from uuid import uuid4

from mosaic.compressor import Compressor
from mosaic.config import Config
from mosaic.extras import needs
from mosaic.integrations.adapter import Adapter, function_schema, traced
from mosaic.messages.request import view_of
from mosaic.result import Result

with needs("langchain"):
    from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse
    from langchain.tools import ToolRuntime
    from langchain_core.exceptions import ContextOverflowError
    from langchain_core.messages import AIMessage, AnyMessage
    from langchain_core.tools import BaseTool, StructuredTool
    from langchain_core.utils.function_calling import convert_to_openai_tool
    from langgraph.runtime import Runtime

    from mosaic.integrations.langchain_messages import edited, to_dict, written

_CONVERSATION = "mosaic_conversation"  # in the metadata of each reply, when there is no thread

Request = ModelRequest[Any]
Response = ModelResponse[Any]


class MosaicMiddleware(AgentMiddleware[AgentState[Any], Any]):
    """Compress each request. The agent's state keeps the whole history.

    List it last, so that it counts the prompts and tools that other middleware adds.
    """

    def __init__(self, config: Config | Compressor) -> None:
        self._adapter = Adapter(config)
        self.tools = [self._tool(**schema) for schema in self._adapter.tool_schemas()]

    def wrap_model_call(self, request: Request, handler: Callable[[Request], Response]) -> Response:
        compressor, turn = self._adapter.compressor, _Turn(self._adapter, request)
        result = compressor.compress(turn.body, conversation=turn.name)
        try:
            response = handler(turn.sending(result))
        except ContextOverflowError:
            result = compressor.overflowed(result)
            response = handler(turn.sending(result))
        compressor.observe(result, _prompt_tokens(response))
        return turn.named(response)

    async def awrap_model_call(
        self, request: Request, handler: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        compressor, turn = self._adapter.compressor, _Turn(self._adapter, request)
        result = await compressor.acompress(turn.body, conversation=turn.name)
        try:
            response = await handler(turn.sending(result))
        except ContextOverflowError:
            result = await compressor.aoverflowed(result)
            response = await handler(turn.sending(result))
        await to_thread(compressor.observe, result, _prompt_tokens(response))
        return turn.named(response)

    def _tool(self, name: str, description: str, parameters: dict[str, Any]) -> StructuredTool:
        def answer(runtime: ToolRuntime[Any, Any], **arguments: Any) -> str:
            conversation = _thread(runtime) or _name_in(runtime.state["messages"])
            return self._adapter.answer(conversation, name, arguments)

        return StructuredTool(
            name=name, description=description, args_schema=parameters, func=answer
        )


class _Turn:
    """One request, on its way to mosaic and back."""

    def __init__(self, adapter: Adapter, request: Request) -> None:
        self._request = request
        self._conversation = _thread(request.runtime) or _name_in(request.state["messages"])
        self.name = adapter.name(self._conversation)
        models = (getattr(request.model, key, None) for key in ("model_name", "model", "model_id"))
        self.body: dict[str, Any] = {
            "model": next((name for name in models if isinstance(name, str)), None),
            "system": request.system_message and request.system_message.content,
            "tools": [*map(_schema, request.tools), *_output_schemas(request)],
            "messages": [to_dict(message) for message in request.messages],
        }

    def sending(self, result: Result) -> Request:
        natives, given = self._request.messages, self.body["messages"]
        messages = [
            written(message)
            if origin is None
            else natives[origin]
            if untouched
            else edited(natives[origin], given[origin], message)
            for origin, message, untouched in traced(result, given)
        ]
        if result.events and getattr(self._request.model, "use_previous_response_id", False):
            messages = list(map(_unchained, messages))
        return self._request.override(messages=messages)

    def named(self, response: Response) -> Response:
        """Without a thread, only the history itself can carry the conversation's name."""
        if _thread(self._request.runtime):
            return response
        name = {_CONVERSATION: self._conversation}
        replies = [
            reply.model_copy(update={"response_metadata": reply.response_metadata | name})
            for reply in response.result
        ]
        return replace(response, result=replies)


def _thread(runtime: Runtime[Any] | ToolRuntime[Any, Any]) -> str:
    return str((runtime.execution_info and runtime.execution_info.thread_id) or "")


def _name_in(messages: Sequence[AnyMessage]) -> str:
    names = (message.response_metadata.get(_CONVERSATION) for message in messages)
    return next(filter(None, names), None) or uuid4().hex


def _unchained(message: AnyMessage) -> AnyMessage:
    """With a response's id, the provider would go on from its own, uncut history."""
    metadata = {key: value for key, value in message.response_metadata.items() if key != "id"}
    return message.model_copy(update={"response_metadata": metadata})


def _prompt_tokens(response: Response) -> int | None:
    """None after a hosted tool, since the usage then sums several requests."""
    for reply in response.result:
        if isinstance(reply, AIMessage) and reply.usage_metadata:
            return None if view_of(to_dict(reply)).results else reply.usage_metadata["input_tokens"]
    return None


def _schema(tool: BaseTool | dict[str, Any]) -> dict[str, Any]:
    if isinstance(tool, dict):
        return tool
    deferred = (getattr(tool, "extras", None) or {}).get("defer_loading")
    return convert_to_openai_tool(tool) | ({"defer_loading": True} if deferred else {})


def _output_schemas(request: Request) -> list[dict[str, Any]]:
    output = request.response_format
    specs = getattr(output, "schema_specs", None) or [getattr(output, "schema_spec", None)]
    return [function_schema(s.name, s.description, s.json_schema) for s in specs if s]
