"""Fit the default scorer, and measure it with each repository left out of the fit in turn.

    python -m mosaic.bench.studies.ranking RUNS --also MORE_RUNS

A run's repository is the part of its title before "__", or else its folder.
"""

import argparse
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise
from math import exp
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mosaic.bench.sweep.counting import size_of
from mosaic.compressor import Compressor
from mosaic.config import Config
from mosaic.formats import load
from mosaic.measure import strategies
from mosaic.measure.edits import blocks_of
from mosaic.measure.intervals import interval
from mosaic.measure.replay import live, replay, request_points
from mosaic.measure.score import SHARES, Prices, Recording, Score
from mosaic.measure.text import Page, Quote
from mosaic.measure.truth import Checker
from mosaic.notes.scoring import Evidence, Part, likelihood

COUNTER = "o200k_base"
FITTED_CAPS = (20_000, 32_000)
HORIZON = 0.7  # of the cap: an edit this many tokens ahead counts for about a third
RIDGE = 30
BASELINES = ("sliding", "batched", "masking")

Example = tuple[Evidence, float]


class Run(NamedTuple):
    repository: str
    recording: Recording


class _Block(NamedTuple):
    """What an edit quotes, by the lines or pairs of lines that tell it from other text."""

    at: int
    last_shown: int
    signs: set[str]
    share: float  # a long block spans several parts, which share its worth


def examples(recording: Recording, cap: int) -> list[Example]:
    """Each part that a replay ranks, with how soon edits come to quote it."""
    blocks, sizes = list(_blocks(recording)), list(accumulate(recording.sizes, initial=0))
    found: list[Example] = []
    points = iter([*request_points(recording.messages), len(recording.messages)])
    now = next(points)

    def scorer(part: Part) -> float:
        worth = sum(
            block.share * exp((sizes[now] - sizes[block.at]) / (HORIZON * cap))
            for block in blocks
            if block.last_shown < now <= block.at and any(s in part.text for s in block.signs)
        )
        found.append((part.evidence, min(worth, 1)))
        return likelihood(part)

    compressor = Compressor(Config(max_tokens=cap, scorer=scorer))
    for _ in live(recording.messages, lambda messages: compressor.compress(messages).messages):
        now = next(points, now)
    return found


def fit(data: Sequence[Example]) -> Evidence:
    """Logistic regression by Newton's method, with a ridge on the standardised weights."""
    features, targets = (np.array(column, dtype=float) for column in zip(*data, strict=True))
    ridge, weights = np.diag(RIDGE * features.var(axis=0) + 1e-6), np.zeros(len(Evidence._fields))
    weights[0] = -4
    for _ in range(15):
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = (features * (chances * (1 - chances))[:, None]).T @ features + ridge
        weights += np.linalg.solve(curvature, features.T @ (targets - chances) - ridge @ weights)
    return Evidence._make(round(float(weight), 2) for weight in weights)


def rows(runs: list[Run], weights: dict[str, Evidence], cap: int) -> Iterator[str]:
    for name in (*BASELINES, "mosaic, repository left out", "mosaic"):
        scores, false_quotes = [], 0
        for repository, recording in runs:
            if name in BASELINES:
                strategy = strategies.BUILT_IN[name](Config(max_tokens=cap, counter=COUNTER))
            else:
                scorer = partial(likelihood, weights=weights[repository]) if "," in name else None
                strategy = strategies.mosaic(Config(max_tokens=cap, scorer=scorer))
            requests = replay(recording.messages, strategy, size_of(COUNTER)).requests
            scores.append(recording.score(requests, cap))
            if name == "mosaic":
                false_quotes += len(Checker(recording.views).in_replay(requests))
        total = sum(scores, Score())
        cells = [_cell(scores, measure) for measure in SHARES]
        faults = total.over_cap, total.broken_pairs, false_quotes if name == "mosaic" else ""
        cost = f"{total.cost(Prices()) / 1e6:.1f}"
        yield "| " + " | ".join(map(str, [f"{cap:,}", name, *cells, cost, *faults])) + " |"


def _cell(scores: list[Score], measure: str) -> str:
    share, bounds = sum(scores, Score()).share(measure), interval(s.counts(measure) for s in scores)
    spread = f" ({100 * bounds[0]:.0f} to {100 * bounds[1]:.0f})" if bounds else ""
    return "" if share is None else f"{100 * share:.1f}{spread}"


def _blocks(recording: Recording) -> Iterator[_Block]:
    pages = list(map(Page, recording.views))
    for at, seen in enumerate(recording.views):
        for quote in (Quote(block) for call in seen.calls for block in blocks_of(call)):
            shown = next((n for n in reversed(range(at)) if quote.is_in(pages[n])), None)
            signs = quote.lines if len(quote.lines) < 3 else map("\n".join, pairwise(quote.lines))
            least = 10 if len(quote.lines) < 3 else 24
            if shown is not None:
                telling = {sign for sign in signs if len("".join(sign.split())) > least}
                yield _Block(at, shown, telling, 1 / (1 + len(quote.lines) / 16))


def _runs(path: Path) -> list[Run]:
    return [
        Run(
            conversation.title.partition("__")[0] if "__" in conversation.title else path.name,
            Recording(conversation.messages, size_of(COUNTER)),
        )
        for conversation in load(path)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path)
    parser.add_argument("--also", type=Path, nargs="*", default=[], help="fit on these too")
    parser.add_argument("--caps", type=int, nargs="*", default=[16_000, 32_000, 64_000])
    args = parser.parse_args()
    runs, data = _runs(args.runs), dict[str, list[Example]]()
    for repository, recording in runs + [run for path in args.also for run in _runs(path)]:
        for cap in FITTED_CAPS:
            data.setdefault(repository, []).extend(examples(recording, cap))
    print(f"WEIGHTS = {fit([example for group in data.values() for example in group])}\n")
    weights = {
        left_out: fit([e for name, group in data.items() if name != left_out for e in group])
        for left_out in data
    }
    columns = "Cap", "Strategy", *SHARES.values(), "Cost, M", "Over", "Broken", "False quotes"
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for cap in args.caps:
        print(*rows(runs, weights, cap), sep="\n", flush=True)


if __name__ == "__main__":
    main()
