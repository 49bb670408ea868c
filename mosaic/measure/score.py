"""The five measures: edits ready, asks kept, answers kept, identifiers and cost."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from mosaic.measure.edits import blocks_of
from mosaic.measure.replay import Request, Size, cuts, uncompressed
from mosaic.measure.speech import answer_in, asks_of
from mosaic.measure.text import Page, Quote, Quotes, arguments_text
from mosaic.messages.request import view_of, views_of
from mosaic.messages.view import Message, View
from mosaic.tokens.prices import Prices as Prices

_RUN = re.compile(r"\w+(?:[.-]\w+)*", re.ASCII)
_DISTINCTIVE = re.compile(r"[\d_.]|[a-z][A-Z]")
LONGEST_ASK = 1 / 8  # of the cap
PARTS = ("system", "user", "assistant", "reasoning", "arguments", "results")
SHARES = {
    "edits": "Edits ready",
    "asks": "Asks kept",
    "answers": "Answers kept",
    "identifiers": "Identifiers",
}


@dataclass
class Score:
    """Totals over requests. Scores add up, so that each share is pooled over conversations.

    Asks and answers are averaged over cuts: `needed` counts the cuts, and `kept` sums their shares.
    """

    requests: int = 0
    over_cap: int = 0
    broken_pairs: int = 0  # requests with more unpaired calls or results than the original had
    tokens_cached: int = 0
    tokens_uncached: int = 0
    edits_needed: int = 0
    edits_kept: int = 0
    asks_needed: int = 0
    asks_kept: float = 0.0
    answers_needed: int = 0
    answers_kept: float = 0.0
    identifiers_needed: int = 0
    identifiers_kept: int = 0

    def __add__(self, other: Self) -> "Score":
        return Score(*map(sum, zip(vars(self).values(), vars(other).values(), strict=True)))

    def cost(self, prices: Prices, summariser_tokens: int = 0) -> float:
        return (
            self.tokens_cached * prices.cache_read
            + self.tokens_uncached * prices.cache_write
            + summariser_tokens * prices.summariser
        )

    def counts(self, measure: str) -> tuple[float, int]:
        """What was kept and what was needed, for one of `SHARES`."""
        return getattr(self, f"{measure}_kept"), getattr(self, f"{measure}_needed")

    def share(self, measure: str) -> float | None:
        kept, needed = self.counts(measure)
        return kept / needed if needed else None


def identifiers(text: str) -> set[str]:
    runs = set(_RUN.findall(text))
    return {run for run in runs if 6 <= len(run) <= 80 and _DISTINCTIVE.search(run)}


class _Page(Page):
    """What is found in a message is found once, and only if it is asked for."""

    def __init__(self, seen: View, speech: Quotes) -> None:
        super().__init__(seen)
        self._speech = speech

    @cached_property
    def identifiers(self) -> set[str]:
        return identifiers(self.text)

    @cached_property
    def speech(self) -> set[str]:
        return self._speech.shown_by(self)


class _Said(NamedTuple):
    at: int  # the index of the typed message
    parts: list[str]


class _Needs(NamedTuple):
    """What the calls of one turn take from earlier messages."""

    blocks: list[Quote]
    identifiers: set[str]


class Miss(NamedTuple):
    """What one request should have shown and did not."""

    point: int
    edits: list[str]
    asks: list[int]  # indexes of messages, listed only at a cut


class Recording:
    """A conversation in any shape, and what each of its requests should show."""

    def __init__(self, messages: list[Message], size: Size, *, shares: bool = True) -> None:
        self.messages, self.views = messages, views_of(messages)
        self.sizes = list(map(size, self.views))
        self.uncompressed = uncompressed(self.views, self.sizes)
        views = self.views if shares else []
        self._asks = [_Said(*ask) for ask in asks_of(views)]
        answers = ((at, answer_in(views[at - 1])) for at, _ in self._asks if at)
        self._answers = [_Said(at, [text]) for at, text in answers if text]
        self._speech = Quotes(part for said in self._asks + self._answers for part in said.parts)
        self._pages = [_Page(seen, self._speech) for seen in views]
        self._needs = dict(self._find_needs()) if shares else {}

    def _find_needs(self) -> Iterator[tuple[int, _Needs]]:
        points = [request.point for request in self.uncompressed]
        known: set[str] = set()
        for before, point, end in zip([0, *points], points, [*points[1:], None], strict=False):
            known.update(*(page.identifiers for page in self._pages[before:point]))
            if turn := [seen for seen in self.views[point:end] if seen.calls]:
                quoted = [Quote(b) for seen in turn for call in seen.calls for b in blocks_of(call)]
                blocks = [block for block in quoted if _shown(block, self._pages[:point])]
                used = identifiers("\n".join(map(arguments_text, turn)))
                yield point, _Needs(blocks, used & known)

    def score(self, requests: list[Request], cap: int | None) -> Score:
        """The shares count once the whole history exceeds the cap."""
        total = self.traffic(requests, cap)
        return total + self._shares(requests, cap) if self._pages else total

    def traffic(self, requests: list[Request], cap: int | None) -> Score:
        """All but the shares."""
        total = Score(requests=len(requests))
        for request, whole in zip(requests, self.uncompressed, strict=False):
            total.over_cap += cap is not None and request.tokens > cap
            total.broken_pairs += request.unpaired > whole.unpaired
            total.tokens_cached += request.cached_tokens
            total.tokens_uncached += request.tokens - request.cached_tokens
        return total

    def misses(self, requests: list[Request], cap: int) -> Iterator[Miss]:
        for request, is_cut, pages in self._scored(requests, cap):
            blocks = self._needs.get(request.point, _Needs([], set())).blocks
            edits = ["\n".join(block.lines) for block in blocks if not _shown(block, pages)]
            asks = [ask for ask in self._asks_under(cap) if is_cut and ask.at < request.point]
            shown = set[str]().union(*(page.speech for page in pages if asks))
            yield Miss(request.point, edits, [a.at for a in asks if not shown.issuperset(a.parts)])

    def _asks_under(self, cap: int | None) -> list[_Said]:
        return [ask for ask in self._asks if not cap or self.sizes[ask.at] <= cap * LONGEST_ASK]

    def _scored(
        self, requests: list[Request], cap: int | None
    ) -> Iterator[tuple[Request, bool, list[_Page]]]:
        """Each request that counts, whether it was cut, and what it shows."""
        pages: list[_Page] = []
        for request, whole, is_cut in zip(
            requests, self.uncompressed, cuts(requests), strict=False
        ):
            pages[request.shared :] = [
                self._pages[item] if isinstance(item, int) else _Page(view_of(item), self._speech)
                for item in request.added
            ]
            if whole.tokens > (cap or 0):
                yield request, is_cut, pages

    def _shares(self, requests: list[Request], cap: int | None) -> Score:
        total, asks, was_cut = Score(), self._asks_under(cap), False
        for request, is_cut, pages in self._scored(requests, cap):
            if needs := self._needs.get(request.point):
                total.edits_needed += len(needs.blocks)
                total.edits_kept += sum(_shown(block, pages) for block in needs.blocks)
                total.identifiers_needed += len(needs.identifiers)
                total.identifiers_kept += sum(_named(name, pages) for name in needs.identifiers)
            # A strategy that never cuts is judged on its last request.
            if is_cut or (not was_cut and request is requests[-1]):
                was_cut = True
                shown = set[str]().union(*(page.speech for page in pages))
                if (share := _kept(asks, request.point, shown)) is not None:
                    total.asks_needed += 1
                    total.asks_kept += share
                if (share := _kept(self._answers, request.point, shown)) is not None:
                    total.answers_needed += 1
                    total.answers_kept += share
        return total


def _shown(block: Quote, pages: list[_Page]) -> bool:
    return any(map(block.is_in, reversed(pages)))


def _named(name: str, pages: list[_Page]) -> bool:
    return any(name in page.text and name in page.identifiers for page in reversed(pages))


def _kept(said: list[_Said], point: int, shown: set[str]) -> float | None:
    so_far = said[: bisect_left(said, point, key=lambda each: each.at)]
    return sum([shown.issuperset(each.parts) for each in so_far]) / len(so_far) if so_far else None


def token_mix(views: Iterable[View], size: Size) -> Counter[str]:
    """Tokens by `PARTS`."""
    mix = Counter[str]()
    for seen in views:
        tokens = size(seen)
        if seen.reasoning or seen.sealed_chars:
            seen = replace(seen, reasoning="", sealed_chars=0)
            mix["reasoning"] += tokens - (tokens := size(seen))
        if seen.calls:
            seen = replace(seen, calls=())
            mix["arguments"] += tokens - (tokens := size(seen))
        if seen.results and seen.role != "tool":  # a tool that ran at the provider
            mix["results"] += tokens - (tokens := size(replace(seen, results=())))
        mix["results" if seen.role == "tool" else seen.role] += tokens
    return mix
