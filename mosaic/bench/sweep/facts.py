"""Whether a planted fact is still in a context, and where."""

import re
from typing import NamedTuple

from mosaic.bench.scenarios.sample import Fact
from mosaic.cuts.opening import Opening
from mosaic.measure.text import visible_text
from mosaic.messages.view import View
from mosaic.notes.text import parse, unit_text
from mosaic.notes.units import Kind

_SENTENCES = re.compile(r"\n|(?<=[.!?] )|(?<=。)")


class Finding(NamedTuple):
    zone: str  # raw, light, heavy or lost
    in_prose: bool  # in the summariser's words or still in the history, without mosaic's extracts


def has_token(text: str, token: str) -> bool:
    """Whole tokens only: `FACT-1` is not in `FACT-10`."""
    pattern = re.compile(r"[A-Za-z0-9_-]")
    at = text.find(token)
    while at >= 0:
        if not (at and pattern.match(text, at - 1)) and not pattern.match(text, at + len(token)):
            return True
        at = text.find(token, at + 1)
    return False


def holds(text: str, fact: Fact) -> bool:
    """One sentence has the subject with its value, and no outdated value comes after it."""
    at = len(text)
    while (at := text.rfind(fact.value, 0, at)) >= 0:
        nearby = _SENTENCES.split(text[max(at - 300, 0) : at + 300])
        if any(has_token(s, fact.subject) and has_token(s, fact.value) for s in nearby):
            return not fact.earlier or text.find(fact.earlier, at) < 0
    return False


def find_all(facts: list[Fact], views: list[View], raw_rounds: int | None) -> list[Finding]:
    """`raw_rounds` is the size of the raw zone; without one, all that is not folded is raw."""
    if not facts:
        return []
    opening = Opening.of(views)
    texts = [visible_text(seen) for seen in views]
    body = [texts[index] for index in opening.body]
    starts = [n for n, index in enumerate(opening.body) if views[index].role == "user"]
    raw = starts[-raw_rounds:][0] if raw_rounds and starts else 0
    zones = {"raw": "\n".join(body[raw:]), "light": "\n".join(body[:raw])}
    whole = "\n".join(texts)
    record = parse(opening.notes.body).record if opening.notes else ()
    summaries = [unit_text(unit) for unit in record if unit.kind is Kind.SUMMARY]
    without_extracts = "\n".join([*summaries, *body])
    return [
        Finding(
            next((z for z, text in zones.items() if holds(text, fact)), "heavy"),
            holds(without_extracts, fact),
        )
        if holds(whole, fact)
        else Finding("lost", False)
        for fact in facts
    ]
