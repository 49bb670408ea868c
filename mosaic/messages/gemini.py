"""Gemini's `contents`, in the API's camel case or the Python SDK's snake case.

Gemini wants each thought signature back whatever was edited before it, so none counts as signed.
"""

from collections.abc import Sequence
from typing import Any

from mosaic.errors import MessageError
from mosaic.messages import blocks
from mosaic.messages.media import media_of
from mosaic.messages.values import as_call, as_dict, as_list, as_string, dumps, sealed_length
from mosaic.messages.view import Edit, Message, Result, Status, View

_ROLES = {None: "user", "user": "user", "model": "assistant", "function": "user", "tool": "user"}
_FOREIGN = {"partkind": "Pydantic AI", "type": "UI or log"}  # these have `parts` too
_RESPONSE_KEYS = ("functionResponse", "function_response")


class Gemini:
    name = "gemini"

    def claims(self, message: Message) -> bool:
        return "parts" in message and "content" not in message

    def view(self, message: Message) -> View:
        role = message.get("role") or None
        if not isinstance(role, str | None) or role not in _ROLES:
            raise MessageError(f"role is {role!r}: Gemini's roles are user and model")
        seen, texts, calls, results = View(_ROLES[role]), [], [], []
        for part in as_list("parts", message.get("parts")):
            fields = _fields(part)
            for key in fields.keys() & _FOREIGN:
                raise MessageError(f"it is a {_FOREIGN[key]} message: {blocks.CONVERT}")
            seen.sealed_chars += sealed_length("a signature", fields.pop("thoughtsignature", ""))
            if fields.pop("thought", False):
                seen.reasoning += str(fields.get("text", ""))
            elif "text" in fields:
                texts.append(as_string("a part's text", fields["text"]))
            elif call := fields.get("functioncall"):
                name = as_dict("a function call", call).get("name")
                calls.append(as_call(call.get("id") or name, name, call.get("args")))
            elif response := fields.get("functionresponse"):
                results.append(_result(as_dict("a function response", response)))
            elif code := fields.get("executablecode") or fields.get("toolcall"):
                calls.append(as_call("hosted", "hosted_tool", code))
            elif ran := fields.get("codeexecutionresult") or fields.get("toolresponse"):
                results.append(blocks.hosted_result(seen, "hosted", ran))
            elif fields.keys() & {"inlinedata", "filedata"}:
                seen.media += (media_of(fields),)
            elif fields:
                seen.opaque += dumps(fields)
        seen.text, seen.calls, seen.results = "\n".join(texts), tuple(calls), tuple(results)
        if results and seen.role == "user":
            seen.role = "tool"
        return seen

    def edited(self, message: Message, edit: Edit) -> Message:
        texts, parts, number = dict(edit.results), [], 0
        for part in message["parts"]:
            fields = _fields(part)
            if fields.keys() & {"functionresponse", "codeexecutionresult", "toolresponse"}:
                if number in texts:
                    key = next(key for key in _RESPONSE_KEYS if part.get(key))
                    field = "error" if _result(part[key]).status == "failed" else "output"
                    kept = {name: value for name, value in part[key].items() if name != "parts"}
                    part = part | {key: kept | {"response": {field: texts[number]}}}
                number += 1
            parts.append(part)
        return message | {"parts": parts}

    def say(self, role: str, text: str, neighbours: Sequence[Message] = ()) -> Message:
        return {"role": "model" if role == "assistant" else role, "parts": [{"text": text}]}


def _fields(part: Any) -> Message:
    fields = {"text": part} if isinstance(part, str) else as_dict("a part", part)
    return {key.replace("_", "").lower(): v for key, v in fields.items() if v is not None}


def _result(body: Message) -> Result:
    response = body.get("response") or {}
    values = list(response.values()) if isinstance(response, dict) else [response]
    text = values[0] if len(values) == 1 and isinstance(values[0], str) else dumps(response)
    status: Status = "failed" if isinstance(response, dict) and response.get("error") else "unknown"
    media = tuple(map(media_of, as_list("a response's parts", body.get("parts") or [])))
    return Result(str(body.get("id") or body.get("name") or ""), text, media, status)
