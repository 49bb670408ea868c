"""Write the default counter's weights."""

import argparse
import random
from pathlib import Path

import tiktoken

from mosaic.bench.calibrate.corpus import damaged, samples, transcript, wordless
from mosaic.bench.calibrate.fitting import Features, Group, fit, module

RUN_CHARS = 8000


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the default counter's weights.py.")
    parser.add_argument("--typical", type=Path, nargs="+", required=True, help="agent transcripts")
    parser.add_argument("--texts", type=Path, nargs="+", required=True, help="text or .mo files")
    parser.add_argument("--output", type=Path, required=True, help="the module to write")
    args = parser.parse_args()
    rng = random.Random(0)
    typical = [transcript(path) for path in sorted(args.typical)]
    runs = [t[at : at + RUN_CHARS] for t in typical for at in range(0, len(t), RUN_CHARS)]
    texts = [sample for path in sorted(args.texts) for sample in samples(path)]
    intact = rng.choices(texts, k=3000) + [run[:1000] for run in rng.choices(runs, k=500)]
    features = Features(tiktoken.get_encoding("o200k_base"), typical)
    groups = [
        Group(runs, over=1, under=15, margin=1.02),
        Group(texts, over=0.2, under=6, margin=1.03),
        Group(list(wordless(rng)), over=0.03, under=6, margin=1.02),
        Group(list(damaged(intact, rng)), over=0.03, under=4, margin=1.01),
    ]
    args.output.write_text(module(features, fit(features, groups)))


if __name__ == "__main__":
    main()
