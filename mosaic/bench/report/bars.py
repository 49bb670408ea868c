"""Bar charts that put several measures of the same rows side by side."""

import json
from typing import Any

import pandas as pd

Spec = dict[str, Any]  # Vega-Lite

BLUE, GREY = "#1f5fbf", "#9aa3ad"
_NOTHING = {"type": "text", "text": "Every call failed: see the table."}


def data_of(rows: pd.DataFrame) -> Spec:
    return {"values": json.loads(rows.to_json(orient="records"))}


def panels(rows: pd.DataFrame, measures: dict[str, tuple[str, str]]) -> Spec:
    """`measures` gives each column's title and number format. One with no value is left out.

    A title's second line is its subtitle. A row has a `name`, is blue if it is `ours`, and may
    give an interval as `_low` and `_high`.
    """
    shown = [column for column in measures if rows[column].notna().any()]
    if not shown:
        return {"width": 260, "height": 20, "data": {"values": [{}]}, "mark": _NOTHING}
    charts = [
        _bars(rows, column, *measures[column], named=not number % 2)
        for number, column in enumerate(shown)
    ]
    # Two to a line, which a phone can show.
    lines = [charts[at : at + 2] for at in range(0, len(charts), 2)]
    return {"vconcat": [{"hconcat": line, "spacing": 4} for line in lines]}


def _bars(rows: pd.DataFrame, column: str, title: str, form: str, *, named: bool) -> Spec:
    low, high = (rows.get(f"{column}_{end}", rows[column]) for end in ("low", "high"))
    data = rows[["name", "ours"]].assign(value=rows[column], low=low, high=high)
    data["end"] = data[["value", "high"]].max(axis=1)
    most = 1 if "%" in form else float(rows[column].max()) or 1
    scale = {"domain": [0, 1.5 * most], "nice": False}  # with room for the value
    names = {"ticks": False, "domain": False, "labelPadding": 6, "labels": named, "title": None}
    text, *subtitle = title.splitlines()
    return {
        "title": {
            "text": text,
            "subtitle": subtitle,
            "fontSize": 12,
            "frame": "group",
            "offset": 4,
        },
        "data": data_of(data),
        "width": 120,
        "height": {"step": 19},
        "encoding": {
            "x": {"type": "quantitative", "axis": None, "scale": scale},
            "y": {"field": "name", "axis": names, "scale": {"domain": list(rows["name"])}},
        },
        "layer": [
            {
                "mark": {"type": "bar", "color": {"expr": f"datum.ours ? '{BLUE}' : '{GREY}'"}},
                "encoding": {"x": {"field": "value"}},
            },
            {"mark": "rule", "encoding": {"x": {"field": "low"}, "x2": {"field": "high"}}},
            {
                "mark": {"type": "text", "align": "left", "dx": 4},
                "encoding": {"x": {"field": "end"}, "text": {"field": "value", "format": form}},
            },
        ],
    }
