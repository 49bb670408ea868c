"""Serve an archive's search_history and read_history over MCP, on standard input and output."""

import argparse

from mosaic.cli import proxying
from mosaic.cli.archive import LOCATION, chosen, existing
from mosaic.cli.terminal import positive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", metavar="ARCHIVE", help=LOCATION)
    whose = parser.add_mutually_exclusive_group()
    whose.add_argument("--conversation", help="needed when the archive holds several")
    whose.add_argument("--run", help="the conversations of one `mosaic run`, which sets this")
    parser.add_argument(
        "--max-tokens", type=positive, help="the cap; a reply takes a fifth at most"
    )


def run(args: argparse.Namespace) -> int:
    proxying.require_extra()
    from mosaic.proxy.tools import RunArchive, server_for

    archive = existing(args.archive)
    if args.run and archive.path:
        archive = RunArchive(archive.path, args.run)
    else:
        archive = chosen(archive, args.conversation)
    server_for(archive, args.max_tokens).run()
    return 0
