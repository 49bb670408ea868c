"""A conversation with the facts that were planted in it."""

import json
from typing import Any, NamedTuple

from mosaic.messages.view import Message


class Fact(NamedTuple):
    text: str  # one sentence
    subject: str
    value: str
    round: int
    kind: str = "tagged"
    earlier: str = ""  # the sentence whose value this one updates


class Sample(NamedTuple):
    title: str
    messages: list[Message]
    facts: list[Fact]

    @staticmethod
    def of(row: list[Any]) -> "Sample":
        return Sample(row[0], row[1], [Fact(*fact) for fact in row[2]])


def tool_step(number: int, name: str, arguments: dict[str, Any], output: str) -> list[Message]:
    function = {"name": name, "arguments": json.dumps(arguments, ensure_ascii=False)}
    call = {"id": f"call_{number}", "type": "function", "function": function}
    return [
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": call["id"], "content": output},
    ]
