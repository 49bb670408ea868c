"""Counters, and fitting text into a number of tokens."""

import math
from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from numbers import Integral

from mosaic.errors import ConfigError
from mosaic.extras import needs
from mosaic.tokens.estimate import estimate

Counter = Callable[[str], int]

# tiktoken is quadratic on long unbroken runs, so it gets bounded slices.
_SLICE_CHARS = 8192


def resolve_counter(counter: str | Counter) -> Counter:
    if callable(counter):
        sample: object = counter("a")
        if isinstance(sample, float):  # such as len(text) / 4
            return lambda text: math.ceil(counter(text))
        if not isinstance(sample, Integral):
            raise ConfigError(f"counter={counter!r} returns {sample!r:.40}: return a number")
        return counter
    return estimate if counter == "estimate" else _tiktoken_counter(counter)


@cache
def _tiktoken_counter(name: str) -> Counter:
    with needs("tiktoken"):
        import tiktoken
    if name not in (names := tiktoken.list_encoding_names()):
        raise ConfigError(f"counter={name!r} is unknown: use 'estimate', a function or {names}")
    try:
        encode = tiktoken.get_encoding(name).encode_ordinary
    except OSError as error:
        raise ConfigError(
            f"counter={name!r} could not download its vocabulary: "
            "set TIKTOKEN_CACHE_DIR to a folder that holds it, or use 'estimate'"
        ) from error

    def count(text: str) -> int:
        slices = range(0, len(text), _SLICE_CHARS)
        # A slice's edge can change how its neighbours merge; one token per edge covers that.
        edges = max(len(slices) - 1, 0)
        return edges + sum(len(encode(text[at : at + _SLICE_CHARS])) for at in slices)

    return count


def head(text: str, max_tokens: int, count: Counter) -> str:
    """The longest start of the text that fits, in time that does not depend on the rest."""
    limit = max(max_tokens, 1) * 2
    while limit < len(text) and count(text[:limit]) <= max_tokens:
        limit *= 2
    lengths = range(1, min(limit, len(text)) + 1)
    return text[: bisect_right(lengths, max_tokens, key=lambda n: count(text[:n]))]
