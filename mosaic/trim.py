"""Shrink tool results and reasoning, with no model. Prose and arguments are never touched."""

from mosaic.details import names
from mosaic.history import Entry, Meter
from mosaic.ledger import OUTPUT, Ledger
from mosaic.ranking import Focus, Ranking
from mosaic.shapes import Message, Result, editable_reasoning, with_results
from mosaic.stubs import stub, stub_body, stub_ref
from mosaic.tokens import Counter, head

SMALL_RESULT = 64  # a stub would save nothing on this many tokens
LARGEST_STUB = 400
REASONING_NAMES = 12
VERBATIM_SHARE = 0.2  # of an excerpt
_GAP = "\n[...]\n"


def is_bulky(message: Message, entry: Entry, meter: Meter) -> bool:
    """Whether the light zone would change the message."""
    if entry.bulky is None:
        entry.bulky = (
            entry.view.thinking
            or any(_stub_tokens(result, meter) for result in entry.view.results)
            or any(_gist(text) != text for text in editable_reasoning(message).values())
        )
    return entry.bulky


def lighten(message: Message, entry: Entry, meter: Meter, ref: str) -> Message:
    """The message as the light zone keeps it."""
    stubs = {
        index: _shrink(result, tokens, meter.count, ref, {}, ends=0)
        for index, result in enumerate(entry.view.results)
        if (tokens := _stub_tokens(result, meter))
    }
    message = with_results(message, stubs) if stubs else message
    return message | {key: _gist(text) for key, text in editable_reasoning(message).items()}


def excerpt(result: Result, max_tokens: int, count: Counter, ref: str, focus: Focus) -> str:
    """A result too large to keep: its start and its end as they are, and details in between."""
    return _shrink(result, max_tokens, count, ref, focus, ends=VERBATIM_SHARE)


def _stub_tokens(result: Result, meter: Meter) -> int:
    """The size of the result's stub, or 0 if the result stays."""
    tokens = meter.result(result)
    if tokens <= (SMALL_RESULT if stub_ref(result) is None else LARGEST_STUB):
        return 0
    return min(LARGEST_STUB, 24 + tokens // 6)


def _gist(reasoning: str) -> str:
    return " ".join(names(reasoning)[:REASONING_NAMES])


def _shrink(
    result: Result, max_tokens: int, count: Counter, ref: str, focus: Focus, *, ends: float
) -> str:
    """`ends` is the share of the room for the text's start and end."""
    text, ledger = stub_body(result), Ledger()
    ledger.add_output("", text)
    ranking = Ranking(ledger.records.values(), focus)
    omitted = f"({result.media} attachments omitted)\n" if result.media else ""
    room = max_tokens - count(stub(omitted + "\n", result.id, ref))
    while room > 0:
        start = head(text, int(room * ends * 0.75), count) if ends else ""
        end = head(text[::-1], int(room * ends * 0.25), count)[::-1] if ends else ""
        chosen = ranking.select(int(room * (1 - ends)), count, [start, end])
        details = [line for record in chosen for line in record.render()[1:]]
        body = "\n".join(line.removeprefix(OUTPUT) for line in details)
        if ends or not body:  # what the details leave unused goes to the start
            body = _GAP.join(["", body, end] if body else ["", end])
            body = head(text, room - count(body), count) + body
        shrunk = stub(omitted + body, result.id, ref)
        if (excess := count(shrunk) - max_tokens) <= 0:
            return shrunk
        room -= excess
    return stub("", result.id, ref)
