"""The first section of the notes: summaries and quotes, in the order in which things were said."""

import re
from bisect import bisect_right
from collections import Counter as Tally
from collections.abc import Hashable
from enum import IntEnum
from functools import lru_cache, partial
from itertools import accumulate, chain

from mosaic.details import CACHED_LINES, names, sentences, template, words
from mosaic.notes import escaped
from mosaic.tokens import Counter

STANDING, USER, ASSISTANT = ">> user: ", "> user: ", "> assistant: "
CACHED_CHARS = 1000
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


@lru_cache(maxsize=CACHED_LINES)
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
        short = max(map(len, texts), default=0) < CACHED_CHARS
        price = (
            _cached_pricer(count)
            if short and isinstance(count, Hashable)
            else partial(_price, count)
        )
        self._tokens = list(map(price, texts))
        latest = dict(zip(texts, range(len(texts)), strict=True))
        quoted = {latest.pop(text): _rank(text) for text in [t for t in latest if t[:1] == ">"]}
        templates = Tally([form for _, form in quoted.values()])
        self._ranked: list[list[int]] = [[] for _ in Rank]
        self._ranked[Rank.SUMMARY] = sorted(latest.values())
        repeats = set(range(len(texts))).difference(latest.values(), quoted)
        self._ranked[Rank.REPEAT] = sorted([index for index in repeats if texts[index] in latest])
        for index, (rank, form) in sorted(quoted.items()):
            if rank < Rank.STANDING and templates[form] > FEW_ALIKE:
                rank = Rank.USER_ROUTINE if rank >= Rank.USER_ROUTINE else Rank.REPEAT
            self._ranked[rank].append(index)

    def fit(self, ranks: range, max_tokens: int) -> tuple[list[int], int]:
        """The places of the lines of these ranks that fit, and their tokens."""
        best_first = list(chain(*self._ranked[ranks.start : ranks.stop]))[::-1]
        totals = list(accumulate(map(self._tokens.__getitem__, best_first), initial=0))
        kept = max(bisect_right(totals, max_tokens) - 1, 0)
        return best_first[:kept], totals[kept]

    def old_tokens(self, ranks: range) -> int:
        return sum([self._tokens[i] for rank in ranks for i in self._ranked[rank] if i < self._old])

    def texts(self, places: list[int]) -> list[str]:
        return list(map(self._texts.__getitem__, sorted(places)))


def _price(count: Counter, line: str) -> int:
    return count(line + "\n")


@lru_cache(maxsize=4)
def _cached_pricer(count: Counter) -> Counter:
    return lru_cache(maxsize=CACHED_LINES)(partial(_price, count))


@lru_cache(maxsize=CACHED_LINES)
def _rank(quote: str) -> tuple[Rank, str]:
    """A quote's rank, and its template."""
    sentence = quote.partition(": ")[2]
    notable = any(_traits(sentence)) or _PROPER_NOUN.search(sentence)
    if quote.startswith(STANDING):
        rank = Rank.STANDING
    elif not quote.startswith(USER):
        rank = Rank.ASSISTANT_DETAIL if notable else Rank.ASSISTANT
    elif sentence.endswith(("?", "？")):
        rank = Rank.USER if notable else Rank.USER_ROUTINE
    else:
        rank = Rank.USER_DETAIL if notable else Rank.USER
    return rank, template(quote)
