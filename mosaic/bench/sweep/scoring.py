"""The job that scores recorded cells. It compresses nothing, so editing it costs no compression."""

from collections import Counter
from dataclasses import asdict
from itertools import groupby
from operator import itemgetter
from typing import Any

from mosaic.bench.artifacts import read_json, write_json
from mosaic.bench.scenarios.sample import Sample
from mosaic.bench.sweep.counting import size_of
from mosaic.bench.sweep.facts import find_all
from mosaic.bench.sweep.names import is_mosaic
from mosaic.config import Zones
from mosaic.measure.replay import Request, unpaired
from mosaic.measure.score import PARTS, Prices, Recording, token_mix
from mosaic.measure.truth import Checker
from mosaic.messages.request import views_of
from mosaic.messages.view import View

Row = dict[str, Any]
GROWTH_POINTS = 200


def score(cells: list[Row], output: str, kind: str, counter: str, prices: dict[str, float]) -> None:
    """Each cell gives its `source` conversations, its `path` and its `key` columns."""
    tables: dict[str, list[Row]] = {"sweep": [], "facts": [], "growth": [], "violations": []}
    for source, group in groupby(sorted(cells, key=itemgetter("source")), itemgetter("source")):
        scorers = [Scorer(Sample.of(row), kind, counter) for row in read_json(source)]
        for cell in group:
            for scorer, run in zip(scorers, read_json(cell["path"]), strict=True):
                for name, rows in scorer.rows(cell["key"], run, Prices(**prices)).items():
                    tables[name] += rows
    write_json(output, tables)


class Scorer:
    """Scores the runs of one conversation."""

    def __init__(self, sample: Sample, kind: str, counter: str) -> None:
        self.sample, self.kind, self.counter, self.size = sample, kind, counter, size_of(counter)
        self.recording = Recording(sample.messages, self.size, shares=not sample.facts)
        self.mix = token_mix(self.recording.views, self.size)
        self.rounds = sum(seen.role == "user" for seen in self.recording.views)
        self.checker, self.unpaired = Checker(self.recording.views), unpaired(self.recording.views)

    def rows(self, key: Row, run: Row, prices: Prices) -> dict[str, list[Row]]:
        sample, final, by_rounds = self.sample, views_of(run["final"]), self.kind == "reference"
        key = key | {"conversation": sample.title, "rounds": self.rounds}
        requests = [Request(*request) for request in run["requests"]]
        totals = self.recording.score(requests, None if by_rounds else key["budget"])
        findings = find_all(sample.facts, final, Zones().light_start if by_rounds else None)
        zones, mix = Counter(finding.zone for finding in findings), token_mix(final, self.size)
        false = self._violations(key, requests, final) if is_mosaic(key["strategy"]) else []
        row = key | {
            "counter": self.counter,
            "summariser": "simulated" if run["summariser_calls"] else "none",
            "msgs_in": len(sample.messages),
            "msgs_out": len(final),
            "tokens_in": self.mix.total(),
            "tokens_out": mix.total(),
            "ratio": 1 - mix.total() / self.mix.total(),
            "facts_planted": len(findings),
            "facts_kept": len(findings) - zones["lost"],
            "facts_in_prose": sum(finding.in_prose for finding in findings),
            **{f"facts_{zone}": zones[zone] for zone in ("raw", "light", "heavy")},
            "pairs_intact": not totals.broken_pairs and unpaired(final) <= self.unpaired,
            **asdict(totals),
            "false_quotes": len(false) if is_mosaic(key["strategy"]) else None,
            "largest_request": max((request.tokens for request in requests), default=mix.total()),
            "cost": totals.cost(prices, run["summariser_tokens"]) if requests else None,
            "summariser_calls": run["summariser_calls"],
            "summariser_tokens": run["summariser_tokens"],
            **{f"{part}_in": self.mix[part] for part in PARTS},
            **{f"{part}_out": mix[part] for part in PARTS},
            "note": self._note(key) if run["final"] == sample.messages else "",
        }
        facts = [
            key | {"kind": fact.kind, "age": self.rounds - fact.round, **finding._asdict()}
            for fact, finding in zip(sample.facts, findings, strict=True)
        ]
        return {
            "sweep": [row],
            "facts": facts,
            "violations": false,
            "growth": self._growth(key, requests) if by_rounds else [],
        }

    def _violations(self, key: Row, requests: list[Request], final: list[View]) -> list[Row]:
        """Where facts are planted, only the final context's text is recorded."""
        end = len(self.sample.messages)
        found = dict.fromkeys(self.checker.violations(final, end), end)
        found |= self.checker.in_replay(requests)
        return [key | {"point": point, **each._asdict()} for each, point in found.items()]

    def _note(self, key: Row) -> str:
        if key["strategy"] == "none":
            return ""
        if self.kind == "reference":
            return f"nothing is due in {self.rounds} rounds"
        if self.mix.total() <= key["budget"]:
            return "nothing is due: the whole conversation fits the budget"
        return "unchanged: what must stay verbatim exceeds the budget"

    def _growth(self, key: Row, requests: list[Request]) -> list[Row]:
        """The largest request of each stretch, beside what it would be with no compression."""
        stride, rows = max(len(requests) // GROWTH_POINTS, 1), []
        for start in range(0, len(requests), stride):
            stretch = requests[start : start + stride]
            whole = self.recording.uncompressed[start + len(stretch) - 1]
            at = round(self.rounds * whole.point / len(self.sample.messages))
            largest = max(request.tokens for request in stretch)
            rows.append(key | {"round": at, "tokens": largest, "uncompressed": whole.tokens})
        return rows
