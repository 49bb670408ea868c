"""CliffCompaction's engine, without its proxy."""

import logging

from cliffcompaction.config import Config as Settings
from cliffcompaction.dialects.openai_chat import DIALECT
from cliffcompaction.engine import Engine, estimate_tokens

from mosaic.bench.peers.peer import budget_of
from mosaic.compressor import Compressor
from mosaic.config import Config
from mosaic.measure.replay import Strategy
from mosaic.messages.view import Message

KEEP_RECENT, RESULT_CHARS = 32, 500  # of ten pairs tried on the public runs, the best mean share
ATTEMPTS = 3

logging.getLogger("cliffcompaction").setLevel(logging.ERROR)


def compaction(config: Config) -> Strategy:
    """In strict mode, with its threshold in characters scaled to the exact count at each cut."""
    budget, count = budget_of(config), Compressor(config).count

    def strategy(messages: list[Message]) -> list[Message]:
        kept = messages
        for _ in range(ATTEMPTS):
            if (tokens := count(kept)) <= budget:
                break
            settings = Settings(
                threshold_tokens=estimate_tokens({"messages": kept}) * budget // tokens,
                keep_recent=KEEP_RECENT,
                result_max_chars=RESULT_CHARS,
                strict=True,
            )
            kept = Engine(settings).prepare({"messages": messages}, DIALECT).substituted
        return kept

    return strategy
