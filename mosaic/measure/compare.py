"""What `mosaic analyze` works out: sizes, each strategy at each budget, and a recommendation."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from mosaic.compressor import Compressor
from mosaic.config import Config, Zones
from mosaic.measure.advice import Advice, Baseline, Terms, Trial, recommend
from mosaic.measure.replay import Size, replay
from mosaic.measure.score import Prices, Recording, Score, token_mix
from mosaic.measure.strategies import BUILT_IN
from mosaic.messages.request import views_of
from mosaic.messages.view import Message, View
from mosaic.tokens.counters import resolve_counter

STRATEGIES = ("none", "sliding", "batched", "masking", "mosaic")


class Sizes(NamedTuple):
    """A conversation before and after `compress` with the default config."""

    title: str
    rounds: int
    msgs_in: int
    msgs_out: int
    tokens_in: int
    tokens_out: int
    ratio: float
    note: str


@dataclass
class Comparison:
    budgets: list[int]
    counter: str
    sizes: list[Sizes] = field(default_factory=list)
    mix: Counter[str] = field(default_factory=Counter)
    wholes: list[int] = field(default_factory=list)  # each one's largest request, uncompressed
    each: dict[tuple[int, str], list[Score]] = field(default_factory=lambda: defaultdict(list))
    largest: dict[tuple[int, str], int] = field(default_factory=lambda: defaultdict(int))

    def add(self, title: str, messages: list[Message]) -> None:
        count = cache(resolve_counter(self.counter))  # every replay meets the same texts
        config = Config(counter=count)

        def size(seen: View) -> int:
            return config.meter.entry(seen).tokens

        before, after = views_of(messages), views_of(Compressor(config).compress(messages).messages)
        self.sizes.append(_sizes(title, before, after, size))
        self.mix += token_mix(before, size)
        recording = Recording(messages, size, shares=self.sizes[-1].tokens_in > min(self.budgets))
        whole = recording.uncompressed
        self.wholes.append(max((request.tokens for request in whole), default=0))
        for budget in self.budgets:
            for name in STRATEGIES:
                # As in the pipeline, mosaic runs as it ships and the others get the exact counter.
                capped = Config(
                    max_tokens=budget, counter="estimate" if name == "mosaic" else count
                )
                idle = name == "none" or self.sizes[-1].tokens_in <= budget // 2
                requests = (
                    whole if idle else replay(messages, BUILT_IN[name](capped), size).requests
                )
                self.each[budget, name].append(recording.score(requests, budget))
                largest = max((request.tokens for request in requests), default=0)
                self.largest[budget, name] = max(self.largest[budget, name], largest)

    def trial(self, budget: int, strategy: str, prices: Prices) -> Trial:
        scores = self.each[budget, strategy]
        return Trial(strategy, budget, scores, sum(score.cost(prices) for score in scores))

    def advice(self, prices: Prices, terms: Terms) -> Advice:
        trials = [self.trial(budget, name, prices) for budget, name in self.each if name != "none"]
        baseline = Baseline(self.trial(self.budgets[0], "none", prices).cost, self.wholes)
        return recommend(trials, baseline, terms)


def _sizes(title: str, before: list[View], after: list[View], size: Size) -> Sizes:
    rounds = sum(seen.role == "user" for seen in before)
    tokens_in, tokens_out = sum(map(size, before)), sum(map(size, after))
    note = ""
    if after == before:
        zones = Zones()
        light = zones.light_start + zones.light_window
        heavy = zones.heavy_start + zones.heavy_window
        note = f"nothing is due: by rounds, trimming starts at {light} and folding at {heavy}"
    ratio = 1 - tokens_out / tokens_in
    return Sizes(title, rounds, len(before), len(after), tokens_in, tokens_out, ratio, note)
