"""What `mosaic analyze` works out: sizes, each strategy at each budget, and a recommendation."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from mosaic.config import Config
from mosaic.defaults import compress
from mosaic.measure.replay import Size, replay
from mosaic.measure.score import Prices, Recording, Score, token_mix
from mosaic.measure.strategies import BUILT_IN
from mosaic.messages.view import Message

STRATEGIES = ("none", "sliding", "batched", "masking", "mosaic")
ENOUGH_IDENTIFIERS, ENOUGH_LINES = 0.99, 0.9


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
    scores: dict[tuple[int, str], Score] = field(default_factory=lambda: defaultdict(Score))
    largest: dict[tuple[int, str], int] = field(default_factory=lambda: defaultdict(int))

    def add(self, title: str, messages: list[Message]) -> None:
        config = Config(counter=self.counter)
        known = {id(message): config.meter.message(message) for message in messages}

        def size(message: Message) -> int:
            return known.get(id(message)) or config.meter.message(message)

        self.sizes.append(_sizes(title, messages, compress(messages, config), size))
        self.mix += token_mix(messages, size)
        fits = {budget: self.sizes[-1].tokens_in <= budget for budget in self.budgets}
        recording = Recording(messages, size, coverage=not all(fits.values()))
        whole = recording.uncompressed
        for budget in self.budgets:
            capped = Config(max_tokens=budget, counter=self.counter)
            for name in STRATEGIES:
                idle = fits[budget] or name == "none"
                requests = (
                    whole if idle else replay(messages, BUILT_IN[name](capped), size).requests
                )
                self.scores[budget, name] += recording.score(requests, budget)
                largest = max((request.tokens for request in requests), default=0)
                self.largest[budget, name] = max(self.largest[budget, name], largest)

    def advice(self) -> Advice:
        scores = {budget: self.scores[budget, "mosaic"] for budget in sorted(self.budgets)}
        usable = {budget: score for budget, score in scores.items() if not score.over_cap}
        if not usable:
            needed = self.largest[max(scores), "mosaic"]
            return Advice(-(-needed // 1000) * 1000, "what must stay verbatim fits no budget tried")
        for budget, score in usable.items():
            if self.largest[budget, "none"] <= budget:
                return Advice(
                    budget, "every request already fits, so nothing is cut until one grows"
                )
            identifiers, lines = score.identifiers, score.lines
            if identifiers is None and lines is None:
                continue
            if (identifiers is None or identifiers >= ENOUGH_IDENTIFIERS) and (
                lines is None or lines >= ENOUGH_LINES
            ):
                return Advice(
                    budget,
                    f"the smallest budget tried that keeps {ENOUGH_IDENTIFIERS:.0%} of the "
                    f"identifiers and {ENOUGH_LINES:.0%} of the lines that calls reuse",
                )
        if any(score.identifiers_needed or score.lines_needed for score in usable.values()):
            return Advice(max(usable), "the largest budget tried; a larger one would keep more")
        uncompressed = self.scores[max(usable), "none"].cost(Prices())
        cheaper = [
            budget for budget, score in usable.items() if score.cost(Prices()) < uncompressed
        ]
        return Advice(
            max(cheaper or usable),
            "no tool call reuses earlier text, so this is just the largest budget tried"
            + (" that costs less than no compression" if cheaper else ""),
        )


def _sizes(title: str, before: list[Message], after: list[Message], size: Size) -> Sizes:
    rounds = sum(message["role"] == "user" for message in before)
    tokens_in, tokens_out = sum(map(size, before)), sum(map(size, after))
    note = ""
    if after == before:
        note = "nothing is due: by rounds, trimming starts at 40 and folding at 60"
    ratio = 1 - tokens_out / tokens_in
    return Sizes(title, rounds, len(before), len(after), tokens_in, tokens_out, ratio, note)
