"""Find the exact details in a text: its names, and its JSON."""

import json
import re

from mosaic.messages.values import dumps

GIST_NAMES = 12
DEEPEST_JSON = 50

_NAME_BYTES = bytes(
    b if b < 128 and (chr(b).isalnum() or chr(b) in "_.-") else 32 for b in range(256)
)
_NAME = re.compile(
    r"(?<!\w)(?<!\w[.-])(?![\d.]{1,5}[a-z]{0,2}\b(?![.-]\w))"  # not a mere quantity
    r"(?=[\w.-]{4}\w|[\w.-]{5,80}\w)(?![\w.-]{81})(?=[A-Za-z-]*?(?:[\d_]|\.\w|[a-z][A-Z]))"
    r"\w++(?:[.-]\w++)*+",
    re.ASCII,
)


def names(text: str) -> list[str]:
    """The symbols, versions, ids and file names in a text, in order and once each."""
    # Splitting bytes is many times as fast as a pattern, which then sees only the few survivors.
    tokens = dict.fromkeys(text.encode("ascii", "replace").translate(_NAME_BYTES).split())
    odd = [t for t in tokens if len(t) > 4 and not (t.isalpha() and (t.islower() or t.istitle()))]
    return list(dict.fromkeys(_NAME.findall(b" ".join(odd).decode()))) if odd else []


def gist(reasoning: str) -> str:
    return " ".join(names(reasoning)[:GIST_NAMES])


def is_gist(reasoning: str) -> bool:
    parts = reasoning.split(" ", GIST_NAMES)
    return not reasoning or (len(parts) <= GIST_NAMES and all(map(_NAME.fullmatch, parts)))


class Number(str):
    """A number in JSON, as it was written."""

    __slots__ = ()


def json_text(value: object) -> str:
    """What `parse_json` gave, as JSON again."""
    if isinstance(value, dict):
        return "{" + ", ".join([f"{dumps(k)}: {json_text(v)}" for k, v in value.items()]) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(json_text, value))}]"
    return value if isinstance(value, Number) else dumps(value)


def parse_json(text: str) -> object:
    """The object or array in the text, with numbers as they were written, or None."""
    if not text.startswith(("{", "[")):
        return None
    try:
        document = json.loads(text, parse_float=Number, parse_int=Number)
        _check_depth(document, 0)
    except (ValueError, RecursionError):
        return None
    return document


def _check_depth(value: object, depth: int) -> None:
    if depth > DEEPEST_JSON:
        raise RecursionError
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            _check_depth(child, depth + 1)
