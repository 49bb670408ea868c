"""Run an agent such as claude or codex, with its requests compressed on their way."""

import argparse
import logging
import os
import secrets
import shutil
import signal
import sys
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from mosaic.cli import proxying
from mosaic.cli.archive import LOCATION
from mosaic.cli.terminal import tell
from mosaic.errors import ConfigError
from mosaic.extras import require

if TYPE_CHECKING:
    from mosaic.proxy.clients.launch import Launch
    from mosaic.proxy.records import Records
    from mosaic.proxy.shortener import Shortener

NOT_FOUND = 127  # as a shell has it


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--upstream", metavar="URL", help="default: where the client would go")
    archive = parser.add_mutually_exclusive_group()
    archive.add_argument("--archive", help=f"{LOCATION}; default: in your data folder")
    archive.add_argument("--no-archive", action="store_true", help="keep nothing, and add no tools")
    proxying.add_arguments(parser)
    parser.add_argument("words", nargs=argparse.REMAINDER, metavar="-- COMMAND")


def run(args: argparse.Namespace) -> int:
    words = args.words[1:] if args.words[:1] == ["--"] else args.words
    if not words:
        tell("name a command, as in: mosaic run -- claude")
        return 2
    require("proxy", *proxying.MODULES)
    if shutil.which(words[0]) is None:
        tell(f"{words[0]}: command not found")
        return NOT_FOUND
    from platformdirs import user_data_path

    from mosaic.proxy.upstream import Upstream

    if args.upstream:
        Upstream.at(args.upstream)
    folder, name = user_data_path("mosaic"), secrets.token_hex(8)
    archive = None if args.no_archive else args.archive or folder / "archive.db"
    with suppress(OSError):  # the archive then says what is wrong
        folder.mkdir(0o700, parents=True, exist_ok=True)
    shortener = proxying.shortener_for(args, archive, name)
    log = _log_to(folder / "run.log")
    with TemporaryDirectory(prefix="mosaic-") as scratch:
        status = _launch(args, words, shortener, Path(scratch))
    with suppress(OSError):  # the terminal may be what has gone
        _summarise(shortener, log)
    if status < 0:  # end as the client did, so that a shell's loop stops on Ctrl-C
        with suppress(OSError):
            signal.signal(-status, signal.SIG_DFL)
        signal.raise_signal(-status)
    return status


def _launch(
    args: argparse.Namespace, words: list[str], shortener: "Shortener", scratch: Path
) -> int:
    import asyncio

    from mosaic.proxy.child import run_child
    from mosaic.proxy.clients.launch import Launch
    from mosaic.proxy.guard import Guard
    from mosaic.proxy.server import Proxy, favour_streams, listen, url_of

    guard = Guard()
    listener = listen(guard.host, 0)
    url, tools = url_of(listener), None
    if records := shortener.records:
        tools = _tools_command(records, scratch)
        tools += ["--max-tokens", str(args.max_tokens)] if args.max_tokens else []
        tell(f"the archive is {records.label}, kept for {args.keep_days} days")
    launch = _pointed(
        Launch(
            words[0], words[1:], dict(os.environ), url, scratch, tools, args.upstream, args.dry_run
        )
    )
    proxy = Proxy(launch.routes, shortener, guard)
    if upstreams := dict.fromkeys(map(str, launch.routes.values())):
        tell(f"requests go to {', '.join(upstreams)}; status: {url}{proxy.status_target}")
    for warning in launch.warnings:
        tell(warning)

    async def serve() -> int:
        async with proxy.serving(listener):
            return await run_child([launch.program, *launch.arguments], launch.environment)

    favour_streams()
    return asyncio.run(serve())


def _tools_command(records: "Records", scratch: Path) -> list[str]:
    where = [str(records.location)]
    if isinstance(records.location, str):  # any user can read a command line
        (file := scratch / "archive-url").touch(0o600)
        file.write_bytes(os.fsencode(records.location))
        where = ["--url-file", str(file)]
    # -P, since the client starts it in a project that may have its own mosaic folder.
    return [sys.executable, "-P", "-m", "mosaic", "mcp", *where, "--run", records.run]


def _pointed(given: "Launch") -> "Launch":
    from mosaic.proxy.clients import point

    given.environment.pop(proxying.SUMMARISER_KEY, None)
    try:
        point(launch := deepcopy(given))
    except (ConfigError, OSError) as error:
        given.warnings.append(f"{given.program} runs as it is, with no compression: {error}")
        return given
    if any(name.lower() in ("http_proxy", "all_proxy") for name in launch.environment):
        direct = launch.environment.get("no_proxy") or launch.environment.get("NO_PROXY")
        hosts = direct if direct == "*" else ",".join(filter(None, (direct, "127.0.0.1")))
        launch.environment |= {"no_proxy": hosts, "NO_PROXY": hosts}
    return launch


def _log_to(path: Path) -> Path:
    """The terminal is the client's from here on."""
    from logging.handlers import RotatingFileHandler

    handler = RotatingFileHandler(
        path, maxBytes=10**6, backupCount=1, encoding="utf-8", errors="replace", delay=True
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.raiseExceptions = False  # a log that cannot be written must not reach the screen
    logging.getLogger("mosaic").handlers, logging.root.handlers = [], [handler]
    return path


def _summarise(shortener: "Shortener", log: Path) -> None:
    from mosaic.proxy.summary import summary

    for line in summary(shortener.conversations, dry_run=shortener.dry_run):
        tell(line)
    if shortener.conversations.troubles() and log.exists():
        tell(f"the log is {log}")
