"""The tables for people. Markdown files and the page show the same ones."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from mosaic.bench.report.columns import SIZES, Table, columns, millions, number, out_of, percent
from mosaic.bench.report.decision import trials_of
from mosaic.bench.report.frames import Frames, of_kind, pooled, reference
from mosaic.bench.report.study_views import STUDY_VIEWS
from mosaic.measure.score import PARTS, SHARES

SIMULATED = "The summariser is simulated; the library runs for real."
INTERVALS = " In brackets is the 95% interval, where several conversations give one."
NO_INTERVALS = " It is one conversation, so there are no intervals."
LISTED_CONVERSATIONS = 60


def views(frames: Frames, heavy_budget: int) -> Iterator[Table]:
    if "sweep" in frames:
        yield from _capped(frames["sweep"])
        yield from _by_kind(frames["facts"])
        yield from _reference(reference(frames["sweep"]), heavy_budget)
    for name, view in STUDY_VIEWS.items():
        if name in frames:
            yield view(frames[name])


def _reference(rows: pd.DataFrame, heavy_budget: int) -> Iterator[Table]:
    if rows.empty:
        return
    name, counter = rows["scenario"].iloc[0], rows["counter"].iloc[0]
    means = rows.groupby(["budget", "rounds", "mode"], as_index=False).mean(numeric_only=True)
    means["facts"] = out_of(means)
    main = means[means["budget"] == heavy_budget]
    yield Table(
        f"Scenario {name}, heavy budget {heavy_budget:,}",
        f"{SIMULATED} Counter: {counter}.",
        columns(
            main.assign(
                zones=main[["facts_raw", "facts_light", "facts_heavy"]]
                .map(number)
                .agg("/".join, axis=1)
            ),
            ("Rounds", "rounds", number),
            ("Mode", "mode", str),
            *SIZES,
            ("Facts", "facts", str),
            ("In prose", "facts_in_prose", number),
            ("Raw/light/heavy", "zones", str),
            ("Pairs intact", "pairs_intact", lambda share: "yes" if share == 1 else "no"),
            ("Summariser calls", "summariser_calls", number),
            ("Summariser tokens", "summariser_tokens", number),
        ),
    )
    yield Table(
        "Facts and size by heavy budget",
        SIMULATED,
        columns(
            means.sort_values(["rounds", "mode", "budget"]),
            ("Rounds", "rounds", number),
            ("Mode", "mode", str),
            ("Heavy budget", "budget", number),
            ("Facts", "facts", str),
            ("Tokens out", "tokens_out", number),
            ("Ratio", "ratio", percent),
        ),
    )
    longest = main[main["rounds"] == main["rounds"].max()].iloc[0]
    mix = {
        side: [number(longest[f"{part}_{side.lower()}"]) for part in PARTS]
        for side in ("In", "Out")
    }
    yield Table(
        f"Token mix at {longest['rounds']:,} rounds",
        SIMULATED,
        pd.DataFrame({"Part": PARTS, **mix}),
    )


def _capped(sweep: pd.DataFrame) -> Iterator[Table]:
    for scenario, rows in pooled(sweep).groupby("scenario", sort=False):
        each = sweep[sweep["scenario"] == scenario]
        caption = (
            f"Live, under a cap. Cost is cache-weighted tokens. Counter: {each['counter'].iloc[0]}."
        )
        kept: list[tuple[str, str, Any]] = [("Facts", "facts", str)]
        rows = rows.assign(facts=out_of(rows), over=out_of(rows, "over_cap", "requests"))
        if not rows["facts_planted"].any():
            trials = trials_of(each)
            ordered = [trials[key] for key in zip(rows["budget"], rows["strategy"], strict=True)]
            rows = rows.assign(**{name: [t.share_text(name) for t in ordered] for name in SHARES})
            kept = [
                (title, name, str) for name, title in SHARES.items() if rows[f"{name}_needed"].any()
            ]
            caption += INTERVALS if each["conversation"].nunique() > 1 else NO_INTERVALS
        yield Table(
            "Imported conversations"
            if scenario == "conversations"
            else f"Scenario {scenario} (synthetic)",
            caption,
            columns(
                rows,
                ("Cap", "budget", number),
                ("Strategy", "label", str),
                *kept,
                ("Cost", "cost", millions),
                ("Over the cap", "over", str),
                ("Broken pairs", "broken_pairs", number),
                ("False quotes", "false_quotes", lambda n: "–" if pd.isna(n) else number(n)),
            ),
        )
    each = of_kind(sweep, "conversations").query("strategy == 'mosaic'")
    if not each.empty:
        each = each.sort_values(["tokens_in", "budget"], ascending=[False, True])
        yield Table(
            "The largest conversations, with mosaic",
            "Sizes are those at the end of a live replay. The Parquet file has every conversation.",
            columns(
                each.head(LISTED_CONVERSATIONS),
                ("Conversation", "conversation", str),
                ("Cap", "budget", number),
                ("Tokens in", "tokens_in", number),
                ("Tokens out", "tokens_out", number),
                ("Ratio", "ratio", percent),
                ("Note", "note", str),
            ),
        )


def _by_kind(facts: pd.DataFrame) -> Iterator[Table]:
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
    yield Table(
        "Scenario hard: facts kept by kind",
        f"Summarisers are as in the scenario's own table. Seeds: {seeds}."
        + " ± is two standard errors, in points." * (seeds > 1),
        table.rename_axis(index="Strategy", columns=None).reset_index(),
    )
