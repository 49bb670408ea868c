"""What a picture, a recording or a file costs. Providers charge by page or second, not by byte."""

import re
from binascii import a2b_base64
from collections.abc import Iterator
from contextlib import suppress
from zlib import crc32

from mosaic.messages.values import MARK
from mosaic.messages.view import Media

PAGE = 1.5  # a PDF's page is sent as its picture and its text
PAGE_BYTES = 100_000  # for a file that hides its pages
RECORDING_BYTES = 640_000  # cost a picture: 5 seconds of video at 1 Mbit/s, or 40 of sound
LONGEST_LABEL = 300

_PAGES = re.compile(rb"/Type\s*/Pages\b[^>]{0,4000}?/Count\s+(\d{1,6})")
_PAGE = re.compile(rb"/Type\s*/Page\b")


def media_of(part: object) -> Media:
    """`part` is a block of any provider's. Its longest value is the data, the rest labels."""
    values = sorted(_values(part), key=len)
    encoded = [v if isinstance(v, bytes) else v.encode("utf-8", "replace") for v in values]
    checksum = 0
    for value in encoded:
        checksum = crc32(value, checksum)
    if not values or len(values[-1]) <= LONGEST_LABEL:
        return Media(checksum, 1)
    prefix, _, data = encoded[-1].partition(b",") if encoded[-1][:5] == b"data:" else (b"", 0, b"")
    labels, data = b" ".join([*encoded[:-1], prefix]).lower(), data or encoded[-1]
    if b"video" in labels or b"audio" in labels:
        return Media(checksum, max(1, len(data) * 0.75 / RECORDING_BYTES))
    if data.startswith((b"JVBER", b"%PDF")) or b"pdf" in labels:
        return Media(checksum, PAGE * _pages(data))
    return Media(checksum, 1)


def _pages(data: bytes) -> int:
    if not data.startswith(b"%PDF"):
        with suppress(ValueError):
            data = a2b_base64(data.replace(b"-", b"+").replace(b"_", b"/"))
    stated = max(map(int, _PAGES.findall(data)), default=0) or len(_PAGE.findall(data))
    return stated or 1 + len(data) // PAGE_BYTES


def _values(value: object) -> Iterator[str | bytes]:
    if isinstance(value, dict):
        for key, field in value.items():
            if key != MARK:
                yield str(key)
                yield from _values(field)
    elif isinstance(value, str | bytes):
        yield value
