"""What is known of files and output: stretches of lines, kept up to date by the edits that follow."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from mosaic.notes import shell
from mosaic.notes.changes import Change
from mosaic.notes.deeds import Deed
from mosaic.notes.joints import GAP, clipped, lines_of, pieces
from mosaic.notes.units import How, Kind, Stretch

OUTPUT = "output of "
LONGEST_LINE = 1500
FEW_LINES = 130  # a read of no more than this, from the middle of a file, was after something
MOST_LINES = 4000  # of one output

_GUTTER = re.compile(
    r"(?:([\w./\\@~:+\[\]-]*?\w\.\w{1,8})[:-])? {0,8}(\d{1,7})(→|\t|\. |\| ?|[:-]|\.?$)"
)
_TABLE = re.compile(r"(?i)\.[ct]sv$")
_ELIDED = re.compile(rf"(?:\[{GAP}.*\]|{GAP}|--)$|.{{0,200}}{GAP}\d+ \w+ truncated{GAP}")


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
            for change in deed.changes if deed.ending == "ok" else ():
                self._apply(change, deed.step)
        elif deed.ending not in ("refused", "none"):
            for path in shell.written_files(deed.command) if deed.kind is Kind.SHELL else ():
                self._forget(shell.joined(deed.folder, path))
            self._see(list(_stretches(deed)))

    def _see(self, seen: list[Stretch]) -> None:
        """What was just seen outdates what was known of the same lines."""
        fresh: dict[str, list[Stretch]] = {}
        for stretch in seen:
            source = stretch.source
            if not source.startswith(OUTPUT):
                source = next(iter(self._sources(source, outputs=False)), source)
            fresh.setdefault(source, []).append(stretch._replace(source=source))
        for source, stretches in fresh.items():
            known = self._by_source.pop(source, [])
            if source.startswith(OUTPUT):
                known = []
            for new in stretches:
                if len(new.lines) > 2:
                    known = [part for old in known for part in _outside(old, new)]
                elif any(new.lines[0] in old.lines for old in known):
                    continue
                known.append(new)
            self._by_source[source] = known

    def _apply(self, change: Change, step: int) -> None:
        path, old, new = change.path, change.old, tuple(lines_of(change.new.removesuffix("\n")))
        if old is None:
            self._forget(path)
        applied, sources = False, self._sources(path)
        for source in sources if old else ():
            updated, below, growth = [], 0, 0
            for stretch in self._by_source[source]:
                edited = _edited(stretch, change, step)
                if edited is None:
                    updated += _without(stretch, _overlap(stretch.lines, lines_of(old or "")))
                    continue
                updated += edited
                applied = applied or not source.startswith(OUTPUT)
                below, growth = (
                    stretch.line,
                    sum([len(s.lines) for s in edited]) - len(stretch.lines),
                )
            self._by_source[source] = [
                s._replace(line=max(s.line + growth, 1)) if 0 < below < s.line else s
                for s in updated
            ]
        if not applied and any(new) and (old is None or len(new) > 1 or len(new[0]) >= 20):
            source = next((s for s in sources if not s.startswith(OUTPUT)), path)
            written = Stretch(source, How.WRITTEN, step, int(old is None), new)
            self._by_source.setdefault(source, []).extend(_split_at_gaps(written))

    def _forget(self, path: str) -> None:
        for source in self._sources(path):
            del self._by_source[source]

    def _sources(self, path: str, *, outputs: bool = True) -> list[str]:
        """The file under any spelling, and the output of calls that name it."""
        name = file_name(path)
        return [
            source
            for source in self._by_source
            if name in source
            and (outputs if source.startswith(OUTPUT) else same_file(source, path))
        ]


def file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def same_file(one: str, other: str) -> bool:
    short, long = sorted(
        ("/" + p.replace("\\", "/").removeprefix("./") for p in (one, other)), key=len
    )
    # A relative path may be spelled out in full, but two relative ones are two files.
    return short == long or (long.endswith(short) and (long[1:2] in "/~" or long[2:3] == ":"))


def _stretches(deed: Deed) -> Iterator[Stretch]:
    lines = lines_of(deed.output.rstrip("\n"))[:MOST_LINES]
    path = deed.path
    if deed.command and not path and len(named := shell.named_files(deed.command)) == 1:
        path = shell.joined(deed.folder, named[0]) if deed.kind is Kind.LOOKUP else ""
    label = OUTPUT + clipped(deed.label, 160)
    may_number = shell.numbers_lines(deed.command) if deed.command else not _TABLE.search(path)
    runs = _numbered(lines, deed) if may_number and deed.kind in (Kind.READ, Kind.LOOKUP) else []
    for named_path, line, run in runs:
        source = shell.joined(deed.folder, named_path) if named_path else path or label
        few = deed.kind is not Kind.READ or (line > 1 and len(lines) <= FEW_LINES)
        how = How.SOUGHT if few else How.READ
        yield from _split_at_gaps(Stretch(source, how, deed.step, line, tuple(run)))
    if runs or (deed.kind is not Kind.READ and len(deed.output) < 300):
        return
    if deed.kind is Kind.READ:
        offset = str(deed.arguments.get("offset") or deed.arguments.get("start_line") or 1)
        line = shell.viewed(deed.command)[1] or (int(offset) if offset.isdecimal() else 0)
        how = How.SOUGHT if line > 1 and len(lines) <= FEW_LINES else How.READ
        yield from _split_at_gaps(Stretch(deed.path, how, deed.step, line, tuple(lines)))
    else:
        how = How.SOUGHT if deed.kind is Kind.LOOKUP and deed.command else How.SHOWN
        yield from _split_at_gaps(Stretch(label, how, deed.step, 0, tuple(lines)))


def _numbered(lines: list[str], deed: Deed) -> list[tuple[str, int, list[str]]]:
    """Runs of lines whose numbers follow each other, without those numbers."""
    runs: list[tuple[str, int, list[str]]] = []
    expected, gutters = ("", -1), set()
    for line in lines:
        if (found := _GUTTER.match(line, 0, 300)) is None:
            continue
        path, number = found[1] or "", int(found[2])
        if (path, number) != expected:
            runs.append((path, number, []))
        runs[-1][2].append(line[found.end() :])
        expected = path, number + 1
        gutters.add(found[3])
    numbered = sum([len(run) for *_, run in runs])
    if deed.kind is Kind.READ:  # a file may start its own lines with numbers
        whole = numbered >= len(lines) * (1 if ". " in gutters else 0.8) - 3 * ("→" in gutters)
        fits = whole and len(runs) <= 1 + numbered // 8 and not any(path for path, *_ in runs)
    else:
        fits = numbered >= 0.6 * len(lines) and ". " not in gutters and bool(runs)
        fits = fits and bool(deed.path or deed.command or runs[0][0])
    return runs if runs and fits else []


def _split_at_gaps(stretch: Stretch) -> Iterator[Stretch]:
    """A stretch ends where its source left something out, and at a line too long to keep."""
    lines = stretch.lines
    breaks = [
        n for n, x in enumerate(lines) if len(x) > LONGEST_LINE or (GAP in x and _ELIDED.match(x))
    ]
    for before, stop in pairwise([-1, *breaks, len(lines)]):
        if any(part := lines[before + 1 : stop]):
            yield stretch._replace(line=stretch.line if before < 0 else 0, lines=part)
        if stop < len(lines) and len(lines[stop]) > LONGEST_LINE:
            for piece in pieces(lines[stop][:40_000], 400):
                yield stretch._replace(line=0, lines=(f"{GAP} {piece} {GAP}",))


def _edited(stretch: Stretch, change: Change, step: int) -> list[Stretch] | None:
    """The stretch after the change, if it holds all the old text."""
    text, old, new = "\n".join(stretch.lines) + "\n", change.old or "", change.new
    if "\r" in text and "\r" not in old:
        old, new = old.replace("\n", "\r\n"), new.replace("\n", "\r\n")
    if old not in text:
        return None
    if text.count(old) > 1 and not change.everywhere:
        return []  # there is no telling which one changed
    lines = tuple(lines_of(text.replace(old, new).removesuffix("\n")))
    return [stretch._replace(lines=lines)] if any(lines) else []


def _overlap(lines: tuple[str, ...], old: list[str]) -> range:
    """The lines at an end of a stretch that an edit's old text runs into."""
    first, last = old[0].strip(), old[-1].strip()
    bare, quoted = [line.strip() for line in lines], [line.strip() for line in old]
    for offset in range(1 - len(old), len(lines)):
        start, stop = max(offset, 0), min(offset + len(old), len(lines))
        if (0 <= offset <= len(lines) - len(old) and bare[offset] != first) or not (
            bare[start] == quoted[start - offset]
            or (start == offset and bare[start].endswith(first))
        ):
            continue
        pairs = zip(bare[start + 1 : stop], quoted[start - offset + 1 :], strict=False)
        if any(bare[start:stop]) and all(
            a == b or (b is last and a.startswith(b)) for a, b in pairs
        ):
            return range(start, stop)
    return range(0)


def _outside(old: Stretch, new: Stretch) -> list[Stretch]:
    """What a newer look at a file leaves of an older stretch: by its text, or else by its place."""
    if not set(old.lines).isdisjoint(line for line in new.lines if len(line) > 12):
        if overlap := _overlap(old.lines, list(new.lines)):
            return _without(old, overlap) if len(overlap) > 2 else [old]
        if not old.line or not new.line:
            return [] if new.how is How.READ else [old]
    if not (old.line and new.line):
        return [old]
    return _without(old, range(max(new.line - old.line, 0), new.line + len(new.lines) - old.line))


def _without(stretch: Stretch, gone: range) -> list[Stretch]:
    if not gone or gone.start >= len(stretch.lines):
        return [stretch]
    before, after = stretch.lines[: gone.start], stretch.lines[gone.stop :]
    line = stretch.line and stretch.line + gone.stop
    parts = stretch._replace(lines=before), stretch._replace(line=line, lines=after)
    return [part for part in parts if any(part.lines)]
