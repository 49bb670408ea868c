"""A table for people, and how its cells are written."""

from typing import Any, NamedTuple

import pandas as pd


class Table(NamedTuple):
    title: str
    caption: str
    table: pd.DataFrame  # of text


def percent(value: Any) -> str:
    return "–" if pd.isna(value) else f"{value:.1%}"


def number(value: Any) -> str:
    return "unknown" if pd.isna(value) else f"{value:,.0f}"


def millions(value: float) -> str:
    return f"{value / 1e6:.2f}M"


def columns(rows: pd.DataFrame, *wanted: tuple[str, str, Any]) -> pd.DataFrame:
    """Each is a heading, a column of `rows`, and the function that writes its values."""
    return pd.DataFrame({name: [form(v) for v in rows[column]] for name, column, form in wanted})


def out_of(
    rows: pd.DataFrame, part: str = "facts_kept", whole: str = "facts_planted"
) -> "pd.Series[str]":
    return rows[part].map(number) + "/" + rows[whole].map(number)


SIZES = (
    ("Messages in", "msgs_in", number),
    ("Messages out", "msgs_out", number),
    ("Tokens in", "tokens_in", number),
    ("Tokens out", "tokens_out", number),
    ("Ratio", "ratio", percent),
)
