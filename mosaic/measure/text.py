"""What a model can read in a message."""

import json
from collections.abc import Iterator

from mosaic.messages.view import View


def arguments_text(seen: View) -> str:
    """The values of a message's tool arguments, decoded, a line each."""
    return "\n".join(_decoded(call.arguments) for call in seen.calls)


def visible_text(seen: View) -> str:
    results = (result.text for result in seen.results)
    return "\n".join(filter(None, [seen.text, seen.reasoning, arguments_text(seen), *results]))


def _decoded(arguments: str) -> str:
    try:
        return "\n".join(_values(json.loads(arguments)))
    except (ValueError, RecursionError):
        return arguments


def _values(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _values(child)
    elif value is not None:
        yield str(value)
