import asyncio
import sys

from proxy_harness import MOSAIC, history

from mosaic.bench.proxy import measures
from mosaic.bench.proxy.servers import started


def test_the_measures_run_and_count_streams_that_end_as_errors(provider):
    run = history("chat", *["job"] * 12)

    async def measure():
        serve = [*MOSAIC, "serve", "--max-tokens", "2000", "--upstream"]
        async with (
            started([sys.executable, "-m", "mosaic.bench.proxy.upstream"]) as direct,
            started([*serve, direct.url, "--port"]) as proxy,
            started([*serve, provider.url, "--port"]) as ending,
        ):
            first, last = await measures.added_ms([run], direct, [proxy, ending])
            assert len(first) == len(last) == 2
            assert len(provider.seen) == 1 + 12
            assert min(await measures.megabytes(proxy, [run], [2, 4])) > 10
            provider.respond = lambda handler, seen: handler.send(200, b"")
            return [(await measures.stalls(server, run, 4))[1] for server in (proxy, ending)]

    assert asyncio.run(measure()) == [0, 3]
