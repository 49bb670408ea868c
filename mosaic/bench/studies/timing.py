"""What the speed studies share: a row, a stopwatch, and the reference chat."""

import subprocess
import sys
from collections.abc import Callable
from compileall import compile_dir
from functools import partial
from statistics import median
from time import perf_counter
from typing import NamedTuple

import mosaic
from mosaic.archive import Archive
from mosaic.bench.scenarios import reference
from mosaic.bench.scenarios.pseudo_llm import PseudoLLM
from mosaic.bench.scenarios.sample import Sample
from mosaic.compressor import Compressor
from mosaic.config import Config
from mosaic.measure.replay import live
from mosaic.messages.view import Message
from mosaic.tokens.estimate import estimate

CAP = 8000
chat = partial(reference.generate, seed=1, tool_share=0.15, reasoning_share=0.3, fact_every=20)


class Row(NamedTuple):
    what: str
    unit: str
    value: float
    beside: str = ""
    other: float | None = None
    target: str = ""


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def calls(messages: list[Message], config: Config) -> list[float]:
    """The time of each call of a live replay."""
    compressor, times = Compressor(config), []

    def timed(history: list[Message]) -> list[Message]:
        start = perf_counter()
        result = compressor.compress(history)
        times.append(perf_counter() - start)
        return result.messages

    for _ in live(messages, timed):
        pass
    return times


def summarised(sample: Sample, archive: Archive | None = None) -> Config:
    return Config(
        max_tokens=CAP, call_llm=PseudoLLM(sample.facts, CAP // 3, estimate), archive=archive
    )


def import_ms(module: str) -> float:
    compile_dir(mosaic.__path__[0], quiet=2)  # as an install does
    program = (
        f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    )
    return 1e3 * median(
        float(subprocess.check_output([sys.executable, "-c", program])) for _ in range(5)
    )
