"""The job that writes a synthetic scenario's conversation."""

from typing import Any

from mosaic.bench.artifacts import write_json
from mosaic.bench.scenarios import agent, hard, reference


def generate(output: str, kind: str, rounds: int, seed: int, knobs: dict[str, Any]) -> None:
    if kind == "agent":
        sample = agent.generate(rounds, seed)
    elif kind == "hard":
        sample = hard.generate(rounds, seed)
    else:
        sample = reference.generate(rounds, seed, **knobs)
    write_json(output, [sample])
