"""The first section of the notes: summaries and quotes, in the order in which things were said."""

import re
from collections import Counter as Tally
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from mosaic.details import names, sentences, template, words
from mosaic.notes import escaped
from mosaic.tokens import Counter

STANDING, USER, ASSISTANT = ">> user: ", "> user: ", "> assistant: "
RULES_PER_MESSAGE = 12  # a pasted manual must not push out the rules that the user typed

_RULE = re.compile(
    r"(?:^\W*|[:,;—] *|\b(?:please|and|but|you|we) )(?:never|always|do not|don['’]?t|avoid)\b"
    r"(?! (?:mind|worry|know|think)\b)"
    r"|^\W*(?:please )?(?:(?:only|stop|use|prefer|remember|make sure|no more)\b|important:)"
    r"|\b(?:must|mustn['’]t|should(?:n['’]t| not| never| always| only)|from now on|going forward"
    r"|under no circumstances|at all times|not allowed|forbidden|off.limits|rule:|decision:"
    r"|(?:we|i)(?:['’]ve| have)? (?:decided|agreed|chose|prefer)|let['’]s (?:use|go with|stick)"
    r"|nunca|siempre|sempre|jamais|toujours|niemals|immer|никогда|всегда|нельзя)\b"
    r"|不要|不许|不准|不得(?!不)|禁止|必须|必須|务必|一定要|永远|千万|绝对不|从现在起|以后都|决定用"
    r"|絶対|必ず|ないで|절대|항상|반드시",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d+")
_PROPER_NOUN = re.compile(r"[a-z,] [A-Z][A-Za-z]")


class Rank(IntEnum):
    """When room runs out, the lowest rank goes first, and within a rank the oldest line."""

    REPEAT = 0
    ASSISTANT = 1
    ASSISTANT_DETAIL = 2
    USER_ROUTINE = 3
    USER = 4
    USER_DETAIL = 5
    SUMMARY = 6
    STANDING = 7


class Line(NamedTuple):
    text: str
    rank: Rank
    tokens: int
    template: str


def summary_lines(summary: str) -> list[str]:
    return [escaped(line) for line in summary.splitlines() if line.strip()]


def prose(log: str) -> str:
    """What the summariser wrote."""
    return "\n".join(line for line in log.split("\n") if not line.startswith(">"))


def quotes(role: str, text: str, summary: str) -> list[str]:
    """A message's sentences. Beside a summary: only the rules and details that it left out."""
    quoted, rules = [], 0
    for sentence in sentences(text):
        rule, detail = _traits(sentence)
        standing = rule and role == "user" and rules < RULES_PER_MESSAGE
        rules += standing
        if standing or not summary or (detail and not _covered(sentence, summary)):
            prefix = STANDING if standing else USER if role == "user" else ASSISTANT
            quoted.append(prefix + sentence)
    return quoted


@lru_cache(maxsize=8192)
def _traits(sentence: str) -> tuple[bool, bool]:
    """Whether a sentence sets a rule, and whether it holds an exact detail."""
    rule = not sentence.endswith(("?", "？")) and _RULE.search(sentence)
    return bool(rule), bool(_NUMBER.search(sentence) or names(sentence))


def _covered(sentence: str, summary: str) -> bool:
    """Whether one line of the summary has the sentence's details and most of its words."""
    if sentence in summary:
        return True
    exact, said = _exact(sentence), set(words(sentence))
    probe = max(exact, key=len)
    return any(
        exact <= _exact(line) and len(said.intersection(words(line))) >= 0.7 * len(said)
        for line in summary.splitlines()
        if probe in line
    )


def _exact(text: str) -> set[str]:
    return {*names(text), *_NUMBER.findall(text)}


def read(texts: list[str], count: Counter) -> list[Line]:
    """Ranked lines. A repeated quote keeps its latest place, since that says what holds now."""
    lines = [_line(text, count) if len(text) < 1000 else _rank(text, count) for text in texts]
    latest = {line.text: index for index, line in enumerate(lines)}
    templates = Tally(line.template for line in lines)
    ranked = []
    for index, line in enumerate(lines):
        if latest[line.text] != index:
            if line.rank == Rank.SUMMARY:
                ranked.append(line._replace(rank=Rank.REPEAT))
        elif line.template and templates[line.template] > 3:
            routine = Rank.USER_ROUTINE if line.rank > Rank.USER_ROUTINE else Rank.REPEAT
            ranked.append(line._replace(rank=routine))
        else:
            ranked.append(line)
    return ranked


def _rank(text: str, count: Counter) -> Line:
    tokens = count(text + "\n")
    if not text.startswith(">"):
        return Line(text, Rank.SUMMARY, tokens, "")
    if text.startswith(STANDING):
        return Line(text, Rank.STANDING, tokens, "")
    sentence = text.partition(": ")[2]
    notable = any(_traits(sentence)) or _PROPER_NOUN.search(sentence)
    if not text.startswith(USER):
        rank = Rank.ASSISTANT_DETAIL if notable else Rank.ASSISTANT
    elif sentence.endswith(("?", "？")):
        rank = Rank.USER if notable else Rank.USER_ROUTINE
    else:
        rank = Rank.USER_DETAIL if notable else Rank.USER
    return Line(text, rank, tokens, template(text))


_line = lru_cache(maxsize=16384)(_rank)


def tokens(lines: list[Line], ranks: range) -> int:
    return sum(line.tokens for line in lines if line.rank in ranks)


def evict(lines: list[Line], ranks: range, max_tokens: int) -> list[Line]:
    """The lines, with those of the given ranks cut down to `max_tokens`."""
    excess = tokens(lines, ranks) - max_tokens
    if excess <= 0:
        return lines
    dropped = set()
    for _, index in sorted((x.rank, n) for n, x in enumerate(lines) if x.rank in ranks):
        if excess <= 0:
            break
        dropped.add(index)
        excess -= lines[index].tokens
    return [line for index, line in enumerate(lines) if index not in dropped]
