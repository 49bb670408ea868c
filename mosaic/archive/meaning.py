"""Search by meaning: make the vectors in the background, and fuse their ranking with the words'."""

import logging
import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from heapq import nlargest

import numpy as np

from mosaic.archive import index, vectors
from mosaic.archive.ledger import Ledger, opened
from mosaic.archive.projection import text_of
from mosaic.archive.search import QUERY_CHARS, Scores
from mosaic.archive.store import Store
from mosaic.archive.vectors import Embed, Matrix, Model

logger = logging.getLogger("mosaic")
END_SENTENCES = 8  # a long message says what it wants at its start or at its end
LEAST_COSINE = 0.15
RANK_OFFSET = 5.0
WEIGHT = 1.0  # of meaning, against words


class Meaning:
    """One for a store. It holds no text and no vectors between calls."""

    def __init__(self, store: Store, embed: Embed) -> None:
        self._store, self._embed = store, embed
        self._loaded: Model | None = None
        # By process, since a thread does not survive a fork. Each has its waiting conversations.
        self._workers: dict[int, tuple[ThreadPoolExecutor, set[str]]] = {}

    def query(self, text: str) -> Matrix | None:
        """A vector for each sentence, since each may ask for something else."""
        asked = vectors.sentences(text[:QUERY_CHARS])
        del asked[END_SENTENCES:-END_SENTENCES]
        try:
            return self._model().vectors(asked) if asked else None
        except Exception as error:  # the user's function, which may call a service
            logger.warning("embed failed, so this search goes by words alone: %r", error)
            return None

    def fused(self, ledger: Ledger, query: Matrix, words: Scores, wanted: int) -> Scores:
        """Reciprocal ranks, so that neither scale matters."""
        model = self._model()
        if (done := model.done(ledger.records)) < ledger.totals.passages:
            self.schedule(ledger.conversation)
        if not done:
            return words
        near: Scores = {}
        for cosines in model.closeness(vectors.blocks(ledger.records, done), done, query):
            close = np.flatnonzero(cosines >= LEAST_COSINE)
            best = close[np.argsort(-cosines[close], kind="stable")[:wanted]].tolist()
            for passage, share in _shares(best).items():
                near[passage] = max(near.get(passage, 0), WEIGHT * share)
        scores = _shares(nlargest(wanted, words, key=lambda passage: (words[passage], passage)))
        return {p: scores.get(p, 0) + near.get(p, 0) for p in scores.keys() | near.keys()}

    def update(self, name: str, *, rebuild: bool) -> None:
        if rebuild:
            with opened(self._store, name, "amend") as ledger:
                vectors.discard(ledger.records, ledger.totals.passages)
        while self._advance(name):
            pass

    def schedule(self, name: str) -> None:
        pid = os.getpid()
        worker = self._workers.get(pid) or self._workers.setdefault(
            pid, (ThreadPoolExecutor(1, "mosaic-embed"), set())
        )
        self._submit(*worker, name)

    def close(self) -> None:
        """Waits for the block in hand. The rest is done after the next cut or search."""
        if worker := self._workers.pop(os.getpid(), None):
            worker[0].shutdown(cancel_futures=True)

    def _submit(self, executor: ThreadPoolExecutor, waiting: set[str], name: str) -> None:
        def step() -> None:
            waiting.discard(name)
            try:
                if self._advance(name):  # a block at a time, so that conversations take turns
                    self._submit(executor, waiting, name)
            except Exception as error:
                logger.warning("embed failed, so newer messages are found by words: %r", error)

        if name not in waiting:
            waiting.add(name)
            with suppress(RuntimeError):  # the archive is closed, or the interpreter is exiting
                executor.submit(step)

    def _advance(self, name: str) -> bool:
        """Embed up to the end of a block, with no lock held meanwhile. False if none was left."""
        model = self._model()
        with opened(self._store, name, "read") as ledger:
            birth, done = ledger.totals.birth, model.done(ledger.records)
            end = min(ledger.totals.passages, (done // index.BLOCK + 1) * index.BLOCK)
            passages = index.passages(ledger.records, range(done + 1, end + 1))
            numbers = list({passage.message for passage in passages})
            originals = ledger.originals(numbers)
        if not passages:
            return False
        texts = {n: text_of(one.message) for n, one in zip(numbers, originals, strict=True)}
        encoded = model.encoded([texts[n][start:stop] for n, start, stop in passages], done)
        with opened(self._store, name, "amend") as ledger:
            # Meanwhile another process may have done the same, or deleted the conversation.
            if ledger.totals.birth != birth:
                return False
            if (now := model.done(ledger.records)) == done:
                model.append(ledger.records, done, len(passages), encoded)
        return now >= done  # or a process with another model is at work, and neither would finish

    def _model(self) -> Model:
        self._loaded = self._loaded or Model(self._embed)
        return self._loaded


def _shares(ranking: Iterable[int]) -> Scores:
    return {passage: 1 / (RANK_OFFSET + rank) for rank, passage in enumerate(ranking)}
