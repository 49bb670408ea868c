"""How far a pooled share might move on other conversations of the same kind."""

from collections.abc import Iterable
from random import Random
from statistics import quantiles

RESAMPLES = 1000


def interval(counts: Iterable[tuple[float, float]], seed: int = 0) -> tuple[float, float] | None:
    """The 95% bootstrap interval of `sum(kept) / sum(needed)`, from each conversation's pair.

    Conversations are drawn whole, since their requests are not independent. With fewer than two
    that need anything there is no interval.
    """
    pairs = sorted(pair for pair in counts if pair[1])
    if len(pairs) < 2:
        return None
    rng, shares = Random(seed), []
    for _ in range(RESAMPLES):
        kept, needed = map(sum, zip(*rng.choices(pairs, k=len(pairs)), strict=True))
        shares.append(kept / needed)
    low, *_, high = quantiles(shares, n=40, method="inclusive")
    return low, high
