"""Bar charts that put several measures of the same rows side by side."""

from typing import Any

import altair as alt
import pandas as pd

BLUE, GREY = "#1f5fbf", "#9aa3ad"


def panels(rows: pd.DataFrame, measures: dict[str, tuple[str, str]], title: alt.Title) -> Any:
    """`measures` gives each column's title and number format. One with no value is left out."""
    measures = {column: look for column, look in measures.items() if rows[column].notna().any()}
    charts = [
        _bars(rows, column, *look, named=not number % 2)
        for number, (column, look) in enumerate(measures.items())
    ]
    # Two to a line, which a phone can show.
    lines = (alt.hconcat(*charts[at : at + 2], spacing=4) for at in range(0, len(charts), 2))
    return alt.vconcat(*lines, title=title)


def _bars(rows: pd.DataFrame, column: str, title: str, form: str, *, named: bool) -> Any:
    """A bar for each `name`, with its value, and its interval where the rows have one."""
    names, most = list(rows["name"]), 1 if "%" in form else rows[column].max()
    low, high = (rows.get(f"{column}_{end}", rows[column]) for end in ("low", "high"))
    data = pd.DataFrame({"name": names, "value": rows[column], "low": low, "high": high})
    data = data.assign(
        ours=data["name"].str.match(r"mosaic($| )|[\d,]+ rounds"),
        end=data[["value", "high"]].max(axis=1),
    )
    axis = alt.Axis(ticks=False, domain=False, labelPadding=6, labels=named)
    scale = alt.Scale(domain=[0, float(most) * 1.45 if most > 0 else 1], nice=False)
    heading = alt.Title(title, fontSize=12, frame="group", offset=4)
    base = alt.Chart(data, width=135, height=alt.Step(19), title=heading).encode(
        alt.Y("name:N", title=None, axis=axis, scale=alt.Scale(domain=names))
    )
    colour = alt.when(alt.datum.ours).then(alt.value(BLUE)).otherwise(alt.value(GREY))
    return alt.layer(
        base.mark_bar().encode(alt.X("value:Q", axis=None, scale=scale), color=colour),
        base.mark_rule().encode(x="low:Q", x2="high:Q"),
        base.mark_text(align="left", dx=4).encode(alt.Text("value:Q", format=form), x="end:Q"),
    )
