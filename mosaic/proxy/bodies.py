"""A request's bytes, to JSON and back."""

import gzip
import json
import sys
import zlib
from io import BytesIO
from typing import Any

import msgspec

from mosaic.errors import MessageError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_BYTES = 200_000_000


class TooLargeError(MessageError):
    def __init__(self) -> None:
        super().__init__(f"the request's body is over the limit of {MAX_BYTES // 10**6} MB")


def unpacked(data: bytes, encoding: str) -> bytes:
    """The body without its content encoding. No more than the limit is ever unpacked."""
    match encoding.strip().lower():
        case "" | "identity":
            return data
        case "gzip":
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_BYTES + 1)
        case "zstd":
            data = zstd.ZstdFile(BytesIO(data)).read(MAX_BYTES + 1)
        case "deflate":
            data = zlib.decompressobj().decompress(data, MAX_BYTES + 1)
        case other:
            raise MessageError(f"the content encoding {other!r:.40} is unknown")
    if len(data) > MAX_BYTES:
        raise TooLargeError
    return data


def decoded(data: bytes) -> Any:
    try:
        return msgspec.json.decode(data)
    except msgspec.DecodeError:  # JavaScript clients split surrogate pairs, which msgspec refuses
        return json.loads(data)


def encoded(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        return json.dumps(value, separators=(",", ":")).encode()
