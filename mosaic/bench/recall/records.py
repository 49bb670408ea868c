"""Grade a pass, and keep a record of each one that used a real model."""

import os
import platform
import subprocess
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from shutil import which
from typing import Any

from mosaic.bench.artifacts import read_json, write_json
from mosaic.bench.recall.needles import Needle, recall
from mosaic.bench.recall.passes import RUNS

FORMAT_VERSION = 1
Row = dict[str, Any]


def grade(inputs: list[str], output: str, settings: Row) -> None:
    rows = [read_json(path) for path in inputs]
    for row in rows:
        needles = [Needle(*needle) for needle in row.pop("expected")]
        row["recall"] = None if row["error"] else recall(row["answer"], needles)
    started = min(datetime.fromisoformat(row["started"]) for row in rows)
    publish(output, "arms", rows, settings, started)


def publish(output: str, kind: str, rows: list[Row], settings: Row, started: datetime) -> None:
    """Write a job's rows, and a run record too if `settings` names a model."""
    name = f"bench-{started.astimezone(UTC):%Y%m%dT%H%M%SZ}" if settings["model"] else None
    if name:
        record = {
            "format": FORMAT_VERSION,
            "kind": kind,
            "started": started.isoformat(timespec="seconds"),
            "model": settings["model"],
            "machine": machine(),
            "commit": _commit(),
            "mosaic": version("mosaic-compress"),
            "settings": {k: v for k, v in settings.items() if k != "base_url"},  # it may be private
            "rows": rows,
        }
        write_json(RUNS / f"{name}.json", record, indent=1)
    write_json(output, {kind: [row | {"run": name or "simulated"} for row in rows]})


def machine() -> Row:
    return {
        "system": platform.system(),
        "processor": platform.machine(),
        "cores": os.cpu_count(),
        "python": platform.python_version(),
    }


def _commit() -> str | None:
    """None for an installed package, which may lie inside some other project's repository."""
    root = Path(__file__).parents[3]
    if not (root / ".git").exists() or not which("git"):
        return None
    command = ["git", "-C", str(root), "describe", "--always", "--dirty", "--abbrev=12"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip() or None
