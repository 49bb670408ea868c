"""Serve a proxy that compresses chat, Responses and Anthropic requests, and forwards the rest."""

import argparse
import os
import signal

from mosaic.cli import proxying
from mosaic.cli.archive import LOCATION
from mosaic.cli.terminal import tell
from mosaic.extras import require


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--upstream", required=True, metavar="URL", help="a request's path is appended to it")
    add("--host", default="127.0.0.1", help="any but loopback needs $MOSAIC_TOKEN")
    add("--port", type=_port, default=8787, help="default: 8787; 0 takes a free one")
    add("--archive", help=f"keep the originals and the cuts in {LOCATION}")
    proxying.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    require("proxy", *proxying.MODULES)
    import asyncio

    from mosaic.proxy.guard import TOKEN_VARIABLE, Guard
    from mosaic.proxy.server import Proxy, favour_streams, listen, url_of
    from mosaic.proxy.summary import summary
    from mosaic.proxy.upstream import Upstream

    upstream = Upstream.at(args.upstream)
    guard = Guard(args.host, os.environ.get(TOKEN_VARIABLE, ""))
    listener = listen(args.host, args.port)
    shortener = proxying.shortener_for(args, args.archive)
    proxy, url = Proxy({"": upstream}, shortener, guard), url_of(listener)

    async def serve() -> None:
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        async with proxy.serving(listener):
            tell(f"{url} leads to {upstream}; status: {url}{proxy.status_target}")
            if upstream.url.path.rstrip("/").endswith("/v1"):
                tell("the upstream ends in /v1, so a client's path must not start with it")
            if records := shortener.records:
                tell(f"the archive is {records.label}, kept for {args.keep_days} days")
            await stop.wait()

    favour_streams()
    asyncio.run(serve())
    for line in summary(shortener.conversations, dry_run=args.dry_run):
        tell(line)
    return 0


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65_535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
