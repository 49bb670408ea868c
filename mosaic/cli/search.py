"""Search an archive, or list, export or delete its conversations."""

import argparse
import sys
from dataclasses import asdict
from pathlib import Path

from mosaic.archive import Archive
from mosaic.cli.terminal import as_json, complain, positive, printable
from mosaic.errors import ArchiveError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", type=Path, metavar="ARCHIVE")
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("query", nargs="?", metavar="QUERY", help="words, or an exact name or path")
    action.add_argument("--read", metavar="REF", help="print a message, a chapter or the contents")
    action.add_argument("--list", action="store_true", help="print the conversations' names")
    action.add_argument("--export", action="store_true", help="print the original history as JSON")
    action.add_argument("--delete", action="store_true", help="erase the named conversation")
    parser.add_argument("--conversation", help="needed when the archive holds several")
    parser.add_argument("--max-tokens", type=positive, default=2000, help="default: 2000")
    parser.add_argument("--json", action="store_true", help="print the hits as JSON")


def run(args: argparse.Namespace) -> int:
    if not args.archive.is_file() or not args.archive.stat().st_size:
        raise ArchiveError(f"{args.archive} is no archive: make one with mosaic compress --archive")
    names = Archive(args.archive).conversations()
    if args.list:
        print(printable("\n".join(names)))
        return 0
    name = args.conversation or (names[0] if len(names) == 1 and not args.delete else None)
    if name is None or name not in names:
        raise ArchiveError(
            f"give --conversation, one of: {', '.join(names[:20]) or '(there are none)'}"
        )
    archive = Archive(args.archive, name)
    if args.delete:
        archive.delete()
    elif args.export:
        sys.stdout.buffer.write(as_json(archive.export()))
    elif args.read is not None:
        print(printable(archive.read(args.read)))
    elif args.json:
        sys.stdout.buffer.write(
            as_json([asdict(hit) for hit in archive.search(args.query, args.max_tokens)])
        )
    elif hits := archive.search(args.query, args.max_tokens, labelled=True):
        print(printable("\n".join(map(str, hits))))
    else:
        complain("nothing matches")
    return 0
