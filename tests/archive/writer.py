"""A writer for the durability tests: it prints each history that `compress` has returned."""

import json
import sys

import mosaic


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


if __name__ == "__main__":
    for line in write(mosaic.Archive(sys.argv[1], sys.argv[2]), int(sys.argv[3])):
        print(line, end="", flush=True)
