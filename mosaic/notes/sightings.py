"""The stretches of files and output that one call shows."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from mosaic.notes import shell
from mosaic.notes.deeds import Deed
from mosaic.notes.joints import GAP, clipped, lines_of, pieces
from mosaic.notes.units import How, Kind, Stretch

OUTPUT = "output of "
LONGEST_LINE, LONG_LINE_PIECE = 1500, 400
FEW_LINES = 130  # a read of no more than this, from the middle of a file, was after something
MOST_LINES, MOST_CHARS = 4000, 400_000  # of one output
SHORT_OUTPUT = 240  # the record quotes it whole

_GUTTER = re.compile(
    r"(?:([\w./\\@~:+\[\]-]*?\w\.\w{1,8})[:-])? {0,8}(\d{1,7})(→|\t|\. |\| ?|[:-]|\.?$)"
)
_PLACE = re.compile(r"[\[\]'\d, :-]+")
_NO_PLACE = re.compile(r"(?i)limit|max|timeout|head|_ms$")
_TABLE = re.compile(r"(?i)\.[ct]sv$")
_ELIDED = re.compile(rf"\[{GAP}.*\]$|{GAP}$|.{{0,200}}{GAP}\d+ \w+ truncated{GAP}")

Run = tuple[str, int, list[str]]  # a file, the number of the first line, and the lines


def sightings(deed: Deed) -> Iterator[Stretch]:
    if deed.kind is not Kind.READ and len(deed.output) <= SHORT_OUTPUT:
        return
    output = deed.output.removesuffix("\n")
    lines = lines_of(output[:MOST_CHARS])
    lines = lines[: min(MOST_LINES, len(lines) - (len(output) > MOST_CHARS and len(lines) > 1))]
    label = OUTPUT + clipped(deed.label, 160)
    views = list(map(shell.viewed, deed.command.split(" && ")))
    reads = deed.kind is Kind.READ or all(view.path for view in views)
    how = How.READ if reads else How.FOUND if deed.kind is Kind.LOOKUP else How.SHOWN
    runs = _numbered(lines, deed) or _plain(lines, deed, views) or [("", 0, lines)]
    for path, line, run in runs:
        narrow = (
            reads
            and (line > 1 or not path)
            and len(run) <= FEW_LINES * max(len(views) * (not path), 1)
        )
        seen = Stretch.seen(path or label, line, run, How.PART if narrow else how, deed.step)
        yield from split_at_gaps(seen)


def split_at_gaps(stretch: Stretch) -> Iterator[Stretch]:
    """A stretch ends where its source left something out, and at a line too long to keep."""
    lines = stretch.lines
    breaks = [
        n for n, x in enumerate(lines) if len(x) > LONGEST_LINE or (GAP in x and _ELIDED.match(x))
    ]
    for before, stop in pairwise([-1, *breaks, len(lines)]):
        part = stretch.part(before + 1, stop)
        if any(part.lines):
            yield part if before < 0 else part._replace(line=0)
        if stop < len(lines) and len(lines[stop]) > LONGEST_LINE:
            for piece in pieces(lines[stop][: MOST_CHARS // 10], LONG_LINE_PIECE):
                yield stretch.part(stop, stop + 1)._replace(line=0, lines=(f"{GAP} {piece} {GAP}",))


def _plain(lines: list[str], deed: Deed, views: list[shell.Viewed]) -> list[Run]:
    """One file, or several whose ranges account for every line."""
    if deed.kind is Kind.READ:
        return [(deed.path, shell.viewed(deed.command).first or _first_line(deed), lines)]
    if not all(view.lines for view in views) or sum(view.lines for view in views) != len(lines):
        return []
    rest = iter(lines)
    return [
        (shell.joined(deed.folder, path), first, list(islice(rest, size)))
        for path, first, size in views
    ]


def _first_line(read: Deed) -> int:
    """0 if the call asks for a part of the file in a way that is not known."""
    offset = str(read.arguments.get("offset") or read.arguments.get("start_line") or "")
    if offset.isdecimal() and len(offset) < 9:
        return int(offset)
    others = [v for k, v in read.arguments.items() if v and not _NO_PLACE.search(k)]
    return int(not offset and not any(_PLACE.fullmatch(str(value)) for value in others))


def _numbered(lines: list[str], deed: Deed) -> list[Run]:
    """Runs of lines whose numbers follow each other, without those numbers."""
    may_number = shell.numbers_lines(deed.command) if deed.command else not _TABLE.search(deed.path)
    if not may_number or deed.kind not in (Kind.READ, Kind.LOOKUP):
        return []
    named = shell.named_files(deed.command)
    only = deed.path or (shell.joined(deed.folder, named[0]) if len(named) == 1 else "")
    runs: list[Run] = []
    expected, gutters = ("", -1), set()
    for line in lines:
        if found := _GUTTER.match(line, 0, 300):
            path, number = found[1] or "", int(found[2])
            if (path, number) != expected:
                runs.append((shell.joined(deed.folder, path) if path else only, number, []))
            runs[-1][2].append(line[found.end() :])
            expected = path, number + 1
            gutters.add(found[3])
    numbered = sum([len(run) for *_, run in runs])
    if deed.kind is not Kind.READ:
        is_search = bool(deed.command or (runs and runs[0][0])) and ". " not in gutters
        return runs if is_search and numbered >= 0.6 * len(lines) else []
    # A file may start its own lines with numbers, such as a list's or a log's.
    wrapping = 4 * ("→" in gutters or lines[0].startswith("<"))
    whole = numbered >= len(lines) * (1 if ". " in gutters else 0.8) - wrapping
    in_order = len(runs) <= 1 + numbered // 8 and all(path == only for path, *_ in runs)
    return runs if whole and in_order else []
