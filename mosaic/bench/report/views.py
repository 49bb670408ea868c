"""The tables for people. Markdown files and the page show the same ones."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from mosaic.bench.report.frames import Frames, of_kind, pooled, reference
from mosaic.measure.intervals import interval
from mosaic.measure.score import PARTS, SHARES

SIMULATED = "The summariser is simulated; the library runs for real."
ARMS_CAVEAT = (
    "`chapters` lets the grader trigger its retrieval. Exact grading undercounts a correct "
    "paraphrase, which hurts `llm-summarize` most."
)
INTERVALS = " In brackets is the 95% interval over conversations."
LISTED_CONVERSATIONS = 60


class View(NamedTuple):
    title: str
    caption: str
    table: pd.DataFrame  # of text


def percent(value: Any) -> str:
    return "–" if pd.isna(value) else f"{value:.1%}"


def number(value: Any) -> str:
    return "unknown" if pd.isna(value) else f"{value:,.0f}"


def _millions(value: float) -> str:
    return f"{value / 1e6:.2f}M"


def _columns(rows: pd.DataFrame, *columns: tuple[str, str, Any]) -> pd.DataFrame:
    return pd.DataFrame({name: [form(v) for v in rows[column]] for name, column, form in columns})


def _of(
    rows: pd.DataFrame, kept: str = "facts_kept", planted: str = "facts_planted"
) -> "pd.Series[str]":
    return rows[kept].map(number) + "/" + rows[planted].map(number)


def views(frames: Frames, heavy_budget: int) -> Iterator[View]:
    if "sweep" in frames:
        yield from _capped(frames["sweep"])
        yield from _by_kind(frames["facts"])
        yield from _reference(reference(frames["sweep"]), heavy_budget)
    for name, view in _STUDIES.items():
        if name in frames:
            yield view(frames[name])


def _reference(rows: pd.DataFrame, heavy_budget: int) -> Iterator[View]:
    if rows.empty:
        return
    name, counter = rows["scenario"].iloc[0], rows["counter"].iloc[0]
    means = rows.groupby(["budget", "rounds", "mode"], as_index=False).mean(numeric_only=True)
    means["facts"] = _of(means)
    main = means[means["budget"] == heavy_budget]
    yield View(
        f"Scenario {name}, heavy budget {heavy_budget:,}",
        f"{SIMULATED} Counter: {counter}.",
        _columns(
            main.assign(
                zones=main[["facts_raw", "facts_light", "facts_heavy"]]
                .map(number)
                .agg("/".join, axis=1)
            ),
            ("Rounds", "rounds", number),
            ("Mode", "mode", str),
            ("Messages in", "msgs_in", number),
            ("Messages out", "msgs_out", number),
            ("Tokens in", "tokens_in", number),
            ("Tokens out", "tokens_out", number),
            ("Ratio", "ratio", percent),
            ("Facts", "facts", str),
            ("In prose", "facts_in_prose", number),
            ("Raw/light/heavy", "zones", str),
            ("Pairs intact", "pairs_intact", lambda share: "yes" if share == 1 else "no"),
            ("Summariser calls", "summariser_calls", number),
            ("Summariser tokens", "summariser_tokens", number),
        ),
    )
    by_budget = means.pivot(index=["rounds", "mode"], columns="budget", values="facts")
    table = (
        by_budget.rename(columns=number)
        .reset_index()
        .rename(columns={"rounds": "Rounds", "mode": "Mode"})
    )
    yield View("Facts kept by heavy budget", SIMULATED, table.astype(str).rename_axis(columns=None))
    longest = main[main["rounds"] == main["rounds"].max()].iloc[0]
    mix = {
        side: [number(longest[f"{part}_{side.lower()}"]) for part in PARTS]
        for side in ("In", "Out")
    }
    yield View(
        f"Token mix at {longest['rounds']:,} rounds",
        SIMULATED,
        pd.DataFrame({"Part": PARTS, **mix}),
    )


def _capped(sweep: pd.DataFrame) -> Iterator[View]:
    for scenario, rows in pooled(sweep).groupby("scenario", sort=False):
        each = sweep[sweep["scenario"] == scenario]
        caption = (
            f"Live, under a cap. Cost is cache-weighted tokens. Counter: {each['counter'].iloc[0]}."
        )
        kept: list[tuple[str, str, Any]] = [("Facts", "facts", percent)]
        if not rows["facts_planted"].any():
            rows = rows.assign(**{share: _with_intervals(rows, each, share) for share in SHARES})
            kept = [(title, share, str) for share, title in SHARES.items()]
            caption += INTERVALS * (each["conversation"].nunique() > 1)
        yield View(
            "Imported conversations"
            if scenario == "conversations"
            else f"Scenario {scenario} (synthetic)",
            caption,
            _columns(
                rows,
                ("Cap", "budget", number),
                ("Strategy", "label", str),
                *kept,
                ("Cost", "cost", _millions),
                ("Requests", "requests", number),
                ("Over the cap", "over_cap", number),
                ("Broken pairs", "broken_pairs", number),
                ("False quotes", "false_quotes", lambda n: "–" if pd.isna(n) else number(n)),
            ),
        )
    each = of_kind(sweep, "conversations").query("strategy == 'mosaic'")
    if not each.empty:
        each = each.sort_values(["tokens_in", "budget"], ascending=[False, True])
        yield View(
            "The largest conversations, with mosaic",
            "Sizes are those at the end of a live replay. The Parquet file has every conversation.",
            _columns(
                each.head(LISTED_CONVERSATIONS),
                ("Conversation", "conversation", str),
                ("Cap", "budget", number),
                ("Tokens in", "tokens_in", number),
                ("Tokens out", "tokens_out", number),
                ("Ratio", "ratio", percent),
                ("Note", "note", str),
            ),
        )


def _with_intervals(totals: pd.DataFrame, each: pd.DataFrame, share: str) -> list[str]:
    cells = []
    for _, total in totals.iterrows():
        rows = each[(each["budget"] == total["budget"]) & (each["strategy"] == total["strategy"])]
        ends = interval(zip(rows[f"{share}_kept"], rows[f"{share}_needed"], strict=True))
        spread = f" ({100 * ends[0]:.0f}–{100 * ends[1]:.0f})" if ends else ""
        cells.append(percent(total[share]) + spread)
    return cells


def _by_kind(facts: pd.DataFrame) -> Iterator[View]:
    if facts.empty or (rows := of_kind(facts, "hard")).empty:
        return
    rows = rows.assign(kept=rows["zone"] != "lost")
    rows = pd.concat([rows, rows.assign(kind="all")])
    by_seed = rows.groupby(["strategy", "kind", "seed"], sort=False)["kept"].mean()
    stats = by_seed.groupby(["strategy", "kind"], sort=False).agg(["mean", "sem"])
    cells = stats["mean"].map("{:.0%}".format)
    if (seeds := rows["seed"].nunique()) > 1:
        cells += (200 * stats["sem"]).map(" ± {:.0f}".format)
    table = cells.reset_index(name="cell").pivot(index="strategy", columns="kind", values="cell")
    table = table.reindex(index=rows["strategy"].unique(), columns=rows["kind"].unique())
    yield View(
        "Scenario hard: facts kept by kind",
        f"Any summariser is simulated. Seeds: {seeds}."
        + " ± is two standard errors, in points." * (seeds > 1),
        table.rename_axis(index="Strategy", columns=None).reset_index(),
    )


def _arms(rows: pd.DataFrame) -> View:
    outcome = [
        percent(r) if pd.isna(e) else f"failed: {e[:140]}"
        for r, e in zip(rows["recall"], rows["error"], strict=True)
    ]
    model = rows["model"].iloc[0]
    return View(
        "Recall arms, " + ("simulated reader" if model == "simulated" else model),
        ARMS_CAVEAT,
        _columns(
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


def _spot_check(rows: pd.DataFrame) -> View:
    return View(
        "Spot check",
        "The share of folded facts in the model's own prose is the `retention` to simulate.",
        _columns(
            rows.assign(facts=_of(rows), prose=_of(rows, "facts_in_summary", "facts_folded")),
            ("Summariser", "summariser", str),
            ("Ratio", "ratio", percent),
            ("Facts", "facts", str),
            ("Folded facts in the prose", "prose", str),
            ("Retention", "suggested_retention", percent),
            ("Pairs intact", "pairs_intact", lambda intact: "yes" if intact else "no"),
            ("Folds", "folds", number),
            ("Rejected", "summaries_rejected", number),
            ("Calls", "calls", number),
            ("Uncached", "tokens_uncached", number),
            ("Output", "tokens_output", number),
            ("Wall ms", "wall_ms", number),
        ),
    )


def _locomo(rows: pd.DataFrame) -> View:
    rows = pd.concat([rows, rows.assign(category="all")])
    table = rows.pivot_table("recall", ["budget", "method"], "category", sort=False).map(percent)
    table = table.rename_axis(index=["Tokens", "Method"], columns=None).reset_index()
    return View("LoCoMo evidence recall", "No model. Category 5 is left out.", table.astype(str))


def _locomo_qa(rows: pd.DataFrame) -> View:
    totals = rows.groupby("method", sort=False, as_index=False).agg(
        f1=("f1", "mean"), answered=("f1", "count"), failed=("error", "count")
    )
    columns = (
        ("Context", "method", str),
        ("F1", "f1", percent),
        ("Answered", "answered", number),
        ("Failed", "failed", number),
    )
    return View(
        "LoCoMo question answering",
        "Word overlap with the authors' answers.",
        _columns(totals, *columns),
    )


def _speed(rows: pd.DataFrame) -> View:
    def figure(value: float) -> str:
        return "–" if pd.isna(value) else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

    columns = (
        ("What", "what", str),
        ("Unit", "unit", str),
        ("mosaic", "value", figure),
        ("Beside", "beside", str),
        ("Its figure", "other", figure),
        ("Target", "target", str),
    )
    return View(
        "Speed and size",
        "All measured in one job, with no other job beside it.",
        _columns(rows, *columns),
    )


_STUDIES = {
    "arms": _arms,
    "spot_check": _spot_check,
    "locomo": _locomo,
    "locomo_qa": _locomo_qa,
    "speed": _speed,
}
