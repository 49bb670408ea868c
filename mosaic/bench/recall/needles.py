"""The recall protocol of dsh-chapters: needles in a long head, a short tail, and one question."""

import re
from random import Random
from typing import NamedTuple

from mosaic.bench.scenarios.english import NOUNS, PEOPLE, exchange
from mosaic.errors import ConfigError
from mosaic.measure.replay import Size
from mosaic.messages.request import views_of
from mosaic.messages.view import Message, View

# A statement, a question that shares few of its words, and the possible answers.
_COLOURS, _DAYS = (
    "crimson teal amber lilac olive".split(),
    "Monday Tuesday Wednesday Thursday Friday".split(),
)
_CITIES, _FOODS = (
    "Porto Tallinn Osaka Quito Tunis".split(),
    "peanuts shellfish sesame kiwi celery".split(),
)
_PROSE = [
    ("My sister moved to {} last spring.", "Where does my sibling live?", _CITIES),
    ("We ended up painting the hallway {}.", "What colour is the corridor?", _COLOURS),
    ("Our little boy breaks out in hives from {}.", "What is my son allergic to?", _FOODS),
    ("The bins get emptied every {}.", "On which day is rubbish collected?", _DAYS),
    (
        "We called the new puppy {}.",
        "What is the name of our dog?",
        ["Biscuit", "Waffle", "Pickle"],
    ),
    (
        "I get to the office by {} these days.",
        "How do I commute to work?",
        ["ferry", "tram", "scooter"],
    ),
    (
        "Dad spent forty years as a {}.",
        "What was my father's profession?",
        ["baker", "pilot", "welder"],
    ),
    (
        "I have been taking {} lessons on the side.",
        "Which instrument am I learning?",
        ["cello", "oboe", "banjo"],
    ),
    (
        "The spare key sits under the {}.",
        "Where could I find a way into the house?",
        ["doormat", "flowerpot"],
    ),
    (
        "After the wedding we flew off to {}.",
        "Where was our honeymoon?",
        ["Iceland", "Zanzibar", "Peru"],
    ),
    ("I cannot stand the sight of {}.", "What creature frightens me?", ["moths", "eels", "wasps"]),
    ("At university I read {}.", "What is my degree in?", ["geology", "linguistics", "botany"]),
]
_ASK = "Answer from our conversation above. Give one short line for each question."
TAIL_ROUNDS = 1


class Needle(NamedTuple):
    statement: str
    question: str
    values: list[str]


class Haystack(NamedTuple):
    head: list[Message]
    tail: list[Message]
    needles: list[Needle]

    @property
    def question(self) -> str:
        return "\n".join([_ASK, *(needle.question for needle in self.needles)])


def build(needle_set: str, horizon: int, count: int, seed: int, size: Size) -> Haystack:
    """The prose set has at most twelve needles."""
    rng = Random(seed)
    needles = _standard(rng, count) if needle_set == "standard" else _prose(rng, count)
    head: list[Message] = []
    tokens = sum(size(View("user", needle.statement)) for needle in needles)
    while tokens < horizon:
        head += _round(rng)
        tokens += sum(map(size, views_of(head[-2:])))
    if (rounds := len(head) // 2 - 1) < len(needles):
        raise ConfigError(
            f"horizon={horizon} is too short for {count} needles: raise it or use fewer"
        )
    for number, needle in enumerate(needles):
        head[2 * ((2 * number + 1) * rounds // (2 * len(needles)))]["content"] += (
            f" {needle.statement}"
        )
    return Haystack(head, [message for _ in range(TAIL_ROUNDS) for message in _round(rng)], needles)


def recall(answer: str, needles: list[Needle]) -> float:
    """The share of needles whose values are all in the answer, as whole words."""
    words = set(re.findall(r"\w+", answer.casefold()))
    return sum(all(v.casefold() in words for v in needle.values) for needle in needles) / len(
        needles
    )


def _round(rng: Random) -> list[Message]:
    said, replied = exchange(rng)
    return [{"role": "user", "content": said}, {"role": "assistant", "content": replied}]


def _standard(rng: Random, count: int) -> list[Needle]:
    nouns, people = rng.sample(NOUNS, len(NOUNS)), rng.sample(PEOPLE, len(PEOPLE))
    needles = []
    for n, number in enumerate(rng.sample(range(1000, 10_000), count)):
        name, owner = f"{nouns[n % len(nouns)].upper()}-{n + 11}", people[n % len(people)]
        statement = f"{name} has the number {number} and its owner is {owner}."
        needles.append(
            Needle(statement, f"What are the number and the owner of {name}?", [str(number), owner])
        )
    return needles


def _prose(rng: Random, count: int) -> list[Needle]:
    chosen = rng.sample(_PROSE, min(count, len(_PROSE)))
    return [
        Needle(form.format(v := rng.choice(values)), question, [v])
        for form, question, values in chosen
    ]
