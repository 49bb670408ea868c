"""Tell mosaic's own messages from the conversation's."""

from collections.abc import Sequence
from typing import NamedTuple

from mosaic.messages.view import View
from mosaic.notes.seal import Sealed, unsealed

ACKNOWLEDGEMENT = "Noted."
BRIDGE = "[left out here; see the record above]"  # keeps the roles alternating across a gap


class Opening(NamedTuple):
    """The leading system messages, then perhaps the notes and their acknowledgement."""

    system: int
    notes: Sealed | None
    pair: tuple[int, ...]
    body: list[int]  # the conversation's own messages

    @staticmethod
    def of(views: Sequence[View]) -> "Opening":
        system = at = _next(views, 0, "user", "assistant", "tool")
        if at < len(views) and views[at].role != "user" and _compacts(views[at : at + 2]):
            at = _next(views, at, "user")  # a provider ignores all before its own compaction
        reply = _next(views, at + 1, "user", "assistant", "tool")  # late system messages go between
        notes = _notes(views[at], views[reply]) if reply < len(views) else None
        if notes is None:
            return Opening(system, None, (), list(range(system, len(views))))
        rest = (n for n in range(system, len(views)) if n != at and n != reply)
        return Opening(system, notes, (at, reply), [n for n in rest if not _is_bridge(views[n])])


def _next(views: Sequence[View], start: int, *roles: str) -> int:
    return next((n for n in range(start, len(views)) if views[n].role in roles), len(views))


def _compacts(views: Sequence[View]) -> bool:
    return any(seen.compacts for seen in views)


def _notes(first: View, second: View) -> Sealed | None:
    roles = first.role, second.role
    if roles != ("user", "assistant") or second.text != ACKNOWLEDGEMENT:
        return None
    return None if second.calls or first.media else unsealed(first.text)


def _is_bridge(seen: View) -> bool:
    return seen.text == BRIDGE and not (seen.calls or seen.results or seen.media)
