"""Compress one conversation. A provider's request comes back in the shape that it had."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from mosaic.archive import Archive, restore
from mosaic.cli.terminal import as_json, complain, conversations_in, positive
from mosaic.config import Config
from mosaic.defaults import compress, count_tokens
from mosaic.errors import ConfigError, FormatError, MessageError
from mosaic.files import write
from mosaic.formats import Conversation, Source, files
from mosaic.messages.request import view_of as view
from mosaic.messages.view import Message

_BESIDE_MESSAGES = ("system", "instructions", "tools", "functions")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="FILE", help="a conversation, or - for stdin")
    parser.add_argument("--max-tokens", type=positive, help="the cap; without it, cut by rounds")
    parser.add_argument("--archive", type=Path, help="keep the originals in this SQLite file")
    parser.add_argument("--conversation", help="its name in the archive")
    parser.add_argument("--index", type=positive, help="which of a file's conversations, from 1")
    parser.add_argument("--counter", default="estimate", help="estimate, or a tiktoken encoding")
    parser.add_argument("-o", "--output", type=Path, help="default: stdout")


def run(args: argparse.Namespace) -> int:
    conversation = _chosen(args.path, args.index)
    if args.output:
        _check_output(args.output, args.path, args.archive)
    archive = Archive(args.archive, args.conversation or "default") if args.archive else None
    config = Config(max_tokens=args.max_tokens, archive=archive, counter=args.counter)
    source = _source(conversation)
    if archive and not args.conversation:
        _check_continues(source.messages, archive)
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


def _check_output(output: Path, path: str, archive: Path | None) -> None:
    """Compression is lossy, so its result never replaces an original."""
    if archive and output.resolve() == archive.resolve():
        raise ConfigError(f"--output {output} is the archive: choose another file")
    if not output.is_file():
        return
    read = [os.fstat(sys.stdin.fileno())] if path == "-" else map(Path.stat, files(path))
    if any(os.path.samestat(output.stat(), source) for source in read):
        raise ConfigError(f"--output {output} would overwrite the input: choose another file")
    with output.open("rb") as file:
        if file.read(6) == b"SQLite":
            raise ConfigError(f"--output {output} is a database: choose another file")


def _check_continues(messages: list[Message], archive: Archive) -> None:
    """Two conversations must not meet in the archive because neither was given a name."""

    def opening(history: list[Message]) -> list[Message]:
        return [message for message in history if view(message).role != "system"][:2]

    stored = opening(archive.export())
    if stored and stored != opening(restore(messages, archive))[: len(stored)]:
        raise ConfigError(f"{archive.path} holds another conversation: give --conversation NAME")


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
