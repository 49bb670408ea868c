"""Collect chat messages in an order that a provider accepts: each result right after its call."""

import json
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

from mosaic.formats.conversation import Conversation, Json, Source

NO_RESULT = "[no result recorded]"
_NO_CALL = "missing tool call (placeholder added)"


@dataclass(slots=True)
class _Step:
    message: Json
    waiting: list[str]
    results: list[Json] = field(default_factory=list)
    early: dict[str, "_Step"] = field(default_factory=dict)  # placeholders that have its ids


class Transcript:
    def __init__(self) -> None:
        self.skipped: Counter[str] = Counter()
        self._steps: list[_Step] = []
        self._callers: dict[str, _Step] = {}  # ids get reused, so the newest call owns one
        self._placeholders: dict[str, _Step] = {}
        self._numbers = count(1)

    @property
    def has_messages(self) -> bool:
        return bool(self._steps)

    def has_call(self, call_id: str) -> bool:
        return call_id in self._callers

    def skip(self, reason: str, number: int = 1) -> None:
        if number:
            self.skipped[reason] += number

    def call(self, call_id: object, name: str, arguments: object) -> Json:
        """A tool call, with a new id if it had none."""
        if not isinstance(arguments, str):
            arguments = json.dumps({} if arguments is None else arguments, ensure_ascii=False)
        return {
            "id": _id(call_id) or f"call_{next(self._numbers)}",
            "type": "function",
            "function": {"name": name, "arguments": arguments},
        }

    def add(self, message: Json) -> None:
        """Append a message that is not a tool result."""
        step = _Step(message, [call["id"] for call in message.get("tool_calls") or ()])
        for call_id in self._placeholders.keys() & step.waiting:
            step.early[call_id] = self._placeholders.pop(call_id)
        self._steps.append(step)
        self._callers.update(dict.fromkeys(step.waiting, step))

    def answer(self, result: Json, name: object = None) -> None:
        """File a tool message under its call: by id, or without one under the next open call."""
        call_id = _id(result.get("tool_call_id"))
        step = self._callers.get(call_id) if call_id else next(reversed(self._steps), None)
        if step is None or not (step.waiting or step.results):
            # As a user's or an assistant's message, tool output would pass for their words.
            call = self.call(call_id, name if name and isinstance(name, str) else "unknown", None)
            self.add({"role": "assistant", "content": None, "tool_calls": [call]})
            self.skip(_NO_CALL)
            step = self._placeholders[call_id] = self._steps[-1]
        call_id = call_id or (step.waiting[0] if step.waiting else step.results[-1]["tool_call_id"])
        if call_id in step.waiting:
            step.waiting.remove(call_id)
            step.results.append(result | {"tool_call_id": call_id})
        else:  # a call has one result, so further output extends it
            first = next(r for r in reversed(step.results) if r["tool_call_id"] == call_id)
            first["content"] = _joined(first["content"], result["content"])
            if result.get("is_error") is True:
                first["is_error"] = True

    def finish(self, format: str, title: object = "", source: Source | None = None) -> Conversation:
        self._claim_early_results()
        messages = []
        for step in self._steps:
            messages += [step.message, *step.results]
            if step.waiting and step is not self._steps[-1]:  # the last calls may be pending
                messages += [tool_message(call_id, NO_RESULT) for call_id in step.waiting]
                self.skip("missing tool result (placeholder added)", len(step.waiting))
        title = title.strip() if isinstance(title, str) else ""
        return Conversation(title, messages, format, dict(+self.skipped), source)

    def _claim_early_results(self) -> None:
        """A result logged before its call answers it, unless one came after: ids get reused."""
        claimed = set()
        for step in self._steps:
            for call_id, placeholder in step.early.items():
                if call_id in step.waiting:
                    step.waiting.remove(call_id)
                    step.results += placeholder.results
                    claimed.add(id(placeholder))
        self._steps = [step for step in self._steps if id(step) not in claimed]
        self.skipped[_NO_CALL] -= len(claimed)


def tool_message(call_id: object, text: str) -> Json:
    return {"role": "tool", "tool_call_id": call_id, "content": text}


def _id(value: object) -> str:
    return "" if value is None else str(value)


def _joined(*contents: str | list[Json]) -> str:
    return "\n\n".join(
        content if isinstance(content, str) else "\n".join(part["text"] for part in content)
        for content in contents
    )
