"""The second section of the notes: exact lines and names, under the call that they belong to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from mosaic.details import is_brief, lines, names, one_line, parse_json, value_lines
from mosaic.shapes import Call, View
from mosaic.stubs import stub_body

INPUT, OUTPUT = "+ ", "| "
LABEL, _USED, _SEEN = "* ", "names used: ", "names seen: "
_SPOKEN = "(named in the conversation)"
_SUBJECT_CHARS = 300
_PLAN_LINES = 200
_FILE_LABEL = re.compile(r"(.*) \(by ([^()]*)\)")
_DIRECTORIES = re.compile(r"^/(?:[^/\s]+/){3,}(?=[^/\s]+$)")

Ordered = dict[str, None]  # a set that keeps its order


@dataclass
class Record:
    """What is known of one call, or of all the calls on one file."""

    subject: str
    tools: Ordered = field(default_factory=dict)  # for a file
    lines: Ordered = field(default_factory=dict)  # each starts with INPUT or OUTPUT
    used: Ordered = field(default_factory=dict)  # names that the assistant wrote
    seen: Ordered = field(default_factory=dict)  # names that a tool returned

    @property
    def label(self) -> str:
        return f"{self.subject} (by {', '.join(self.tools)})" if self.tools else self.subject

    def render(self) -> list[str]:
        listed = [(_USED, self.used), (_SEEN, self.seen)]
        return [LABEL + self.label, *self.lines, *(p + " ".join(n) for p, n in listed if n)]


class Ledger:
    """Records, oldest first. Touching one makes it the newest."""

    def __init__(self, text: str = "") -> None:
        self.records: dict[str, Record] = {}
        record = Record("")
        for line in text.split("\n"):
            if line.startswith(LABEL):
                file = _FILE_LABEL.fullmatch(label := line.removeprefix(LABEL))
                record = self._touch(file[1] if file else label)
                record.tools = dict.fromkeys(file[2].split(", ")) if file else {}
            elif line.startswith(_USED):
                record.used = dict.fromkeys(line.removeprefix(_USED).split())
            elif line.startswith(_SEEN):
                record.seen = dict.fromkeys(line.removeprefix(_SEEN).split())
            elif line.startswith((INPUT, OUTPUT)):
                record.lines[line] = None
        # The notes do not list a name that a line shows, but the name must outlive the line.
        for record in self.records.values():
            for kind, listed in (INPUT, record.used), (OUTPUT, record.seen):
                _append(listed, (n for x in record.lines if x.startswith(kind) for n in names(x)))

    def add(self, views: Iterable[View]) -> None:
        waiting: list[tuple[str, str, bool]] = []  # a list, since call ids are sometimes reused
        for seen in views:
            if spoken := names(f"{seen.text}\n{seen.reasoning}"):
                _append(self._touch(_SPOKEN).used, spoken)
            if seen.calls:
                calls = [(call.id, *self._add_call(call)) for call in seen.calls]
                waiting = waiting + calls if seen.item else calls
            for result in seen.results:
                at = next((n for n, call in enumerate(waiting) if call[0] == result.id), 0)
                _, subject, whole = waiting.pop(at) if waiting else ("", "(unknown tool)", False)
                self.add_output(subject, stub_body(result), replace=whole)

    def add_output(self, subject: str, text: str, *, replace: bool = False) -> None:
        record, found = self._touch(subject), lines(text)
        # A second read of the same thing outdates the first, unless it is only a short notice.
        if replace and 2 * len(found) >= sum(line.startswith(OUTPUT) for line in record.lines):
            record.lines = {line: None for line in record.lines if line.startswith(INPUT)}
        _append(record.lines, (OUTPUT + line for line in found if not line.startswith(_SEEN)))
        _append(record.seen, (name for line in found for name in names(OUTPUT + line)))

    def _add_call(self, call: Call) -> tuple[str, bool]:
        """Record a call. Returns its subject, and whether that says all that the call asked."""
        arguments = parse_json(call.arguments)
        if not isinstance(arguments, dict):
            arguments = {"input": call.arguments}
        arguments = {key: _joined(value) for key, value in arguments.items()}
        brief = {key: str(value) for key, value in arguments.items() if is_brief(value)}
        if file := _file_key(brief):
            record, named = self._touch(brief[file]), {file}
            record.tools[one_line(call.name)] = None
        else:
            record, named = self._touch(_call_subject(call.name, brief)), set(brief)
        for key, value in arguments.items():
            found = value_lines(value, key)
            _append(record.used, names("\n".join(found)))
            if file and key.startswith("old"):  # what an edit replaces is no longer in the file
                for line in found:
                    record.lines.pop(INPUT + line, None)
                    record.lines.pop(OUTPUT + line, None)
            elif key not in named and not brief.get(key, "").isdecimal():
                if isinstance(value, list) and len(record.lines) < _PLAN_LINES:
                    # A plan or a list of tasks restates its items.
                    restated = {INPUT + _first_field(line) for line in found}
                    record.lines = {
                        x: None for x in record.lines if _first_field(x) not in restated
                    }
                _append(record.lines, (INPUT + line for line in found))
        return record.subject, named == arguments.keys()

    def _touch(self, subject: str) -> Record:
        subject = one_line(subject)[:_SUBJECT_CHARS].strip()
        record = self.records[subject] = self.records.pop(subject, Record(subject))
        return record


def _joined(value: object) -> object:
    """A list of words, such as a command and its arguments, as one text."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return " ".join(value)
    return value


def _file_key(brief: dict[str, str]) -> str | None:
    """The argument that names the file that a call reads or writes. A search has none."""
    if brief.keys() & {"pattern", "query"}:
        return None
    return next((key for key in brief if key.lower().endswith(("path", "file", "filename"))), None)


def _call_subject(name: str, brief: dict[str, str]) -> str:
    shown = {key: value for key, value in brief.items() if key != "description"}
    if len(shown) == 1:
        return " ".join([name, *shown.values()])
    return " ".join([name, *(f"{k}={_DIRECTORIES.sub('…/', v)}" for k, v in shown.items())])


def _first_field(line: str) -> str:
    return line.partition(", ")[0]


def _append(ordered: Ordered, items: Iterable[str]) -> None:
    for item in items:
        ordered.pop(item, None)
        ordered[item] = None
