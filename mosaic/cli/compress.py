"""Compress one conversation. A provider's request comes back in the shape that it had."""

import argparse
import sys
from pathlib import Path
from typing import Any

from mosaic.archive import Archive
from mosaic.cli.terminal import as_json, complain, conversations_in, positive
from mosaic.compressor import compress, count_tokens
from mosaic.config import Config
from mosaic.errors import ConfigError, FormatError, MessageError
from mosaic.files import write
from mosaic.formats import Conversation, Source

_BESIDE_MESSAGES = ("system", "instructions", "tools", "functions")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="FILE", help="a conversation, or - for stdin")
    parser.add_argument("--max-tokens", type=positive, help="the cap; without it, cut by rounds")
    parser.add_argument("--archive", type=Path, help="keep the originals in this SQLite file")
    parser.add_argument("--conversation", default="default", help="its name in the archive")
    parser.add_argument("--index", type=positive, help="which of a file's conversations, from 1")
    parser.add_argument("--counter", default="estimate", help="estimate, or a tiktoken encoding")
    parser.add_argument("-o", "--output", type=Path, help="default: stdout")


def run(args: argparse.Namespace) -> int:
    conversation = _chosen(args.path, args.index)
    _check_output(args)
    archive = Archive(args.archive, args.conversation) if args.archive else None
    config = Config(max_tokens=args.max_tokens, archive=archive, counter=args.counter)
    source = _source(conversation)
    body: dict[str, Any] = source.document if source.key else {}
    reserve = count_tokens(
        [], config, tools=[body[key] for key in _BESIDE_MESSAGES if body.get(key)]
    )
    messages = compress(source.messages, config, reserve=reserve)
    if archive:
        archive.add(messages)  # searchable even if nothing was due
    data = as_json(source.with_messages(messages))
    if args.output:
        write(args.output, data)
    else:
        sys.stdout.buffer.write(data)
    before, after = (count_tokens(m, config) + reserve for m in (source.messages, messages))
    idle = "; nothing was due" if messages == source.messages else ""
    complain(
        f"{len(source.messages):,} > {len(messages):,} messages, "
        f"{before:,} > {after:,} tokens{idle}"
    )
    return 0


def _chosen(path: str, index: int | None) -> Conversation:
    found = []
    for conversation in conversations_in(path):
        if isinstance(conversation, FormatError):
            raise conversation
        found.append(conversation)
    if (index is None and len(found) > 1) or (index or 1) > len(found):
        raise ConfigError(
            f"{path} holds {len(found)} conversations: choose --index 1 to {len(found)}"
        )
    return found[(index or 1) - 1]


def _check_output(args: argparse.Namespace) -> None:
    output = args.output and args.output.resolve()
    if output and args.archive and output == args.archive.resolve():
        raise ConfigError(f"--output {args.output} is the archive: choose another file")
    if output == Path(args.path).resolve():
        raise ConfigError(f"--output {args.output} would overwrite the input: choose another file")


def _source(conversation: Conversation) -> Source:
    """The messages as the file has them if a provider would take those, or else as chat."""
    if conversation.source:
        try:
            count_tokens(conversation.source.messages)
            return conversation.source
        except MessageError:
            pass
    for reason, count in conversation.skipped.items():
        complain(f"skipped {count:,}: {reason}")
    return Source(conversation.messages)
