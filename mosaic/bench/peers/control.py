"""A control that no agent could work from. What it scores shows what a measure is worth."""

from mosaic.bench.peers.peer import budget_of
from mosaic.config import Config
from mosaic.measure.replay import Strategy
from mosaic.measure.score import identifiers
from mosaic.measure.strategies import Cap, opened_with
from mosaic.measure.text import visible_text
from mosaic.messages.view import Message


def word_list(config: Config) -> Strategy:
    """When full, keep the newest step and a bare list of names, in at most half of the cap."""
    cap, count = Cap(config, task_share=0), config.meter.count

    def strategy(messages: list[Message]) -> list[Message]:
        dropped, kept = cap.truncate(messages, keep=0)
        if not dropped:
            return kept
        budget, names = budget_of(config), []
        room = min(budget // 2, budget - cap.reader.count(opened_with("names", kept)))
        lines = (line for seen in dropped[::-1] for line in visible_text(seen).splitlines())
        for name in dict.fromkeys(name for line in lines for name in sorted(identifiers(line))):
            if (room := room - count(name + "\n")) < 0:
                break
            names.append(name)
        return opened_with("\n".join(names) or "names", kept)

    return strategy
