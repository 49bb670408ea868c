"""Run the benchmark and write results/ in this folder. Other arguments go to Snakemake."""

import argparse
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

from mosaic.bench import SNAKEFILE
from mosaic.cli.terminal import positive, tell
from mosaic.extras import needs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cores", default="all", help="default: all")
    parser.add_argument("--horizon", type=positive, nargs="+", help="tokens before the question")
    parser.add_argument("--needles", type=positive)
    parser.add_argument("--every", type=_minutes, metavar="MINUTES", help="repeat until Ctrl-C")
    parser.add_argument("--config", nargs="+", action="extend", default=[], metavar="KEY=VALUE")


def run(args: argparse.Namespace) -> int:
    with needs("bench"):
        import_module("snakemake")
    settings = [f"{key}={value}" for key in ("horizon", "needles") if (value := getattr(args, key))]
    command = [sys.executable, "-m", "snakemake", *args.rest, "--snakefile", SNAKEFILE]
    command += ["--cores", args.cores, "--config", "fresh=True", *args.config, *settings]
    while True:
        start = time.monotonic()
        status = subprocess.run(command).returncode
        if status or not args.every:
            break
        wait = max(60 * args.every - (time.monotonic() - start), 0)
        tell(f"the next pass starts in {wait / 60:.1f} minutes; Ctrl-C stops")
        time.sleep(wait)
    if not status and args.rest in ([], ["own"]):
        tell(f"the report is {Path('results', 'own.html' if args.rest else 'report.html')}")
    return status


def _minutes(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of minutes above 0")
    return float(text)
