"""Take what a client wrote out of a user's message in its log.

The words are dropped, so only known tags count, and only at either end: users write tags too.
"""

import re

from mosaic.formats.blocks import as_blocks
from mosaic.formats.conversation import Json
from mosaic.formats.markers import NOTICE, TAGS
from mosaic.formats.transcript import Transcript

NOT_TYPED = "text not typed by the user"

_OPENS = re.compile(rf"\s*<({TAGS})(?:\s[^<>]*)?>")
_CLOSES = re.compile(rf"</({TAGS})>\Z")


def typed_blocks(transcript: Transcript, content: object) -> list[Json]:
    kept = []
    for block in as_blocks(content):
        words = block.get("text")
        if not isinstance(words, str) or (typed := typed_text(words)) == words:
            kept.append(block)
            continue
        transcript.skip(NOT_TYPED)
        if typed:
            kept.append(block | {"text": typed})
    return kept


def typed_text(words: str) -> str:
    start, end = 0, len(words.rstrip())
    while (tag := _OPENS.match(words, start)) and (
        close := words.find(f"</{tag[1]}>", tag.end())
    ) >= 0:
        if tag[1].endswith("notification"):  # a message of its own, with advice after the tag
            return ""
        start = close + len(f"</{tag[1]}>")
    if NOTICE.match(words, start):
        return ""
    while (tag := _CLOSES.search(words, max(start, end - 80), end)) and (
        opening := words.rfind(f"\n<{tag[1]}>", start, end)
    ) >= 0:
        end = opening
        while end > start and words[end - 1].isspace():
            end -= 1
    return words if (start, end) == (0, len(words.rstrip())) else words[start:end].strip()
