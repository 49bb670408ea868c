"""A provider that takes no time, so that all the time measured is the proxy's."""

import asyncio
import sys
from contextlib import suppress
from time import monotonic

from aiohttp import web

TICK_SECONDS = 0.05


async def answer(request: web.Request) -> web.StreamResponse:
    """With `ticks`, each event holds the time at which it was sent."""
    size = len(await request.read())
    reply = web.StreamResponse(headers={"content-type": "text/event-stream"})
    with suppress(ConnectionError):
        await reply.prepare(request)
        while "ticks" in request.query:
            await reply.write(b'data: {"at": %f}\n\n' % monotonic())
            await asyncio.sleep(TICK_SECONDS)
        await reply.write(b'data: {"choices": [{"index": 0, "delta": {"content": "Ok."}}]}\n\n')
        await reply.write(
            b'data: {"choices": [], "usage": {"prompt_tokens": %d}}\n\n' % (size // 4)
        )
    return reply


if __name__ == "__main__":
    app = web.Application(client_max_size=2**30)
    app.router.add_post("/{path:.*}", answer)
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), print=None, backlog=1024)
