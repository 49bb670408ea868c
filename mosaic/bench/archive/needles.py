"""The prose needles, from the full context and from mosaic with and without search by meaning.

It prints how many needles each prompt shows and, given a server, how many its model recalls.
"""

import argparse
from functools import partial
from typing import Any

from mosaic.archive import Embedder
from mosaic.bench.recall import arms
from mosaic.bench.recall.needles import build, recall
from mosaic.bench.recall.real_reader import RealReader
from mosaic.bench.sweep.counting import size_of
from mosaic.messages.view import Message
from mosaic.model import Model

NEEDLES = 12


class Witness:
    """A reader that notes what it is shown, and passes it on to a model if there is one."""

    def __init__(self, model: Model | None) -> None:
        self._reader, self.shown = RealReader(model) if model else None, ""

    def ask(self, messages: list[Message], max_tokens: int) -> str:
        self.shown = "\n".join(message["content"] for message in messages)
        return self._reader.ask(messages, max_tokens) if self._reader else ""

    def usage(self) -> dict[str, Any]:
        return self._reader.usage() if self._reader else {}


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", nargs=2, metavar=("URL", "MODEL"), help="OpenAI-compatible")
    parser.add_argument("--horizon", type=int, default=4096)
    parser.add_argument(
        "--budget", type=int, default=90 * NEEDLES, help="for the notes and the hits"
    )
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--counter", default="estimate")
    parser.add_argument("--model-folder", help="without it, the default model is downloaded")
    args = parser.parse_args(argv)
    embed = Embedder(args.model_folder) if args.model_folder else Embedder.download()
    model = Model(*args.server, temperature=0, deadline_s=1800) if args.server else None
    for label, arm in (
        ("full", arms.full),
        ("mosaic, by words", arms.mosaic),
        ("mosaic, by words and meaning", partial(arms.mosaic, embed=embed)),
    ):
        shown = recalled = 0
        for seed in range(args.seeds):
            stack = build("prose", args.horizon, NEEDLES, seed, size_of(args.counter))
            reader, room = Witness(model), arms.ANSWER_TOKENS_PER_NEEDLE * NEEDLES
            answer = arm(arms.Trial(*stack[:2], stack.question, reader, room, args.budget))
            shown += sum(needle.statement in reader.shown for needle in stack.needles)
            recalled += round(NEEDLES * recall(answer, stack.needles))
        outcome = f", {recalled} recalled" if model else ""
        print(f"{label}: {shown} shown{outcome}, of {args.seeds * NEEDLES}", flush=True)


if __name__ == "__main__":
    main()
