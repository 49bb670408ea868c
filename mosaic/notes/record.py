"""What the record offers to the packer, claim by claim, and what is left of it afterwards."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property

from mosaic.notes import exchanges as chat
from mosaic.notes import text
from mosaic.notes.packing import Offer, Packer, Piece
from mosaic.notes.salience import Pick, Salience
from mosaic.notes.units import OWN, Kind, Unit
from mosaic.tokens.counters import Counter

SHORTEST_TASK, SHORT_REPLY = 16, 100  # characters
GAP_TOKENS = 1
SHARED_SUMMARIES = 0.02  # of the room
LONGEST_ROUTINE = 300  # characters
RECENT = 6  # exchanges that never count as routine
_LIST = re.compile(r"\s*(?:\d+[.)]|[-*]) ")


class Record:
    """The units of the record, as offers to a packer. Each goes by its place."""

    def __init__(self, units: Sequence[Unit], count: Counter, awaits: str) -> None:
        """`awaits` is the user's message that follows the record at once, if one does."""
        self.units, self._count, self._awaits = chat.without_repeats(units), count, awaits
        self._exchanges = chat.exchanges_of(self.units)
        # A greeting or a client's command may come before the first task.
        sizes = [self.units[exchange.ask].chars for exchange in self._exchanges[:4]]
        self._first = next((n for n, size in enumerate(sizes) if size >= SHORTEST_TASK), 0) + 1
        self._tokens: dict[Unit, int] = {}

    def first_task(self, most: float) -> list[Offer]:
        """With the opening of its answer, or else alone."""
        offers = [self._exchange(exchange, most) for exchange in self._exchanges[: self._first]]
        return offers + [offer[:1] for offer in offers]

    def opening(self, most: float, each: float) -> list[Offer]:
        offers: list[Offer] = []
        for exchange in self._exchanges[self._first :]:
            offer = self._exchange(exchange, each)
            if (most := most - sum([piece.tokens for piece in offer])) < 0:
                break
            offers.append(offer)
        length = chat.opening_length(self.units, self._exchanges, self._first + len(offers))
        return offers[: max(length - self._first, 0)]

    def later(self, packer: Packer, most: float, each: float) -> Iterator[Offer]:
        """The other exchanges, newest first, so that they leave in a run. Routine ones go first."""
        waiting = [e for e in reversed(self._exchanges) if e.ask not in packer.kept]
        if sum([self.units[e.ask].chars + 40 for e in waiting]) > most:
            waiting.sort(key=self._routine.__contains__)
        return (self._exchange(exchange, each) for exchange in waiting)

    def answers_by_tool(self, each: float) -> Iterator[Offer]:
        said = (Kind.QUESTION, Kind.OLDER)
        places = [
            at
            for at, unit in enumerate(self.units)
            if unit.flag == "REFUSED" or (unit.kind in said and _holds_user_words(unit))
        ]
        return self._singles(reversed(places), each)

    def summaries(self, each: float) -> Iterator[Offer]:
        places = [at for at, unit in enumerate(self.units) if unit.kind is Kind.SUMMARY]
        return self._singles(reversed(places), each)

    def approved(self, packer: Packer, each: float) -> Iterator[Offer]:
        """A short reply means little without the message that it answers. Plans come first."""
        kept = [e for e in self._exchanges if e.ask in packer.kept]
        replies = [self.units[e.ask].chars for e in kept[1:]] + [len(self._awaits) or SHORT_REPLY]
        places = [
            e.answer
            for e, reply in zip(kept, replies, strict=False)
            if e.answer is not None and reply < SHORT_REPLY
        ]
        plans = [at for at in places[:-1] if any(map(_LIST.match, self.units[at].body))]
        return self._singles([*places[-1:], *plans[-1:], *plans[:1]], each)

    def upshots(self, each: float) -> Iterator[Offer]:
        yield from self._best_first(self._salience.upshots(each))

    def effects(self, each: float) -> Iterator[Offer]:
        yield from self._best_first(self._salience.effects(each))

    def story(self, packer: Packer, each: float) -> Iterator[Offer]:
        answers = {exchange.answer for exchange in self._exchanges}
        yield from self._best_first(self._salience.story(packer.kept, answers, each))

    def chosen(self, packer: Packer) -> tuple[Unit, ...]:
        """The units that were taken, with a mark for each run of those that were not."""
        shown: list[Unit] = []
        asks, missing, shared = 0, False, 0
        for at, unit in enumerate(self.units):
            if at not in packer.kept:
                asks, missing = asks + chat.asks_in(unit), True
                continue
            _, form, tokens = packer.kept[at]
            if asks or (missing and unit.kind is not Kind.SUMMARY):
                shown.append(chat.gap(asks))
            # Short summaries that follow each other share a unit, which saves room and time.
            joins = unit.kind is Kind.SUMMARY and shown and shown[-1].kind is Kind.SUMMARY
            if joins and (shared := shared + tokens) < packer.room * SHARED_SUMMARIES:
                first = shown.pop()
                form = first._replace(body=(*first.body, OWN + form.head, *form.body))
            else:
                shared = tokens
            shown.append(form)
            asks, missing = 0, False
        return (*shown, *[chat.gap(asks)] * (missing and bool(shown)))

    def piece(self, key: Hashable, unit: Unit, most: float) -> Piece:
        """The unit, cut down to about `most` tokens."""
        if unit.chars > most * 12:
            unit = unit.within(int(most * 12))
        for _ in range(3):
            if (tokens := self._price(unit)) <= most:
                break
            unit = unit.within(int(unit.chars * most / tokens * 0.95))
        return Piece(key, unit, self._price(unit))

    def _price(self, unit: Unit) -> int:
        if (tokens := self._tokens.get(unit)) is None:
            tokens = self._count(text.unit_text(unit) + "\n") + GAP_TOKENS * (unit.step > 0)
            self._tokens[unit] = tokens
        return tokens

    def _singles(self, places: Iterable[int], each: float) -> Iterator[Offer]:
        return ([self.piece(at, self.units[at], each)] for at in places)

    def _exchange(self, exchange: chat.Exchange, each: float) -> Offer:
        """A request without its answer would look open."""
        offer = [self.piece(exchange.ask, self.units[exchange.ask], each)]
        if exchange.answer is not None:
            offer.append(self.piece(exchange.answer, self.units[exchange.answer].opening(), each))
        return offer

    def _best_first(self, picks: Iterable[Pick]) -> Iterator[Offer]:
        for _, places, most in sorted(picks, reverse=True):
            yield [self.piece(at, self.units[at], most) for at in places]

    @cached_property
    def _salience(self) -> Salience:
        return Salience(self.units)

    @cached_property
    def _routine(self) -> set[chat.Exchange]:
        """Those that say nothing new, unless they follow one that does and so may take it back."""
        said = [self.units[exchange.ask] for exchange in self._exchanges]
        answers = [self.units[e.answer].head if e.answer else "" for e in self._exchanges]
        texts = [f"{' '.join(u.lines)} {a}" for u, a in zip(said, answers, strict=True)]
        new = chat.novelty([text if len(text) < LONGEST_ROUTINE else "" for text in texts])
        new = [
            share or len(text) >= LONGEST_ROUTINE for share, text in zip(new, texts, strict=True)
        ]
        older = self._exchanges[:-RECENT]
        return {
            exchange
            for number, exchange in enumerate(older)
            if not (new[number] or new[number - 1] or said[number].kind is Kind.HELD)
        }


def _holds_user_words(unit: Unit) -> bool:
    return unit.kind is Kind.QUESTION or any("> user: " in line[:12] for line in unit.body)
