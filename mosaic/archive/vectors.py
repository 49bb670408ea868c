"""A vector for each sentence, at a byte a dimension, and the passages nearest to a query."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mosaic.archive.index import BLOCK
from mosaic.archive.ledger import Ledger
from mosaic.archive.passages import sentences
from mosaic.archive.records import Records, unpack
from mosaic.errors import ConfigError
from mosaic.memory.cache import Cache

Embed = Callable[[list[str]], Any]  # one vector for each text
Matrix = NDArray[np.float32]

LEAST_COSINE = 0.15
SAME_MODEL = 0.98  # two machines do not agree to the last digit
_PROBE = "A model is known by its vector for this sentence."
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
            vectors = self.vectors([sentence[0] for _, sentence in split])
            rows["passage"] = [number for number, _ in split]
            rows["scale"] = np.maximum(np.abs(vectors).max(axis=1), 1e-12) / 127
            rows["vector"] = np.rint(vectors / rows["scale"][:, None])
        return rows.tobytes()

    def append(self, records: Records, done: int, count: int, encoded: bytes) -> None:
        """The passages lie in one block."""
        key = _block(done // BLOCK)
        records.put({key: (records.need([key])[0] if done % BLOCK else b"") + encoded})
        records.save({_STATE: Progress(done + count, self.probe.round(4).tolist())})

    def nearest(
        self, blocks: Sequence[bytes], queries: Matrix, wanted: int
    ) -> list[dict[int, int]]:
        """For each query, the nearest passages in order, and which sentence of each is nearest."""
        # A block at a time, so that its floats stay in the CPU's cache.
        tables = [np.frombuffer(block, self._row) for block in blocks]
        passages = np.concatenate([rows["passage"] for rows in tables])
        parts = [queries @ rows["vector"].T.astype(np.float32) * rows["scale"] for rows in tables]
        rankings = []
        for cosines in np.concatenate(parts, axis=1):
            close = np.flatnonzero(cosines >= LEAST_COSINE)[::-1]  # of equals, the newest first
            best = close[np.argsort(-cosines[close], kind="stable")[:wanted]]
            sentence = best - np.searchsorted(passages, passages[best])
            ranking: dict[int, int] = {}
            for passage, number in zip(passages[best].tolist(), sentence.tolist(), strict=True):
                ranking.setdefault(passage, number)
            rankings.append(ranking)
        return rankings

    @property
    def _row(self) -> np.dtype[np.void]:
        return np.dtype(
            [("passage", "<u4"), ("scale", "<f4"), ("vector", "i1", (len(self.probe),))]
        )


def blocks(ledger: Ledger, done: int, cache: Cache) -> list[bytes]:
    """A full block never changes, so it is fetched only once."""
    keys, birth = [_block(first // BLOCK) for first in range(0, done, BLOCK)], ledger.totals.birth
    held = {key: cache.get((birth, key)) for key in keys}
    missing = [key for key in keys if held[key] is None]
    for key, block in zip(missing, ledger.records.need(missing), strict=True):
        held[key] = block
        if key != _block(done // BLOCK):
            cache.put((birth, key), block, len(block))
    return list(held.values())


def discard(records: Records, passages: int) -> None:
    records.remove([_STATE, *(_block(first // BLOCK) for first in range(0, passages, BLOCK))])


def _block(number: int) -> str:
    return f"vectors {number}"
