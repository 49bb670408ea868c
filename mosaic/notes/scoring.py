"""How likely the next edits are to quote a part of a file."""

import re
from collections import Counter as Tally
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import exp, log1p
from typing import NamedTuple

from mosaic.messages.view import View
from mosaic.notes.details import names
from mosaic.notes.files import OUTPUT, file_name
from mosaic.notes.joints import chunks
from mosaic.notes.units import How, Stretch
from mosaic.notes.weights import WEIGHTS

FOCUS_MESSAGES, FOCUS_CHARS, FOCUS_DECAY = 60, 6000, 0.93

_PROSE_FILE = re.compile(r"(?i)\.(?:mdx?|rst|txt)$")
_DATA_FILE = re.compile(r"(?i)\.(?:jsonl?|lock|log|csv|output|svg|xml)$")
_IMPORT = re.compile(r"(?:import|from|use|using|#include)\b")
_COMMENT = ("#", "//", "*", "/*", '"""', "--")


class Focus(NamedTuple):
    """The names that came up lately, each weighted by how lately."""

    said: dict[str, float]  # by the user or the assistant
    used: dict[str, float]  # in calls
    shown: dict[str, float]  # in the start and the end of results

    @staticmethod
    def of(views: Sequence[View], found: Callable[[str], list[str]] = names) -> "Focus":
        focus = Focus({}, {}, {})
        for age, seen in enumerate(reversed(views[-FOCUS_MESSAGES:])):
            arguments = " ".join([call.arguments[:FOCUS_CHARS] for call in seen.calls])
            texts = (
                f"{seen.text[:FOCUS_CHARS]}\n{seen.reasoning[-FOCUS_CHARS:]}",
                arguments.replace("\\n", " ").replace("\\t", " "),
                " ".join([f"{r.text[:1500]} {r.text[1500:][-500:]}" for r in seen.results[:8]]),
            )
            for heats, text in zip(focus, texts, strict=True):
                for name in _with_members(found(text)) if len(text) > 4 else ():
                    heats[name] = heats.get(name, 0) + FOCUS_DECAY**age
        return focus


class Evidence(NamedTuple):
    """What is known of a part. Each figure is 0 or 1, or a logarithm."""

    age: float  # in calls, since it was seen
    sought: float
    written: float
    shown: float
    is_output: float  # of a call that did more than show one file
    is_prose: float
    is_data: float
    is_test: float
    file_age: float  # since any part of its file was seen or changed
    file_lines: float
    file_looks: float
    file_changed: float
    file_changed_lately: float
    file_said: float
    file_used: float
    file_shown: float
    said: float  # how much its own names came up, the rare ones above all
    used: float
    echoed: float
    nearby: float  # the same for the parts beside it
    indented: float
    imports: float
    comments: float
    at_the_top: float
    stretch_lines: float
    chars: float
    editing: float  # how many files were changed lately


class Part(NamedTuple):
    stretch: int
    lines: range
    text: str
    names: list[str]
    evidence: Evidence


Scorer = Callable[[Part], float]


def likelihood(part: Part) -> float:
    """The default scorer: a logistic fit to recorded runs."""
    return 1 / (1 + exp(-WEIGHTS[0] - sum(map(float.__mul__, WEIGHTS[1:], part.evidence))))


def parts_of(
    stretches: Sequence[Stretch], focus: Focus, changed: Mapping[str, int], now: int
) -> Iterator[Part]:
    """`changed` gives the call that last changed each file, and `now` is the latest call."""
    spans = [chunks(list(stretch.lines)) for stretch in stretches]
    texts = [
        ["\n".join(s.lines[r.start : r.stop]) for r in rs]
        for s, rs in zip(stretches, spans, strict=True)
    ]
    named = [[names(text) for text in group] for group in texts]
    spread = Tally([name for group in named for found in group for name in found])
    heats = [{n: h / spread.get(n, 1) ** 0.7 for n, h in heat.items()} for heat in focus]
    lately = set().union(*heats)
    files = _file_evidence(stretches, focus, changed, now)
    editing = log1p(sum([now - step < 30 for step in changed.values()]))
    for number, stretch in enumerate(stretches):
        hows = (float(stretch.how is how) for how in (How.SOUGHT, How.WRITTEN, How.SHOWN))
        shared = log1p(max(now - stretch.step, 0)), *hows, *files[stretch.source]
        own = [_heats(lately.intersection(_with_members(found)), heats) for found in named[number]]
        totals = [0.0, *map(sum, own), 0.0]
        for at, span in enumerate(spans[number]):
            lines = [line for line in stretch.lines[span.start : span.stop] if line] or [""]
            evidence = Evidence(
                *shared,  # type: ignore[arg-type]
                *own[at],
                (totals[at] + totals[at + 2]) / 2,
                sum([line[:1] in " \t" for line in lines]) / len(lines),
                float(bool(_IMPORT.match(lines[0]) or _IMPORT.match(lines[-1]))),
                sum([line.lstrip().startswith(_COMMENT) for line in lines]) / len(lines),
                float(stretch.line > 0 and stretch.line + span.start < 15),
                log1p(len(stretch.lines)),
                log1p(len(texts[number][at])),
                editing,
            )
            yield Part(number, span, texts[number][at], named[number][at], evidence)


def _heats(found: set[str], heats: list[dict[str, float]]) -> tuple[float, ...]:
    if not found:
        return 0.0, 0.0, 0.0
    return tuple([log1p(2 * sum([heat.get(name, 0) for name in sorted(found)])) for heat in heats])


def _with_members(found: list[str]) -> list[str]:
    """Talk of `store.save` is also talk of `save`."""
    return found + [
        member for name in found if "." in name for member in name.split(".") if len(member) > 4
    ]


def _file_evidence(
    stretches: Sequence[Stretch], focus: Focus, changed: Mapping[str, int], now: int
) -> dict[str, tuple[float, ...]]:
    changed_at = {file_name(path): step for path, step in changed.items()}
    groups: dict[str, list[Stretch]] = {}
    for stretch in stretches:
        groups.setdefault(stretch.source, []).append(stretch)
    evidence = {}
    for source, group in groups.items():
        is_output = source.startswith(OUTPUT)
        files = [n for n in names(source) if "." in n][:6] if is_output else [file_name(source)]
        edited = max([changed_at.get(name, 0) for name in files], default=0)
        steps = {stretch.step for stretch in group}
        spellings = [*files, *(name.partition(".")[0] for name in files)]
        evidence[source] = (
            float(is_output),
            float(any(map(_PROSE_FILE.search, files))),
            float(not files or all(map(_DATA_FILE.search, files))),
            float(any("test" in name or "spec" in name for name in files)),
            log1p(max(now - max(edited, *steps), 0)),
            log1p(sum([len(stretch.lines) for stretch in group])),
            log1p(len(steps)),
            float(edited > 0),
            exp((edited - now) / 15) if edited else 0.0,
            *(log1p(2 * max([heat.get(n, 0) for n in spellings], default=0)) for heat in focus),
        )
    return evidence
