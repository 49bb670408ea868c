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
from mosaic.notes.units import How, Stretch, latest_of

FRESH_CALLS = 6
CARRY = 0.7  # code is edited in blocks, so a name in focus also lifts the parts after it

_ELSEWHERE = re.compile(r"[/\\]\.\w|^\.\w|node_modules|site-packages|[/\\]te?mp[/\\]", re.I)
_IMPORT = re.compile(r"(?:import|from|use|using|#include)\b")


class Evidence(NamedTuple):
    """What is known of a part. Each figure is from 0 to 1, or a logarithm."""

    always: float
    chars: float
    width: float  # of its lines
    age: float  # in calls
    fresh: float  # falls from 1 within a few calls
    this_round: float  # it was seen since the user last spoke
    output: float  # of a command that did more than show files
    narrow: float  # from a read of only a few lines
    written: float
    just_written: float
    imports: float
    elsewhere: float  # in a hidden folder, a dependency or a temporary file
    file_this_round: float
    file_changed: float
    file_done: float  # it was changed since the user last spoke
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
    always=-6.18,
    chars=0.63,
    width=-0.69,
    age=-0.39,
    fresh=-1.58,
    this_round=0.69,
    output=-1.42,
    narrow=0.54,
    written=0.3,
    just_written=1.54,
    imports=0.21,
    elsewhere=-1.57,
    file_this_round=0.39,
    file_changed=-0.56,
    file_done=-0.93,
    file_asked=0.57,
    file_used=0.35,
    talked=0.38,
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
    changes = {file_name(path): step for path, step in changed.items()}
    files = {
        source: _file_evidence(source, step, focus, changes, asked_at)
        for source, step in latest.items()
    }
    for number, stretch in enumerate(stretches):
        carried, is_output = 0.0, stretch.source.startswith(OUTPUT)
        for span, text, found in zip(spans[number], texts[number], named[number], strict=True):
            how, step = latest_of(stretch.looks[span.start : span.stop])
            members, age = with_members(found), max(now - step, 0)
            carried, fresh = max(_heat(members, talked), carried * CARRY), exp(-age / FRESH_CALLS)
            near = range(stretch.line + span.start - 3, stretch.line + span.stop + 3)
            evidence = Evidence._make(
                (
                    1,
                    log1p(len(text)),
                    log1p(len(text) / len(span)),
                    log1p(age),
                    fresh,
                    step > asked_at,
                    is_output and how in (How.FOUND, How.SHOWN),
                    how is How.PART,
                    how is How.WRITTEN,
                    fresh * (how is How.WRITTEN),
                    bool(_IMPORT.match(text.lstrip("\n"))),
                    *files[stretch.source],
                    carried,
                    _heat(members, echoed),
                    bool(stretch.line) and not focus.lines.isdisjoint(near),
                )
            )
            yield Part(number, span, text, found, evidence)


def _heat(found: set[str], heats: dict[str, float]) -> float:
    return log1p(2 * sum(sorted([heats[name] for name in found if name in heats])))


def _file_evidence(
    source: str, seen_at: int, focus: Focus, changes: dict[str, int], asked_at: int
) -> tuple[float, ...]:
    is_output = source.startswith(OUTPUT)
    files = [name for name in names(source) if "." in name] if is_output else [file_name(source)]
    spellings = [*files, *(name.partition(".")[0] for name in files)]
    return (
        bool(_ELSEWHERE.search(source)),
        seen_at > asked_at,
        any(name in changes for name in files),
        any(changes.get(name, 0) > asked_at for name in files),
        log1p(2 * max([focus.asked.get(name, 0) for name in spellings], default=0)),
        log1p(2 * max([focus.used.get(name, 0) for name in spellings], default=0)),
    )
