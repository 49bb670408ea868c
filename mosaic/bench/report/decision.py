"""The recommendation, from the rows of a sweep."""

from dataclasses import fields

import pandas as pd

from mosaic.bench.report.frames import of_kind
from mosaic.bench.sweep.names import CONTROLS
from mosaic.measure.advice import Advice, Baseline, Terms, Trial, recommend
from mosaic.measure.score import Score


def judged(sweep: pd.DataFrame) -> pd.DataFrame:
    """The user's conversations, or without any, the synthetic agent run."""
    real = of_kind(sweep, "conversations")
    return of_kind(sweep, "agent") if real.empty else real


def trials_of(rows: pd.DataFrame) -> dict[tuple[int, str], Trial]:
    """By cap and strategy, for the rows of one scenario."""
    columns, trials = [field.name for field in fields(Score)], {}
    for _, each in rows.groupby(["budget", "strategy"], sort=False):
        cap, strategy = int(each["budget"].iloc[0]), each["strategy"].iloc[0]
        scores = [Score(*row) for row in each[columns].itertuples(index=False)]
        trials[cap, strategy] = Trial(strategy, cap, scores, each["cost"].sum())
    return trials


def advice_on(sweep: pd.DataFrame, terms: Terms) -> Advice:
    """What rests on a simulated summariser says little about a real one, so it is not advised."""
    rows = judged(sweep)
    each = rows.drop_duplicates("conversation")
    baseline = Baseline(each["cost_uncompressed"].sum(), each["largest_uncompressed"].tolist())
    left_out = {*CONTROLS, *rows.loc[rows["summariser"] == "simulated", "strategy"]}
    trials = [trial for trial in trials_of(rows).values() if trial.strategy not in left_out]
    return recommend(trials, baseline, terms)
