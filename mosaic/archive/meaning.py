"""Search by meaning: make the vectors in the background, and fuse their ranking with the words'."""

import logging
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from mosaic.archive import index, vectors
from mosaic.archive.ledger import Ledger, opened
from mosaic.archive.passages import sentences
from mosaic.archive.projection import text_of
from mosaic.archive.search import QUERY_CHARS, Found, Scores, word_weight
from mosaic.archive.store import Store
from mosaic.archive.vectors import Embed, Matrix, Model
from mosaic.memory.cache import Cache

logger = logging.getLogger("mosaic")
END_SENTENCES = 8  # a long message says what it wants at its start or at its end
NEAREST_IN_WORDS = 3  # the nearest passage gains as much as this many words that only it has
HALVING_RANK = 3
CACHE_BYTES = 64_000_000


class Meaning:
    """One for a store. Threads may share it."""

    def __init__(self, store: Store, embed: Embed) -> None:
        self._store, self._embed = store, embed
        self._cache = Cache(CACHE_BYTES)
        self._loaded: Model | None = None
        # By process, since a thread does not survive a fork. Each has its waiting conversations.
        self._workers: dict[int, tuple[ThreadPoolExecutor, set[str]]] = {}

    def query(self, text: str) -> Matrix | None:
        """A vector for each sentence, since each may ask for something else."""
        asked = [sentence[0] for sentence in sentences(text[:QUERY_CHARS])]
        del asked[END_SENTENCES:-END_SENTENCES]
        try:
            return self._model().vectors(asked) if asked else None
        except Exception as error:  # the user's function, which may call a service
            logger.warning("embed failed, so this search goes by words alone: %r", error)
            return None

    def fused(self, ledger: Ledger, query: Matrix, words: Scores, wanted: int) -> Found:
        """Meaning adds by rank, since each model has its own scale of cosines."""
        model, total = self._model(), ledger.totals.passages
        if not (done := model.done(ledger.records)):
            return Found(words, {})
        ranks: dict[int, tuple[int, int]] = {}
        for ranking in model.nearest(vectors.blocks(ledger, done, self._cache), query, wanted):
            for rank, (passage, sentence) in enumerate(ranking.items()):
                ranks[passage] = min(ranks.get(passage, (rank, sentence)), (rank, sentence))
        scores, best = dict(words), NEAREST_IN_WORDS * word_weight(1, total)
        for passage, (rank, _) in ranks.items():
            scores[passage] = words.get(passage, 0) + best / (1 + rank / HALVING_RANK)
        # A guess is shown by its one sentence, so that more of them fit.
        guesses = {p: sentence for p, (rank, sentence) in ranks.items() if rank and p not in words}
        return Found(scores, guesses)

    def update(self, name: str, *, rebuild: bool) -> None:
        if rebuild:
            with opened(self._store, name, "amend") as ledger:
                vectors.discard(ledger.records, ledger.totals.passages)
            self._cache.clear()
        while self._advance(name):
            pass

    def schedule(self, name: str) -> None:
        """Not inside a transaction: a fork takes the executors' lock and then the stores'."""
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
