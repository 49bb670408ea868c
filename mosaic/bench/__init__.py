"""The benchmark behind the Snakemake pipeline. It needs the `bench` extra."""

from pathlib import Path

_PACKAGED = Path(__file__).parent / "pipeline" / "Snakefile"
# A wheel carries the workflow inside the package, and a checkout has it at its root.
SNAKEFILE = str(_PACKAGED if _PACKAGED.exists() else Path(__file__).parents[2] / "Snakefile")
