"""OpenAI's chat messages, with the fields that compatible servers and gateways add."""

from collections.abc import Sequence
from typing import Any

from mosaic.errors import MessageError
from mosaic.messages import blocks
from mosaic.messages.values import as_call, as_dict, as_list, dumps
from mosaic.messages.view import Edit, Message, View

_ROLES = {"system": "system", "developer": "system", "user": "user", "assistant": "assistant"}
_ROLES |= {"tool": "tool", "function": "tool"}
_OWN_KEYS = {"tool_calls", "tool_call_id", "tool_call_ids", "function_call"}
_REASONING_KEYS = ("reasoning_content", "reasoning")
_SIGNED_KEYS = ("reasoning_details", "thinking_blocks")
_NESTED = "provider_specific_fields"  # LiteLLM repeats the signed fields here
_SETTINGS = ("name", "refusal", "output_config", "tools")


class Chat:
    name = "chat"

    def claims(self, message: Message) -> bool:
        return not _OWN_KEYS.isdisjoint(message)

    def view(self, message: Message) -> View:
        role, content = message.get("role"), message.get("content")
        if not isinstance(role, str) or role not in _ROLES:
            raise MessageError(f"role is {role!r}: use one of {', '.join(_ROLES)}")
        seen = View(_ROLES[role])
        if seen.role == "tool":
            if role == "tool" and _OWN_KEYS.isdisjoint(message):
                raise MessageError("a tool message has no tool_call_id: give it the id of its call")
            seen.results = (blocks.result_of(seen, message.get("tool_call_id"), content, message),)
            return seen
        if content is None and (role == "user" or (seen.role == "system" and len(message) == 1)):
            raise MessageError(f"a {role} message has content None: give it a string or a list")
        blocks.read(seen, content)
        if len(message) > 2 or content is None:
            _read_fields(message, seen)
        if seen.role == "system":
            seen.lasting = message.get("clear_at") != "next_user_message"
        elif seen.role == "user" and seen.results:
            seen.role = "tool"
        return seen

    def edited(self, message: Message, edit: Edit) -> Message:
        content = message.get("content")
        if _ROLES[message["role"]] == "tool":
            return message | {"content": blocks.replaced(content, edit.results[0][1])}
        message = _unsigned(message) if edit.unsign else dict(message)
        if isinstance(content, list) and content:
            message["content"] = blocks.edited(content, edit)
        if edit.reasoning is not None and not any(map(message.get, _SIGNED_KEYS)):
            for key in _REASONING_KEYS:
                if isinstance(message.get(key), str):
                    message[key] = edit.reasoning
        return message

    def say(self, role: str, text: str, neighbours: Sequence[Message] = ()) -> Message:
        message = {"role": role, "content": text}
        if role == "assistant" and any("reasoning_content" in other for other in neighbours):
            message["reasoning_content"] = ""  # DeepSeek wants the field on every such message
        return message


def _read_fields(message: Message, seen: View) -> None:
    if calls := message.get("tool_calls"):
        found = []
        for call in as_list("tool_calls", calls):
            body = as_dict("a tool call", call).get("function", call.get("custom"))
            body = as_dict("a tool call's function", body)
            found.append(
                as_call(call.get("id"), body.get("name"), body.get("arguments", body.get("input")))
            )
        seen.calls += tuple(found)
        if len(message) == 3 and "content" in message:
            return
    if legacy := message.get("function_call"):
        body = as_dict("function_call", legacy)
        seen.calls += (as_call(None, body.get("name"), body.get("arguments")),)
    # Gateways give one text under several keys, and the model reads it once.
    texts = [message[key] for key in _REASONING_KEYS if isinstance(message.get(key), str)]
    for detail in _details(message):
        texts.append(str(detail.get("text") or detail.get("thinking") or ""))
        seen.sealed_chars += len(str(detail.get("signature") or detail.get("data") or "."))
        seen.signed = seen.signed or _is_claudes(detail)
    seen.reasoning += max(texts, key=len, default="")
    seen.opaque += "".join([dumps(message[key]) for key in _SETTINGS if message.get(key)])


def _details(message: Message) -> list[Message]:
    nested = message.get(_NESTED)
    fields = nested | message if isinstance(nested, dict) else message
    lists = [fields[key] for key in _SIGNED_KEYS if isinstance(fields.get(key), list)]
    return [detail for details in lists for detail in details if isinstance(detail, dict)]


def _is_claudes(detail: Any) -> bool:
    """Gemini and OpenAI want their signatures back whatever was edited before them."""
    return str(detail.get("format") or "anthropic").startswith("anthropic")


def _unsigned(fields: Message) -> Message:
    kept = {key: value for key, value in fields.items() if key not in _SIGNED_KEYS}
    if isinstance(kept.get(_NESTED), dict):
        kept[_NESTED] = _unsigned(kept[_NESTED])
    return kept
