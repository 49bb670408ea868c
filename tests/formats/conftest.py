import json

import pytest

from mosaic.formats import loads


@pytest.fixture
def read():
    """The one conversation in a JSON document, or in several values written as JSON Lines."""

    def read(*values):
        (conversation,) = loads("\n".join(map(json.dumps, values)).encode(), "chat.json")
        return conversation

    return read


@pytest.fixture
def outline():
    """Each message as its role, its content, and the name and arguments of each call."""

    def outline(conversation):
        return [
            (
                message["role"],
                message.get("content"),
                *(
                    (call["function"]["name"], json.loads(call["function"]["arguments"]))
                    for call in message.get("tool_calls") or ()
                ),
            )
            for message in conversation.messages
        ]

    return outline
