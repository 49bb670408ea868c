"""Search by meaning beside search by words, on LoCoMo and on paraphrases hidden in it.

The pairs in paraphrases.tsv are model-labelled: a model wrote each statement and its question.
The ranking was tuned on the odd lines, and on the first, third and fifth conversation.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from mosaic.archive import Archive, Embedder
from mosaic.bench.recall.locomo import Chat, load
from mosaic.messages.view import Message

PARAPHRASE_TOKENS = 500
EVIDENCE_TOKENS = (1000, 2000)
HALVES = ("tuned on", "held out")

Embed = Callable[[list[str]], Any]
Finding = tuple[str, str, str, float]  # measure, half, method, share found


class Pair(NamedTuple):
    statement: str
    question: str


def pairs() -> list[Pair]:
    text = files("mosaic.bench.archive").joinpath("paraphrases.tsv").read_text("utf-8")
    return [Pair(*line.split("\t")) for line in text.splitlines()]


def hidden(messages: list[Message], statements: list[str], rng: Random) -> list[Message]:
    """Each statement ends a different turn of the user's, which is about something else."""
    turns = [n for n, message in enumerate(messages) if message["role"] == "user"]
    added = dict(zip(rng.sample(turns, len(statements)), statements, strict=True))
    return [
        message | {"content": f"{message['content']} {added[n]}"} if n in added else message
        for n, message in enumerate(messages)
    ]


def paraphrases(chats: list[Chat], embed: Embed, counter: str) -> Iterator[Finding]:
    """Each pair is hidden once in every conversation, among nine others."""
    for number, chat in enumerate(chats):
        for first in range(10):
            some, half = pairs()[first::10], HALVES[first % 2]
            messages = hidden(
                chat.messages, [p.statement for p in some], Random(10 * number + first)
            )
            with _archives(messages, embed) as archives:
                for method, archive in archives.items():
                    for statement, question in some:
                        share = _share(archive, question, [statement], PARAPHRASE_TOKENS, counter)
                        yield f"paraphrases, {PARAPHRASE_TOKENS} tokens", half, method, share


def evidence(chats: list[Chat], embed: Embed, counter: str) -> Iterator[Finding]:
    for number, chat in enumerate(chats):
        with _archives(chat.messages, embed) as archives:
            for method, archive in archives.items():
                for budget in EVIDENCE_TOKENS:
                    for question in chat.questions:
                        share = _share(archive, question.text, question.evidence, budget, counter)
                        yield f"LoCoMo, {budget} tokens", HALVES[number % 2], method, share


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("locomo", help="the path or URL of LoCoMo's JSON file")
    parser.add_argument("--model-folder", help="without it, the default model is downloaded")
    parser.add_argument("--counter", default="estimate")
    args = parser.parse_args(argv)
    model = Embedder(args.model_folder) if args.model_folder else Embedder.download()
    vector = cache(lambda text: model([text])[0])  # most sentences come up many times
    chats, shares = load(args.locomo), defaultdict(list)
    for study in (paraphrases, evidence):
        for measure, half, method, share in study(chats, lambda t: [*map(vector, t)], args.counter):
            shares[measure, half, method].append(share)
            shares[measure, "all", method].append(share)
    for key, found in sorted(shares.items()):
        print(f"{', '.join(key):<58} {mean(found):6.1%} of {len(found)}")


@contextmanager
def _archives(messages: list[Message], embed: Embed) -> Iterator[dict[str, Archive]]:
    with (
        TemporaryDirectory() as folder,
        Archive(Path(folder, "a.db")) as words,
        Archive(Path(folder, "a.db"), embed=embed) as both,
    ):
        words.add(messages)
        both.update_vectors()
        yield {"words": words, "words and meaning": both}


def _share(archive: Archive, query: str, wanted: list[str], budget: int, counter: str) -> float:
    found = "\n".join(hit.text for hit in archive.search(query, budget, counter=counter))
    return mean(text in found for text in wanted)


if __name__ == "__main__":
    main()
