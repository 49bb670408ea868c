"""The job that writes "what was lost": a page for each conversation, with each of its cuts."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from mosaic.bench.artifacts import read_json
from mosaic.bench.report.decision import advice_on
from mosaic.bench.report.frames import read_frames
from mosaic.bench.report.templates import template
from mosaic.bench.scenarios.sample import Sample
from mosaic.bench.sweep.counting import size_of
from mosaic.files import PRIVATE, write
from mosaic.measure.advice import Terms
from mosaic.measure.replay import Request, cuts
from mosaic.measure.score import Recording
from mosaic.measure.text import arguments_of, fields, visible_text
from mosaic.messages.request import view_of
from mosaic.messages.view import Message, View
from mosaic.notes.secrets import Masker

KEPT_CHARS, LEFT_CHARS = 200, 4000
ENDS = 3  # messages shown at each end of a long run that stays as it was


class Shown(NamedTuple):
    label: str
    text: str
    written: bool = False  # by the strategy


class Cut(NamedTuple):
    """A request that was cut, and what was missed from there up to the next cut."""

    point: int
    tokens: int
    request: list[Shown]
    left: list[Shown]
    edits: list[Shown]
    asks: list[Shown]


def write_lost(
    inputs: list[str], output: str, cells: list[dict[str, Any]], counter: str, terms: dict[str, Any]
) -> None:
    """For the strategy and cap that the report advises."""
    advice, listed = advice_on(read_frames(inputs)["sweep"], Terms(**terms)), list[Any]()
    page, chosen = template("lost"), (advice.strategy, advice.max_tokens)
    for cell in (c for c in cells if (c["key"]["strategy"], c["key"]["budget"]) == chosen):
        for row, run in zip(read_json(cell["source"]), read_json(cell["path"]), strict=True):
            sample, requests = Sample.of(row), [Request(*request) for request in run["requests"]]
            recording = Recording(sample.messages, size_of(counter))
            if found := Losses(recording).cuts(requests, cell["key"]["budget"]):
                name = f"{len(listed) + 1}.html"
                html = page.render(advice=advice, title=sample.title, cuts=found)
                write(Path(output, name), html, PRIVATE)
                listed.append((sample.title, name, len(found), sum(len(c.edits) for c in found)))
    write(Path(output, "index.html"), page.render(advice=advice, title=None, listed=sorted(listed)))


class Losses:
    def __init__(self, recording: Recording) -> None:
        self._recording, self._mask = recording, Masker()
        # Twice, since a key may come bare before the message that names it.
        once = [self._mask(_text(seen)) for seen in recording.views]
        self._texts = list(map(self._mask, once))

    def cuts(self, requests: list[Request], cap: int) -> list[Cut]:
        misses = {miss.point: miss for miss in self._recording.misses(requests, cap)}
        found, context, point = list[Cut](), list[int | Message](), 0
        for request, is_cut in zip(requests, cuts(requests), strict=True):
            before = [*context, *range(point, request.point)]
            context[request.shared :], point = request.added, request.point
            if is_cut:
                stayed = {item for item in context if isinstance(item, int)}
                left = [
                    self._shown(item, LEFT_CHARS)
                    for item in before
                    if item not in (stayed if isinstance(item, int) else context)
                ]
                found.append(Cut(point, request.tokens, list(self._request(context)), left, [], []))
            if found and (miss := misses.get(point)):
                label = f"Quoted by message {point + 1}"
                found[-1].edits.extend(Shown(label, self._mask(text)) for text in miss.edits)
                found[-1].asks.extend(self._shown(at, LEFT_CHARS) for at in miss.asks)
        return found

    def _request(self, context: list[int | Message]) -> Iterator[Shown]:
        for unchanged, group in groupby(context, lambda item: isinstance(item, int)):
            run = [self._shown(item, KEPT_CHARS if unchanged else None) for item in group]
            if unchanged and len(run) > 2 * ENDS + 1:
                run[ENDS:-ENDS] = [Shown(f"{len(run) - 2 * ENDS} more, unchanged", "")]
            yield from run

    def _shown(self, item: int | Message, chars: int | None) -> Shown:
        if isinstance(item, int):
            label = f"Message {item + 1}, {self._recording.views[item].role}"
            text = self._texts[item]
        else:
            label = f"Written by the strategy, {(seen := view_of(item)).role}"
            text = self._mask(_text(seen))
        if chars and len(text) > chars:
            text = f"{text[:chars]} … [{len(text) - chars:,} more characters]"
        return Shown(label, text, not isinstance(item, int))


def _text(seen: View) -> str:
    """Arguments keep their names, by which a key is recognised."""
    named = (
        f"{name}: {value}"
        for c in seen.calls
        for name, value in fields(arguments_of(c.arguments), c.name)
    )
    return "\n".join(filter(None, [visible_text(replace(seen, calls=())), *named]))
