"""The first section of the notes: summaries and quotes, in the order in which things were said."""

import re
from bisect import bisect_right
from collections import Counter as Tally
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, repeat
from operator import attrgetter
from typing import NamedTuple

from mosaic.details import names, sentences, template, words
from mosaic.notes import escaped
from mosaic.tokens import Counter

STANDING, USER, ASSISTANT = ">> user: ", "> user: ", "> assistant: "
FEW_ALIKE = 3  # more lines than this that differ only in their numbers are routine
RULES_PER_MESSAGE = 12  # a pasted manual must not push out the rules that the user typed

_RULE = re.compile(
    r"(?:^\W*|[:,;—] *|\b(?:please|and|but|you|we) )(?:never|always|do not|don['’]?t|avoid)\b"
    r"(?! (?:mind|worry|know|think)\b)"
    r"|^\W*(?:please )?(?:(?:only|stop|use|prefer|remember|make sure|no more)\b|important:)"
    r"|\b(?:must|mustn['’]t|should(?:n['’]t| not| never| always| only)|from now on|going forward"
    r"|under no circumstances|at all times|not allowed|forbidden|off.limits|rule:|decision:"
    r"|(?:we|i)(?:['’]ve| have)? (?:decided|agreed|chose|prefer)|let['’]s (?:use|go with|stick)"
    r"|nunca|siempre|sempre|jamais|toujours|niemals|immer|никогда|всегда|нельзя)\b"
    r"|不要(?!紧)|不许|(?<![拿吃说算摸看测])不准(?!确)|不得(?!不)|禁止|必须|必須|务必|一定要|永远|千万|绝对不|从现在起|以后都|决定用"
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


_TOKENS, _TEMPLATE = attrgetter("tokens"), attrgetter("template")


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


class Log:
    """Ranked lines. A repeated quote keeps only its latest place, which says what holds now."""

    def __init__(self, old: list[str], new: list[str], count: Counter) -> None:
        texts = old + new
        self._texts, self._old = texts, len(old)
        rank_of = _cached_rank if max(map(len, texts), default=0) < 1000 else _rank
        lines = list(map(rank_of, texts, repeat(count)))
        self._tokens = list(map(_TOKENS, lines))
        latest = dict(zip(texts, range(len(texts)), strict=True))
        templates = Tally([line.template for line in set(filter(_TEMPLATE, lines))])
        self._ranked: list[list[int]] = [[] for _ in Rank]
        for index, (text, rank, _, form) in enumerate(lines):
            if latest[text] != index:
                if rank is Rank.SUMMARY:
                    self._ranked[Rank.REPEAT].append(index)
            elif form and templates[form] > FEW_ALIKE:
                self._ranked[
                    Rank.USER_ROUTINE if rank >= Rank.USER_ROUTINE else Rank.REPEAT
                ].append(index)
            else:
                self._ranked[rank].append(index)

    def fit(self, ranks: range, max_tokens: int) -> tuple[list[int], int]:
        """The places of the lines of these ranks that fit, and their tokens."""
        best_first = [index for rank in reversed(ranks) for index in reversed(self._ranked[rank])]
        totals = list(accumulate(map(self._tokens.__getitem__, best_first), initial=0))
        kept = max(bisect_right(totals, max_tokens) - 1, 0)
        return best_first[:kept], totals[kept]

    def old_tokens(self, ranks: range) -> int:
        return sum([self._tokens[i] for rank in ranks for i in self._ranked[rank] if i < self._old])

    def texts(self, places: list[int]) -> list[str]:
        return [self._texts[index] for index in sorted(places)]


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


_cached_rank = lru_cache(maxsize=16384)(_rank)
