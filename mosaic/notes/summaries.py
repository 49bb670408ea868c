"""What a summariser is told beside the transcript, and how its summaries join the record."""

import re
from collections.abc import Sequence

from mosaic.messages.view import View
from mosaic.notes.chronicle import Chronicle
from mosaic.notes.details import names
from mosaic.notes.exchanges import SURE_OPENING, exchanges_of, is_question, novelty
from mosaic.notes.summariser import Summary
from mosaic.notes.text import unit_text
from mosaic.notes.units import Kind, Unit, own
from mosaic.notes.words import words

TASK_CHARS, STATE_CHARS = 1000, 500
COMPARED = 50  # later messages, to tell which words are rare
NEW_ENOUGH = 0.4  # the share of rare words at which a statement may be a rule or a fact
OWN_WORDS = 0.15  # an opening message with fewer words of its own only repeats the others
RULES_SHARE = 0.15  # of the characters that are leaving
_NUMBER = re.compile(r"\d+")


def context(chronicle: Chronicle) -> str:
    """The first task, the request in force if the transcript lacks it, and the state."""
    record, held = chronicle.record, chronicle.held
    asks = [at for at, unit in enumerate(record) if unit.kind is Kind.USER]
    in_force = [at for at in asks[-1:] if at < chronicle.first_new and not held]
    tasks = [record[at] for at in dict.fromkeys(asks[:1] + in_force)]
    tasks += [Unit.said(Kind.USER, own(text[: 4 * TASK_CHARS])) for text in held[-1:]]
    state = [unit.within(STATE_CHARS) for unit in chronicle.state.units(STATE_CHARS)[:3]]
    quoted = [f"Request: {' '.join(unit.within(TASK_CHARS).lines)}" for unit in tasks]
    return "\n".join([*quoted, *map(unit_text, state)])


def woven(
    chronicle: Chronicle, summaries: Sequence[Summary], staying: Sequence[View], *, alone: bool
) -> list[Unit]:
    """The record with each summary after what it tells of. `alone`, it stands for the talk."""
    record, start = chronicle.record, chronicle.first_new
    kept = _left_out(record, start, summaries, staying) if alone else range(len(record))
    units, done = record[:start], start
    for position, summary in [*summaries, (len(record), "")]:
        for at in range(done, position):
            if at in kept or record[at].kind not in (Kind.USER, Kind.ASSISTANT, Kind.READ):
                units.append(record[at])
            elif at - 1 in kept:
                units.append(Unit(Kind.GAP, ""))
        done = max(done, position)
        if summary:
            units.append(Unit.said(Kind.SUMMARY, own(chronicle.mask(summary))))
    return units


def _left_out(
    record: list[Unit], start: int, summaries: Sequence[Summary], staying: Sequence[View]
) -> set[int]:
    """The opening, and the details and likely rules that the summaries lack, with what followed."""
    told = "\n".join(summary.text for summary in summaries)
    exchanges = exchanges_of(record)
    texts = [" ".join(record[exchange.ask].lines) for exchange in exchanges]
    others = [seen.text for seen in staying if seen.role == "user"]
    new = novelty([*texts, *(others if not start else others[:COMPARED])])
    unique = novelty([*texts, *others], routine=2) if not start else new
    is_first = not any(unit.kind is Kind.SUMMARY for unit in record[:start])
    known, wanted, rules = set(words(told)), set[int](), []
    for number, exchange in enumerate(exchanges):
        if exchange.ask < start:
            continue
        answer = " ".join(record[exchange.answer].lines) if exchange.answer else ""
        said = words(texts[number])
        is_missing = 2 * len(known.intersection(said)) < len(set(said))
        speaks = not number or unique[number] >= OWN_WORDS or new[number] >= NEW_ENOUGH
        opens = is_first and number < SURE_OPENING and speaks
        if opens or _lacks_details(told, f"{texts[number]} {answer}"):
            wanted.add(number)
        elif is_missing and new[number] >= NEW_ENOUGH and not is_question(record[exchange.ask]):
            rules.append((len(texts[number]) / new[number], number))
    room = max(RULES_SHARE * sum([unit.chars for unit in record[start:]]), 200)
    for _, number in sorted(rules):
        if (room := room - len(texts[number])) >= 0:
            wanted.add(number)
    wanted.update([n + 1 for n in wanted if n + 1 < len(exchanges) and new[n] and new[n + 1]])
    return {at for number in wanted for at in exchanges[number][:2] if at is not None}


def _lacks_details(summary: str, text: str) -> bool:
    return any(detail not in summary for detail in (*names(text), *_NUMBER.findall(text)))
