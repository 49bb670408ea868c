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
        notes = _notes(views[at]) if reply < len(views) else None
        acknowledged = notes is not None and _acknowledges(views[reply])  # a host may drop that
        if notes is None or not (acknowledged or notes.body or notes.chapter):
            return Opening(system, None, (), list(range(system, len(views))))
        pair = (at, reply) if acknowledged else (at,)
        rest = (n for n in range(system, len(views)) if n not in pair)
        return Opening(system, notes, pair, [n for n in rest if not _is_bridge(views[n])])


def _next(views: Sequence[View], start: int, *roles: str) -> int:
    return next((n for n in range(start, len(views)) if views[n].role in roles), len(views))


def _compacts(views: Sequence[View]) -> bool:
    return any(seen.compacts for seen in views)


def _notes(seen: View) -> Sealed | None:
    return unsealed(seen.text) if seen.role == "user" and not _has_more(seen) else None


def _acknowledges(seen: View) -> bool:
    return seen.role == "assistant" and _only_says(seen, ACKNOWLEDGEMENT)


def _is_bridge(seen: View) -> bool:
    return _only_says(seen, BRIDGE)


def _only_says(seen: View, words: str) -> bool:
    return seen.text.strip() == words and not _has_more(seen)


def _has_more(seen: View) -> bool:
    return bool(seen.calls or seen.results or seen.media or seen.documents)
