"""The time that a proxy adds, how it treats many streams, and the memory that it holds."""

import asyncio
import json
from collections.abc import Iterator, Sequence
from time import monotonic

import aiohttp

from mosaic.bench.proxy.servers import Server, body_of
from mosaic.messages.view import Message

Run = Sequence[Message]


def requests_of(run: Run) -> Iterator[bytes]:
    turns = [n for n in range(1, len(run)) if run[n]["role"] == "assistant" != run[n - 1]["role"]]
    return (body_of(run[:n]) for n in turns)


async def added_ms(
    runs: Sequence[Run], direct: Server, proxies: Sequence[Server]
) -> list[list[float]]:
    """Each proxy's mean to the first byte, then each one's to the last.

    They take each request in turn, so noise falls on all alike.
    """
    added, count = [[0.0] * len(proxies) for _ in ("first", "last")], 0
    for data in (data for run in runs for data in requests_of(run)):
        base, count = await direct.seconds(data), count + 1
        for n in range(len(proxies)):
            at = (n + count) % len(proxies)
            for sums, taken, least in zip(
                added, await proxies[at].seconds(data), base, strict=True
            ):
                sums[at] += taken - least
    return [[1000 * seconds / count for seconds in sums] for sums in added]


async def stalls(server: Server, long: Run, streams: int) -> tuple[float, int]:
    """The longest delay of any event in ms, and the errors, while one long history is cut."""
    delays, opened = list[float](), asyncio.Barrier(streams)

    async def listen(number: int) -> None:
        data = body_of([{"role": "user", "content": f"Tell story {number}."}])
        try:
            async with server.post(data, "?ticks") as reply:
                await opened.wait()
                async for line in reply.content:
                    if line.strip():
                        delays.append(monotonic() - json.loads(line[5:])["at"])
        except aiohttp.ClientError:
            await opened.wait()

    data = body_of(long)
    listeners = [asyncio.create_task(listen(number)) for number in range(streams - 1)]
    await opened.wait()
    await asyncio.sleep(1)
    delays.clear()
    (cut,) = await asyncio.gather(server.seconds(data), return_exceptions=True)
    await asyncio.sleep(0.5)
    errors = sum(listener.done() for listener in listeners)  # none of these streams has an end
    errors += isinstance(cut, Exception)
    for listener in listeners:
        listener.cancel()
    await asyncio.gather(*listeners, return_exceptions=True)
    return 1000 * max(delays, default=0), errors


async def megabytes(server: Server, runs: Sequence[Run], marks: Sequence[int]) -> list[float]:
    """After so many conversations, all different. One in fifty is a whole run; the rest, starts."""
    held = []
    for number in range(1, max(marks, default=0) + 1):
        run = runs[number % len(runs)]
        own = [
            {"role": "user", "content": f"Job {number}."},
            {"role": "assistant", "content": "Ok."},
        ]
        turns = [n for n, message in enumerate(run) if message["role"] == "assistant"]
        end = turns[-1] if number % 50 == 0 else turns[min(5, len(turns) - 1)]
        await server.seconds(body_of([*own, *run[:end]]))
        if number in marks:
            held.append(server.megabytes())
    return held
