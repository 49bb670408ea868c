"""List, export, delete, expire, copy or check the conversations of an archive."""

import argparse
import sys
from base64 import b64encode
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from mosaic.archive import Archive
from mosaic.archive.location import is_url
from mosaic.cli.terminal import as_json, printable, tell
from mosaic.errors import ArchiveError

LOCATION = "a SQLite file, or a postgresql:// URL"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    parsers = {}
    for action in (_list, _export, _delete, _expire, _copy, _check):
        name, summary = action.__name__.lstrip("_"), action.__doc__
        sub = actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.add_argument("archive", metavar="ARCHIVE", help=LOCATION)
        sub.set_defaults(action=action)
        parsers[name] = sub
    parsers["list"].add_argument("--json", action="store_true", help="print JSON")
    parsers["export"].add_argument("--conversation", help="needed if there are several")
    parsers["delete"].add_argument("--conversation", required=True)
    parsers["expire"].add_argument("--days", type=float, required=True, help="since the last write")
    parsers["copy"].add_argument("target", metavar="TARGET", help=LOCATION)


def run(args: argparse.Namespace) -> int:
    with existing(args.archive) as archive:
        return int(args.action(archive, args) or 0)


def existing(location: str, **options: Any) -> Archive:
    """A mistyped path must not become a new, empty archive."""
    path = Path(location).expanduser()
    if not (is_url(location) or (path.is_file() and path.stat().st_size)):
        raise ArchiveError(f"{location} is no archive: make one with mosaic compress --archive")
    return Archive(location, **options)


def chosen(archive: Archive, name: str | None) -> Archive:
    names = archive.conversations()
    if name is None and len(names) == 1:
        return archive.for_conversation(names[0])
    if name is None or name not in names:
        some = ", ".join(names[:20]) or "(there are none)"
        raise ArchiveError(f"give --conversation, one of: {some}")
    return archive.for_conversation(name)


def print_history(archive: Archive) -> None:
    sys.stdout.buffer.write(as_json(_spelled(archive.export())))


def _list(archive: Archive, args: argparse.Namespace) -> None:
    """Print each conversation's size in bytes, its days since the last write, and its name."""
    listing, now = archive.listing(), datetime.now(UTC)
    if args.json:
        rows = [one._asdict() | {"updated": one.updated.isoformat()} for one in listing]
        sys.stdout.buffer.write(as_json(rows))
        return
    print(f"{'BYTES':>13} {'DAYS':>7}  NAME")
    for name, size, updated in listing:
        days = max((now - updated).total_seconds(), 0) / 86_400
        print(f"{size:>13,} {days:>7.1f}  {_one_line(name)}")


def _export(archive: Archive, args: argparse.Namespace) -> None:
    """Print a conversation's original history as JSON."""
    print_history(chosen(archive, args.conversation))


def _delete(archive: Archive, args: argparse.Namespace) -> None:
    """Erase a conversation."""
    chosen(archive, args.conversation).delete()


def _expire(archive: Archive, args: argparse.Namespace) -> None:
    """Erase the conversations that are older than some days, and print their names."""
    for name in archive.expire(args.days):
        print(_one_line(name))


def _copy(archive: Archive, args: argparse.Namespace) -> None:
    """Copy the conversations that another archive lacks, and print their names."""
    with Archive(args.target) as target:
        for name in archive.copy_to(target):
            print(_one_line(name))


def _check(archive: Archive, args: argparse.Namespace) -> int:
    """Read everything, name what is damaged, and exit with 1 if anything is."""
    faults = archive.check()
    for fault in faults:
        print(printable(fault))
    tell(f"faults found: {len(faults)}" if faults else "the archive is sound")
    return int(bool(faults))


def _one_line(name: str) -> str:
    return printable(name).replace("\n", "\\n")


def _spelled(value: object) -> object:
    """Bytes in base64, as the providers' JSON has them."""
    if isinstance(value, dict):
        return {key: _spelled(field) for key, field in value.items()}
    if isinstance(value, list):
        return [_spelled(item) for item in value]
    return b64encode(value).decode() if isinstance(value, bytes) else value
