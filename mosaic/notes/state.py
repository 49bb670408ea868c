"""Where the work stands: tasks, the plan, loaded instructions, running jobs and files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from mosaic.notes import shell
from mosaic.notes.deeds import Deed
from mosaic.notes.jobs import may_still_run, tells_of_an_end
from mosaic.notes.joints import GAP, clipped
from mosaic.notes.outcomes import complains, is_routine
from mosaic.notes.paths import shared_roots
from mosaic.notes.todos import keeps_tasks, tasks_after, tasks_beside
from mosaic.notes.units import CUT, OWN, Kind, Unit, data, own
from mosaic.notes.verbs import hints

LEAST_PLAN = LEAST_LOADED = 80  # characters
REPLY_CHARS, MERE_RECEIPT = 1000, 40
MOST_JOBS = 8

_GUIDE = re.compile(r"(?i)(?:AGENTS|CLAUDE|GEMINI|SKILL|CONTRIBUTING|copilot-instructions)\.md$")
_LOADS = re.compile(r"(?i)skill|playbook|guide|instruction|runbook|rule|polic")
_STEPS = re.compile(r"^\s*(?:[-*]|\d+\.|#+) \w", re.MULTILINE)
_LISTED = re.compile(r"(.+?)(?: \(#(\d+)\))?")
_UNDER = re.compile(r"\s*(?:under (.+?): |\(by (.*?)\) ?)?(.*)")


class State:
    def __init__(self, units: Iterable[Unit]) -> None:
        self._units: dict[tuple[Kind, str], Unit] = {}
        self.changed: dict[str, int] = {}  # each file, and the call that last changed it
        self.read: dict[str, int] = {}
        self._editors: dict[str, None] = {}
        for unit in units:
            if unit.kind in (Kind.FILES_CHANGED, Kind.FILES_READ):
                self._read_list(unit)
            else:
                self._put(unit)

    def add(self, deed: Deed) -> bool:
        """True if the state now tells all that the call did."""
        self._note_jobs(deed)
        if deed.ending in ("failed", "refused", "none"):
            return False
        if tasks := tasks_beside(deed):
            self._put(Unit(Kind.TASKS, "", tuple(tasks), deed.step))
        if deed.kind is Kind.EDIT and deed.ending == "ok":
            self._editors[deed.tool] = None
            self._touch(self.changed, [change.path for change in deed.changes], deed.step)
        elif deed.kind is Kind.SHELL and deed.ending == "ok":
            paths = [shell.joined(deed.folder, p) for p in shell.written_files(deed.command)]
            paths = [] if paths and complains(deed.output, deed.command) else paths
            self._editors.update({deed.tool: None} if paths else {})
            self._touch(self.changed, paths, deed.step)
        elif deed.kind is Kind.READ:
            self._touch(self.read, [deed.path], 0)
        return not (deed.command and deed.kind is not Kind.READ) and self._note_work(deed)

    def load(self, text: str) -> None:
        """Instructions that a client put in the user's role."""
        self._put(Unit(Kind.LOADED, clipped(text, 60), tuple(data(text)[1:])))

    def end_jobs(self, text: str) -> None:
        for kind, job in list(self._units):
            if kind is Kind.RUNNING and re.search(rf"(?<![\w-]){re.escape(job)}(?![\w-])", text):
                del self._units[kind, job]

    def units(self, list_chars: int) -> list[Unit]:
        """The most needed first."""
        by_kind = defaultdict[Kind, list[Unit]](list)
        for unit in self._units.values():
            by_kind[unit.kind].append(unit)
        unchanged = {path: 0 for path in self.read if path not in self.changed}
        tools = f"(by {', '.join(self._editors)})"
        return [
            *by_kind[Kind.TASKS],
            *by_kind[Kind.RUNNING][-MOST_JOBS:],
            *_file_list(Kind.FILES_CHANGED, tools, self.changed, list_chars),
            *by_kind[Kind.PLAN],
            *_file_list(Kind.FILES_READ, "", unchanged, list_chars),
            *by_kind[Kind.LOADED][::-1],
        ]

    def _note_work(self, deed: Deed) -> bool:
        arguments, plan = deed.arguments, str(deed.arguments.get("plan", ""))
        if deed.kind is Kind.EDIT:
            return False
        keeper = "" if keeps_tasks(deed.tool) else f"(by {deed.tool})"
        before = self._units.get((Kind.TASKS, keeper))
        tasks = tasks_after(deed, before.body if before else ())
        is_plan = len(plan) >= LEAST_PLAN and isinstance(arguments["plan"], str)
        is_receipt = not keeper and is_routine(deed.output)  # as in "updated: 0 failed"
        if (tasks or is_plan) and not is_receipt and complains(deed.output, deed.spelled):
            return False
        if tasks:
            self._put(Unit(Kind.TASKS, keeper, tuple(tasks), deed.step))
            return not keeper or len(deed.output) < MERE_RECEIPT
        if is_plan:
            reply, echo, _ = deed.output.partition(plan[:LEAST_PLAN])  # some clients repeat it
            answer = (
                Unit(Kind.PLAN, "", (*data(reply), *[CUT] * bool(echo))).within(REPLY_CHARS).body
            )
            self._put(Unit(Kind.PLAN, deed.tool, (*answer, *own(plan)), deed.step))
            return True
        if _is_loaded(deed):
            self._put(
                Unit(Kind.LOADED, deed.path or deed.label, tuple(data(deed.output)), deed.step)
            )
            return deed.kind is not Kind.READ
        return False

    def _note_jobs(self, deed: Deed) -> None:
        """A job has ended once a call about it, or a result that names it, does not say it runs."""
        if deed.job and (Kind.RUNNING, deed.job) not in self._units:
            self._put(Unit(Kind.RUNNING, f"{deed.job} {clipped(deed.label, 100)}", (), deed.step))
        elif any(kind is Kind.RUNNING for kind, _ in self._units) and not may_still_run(
            deed.ending, deed.output
        ):
            asks_after = not deed.command or deed.command.startswith(("kill", "wait"))
            values = [str(value) for value in deed.arguments.values()] if asks_after else []
            told = deed.output[:300] if tells_of_an_end(deed.output) else ""
            self.end_jobs(" ".join([told, *(value for value in values if len(value) < 60)]))

    def _put(self, unit: Unit) -> None:
        names = {Kind.RUNNING: unit.head.partition(" ")[0], Kind.PLAN: ""}
        name = names.get(unit.kind, unit.head)
        self._units.pop((unit.kind, name), None)
        self._units[unit.kind, name] = unit

    def _touch(self, files: dict[str, int], paths: list[str], step: int) -> None:
        for path in paths:
            if path.isprintable() and ", " not in path:
                files.pop(path, None)
                files[path] = step

    def _read_list(self, unit: Unit) -> None:
        files = self.changed if unit.kind is Kind.FILES_CHANGED else self.read
        for found in filter(None, map(_UNDER.fullmatch, unit.lines)):
            self._editors.update(dict.fromkeys(found[2].split(", ") if found[2] else ()))
            for item in filter(None, map(_LISTED.fullmatch, found[3].split(", "))):
                if item[1] != GAP:
                    files[(found[1] or "") + item[1]] = int(item[2] or 0)
        self.changed = dict(sorted(self.changed.items(), key=lambda item: item[1]))


def _is_loaded(deed: Deed) -> bool:
    """Prose with steps or rules, asked for by a name alone."""
    if len(deed.output) < LEAST_LOADED or deed.trimmed:
        return False
    if deed.path:
        return bool(_GUIDE.search(deed.path)) and "\n" in deed.output
    values = list(deed.arguments.values())
    by_name = len(values) == 1 and bool(re.fullmatch(r"[\w:-]{2,60}", str(values[0])))
    is_prose = len(_STEPS.findall(deed.output[:3000])) >= 3 and deed.kind is Kind.CALL
    return not hints(deed.tool).acts and (bool(_LOADS.search(deed.tool)) or (by_name and is_prose))


def _file_list(kind: Kind, head: str, files: dict[str, int], chars: int) -> Iterator[Unit]:
    """The latest files that fit. Those deep in one tree share its path."""
    roots = shared_roots(files)
    lines: dict[str, list[str]] = {}
    for path in reversed(files):
        item = path.removeprefix(roots[path]) + (f" (#{files[path]})" if files[path] else "")
        chars -= len(item) + 2 + (roots[path] not in lines) * len(roots[path])
        lines.setdefault(roots[path] if chars >= 0 else "", []).insert(
            0, item if chars >= 0 else GAP
        )
        if chars < 0:
            break
    if lines:
        relative = ", ".join(lines.pop("", ()))
        body = [f"{OWN}under {root}: {', '.join(items)}" for root, items in reversed(lines.items())]
        yield Unit(kind, f"{head} {relative}".strip(), tuple(body))
