"""The speed figures that have a target. `python -m mosaic.bench.studies.targets` prints them."""

import argparse
import asyncio
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from random import Random
from statistics import mean, median
from time import perf_counter, process_time
from typing import Any

from mosaic.bench.peers import langchain
from mosaic.bench.scenarios import agent, prose
from mosaic.bench.scenarios.english import log_lines
from mosaic.bench.scenarios.pseudo_llm import PseudoLLM
from mosaic.bench.scenarios.sample import Sample
from mosaic.bench.studies.timing import CAP, Row, calls, chat, import_ms, seconds, summarised
from mosaic.compressor import Compressor
from mosaic.config import Config
from mosaic.errors import BudgetError, ModelError
from mosaic.formats import load
from mosaic.measure.replay import live, request_points
from mosaic.messages.view import Message
from mosaic.model import CutOffError, Model
from mosaic.tokens.estimate import estimate

PEER = "LangChain middleware"
SERVER_CAP = 2000  # small, so that a model on a laptop reads it in seconds


def rows(conversations: str | None = None, server: dict[str, Any] | None = None) -> Iterator[Row]:
    yield from whole_against_kept()
    yield _many_conversations()
    yield _longest_stall()
    yield _parallel_results()
    yield _median_call(chat(2000))
    imports = map(import_ms, ("mosaic", "langchain.agents.middleware"))
    yield Row("Import", "ms", next(imports), PEER, next(imports), "20 times as fast")
    yield from _cuts(conversations)
    yield from _mean_calls(prose.generate(1000, 1).messages)
    if server:
        yield from estimate_error(Model(**server))


def whole_against_kept(steps: int = 100) -> Iterator[Row]:
    messages = agent.generate(steps, 1).messages
    points = request_points(messages)

    def counts(*, whole: bool) -> tuple[int, int]:
        asked, pseudo = [], PseudoLLM([], CAP // 3, estimate)

        def summarise(system: str, text: str) -> str:
            asked.append(text)
            return pseudo(system, text)

        compressor = Compressor(Config(max_tokens=2 * CAP, call_llm=summarise))
        requests: list[list[Message]] = [[]]
        for done, point in pairwise([0, *points]):
            given = messages[:point] if whole else requests[-1] + messages[done:point]
            requests.append(compressor.compress(given).messages)
        return sum(new[: len(old)] != old for old, new in pairwise(requests)), len(asked)

    names = "Cache breaks", "Summariser calls"
    for name, ours, kept in zip(names, counts(whole=True), counts(whole=False), strict=True):
        unit = f"in {len(points)} requests"
        yield Row(
            f"{name}, passing the whole history", unit, ours, "keeping results", kept, "equal"
        )


def _many_conversations() -> Row:
    """Each has about 5,000 tokens and the same system prompt, and they take turns."""
    earlier = prose.generate(35, 2).messages

    def call_us(count: int) -> float:
        compressor, times = Compressor(Config(max_tokens=4 * CAP)), []
        histories = [
            [{"role": "system", "content": "Be brief."}]
            + [m | {"content": f"{n} {m['content']}"} for m in earlier]
            for n in range(count)
        ]
        for turn in range(6):
            for n, history in enumerate(histories):
                history.append({"role": "user", "content": f"What about item {turn} of {n}?"})
                start = process_time()
                compressor.compress(history)
                times.append(process_time() - start)
                history.append({"role": "assistant", "content": f"Item {turn} of {n} is done."})
        return 1e6 * mean(times[count:])

    what, few = "Mean call among 1,000 live conversations", mean(map(call_us, [20] * 50))
    return Row(what, "µs of CPU", call_us(1000), "among 20", few, "within 2 times")


def _longest_stall() -> Row:
    messages, config = agent.generate(1350, 3).messages, Config(max_tokens=8 * CAP)

    async def watch() -> tuple[float, int]:
        work = asyncio.create_task(Compressor(config).acompress(messages))
        ticks = [perf_counter()]
        while not work.done():
            await asyncio.sleep(0.001)
            ticks.append(perf_counter())
        return max(b - a for a, b in pairwise(ticks)), work.result().tokens_in

    stall, tokens = sorted(asyncio.run(watch()) for _ in range(3))[1]
    what = f"Longest stall of the event loop in acompress, {tokens / 1e6:.1f}M tokens"
    return Row(what, "ms", 1e3 * stall, target="10 ms")


def _parallel_results() -> Row:
    def call_ms(count: int, seed: int) -> float:
        rng, ids = Random(seed), [f"call_{n}" for n in range(count)]
        made = [{"type": "tool_use", "id": i, "name": "read", "input": {}} for i in ids]
        results = [
            {"type": "tool_result", "tool_use_id": i, "content": "\n".join(log_lines(rng, 20))}
            for i in ids
        ]
        turns = ("user", "Read them all."), ("assistant", made), ("user", results)
        messages = [{"role": role, "content": content} for role, content in turns]
        return 1e3 * seconds(partial(Compressor(Config(max_tokens=60 * count)).compress, messages))

    many, few = (median(call_ms(count, count + n) for n in range(7)) for count in (500, 50))
    return Row("A cut of 500 parallel results", "ms", many, "of 50", few, "within 12 times")


def _langchain_calls(messages: list[Message], config: Config) -> list[float]:
    peer = langchain.summarise_fast(config)
    list(live(messages, peer))
    return peer.seconds


def _median_call(sample: Sample) -> Row:
    ours, theirs = (
        1e6 * median(timed(sample.messages, summarised(sample)))
        for timed in (calls, _langchain_calls)
    )
    what = f"Median call at {CAP:,}, 2,000 rounds with tools"
    return Row(what, "µs", ours, PEER, theirs, "twice as fast")


def _mean_calls(messages: list[Message]) -> Iterator[Row]:
    """The summariser takes no time, since its time on both sides would hide the difference."""
    instant = Config(max_tokens=CAP, call_llm=lambda _, text: text[len(text) // 2 :][:300])
    theirs = median(mean(_langchain_calls(messages, instant)) for _ in range(5))
    for name, config in ("no model", Config(max_tokens=CAP)), ("a summariser", instant):
        ours = median(mean(calls(messages, config)) for _ in range(5))
        what = f"Mean call at {CAP:,}, unrepeated prose, {name}"
        yield Row(what, "µs", 1e6 * ours, PEER, 1e6 * theirs, "within 3 times")


def _cuts(conversations: str | None) -> Iterator[Row]:
    """The whole of each call that cuts, in a live replay."""
    runs = load(conversations) if conversations else [agent.generate(600, 4)]
    times = []
    for run in runs:
        compressor, kept = Compressor(Config(max_tokens=8 * CAP)), list[Message]()
        for done, point in pairwise([0, *request_points(run.messages)]):
            kept += run.messages[done:point]
            with suppress(BudgetError):
                start = perf_counter()
                result = compressor.compress(kept)
                times += [1e3 * (perf_counter() - start)] * bool(result.events)
                kept = result.messages[:]
    if times:
        source = "your conversations" if conversations else "the synthetic agent"
        what = f"Mean of {len(times)} cuts at {8 * CAP:,}, on {source}"
        yield Row(what, "ms", mean(times), "the slowest", max(times), "50 ms")


def estimate_error(model: Model) -> Iterator[Row]:
    """A chat of prose, with pasted logs and code, whose tokens servers count very differently."""
    rng, said = Random(5), prose.generate(24, 5).messages
    code = agent.generate(1, 5).messages[3]["content"].splitlines()
    compressor, history = Compressor(Config(max_tokens=SERVER_CAP)), list[Message]()
    errors, sizes = [], []
    for question, answer in zip(said[::2], said[1::2], strict=True):
        start = rng.randrange(len(code))
        paste = rng.choice([[], [], log_lines(rng, 6), code[start : start + 6]])
        history.append(question | {"content": "\n".join([question["content"], *paste])})
        result = compressor.compress({"model": model.model, "messages": history})
        sizes.append(counted := _counted(model, result.messages))
        errors.append(100 * abs(result.tokens_out - counted) / SERVER_CAP)
        compressor.observe(result, counted)
        history = [*result.messages, answer]
    unit, error, largest = "% of the cap", errors[3:], 100 * max(sizes[3:]) / SERVER_CAP
    what = f"Worst error against {model.model}'s count, after three replies"
    yield Row(what, unit, max(error), "the median", median(error), "5")
    yield Row("The largest of those requests, by its count", unit, largest, target="100")


def _counted(model: Model, messages: list[Message]) -> int:
    try:
        usage = model.chat(messages, max_output_tokens=1).usage
    except CutOffError as error:
        usage = error.reply.usage
    if not usage.prompt_tokens:
        raise ModelError(f"{model.model} reports no prompt tokens: use a server that does")
    return usage.prompt_tokens


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conversations", help="time the cuts on these, a file or a folder")
    parser.add_argument("--base-url", help="compare the estimate with this server's count")
    parser.add_argument("--model")
    args = parser.parse_args()
    if bool(args.base_url) != bool(args.model):
        parser.error("set --base-url and --model together")
    server = {"base_url": args.base_url, "model": args.model} if args.base_url else None
    for row in rows(args.conversations, server):
        beside = "" if row.other is None else f"; {row.beside}: {row.other:,.1f}"
        print(f"{row.what}: {row.value:,.1f} {row.unit}{beside} (target: {row.target})", flush=True)


if __name__ == "__main__":
    main()
