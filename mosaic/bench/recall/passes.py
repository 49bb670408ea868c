"""Which pass of the recall arms a run belongs to."""

from pathlib import Path

from mosaic.bench.artifacts import read_json

GRADED = "graded.json"
RUNS = Path("results/runs")


def current(folder: Path, *, fresh: bool) -> int:
    """The latest pass, or the next if that one is over and `fresh` is set or no arm worked."""
    latest = max((int(path.name) for path in folder.glob("[0-9]*")), default=1)
    graded = folder / str(latest) / GRADED
    if not graded.exists():
        return latest
    return latest + (fresh or all(row["error"] for row in read_json(graded)["arms"]))


def earlier_records(this_pass: Path) -> list[str]:
    """The run records but this pass's own, so that the list is the same before and after it."""
    graded = this_pass / GRADED
    own = read_json(graded)["arms"][0]["run"] if graded.exists() else None
    return sorted(path.stem for path in RUNS.glob("bench-*.json") if path.stem != own)
