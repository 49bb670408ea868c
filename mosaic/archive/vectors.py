"""A vector for each sentence, at a byte a dimension, and the passages nearest to a query."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosaic.archive.index import BLOCK
from mosaic.archive.records import Records, unpack
from mosaic.errors import ConfigError

Embed = Callable[[list[str]], Any]  # one vector for each text
Matrix = NDArray[np.float32]

LEAST_SENTENCE = 12  # characters
SAME_MODEL = 0.98  # two machines do not agree to the last digit
_PROBE = "A model is known by its vector for this sentence."
_SENTENCE = re.compile(rf"(?s).{{{LEAST_SENTENCE},}}?(?:[.!?](?=\s)|[。！？])|.+")
_STATE = "vectors"


class Progress(NamedTuple):
    done: int  # passages
    probe: list[float]


class Model:
    def __init__(self, embed: Embed) -> None:
        self._embed = embed
        self.probe = self.vectors([_PROBE])[0]

    def vectors(self, texts: list[str]) -> Matrix:
        """Of length 1."""
        given = self._embed([text.encode("utf-8", "replace").decode() for text in texts])
        matrix = np.asarray(given, dtype=np.float32)
        if matrix.ndim != 2 or len(matrix) != len(texts) or not np.isfinite(matrix).all():
            raise ConfigError(
                f"embed gave numbers of shape {matrix.shape} for {len(texts)} texts: "
                "return one vector of finite numbers for each"
            )
        unit: Matrix = matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12)
        return unit

    def done(self, records: Records) -> int:
        """How many passages have vectors that this model made."""
        found = records.get([_STATE])
        done, probe = unpack(found[_STATE]) if found else (0, [])
        same = len(probe) == len(self.probe) and (
            np.linalg.norm(self.probe - probe) ** 2 <= 2 * (1 - SAME_MODEL)
        )
        return done if same else 0

    def encoded(self, passages: Sequence[str], done: int) -> bytes:
        """The rows of the sentences of these passages, which follow `done` others."""
        split = [(n, one) for n, text in enumerate(passages, done + 1) for one in sentences(text)]
        rows = np.zeros(len(split), self._row)
        if split:
            vectors = self.vectors([sentence for _, sentence in split])
            rows["passage"] = [number for number, _ in split]
            rows["scale"] = np.maximum(np.abs(vectors).max(axis=1), 1e-12) / 127
            rows["vector"] = np.rint(vectors / rows["scale"][:, None])
        return rows.tobytes()

    def append(self, records: Records, done: int, count: int, encoded: bytes) -> None:
        """The passages lie in one block."""
        key = _block(done // BLOCK)
        records.put({key: (records.need([key])[0] if done % BLOCK else b"") + encoded})
        records.save({_STATE: Progress(done + count, self.probe.round(4).tolist())})

    def closeness(self, blocks: Sequence[bytes], done: int, queries: Matrix) -> Matrix:
        """For each query and passage number, the cosine of the passage's nearest sentence."""
        best = np.zeros((done + 1, len(queries)), np.float32)
        for block in filter(None, blocks):  # one at a time, so that it stays in the CPU's cache
            rows = np.frombuffer(block, self._row)
            cosines = rows["vector"].astype(np.float32) @ queries.T * rows["scale"][:, None]
            numbers, starts = np.unique(rows["passage"], return_index=True)
            best[numbers] = np.maximum.reduceat(cosines, starts)
        return best.T

    @property
    def _row(self) -> np.dtype[np.void]:
        return np.dtype(
            [("passage", "<u4"), ("scale", "<f4"), ("vector", "i1", (len(self.probe),))]
        )


def blocks(records: Records, done: int) -> list[bytes]:
    return records.need(_block(first // BLOCK) for first in range(0, done, BLOCK))


def discard(records: Records, passages: int) -> None:
    records.remove([_STATE, *(_block(first // BLOCK) for first in range(0, passages, BLOCK))])


def sentences(text: str) -> list[str]:
    return [sentence for match in _SENTENCE.findall(text) if (sentence := match.strip())]


def _block(number: int) -> str:
    return f"vectors {number}"
