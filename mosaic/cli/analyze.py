"""Show where a conversation's tokens go, compare strategies on it, and recommend one and a cap."""

import argparse
import re
import sys
from collections import Counter
from dataclasses import asdict
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from mosaic.cli.terminal import as_json, conversations_in, positive, printable, tell
from mosaic.errors import FormatError
from mosaic.measure.advice import FLOORS, PRICE_PER_MILLION, Terms, Trial
from mosaic.measure.compare import Comparison
from mosaic.measure.score import PARTS, SHARES, Prices

LISTED = 20
LEGEND = """Over: requests over the cap.
Edits: of the blocks that edits quote, the share still in view.
Asks, answers: of the user's messages and the replies before them, likewise.
Ids: of the identifiers that calls reuse, likewise.
Under each share: how many blocks, cuts or names, and the 95% interval.
Cost: of the input, in dollars."""
Report = dict[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for stdin")
    parser.add_argument(
        "--budgets",
        nargs="+",
        type=positive,
        default=[4000, 8000, 16000, 32000],
        metavar="TOKENS",
        help="the caps to try (default: 4000 8000 16000 32000)",
    )
    parser.add_argument("--counter", default="estimate", help="estimate, or a tiktoken encoding")
    parser.add_argument(
        "--floor",
        type=_floor,
        action="append",
        default=[],
        metavar="NAME=SHARE",
        help="the least to accept (default: "
        + " ".join(f"{k}={v}" for k, v in FLOORS.items())
        + ")",
    )
    for option, default, meaning in (
        ("--price", PRICE_PER_MILLION, "dollars for a million input tokens"),
        ("--cache-read", Prices().cache_read, "a cached token's price, relative to that"),
        ("--cache-write", Prices().cache_write, "any other token's"),
    ):
        parser.add_argument(
            option, type=_amount, default=default, help=f"{meaning} (default: {default})"
        )
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")


def _amount(text: str) -> float:
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of at least 0")
    return float(text)


def _floor(text: str) -> tuple[str, float]:
    name, _, share = text.partition("=")
    if name not in FLOORS or _amount(share) > 1:
        raise argparse.ArgumentTypeError(
            f"{text!r}: use one of {', '.join(FLOORS)}, as in edits=0.7"
        )
    return name, float(share)


def run(args: argparse.Namespace) -> int:
    comparison = Comparison(sorted(set(args.budgets)), args.counter)
    terms = Terms(FLOORS | dict(args.floor), args.price)
    prices = Prices(args.cache_read, args.cache_write)
    skipped, errors = Counter[str](), []
    with Console(stderr=True).status("Reading") as status:
        for found in (found for path in args.paths for found in conversations_in(path)):
            if isinstance(found, FormatError):
                errors.append(str(found))
                tell(str(found))
                continue
            status.update(f"Replaying conversation {len(comparison.sizes) + 1}")
            comparison.add(found.title, found.messages)
            skipped.update(found.skipped)
    if comparison.sizes:
        report = _report(comparison, prices, terms) | {"skipped": dict(skipped), "errors": errors}
        if args.json:
            sys.stdout.buffer.write(as_json(report))
        else:
            _show(report)
    return 1 if errors else 0


def _report(comparison: Comparison, prices: Prices, terms: Terms) -> Report:
    return {
        "counter": comparison.counter,
        "conversations": [sizes._asdict() for sizes in comparison.sizes],
        "tokens": {part: comparison.mix[part] for part in PARTS},
        "strategies": [
            _measures(comparison.trial(*key, prices), terms) | {"largest_request": largest}
            for key, largest in comparison.largest.items()
        ],
        "recommendation": comparison.advice(prices, terms)._asdict(),
    }


def _measures(trial: Trial, terms: Terms) -> Report:
    return {
        "budget": trial.cap,
        "strategy": trial.strategy,
        **{name: trial.shares.get(name) for name in SHARES},
        "intervals": {name: trial.interval(name) for name in SHARES},
        "cost": round(trial.cost),
        "dollars": trial.cost * terms.price_per_million / 1e6,
        **asdict(trial.total),
    }


def _share(row: Report, name: str) -> str:
    if row[name] is None:
        return "-"
    ends = row["intervals"][name]
    spread = f"\n{100 * ends[0]:.0f}-{100 * ends[1]:.0f}" if ends else ""
    return f"{row[name]:.1%}\nof {row[f'{name}_needed']:,}{spread}"


def _show(report: Report) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    listed = sorted(report["conversations"], key=lambda row: -row["tokens_in"])[:LISTED]
    sizes = _table(
        "With the default config, which cuts by rounds",
        "Conversation",
        "Rounds",
        "Messages",
        "Tokens",
        "Saved",
    )
    for row in listed:
        messages, tokens = (f"{row[f'{u}_in']:,} > {row[f'{u}_out']:,}" for u in ("msgs", "tokens"))
        sizes.add_row(
            printable(row["title"])[:60],
            f"{row['rounds']:,}",
            messages,
            tokens,
            f"{row['ratio']:.1%}",
        )
    console.print(sizes)
    if more := len(report["conversations"]) - len(listed):
        console.print(f"And {more:,} smaller ones; --json lists all.")
    for note, count in Counter(
        row["note"] for row in report["conversations"] if row["note"]
    ).items():
        console.print(f"In {count:,} of {len(report['conversations']):,}, {note}.")
    for reason, count in report["skipped"].items():
        console.print(f"Skipped {count:,}: {printable(reason)}")

    total = sum(report["tokens"].values())
    mix = _table(
        f"Where the tokens go (counter: {report['counter']})", "Part", "Tokens", "Share", ""
    )
    for part, tokens in report["tokens"].items():
        if tokens:
            mix.add_row(
                part,
                f"{tokens:,}",
                f"{tokens / total:.0%}",
                ("#" * round(30 * tokens / total)).ljust(30, "."),
            )
    console.print("", mix)

    columns = "Strategy", "Cap", "Over", "Edits", "Asks", "Answers", "Ids", "Cost"
    strategies = _table("Replayed under a cap, with no model", *columns)
    whole = report["strategies"][0]["largest_request"]  # with no compression
    for row in report["strategies"]:
        if row["budget"] >= whole:
            continue
        strategies.add_row(
            row["strategy"],
            *(f"{row[key]:,}" for key in ("budget", "over_cap")),
            *(_share(row, name) for name in SHARES),
            f"{row['dollars']:,.2f}",
            style="bold" if row["strategy"] == "mosaic" else None,
            end_section=row["strategy"] == "mosaic",
        )
    if strategies.row_count:
        console.print("", strategies)
        console.print(LEGEND)
    advice = report["recommendation"]
    console.print(f"\n{advice['reason']}", style="bold")
    for detail in advice["details"]:
        console.print(f"- {detail}")
    if report["errors"]:
        console.print(f"- Files that failed to load: {len(report['errors']):,}.")
    if advice["config"]:
        console.print(f"\n    config = {advice['config']}\n    {advice['command']}", soft_wrap=True)


def _table(title: str, first: str, *columns: str) -> Table:
    table = Table(
        title=title, title_justify="left", title_style="bold", box=box.HORIZONTALS, show_edge=False
    )
    table.add_column(first, overflow="fold")
    for column in columns:
        table.add_column(column, justify="right", no_wrap=True)
    return table
