"""The items of OpenAI's Responses API. Those with a role read as chat messages do."""

from collections.abc import Sequence

from mosaic.errors import MessageError
from mosaic.messages import blocks
from mosaic.messages.chat import Chat
from mosaic.messages.media import media_of
from mosaic.messages.values import as_call, as_dict, dumps, unmarked
from mosaic.messages.view import Edit, Message, Result, Status, View

_FUNCTIONS = ("function_call", "custom_tool_call", "mcp_approval_request")
_CLIENT_CALLS = ("shell_call", "local_shell_call", "apply_patch_call", "computer_call", "program")
_EDITABLE = ("function_call", "custom_tool_call", "local_shell_call", "apply_patch_call")
_SETTINGS = ("configuration_update", "mcp_list_tools", "compaction_trigger")
_INPUTS = ("arguments", "action", "actions", "operation", "code", "queries", "revised_prompt")
_OUTPUTS = ("output", "outputs", "result", "results", "error", "status")
_LANGCHAIN = ("human", "ai", "tool", "system", "constructor")


class Responses(Chat):
    name = "responses"

    def claims(self, message: Message) -> bool:
        return "type" in message or ("role" not in message and "id" in message)

    def view(self, message: Message) -> View:
        kind = message.get("type") or ("item_reference" if self.claims(message) else "message")
        if "role" in message or kind == "message":
            seen = super().view(message)
            seen.item = message.get("type") == "message"
        elif kind in _LANGCHAIN:
            raise MessageError(
                f"type is {kind!r} and there is no role: use the LangChain middleware"
            )
        else:
            seen = _item(str(kind), message)
            seen.item = True
        return seen

    def edited(self, message: Message, edit: Edit) -> Message:
        if "role" in message:
            return super().edited(message, edit)
        if edit.unsign:
            data = {k: v for k, v in message["provider_data"].items() if k != "thinking_blocks"}
            return message | {"content": [], "encrypted_content": None, "provider_data": data}
        if not edit.results:
            return message
        text, output = edit.results[0][1], message.get("output")
        if message["type"] == "shell_call_output" and isinstance(output, list):
            return message | {"output": [output[-1] | {"stdout": text, "stderr": ""}]}
        return message | {"output": text}

    def say(self, role: str, text: str, neighbours: Sequence[Message] = ()) -> Message:
        # llama.cpp refuses an assistant's message that has no type.
        return {"type": "message", "role": role, "content": text}


def _item(kind: str, item: Message) -> View:
    call_id = str(item.get("call_id") or item.get("id") or "")
    if kind in _FUNCTIONS:
        call = as_call(call_id, item.get("name"), item.get("arguments", item.get("input")))
        opens = (call_id,) if item.get("async") else ()
        return View("assistant", calls=(call,), needs=blocks.caller_of(item), opens=opens)
    if kind == "reasoning":
        return _reasoning(item)
    if kind == "compaction":
        return View(
            "assistant", sealed_chars=len(str(item.get("encrypted_content"))), compacts=True
        )
    if kind in _SETTINGS:
        return View("system", opaque=dumps(item), lasting=True)
    if kind == "tool_search_output":
        return View("tool", opaque=dumps(item), results=(Result(call_id, ""),), lasting=True)
    if kind == "mcp_approval_response":
        words, asked = dumps(item), str(item.get("approval_request_id"))
        status: Status = "ok" if item.get("approve") else "failed"
        return View("tool", results=(Result(asked, words, (), status, editable=False),))
    if kind.endswith("_output") and (item.get("call_id") or kind == "local_shell_call_output"):
        return _output(kind.removesuffix("_output"), call_id, item)
    if kind.endswith("_call") or kind == "program":
        return _call(kind, call_id, item)
    role = "tool" if kind.endswith(("_output", "_response")) else "assistant"
    return View(role, opaque=dumps(unmarked(item)), lasting=kind == "item_reference")


def _reasoning(item: Message) -> View:
    blocks.read(said := View(""), [*(item.get("summary") or ()), *(item.get("content") or ())])
    data, sealed = item.get("provider_data"), len(str(item.get("encrypted_content") or ""))
    # The Agents SDK carries Claude's thinking blocks in these items.
    model = str(data.get("model")).lower() if isinstance(data, dict) else ""
    signed = bool(sealed) and ("claude" in model or "anthropic" in model)
    return View("assistant", reasoning=said.text, sealed_chars=sealed or 1, signed=signed)


def _call(kind: str, call_id: str, item: Message) -> View:
    """A built-in tool's call. One that ran at the provider holds its result too."""
    inputs = {key: item[key] for key in _INPUTS if item.get(key)}
    only = (
        next(iter(inputs.values())) if inputs.keys() & {"arguments", "operation", "action"} else 0
    )
    name = item.get("name") or kind.removesuffix("_call")
    seen = View("assistant", calls=(as_call(call_id, name, only or inputs),))
    seen.needs = blocks.caller_of(item)
    if approval := item.get("approval_request_id"):
        seen.needs += (str(approval),)
    if kind == "image_generation_call":
        seen.results = (Result(call_id, "", (media_of(item),), editable=False),)
    elif kind not in _CLIENT_CALLS and not item.get("call_id") and kind != "tool_search_call":
        outputs = {key: item.get(key) for key in _OUTPUTS}
        seen.results = (blocks.hosted_result(seen, call_id, outputs),)
    return seen


def _output(kind: str, call_id: str, item: Message) -> View:
    seen, output = View("tool", needs=blocks.caller_of(item)), item.get("output")
    if kind == "shell_call" and isinstance(output, list):
        runs = [as_dict("a shell's output", run) for run in output]
        text = "".join(f"{run.get('stdout', '')}{run.get('stderr', '')}" for run in runs)
        failed = any((run.get("outcome") or {}).get("exit_code") != 0 for run in runs)
        result = Result(call_id, text, (), "failed" if failed else "ok", bool(runs))
    elif kind in (*_EDITABLE, "shell_call"):
        # Elsewhere `status` only says that the item is complete.
        stated = item if kind == "apply_patch_call" else {}
        result = blocks.result_of(seen, call_id, output, stated)
    else:
        result = blocks.hosted_result(seen, call_id, {key: item.get(key) for key in _OUTPUTS})
    seen.results = (result,)
    return seen
