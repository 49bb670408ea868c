"""The `hard` scenario: facts with no tag, in every place and form that compactors lose."""

from collections.abc import Iterator
from itertools import cycle, permutations
from random import Random

from mosaic.bench.scenarios.english import NOUNS, PEOPLE, exchange, log_lines
from mosaic.bench.scenarios.sample import Fact, Sample, tool_step
from mosaic.messages.view import Message

KINDS = ("user", "assistant", "tool", "no identifier", "updated", "look-alike", "rule")
_EXACT = [
    "The {} service listens on port {}.",
    "Requests to {} are limited to {} a day.",
    "We filed the {} outage as ticket {}.",
]
_PLAIN = ["The {} account is handled by {}.", "These days the {} workshop is run by {}."]
_RULES = [
    "Never restart {} without asking {}.",
    "From now on, changes to {} go past {} first.",
    "I'd rather you left {} to {}.",
]


def generate(rounds: int, seed: int, *, fact_every: int = 20) -> Sample:
    rng = Random(seed)
    pairs = list(permutations(NOUNS, 2))
    rng.shuffle(pairs)
    slots = zip(range(fact_every // 2, rounds + 1, fact_every), cycle(KINDS), pairs, strict=False)
    facts = [fact for number, kind, pair in slots for fact in _facts(rng, number, kind, pair)]
    planted = {fact.round: (fact.kind, fact.text) for fact in facts}
    planted |= {
        fact.round - fact_every // 3: ("user", fact.earlier) for fact in facts if fact.earlier
    }
    messages: list[Message] = []
    for number in range(1, rounds + 1):
        said, replied = exchange(rng)
        kind, text = planted.get(number, ("", ""))
        if kind == "assistant":
            replied += f" {text}"
        elif text and kind != "tool":
            said += f" {text}"
        messages.append({"role": "user", "content": said})
        if kind == "tool" or rng.random() < 0.1:
            lines = log_lines(rng, 30)
            lines[15:15] = [text] if kind == "tool" else []
            messages += tool_step(number, "read_log", {"day": number}, "\n".join(lines))
        messages.append({"role": "assistant", "content": replied})
    return Sample("hard", messages, [fact for fact in facts if fact.kind != "distractor"])


def _facts(rng: Random, number: int, kind: str, pair: tuple[str, ...]) -> Iterator[Fact]:
    first, second = map(str, rng.sample(range(10_000, 60_000), 2))
    if kind in ("no identifier", "rule"):
        subject, person = " ".join(pair), rng.choice(PEOPLE)
        form = rng.choice(_RULES if kind == "rule" else _PLAIN)
        yield Fact(form.format(subject, person), subject, person, number, kind)
        return
    subject, form = "-".join(pair), rng.choice(_EXACT)
    earlier = form.format(subject, second) if kind == "updated" else ""
    yield Fact(form.format(subject, first), subject, first, number, kind, earlier)
    if kind == "look-alike":
        yield Fact(form.format(f"{subject}-old", second), subject, second, number + 1, "distractor")
