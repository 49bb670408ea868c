"""Choose the lines and names of a ledger that the next steps are most likely to need."""

import re
from collections import Counter as Tally
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mosaic.details import names, template
from mosaic.ledger import INPUT, Record
from mosaic.shapes import View
from mosaic.tokens import Counter

NAMES_SHARE = 0.56  # the most that names may claim before lines do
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
    routine: bool  # ranks after the rest, as one of many that differ only in their numbers does


def focus_of(views: list[View]) -> Focus:
    """The names that the user and the assistant wrote lately, weighted by how lately."""
    focus: Focus = {}
    spoken = [seen for seen in views[-60:] if seen.role != "tool"]
    for age, seen in enumerate(reversed(spoken[-24:])):
        arguments = " ".join(call.arguments for call in seen.calls)
        arguments = arguments.replace("\\n", " ").replace("\\t", " ")
        for name in _with_members(names(f"{seen.text}\n{seen.reasoning}\n{arguments}")):
            focus[name] = focus.get(name, 0) + FOCUS_DECAY**age
    return focus


def _with_members(found: tuple[str, ...]) -> set[str]:
    """Talk of `store.save` is also talk of `save`."""
    return {*found, *(name.rpartition(".")[2] for name in found if "/" not in name)}


def _heat(found: tuple[str, ...], focus: Focus) -> float:
    if not (focus and found):
        return 0
    return max([focus.get(name, 0.0) for name in _with_members(found)], default=0.0)


class Ranking:
    """The lines and names of some records, best first."""

    def __init__(self, records: Iterable[Record], focus: Focus) -> None:
        self._records = list(records)
        self._lines, self._routine_lines = _best_first(_lines(self._records, focus))
        self._names, self._routine_names = _best_first(_names(self._records))

    @property
    def notable_tokens(self) -> int:
        """Roughly the size of all that is not routine."""
        return sum([len(candidate.text) + 3 for candidate in self._lines + self._names]) // 3

    def select(self, max_tokens: int, count: Counter, visible: Iterable[str]) -> list[Record]:
        """The records cut down to about `max_tokens`, less the names in the `visible` texts."""
        records, shown = self._records, {name for text in visible for name in names(text)}
        chosen: dict[int, set[tuple[str, str]]] = {}
        spent = 0

        def take(candidates: list[Candidate], limit: float) -> None:
            nonlocal spent
            misses = 0
            for _, index, field, text, _ in candidates:
                key = text[2:] if field == "lines" else text
                if key in shown:
                    continue
                if misses > 5 or spent + 2 > limit:
                    return
                label = "" if index in chosen else records[index].label
                cost = count(label) + 6 if label else 0
                if field != "label":
                    cost += count(text + ("\n" if field == "lines" else " "))
                if spent + cost <= limit:
                    spent += cost
                    shown.update([key], names(text), names(label))
                    chosen.setdefault(index, set()).add((field, text))
                else:
                    misses += 1

        for_names = sum([len(name.text) for name in self._names if name.text not in shown]) / 3
        take(self._lines, max_tokens - min(for_names, max_tokens * NAMES_SHARE))
        take(self._names, max_tokens)
        take(self._lines, max_tokens - min(5 * len(self._routine_names), max_tokens // 10))
        take(self._routine_lines, (spent + max_tokens) / 2)
        take(self._routine_names, max_tokens)
        take(self._routine_lines, max_tokens)
        return [_part(records[index], chosen[index]) for index in sorted(chosen)]


def _best_first(candidates: Iterator[Candidate]) -> tuple[list[Candidate], list[Candidate]]:
    ranked = sorted(candidates, reverse=True)
    return [c for c in ranked if not c.routine], [c for c in ranked if c.routine]


def _part(record: Record, chosen: set[tuple[str, str]]) -> Record:
    kept = {
        field: {text: None for text in getattr(record, field) if (field, text) in chosen}
        for field in ("lines", "used", "seen")
    }
    return Record(record.subject, record.tools, **kept)


def _lines(records: list[Record], focus: Focus) -> Iterator[Candidate]:
    forms = {line: template(line) for record in records for line in record.lines}
    alike = Tally(forms.values())
    named = {line: names(line) for line in forms}
    uses = Tally(name for found in named.values() for name in found)
    labels = Tally(template(record.label) for record in records)
    for index, record in enumerate(records):
        base = (1 + 1.2 * _heat(names(record.label), focus)) / (len(records) - index) ** 0.25
        routine = labels[template(record.label)] > FEW_ALIKE
        if record.tools or not (routine or record.label.startswith("(")):
            yield Candidate(base / 3, index, "label", record.label, routine)  # that it was called
        templates, ranked = [forms[line] for line in record.lines], Tally[str]()
        base *= (FILE_WEIGHT if record.tools else 1) / (len(set(templates)) + 4) ** 0.4
        written = INPUT_WEIGHT * (1 if " " in record.label else PLAN_WEIGHT)
        nearby = 0.0
        for line, form in zip(record.lines, templates, strict=True):
            ranked[form] += 1
            if ranked[form] > MOST_ALIKE:
                continue
            # Code is edited in blocks, so a name in focus also lifts the lines after it.
            nearby = max(min(_heat(named[line], focus), 1.5), nearby * FOCUS_DECAY)
            worth = base * (1 + 3 * nearby) / alike[form] / len(line) ** 0.3
            # A line saves the room that its names would take in a list.
            worth *= 1 + 0.7 * sum([len(name) / uses[name] for name in named[line]]) / len(line)
            if line.startswith(INPUT):
                worth *= written
            elif not record.tools and _TROUBLE.search(line):
                worth *= 1.5
            if len(line) < SHORT_LINE and line.isascii() and not _DIGIT.search(line):
                worth /= 8
            yield Candidate(worth, index, "lines", line, alike[form] > FEW_ALIKE)


def _names(records: list[Record]) -> Iterator[Candidate]:
    forms = {name: template(name) for record in records for name in (*record.used, *record.seen)}
    alike = Tally(forms.values())
    for index, record in enumerate(records):
        recency = (len(records) - index) ** -0.3
        for field, found, weight in ("used", record.used, 6), ("seen", record.seen, 1):
            for name in found:
                others = alike[forms[name]]
                worth = recency * weight / others / (len(name) + 4) / (1 + ("/" in name))
                yield Candidate(
                    worth, index, field, name, others > FEW_ALIKE or _is_long_path(name)
                )


def _is_long_path(name: str) -> bool:
    """A deep path, or a folder's. Its parts are names of their own, and cost far less."""
    return "/" in name and (name.count("/") > 3 or "." not in name)
