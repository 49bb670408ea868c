"""How likely the next edits are to quote a part of a file."""

import re
from collections import Counter as Tally
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import exp, log1p
from operator import mul
from typing import NamedTuple

from mosaic.notes.details import names
from mosaic.notes.focus import Focus, with_members
from mosaic.notes.joints import chunks
from mosaic.notes.paths import file_name
from mosaic.notes.sightings import OUTPUT
from mosaic.notes.units import How, Stretch

CARRY = 0.7  # code is edited in blocks, so a name in focus also lifts the parts after it

_DATA_FILE = re.compile(r"(?i)\.(?:jsonl?|lock|log|csv|output|svg|xml)$")
_ELSEWHERE = re.compile(r"[/\\]\.\w|^\.\w|node_modules|site-packages|[/\\]te?mp[/\\]", re.I)
_IMPORT = re.compile(r"(?:import|from|use|using|#include)\b")


class Evidence(NamedTuple):
    """What is known of a part. Each figure is 0 or 1, or a logarithm."""

    always: float
    chars: float
    age: float  # in calls
    this_round: float  # its file was seen since the user last spoke
    output: float  # of a command that did more than show files
    narrow: float  # from a read of only a few lines
    written: float
    last: float  # of its stretch
    imports: float
    data: float
    elsewhere: float  # in a hidden folder, a dependency or a temporary file
    file_changed: float
    file_asked: float  # how much its file's name came up: see `Focus`
    file_used: float
    talked: float  # how much its own names came up, the rare ones above all
    echoed: float
    pointed_at: float  # its line number came up


class Part(NamedTuple):
    stretch: int
    lines: range
    text: str
    names: list[str]
    evidence: Evidence


Scorer = Callable[[Part], float]

# Fitted by `mosaic.bench.studies.ranking`.
WEIGHTS = Evidence(
    always=-8.56,
    chars=0.43,
    age=-0.06,
    this_round=1.01,
    output=-1.42,
    narrow=0.54,
    written=0.63,
    last=-0.41,
    imports=0.31,
    data=-0.26,
    elsewhere=-1.19,
    file_changed=-1.2,
    file_asked=0.51,
    file_used=0.3,
    talked=0.37,
    echoed=0.2,
    pointed_at=0.45,
)


def likelihood(part: Part, weights: Sequence[float] = WEIGHTS) -> float:
    return 1 / (1 + exp(-sum(map(mul, weights, part.evidence))))


def parts_of(
    stretches: Sequence[Stretch], focus: Focus, changed: Mapping[str, int], now: int, asked_at: int
) -> Iterator[Part]:
    """`changed` has the files that were changed. `now` and `asked_at` are numbers of calls."""
    spans = [chunks(stretch.lines) for stretch in stretches]
    texts = [
        ["\n".join(stretch.lines[span.start : span.stop]) for span in group]
        for stretch, group in zip(stretches, spans, strict=True)
    ]
    named = [list(map(names, group)) for group in texts]
    spread = Tally([name for group in named for found in group for name in found])
    talked, echoed = (
        {name: heat / spread.get(name, 1) ** 0.7 for name, heat in heats.items()}
        for heats in (focus.talked, focus.shown)
    )
    latest: dict[str, int] = {}
    for stretch in stretches:
        latest[stretch.source] = max(latest.get(stretch.source, 0), stretch.latest.step)
    changed_names = set(map(file_name, changed))
    files = {source: _file_evidence(source, focus, changed_names) for source in latest}
    for number, stretch in enumerate(stretches):
        carried, (data, elsewhere, *file_heats) = 0.0, files[stretch.source]
        for span, text, found in zip(spans[number], texts[number], named[number], strict=True):
            how, step = stretch.part(span.start, span.stop).latest
            members = with_members(found)
            carried = max(_heat(members, talked), carried * CARRY)
            near = range(stretch.line + span.start - 3, stretch.line + span.stop + 3)
            evidence = Evidence._make(
                (
                    1,
                    log1p(len(text)),
                    log1p(max(now - step, 0)),
                    latest[stretch.source] > asked_at,
                    how in (How.FOUND, How.SHOWN) and stretch.source.startswith(OUTPUT),
                    how is How.PART,
                    how is How.WRITTEN,
                    span.stop == len(stretch.lines),
                    bool(_IMPORT.match(text.lstrip("\n"))),
                    data,
                    elsewhere,
                    *file_heats,
                    carried,
                    _heat(members, echoed),
                    bool(stretch.line) and not focus.lines.isdisjoint(near),
                )
            )
            yield Part(number, span, text, found, evidence)


def _heat(found: set[str], heats: dict[str, float]) -> float:
    return log1p(2 * sum(sorted([heats[name] for name in found if name in heats])))


def _file_evidence(source: str, focus: Focus, changed: set[str]) -> tuple[float, ...]:
    is_output = source.startswith(OUTPUT)
    files = [name for name in names(source) if "." in name] if is_output else [file_name(source)]
    spellings = [*files, *(name.partition(".")[0] for name in files)]
    return (
        all(map(_DATA_FILE.search, files)),
        bool(_ELSEWHERE.search(source)),
        not changed.isdisjoint(files),
        log1p(2 * max([focus.asked.get(name, 0) for name in spellings], default=0)),
        log1p(2 * max([focus.used.get(name, 0) for name in spellings], default=0)),
    )
