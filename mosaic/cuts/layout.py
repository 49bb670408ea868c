"""The order of what is sent after a fold, such that every provider and chat template accepts it."""

from typing import NamedTuple

from mosaic.cuts.opening import ACKNOWLEDGEMENT, BRIDGE
from mosaic.cuts.survey import Survey


class Said(NamedTuple):
    role: str
    text: str


NOTES = Said("user", "")  # written last, into the room that the rest leaves


class Layout(NamedTuple):
    items: list[int | Said]  # a number is the index of a message that stays
    leaving: list[int]
    end: int  # no message from this index on has left or moved


def after_fold(survey: Survey, boundary: int) -> Layout:
    steps = survey.steps
    while boundary < survey.newest and steps[boundary].role == "system":
        boundary += 1
    kept = [number for number in sorted(survey.held) if number < min(boundary, survey.newest + 1)]
    # A provider ignores all before its compaction, and wants a system message after a user's.
    lead = [number for number in kept if number == survey.compaction]
    systems = [number for number in kept if steps[number].role == "system"]
    moved = {*lead, *systems}
    rest = [number for number in kept if number not in moved]
    rest += range(min(boundary, survey.newest + 1), len(steps))
    items: list[int | Said] = [*range(survey.opening.system), *survey.indexes(lead), NOTES]
    items += [*survey.indexes(systems), Said("assistant", ACKNOWLEDGEMENT)]
    speaker, follows = "assistant", -1
    for number in rest:
        first, last, role = steps[number].indexes[0], steps[number].indexes[-1], steps[number].role
        if first != follows:
            items += _bridge(speaker, role)
        items += steps[number].indexes
        speaker, follows = survey.views[last].role, last + 1
    if boundary > survey.newest == len(steps) - 1 and survey.newest not in survey.held:
        items += _bridge(speaker, "assistant")  # the model speaks next
    leaving = survey.folded_by(boundary)
    return Layout(items, leaving, max([*leaving, *survey.indexes(moved)], default=-1) + 1)


def _bridge(before: str, after: str) -> list[Said]:
    """Strict templates do not count tool traffic as a turn, so a user's turn cannot follow it."""
    if after == "user" and before in ("user", "tool"):
        return [Said("assistant", BRIDGE)]
    if after in ("assistant", "system") and before == "assistant":
        return [Said("user", BRIDGE)]
    return []
