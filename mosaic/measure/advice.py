"""Which strategy and cap to use. The report and `mosaic analyze` both ask here."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from mosaic.measure.intervals import interval
from mosaic.measure.score import SHARES, Score

FLOORS = {"edits": 0.8, "asks": 0.95, "answers": 0.9, "identifiers": 0.95}
PRICE_PER_MILLION = 3.0  # dollars, for ordinary input
FEWEST_CONVERSATIONS = 5  # over the cap; a bootstrap of fewer says little
WHOLE_REQUEST = "The cap is on the whole request: add any prompt and tools that the logs lack."
UNITS = {"edits": "blocks", "asks": "cuts", "answers": "cuts", "identifiers": "names"}


class Terms(NamedTuple):
    floors: Mapping[str, float] = FLOORS
    price_per_million: float = PRICE_PER_MILLION

    def money(self, tokens: float) -> str:
        dollars = tokens * self.price_per_million / 1e6
        return f"${dollars:,.2f}" if dollars >= 0.1 or not dollars else f"${dollars:.2g}"


class Baseline(NamedTuple):
    """The conversations with no compression."""

    cost: float
    largest: Sequence[int]  # each conversation's largest request

    def over(self, cap: int) -> int:
        return sum(tokens > cap for tokens in self.largest)


class Trial(NamedTuple):
    """A strategy at a cap."""

    strategy: str
    cap: int
    scores: Sequence[Score]  # of each conversation
    cost: float

    @property
    def total(self) -> Score:
        return sum(self.scores, Score())

    @property
    def shares(self) -> dict[str, float]:
        """Those that the conversations gave occasion to measure."""
        total = self.total
        return {name: share for name in SHARES if (share := total.share(name)) is not None}

    def interval(self, name: str) -> tuple[float, float] | None:
        return interval(score.counts(name) for score in self.scores)

    def share_text(self, name: str) -> str:
        """The share, what it is a share of, and its interval if several conversations give one."""
        kept, needed = self.total.counts(name)
        if not needed:
            return "nothing to measure"
        ends = self.interval(name)
        spread = f" ({100 * ends[0]:.0f}–{100 * ends[1]:.0f})" if ends else ""
        unit = UNITS[name].removesuffix("s") if needed == 1 else UNITS[name]
        return f"{kept / needed:.1%} of {needed:,} {unit}{spread}"


class Advice(NamedTuple):
    """`strategy` and `max_tokens` are what to use, or else what to fall back on under a cap."""

    verdict: Literal["compress", "no compression", "below the floors", "too little data"]
    reason: str
    details: list[str]
    strategy: str | None = None
    max_tokens: int | None = None
    config: str | None = None
    command: str | None = None


def recommend(trials: Sequence[Trial], baseline: Baseline, terms: Terms) -> Advice:
    """The cheapest trial that holds its cap, keeps calls with results and meets the floors."""
    whole = f"the largest request has {max(baseline.largest, default=0):,} tokens"
    if trials and not any(baseline.over(trial.cap) for trial in trials):
        reason = f"Use no compression: {whole}, which fits every cap tried."
        return Advice("no compression", reason, ["No conversation is long enough to score."])
    measured = [trial for trial in trials if trial.shares]
    if not measured:
        reason = "Too little data to tell: no strategy met an edit, an ask or a name to score."
        return Advice("too little data", reason, [f"With no compression, {whole}."])
    sound = [t for t in measured if not (t.total.over_cap or t.total.broken_pairs)]
    if not sound:
        reason = "No strategy tried holds its cap with every call beside its result."
        return Advice("below the floors", reason, [f"Try larger caps; uncompressed, {whole}."])
    best = min(sound, key=lambda t: (_shortfall(t, terms), t.cost, t.cap, t.strategy))
    advice = _verdict(best, baseline, terms, whole)
    if best.strategy != "mosaic":
        return advice
    return advice._replace(
        details=[*advice.details, WHOLE_REQUEST],
        config=f"mosaic.Config(max_tokens={best.cap})",
        command=f"mosaic run --max-tokens {best.cap} -- claude",
    )


def _shortfall(trial: Trial, terms: Terms) -> float:
    # Rounded, since asks and answers are sums of fractions.
    return round(sum(max(terms.floors[n] - share, 0) for n, share in trial.shares.items()), 9)


def _verdict(best: Trial, baseline: Baseline, terms: Terms, whole: str) -> Advice:
    choice, scored = f"{best.strategy} at a cap of {best.cap:,} tokens", baseline.over(best.cap)
    advice = Advice("compress", "", _details(best, baseline, terms), best.strategy, best.cap)
    if scored < FEWEST_CONVERSATIONS:
        reason = (
            f"Too little data to tell: it takes {FEWEST_CONVERSATIONS} conversations over the cap, "
            f"and you have {scored}. Only as a starting point, try {choice}, which did best here."
        )
        return advice._replace(verdict="too little data", reason=reason)
    if best.cost >= baseline.cost:
        reason = (
            f"Use no compression if your model's window allows it ({whole}): it loses nothing, "
            f"and the best under a cap, {choice}, costs no less."
        )
        return advice._replace(verdict="no compression", reason=reason)
    if _shortfall(best, terms):
        reason = (
            f"No strategy tried both holds its cap and meets the floors. The closest is {choice}. "
            f"Try larger caps, or no compression ({whole})."
        )
        return advice._replace(verdict="below the floors", reason=reason)
    reason = f"Use {choice}: the cheapest tried that holds the cap and meets the floors."
    return advice._replace(reason=reason)


def _details(best: Trial, baseline: Baseline, terms: Terms) -> list[str]:
    scored, count = baseline.over(best.cap), len(baseline.largest)
    return [
        f"Its input costs {terms.money(best.cost)}, against {terms.money(baseline.cost)} with no "
        f"compression, at ${terms.price_per_million:g} a million tokens.",
        *(_standing(best, name, terms.floors[name]) for name in SHARES),
        f"Scored: {scored:,} of {count:,} conversations."
        + f" Too short to reach this cap: {count - scored:,}." * (scored < count),
    ]


def _standing(trial: Trial, name: str, floor: float) -> str:
    line = f"{SHARES[name]}: {trial.share_text(name)}"
    if (share := trial.shares.get(name)) is None:
        return f"{line}."
    if not (ends := trial.interval(name)):
        line += " in one conversation"
    place = "below" if round(share, 9) < floor else "meets"
    doubt = ", which its interval includes" if ends and ends[0] < floor < ends[1] else ""
    return f"{line}, so {1 - share:.1%} is lost; {place} the floor of {100 * floor:g}%{doubt}."
