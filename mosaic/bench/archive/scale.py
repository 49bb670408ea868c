"""The archive under load: long conversations, many conversations, and many writers at once.

The conversations are generated. Give an empty store; it is emptied again at the end.
"""

import argparse
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from random import Random
from statistics import median, quantiles
from time import perf_counter

from mosaic.archive import Archive, Embedder, restore
from mosaic.bench.archive.meaning import pairs
from mosaic.bench.scenarios.english import exchange
from mosaic.compressor import Compressor
from mosaic.config import Config
from mosaic.messages.view import Message

WRITERS, PROCESSES = 32, 4
ROUNDS = 20  # of each of the many conversations
SEARCHES = 300


def chat(rounds: int, seed: int) -> list[Message]:
    rng = Random(seed)
    return [
        {"role": role, "content": text}
        for _ in range(rounds)
        for role, text in zip(("user", "assistant"), exchange(rng), strict=True)
    ]


def long_conversation(location: str, rounds: int, embed: Embedder | None) -> Iterator[str]:
    history, rng = chat(rounds, 0), Random(0)
    # Half of the queries share many words with the conversation, and half few.
    queries = [p.question for p in pairs()] + [exchange(rng)[0] for _ in pairs()]
    with Archive(location, "long") as words:
        words.add(history)
        yield _searches(f"{rounds:,} rounds, by words", words, queries)
        yield f"size without vectors: {words.listing()[0].bytes / 1e6:.1f} MB"
        if embed:
            with Archive(location, "long", embed=embed) as both:
                yield f"embedding it all: {_seconds(both.update_vectors):.0f} s"
                yield _searches(f"{rounds:,} rounds, by words and meaning", both, queries)
            yield f"size with vectors: {words.listing()[0].bytes / 1e6:.1f} MB"
        words.delete()


def many_writers(location: str, conversations: int) -> Iterator[str]:
    shares = [range(first, conversations, PROCESSES) for first in range(PROCESSES)]
    start = perf_counter()
    with ProcessPoolExecutor(PROCESSES, get_context("spawn")) as pool:
        exact = sum(pool.map(partial(_write, location), shares))  # any error ends the benchmark
    yield (
        f"{WRITERS} writers in {PROCESSES} processes: {exact:,} of {conversations:,} conversations "
        f"restore exactly, in {perf_counter() - start:.0f} s"
    )
    with Archive(location) as store:
        yield f"faults after that: {len(store.check())}"
        store.expire(0)


def many_conversations(location: str, conversations: int) -> Iterator[str]:
    rng, stored = Random(0), 0
    with Archive(location) as store:
        for total in (10, conversations):
            for number in range(stored, total):
                store.for_conversation(str(number)).add(chat(ROUNDS, number))
            stored = total
            asked = [(str(rng.randrange(total)), exchange(rng)[0]) for _ in range(SEARCHES)]
            times = [_seconds(partial(store.for_conversation(n).search, q)) for n, q in asked]
            yield f"median search among {total:,} conversations: {1e3 * median(times):.2f} ms"
        store.expire(0)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", help="a new SQLite file, or the URL of an empty database")
    parser.add_argument("--download-model", action="store_true", help="also search by meaning")
    parser.add_argument("--rounds", type=int, default=5000)
    parser.add_argument("--written", type=int, default=1000, help="conversations written at once")
    parser.add_argument("--searched", type=int, default=10_000, help="conversations in the store")
    args = parser.parse_args(argv)
    with Archive(args.archive) as store:
        if store.conversations():
            parser.error("the archive is not empty")
    embed = Embedder.download() if args.download_model else None
    for study in (
        long_conversation(args.archive, args.rounds, embed),
        many_writers(args.archive, args.written),
        many_conversations(args.archive, args.searched),
    ):
        for line in study:
            print(line, flush=True)


def _write(location: str, numbers: range) -> int:
    def converse(number: int) -> bool:
        history, name = chat(ROUNDS, number), str(number)
        compressor.compress(history[:ROUNDS], conversation=name)
        result = compressor.compress(history, conversation=name)
        restored = restore(result.messages, store.for_conversation(name))
        return result.messages != history == restored

    with Archive(location) as store, ThreadPoolExecutor(WRITERS // PROCESSES) as pool:
        compressor = Compressor(Config(max_tokens=400, archive=store))
        return sum(pool.map(converse, numbers))


def _searches(label: str, archive: Archive, queries: list[str]) -> str:
    times = [1e3 * _seconds(partial(archive.search, query)) for query in queries]
    return (
        f"search, {label}: median {median(times):.1f} ms, p95 {quantiles(times, n=20)[-1]:.1f} ms"
    )


def _seconds(action: Callable[[], object]) -> float:
    start = perf_counter()
    action()
    return perf_counter() - start


if __name__ == "__main__":
    main()
