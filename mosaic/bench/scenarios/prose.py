"""English that never repeats, so that no cache of counts helps: walks through Python's manual."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from pydoc_data.topics import topics
from random import Random

from mosaic.bench.scenarios.sample import Sample
from mosaic.messages.view import Message


def generate(rounds: int, seed: int) -> Sample:
    rng = Random(seed)
    words = _walk(rng)
    messages: list[Message] = [
        {"role": role, "content": " ".join(islice(words, rng.randrange(least, 3 * least))) + "."}
        for _ in range(rounds)
        for role, least in (("user", 15), ("assistant", 40))
    ]
    return Sample("prose", messages, [])


def _walk(rng: Random) -> Iterator[str]:
    """Each word is one that follows the previous one somewhere in the manual."""
    words = [word for word in " ".join(topics.values()).split() if word.rstrip(".,").isalpha()]
    following = defaultdict(list)
    for word, after in pairwise([*words, words[0]]):
        following[word].append(after)
    word = words[0]
    while True:
        yield (word := rng.choice(following[word]))
