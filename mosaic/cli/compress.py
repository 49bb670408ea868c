"""Compress one conversation. A provider's request comes back in the shape that it had."""

import argparse
import os
import stat
import sys
from pathlib import Path
from typing import Any

from mosaic.archive import Archive, restore
from mosaic.cli.terminal import as_json, conversations_in, positive, tell
from mosaic.compressor import Compressor
from mosaic.config import Config
from mosaic.errors import ConfigError, FormatError, MessageError
from mosaic.files import PRIVATE, SHARED, write
from mosaic.formats import Conversation, Source, files
from mosaic.messages.request import Request, views_of
from mosaic.messages.view import Message

_PROVIDERS_KEYS = ("messages", "input", "contents")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="FILE", help="a conversation, or - for stdin")
    parser.add_argument("--max-tokens", type=positive, help="the cap; without it, cut by rounds")
    parser.add_argument("--archive", help="keep the originals in this SQLite file or database")
    parser.add_argument("--conversation", help="its name in the archive")
    parser.add_argument("--index", type=positive, help="which of a file's conversations, from 1")
    parser.add_argument("--counter", default="estimate", help="estimate, or a tiktoken encoding")
    parser.add_argument("-o", "--output", type=Path, help="default: stdout")


def run(args: argparse.Namespace) -> int:
    if args.conversation and not args.archive:
        raise ConfigError("--conversation is a name in an archive: give --archive too")
    conversation = _chosen(args.path, args.index)
    if args.output:
        _check_output(args.output, args.path, args.archive)
    archive = Archive(args.archive, args.conversation or "default") if args.archive else None
    config = Config(max_tokens=args.max_tokens, archive=archive, counter=args.counter)
    compressor = Compressor(config)
    source = _source(conversation, compressor)
    given = Request.of(_request(source)).messages
    if archive and not args.conversation:
        _check_continues(given, archive)
    result = compressor.compress(_request(source))
    if archive:
        archive.add(result.messages)  # searchable even if nothing was due
    idle = result.messages == given
    data = as_json(source.document if idle else source.with_messages(result.messages))
    if args.output:
        write(args.output, data, SHARED if _is_public(args.path, args.output) else PRIVATE)
    else:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
    tell(
        f"{len(given):,} > {len(result.messages):,} messages, "
        f"{result.tokens_in:,} > {result.tokens_out:,} tokens{'; nothing was due' * idle}"
    )
    return 0


def _request(source: Source) -> Any:
    """A provider's body as it is. Datasets keep their messages and prompt under other keys."""
    if source.key is None:
        return source.messages
    body = source.document
    key = source.key if source.key in _PROVIDERS_KEYS else "messages"
    beside = {name: value for name, value in body.items() if name not in _PROVIDERS_KEYS}
    return {"system": body.get("system_prompt")} | beside | {key: source.messages}


def _is_public(path: str, output: Path) -> bool:
    """Whether all who can reach the output could read the input. Of stdin, that is unknown."""
    if path == "-":
        return False
    read = [file.resolve() for file in files(path)]
    folders = {folder for file in read for folder in file.parents} - {*output.resolve().parents}
    readable = all(_allows(file, stat.S_IRGRP | stat.S_IROTH) for file in read)
    return readable and all(_allows(folder, stat.S_IXGRP | stat.S_IXOTH) for folder in folders)


def _allows(path: Path, bits: int) -> bool:
    return path.stat().st_mode & bits == bits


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


def _check_output(output: Path, path: str, archive: str | None) -> None:
    """Compression is lossy, so its result never replaces an original."""
    if archive and output.resolve() == Path(archive).expanduser().resolve():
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
        seen = zip(history, views_of(history), strict=True)
        return [message for message, view in seen if view.role != "system"][:2]

    stored = opening(archive.export())
    if stored and stored != opening(restore(messages, archive))[: len(stored)]:
        raise ConfigError("the archive holds another conversation: give --conversation NAME")


def _source(conversation: Conversation, compressor: Compressor) -> Source:
    """The messages as the file has them if a provider would take those, or else as chat."""
    if conversation.source:
        try:
            compressor.count(_request(conversation.source))
            return conversation.source
        except MessageError:
            pass
    for reason, count in conversation.skipped.items():
        tell(f"skipped {count:,}: {reason}")
    return Source(conversation.messages)
