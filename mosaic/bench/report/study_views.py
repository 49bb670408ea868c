"""The table of each study beside the sweep."""

import pandas as pd

from mosaic.bench.report.columns import SIZES, Table, columns, number, out_of, percent

ARMS_CAVEAT = (
    "`chapters` lets the grader trigger its retrieval. Exact grading undercounts a correct "
    "paraphrase, which hurts `llm-summarize` most."
)
BUSY = " The server reported other work during this pass, so its timings are too long."
NO_PROSE = " The simulated reader matches words, so it answers prose needles only by chance."


def _arms(rows: pd.DataFrame) -> Table:
    outcome = [
        percent(r) if pd.isna(e) else f"failed: {e[:140]}"
        for r, e in zip(rows["recall"], rows["error"], strict=True)
    ]
    model = rows["model"].iloc[0]
    return Table(
        "Recall arms, " + ("simulated reader" if model == "simulated" else model),
        ARMS_CAVEAT
        + NO_PROSE * (model == "simulated")
        + BUSY * bool(rows.filter(["other_requests"]).any(axis=None)),
        columns(
            rows.assign(outcome=outcome),
            ("Needles", "needle_set", str),
            ("Horizon", "horizon_measured", number),
            ("Arm", "arm", str),
            ("Recall", "outcome", str),
            ("Uncached", "tokens_uncached", number),
            ("Cached", "tokens_cached", number),
            ("Calls", "calls", number),
            ("Wall ms", "wall_ms", number),
        ),
    )


def _spot_check(rows: pd.DataFrame) -> Table:
    not_in_older_records = ["cut_by", "msgs_in", "msgs_out", "tokens_in", "tokens_out"]
    rows = rows.reindex(columns=rows.columns.union(not_in_older_records))
    return Table(
        "Spot check",
        "The share of folded facts in the model's own prose is the `retention` to simulate.",
        columns(
            rows.assign(facts=out_of(rows), prose=out_of(rows, "facts_in_summary", "facts_folded")),
            ("Summariser", "summariser", str),
            ("Cut by", "cut_by", lambda how: "cap" if pd.isna(how) else how),
            *SIZES,
            ("Facts", "facts", str),
            ("Folded facts in the prose", "prose", str),
            ("Retention", "suggested_retention", percent),
            ("Pairs intact", "pairs_intact", lambda intact: "yes" if intact else "no"),
            ("Folds", "folds", number),
            ("Rejected", "summaries_rejected", number),
            ("Calls", "calls", number),
            ("Uncached", "tokens_uncached", number),
            ("Cached", "tokens_cached", number),
            ("Output", "tokens_output", number),
            ("Wall ms", "wall_ms", number),
        ),
    )


def _locomo(rows: pd.DataFrame) -> Table:
    rows = pd.concat([rows, rows.assign(category="all")])
    table = rows.pivot_table("recall", ["budget", "method"], "category", sort=False).map(percent)
    table = table.rename_axis(index=["Tokens", "Method"], columns=None).reset_index()
    return Table("LoCoMo evidence recall", "No model. Category 5 is left out.", table.astype(str))


def _locomo_qa(rows: pd.DataFrame) -> Table:
    totals = rows.groupby("method", sort=False, as_index=False).agg(
        f1=("f1", "mean"), answered=("f1", "count"), failed=("error", "count")
    )
    wanted = (
        ("Context", "method", str),
        ("F1", "f1", percent),
        ("Answered", "answered", number),
        ("Failed", "failed", number),
    )
    return Table(
        "LoCoMo question answering",
        "Word overlap with the authors' answers.",
        columns(totals, *wanted),
    )


def _speed(rows: pd.DataFrame) -> Table:
    def figure(value: float) -> str:
        return "–" if pd.isna(value) else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

    wanted = (
        ("What", "what", str),
        ("Unit", "unit", str),
        ("mosaic", "value", figure),
        ("Beside", "beside", str),
        ("Its figure", "other", figure),
        ("Target", "target", str),
    )
    return Table(
        "Speed and size",
        "All measured in one job, with no other job beside it.",
        columns(rows, *wanted),
    )


STUDY_VIEWS = {
    "arms": _arms,
    "spot_check": _spot_check,
    "locomo": _locomo,
    "locomo_qa": _locomo_qa,
    "speed": _speed,
}
