"""Time each interface on small and large inputs, beside the peers where they have a counterpart."""

import json
import subprocess
import sys
import tracemalloc
from bisect import bisect
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, cycle
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from mosaic.archive import Archive
from mosaic.bench.artifacts import write_json
from mosaic.bench.peers import harness, langchain
from mosaic.bench.scenarios import agent, hard
from mosaic.bench.scenarios.english import log_lines
from mosaic.bench.scenarios.sample import tool_step
from mosaic.bench.studies import targets
from mosaic.bench.studies.timing import CAP, Row, calls, chat, seconds, summarised
from mosaic.config import Config
from mosaic.measure.replay import live
from mosaic.messages.view import Message
from mosaic.shortcuts import compress


def measure(
    output: str, conversations: str | None = None, server: dict[str, Any] | None = None
) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        rows = [
            *targets.rows(conversations, server),
            *_beside_peers(folder),
            *_growth(),
            *_endless(),
            *_search(folder),
            *_commands(folder),
        ]
    write_json(output, {"speed": [row._asdict() for row in rows]})


def _beside_peers(folder: Path) -> Iterator[Row]:
    for name, sample in ("Chinese", chat(1000)), ("English", hard.generate(1000, 1)):
        ours, theirs = (
            calls(sample.messages, summarised(sample)),
            langchain.summarise_fast(summarised(sample)),
        )
        list(live(sample.messages, theirs))
        for word, average in ("Median", median), ("Mean", mean):
            what = f"{word} call, live, {name} chat"
            yield Row(
                what,
                "µs",
                1e6 * average(ours),
                "LangChain middleware",
                1e6 * average(theirs.seconds),
            )
    sample = chat(1000)
    with Archive(folder / "live.db", "live") as archive:
        ours, store = (
            calls(sample.messages, summarised(sample, archive)),
            harness.tiered(summarised(sample)),
        )
    list(live(sample.messages, store))
    yield Row(
        "Mean call with the archive",
        "µs",
        1e6 * mean(ours),
        "pydantic-ai-harness",
        1e6 * mean(store.seconds),
    )
    steps = calls(agent.generate(300, 1).messages, Config(max_tokens=16_000))
    yield Row("Mean call, agent run at 16,000", "µs", 1e6 * mean(steps))
    huge, roomy = chat(7000).messages, Config(max_tokens=1_000_000)
    sizes = list(accumulate(roomy.meter.message(message) for message in huge))
    huge = huge[: bisect(sizes, 1_000_000)]
    first = seconds(lambda: compress(huge[:-50], roomy))
    later = median(seconds(partial(compress, huge[:-n], roomy)) for n in range(49, 0, -1))
    yield Row("Nothing due under a cap of 1M", "ms", 1e3 * later, "the first call", 1e3 * first)


def _one_result(text: str) -> list[Message]:
    return [{"role": "user", "content": "Read it."}, *tool_step(0, "read", {}, text)]


def _growth() -> Iterator[Row]:
    """Each input at full size and at a tenth. A new seed for each run keeps it out of the cache."""
    inputs: dict[str, Callable[[int, int], list[Message]]] = {
        "50,000 rounds": lambda tenths, seed: chat(5000 * tenths, seed=seed).messages,
        "a 50 MB result": lambda tenths, seed: _one_result(
            "\n".join(log_lines(Random(seed), 145_000 * tenths))
        ),
        "1 MB of one character": lambda tenths, seed: _one_result(
            chr(97 + seed) * 100_000 * tenths
        ),
    }
    config = Config(max_tokens=CAP)
    for name, make in inputs.items():
        full, tenth = (
            min(seconds(partial(compress, make(n, seed), config)) for seed in (2, 3))
            for n in (10, 1)
        )
        yield Row(f"One-shot, {name}", "ms", 1e3 * full, "a tenth of it", 1e3 * tenth)
        full, tenth = (_peak_mb(partial(compress, make(n, 4), config)) for n in (10, 1))
        yield Row(f"One-shot, {name}, peak memory", "MB", full, "a tenth of it", tenth)


def _peak_mb(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _endless() -> Iterator[Row]:
    config, history, times, blocks = Config(max_tokens=CAP), list[Message](), [], []
    for seed in range(10):
        total = 0.0
        for message in chat(20_000, seed=seed).messages:
            history.append(message)
            if message["role"] == "user":
                start = perf_counter()
                history = compress(history, config)
                total += perf_counter() - start
        times.append(total / 20_000)
        blocks.append(sys.getallocatedblocks() / 1000)
    yield Row(
        "200,000 rounds live, the last 20,000",
        "µs a call",
        1e6 * times[-1],
        "the second 20,000",
        1e6 * times[1],
    )
    yield Row(
        "200,000 rounds live, objects held", "thousands", blocks[-1], "after 40,000", blocks[1]
    )


def _search(folder: Path) -> Iterator[Row]:
    for rounds in (5000, 50_000):
        for name, sample in ("Chinese", chat(rounds)), ("English", hard.generate(rounds, 1)):
            with Archive(folder / f"{name}-{rounds}.db") as archive:
                archive.add(sample.messages)
                said = [m["content"] for m in sample.messages if m["role"] == "user"]
                queries = zip(range(40), cycle(sample.facts), said, strict=False)
                times = [
                    seconds(partial(archive.search, q))
                    for _, f, text in queries
                    for q in (f.text, text)
                ]
            yield Row(f"Median search, {rounds:,} rounds of {name}", "ms", 1e3 * median(times))
    for name, sample in ("Chinese chat", chat(5000)), ("agent run", agent.generate(1000, 1)):
        with Archive(folder / f"{name}.db", name) as archive:
            calls(sample.messages, Config(max_tokens=CAP, archive=archive))
        plain = len(json.dumps(sample.messages, ensure_ascii=False).encode())
        yield Row(
            f"Archive on disk, {name}",
            "MB",
            (folder / f"{name}.db").stat().st_size / 1e6,
            "its JSON",
            plain / 1e6,
        )


def _commands(folder: Path) -> Iterator[Row]:
    def command(*arguments: object) -> float:
        line = [sys.executable, "-m", "mosaic", *map(str, arguments)]
        return seconds(lambda: subprocess.run(line, check=True, capture_output=True, cwd=folder))

    for name, steps in ("20K", 22), ("200K", 220), ("2M", 2200):
        write_json(folder / "run.json", agent.generate(steps, 2).messages)
        yield Row(f"mosaic analyze, {name} tokens", "s", command("analyze", "run.json"))
        arguments = "--max-tokens", CAP, "--archive", f"{name}.db"
        yield Row(
            f"mosaic compress, {name} tokens", "s", command("compress", "run.json", *arguments)
        )
        yield Row(f"mosaic search, {name} tokens", "s", command("search", f"{name}.db", "timeout"))
