"""The story of a request: read it, go on from its latest cut, and cut again if that is due."""

import logging
from collections.abc import Hashable, Mapping, Sequence
from time import perf_counter
from typing import Any, NamedTuple

from mosaic.config import Config, Event, Keeper, Shelf
from mosaic.cuts import by_rounds
from mosaic.cuts.cutting import Cut, Cutter, plan_for
from mosaic.cuts.resuming import Edited, Resumer, Slot, composed, filled
from mosaic.cuts.survey import Survey
from mosaic.errors import BudgetError, ConfigError
from mosaic.memory.cache import Cache, CacheShelf
from mosaic.memory.histories import Histories, History
from mosaic.messages.anthropic import binds_thinking, dropping_stale_thinking
from mosaic.messages.request import DEFAULT, Request
from mosaic.messages.view import Message
from mosaic.notes.seal import looks_sealed
from mosaic.notes.stubs import stub_ref
from mosaic.notes.summariser import Setbacks, Summariser
from mosaic.result import Asked, Basis, Outline, Result
from mosaic.tasks import Job, Task, arun, run
from mosaic.tokens.calibration import EXACT, Calibration, prompt_tokens
from mosaic.tokens.meter import Entry

logger = logging.getLogger("mosaic")
MEMORY_MB = 256
AFTER_OVERFLOW = 0.75  # of the request that was refused
LEAST_CEILING = 0.25  # of max_tokens: no refusal lowers later requests further
CEILING_BY_ROUNDS = 4096  # the same, without max_tokens


class _Reading(NamedTuple):
    """A request, read and counted. Tokens are by the counter alone."""

    asked: Asked
    messages: list[Message]
    history: History
    overhead: int
    calibration: Calibration
    limit: int | None  # for the whole request


class Compressor:
    """Compresses requests under one config. Threads and conversations may share it.

    It remembers recent histories and their cuts in at most about `memory_mb` megabytes.
    """

    def __init__(self, config: Config, *, memory_mb: float = MEMORY_MB) -> None:
        if not isinstance(memory_mb, int | float) or not 0 <= memory_mb < 1e9:
            raise ConfigError(f"memory_mb={memory_mb!r}: use a number of at least 0")
        self._attach(config, Cache(int(memory_mb * 1e6)))

    def _attach(self, config: Config, cache: Cache) -> None:
        if not isinstance(config, Config):
            raise ConfigError(f"config={config!r:.80}: pass a mosaic.Config")
        self.config, self._cache = config, cache
        self._histories = Histories(cache, config.meter)

    def under(self, config: Config) -> "Compressor":
        """A compressor for another config, which shares this one's memory."""
        if config is self.config:
            return self
        other = Compressor.__new__(Compressor)
        other._attach(config, self._cache)
        return other

    def compress(
        self,
        request: Any,
        *,
        conversation: str | None = None,
        shape: str | None = None,
        reserve: int = 0,
        headers: Mapping[str, str] | None = None,
    ) -> Result:
        """Compress a request body or a list of messages. The input is never changed.

        `reserve` is the tokens that are sent but not passed. Pass the request's `headers` if you
        can set `result.headers` on it.
        """
        reading = self._read(Asked(Request.of(request, shape), conversation, reserve, headers))
        if reading.history.was_cut or self._may_be_due(reading, reading.history):
            return run(self._compress(reading))
        return self._result(
            reading, range(len(reading.messages)), reading.messages, reading.history
        )

    async def acompress(
        self,
        request: Any,
        *,
        conversation: str | None = None,
        shape: str | None = None,
        reserve: int = 0,
        headers: Mapping[str, str] | None = None,
    ) -> Result:
        """`compress` without blocking the event loop. `call_llm` and `on_compress` may be async."""
        asked = Asked(Request.of(request, shape), conversation, reserve, headers)

        def task() -> Task[Result]:
            return (yield from self._compress(self._read(asked)))

        return await arun(task())

    def count(self, request: Any, *, shape: str | None = None) -> int:
        """The tokens of all that a request sends, by the config's counter alone."""
        parsed = Request.of(request, shape)
        history = self._histories.read(parsed.messages, parsed.shape)[1]
        return history.tokens + self._overhead(parsed, history)

    def outline(self, request: Any, *, shape: str | None = None) -> Outline:
        """What tells a request's conversation from others, and how much of it no cut can touch."""
        parsed = Request.of(request, shape)
        history = self._histories.read(parsed.messages, parsed.shape)[1]
        system = sum([entry.tokens for entry in history.entries[: history.system]])
        return Outline(history.digests(), system + self._overhead(parsed, history))

    def entries(self, messages: list[Any]) -> list[Entry]:
        """Each message, read and counted."""
        return self._histories.read(messages, None)[1].entries[:]

    def observe(self, result: Result, usage: Any) -> None:
        """Correct this conversation's later counts by the provider's count of `result.request`."""
        if (counted := prompt_tokens(usage)) and result.basis.estimated:
            asked, lineage, estimated = result.basis
            known = self._calibration(asked, lineage)
            self._learn(asked, lineage, known.observed(estimated, counted))

    def overflowed(self, result: Result) -> Result:
        """A smaller result, after the provider refused this one as too long."""
        return run(self._shrink(result))

    async def aoverflowed(self, result: Result) -> Result:
        return await arun(self._shrink(result))

    def forget(self) -> None:
        """Drop all that is remembered in memory."""
        self._cache.clear()

    def _read(self, asked: Asked) -> _Reading:
        request, conversation, reserve, _ = asked
        if type(reserve) is not int or reserve < 0:
            raise ConfigError(f"reserve={reserve!r}: use a whole number of at least 0")
        if conversation is not None and not (isinstance(conversation, str) and conversation):
            raise ConfigError(f"conversation={conversation!r}: use a name that is not empty")
        messages, history = self._histories.read(request.messages, request.shape)
        if history.source and not history.was_cut:
            self._histories.forget_source(history)
        overhead = reserve + self._overhead(request, history) if request.body else reserve
        calibration = self._calibration(asked, history.lineage)
        limit = calibration.limit(self.config.max_tokens)
        if limit is not None and overhead >= limit:
            raise BudgetError(
                f"{overhead:,} tokens are reserved, but max_tokens leaves {limit:,}: "
                "raise max_tokens, or send fewer tools or a shorter system prompt"
            )
        return _Reading(asked, messages, history, overhead, calibration, limit)

    def _may_be_due(self, reading: _Reading, history: History) -> bool:
        if reading.limit is not None and history.tokens + reading.overhead > reading.limit:
            return True
        if (zones := self.config.zones) is None or not history.rounds:
            return False
        has_notes = looks_sealed(history.entries[history.rounds[0]].view.text)
        return by_rounds.may_be_due(history.rounds, history.bulky, zones, has_notes=has_notes)

    def _compress(self, reading: _Reading) -> Task[Result]:
        asked, messages, history = reading[:3]
        slots: Sequence[Slot] = range(len(messages))
        if not (history.was_cut or self._may_be_due(reading, history)):
            return self._result(reading, slots, messages, history)
        shape, archive = history.shape or DEFAULT, self._archive(asked)
        shelf = archive or CacheShelf(self._cache, self.config, asked.conversation)
        resumer = Resumer(shelf, self.config, history.digests(), history.system)
        if resumed := resumer.resume(messages):
            reading.history.was_cut, slots = True, resumed
            messages, history = self._histories.read(filled(slots, messages, shape), history.shape)
        if not self._may_be_due(reading, history):
            return self._result(reading, slots, messages, history)

        started = perf_counter()
        survey = Survey.of(messages, history.entries, self.config.pin)
        cut = yield from self._cut(reading, survey, archive)
        if cut is None:
            return self._result(reading, slots, messages, history)
        before = history
        if cut.slots:
            slots, messages = composed(slots, cut.slots), filled(cut.slots, messages, shape)
            history = self._histories.keep_cut(messages, cut.entries, history)
        sizes = (
            reading.calibration.predict(h.tokens + reading.overhead) for h in (before, history)
        )
        events = _events(cut, survey.messages, messages, *sizes, perf_counter() - started)
        yield from self._report(events)
        if cut.slots:
            resumer.remember(slots)
            reading.history.was_cut = True
        return self._result(reading, slots, messages, history, events)

    def _cut(self, reading: _Reading, survey: Survey, archive: Keeper | None) -> Task[Cut | None]:
        asked, config = reading.asked, self.config
        cap = None if reading.limit is None else reading.limit - reading.overhead
        if (plan := plan_for(survey, config, cap)) is None:
            return None
        bound = binds_thinking(asked.request.model) and _dropping(reading) is None
        cutter = Cutter(survey, plan, config, cap, reading.history.shape or DEFAULT, archive, bound)
        if config.call_llm is None:
            return (yield from cutter.cut(None))
        shelf = CacheShelf(self._cache, config, asked.conversation or reading.history.lineage)
        summariser = Summariser(config, shelf.find(["setbacks"]) or Setbacks())
        cut = yield from cutter.cut(summariser)
        shelf.keep("setbacks", summariser.setbacks)
        return cut

    def _report(self, events: list[Event]) -> Task[None]:
        for event in events:
            if event.failure:
                outcome = "model-free notes stand in" if event.originals else "nothing was replaced"
                logger.warning("the summariser failed, so %s: %r", outcome, event.failure)
            if self.config.on_compress:
                (reported,) = yield [Job(self.config.on_compress, (event,))]
                if reported.error:
                    raise reported.error

    def _result(
        self,
        reading: _Reading,
        slots: Sequence[Slot],
        messages: list[Message],
        history: History,
        events: list[Event] | None = None,
    ) -> Result:
        asked, _, given, overhead, calibration, _ = reading
        request, headers = asked.request.holding(messages), {}
        if asked.request.body and (dropping := _dropping(reading)) and _may_be_stale(history):
            request, headers = request | dropping[0], dropping[1]
        tokens_in = calibration.predict(given.tokens + overhead)
        tokens_out = (
            tokens_in if history is given else calibration.predict(history.tokens + overhead)
        )
        basis = Basis(asked, given.lineage, history.tokens + overhead)
        return Result(request, messages, tokens_in, tokens_out, events or [], headers, slots, basis)

    def _shrink(self, refused: Result) -> Task[Result]:
        asked, lineage, estimated = refused.basis
        limit, cap = int(estimated * AFTER_OVERFLOW), self.config.max_tokens
        result = yield from self._compress(self._read(asked)._replace(limit=limit))
        ceiling = max(limit, int(cap * LEAST_CEILING) if cap else CEILING_BY_ROUNDS)
        self._learn(asked, lineage, self._calibration(asked, lineage)._replace(ceiling=ceiling))
        return result

    def _overhead(self, request: Request, history: History) -> int:
        beside = request.beside()
        return self._histories.overhead(beside).total(history.loaded) if any(beside) else 0

    def _archive(self, asked: Asked) -> Keeper | None:
        archive = self.config.archive
        return (
            archive.for_conversation(asked.conversation)
            if archive and asked.conversation
            else archive
        )

    def _lessons(self, asked: Asked, lineage: Hashable) -> Shelf:
        owner = asked.conversation or lineage
        return self._archive(asked) or CacheShelf(self._cache, self.config, owner)

    def _calibration(self, asked: Asked, lineage: Hashable) -> Calibration:
        model = asked.request.model
        if found := self._lessons(asked, lineage).find([f"count {model} {self.config.signature}"]):
            return Calibration(*found)
        # A counter of the user's own is taken to suit the model.
        return Calibration.first(model) if model and type(self.config.counter) is str else EXACT

    def _learn(self, asked: Asked, lineage: Hashable, calibration: Calibration) -> None:
        key = f"count {asked.request.model} {self.config.signature}"
        self._lessons(asked, lineage).keep(key, calibration)


def _dropping(reading: _Reading) -> tuple[Message, dict[str, str]] | None:
    request = reading.asked.request
    speaks = reading.history.shape is not None and reading.history.shape.name == "anthropic"
    if request.body and speaks and binds_thinking(request.model):
        return dropping_stale_thinking(request.body, reading.asked.headers)
    return None


def _may_be_stale(history: History) -> bool:
    """Whether any thinking comes after something that mosaic wrote."""
    changed = False
    for seen in (entry.view for entry in history.entries):
        if changed and seen.signed:
            return True
        changed = changed or looks_sealed(seen.text)
        changed = changed or any(stub_ref(result) is not None for result in seen.results)
    return False


def _events(cut: Cut, before: list[Message], after: list[Message], *figures: Any) -> list[Event]:
    events = []
    if cut.pair or cut.failure:
        originals, pair = [before[i] for i in cut.leaving], [after[i] for i in cut.pair]
        events.append(Event("heavy", originals, pair, cut.failure, *figures))
    if edited := [(s.source, n) for n, s in enumerate(cut.slots) if isinstance(s, Edited)]:
        originals, shorter = [before[i] for i, _ in edited], [after[n] for _, n in edited]
        events.append(Event("light", originals, shorter, None, *figures))
    return events
