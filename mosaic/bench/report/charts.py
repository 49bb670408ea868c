"""The job that draws SVG charts. Each function is named after its file."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import altair as alt
import pandas as pd
import vl_convert

from mosaic.bench.report.frames import (
    Frames,
    of_kind,
    pooled,
    read_frames,
    reference,
    subject,
    with_shares,
)
from mosaic.files import write
from mosaic.measure.score import PARTS, SHARES

BLUE, GREY = "#1f5fbf", "#9aa3ad"
OTHERS = ["#d9822b", "#3a9c6d", "#b5487f", "#7d62c4", "#8c6d46", "#2aa3b8", "#c9a227", "#d14b3f"]
SIMULATED = "Synthetic reference scenario, simulated summariser"
_THEME = {
    "background": "white",
    "padding": 14,
    "font": "Helvetica, Arial, sans-serif",
    "view": {"stroke": None, "continuousWidth": 480, "continuousHeight": 260},
    "title": {"anchor": "start", "fontSize": 15, "subtitleColor": "#5b6470", "offset": 12},
    "axis": {
        "gridColor": "#eceff2",
        "labelFontSize": 11,
        "titleFontWeight": "normal",
        "titleFontSize": 12,
        "labelLimit": 280,
    },
    "legend": {"labelFontSize": 11, "labelLimit": 260, "titleFontWeight": "normal"},
    "header": {"labelFontSize": 12, "labelFontWeight": "bold"},
}


def draw(inputs: list[str], outputs: list[str], heavy_budget: int) -> None:
    charts = Charts(read_frames(inputs), heavy_budget)
    for output in outputs:
        chart: Callable[[], Any] = getattr(charts, Path(output).stem)
        spec = chart().to_dict(validate=False) | {"config": _THEME}
        write(output, vl_convert.vegalite_to_svg(spec))


def _share(column: str, title: str | None, *, zero: bool = True) -> alt.Y:
    return alt.Y(
        column, title=title, axis=alt.Axis(format="%"), scale=alt.Scale(zero=zero, domainMax=1)
    )


def _log_x(rows: pd.DataFrame, column: str, title: str) -> alt.X:
    ticks = sorted(map(int, rows[column].unique()))
    return alt.X(
        column,
        title=title,
        scale=alt.Scale(type="log", nice=False, padding=14),
        axis=alt.Axis(values=ticks),
    )


def _by_strategy(rows: pd.DataFrame) -> alt.Color:
    strategies, others = list(rows["strategy"].unique()), iter(OTHERS * 9)
    colours = [{"mosaic": BLUE, "none": GREY}.get(name) or next(others) for name in strategies]
    return alt.Color("strategy", title=None, scale=alt.Scale(domain=strategies, range=colours))


def _bars(
    rows: pd.DataFrame, label: str, ours: str | None, measures: dict[str, tuple[str, str]]
) -> Any:
    """Side-by-side panels of bars: column -> its title and number format."""
    panels = []
    colour = (
        alt.when(alt.datum[label] == ours if ours else "true")
        .then(alt.value(BLUE))
        .otherwise(alt.value(GREY))
    )
    for number, (column, (title, form)) in enumerate(measures.items()):
        names = alt.Axis(ticks=False, domain=False, labelPadding=8, labels=not number)
        base = alt.Chart(
            rows, width=120, height=alt.Step(24), title=alt.Title(title, fontSize=12, frame="group")
        ).encode(
            alt.Y(
                f"{label}:N",
                sort=list(rows[label].unique()),
                title=None,
                axis=names,
                scale=alt.Scale(domain=list(rows[label].unique())),
            ),
            alt.X(
                f"{column}:Q",
                axis=None,
                scale=alt.Scale(domainMax=1 if "%" in form else alt.Undefined),
            ),
        )
        text = base.mark_text(align="left", dx=4).encode(alt.Text(f"{column}:Q", format=form))
        panels.append(base.mark_bar().encode(color=colour) + text)
    return alt.hconcat(*panels, spacing=12)


@dataclass
class Charts:
    frames: Frames
    heavy_budget: int

    def main_table(self) -> Any:
        rows = reference(self.frames["sweep"], one_mode=True).query("budget == @self.heavy_budget")
        rows = rows.groupby("rounds", as_index=False).mean(numeric_only=True)
        rows = rows.assign(
            name=rows["rounds"].map("{:,} rounds".format),
            facts=rows["facts_kept"] / rows["facts_planted"],
        )
        measures = {
            "tokens_in": ("Tokens in", ",.0f"),
            "tokens_out": ("Tokens out", ",.0f"),
            "ratio": ("Saved", ".1%"),
            "facts": ("Facts kept", ".0%"),
        }
        title = alt.Title(
            f"Size and facts at a heavy budget of {self.heavy_budget:,}", subtitle=SIMULATED
        )
        return _bars(rows[["name", *measures]], "name", None, measures).properties(title=title)

    def budget_sensitivity(self) -> Any:
        rows = reference(self.frames["sweep"], one_mode=True)
        rows = rows.assign(kept=rows["facts_kept"] / rows["facts_planted"])
        rows = rows.groupby(["budget", "rounds"], as_index=False)[["kept"]].mean()
        return (
            alt.Chart(rows, title=alt.Title("Facts kept by heavy budget", subtitle=SIMULATED))
            .mark_line(point=True)
            .encode(
                _log_x(rows, "budget", "Heavy budget, tokens"),
                _share("kept", "Facts kept"),
                alt.Color("rounds:N", title="Rounds"),
            )
        )

    def context_growth(self) -> Any:
        rows = self._growth().query("budget == @self.heavy_budget")
        rows = rows.rename(columns={"tokens": "mosaic", "uncompressed": "no compression"})
        rows = rows.melt("round", ["no compression", "mosaic"], "strategy")
        colours = alt.Scale(domain=["no compression", "mosaic"], range=[GREY, BLUE])
        return (
            alt.Chart(rows, title=alt.Title("Context growth", subtitle=SIMULATED))
            .mark_line()
            .encode(
                alt.X("round:Q", title="Round"),
                alt.Y(
                    "value:Q",
                    title="Tokens in the request, log scale",
                    scale=alt.Scale(type="log"),
                    axis=alt.Axis(format="~s"),
                ),
                alt.Color("strategy:N", title=None, scale=colours),
            )
        )

    def budget_freeze(self) -> Any:
        title = alt.Title(
            "Once the notes fill their budget, the context stops growing", subtitle=SIMULATED
        )
        return (
            alt.Chart(self._growth(), title=title)
            .mark_line()
            .encode(
                alt.X("round:Q", title="Round"),
                alt.Y("tokens:Q", title="Tokens in the request"),
                alt.Color("budget:N", title="Heavy budget", legend=alt.Legend(format=",")),
            )
        )

    def retention_by_age(self) -> Any:
        rows = pd.DataFrame(columns=["budget", "age", "kept"])
        if (
            not (facts := self.frames["facts"]).empty
            and not (facts := reference(facts, one_mode=True)).empty
        ):
            facts = facts[facts["rounds"] == facts["rounds"].max()]
            width = max(facts["rounds"].max() // 50, 1)
            facts = facts.assign(kept=facts["zone"] != "lost", age=facts["age"] // width * width)
            rows = facts.groupby(["budget", "age"], as_index=False)[["kept"]].mean()
            rows["until"] = rows["age"] + width
        return (
            alt.Chart(
                rows,
                title=alt.Title("The oldest facts go first", subtitle=SIMULATED),
                height=alt.Step(30),
            )
            .mark_rect()
            .encode(
                alt.X("age:Q", title="Age of the fact, rounds"),
                alt.X2("until:Q"),
                alt.Y("budget:O", title="Heavy budget", axis=alt.Axis(format=",")),
                alt.Color(
                    "kept:Q",
                    title="Kept",
                    scale=alt.Scale(domain=[0, 1], range=["#eceff2", BLUE]),
                    legend=alt.Legend(format="%", gradientLength=110),
                ),
            )
        )

    def token_mix(self) -> Any:
        rows = reference(self.frames["sweep"], one_mode=True).query("budget == @self.heavy_budget")
        row = rows.iloc[(rows["rounds"] - 1000).abs().argmin()]
        sides = {"in": "Before", "out": "After"}
        parts = [part for part in PARTS if row[f"{part}_in"]]
        mix = pd.DataFrame(
            {"side": name, "part": part, "tokens": row[f"{part}_{side}"]}
            for side, name in sides.items()
            for part in parts
        )
        title = alt.Title(
            f"Token mix at {row['rounds']:,} rounds; the notes count as user text",
            subtitle=SIMULATED,
        )
        return (
            alt.Chart(mix, title=title, height=alt.Step(50))
            .mark_bar()
            .encode(
                alt.X("tokens", stack="normalize", title=None),
                alt.Y("side", sort=None, title=None),
                alt.Color("part", title=None),
            )
        )

    def coverage_by_budget(self) -> Any:
        rows = with_shares(self.frames["sweep"])
        return self._coverage(rows, _log_x(rows, "budget", "Cap, tokens"), "by cap")

    def coverage_by_cost(self) -> Any:
        x = alt.X(
            "cost",
            title="Cache-weighted cost, tokens",
            axis=alt.Axis(format="~s"),
            scale=alt.Scale(type="log", nice=False, padding=12),
        )
        return self._coverage(
            with_shares(self.frames["sweep"]), x, "against cost, a point for each cap"
        )

    def recall_arms(self) -> Any:
        rows = self.frames["arms"]
        rows = rows[rows["horizon"] == rows["horizon"].max()]
        model = rows["model"].iloc[0]
        failed = rows.groupby("arm")["error"].transform("count") > 0
        rows = rows.assign(arm=rows["arm"].where(~failed, rows["arm"] + " (failed)"))
        standard, prose = (
            rows[rows["needle_set"] == name].set_index("arm") for name in ("standard", "prose")
        )
        table = standard[["recall"]].assign(
            prose=prose["recall"],
            tokens=standard["tokens_uncached"].astype(float).where(standard["error"].isna()),
        )
        measures = {
            "recall": ("Standard needles", ".0%"),
            "prose": ("Prose needles", ".0%"),
            "tokens": ("Uncached tokens", ","),
        }
        reader = "Simulated reader" if model == "simulated" else model
        title = alt.Title(
            f"Recall at a horizon of {rows['horizon'].max():,} tokens",
            subtitle=[
                reader,
                "The grader triggers the retrieval of chapters, and undercounts paraphrase.",
            ],
        )
        return _bars(table.reset_index(), "arm", "mosaic", measures).properties(title=title)

    def peers(self) -> Any:
        rows = with_shares(self.frames["sweep"])
        caps = sorted(rows["budget"].unique())
        rows = rows[(rows["budget"] == caps[len(caps) // 2]) & (rows["strategy"] != "none")]
        hard = of_kind(pooled(self.frames["sweep"]), "hard")
        rows = rows.assign(facts=rows["strategy"].map(hard.set_index("strategy")["facts"]))
        measures = {
            **{share: (title, ".1%") for share, title in SHARES.items()},
            "cost": ("Cost, tokens", ".3s"),
            "over_cap": ("Requests over the cap", ","),
            "facts": ("Facts in hard", ".0%"),
        }
        subtitle = [
            f"Live, on {subject(rows)} at a cap of {rows['budget'].iloc[0]:,} tokens.",
            "The hard scenario is synthetic, and every summariser is simulated.",
        ]
        return _bars(rows[["strategy", *measures]], "strategy", "mosaic", measures).properties(
            title=alt.Title("mosaic beside its peers", subtitle=subtitle)
        )

    def _growth(self) -> pd.DataFrame:
        columns = ["round", "budget", "tokens", "uncompressed"]
        if (rows := self.frames["growth"]).empty:  # only live cells have requests
            return pd.DataFrame(columns=columns)
        rows = rows[(rows["rounds"] == rows["rounds"].max()) & (rows["seed"] == rows["seed"].min())]
        return pd.DataFrame(rows, columns=columns)

    def _coverage(self, rows: pd.DataFrame, x: alt.X, heading: str) -> Any:
        titles = list(SHARES.values())
        long = rows.rename(columns=SHARES).melt(["strategy", "budget", "cost"], titles, "measure")
        chart = (
            alt.Chart(long.dropna(), width=250, height=180)
            .mark_line(point=True)
            .encode(
                x,
                _share("value:Q", "Still in the request", zero=False),
                _by_strategy(rows),
                order="budget",
            )
        )
        subtitle = f"Live, on {subject(rows)}. Any summariser is simulated."
        return chart.facet(
            facet=alt.Facet("measure:N", title=None, sort=titles),
            columns=2,
            title=alt.Title(f"What the next step can see, {heading}", subtitle=subtitle),
        )
