"""What is known of files: stretches of lines, kept up to date by later looks and edits."""

from collections.abc import Iterable, Sequence

from mosaic.notes import shell
from mosaic.notes.changes import Change
from mosaic.notes.deeds import Deed
from mosaic.notes.joints import GAP, lines_of
from mosaic.notes.paths import file_name, same_file
from mosaic.notes.sightings import OUTPUT, sightings, split_at_gaps
from mosaic.notes.units import How, Kind, Look, Stretch
from mosaic.notes.verbs import hints

SURE_OVERLAP = 40  # characters; fewer could be the same in two places
TELLING_LINE = 12  # characters
MOST_DRIFT = 100  # lines


class Files:
    def __init__(self, stretches: Iterable[Stretch]) -> None:
        self._by_source: dict[str, list[Stretch]] = {}
        for stretch in stretches:
            self._by_source.setdefault(stretch.source, []).append(stretch)

    def stretches(self) -> list[Stretch]:
        """By source, and within one by line."""
        groups = self._by_source.values()
        return [s for group in groups for s in sorted(group, key=lambda s: s.line or 10**9)]

    def text_of(self, path: str) -> str:
        groups = map(self._by_source.__getitem__, self._sources(path))
        return "\n".join([line for group in groups for stretch in group for line in stretch.lines])

    def add(self, deed: Deed) -> None:
        if deed.kind is Kind.EDIT:
            for change in deed.changes:
                if deed.ending == "unknown" or (deed.ending == "ok" and change.old == ""):
                    self._doubt(change, deed.step)
                if deed.ending == "ok":
                    self._apply(change, deed.step)
        elif deed.ending not in ("refused", "none"):
            for path in self._outdated_by(deed):
                self._forget(path)
            seen: dict[str, list[Stretch]] = {}
            for stretch in sightings(deed):
                seen.setdefault(stretch.source, []).append(stretch)
            for source, stretches in seen.items():
                self._see(source, stretches)

    def _outdated_by(self, deed: Deed) -> list[str]:
        if deed.kind is not Kind.SHELL:
            action = f"{deed.tool} {deed.arguments.get('command', '')}"
            named = [v for v in deed.arguments.values() if isinstance(v, str) and "." in v]
            return named if not deed.command and hints(action).undoes else []
        paths = [shell.joined(deed.folder, path) for path in shell.written_files(deed.command)]
        if shell.reverts(deed.command):
            paths += {
                s.source for s in self.stretches() if any(h is How.WRITTEN for h, _ in s.looks)
            }
        return paths

    def _see(self, source: str, stretches: list[Stretch]) -> None:
        if source.startswith(OUTPUT):
            self._by_source[source] = stretches
            return
        source = self._spelling(source)
        older, fresh = self._by_source.pop(source, []), []
        for new in stretches:
            older, new = _absorbed(older, new._replace(source=source))
            fresh.append(new)
            if len(new.lines) > 1:  # it may have grown into the next one's place
                older.append(fresh.pop())
        self._by_source[source] = older + fresh

    def _apply(self, change: Change, step: int) -> None:
        source, look = self._spelling(change.path), Look(How.WRITTEN, step)
        new = lines_of(change.new.removesuffix("\n"))
        if change.old is None:
            self._forget(change.path)
        applied = False
        for known in self._sources(change.path) if change.old else ():
            self._by_source[known], found = _edited(self._by_source[known], change, look)
            applied = applied or (found and known == source)
        if not applied and change.new.strip():
            if change.old and not (change.whole_lines or new[0][:1].isspace() or not new[0]):
                new[0] = f"{GAP} {new[0]}"  # it may start inside a line
            written = Stretch.seen(source, int(change.old is None), new, *look)
            self._by_source.setdefault(source, []).extend(split_at_gaps(written))

    def _doubt(self, change: Change, step: int) -> None:
        """The change may have been made, or was made in a place that is not known."""
        quoted = sorted(lines_of(change.old or ""), key=len)
        signs = {quoted[-1], *(line for line in quoted if len(line.strip()) > TELLING_LINE)}
        for source in self._sources(change.path):
            self._by_source[source] = [
                stretch._replace(doubted=step)
                if any(map(_text(stretch).__contains__, signs))
                else stretch
                for stretch in self._by_source[source]
            ]

    def _forget(self, path: str) -> None:
        for source in self._sources(path):
            del self._by_source[source]

    def _spelling(self, path: str) -> str:
        return next((s for s in self._sources(path) if not s.startswith(OUTPUT)), path)

    def _sources(self, path: str) -> list[str]:
        """The file under any spelling, and the output of calls that name it."""
        name = file_name(path)
        named = [source for source in self._by_source if name in source]
        return [s for s in named if s.startswith(OUTPUT) or same_file(s, path)]


def _absorbed(older: list[Stretch], new: Stretch) -> tuple[list[Stretch], Stretch]:
    """A newer look joins the stretches that it agrees with, and outdates those that it does not."""
    rest, telling = [], {line for line in new.lines if len(line) > TELLING_LINE}
    # Code repeats itself, so line numbers that disagree are believed unless an edit moved them.
    edited_at = max([old.latest.step for old in older if old.latest.how is How.WRITTEN], default=0)
    for old in older:
        drift = MOST_DRIFT * (old.since <= edited_at)
        placed = bool(old.line and new.line)
        shares = not telling.isdisjoint(old.lines)
        offset = _offset(old, new.lines, new.line, drift) if shares or placed else None
        if offset is not None:
            new = _joined(old, new, offset)
        elif placed and (len(new.lines) > 2 or new.looks[0].how is How.READ):
            rest += _without(old, new.line - old.line, new.line + len(new.lines) - old.line)
        elif not (shares and new.looks[0].how is How.READ):
            rest.append(old)
    return rest, new


def _offset(old: Stretch, lines: Sequence[str], line: int = 0, drift: int = 0) -> int | None:
    """Where the lines start within the stretch, or before it, if the two agree where they meet."""
    expected = line - old.line if line and old.line else None
    offsets = [n for n, first in enumerate(old.lines) if first == lines[0]]
    offsets += [-n for n, first in enumerate(lines) if n and first == old.lines[0]]
    agreeing = []
    for offset in offsets[:200]:
        shared = old.lines[max(offset, 0) : offset + len(lines)]
        if shared == tuple(lines[max(-offset, 0) :][: len(shared)]):
            size = len("".join(map(str.strip, shared)))
            if offset == expected and size > 2:
                return offset
            if size >= SURE_OVERLAP and (expected is None or abs(offset - expected) < drift):
                agreeing.append(offset)
    return agreeing[0] if len(agreeing) == 1 else None


def _joined(old: Stretch, new: Stretch, offset: int) -> Stretch:
    before, after = old.part(0, max(offset, 0)), old.part(offset + len(new.lines), len(old.lines))
    line = max(new.line - len(before.lines), 1) if new.line else 0
    line = line or (old.line and max(old.line + min(offset, 0), 1))
    lingers = bool(before.lines or after.lines)
    since = min(old.since, new.since) if lingers else new.since
    lines, looks = before.lines + new.lines + after.lines, before.looks + new.looks + after.looks
    return Stretch(new.source, line, lines, looks, since, max(old.doubted * lingers, new.doubted))


def _edited(stretches: list[Stretch], change: Change, look: Look) -> tuple[list[Stretch], bool]:
    """The stretches after the change, and whether any held its place."""
    old = change.old or ""
    if not any(_spelled(old, stretch) in _text(stretch) for stretch in stretches):
        stretches = _extended(stretches, lines_of(old.removesuffix("\n")), look)
    edited, found, below, growth = [], False, 0, 0
    for stretch in stretches:
        text, quoted = _text(stretch), _spelled(old, stretch)
        if quoted not in text:
            edited += _without_ends(stretch, lines_of(old))
        elif change.everywhere or text.count(quoted) == 1:  # else there is no telling which changed
            lines = lines_of(text.replace(quoted, _spelled(change.new, stretch)).removesuffix("\n"))
            first, more = text.count("\n", 0, text.index(quoted)), len(lines) - len(stretch.lines)
            written = (look,) * (change.new.count("\n") + 1)
            looks = stretch.looks[:first] + written + stretch.looks[first + old.count("\n") + 1 :]
            looks = (looks + (look,) * len(lines))[: len(lines)]
            edited += [stretch._replace(lines=tuple(lines), looks=looks)] * any(lines)
            found, below, growth = True, stretch.line, more
    moved = (s._replace(line=max(s.line + growth, 1)) if 0 < below < s.line else s for s in edited)
    return list(moved), found


def _extended(stretches: list[Stretch], old: list[str], look: Look) -> list[Stretch]:
    """An edit that worked shows its old text, which may run past the end of a stretch."""
    for stretch in stretches:
        if not stretch.source.startswith(OUTPUT) and (offset := _offset(stretch, old)) is not None:
            joined = _joined(stretch, Stretch.seen(stretch.source, 0, old, *look), offset)
            rest, joined = _absorbed([s for s in stretches if s is not stretch], joined)
            return [*rest, joined]
    return stretches


def _without_ends(stretch: Stretch, old: list[str]) -> list[Stretch]:
    """Lines at either end that the old text may have run into are no longer known."""
    quoted = {line.strip() for line in old}

    def reach(lines: Iterable[str], edge: str) -> int:
        run = []
        for line in map(str.strip, lines):
            if line not in quoted and not (len(edge) > 8 and edge in line):
                break
            run.append(line)
        return len(run) if any(run) else 0

    start = reach(stretch.lines, old[-1].strip())
    stop = len(stretch.lines) - reach(reversed(stretch.lines), old[0].strip())
    return [part for part in [stretch.part(start, stop)] if any(part.lines)]


def _without(stretch: Stretch, start: int, stop: int) -> list[Stretch]:
    if stop <= 0 or start >= len(stretch.lines):
        return [stretch]
    parts = stretch.part(0, max(start, 0)), stretch.part(stop, len(stretch.lines))
    return [part for part in parts if any(part.lines)]


def _text(stretch: Stretch) -> str:
    return "\n".join(stretch.lines) + "\n"


def _spelled(text: str, stretch: Stretch) -> str:
    """Edit tools match a file's line ends for the model."""
    return (
        text.replace("\n", "\r\n") if stretch.lines[0][-1:] == "\r" and "\r" not in text else text
    )
