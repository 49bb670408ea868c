"""Choose the lines and names of a ledger that the next steps are most likely to need."""

import re
from collections import Counter as Tally
from collections.abc import Iterator
from typing import NamedTuple

from mosaic.details import names, template
from mosaic.ledger import INPUT, Record
from mosaic.shapes import View
from mosaic.tokens import Counter

NAMES_SHARE = 0.62  # the most that names may claim before lines do
FOCUS_DECAY = 0.85  # per message, and per line after a name in focus
INPUT_WEIGHT = 5  # the assistant comes back to what it wrote more than to what it read
FILE_WEIGHT = 2
PLAN_WEIGHT = 6  # for the input of a tool that has no subject, such as a list of tasks
MOST_ALIKE = 40  # lines of one template that are worth ranking
FEW_ALIKE = 8
SHORT_LINE = 26

_TROUBLE = re.compile(r"error|fail|exception|fatal|denied|warn", re.IGNORECASE)
_DIGIT = re.compile(r"\d")

Focus = dict[str, float]


class Candidate(NamedTuple):
    worth: float
    record: int
    field: str  # the record's field that holds it
    text: str
    routine: bool = False


def focus_of(views: list[View]) -> Focus:
    """The names that the user and the assistant wrote lately, weighted by how lately."""
    focus: Focus = {}
    spoken = [seen for seen in views[-60:] if seen.role != "tool"]
    for age, seen in enumerate(reversed(spoken[-24:])):
        arguments = " ".join(call.arguments for call in seen.calls)
        arguments = arguments.replace("\\n", " ").replace("\\t", " ")
        for name in _with_members(f"{seen.text}\n{seen.reasoning}\n{arguments}"):
            focus[name] = focus.get(name, 0) + FOCUS_DECAY**age
    return focus


def _with_members(text: str) -> set[str]:
    """Talk of `store.save` is also talk of `save`."""
    found = names(text)
    return {*found, *(name.rpartition(".")[2] for name in found if "/" not in name)}


def _heat(text: str, focus: Focus) -> float:
    if not focus:
        return 0
    return max([focus.get(name, 0.0) for name in _with_members(text)], default=0.0)


def select(
    records: list[Record], max_tokens: int, count: Counter, focus: Focus, visible: str = ""
) -> list[Record]:
    """The records cut down to about `max_tokens`, leaving out the names that are `visible`."""
    shown = set(names(visible))
    chosen: dict[int, set[tuple[str, str]]] = {}
    spent = 0

    def take(candidates: list[Candidate], limit: float) -> None:
        nonlocal spent
        misses = 0
        for _, index, field, text, _ in candidates:
            key = text[2:] if field == "lines" else text
            if key in shown:
                continue
            cost = count(text + ("\n" if field == "lines" else " ")) if field != "label" else 0
            if index not in chosen:
                cost += count(records[index].label) + 6
            if spent + cost <= limit:
                spent += cost
                shown.update(
                    [key], names(text if index in chosen else f"{text} {records[index].label}")
                )
                chosen.setdefault(index, set()).add((field, text))
            elif (misses := misses + 1) > 8:
                return

    lines = sorted(_lines(records, focus), reverse=True)
    listed = sorted(_names(records, shown), reverse=True)
    wanted = sum(len(name.text) for name in listed if not name.routine) / 3
    take(lines, max_tokens - min(wanted, max_tokens * NAMES_SHARE))
    take([name for name in listed if not name.routine], max_tokens)
    take(lines, max_tokens - min(max_tokens // 10, 5 * len(listed)))
    take(listed, max_tokens)
    take(lines, max_tokens)
    return [_part(records[index], chosen[index]) for index in sorted(chosen)]


def _part(record: Record, chosen: set[tuple[str, str]]) -> Record:
    kept = {
        field: {text: None for text in getattr(record, field) if (field, text) in chosen}
        for field in ("lines", "used", "seen")
    }
    return Record(record.subject, record.tools, **kept)


def _lines(records: list[Record], focus: Focus) -> Iterator[Candidate]:
    for index, record in enumerate(records):
        base = (1 + 1.2 * _heat(record.label, focus)) / (len(records) - index) ** 0.5
        yield Candidate(base / 3, index, "label", record.label)
        templates = [template(line) for line in record.lines]
        alike, ranked = Tally(templates), Tally[str]()
        base *= (FILE_WEIGHT if record.tools else 1) / (len(alike) + 4) ** 0.3
        written = INPUT_WEIGHT * (1 if " " in record.label else PLAN_WEIGHT)
        nearby = 0.0
        for line, form in zip(record.lines, templates, strict=True):
            ranked[form] += 1
            if ranked[form] > MOST_ALIKE:
                continue
            # Code is edited in blocks, so a name in focus also lifts the lines after it.
            nearby = max(min(_heat(line, focus), 1.5), nearby * FOCUS_DECAY)
            worth = base * (1 + 3 * nearby) / alike[form] / len(line) ** 0.3
            if line.startswith(INPUT):
                worth *= written
            elif not record.tools and _TROUBLE.search(line):
                worth *= 1.5
            if len(line) < SHORT_LINE and line.isascii() and not _DIGIT.search(line):
                worth /= 8
            yield Candidate(worth, index, "lines", line)


def _names(records: list[Record], shown: set[str]) -> Iterator[Candidate]:
    for index, record in enumerate(records):
        recency = (len(records) - index) ** -0.3
        for field, found, weight in ("used", record.used, 6), ("seen", record.seen, 1):
            forms = {name: template(name) for name in found if name not in shown}
            alike = Tally(forms.values())
            for name, form in forms.items():
                worth = recency * weight / alike[form] / (len(name) + 4) / (1 + ("/" in name))
                yield Candidate(worth, index, field, name, alike[form] > FEW_ALIKE)
