"""How a table counts tokens."""

import json
from functools import cache, lru_cache

from mosaic.config import Config
from mosaic.measure.replay import Size
from mosaic.messages.view import View
from mosaic.tokens.counters import Counter, resolve_counter

PUBLISHED = "published"


def published(text: str) -> int:
    """MosaicMemoryCompress's rule: 1 for a non-ASCII character, 1/4 for an ASCII one."""
    in_ascii = len(text.encode("ascii", "ignore"))
    return len(text) - in_ascii + (in_ascii + 3) // 4


def counter_of(name: str) -> str | Counter:
    return published if name == PUBLISHED else name


@cache
def remembering(name: str) -> Counter:
    """A replay meets the same texts again and again, most of all under a sliding window."""
    return published if name == PUBLISHED else lru_cache(2**16)(resolve_counter(name))


def size_of(name: str) -> Size:
    if name == PUBLISHED:
        return _published_size
    meter = Config(counter=remembering(name)).meter
    return lambda seen: meter.entry(seen).tokens


def _published_size(seen: View) -> int:
    tokens = published("".join([seen.text, *(r.text for r in seen.results), seen.reasoning]))
    if seen.calls:
        calls = [
            {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}
            for call_id, name, arguments in seen.calls
        ]
        tokens += round(0.3 * len(json.dumps(calls, ensure_ascii=False, separators=(",", ":"))))
    return tokens
