"""The job that compresses one cell, and records its requests for the scorer."""

from dataclasses import replace
from typing import Any

from mosaic.bench.artifacts import read_json, write_json
from mosaic.bench.scenarios.pseudo_llm import PseudoLLM
from mosaic.bench.scenarios.sample import Sample
from mosaic.bench.sweep.counting import counter_of, size_of
from mosaic.bench.sweep.names import is_mosaic, target_of
from mosaic.config import Config
from mosaic.measure.replay import replay
from mosaic.measure.strategies import find
from mosaic.tokens.counters import resolve_counter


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
) -> dict[str, Any]:
    count = resolve_counter(counter_of(counter))
    llm = PseudoLLM(
        sample.facts, budget if kind == "reference" else budget // 3, count, retention, seed
    )
    if kind == "reference":
        config = Config(heavy_budget=budget, call_llm=llm, counter=count)
    elif is_mosaic(strategy):
        # mosaic runs as it ships, on its own estimate; the others get the table's counter.
        config = Config(max_tokens=budget, call_llm=llm if sample.facts else None)
    else:
        config = Config(max_tokens=budget, call_llm=llm, counter=count)
    # The pseudo-LLM draws from one seeded generator, so its calls must come in one order.
    config = replace(config, summary_concurrency=1)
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
        "summariser_calls": llm.calls,
        "summariser_tokens": llm.tokens,
    }
