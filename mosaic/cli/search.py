"""Search a conversation in an archive, or read from it."""

import argparse
import sys
from dataclasses import asdict

from mosaic.archive import Archive, Embedder
from mosaic.cli.archive import LOCATION, chosen, existing, print_history
from mosaic.cli.terminal import as_json, positive, printable, tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", metavar="ARCHIVE", help=LOCATION)
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("query", nargs="?", metavar="QUERY", help="words, or an exact name or path")
    action.add_argument("--read", metavar="REF", help="print a message, a chapter or the contents")
    action.add_argument("--list", action="store_true", help="print the conversations' names")
    action.add_argument("--export", action="store_true", help="print the original history as JSON")
    action.add_argument("--delete", action="store_true", help="erase the named conversation")
    parser.add_argument("--conversation", help="needed when the archive holds several")
    parser.add_argument("--max-tokens", type=positive, default=2000, help="default: 2000")
    parser.add_argument("--json", action="store_true", help="print JSON")
    model = parser.add_mutually_exclusive_group()
    meaning = "also search by meaning, and store the vectors"
    model.add_argument("--model-folder", metavar="FOLDER", help=f"{meaning}, with this model")
    model.add_argument("--download-model", action="store_true", help=f"{meaning}; fetches 23 MB")


def run(args: argparse.Namespace) -> int:
    embed = Embedder(args.model_folder) if args.model_folder else None
    embed = Embedder.download() if args.download_model else embed
    with existing(args.archive, embed=embed) as store:
        if args.list:
            names = store.conversations()
            _show(args, names, "\n".join(names))
            return 0
        archive = chosen(store, args.conversation or ("" if args.delete else None))
        if args.delete:
            archive.delete()
        elif args.export:
            print_history(archive)
        elif args.read is not None:
            text = archive.read(args.read)
            _show(args, {"ref": args.read, "text": text}, text)
        else:
            if embed:
                archive.update_vectors()
            _search(archive, args)
    return 0


def _search(archive: Archive, args: argparse.Namespace) -> None:
    hits = archive.search(args.query, args.max_tokens, labelled=not args.json)
    if hits or args.json:
        _show(args, [asdict(hit) for hit in hits], "\n".join(map(str, hits)))
    else:
        tell("nothing matches")


def _show(args: argparse.Namespace, value: object, text: str) -> None:
    if args.json:
        sys.stdout.buffer.write(as_json(value))
    else:
        print(printable(text))
