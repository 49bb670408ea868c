"""Read the provider's token counts from a reply as it goes by."""

import re
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from mosaic.errors import MosaicError
from mosaic.proxy.bodies import decoded
from mosaic.tokens.calibration import prompt_tokens

MOST_HELD = 16_000_000  # bytes of one event, or of a reply that is not a stream
_READABLE = ("gzip", "deflate", "identity")
_HAS_USAGE = re.compile(rb'"usage":\s*\{')


class Usage(NamedTuple):
    prompt: int  # cached tokens included
    cached: int | None


def readable(accept_encoding: str) -> str:
    """Those of the client's encodings in which a reply can be read in passing."""
    offers = [offer.strip() for offer in accept_encoding.split(",")]
    kept = [offer for offer in offers if offer.partition(";")[0].strip().lower() in _READABLE]
    return ", ".join(kept) or "identity"


class Tap:
    """Is shown each chunk of one reply. What it cannot read, it ignores."""

    def __init__(self, content_type: str, encoding: str) -> None:
        self._whole = "json" in content_type  # some servers give their streams no type at all
        packed = encoding.lower() in ("gzip", "deflate")
        self._inflater = zlib.decompressobj(zlib.MAX_WBITS | 32) if packed else None
        self._held: bytearray | None = bytearray()

    def plain(self, chunk: bytes) -> bytes:
        try:
            return self._inflater.decompress(chunk, MOST_HELD) if self._inflater else chunk
        except zlib.error:
            return b""

    def feed(self, chunk: bytes, *, last: bool) -> Iterator[Usage]:
        if (held := self._held) is None:
            return
        held += (chunk := self.plain(chunk))
        if len(held) > MOST_HELD:
            self._held = None
        elif last or (not self._whole and b"\n" in chunk):
            end = len(held) if last else held.rindex(b"\n")
            complete, self._held = held[:end], held[end:]
            if _HAS_USAGE.search(complete):
                events = [complete] if self._whole else complete.splitlines()
                yield from filter(None, (_usage(bytes(event)) for event in events))


def _usage(event: bytes) -> Usage | None:
    try:
        data = decoded(event.removeprefix(b"data:"))
        usage = data.get("usage") or (data.get("message") or data["response"])["usage"]
        prompt = prompt_tokens(usage)
        return Usage(prompt, _cached(usage)) if prompt else None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, MosaicError):
        return None


def _cached(usage: dict[str, Any]) -> int | None:
    details = usage.get("prompt_tokens_details") or usage.get("input_tokens_details") or {}
    cached = usage.get("cache_read_input_tokens", details.get("cached_tokens"))
    return cached if type(cached) is int else None
