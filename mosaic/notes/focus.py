"""What the conversation is about now: the names that came up, each weighted by how lately."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mosaic.messages.view import View
from mosaic.notes.details import names

MESSAGES, CHARS, DECAY = 50, 4000, 0.95
BRIEFS, BRIEF_CHARS, BRIEF_DECAY = 6, 30_000, 0.6

_LINE = re.compile(r"(?:[a-z]:|[Ll]ines? ~?|\bL|\d-)(\d{2,5})\b")


class Focus(NamedTuple):
    asked: dict[str, float]  # in the user's requests, the plan and the tasks
    used: dict[str, float]  # in calls
    talked: dict[str, float]  # in either, or in the assistant's words
    shown: dict[str, float]  # in the start and the end of results
    lines: set[int]  # line numbers

    @staticmethod
    def of(views: Sequence[View], briefs: Sequence[str]) -> "Focus":
        """`briefs` are what the assistant was told to do, the newest first."""
        focus, said = Focus({}, {}, {}, {}, set()), list(briefs[:1])
        for age, brief in enumerate(briefs[:BRIEFS]):
            _warm(brief[:BRIEF_CHARS], BRIEF_DECAY**age, focus.asked, focus.talked)
        for age, seen in enumerate(reversed(views[-MESSAGES:])):
            weight = DECAY**age
            if seen.role == "assistant":
                said.append(f"{seen.text[:CHARS]}\n{seen.reasoning[-CHARS:]}")
                _warm(said[-1], weight, focus.talked)
            for call in seen.calls:
                arguments = call.arguments[:CHARS].replace("\\n", " ").replace("\\t", " ")
                _warm(arguments, weight, focus.used, focus.talked)
            for result in seen.results[:8]:
                ends = f"{result.text[:1000]} {result.text[max(len(result.text) - 400, 1000) :]}"
                _warm(ends, weight, focus.shown)
        focus.lines.update(map(int, _LINE.findall("\n".join(said)[: 2 * BRIEF_CHARS])))
        return focus


def with_members(found: list[str]) -> set[str]:
    """Talk of `store.save` is also talk of `save`."""
    members = (part for name in found if "." in name for part in name.split(".") if len(part) > 4)
    return {*found, *members}


def _warm(text: str, by: float, *channels: dict[str, float]) -> None:
    found = with_members(names(text)) if len(text) > 4 else ()
    for heats in channels:
        for name in found:
            heats[name] = heats.get(name, 0) + by
