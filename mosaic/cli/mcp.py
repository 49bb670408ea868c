"""Serve an archive's search_history and read_history over MCP, on standard input and output."""

import argparse
import os
from pathlib import Path

from mosaic.archive.location import is_url
from mosaic.cli import proxying
from mosaic.cli.archive import LOCATION, chosen, existing
from mosaic.cli.terminal import positive
from mosaic.errors import ConfigError
from mosaic.extras import require


def add_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("archive", nargs="?", metavar="ARCHIVE", help=LOCATION)
    where.add_argument("--url-file", type=Path, metavar="FILE", help="holds the archive's URL")
    whose = parser.add_mutually_exclusive_group()
    whose.add_argument("--conversation", help="needed when the archive holds several")
    whose.add_argument("--run", help="the conversations of one `mosaic run`, which sets this")
    parser.add_argument(
        "--max-tokens", type=positive, help="the cap; a reply takes a fifth at most"
    )


def run(args: argparse.Namespace) -> int:
    require("proxy", *proxying.MODULES)
    from mosaic.proxy.tools import RunArchive, server_for

    location = os.fsdecode(args.url_file.read_bytes()).strip() if args.url_file else args.archive
    if args.url_file and not is_url(location):
        raise ConfigError(f"{args.url_file} holds no postgresql:// URL")
    archive = existing(location)
    archive = RunArchive(location, args.run) if args.run else chosen(archive, args.conversation)
    server_for(archive, args.max_tokens).run()
    return 0
