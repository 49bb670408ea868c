"""Scores as data frames, and the poolings that tables and charts share."""

from collections import defaultdict
from typing import Any

import pandas as pd

from mosaic.bench.artifacts import read_json
from mosaic.measure.score import SHARES

Frames = dict[str, pd.DataFrame]

_SUMMED = [
    *("requests", "over_cap", "broken_pairs", "cost", "facts_planted", "facts_kept"),
    *(f"{share}_{count}" for share in SHARES for count in ("needed", "kept")),
]
_NULLABLE = ("tokens_uncached", "tokens_cached", "tokens_output", "calls", "false_quotes")


def read_frames(inputs: list[str]) -> Frames:
    rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for path in inputs:
        for name, found in read_json(path).items():
            rows[name] += found
    return {name: frame_of(found) for name, found in rows.items()}


def frame_of(rows: list[dict[str, Any]]) -> pd.DataFrame:
    frame = pd.DataFrame(rows)
    types = dict.fromkeys(_NULLABLE, "Int64") | dict.fromkeys(("recall", "cost", "f1"), "float")
    return frame.astype({column: kind for column, kind in types.items() if column in frame})


def of_kind(frame: pd.DataFrame, *kinds: str) -> pd.DataFrame:
    return frame[frame["scenario"].str.partition("~")[0].isin(kinds)]


def reference(frame: pd.DataFrame, *, one_mode: bool = False) -> pd.DataFrame:
    """The reference scenario's rows. With `one_mode`, the live ones if there are any."""
    rows = of_kind(frame, "reference")
    return rows[rows["mode"] == rows["mode"].min()] if one_mode else rows


def pooled(sweep: pd.DataFrame) -> pd.DataFrame:
    """A row per capped scenario, budget and strategy, over all conversations and seeds."""
    groups = of_kind(sweep, "conversations", "agent", "hard", "chat").groupby(
        ["scenario", "budget", "strategy"], sort=False
    )
    totals = groups[_SUMMED].sum()
    totals["summariser"] = groups["summariser"].max()
    totals["largest_request"] = groups["largest_request"].max()
    totals["false_quotes"] = groups["false_quotes"].sum(min_count=1)
    for share in SHARES:
        totals[share] = totals[f"{share}_kept"] / totals[f"{share}_needed"]
    totals["facts"] = totals["facts_kept"] / totals["facts_planted"]
    rows = totals.reset_index()
    rows["label"] = rows["strategy"] + rows["summariser"].map(
        {"none": "", "simulated": " (simulated)"}
    )
    return rows.sort_values(["scenario", "budget"], kind="stable")


def with_shares(sweep: pd.DataFrame) -> pd.DataFrame:
    """The pooled rows of the user's conversations if any exceeds a cap, or else of `agent`."""
    rows = pooled(sweep)
    real = of_kind(rows, "conversations")
    return real if real[list(SHARES)].notna().any(axis=None) else of_kind(rows, "agent")


def subject(rows: pd.DataFrame) -> str:
    return (
        "the synthetic agent run"
        if (rows["scenario"] == "agent").all()
        else "imported conversations"
    )
