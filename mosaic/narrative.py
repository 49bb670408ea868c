"""The first section of the notes: summaries and quotes, in the order in which things were said."""

import re
from bisect import bisect_right
from collections import Counter as Tally
from collections.abc import Hashable
from enum import IntEnum
from functools import lru_cache, partial
from itertools import accumulate, chain

from mosaic.details import CACHED_LINES, names, sentences, template, words
from mosaic.instructions import is_direction, is_question, is_standing
from mosaic.notes import escaped
from mosaic.tokens import Counter

STANDING, USER, ASSISTANT = ">> user: ", "> user: ", "> assistant: "
CACHED_LINE_CHARS = 1000
ROUTINE_QUOTES = 3  # more lines than this that differ only in their numbers are routine
RULES_PER_MESSAGE = 24  # a pasted manual must not push out the rules that the user typed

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


def summary_lines(summary: str, max_line_tokens: int, count: Counter) -> list[str]:
    """Lines are evicted whole, so one that would take much of the notes is split."""
    lines = filter(str.strip, summary.splitlines())
    split = (sentences(line) if count(line) > max_line_tokens else [line] for line in lines)
    return [escaped(line) for parts in split for line in parts]


def quotes(role: str, text: str, summary: str) -> list[str]:
    """A message's sentences. Beside a summary: only the rules and details that it left out."""
    quoted, rules = [], 0
    for sentence in sentences(text):
        standing, direction, detail = _traits(sentence)
        if role == "user" and standing and (rules := rules + 1) <= RULES_PER_MESSAGE:
            quoted.append(STANDING + sentence)
        elif (
            not summary
            or (role == "user" and (standing or direction) and sentence not in summary)
            or (detail and not _covered(sentence, summary))
        ):
            quoted.append((USER if role == "user" else ASSISTANT) + sentence)
    return quoted


@lru_cache(maxsize=CACHED_LINES)
def _traits(sentence: str) -> tuple[bool, bool, bool]:
    detail = bool(_NUMBER.search(sentence) or names(sentence))
    return is_standing(sentence), is_direction(sentence), detail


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


class Narrative:
    """Ranked lines. A repeated quote keeps only its latest place, which says what holds now."""

    def __init__(self, old: list[str], new: list[str], count: Counter) -> None:
        texts = old + new
        self._texts, self._old = texts, len(old)
        short = max(map(len, texts), default=0) < CACHED_LINE_CHARS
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
            if rank < Rank.STANDING and templates[form] > ROUTINE_QUOTES:
                rank = Rank.USER_ROUTINE if rank >= Rank.USER_ROUTINE else Rank.REPEAT
            self._ranked[rank].append(index)

    def fit(self, ranks: range, max_tokens: int) -> tuple[list[int], int]:
        """The places of the lines of these ranks that fit, and their tokens."""
        best_first = list(chain(*self._ranked[ranks.start : ranks.stop]))[::-1]
        totals = list(accumulate(map(self._tokens.__getitem__, best_first), initial=0))
        kept = max(bisect_right(totals, max_tokens) - 1, 0)
        places, used = best_first[:kept], totals[kept]
        if used < max_tokens * 0.75:  # one long line must not shut out all that ranks below it
            for index in best_first[kept:]:
                if used + self._tokens[index] <= max_tokens:
                    places.append(index)
                    used += self._tokens[index]
        return places, used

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
    elif is_question(sentence):
        rank = Rank.USER if notable else Rank.USER_ROUTINE
    else:
        rank = Rank.USER_DETAIL if notable else Rank.USER
    return rank, template(quote)
