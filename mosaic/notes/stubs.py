"""The first line of a trimmed tool result. Its checksum tells it from output that resembles it."""

import re

from mosaic.messages.view import Result
from mosaic.notes.seal import checksum

RETRIEVAL_TOOLS = ("search_history", "read_history")  # they follow a stub's reference
LONGEST_HEADER = "[trimmed, full text: m100000 #1a2b] "
LONGEST_LINE = 300  # characters; a longer one is kept in pieces
FAILED_LINE = "(the call failed)\n"  # where what a stub keeps no longer shows that
_HEADER = re.compile(r"\[trimmed(?:, full text: (m\d{1,10}))? #([0-9a-f]{4})\]\n?")


def is_retrieval(name: str) -> bool:
    """An MCP client puts the server's name before the tool's."""
    return name.endswith(RETRIEVAL_TOOLS)


def stub(body: str, call_id: str, ref: str) -> str:
    where = f", full text: {ref}" if ref else ""
    header = f"[trimmed{where} #{checksum(call_id + ref + body)[:4]}]"
    return f"{header}\n{body}" if body else header


def stub_ref(result: Result) -> str | None:
    """None unless the result is a stub; then its reference, which is empty without an archive."""
    header = _HEADER.match(result.text)
    if header is None:
        return None
    ref = header[1] or ""
    return ref if stub(result.text[header.end() :], result.id, ref) == result.text else None


def claimed_ref(result: Result) -> str:
    """The reference in a result that opens like a stub, whether or not its checksum holds."""
    header = _HEADER.search(result.text, 0, 2 * len(LONGEST_HEADER))
    return (header and header[1]) or ""


def stub_body(result: Result) -> str:
    return result.text if stub_ref(result) is None else result.text.partition("\n")[2]
