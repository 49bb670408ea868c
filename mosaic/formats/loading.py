"""From a path or bytes to conversations: folders, zip archives and single files."""

import io
import logging
import lzma
import os
import sys
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any, cast

from mosaic.errors import FormatError
from mosaic.formats.checks import at
from mosaic.formats.conversation import Conversation
from mosaic.formats.detect import UnknownFormatError, read_conversations
from mosaic.formats.records import Record, check_size, read_records

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_JSON_SUFFIXES = tuple(
    suffix + packed for suffix in (".json", ".jsonl", ".ndjson", ".traj") for packed in ("", ".zst")
)
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
# zipfile has no one error for a damaged archive, and a password gives a RuntimeError.
_ZIP_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, RuntimeError, ValueError),
)

_log = logging.getLogger("mosaic")


def load(path: str | os.PathLike[str]) -> list[Conversation]:
    """The conversations in a file, a zip archive or a folder.

    Raises `FormatError` if nothing loads. A bad file beside good ones is logged as a warning.
    """
    return _collect(scan(path), str(path))


def loads(data: bytes, name: str) -> list[Conversation]:
    """Like `load`, for a file's bytes. `name` stands for the file in titles and errors."""
    return _collect(_read(io.BufferedReader(io.BytesIO(data)), name, len(data)), name)


def scan(path: str | os.PathLike[str]) -> Iterator[Conversation | FormatError]:
    """The conversations of each of `files(path)` in turn, or that file's error."""
    found = files(path)
    if not found:
        yield FormatError(f"{path}: expected .json, .jsonl or .zip files in the folder, found none")
    for file in found:
        try:
            with file.open("rb") as stream:
                yield from _read(stream, str(file), file.stat().st_size)
        except OSError as error:
            yield FormatError(f"{file}: cannot be read: {error.strerror or error}")


def files(path: str | os.PathLike[str]) -> list[Path]:
    """The path itself, or if it is a folder the JSON and zip files below it that are not hidden."""
    root = Path(path)
    if not os.path.isdir(root):  # noqa: PTH112 - unlike Path.is_dir, this never raises
        return [root]
    found: list[Path] = []
    # A folder that cannot be listed is kept, so that reading it reports the reason.
    tree = os.walk(root, onerror=lambda error: found.append(Path(error.filename)))
    for folder, folders, names in tree:
        folders[:] = [name for name in folders if not _hidden(name)]
        wanted = (name for name in names if name.lower().endswith((*_JSON_SUFFIXES, ".zip")))
        found += [Path(folder, name) for name in wanted if not _hidden(name)]
    return sorted(found)


def _hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _collect(results: Iterable[Conversation | FormatError], name: str) -> list[Conversation]:
    conversations, errors = [], []
    for result in results:
        if isinstance(result, FormatError):
            errors.append(result)
        else:
            conversations.append(result)
    if not conversations and len(errors) == 1:
        raise errors[0]
    for error in errors:
        _log.warning("skipped %s", error)
    if not conversations:
        raise FormatError(f"{name}: none of {len(errors)} files loads; the first is {errors[0]}")
    return conversations


def _read(stream: io.BufferedReader, name: str, size: int) -> Iterable[Conversation | FormatError]:
    try:
        if stream.peek(2).startswith(b"PK"):
            return _read_zip(stream, name)
        with at(name):
            check_size(size)
        return _read_json(stream, name)
    except FormatError as error:
        return [error]


def _unpacked(stream: Any, skipped: Counter[str]) -> Iterator[Record]:
    if not stream.peek(4).startswith(_ZSTD_MAGIC):
        yield from read_records(stream, skipped)
        return
    with zstd.open(stream) as content:
        yield from read_records(cast(IO[bytes], content), skipped)


def _read_json(stream: IO[bytes], name: str) -> list[Conversation]:
    skipped: Counter[str] = Counter()
    with at(name):
        try:
            found = list(read_conversations(_unpacked(stream, skipped)))
        except (zstd.ZstdError, EOFError) as error:
            raise FormatError(f"cannot be unpacked: {error}") from None
        if not found:
            raise UnknownFormatError("expected a conversation, found an empty file or list")
        stem, kept = PurePath(name.removesuffix(".zst")).stem, []
        for number, conversation in enumerate(found, 1):
            if conversation.messages:
                untitled = f"{stem} #{number}" if len(found) > 1 else stem
                kept.append(replace(conversation, title=conversation.title or untitled))
            else:
                skipped += Counter(conversation.skipped) + Counter(["empty conversation"])
        if not kept:
            counts = ", ".join(f"{reason}: {number}" for reason, number in skipped.items())
            raise FormatError(f"expected at least one message, found none ({counts})")
    return _noting(skipped, kept)


def _read_zip(stream: IO[bytes], name: str) -> list[Conversation | FormatError]:
    try:
        # The directory is at the end of an archive, where a pipe cannot seek.
        archive = zipfile.ZipFile(stream if stream.seekable() else io.BytesIO(stream.read()))
    except _ZIP_ERRORS as error:
        raise FormatError(f"{name}: expected a complete zip archive: {error}") from None
    visible = [
        member
        for member in sorted(archive.infolist(), key=lambda member: member.filename)
        if not member.filename.endswith("/")
        and not any(map(_hidden, PurePosixPath(member.filename).parts))
    ]
    members = [member for member in visible if member.filename.lower().endswith(_JSON_SUFFIXES)]
    with at(name):  # zipfile never inflates a member beyond its stated size
        check_size(sum(member.file_size for member in members))
    conversations, errors, others = [], [], len(visible) - len(members)
    for member in members:
        try:
            with archive.open(member) as content:
                conversations += _read_json(content, f"{name}/{member.filename}")
        except UnknownFormatError:  # an export has account details and feedback too
            others += 1
        except FormatError as error:
            errors.append(error)
        except _ZIP_ERRORS as error:
            errors.append(FormatError(f"{name}/{member.filename}: cannot be unpacked: {error}"))
    if not conversations and not errors:
        raise FormatError(f"{name}: expected a JSON file of conversations in the zip, found none")
    return [*_noting(Counter({"other file in the zip": others}), conversations), *errors]


def _noting(skipped: Counter[str], conversations: list[Conversation]) -> list[Conversation]:
    """What belongs to no conversation is counted on the first, so that totals add up."""
    first = [replace(c, skipped=dict(Counter(c.skipped) + skipped)) for c in conversations[:1]]
    return first + conversations[1:]
