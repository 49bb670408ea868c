"""The job that draws SVG charts. `cap-8000.svg` comes from `Charts.cap("8000")`, and so on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import altair as alt
import pandas as pd
import vl_convert

from mosaic.bench.report.bars import BLUE, GREY, panels
from mosaic.bench.report.decision import judged, trials_of
from mosaic.bench.report.frames import Frames, pooled, read_frames, reference, subject
from mosaic.files import write
from mosaic.measure.score import PARTS, SHARES

SIMULATED = "Synthetic reference scenario, simulated summariser"
_THEME = {
    "background": "white",
    "padding": 8,
    "font": "Helvetica, Arial, sans-serif",
    "view": {"stroke": None, "continuousWidth": 260, "continuousHeight": 200},
    "title": {"anchor": "start", "fontSize": 14, "subtitleColor": "#5b6470", "offset": 12},
    "axis": {
        "gridColor": "#eceff2",
        "labelFontSize": 11,
        "titleFontWeight": "normal",
        "titleFontSize": 12,
        "labelLimit": 280,
    },
    "legend": {
        "orient": "bottom",
        "labelFontSize": 11,
        "labelLimit": 260,
        "titleFontWeight": "normal",
    },
    "header": {"labelFontSize": 12, "labelFontWeight": "bold"},
}


def draw(inputs: list[str], outputs: list[str], heavy_budget: int) -> None:
    charts = Charts(read_frames(inputs), heavy_budget)
    for output in outputs:
        name, *arguments = Path(output).stem.split("-")
        spec = getattr(charts, name)(*arguments).to_dict(validate=False) | {"config": _THEME}
        write(output, vl_convert.vegalite_to_svg(spec))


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
        return panels(rows, measures, title)

    def budget_sensitivity(self) -> Any:
        rows = reference(self.frames["sweep"], one_mode=True)
        rows = rows.assign(kept=rows["facts_kept"] / rows["facts_planted"])
        rows = rows.groupby(["budget", "rounds"], as_index=False)[["kept"]].mean()
        title = alt.Title("Facts kept by heavy budget", subtitle=SIMULATED)
        base = alt.Chart(rows, title=title, width=260, height=alt.Step(30)).encode(
            alt.X(
                "budget:O", title="Heavy budget, tokens", axis=alt.Axis(format=",", labelAngle=0)
            ),
            alt.Y("rounds:O", title="Rounds", axis=alt.Axis(format=",")),
        )
        shade = alt.Scale(domain=[0, 1], range=["white", "#9dbff0"])
        cells = base.mark_rect(stroke="white").encode(alt.Color("kept", scale=shade, legend=None))
        return cells + base.mark_text().encode(alt.Text("kept", format=".0%"))

    def context_growth(self) -> Any:
        rows = self.frames["growth"].query("rounds == rounds.max() and seed == seed.min()")
        rows = rows.rename(columns={"tokens": "mosaic", "uncompressed": "no compression"})
        rows = rows.melt(["round", "budget"], ["no compression", "mosaic"], "strategy")
        colours = alt.Scale(domain=["no compression", "mosaic"], range=[GREY, BLUE])
        ticks = alt.Axis(format="~s", values=[10**power for power in range(2, 9)])
        header = alt.Header(labelExpr="'Heavy budget ' + format(datum.value, ',')")
        title = alt.Title("The context stops growing once the notes are full", subtitle=SIMULATED)
        return (
            alt.Chart(rows, width=135, height=80)
            .mark_line()
            .encode(
                alt.X("round:Q", title="Round", axis=alt.Axis(format=",d", tickCount=2)),
                alt.Y("value:Q", title="Tokens, log", scale=alt.Scale(type="log"), axis=ticks),
                alt.Color("strategy:N", title=None, scale=colours),
            )
            .facet(alt.Facet("budget:O", title=None, header=header), columns=2, title=title)
        )

    def retention_by_age(self) -> Any:
        facts = reference(self.frames["facts"], one_mode=True).query("rounds == rounds.max()")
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
                alt.X(
                    "age:Q",
                    title="Age of the fact, rounds",
                    axis=alt.Axis(format=",d", tickCount=4),
                ),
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
            f"Token mix at {row['rounds']:,} rounds",
            subtitle=[SIMULATED, "The notes count as the user's text."],
        )
        return (
            alt.Chart(mix, title=title, height=alt.Step(50))
            .mark_bar()
            .encode(
                alt.X("tokens", stack="normalize", title=None, axis=alt.Axis(tickCount=4)),
                alt.Y("side", sort=None, title=None),
                alt.Color("part", title=None, legend=alt.Legend(columns=3)),
            )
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
                "The grader triggers the retrieval of chapters,",
                "and undercounts paraphrase.",
            ],
        )
        return panels(table.reset_index(names="name"), measures, title)

    def cap(self, tokens: str) -> Any:
        each = judged(self.frames["sweep"]).query(f"budget == {int(tokens)}")
        rows, trials = pooled(each), trials_of(each)
        for share in SHARES:
            ends = [trials[int(tokens), name].interval(share) for name in rows["strategy"]]
            rows[[f"{share}_low", f"{share}_high"]] = pd.DataFrame(
                [pair or (None, None) for pair in ends], rows.index, dtype=float
            )
        measures = {
            **{share: (title, ".1%") for share, title in SHARES.items()},
            "cost": ("Cost, tokens", ".3s"),
            "over_cap": ("Requests over the cap", ","),
        }
        subtitle = [f"Live, on {subject(rows)}."]
        if rows.filter(like="_low").notna().any(axis=None):
            subtitle[0] += " Lines are 95% intervals."
        if (rows["summariser"] == "simulated").any():
            subtitle.append("Simulated: a stand-in writes the summaries.")
        title = alt.Title(f"Strategies at a cap of {int(tokens):,} tokens", subtitle=subtitle)
        return panels(rows.assign(name=rows["label"]), measures, title)
