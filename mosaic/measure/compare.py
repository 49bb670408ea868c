"""What `mosaic analyze` works out: sizes, each strategy at each budget, and a recommendation."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from mosaic.compressor import Compressor
from mosaic.config import Config
from mosaic.measure.replay import Size, replay
from mosaic.measure.score import SHARES, Prices, Recording, Score, token_mix
from mosaic.measure.strategies import BUILT_IN
from mosaic.messages.request import views_of
from mosaic.messages.view import Message, View
from mosaic.tokens.counters import resolve_counter

STRATEGIES = ("none", "sliding", "batched", "masking", "mosaic")
FLOORS = {"edits": 0.8, "asks": 0.95, "answers": 0.9, "identifiers": 0.95}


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


class Advice(NamedTuple):
    max_tokens: int
    reason: str


@dataclass
class Comparison:
    budgets: list[int]
    counter: str
    sizes: list[Sizes] = field(default_factory=list)
    mix: Counter[str] = field(default_factory=Counter)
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
        fits = {budget: self.sizes[-1].tokens_in <= budget for budget in self.budgets}
        recording = Recording(messages, size, shares=not all(fits.values()))
        whole = recording.uncompressed
        for budget in self.budgets:
            capped = Config(max_tokens=budget, counter=count)
            for name in STRATEGIES:
                idle = fits[budget] or name == "none"
                requests = (
                    whole if idle else replay(messages, BUILT_IN[name](capped), size).requests
                )
                self.each[budget, name].append(recording.score(requests, budget))
                largest = max((request.tokens for request in requests), default=0)
                self.largest[budget, name] = max(self.largest[budget, name], largest)

    def total(self, budget: int, strategy: str) -> Score:
        return sum(self.each[budget, strategy], Score())

    def advice(self) -> Advice:
        scores = {budget: self.total(budget, "mosaic") for budget in sorted(self.budgets)}
        usable = {budget: score for budget, score in scores.items() if not score.over_cap}
        if not usable:
            needed = self.largest[max(scores), "mosaic"]
            return Advice(-(-needed // 1000) * 1000, "what must stay verbatim fits no budget tried")
        for budget, score in usable.items():
            if self.largest[budget, "none"] <= budget:
                return Advice(
                    budget, "every request already fits, so nothing is cut until one grows"
                )
            shares = {name: share for name in SHARES if (share := score.share(name)) is not None}
            if shares and all(share >= FLOORS[name] for name, share in shares.items()):
                met = ", ".join(f"{SHARES[name].lower()} {FLOORS[name]:.0%}" for name in shares)
                return Advice(budget, f"the smallest budget tried that reaches {met}")
        if any(score.share(name) is not None for score in usable.values() for name in SHARES):
            return Advice(max(usable), "the largest budget tried; a larger one would keep more")
        uncompressed = self.total(max(usable), "none").cost(Prices())
        cheaper = [
            budget for budget, score in usable.items() if score.cost(Prices()) < uncompressed
        ]
        return Advice(
            max(cheaper or usable),
            "nothing could be measured, so this is just the largest budget tried"
            + (" that costs less than no compression" if cheaper else ""),
        )


def _sizes(title: str, before: list[View], after: list[View], size: Size) -> Sizes:
    rounds = sum(seen.role == "user" for seen in before)
    tokens_in, tokens_out = sum(map(size, before)), sum(map(size, after))
    note = ""
    if after == before:
        note = "nothing is due: by rounds, trimming starts at 40 and folding at 60"
    ratio = 1 - tokens_out / tokens_in
    return Sizes(title, rounds, len(before), len(after), tokens_in, tokens_out, ratio, note)
