"""Tell the log and `on_compress` what a cut changed."""

import logging

from mosaic.config import Config, Event
from mosaic.cuts.cutting import Cut
from mosaic.cuts.resuming import Edited
from mosaic.messages.view import Message
from mosaic.tasks import Job, Task

logger = logging.getLogger("mosaic")


def report(
    cut: Cut,
    before: list[Message],
    after: list[Message],
    figures: tuple[int, int, float],
    config: Config,
) -> Task[list[Event]]:
    """`figures` are the tokens before and after, and the seconds."""
    events = []
    if cut.pair or cut.failure:
        originals, pair = [before[i] for i in cut.leaving], [after[i] for i in cut.pair]
        events.append(Event("heavy", originals, pair, cut.failure, *figures))
    if edited := [(s.source, n) for n, s in enumerate(cut.slots) if isinstance(s, Edited)]:
        originals, shorter = [before[i] for i, _ in edited], [after[n] for _, n in edited]
        events.append(Event("light", originals, shorter, None, *figures))
    if cut.failure:
        outcome = "model-free notes stand in" if cut.pair else "nothing was replaced"
        logger.warning("the summariser failed, so %s: %r", outcome, cut.failure)
    if cut.squeezed:
        logger.warning("the notes lost %d tokens to make room for a long message", cut.squeezed)
    if config.on_compress:
        for event in events:
            ((_, error),) = yield [Job(config.on_compress, (event,))]
            if error:
                raise error
    return events
