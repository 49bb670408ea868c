"""The `mosaic` command. It exits with 0, with 1 on an error in its input, and with 2 on misuse."""

import argparse
import logging

from mosaic.cli import analyze, archive, bench, compress, mcp, run, search, serve
from mosaic.cli.terminal import complain, whole_output
from mosaic.errors import MosaicError


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage())


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="mosaic", description="Keep a long LLM conversation inside its context window."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in (run, serve, mcp, analyze, compress, search, archive, bench):
        name, summary = command.__name__.rpartition(".")[2], command.__doc__
        subparser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        subparser.set_defaults(command=command)
        command.add_arguments(subparser)
    args, rest = parser.parse_known_args(argv)
    if rest and args.command is not bench:
        parser.error(f"unrecognised arguments: {' '.join(rest)}")
    args.rest = rest
    logging.getLogger("mosaic").handlers = [_Warnings()]
    try:
        with whole_output():
            status: int = args.command.run(args)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        return 141
    except (MosaicError, OSError) as error:
        complain(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return status
