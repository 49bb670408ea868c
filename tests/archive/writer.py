"""A writer for the durability tests: it prints each history that `compress` has returned."""

import json
import sys
from functools import cache

import mosaic

WRITER = [sys.executable, __file__]


def batch(number):
    return [
        {"role": role, "content": f"message {number}.{n} of a long talk about tide tables"}
        for n in range(20)
        for role in ("user", "assistant")
    ]


def write(archive, batches):
    history = []
    for number in range(batches):
        history = mosaic.compress(
            history + batch(number), mosaic.Config(max_tokens=500, archive=archive)
        )
        yield json.dumps(history) + "\n"


def acknowledged(path, conversation, output):
    """Check that the last history printed in full restores. Returns how many were printed."""
    lines = output.split(b"\n")[:-1]
    with mosaic.Archive(path, conversation) as archive:
        restored = mosaic.restore(json.loads(lines[-1]), archive)
        assert all(archive.read(line.split()[0]) for line in archive.read("contents").splitlines())
    assert restored == [message for number in range(len(lines)) for message in batch(number)]
    return len(lines)


@cache
def _server(location):
    summarised = []

    def summarise(system, text):
        summarised.append(text)
        return " ".join(text.splitlines()[1].split()[1:6])

    config = mosaic.Config(max_tokens=900, call_llm=summarise, archive=mosaic.Archive(location))
    return mosaic.Compressor(config), summarised


def serve(location, conversation, messages):
    """One request to this process's compressor: what it sends, and what it had summarised."""
    compressor, summarised = _server(location)
    summarised.clear()
    result = compressor.compress(messages, conversation=conversation)
    compressor.observe(result, {"prompt_tokens": int(1.2 * compressor.count(result.messages))})
    return result.messages, summarised[:]


if __name__ == "__main__":
    for line in write(mosaic.Archive(sys.argv[1], sys.argv[2]), int(sys.argv[3])):
        print(line, end="", flush=True)
