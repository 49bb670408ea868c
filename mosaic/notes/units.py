"""The parts of the notes. Each has a meaning by itself, and stays or goes as a whole."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from mosaic.notes.joints import GAP, lines_of, paragraphs, shortened, with_gaps

# Only mosaic's own words start a line, so no text can pass for another speaker.
OWN, DATA, CUT = "  ", "  | ", f"  {GAP}"
OPENING_CHARS, LONGEST_OPENING = 40, 1100
PASTE_LINES = 3  # what a paste keeps when its message is too long


class Kind(StrEnum):
    """Each value is the word that the unit's text gives for it."""

    USER = "user"
    HELD = "user (in full after this record)"
    ASSISTANT = "assistant"
    SUMMARY = "summary"
    NOTICE = "client notice"
    ATTACHMENT = "attachment"
    OLDER = "older notes, lines out of context"
    GAP = GAP
    # A call, or a run of them, with the outcome.
    READ = "read"
    CHANGED = "changed"
    LOOKUP = "lookup"
    SHELL = "shell"
    CALL = "call"
    EDIT = "edit"
    QUESTION = "question"
    NEWEST = "newest result, of"
    # State.
    TASKS = "tasks"
    PLAN = "plan"
    LOADED = "loaded"
    RUNNING = "job not seen to end"
    FILES_CHANGED = "files changed"
    FILES_READ = "files read"


class Unit(NamedTuple):
    kind: Kind
    head: str  # the rest of its first line
    body: tuple[str, ...] = ()  # further lines, each with its mark
    step: int = 0  # the number of the call, if it is one
    flag: str = ""  # FAILED or REFUSED, if that is known

    @staticmethod
    def said(kind: Kind, lines: list[str]) -> "Unit":
        """A speaker's marked lines. The first follows the speaker's name."""
        return Unit(kind, lines[0].removeprefix(OWN), tuple(lines[1:]))

    @property
    def lines(self) -> list[str]:
        return [self.head, *self.body]

    @property
    def chars(self) -> int:
        return len(self.head) + len("\n".join(self.body)) + bool(self.body)

    def opening(self) -> "Unit":
        """Up to the first paragraph that says something."""
        if not self.body:
            return self.within(LONGEST_OPENING)
        lines = self.lines
        for paragraph in paragraphs(lines):
            if sum([len(lines[n].strip()) for n in paragraph]) >= OPENING_CHARS + 2:
                return self._keeping(range(paragraph.stop)).within(LONGEST_OPENING, ending=False)
        return self

    def within(self, chars: int, *, ending: bool = True) -> "Unit":
        """Pastes go first, then the middle paragraphs. The end often holds the point."""
        if self.chars <= chars:
            return self
        unit = self._keeping(_without_pastes(self.lines)) if self.kind is Kind.USER else self
        if unit.chars <= chars:
            return unit
        lines = unit.lines
        parts = paragraphs(lines)
        sizes = [sum([len(lines[n]) + 1 for n in part]) for part in parts]
        last = _ending(parts, sizes, chars / 3) if ending else range(0)
        room, stop = chars - sum([len(lines[n]) + 1 for n in last]) - 2 * len(CUT), 0
        for part, size in zip(parts, sizes, strict=True):
            if size > room and room < chars / 2 and stop:
                break
            if size > room:  # too large by itself, so its lines are its joints
                while stop < part.stop and (room := room - len(lines[stop]) - 1) >= 0:
                    stop += 1
                break
            room, stop = room - size, part.stop
        if not stop:
            head = shortened(unit.head, max(room + len(lines[0]), 20))
            return unit._replace(head=head)._keeping([0, *last])
        if stop == 1 < len(lines) and not unit.head:
            body = shortened(lines[1], max(room + len(lines[1]), 20)), *unit.body[1:]
            return unit._replace(body=body)._keeping([0, 1, *last])
        return unit._keeping([*range(stop), *last])

    def _keeping(self, numbers: Iterable[int]) -> "Unit":
        head, *body = with_gaps(self.lines, numbers, CUT)
        return self._replace(head=head, body=tuple(body))


def own(text: str, *, trim: bool = True) -> list[str]:
    """A speaker's own words, marked as that."""
    lines = lines_of(text)
    return [OWN + line if line else "" for line in (_trimmed(lines) if trim else lines)]


def data(text: str) -> list[str]:
    """What a tool returned or somebody pasted, marked as that."""
    return [DATA + line if line else DATA.rstrip() for line in _trimmed(lines_of(text))]


def _trimmed(lines: list[str]) -> list[str]:
    filled = [number for number, line in enumerate(lines) if line.strip()]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def _ending(parts: list[range], sizes: list[int], chars: float) -> range:
    """The lines of the last paragraphs that fit, the first paragraph aside."""
    fitting = sum(total < chars for total in accumulate(reversed(sizes[1:])))
    return range(parts[-fitting].start, parts[-1].stop) if fitting else range(0)


def _without_pastes(lines: list[str]) -> list[int]:
    kept, run = [], 0
    for number, line in enumerate(lines):
        run = run + 1 if line.lstrip().startswith("|") else 0
        if not number or (run <= PASTE_LINES and (not run or len(line) < 300)):
            kept.append(number)
    return kept


class How(StrEnum):
    READ = "read"
    PART = "read part"  # a read of a few lines, which was after something
    FOUND = "found"  # by a search
    WRITTEN = "edited"
    SHOWN = "shown"  # any other output


class Look(NamedTuple):
    how: How
    step: int


def latest_of(looks: Sequence[Look]) -> Look:
    return max(set(looks), key=itemgetter(1, 0))


class Stretch(NamedTuple):
    """Lines that follow each other in a file or in a call's output."""

    source: str  # a path, or "output of" and the call
    line: int  # the number of the first, when it was seen; 0 if unknown
    lines: tuple[str, ...]
    looks: tuple[Look, ...]  # the latest at each line
    since: int  # no line was last seen before this call
    doubted: int = 0  # a later call that may have changed it, in a way that is not known

    @staticmethod
    def seen(source: str, line: int, lines: Sequence[str], how: How, step: int) -> "Stretch":
        return Stretch(source, line, tuple(lines), (Look(how, step),) * len(lines), step)

    @property
    def latest(self) -> Look:
        return latest_of(self.looks)

    def part(self, start: int, stop: int) -> "Stretch":
        line, lines = self.line and self.line + start, self.lines[start:stop]
        return Stretch(self.source, line, lines, self.looks[start:stop], self.since, self.doubted)


class Notes(NamedTuple):
    record: tuple[Unit, ...] = ()
    state: tuple[Unit, ...] = ()
    stretches: tuple[Stretch, ...] = ()
    names: tuple[str, ...] = ()  # the most useful first
    contents: tuple[str, ...] = ()  # the archive's newest chapters
    steps: int = 0  # how many calls have left so far
    hidden: tuple[str, ...] = ()  # the checksums of secrets
