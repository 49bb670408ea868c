"""Cuts by rounds. Work is due by backlog, so a history of any length compresses."""

from operator import attrgetter

from mosaic.config import Zones
from mosaic.draft import Draft
from mosaic.history import History
from mosaic.shapes import Message
from mosaic.steps import Opening, Step
from mosaic.trim import is_bulky

_BULKY = attrgetter("bulky")


def may_be_due(messages: list[Message], history: History, zones: Zones) -> bool:
    """A quick test that ignores pins: it may say yes in vain, but never no."""
    entries, rounds = history.entries, history.rounds
    excess = len(rounds) - zones.heavy_start - zones.heavy_window
    if excess > 0 or (excess == 0 and not Opening.of(entries).notes):
        return True
    overdue = len(rounds) - zones.light_start - zones.light_window + 1
    if overdue <= 0:
        return False
    older = entries[: rounds[overdue]] if overdue < len(rounds) else entries
    return set(map(_BULKY, older)) != {False} and any(
        is_bulky(message, entry, history.meter)
        for message, entry in zip(messages, older, strict=False)
        if entry.bulky is not False
    )


def _older_than(steps: list[Step], rounds: int) -> int:
    """How many steps come before the newest rounds."""
    starts = [n for n, step in enumerate(steps) if step.opens_round] + [len(steps)]
    return starts[-rounds - 1] if rounds < len(starts) - 1 else 0


def fold_boundary(steps: list[Step], zones: Zones) -> int:
    """The first step that stays, or 0 if no fold is due."""
    boundary = _older_than(steps, zones.heavy_start)
    due, current = set(), 0
    for step in steps[:boundary]:
        current += step.opens_round
        if not step.anchored:
            due.add(max(current, 1))
    return boundary if len(due) >= zones.heavy_window else 0


def trim_is_due(draft: Draft, zones: Zones) -> bool:
    return bool(_bulky(draft, 0, zones.light_start + zones.light_window - 1))


def trim(draft: Draft, boundary: int, zones: Zones) -> None:
    for index in _bulky(draft, boundary, zones.light_start):
        draft.lighten(index)


def _bulky(draft: Draft, boundary: int, spared_rounds: int) -> list[int]:
    # The newest step is always spared: the model has not seen its results yet.
    stop = min(_older_than(draft.steps, spared_rounds), len(draft.steps) - 1)
    return [
        index
        for step in draft.steps[boundary:stop]
        if not step.protected
        for index in step.indexes
        if is_bulky(draft.messages[index], draft.entries[index], draft.meter)
    ]
