"""The story of a request: read it, go on from its latest cut, and cut again if that is due."""

from collections.abc import Mapping, Sequence
from time import perf_counter
from typing import Any, NamedTuple

from mosaic.config import Config, Event, checked_name
from mosaic.cuts.resuming import Resumer, Slot, composed, filled
from mosaic.cuts.thinking import Binding, may_be_stale
from mosaic.errors import BudgetError, ConfigError
from mosaic.memory.cache import Cache
from mosaic.memory.histories import Histories, History
from mosaic.memory.lessons import Lessons
from mosaic.messages.request import DEFAULT_SHAPE, Request
from mosaic.messages.view import Message
from mosaic.result import Asked, Basis, Outline, Result
from mosaic.tasks import Task, arun, run
from mosaic.tokens.calibration import Calibration, prompt_tokens
from mosaic.tokens.meter import Entry

MEMORY_MB = 256
AFTER_OVERFLOW = 0.75  # of the request that was refused


class _Reading(NamedTuple):
    """A request, read and counted. Tokens are by the counter alone."""

    asked: Asked
    messages: list[Message]
    history: History
    lessons: Lessons
    calibration: Calibration
    overhead: int
    limit: int | None  # for the whole request

    @property
    def cap(self) -> int | None:
        """For the messages."""
        return None if self.limit is None else self.limit - self.overhead

    @property
    def binding(self) -> Binding:
        return Binding.of(self.asked.request, self.history.shape, self.asked.headers)

    def size(self, history: History) -> int:
        """As the provider would count a request with these messages."""
        return self.calibration.predict(history.tokens + self.overhead)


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
        return _result(reading, range(len(reading.messages)), reading.messages, reading.history)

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
        overhead = self._overhead(parsed, history)
        return Outline(history.digests(), history.tokens + overhead, system + overhead)

    def entries(self, messages: list[Any]) -> list[Entry]:
        """Each message, read and counted."""
        return self._histories.read(messages, None)[1].entries[:]

    def observe(self, result: Result, usage: Any) -> None:
        """Correct this conversation's later counts by the provider's count of `result.request`."""
        if (counted := prompt_tokens(usage)) and result.basis.estimated:
            result.basis.lessons.observed(result.basis.estimated, counted)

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
        if conversation is not None:
            checked_name(conversation)
        messages, history = self._histories.read(request.messages, request.shape)
        self._histories.forget_source(history)
        overhead = reserve + self._overhead(request, history) if request.body else reserve
        lessons = Lessons(self._cache, self.config, conversation, history.lineage, request.model)
        calibration = lessons.calibration()
        limit = calibration.limit(self.config.max_tokens)
        if limit is not None and overhead >= limit:
            raise BudgetError(
                f"{overhead:,} tokens are reserved, but max_tokens leaves {limit:,}: "
                "raise max_tokens, or send fewer tools or a shorter system prompt"
            )
        return _Reading(asked, messages, history, lessons, calibration, overhead, limit)

    def _overhead(self, request: Request, history: History) -> int:
        beside = request.beside()
        return self._histories.overhead(beside).total(history.loaded) if any(beside) else 0

    def _may_be_due(self, reading: _Reading, history: History) -> bool:
        if reading.limit is not None and history.tokens + reading.overhead > reading.limit:
            return True
        return self.config.zones is not None and history.may_be_due(self.config.zones)

    def _compress(self, reading: _Reading) -> Task[Result]:
        messages, history = reading.messages, reading.history
        slots: Sequence[Slot] = range(len(messages))
        if not (history.was_cut or self._may_be_due(reading, history)):
            return _result(reading, slots, messages, history)
        shape = history.shape or DEFAULT_SHAPE
        resumer = Resumer(reading.lessons.cuts, self.config, history.digests(), history.system)
        if resumed := resumer.resume(messages, shape):
            reading.history.was_cut, slots = True, resumed
            messages, history = self._histories.read(filled(slots, messages, shape), history.shape)
        if not self._may_be_due(reading, history):
            return _result(reading, slots, messages, history)

        from mosaic.cuts import cutting, reporting  # the notes' patterns are slow to compile

        started, lessons = perf_counter(), reading.lessons
        scene = cutting.Scene(
            self.config, reading.cap, shape, lessons.archive, reading.binding.refuses_stale
        )
        cut = yield from cutting.cut(messages, history.entries, scene, lessons.in_memory)
        if cut is None:
            return _result(reading, slots, messages, history)
        before, size = messages, reading.size(history)
        if cut.slots:
            slots, messages = composed(slots, cut.slots), filled(cut.slots, messages, shape)
            history = self._histories.keep_cut(messages, cut.entries, history)
        figures = size, reading.size(history), perf_counter() - started
        events = yield from reporting.report(cut, before, messages, figures, self.config)
        if cut.slots:
            resumer.remember(slots)
            reading.history.was_cut = True
        return _result(reading, slots, messages, history, events)

    def _shrink(self, refused: Result) -> Task[Result]:
        asked, lessons, estimated = refused.basis
        limit = int(estimated * AFTER_OVERFLOW)
        reading = self._read(asked)._replace(limit=limit)
        if reading.overhead >= limit:
            raise BudgetError(
                f"the system prompt and tools take {reading.overhead:,} of the {estimated:,} "
                "tokens refused, so no cut would help: send fewer tools or a shorter prompt"
            )
        result = yield from self._compress(reading)
        lessons.refused_above(limit)
        return result


def _result(
    reading: _Reading,
    slots: Sequence[Slot],
    messages: list[Message],
    history: History,
    events: Sequence[Event] = (),
) -> Result:
    request, headers = reading.asked.request.holding(messages), None
    if request is not messages:
        _, fields, asking = reading.binding
        if fields and may_be_stale(history.entries):
            request, headers = request | fields, asking
    whole, sent = (each.tokens + reading.overhead for each in (reading.history, history))
    tokens_out = reading.size(history)
    tokens_in = tokens_out * whole // max(sent, 1)
    basis = Basis(reading.asked, reading.lessons, sent)
    return Result(request, messages, tokens_in, tokens_out, [*events], headers or {}, slots, basis)
