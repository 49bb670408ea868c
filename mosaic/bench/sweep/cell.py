"""The job that compresses one cell, and records its requests for the scorer."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from mosaic.bench.artifacts import read_json, write_json
from mosaic.bench.scenarios.digest import LONGEST
from mosaic.bench.scenarios.pseudo_llm import PseudoLLM
from mosaic.bench.scenarios.sample import Sample
from mosaic.bench.sweep.counting import remembering, size_of
from mosaic.bench.sweep.names import is_mosaic, target_of
from mosaic.config import Config
from mosaic.measure.replay import replay
from mosaic.measure.strategies import find


def compress(source: str, output: str, **cell: Any) -> None:
    write_json(output, [run(Sample.of(row), **cell) for row in read_json(source)])


def run(
    sample: Sample,
    *,
    kind: str,
    strategy: str,
    mode: str,
    budget: int,
    seed: int,
    retention: float,
    counter: str,
    server: dict[str, Any] | None = None,
) -> dict[str, Any]:
    count = remembering(counter)
    room = budget if kind == "reference" else budget // 3
    write = (
        _real_summariser(server, min(room, LONGEST))
        if server
        else PseudoLLM(sample.facts, room, count, retention, seed, sample.messages)
    )
    spent: list[int] = []

    def llm(system: str, text: str) -> str:
        reply = write(system, text)
        spent.append(count(system) + count(text) + count(reply))
        return reply

    if kind == "reference":
        config = Config(heavy_budget=budget, call_llm=llm, counter=count)
    elif is_mosaic(strategy):
        # mosaic runs as it ships, on its own estimate; the others get the table's counter.
        config = Config(max_tokens=budget, call_llm=llm if sample.facts else None)
    else:
        config = Config(max_tokens=budget, call_llm=llm, counter=count)
    # The pseudo-LLM draws from one seeded generator, so its calls must come in one order.
    config = replace(config, summary_concurrency=1, summary_window=(server or {}).get("window"))
    requests, final = replay(
        sample.messages,
        find(target_of(strategy))(config),
        size_of(counter),
        mode=mode,
        text=not sample.facts,
    )
    return {
        "requests": requests,
        "final": final,
        "summariser": server["model"] if server else "simulated",
        "summariser_calls": len(spent),
        "summariser_tokens": sum(spent),
    }


def _real_summariser(server: dict[str, Any], max_tokens: int) -> Callable[[str, str], str]:
    # Imported here because httpx takes longer to load than a small cell takes to run.
    from mosaic.model import CutOffError, Model

    server = {"max_output_tokens": max_tokens} | server
    model = Model(**server)

    def write(system: str, text: str) -> str:
        try:
            return model(system, text)
        except CutOffError as error:  # every strategy gets what the model got to say
            return error.reply.text

    return write
