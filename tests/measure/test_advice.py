import pytest

from mosaic.measure.advice import FLOORS, Baseline, Terms, Trial, recommend
from mosaic.measure.score import Score

LONG = Baseline(10e6, [90_000] * 6 + [100])


def trial(strategy, cost, kept=9, cap=32_000, **faults):
    return Trial(strategy, cap, [Score(edits_needed=10, edits_kept=kept, **faults)] * 6, cost)


def test_the_cheapest_that_meets_the_floors_wins_with_its_price_and_its_lines():
    trials = [trial("batched", 1e6, kept=7), trial("mosaic", 2e6), trial("masking", 3e6, kept=10)]
    advice = recommend(trials, LONG, Terms())
    assert (advice.verdict, advice.config) == ("compress", "mosaic.Config(max_tokens=32000)")
    assert advice.command == "mosaic run --max-tokens 32000 -- claude"
    details = " ".join(advice.details)
    for words in ("$6.00, against $30.00", "90.0% of 60 blocks (90–90)", "this cap: 1."):
        assert words in details
    lenient = recommend(trials, LONG, Terms(FLOORS | {"edits": 0.7}))
    assert (lenient.strategy, lenient.config) == ("batched", None)


@pytest.mark.parametrize("fault", ["over_cap", "broken_pairs"])
def test_what_breaks_the_cap_or_a_pair_is_never_advised(fault):
    broken = trial("sliding", 1, kept=10, **{fault: 1})
    assert recommend([broken, trial("masking", 2e6, kept=1)], LONG, Terms()).strategy == "masking"
    assert recommend([broken], LONG, Terms()).strategy is None


@pytest.mark.parametrize(
    ("only", "baseline", "verdict"),
    [
        (trial("mosaic", 11e6), LONG, "no compression"),
        (trial("mosaic", 1e6, cap=100_000), LONG, "no compression"),
        (trial("mosaic", 1e6, kept=5), LONG, "below the floors"),
        (trial("mosaic", 1e6), Baseline(10e6, [90_000] * 2 + [100] * 9), "too little data"),
        (Trial("mosaic", 32_000, [Score()], 1e6), LONG, "too little data"),
    ],
)
def test_it_says_when_there_is_no_winner(only, baseline, verdict):
    assert recommend([only], baseline, Terms()).verdict == verdict
