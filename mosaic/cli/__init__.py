"""The `mosaic` command. It exits with 0, with 1 on an error in its input, and with 2 on misuse."""

import argparse
import logging
import sys
from importlib import import_module

from mosaic.cli.terminal import tell, whole_output
from mosaic.errors import MosaicError

COMMANDS = ("run", "serve", "mcp", "analyze", "compress", "search", "archive", "bench")


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow to load

        print(version("mosaic-compress"))
        parser.exit()


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="mosaic", description="Keep a long LLM conversation inside its context window."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    words = sys.argv[1:] if argv is None else argv
    # Importing the others would only slow the named one's start.
    for name in [name for name in words[:1] if name in COMMANDS] or COMMANDS:
        command = import_module(f"mosaic.cli.{name}")
        summary = command.__doc__
        subparser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        subparser.set_defaults(command=command)
        command.add_arguments(subparser)
    args, rest = parser.parse_known_args(words)
    if rest and words[0] != "bench":
        parser.error(f"unrecognised arguments: {' '.join(rest)}")
    args.rest = rest
    logging.getLogger("mosaic").handlers = [_Warnings()]
    try:
        with whole_output():
            status: int = args.command.run(args)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        return 141
    except (MosaicError, OSError) as error:
        tell(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return status
