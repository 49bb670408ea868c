"""The job that draws SVG charts. `cap-8000.svg` comes from `Charts.cap("8000")`, and so on."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import vl_convert

from mosaic.bench.report.bars import BLUE, GREY, Spec, data_of, panels
from mosaic.bench.report.decision import judged, trials_of
from mosaic.bench.report.frames import Frames, pooled, read_frames, reference, subject
from mosaic.bench.sweep.names import CONTROLS, is_mosaic
from mosaic.files import write
from mosaic.measure.advice import UNITS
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
        spec = getattr(charts, name)(*arguments) | {"config": _THEME}
        write(output, vl_convert.vegalite_to_svg(spec))


@dataclass
class Charts:
    frames: Frames
    heavy_budget: int

    def cap(self, tokens: str) -> Spec:
        each = judged(self.frames["sweep"]).query(f"budget == {int(tokens)}")
        rows, trials = pooled(each), trials_of(each)
        stars = rows["summariser"].map(lambda name: "*" if name else "")
        rows = rows.assign(name=rows["strategy"] + stars, ours=rows["strategy"].map(is_mosaic))
        for share in SHARES:
            ends = [trials[int(tokens), name].interval(share) for name in rows["strategy"]]
            rows[[f"{share}_low", f"{share}_high"]] = pd.DataFrame(
                [pair or (None, None) for pair in ends], rows.index, dtype=float
            )
        measures = {
            **{
                share: (f"{title}\nof {_span(rows[f'{share}_needed'])} {UNITS[share]}", ".1%")
                for share, title in SHARES.items()
            },
            "cost": ("Cost\nweighted tokens", ".3s"),
            "over_cap": (f"Over the cap\nof {_span(rows['requests'])} requests", ","),
        }
        notes = [f"Live, on {subject(rows)}."]
        if rows.filter(like="_low").notna().any(axis=None):
            notes[0] += " Lines are 95% intervals."
        if summariser := rows["summariser"].max():
            notes.append(f"* Summariser: {summariser}.")
        if rows.loc[~rows["strategy"].isin(CONTROLS), "over_cap"].any():
            notes.append("A request over the cap flatters the shares.")
        title = _title(f"Strategies at a cap of {int(tokens):,} tokens", *notes)
        return title | panels(rows, measures)

    def main_table(self) -> Spec:
        rows = self._reference("sweep").query("budget == @self.heavy_budget")
        rows = rows.groupby("rounds", as_index=False).mean(numeric_only=True)
        rows = rows.assign(
            name=rows["rounds"].map("{:,} rounds".format),
            ours=True,
            facts=rows["facts_kept"] / rows["facts_planted"],
        )
        measures = {
            "tokens_in": ("Tokens in", ",.0f"),
            "tokens_out": ("Tokens out", ",.0f"),
            "ratio": ("Saved", ".1%"),
            "facts": ("Facts kept", ".0%"),
        }
        title = _title(f"Size and facts at a heavy budget of {self.heavy_budget:,}", SIMULATED)
        return title | panels(rows, measures)

    def budget_sensitivity(self) -> Spec:
        rows = self._reference("sweep")
        rows = rows.assign(kept=rows["facts_kept"] / rows["facts_planted"])
        rows = rows.groupby(["budget", "rounds"], as_index=False)[["kept"]].mean().dropna()
        pale = {"domain": [0, 1], "range": ["white", "#9dbff0"], "interpolate": "rgb"}
        shade = _amount("kept", scale=pale, legend=None)
        return _title("Facts kept by heavy budget", SIMULATED) | {
            "data": data_of(rows),
            "width": 260,
            "height": {"step": 30},
            "encoding": {
                "x": _steps("budget", "Heavy budget, tokens"),
                "y": _steps("rounds", "Rounds"),
            },
            "layer": [
                {"mark": {"type": "rect", "stroke": "white"}, "encoding": {"color": shade}},
                {"mark": "text", "encoding": {"text": _amount("kept", format=".0%")}},
            ],
        }

    def retention_by_age(self) -> Spec:
        facts = self._reference("facts").query("rounds == rounds.max()")
        width = max(facts["rounds"].max() // 50, 1)
        facts = facts.assign(kept=facts["zone"] != "lost", age=facts["age"] // width * width)
        rows = facts.groupby(["budget", "age"], as_index=False)[["kept"]].mean()
        shade = _amount("kept", title="Kept", scale={"domain": [0, 1], "range": ["#eceff2", BLUE]})
        ages = {"format": ",d", "tickCount": 4}
        return _title("Facts kept by their age", SIMULATED) | {
            "data": data_of(rows.assign(until=rows["age"] + width)),
            "height": {"step": 30},
            "mark": "rect",
            "encoding": {
                "x": _amount("age", title="Age of the fact, rounds", axis=ages),
                "x2": {"field": "until"},
                "y": _steps("budget", "Heavy budget"),
                "color": shade | {"legend": {"format": "%", "values": [0, 0.5, 1]}},
                "stroke": shade | {"legend": None},  # or else seams show between the cells
            },
        }

    def context_growth(self) -> Spec:
        rows = self.frames["growth"].query("rounds == rounds.max() and seed == seed.min()")
        rows = rows.rename(columns={"tokens": "mosaic", "uncompressed": "no compression"})
        rows = rows.melt(["round", "budget"], ["no compression", "mosaic"], "strategy")
        colours = {"domain": ["no compression", "mosaic"], "range": [GREY, BLUE]}
        powers = {"format": "~s", "values": [10**power for power in range(2, 9)]}
        header = {"labelExpr": "'Heavy budget ' + format(datum.value, ',')", "title": None}
        return _title("The largest request, as the chat grows", SIMULATED) | {
            "data": data_of(rows),
            "width": 135,
            "height": 80,
            "mark": "line",
            "resolve": {"axis": {"x": "independent"}},  # or else an empty place gets one
            "encoding": {
                "x": _amount("round", title="Round", axis={"format": ",d", "tickCount": 2}),
                "y": _amount("value", title="Tokens, log", scale={"type": "log"}, axis=powers),
                "color": {"field": "strategy", "title": None, "scale": colours},
                "facet": {"field": "budget", "type": "ordinal", "header": header, "columns": 2},
            },
        }

    def token_mix(self) -> Spec:
        rows = self._reference("sweep").query("budget == @self.heavy_budget")
        row = rows.iloc[(rows["rounds"] - 1000).abs().argmin()]
        mix = pd.DataFrame(
            {"side": name, "part": part, "tokens": row[f"{part}_{side}"]}
            for side, name in (("in", "Before"), ("out", "After"))
            for part in PARTS
            if row[f"{part}_in"]
        )
        note = "The notes count as the user's text."
        return _title(f"Token mix at {row['rounds']:,} rounds", SIMULATED, note) | {
            "data": data_of(mix),
            "height": {"step": 50},
            "mark": "bar",
            "encoding": {
                "x": _amount("tokens", stack="normalize", title=None, axis={"tickCount": 4}),
                "y": {"field": "side", "sort": None, "title": None},
                "color": {"field": "part", "title": None, "legend": {"columns": 3}},
            },
        }

    def recall_arms(self) -> Spec:
        rows = self.frames["arms"].query("horizon == horizon.max()")
        model, horizon = rows["model"].iloc[0], rows["horizon"].iloc[0]
        failed = rows.groupby("arm")["error"].transform("count") > 0
        rows = rows.assign(
            name=rows["arm"].where(~failed, rows["arm"] + " (failed)"),
            ours=rows["arm"] == "mosaic",
        )
        standard, prose = (
            rows[rows["needle_set"] == name].set_index("name") for name in ("standard", "prose")
        )
        table = standard.assign(
            # The simulated reader matches words, and a prose question shares none with its answer.
            prose=None if model == "simulated" else prose["recall"],
            tokens=standard["tokens_uncached"].astype(float).where(standard["error"].isna()),
        )
        measures = {
            "recall": ("Standard needles", ".0%"),
            "prose": ("Prose needles", ".0%"),
            "tokens": ("Uncached tokens", ","),
        }
        title = _title(
            f"Recall at a horizon of {horizon:,} tokens",
            "Simulated reader" if model == "simulated" else model,
            "The grader triggers the retrieval of chapters,",
            "and undercounts paraphrase.",
        )
        return title | panels(table.reset_index(), measures)

    def _reference(self, name: str) -> pd.DataFrame:
        return reference(self.frames[name], one_mode=True)


def _title(text: str, *notes: str) -> Spec:
    return {"title": {"text": text, "subtitle": list(notes)}}


def _span(counts: "pd.Series[int]") -> str:
    return "–".join(f"{count:,}" for count in sorted({counts.min(), counts.max()}))


def _amount(field: str, **options: object) -> Spec:
    return {"field": field, "type": "quantitative", **options}


def _steps(field: str, title: str) -> Spec:
    axis = {"format": ",", "formatType": "number", "labelAngle": 0}
    return {"field": field, "type": "ordinal", "title": title, "axis": axis}
