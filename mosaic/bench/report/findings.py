"""What the synthetic scenarios show. They say nothing of which strategy suits a user's logs."""

from collections.abc import Iterator

import pandas as pd

from mosaic.bench.report.frames import of_kind, pooled, reference
from mosaic.bench.sweep.names import CONTROLS
from mosaic.measure.advice import Terms


def findings(sweep: pd.DataFrame, heavy_budget: int, terms: Terms) -> list[str]:
    rows = pooled(sweep)
    rows = rows[~rows["strategy"].isin(CONTROLS)]
    whole = of_kind(sweep, "agent")["cost_uncompressed"].max()
    return [
        _long_chat(reference(sweep, one_mode=True).query("budget == @heavy_budget")),
        _hard_facts(of_kind(rows, "hard")),
        *_agent_run(of_kind(rows, "agent"), whole, terms),
    ]


def _long_chat(rows: pd.DataFrame) -> str:
    row = rows.groupby("rounds", as_index=False).mean(numeric_only=True).iloc[-1]
    return (
        f"mosaic shrinks a chat of {row.rounds:,.0f} rounds from {row.tokens_in:,.0f} to "
        f"{row.tokens_out:,.0f} tokens, and keeps {row.facts_kept:,.0f} of its "
        f"{row.facts_planted:,.0f} tagged facts at a heavy budget of {row.budget:,.0f}. "
        "The summariser is simulated."
    )


def _hard_facts(rows: pd.DataFrame) -> str:
    rows = rows.sort_values("facts_kept", ascending=False, kind="stable")
    kept = ", ".join(f"{row.label} {row.facts_kept}" for row in rows.itertuples())
    first = rows.iloc[0]
    return f"Untagged facts kept, of {first.facts_planted}, at a cap of {first.budget:,}: {kept}."


def _agent_run(rows: pd.DataFrame, whole: float, terms: Terms) -> Iterator[str]:
    """At the middle one of the caps that had an edit to score."""
    if caps := sorted(set(rows.loc[rows["edits_needed"] > 0, "budget"])):
        rows = rows[rows["budget"] == caps[len(caps) // 2]]
        ready = ", ".join(
            f"{row['label']} {row['edits_kept']} for {terms.money(row['cost'])}"
            for _, row in rows.sort_values("edits_kept", ascending=False, kind="stable").iterrows()
        )
        first = rows.iloc[0]
        yield (
            f"Edits ready in one agent run, of {first.edits_needed}, at a cap of {first.budget:,}: "
            f"{ready}. With no compression it costs {terms.money(whole)}."
        )
