"""LangChain's messages as chat messages, and mosaic's edits written back to them."""

from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolMessage

from mosaic.integrations.adapter import (
    hosted_call,
    hosted_result,
    lasting_reasoning,
    tool_call,
    tool_result,
)
from mosaic.messages import blocks
from mosaic.messages.request import view_of
from mosaic.messages.view import Edit, Message

# These repeat the message's `tool_calls`.
_CALL_BLOCKS = ("tool_use", "tool_call", "function_call", "invalid_tool_call", "custom_tool_call")
_HOSTED_BLOCKS = ("mcp_call", "web_search_call", "file_search_call", "code_interpreter_call")
_REASONING = {"reasoning_content", "reasoning_details", "thinking_blocks"}
_REASONING |= {"provider_specific_fields"}


def to_dict(message: AnyMessage) -> Message:
    content: Any = message.content
    if isinstance(content, list):
        gemini = str(message.response_metadata.get("model_provider")).startswith("google")
        gemini = gemini and "claude" not in str(message.response_metadata.get("model_name"))
        content = [part for block in content for part in _parts(block, gemini)]
    if isinstance(message, ToolMessage):
        return tool_result(message.tool_call_id, content, failed=message.status == "error")
    if isinstance(message, AIMessage):
        made = (*message.tool_calls, *message.invalid_tool_calls)
        calls = [tool_call(call["id"], call["name"], call["args"]) for call in made]
        reasoning = _reasoning(message.additional_kwargs)
        return {"role": "assistant", "content": content, "tool_calls": calls, **reasoning}
    role = "system" if isinstance(message, SystemMessage) else getattr(message, "role", "user")
    return {"role": role, "content": content}


def written(message: Message) -> AnyMessage:
    """One of mosaic's own messages."""
    if message["role"] == "user":
        return HumanMessage(message["content"])
    return AIMessage(message["content"], additional_kwargs=_reasoning(message))


def edited(native: AnyMessage, before: Message, after: Message) -> AnyMessage:
    if not isinstance(native, AIMessage):
        return native.model_copy(update={"content": after["content"]})
    old, new, content = view_of(before), view_of(after), native.content
    if isinstance(content, list) and before["content"] != after["content"]:
        edit = Edit(unsign=old.signed and not new.signed, uncite=old.cites and not new.cites)
        if edit.unsign:
            content = [block for block in content if not blocks.is_signed(_unwrapped(block))]
        if edit.uncite:
            content = [_uncited(block) for block in content]
        content = content or ("" if native.tool_calls else blocks.EMPTY)
    others = {k: v for k, v in native.additional_kwargs.items() if k not in _REASONING}
    update = {"content": content, "additional_kwargs": others | _reasoning(after)}
    return native.model_copy(update=update)


def _parts(block: Any, gemini: bool) -> list[Any]:
    """LangChain's own blocks, where mosaic knows the same thing by another name."""
    if not isinstance(block := _unwrapped(block), dict):
        return [block]
    kind = block.get("type")
    if kind in _CALL_BLOCKS:
        return []
    if kind == "server_tool_call":
        return [hosted_call(block.get("id"), block.get("name"), block.get("args"))]
    if kind == "server_tool_result":
        failed = block.get("status") == "error"
        return [hosted_result(block.get("tool_call_id"), block.get("output"), failed=failed)]
    if kind in _HOSTED_BLOCKS:
        item = view_of(block)
        (call,), (result,) = item.calls, item.results
        failed = result.status == "failed"
        return [hosted_call(*call), hosted_result(call.id, result.text, failed=failed)]
    if kind == "image_generation_call":
        return [block | {"type": "image"}]
    if kind == "text" and block.get("annotations"):
        return [block | {"citations": block["annotations"]}]
    if gemini and blocks.is_signed(block):
        fields = block | block.get("extras", {})
        text = fields.get("thinking", fields.get("reasoning"))
        return [lasting_reasoning(text, fields.get("signature"))]
    return [block]


def _unwrapped(block: Any) -> Any:
    wrapped = isinstance(block, dict) and block.get("type") == "non_standard"
    return block["value"] if wrapped and "type" in block.get("value", ()) else block


def _uncited(block: Any) -> Any:
    if not isinstance(block, dict) or block.get("type") != "text":
        return block
    return {key: value for key, value in block.items() if key not in ("citations", "annotations")}


def _reasoning(fields: Message) -> Message:
    return {key: value for key, value in fields.items() if key in _REASONING}
