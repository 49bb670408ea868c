"""Which results and reasoning the light zone shrinks. Prose and arguments are never touched."""

from collections.abc import Iterable

from mosaic.cuts.plan import Place
from mosaic.notes.details import is_gist
from mosaic.notes.stubs import LONGEST_LINE, stub_ref
from mosaic.tokens.meter import Entry

SMALL_RESULT = 64  # a stub would save nothing on this many tokens
LARGEST_STUB = 400
FRAME = 24  # tokens for its header and marks


def is_bulky(entry: Entry) -> bool:
    seen = entry.view
    return seen.signed or bool(_stub_sizes(entry)) or has_open_reasoning(entry)


def has_open_reasoning(entry: Entry) -> bool:
    seen = entry.view
    return not (seen.sealed_chars or seen.signed or seen.item or is_gist(seen.reasoning))


def stubs_for(entries: list[Entry], indexes: Iterable[int]) -> dict[Place, int]:
    return {(i, n): tokens for i in indexes for n, tokens in _stub_sizes(entries[i])}


def _stub_sizes(entry: Entry) -> list[tuple[int, int]]:
    return [
        (number, size)
        for number, tokens in enumerate(entry.result_tokens)
        if tokens > SMALL_RESULT
        and (result := entry.view.results[number]).editable
        and (tokens > LARGEST_STUB or stub_ref(result) is None)
        and (size := _stub_size(result.text, tokens)) < tokens
    ]


def _stub_size(text: str, tokens: int) -> int:
    """The first line often says how the call ended, so there is room for it."""
    first = len(text[:LONGEST_LINE].partition("\n")[0]) * tokens // max(len(text), 1)
    return min(LARGEST_STUB, FRAME + max(tokens // 6, first * 3 // 2))
