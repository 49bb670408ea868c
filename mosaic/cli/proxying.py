"""What `serve`, `run` and `mcp` share."""

import argparse
from typing import TYPE_CHECKING

from mosaic.archive.location import Location
from mosaic.cli.terminal import positive
from mosaic.config import Config
from mosaic.errors import ConfigError

if TYPE_CHECKING:
    from mosaic.proxy.shortener import Shortener

SUMMARISER_KEY = "MOSAIC_SUMMARISER_KEY"
MODULES = ("aiohttp", "dotenv", "jinja2", "mcp", "msgspec", "platformdirs")  # of the proxy extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--max-tokens", type=positive, help="the cap; default: 80,000, more for a huge prompt")
    add("--dry-run", action="store_true", help="change nothing, and report what would be saved")
    add("--keep-days", type=positive, default=30, help="in the archive; default: 30")
    add("--memory-mb", type=positive, default=128, help="for histories; default: %(default)s")
    add("--counter", default="estimate", help="estimate, or a tiktoken encoding")
    add("--summariser-url", metavar="URL", help=f"a model's base URL; its key is ${SUMMARISER_KEY}")
    add("--summariser-model", metavar="NAME")
    add("--summariser-window", type=positive, default=32_000, metavar="TOKENS")


def shortener_for(args: argparse.Namespace, archive: Location | None, run: str = "") -> "Shortener":
    from mosaic.proxy.records import Records
    from mosaic.proxy.shortener import Shortener

    if bool(args.summariser_url) != bool(args.summariser_model):
        raise ConfigError("give both --summariser-url and --summariser-model, or neither")
    model = None
    if args.summariser_url and not args.dry_run:
        from mosaic.model import Model

        model = Model(
            args.summariser_url,
            args.summariser_model,
            api_key_env=SUMMARISER_KEY,
            window=args.summariser_window,
        )
    return Shortener(
        Config(max_tokens=args.max_tokens, counter=args.counter, call_llm=model),
        Records(archive, args.keep_days, run) if archive and not args.dry_run else None,
        dry_run=args.dry_run,
        one_user=bool(run),
        memory_mb=args.memory_mb,
    )
