"""The user's messages with their answers, and the order in which they leave an endless chat."""

from collections import Counter as Tally
from collections.abc import Sequence
from typing import NamedTuple

from mosaic.notes.units import Kind, Unit
from mosaic.notes.words import words

LEFT_OUT = "of the user's messages left out, which may have changed what is above"
ROUTINE = 4  # a message whose every word is in this many others says nothing new
LONG_REPEAT = 300  # characters
SURE_OPENING, LOOK_BACK = 8, 4  # exchanges


class Exchange(NamedTuple):
    """Places in the record."""

    ask: int
    answer: int | None  # the assistant's last words before the next ask
    after_gap: bool  # messages of the user's are missing just before it


def exchanges_of(record: Sequence[Unit]) -> list[Exchange]:
    exchanges: list[Exchange] = []
    gap = False
    for at, unit in enumerate(record):
        # A client's summary that opens the conversation stands for its first task.
        if unit.kind in (Kind.USER, Kind.HELD) or (unit.kind is Kind.SUMMARY and not at):
            exchanges.append(Exchange(at, None, gap))
            gap = False
        elif unit.kind is Kind.GAP and unit.head:
            gap = True
        elif unit.kind is Kind.ASSISTANT and exchanges and not gap:
            exchanges[-1] = Exchange(exchanges[-1].ask, at, exchanges[-1].after_gap)
    return exchanges


def without_repeats(record: Sequence[Unit]) -> list[Unit]:
    """A long message that comes again, such as a client's reminder, stays where it came last."""
    keys = {
        at: unit
        for at, unit in enumerate(record)
        if unit.kind is Kind.USER and unit.chars > LONG_REPEAT
    }
    kept = {*{key: at for at, key in keys.items()}.values(), *list(keys)[:1]}
    return [gap(0) if at in keys and at not in kept else unit for at, unit in enumerate(record)]


def gap(asks: int) -> Unit:
    return Unit(Kind.GAP, f"{asks} {LEFT_OUT}" if asks else "")


def asks_in(unit: Unit) -> int:
    """How many of the user's messages the unit is, or stands for."""
    if unit.kind is Kind.GAP:
        return int(unit.head.partition(" ")[0] or 0)
    return int(unit.kind is Kind.USER)


def opening_length(record: Sequence[Unit], exchanges: Sequence[Exchange], fitting: int) -> int:
    """Where the opening ends. Its last message loses what followed, so a question is safest."""
    unbroken = next((n for n, e in enumerate(exchanges) if e.after_gap), len(exchanges))
    if fitting >= unbroken:
        return unbroken
    ends = range(fitting, max(fitting - LOOK_BACK, SURE_OPENING - 1), -1)
    return next((n for n in ends if is_question(record[exchanges[n - 1].ask])), fitting)


def is_question(unit: Unit) -> bool:
    return unit.lines[-1].rstrip().endswith(("?", "？", "؟"))


def novelty(texts: Sequence[str], routine: int = ROUTINE) -> list[float]:
    """For each text, the share of its words that few of the others have."""
    said = [set(words(text[:2000])) for text in texts]
    uses = Tally([word for found in said for word in found])
    rare = {word for word, count in uses.items() if count < routine}
    return [len(found & rare) / len(found) if found else 0.0 for found in said]
