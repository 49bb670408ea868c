"""Rank a conversation's passages for a query, by their words and by those of their neighbours."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from heapq import nlargest
from typing import NamedTuple

from mosaic.archive import index
from mosaic.archive.ledger import Ledger
from mosaic.archive.passages import FIRST_UNSPACED, STOP_WORDS, sentences, stem, terms
from mosaic.archive.projection import role_of, text_of
from mosaic.tokens.counters import Counter, head

QUERY_CHARS = 20_000
END_TERMS = 40
# An answer often stands beside the turn that names its subject: distance -> share, rising.
REACH = {-6: 0.18, 6: 0.18, -5: 0.22, 5: 0.22, -4: 0.28, 4: 0.28, -3: 0.35, 3: 0.35}
REACH |= {-2: 0.55, -1: 0.55, 2: 0.6, 1: 0.6, 0: 1.0}
FURTHER_USE = 0.2
SPREAD_POSTINGS = 400  # matches, rarest term first, that lend their score to their neighbours
CONFIRMATION = 0.7
EXACT_PHRASE = 3.0

Scores = dict[int, float]


class Found(NamedTuple):
    scores: Scores  # by passage
    sentences: dict[int, int]  # of the passages that are shown only in part


@dataclass(frozen=True)
class Hit:
    """A passage, from character `offset` of the message that `archive.read(ref)` returns."""

    ref: str
    text: str
    role: str  # user, assistant, tool or system
    round: int
    offset: int = 0

    def __str__(self) -> str:
        where = f" offset {self.offset}" if self.offset else ""
        speaker = "tool output" if self.role == "tool" else self.role
        body = "\n  ".join(self.text.strip().splitlines())  # no line can pass for a heading
        return f"[{self.ref}{where}, round {self.round}, {speaker}] {body}"


def ranked(ledger: Ledger, query: str, found: Found, wanted: int) -> list[Hit]:
    """The best passages, and of identical ones only the best."""
    scores = found.scores
    best = nlargest(wanted, scores, key=lambda passage: (scores[passage], passage))
    passages = index.passages(ledger.records, best)
    numbers = list({passage.message for passage in passages})
    originals = dict(zip(numbers, ledger.originals(numbers), strict=True))
    texts = {number: text_of(original.message) for number, original in originals.items()}
    phrase, hits = query.strip().casefold(), []
    for passage, (number, start, stop) in zip(best, passages, strict=True):
        text, original = texts[number][start:stop], originals[number]
        score = scores[passage] * (EXACT_PHRASE if phrase in text.casefold() else 1)
        offset = start
        if passage in found.sentences:
            sentence = sentences(text)[found.sentences[passage]]
            text, offset = sentence[0], start + sentence.start()
        hit = Hit(f"m{number}", text, role_of(original.message), original.round, offset)
        hits.append((score / (stop - start) ** 0.1, passage, hit))
    unique: dict[str, Hit] = {}
    for _, _, hit in sorted(hits, reverse=True):
        unique.setdefault(hit.text, hit)
    return list(unique.values())


def within(hits: Iterable[Hit], max_tokens: int, count: Counter, *, labelled: bool) -> list[Hit]:
    """The best hits that fit. `labelled` counts each with its heading, as a model is shown it."""
    kept: list[Hit] = []
    for hit in hits:
        cost = count(f"{hit}\n" if labelled else hit.text)
        if cost <= max_tokens:
            kept.append(hit)
            max_tokens -= cost
        elif not kept:  # part of the best passage is better than a worse one
            text = head(hit.text, max_tokens - cost + count(hit.text) - labelled, count)
            return [replace(hit, text=text)] if text else []
    return kept


def by_words(ledger: Ledger, query: str, wanted: int) -> Scores:
    total = ledger.totals.passages
    postings = sorted(index.postings(ledger.records, total, _asked(query)), key=len)
    scores: Scores = defaultdict(float)
    common, budget = [], SPREAD_POSTINGS
    for found in postings:
        if len(found) > min(budget, max(total / 5, 8)):
            common.append(found)
            continue
        budget -= len(found)
        weight, nearest = word_weight(len(found), total), dict[int, float]()
        for distance, share in REACH.items():
            for passage in found:
                nearest[passage + distance] = share
                scores[passage + distance] += weight * share * FURTHER_USE
        for passage, share in nearest.items():
            scores[passage] += weight * share
    if common and len(scores) < wanted:
        scores.update({passage: 0.0 for passage in _best_of(common) if passage not in scores})
    # A common term, such as a speaker's name, says little alone but confirms what others found.
    factors: Scores = defaultdict(float)
    sharers = max(len(common), len(postings) / 5)  # in a long query, one word confirms little
    for found in common:
        weight = _rarity(len(found), total)
        for passage in scores.keys() & found:
            scores[passage] += weight
            factors[passage] += CONFIRMATION / sharers
    return {p: score * (1 + factors[p]) for p, score in scores.items() if 0 < p <= total}


def _asked(query: str) -> list[str]:
    asked = [term for term in terms(query[:QUERY_CHARS]) if term not in STOP_WORDS]
    paired = {term[1] for term in asked if len(term) == 2 and term >= FIRST_UNSPACED}
    asked = [stem(term) for term in asked if term not in paired]
    # A long message says what it wants at its start or at its end.
    return asked if len(asked) <= 2 * END_TERMS else asked[:END_TERMS] + asked[-END_TERMS:]


def word_weight(passages: int, total: int) -> float:
    """What a word adds to the score of each of the few passages that have it."""
    return math.pow(_rarity(passages, total), 1.25)


def _rarity(passages: int, total: int) -> float:
    return math.log(1 + (total - passages + 0.5) / (passages + 0.5))


def _best_of(common: list[list[int]]) -> list[int]:
    """The newest passages that hold the rarest term, and the newest that hold most terms."""
    shared = set(common[0])
    for found in common[1:]:
        shared = shared.intersection(found) or shared
    return common[0][-SPREAD_POSTINGS:] + sorted(shared)[-SPREAD_POSTINGS:]
