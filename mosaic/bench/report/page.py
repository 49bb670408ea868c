"""The job that writes the report: one page that needs no network and runs no script."""

import logging
import re
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mosaic.bench.artifacts import read_json
from mosaic.bench.recall.passes import RUNS
from mosaic.bench.recall.records import FORMAT_VERSION
from mosaic.bench.report.columns import Table
from mosaic.bench.report.decision import advice_on
from mosaic.bench.report.findings import findings
from mosaic.bench.report.frames import frame_of, read_frames
from mosaic.bench.report.templates import template
from mosaic.bench.report.views import views
from mosaic.files import write
from mosaic.measure.advice import Terms

logger = logging.getLogger("mosaic")


def write_page(
    inputs: list[str],
    charts: list[str],
    intake: list[str],
    output: str,
    heavy_budget: int,
    prices: dict[str, float],
    terms: dict[str, Any],
) -> None:
    frames = read_frames(inputs)
    page = template("page").render(
        advice=advice_on(frames["sweep"], Terms(**terms)),
        findings=None if intake else findings(frames["sweep"], heavy_budget, Terms(**terms)),
        intake=read_json(intake[0]) if intake else None,
        charts={
            re.sub("[_-]", " ", Path(path).stem): b64encode(Path(path).read_bytes()).decode()
            for path in charts
        },
        views=list(views(frames, heavy_budget)),
        runs=list(_history(heavy_budget)) if "arms" in frames else None,
        prices=prices,
    )
    write(output, page)


def _history(heavy_budget: int) -> Iterator[tuple[str, list[Table]]]:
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
