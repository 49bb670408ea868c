"""Replay recorded runs through each proxy, to a mock provider, and print a table."""

import argparse
import asyncio
import gc
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from mosaic.bench.proxy import measures
from mosaic.bench.proxy.servers import started
from mosaic.formats import load

STARTS = 7


async def race(args: argparse.Namespace, scratch: Path) -> None:
    runs = [conversation.messages for conversation in load(args.runs)]
    gc.freeze()  # or a collection in this process would pass for a proxy's stall
    longest = max(runs, key=lambda run: len(str(run)))
    marks = sorted({args.conversations * quarter // 4 for quarter in (1, 2, 3, 4)} - {0})
    async with started([sys.executable, "-m", "mosaic.bench.proxy.upstream"]) as direct:
        cap = str(args.max_tokens)
        serve = [sys.executable, "-m", "mosaic", "serve", "--upstream", direct.url]
        serve += ["--max-tokens", cap]
        commands = {
            "mosaic": [*serve, "--port"],
            "mosaic, with an archive": [*serve, "--archive", str(scratch / "a.db"), "--port"],
        }
        if args.cliff:
            cliff = [args.cliff, "serve", "--host", "127.0.0.1", "--threshold", cap]
            commands["CliffCompaction"] = [*cliff, "--openai-upstream", direct.url, "--port"]
        _row("What", list(commands))
        _row("---", ["---"] * len(commands))

        starts: list[list[float]] = [[] for _ in commands]
        for _ in range(STARTS):
            for seconds, command in zip(starts, commands.values(), strict=True):
                async with started(command) as server:
                    seconds.append(server.start_seconds)
        _row("Start to first reply, s", [f"{median(seconds):.2f}" for seconds in starts])

        stalls = []
        for command in commands.values():
            async with started(command) as server:
                stalls.append(await measures.stalls(server, longest, args.streams))
        floor = (await measures.stalls(direct, longest, args.streams))[0]
        what = f"Longest stall of {args.streams} streams, ms ({floor:.0f} with no proxy)"
        _row(what, [f"{ms:.0f}, {errors} errors" for ms, errors in stalls])

        for path in scratch.iterdir():
            path.unlink()
        async with AsyncExitStack() as stack:
            servers = [await stack.enter_async_context(started(c)) for c in commands.values()]
            added = await measures.added_ms(runs, direct, servers)
            for byte, means in zip(("first", "last"), added, strict=True):
                _row(f"Mean time added before the {byte} byte, ms", [f"{ms:.1f}" for ms in means])
            held = [await measures.megabytes(server, runs, marks) for server in servers]
        for mark, sizes in zip(marks, zip(*held, strict=True), strict=True):
            _row(f"Memory after {mark:,} conversations, MB", [f"{size:.0f}" for size in sizes])


def _row(what: str, cells: list[str]) -> None:
    print("|", " | ".join([what, *cells]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m mosaic.bench.proxy", description=__doc__)
    parser.add_argument("runs", help="a file or folder of conversations")
    parser.add_argument("--cliff", metavar="COMMAND", help="CliffCompaction's, to measure it too")
    parser.add_argument("--max-tokens", type=int, default=32_000)
    parser.add_argument("--streams", type=int, default=200)
    parser.add_argument("--conversations", type=int, default=10_000, help="for memory; 0 skips it")
    with TemporaryDirectory() as scratch:
        asyncio.run(race(parser.parse_args(), Path(scratch)))


if __name__ == "__main__":
    main()
