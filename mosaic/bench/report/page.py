"""The job that writes `report.html`: one page that needs no network and runs no script."""

import logging
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

import jinja2
import pandas as pd

from mosaic.bench.artifacts import read_json
from mosaic.bench.recall.passes import RUNS
from mosaic.bench.recall.records import FORMAT_VERSION
from mosaic.bench.report.frames import (
    Frames,
    frame_of,
    of_kind,
    pooled,
    read_frames,
    subject,
    with_shares,
)
from mosaic.bench.report.views import View, percent, views
from mosaic.files import write
from mosaic.measure.score import SHARES

logger = logging.getLogger("mosaic")


def write_page(
    inputs: list[str], charts: list[str], output: str, heavy_budget: int, prices: dict[str, float]
) -> None:
    frames = read_frames(inputs)
    template = Path(__file__).with_name("page.jinja").read_text("utf-8")
    page = (
        jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
        .from_string(template)
        .render(
            answers=list(_answers(frames)),
            charts={
                Path(path).stem.replace("_", " "): b64encode(Path(path).read_bytes()).decode()
                for path in charts
            },
            views=list(views(frames, heavy_budget)),
            runs=list(_history(heavy_budget)),
            prices=prices,
        )
    )
    write(output, page)


def _answers(frames: Frames) -> Iterator[str]:
    rows = with_shares(frames["sweep"])
    for cap, group in rows.dropna(subset=list(SHARES), how="all").groupby("budget"):
        rivals = group[group["strategy"] != "none"]
        ranked = rivals.assign(mean=rivals[list(SHARES)].mean(axis=1)).sort_values(
            "mean", ascending=False, kind="stable"
        )
        whole = group.loc[group["strategy"] == "none", "cost"].sum()
        if not ranked.empty:
            best, *others = (_standing(row, whole) for _, row in ranked.head(2).iterrows())
            yield (
                f"On {subject(rows)} at a cap of {cap:,} tokens, {best}."
                + "".join(f" Next, {o}." for o in others)
            )
    hard = of_kind(pooled(frames["sweep"]), "hard").query("strategy != 'none'")
    kept = ", ".join(
        f"{row.label} {row.facts:.0%}"
        for row in hard.sort_values("facts", ascending=False).itertuples()
    )
    yield f"Facts kept in the synthetic hard scenario at {hard['budget'].iloc[0]:,} tokens: {kept}."


def _standing(row: "pd.Series[float]", uncompressed_cost: float) -> str:
    measured = (name for name in SHARES if pd.notna(row[name]))
    kept = ", ".join(f"{SHARES[name].lower()} {percent(row[name])}" for name in measured)
    standing = f"{row['label']} has {kept}"
    if uncompressed_cost:
        standing += f", at {row['cost'] / uncompressed_cost:.0%} of the cost of no compression"
    if row["over_cap"]:
        standing += f", and exceeds the cap in {row['over_cap']:,} requests"
    return standing


def _history(heavy_budget: int) -> Iterator[tuple[str, list[View]]]:
    for path in sorted(RUNS.glob("bench-*.json"), reverse=True):
        try:
            record = read_json(path)
            if record["format"] > FORMAT_VERSION:
                raise ValueError("its format is newer than this mosaic's")
            machine = "{cores} cores, {processor}".format(**record["machine"])
            commit = record["commit"] or "unknown"
            heading = f"{record['started']}: {record['model']}, {machine}, commit {commit}"
            yield heading, list(views({record["kind"]: frame_of(record["rows"])}, heavy_budget))
        except (ValueError, LookupError, TypeError) as error:
            logger.warning("%s is not a readable run record: %r", path, error)
            yield f"{path.name} cannot be read: {error!r}", []
