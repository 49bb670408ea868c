"""Show where a conversation's tokens go, compare strategies on it, and recommend a budget."""

import argparse
import sys
from collections import Counter
from dataclasses import asdict
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from mosaic.cli.terminal import as_json, complain, conversations_in, positive, printable
from mosaic.errors import FormatError
from mosaic.measure.compare import Comparison
from mosaic.measure.intervals import interval
from mosaic.measure.score import PARTS, SHARES, Prices

LISTED = 20
LEGEND = """Over: requests over the cap.
Edits: of the blocks that edits quote, the share still in view.
Asks, answers: of the user's messages and the replies before them, likewise.
Names: of the identifiers that calls reuse, likewise.
Cost: input tokens, at 0.1 when cached and 1.25 when not."""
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
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")


def run(args: argparse.Namespace) -> int:
    comparison = Comparison(sorted(set(args.budgets)), args.counter)
    skipped, errors = Counter[str](), []
    with Console(stderr=True).status("Reading") as status:
        for found in (found for path in args.paths for found in conversations_in(path)):
            if isinstance(found, FormatError):
                errors.append(str(found))
                complain(str(found))
                continue
            status.update(f"Replaying conversation {len(comparison.sizes) + 1}")
            comparison.add(found.title, found.messages)
            skipped.update(found.skipped)
    if comparison.sizes:
        report = _report(comparison) | {"skipped": dict(skipped), "errors": errors}
        if args.json:
            sys.stdout.buffer.write(as_json(report))
        else:
            _show(report)
    return 1 if errors else 0


def _report(comparison: Comparison) -> Report:
    advice = comparison.advice()
    counter = "" if comparison.counter == "estimate" else f", counter={comparison.counter!r}"
    return {
        "counter": comparison.counter,
        "conversations": [sizes._asdict() for sizes in comparison.sizes],
        "tokens": {part: comparison.mix[part] for part in PARTS},
        "strategies": [_measures(comparison, budget, name) for budget, name in comparison.each],
        "recommendation": advice._asdict()
        | {"config": f"mosaic.Config(max_tokens={advice.max_tokens}{counter})"},
    }


def _measures(comparison: Comparison, budget: int, strategy: str) -> Report:
    each, total = comparison.each[budget, strategy], comparison.total(budget, strategy)
    return {
        "budget": budget,
        "strategy": strategy,
        "largest_request": comparison.largest[budget, strategy],
        **{name: total.share(name) for name in SHARES},
        "intervals": {name: interval(score.counts(name) for score in each) for name in SHARES},
        "cost": round(total.cost(Prices())),
        **asdict(total),
    }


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

    columns = "Strategy", "Cap", "Over", "Edits", "Asks", "Answers", "Names", "Cost"
    strategies = _table("Replayed under a cap, with no model", *columns)
    whole = report["strategies"][0]["largest_request"]  # with no compression
    for row in report["strategies"]:
        if row["budget"] >= whole:
            continue
        strategies.add_row(
            row["strategy"],
            *(f"{row[key]:,}" for key in ("budget", "over_cap")),
            *("-" if row[key] is None else f"{row[key]:.1%}" for key in SHARES),
            f"{row['cost']:,}",
            style="bold" if row["strategy"] == "mosaic" else None,
            end_section=row["strategy"] == "mosaic",
        )
    if strategies.row_count:
        console.print("", strategies)
        console.print(LEGEND)
    console.print(f"\nWith no compression, the largest request has {whole:,} tokens.")
    advice = report["recommendation"]
    console.print(f"Recommended: {advice['max_tokens']:,} tokens; {advice['reason']}.\n")
    console.print(f"    config = {advice['config']}", style="bold", soft_wrap=True)


def _table(title: str, first: str, *columns: str) -> Table:
    table = Table(
        title=title, title_justify="left", title_style="bold", box=box.HORIZONTALS, show_edge=False
    )
    table.add_column(first, overflow="fold")
    for column in columns:
        table.add_column(column, justify="right", no_wrap=True)
    return table
