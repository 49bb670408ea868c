"""The entry points. One task does the work; `compress` and `acompress` only make its calls."""

from collections.abc import Awaitable, Coroutine, Sequence
from contextlib import closing
from typing import Any

from mosaic.config import Config
from mosaic.cut import cut
from mosaic.errors import BudgetError, ConfigError
from mosaic.history import History, read
from mosaic.shapes import Message, dumps, plain
from mosaic.summariser import Task
from mosaic.zones import may_be_due

_DEFAULT = Config()


def compress(
    messages: Sequence[Any], config: Config = _DEFAULT, *, reserve: int = 0
) -> list[Message]:
    """Return the history to send and to keep. The input is never changed.

    `reserve` is the number of tokens of `max_tokens` that the request spends outside the messages,
    such as tool schemas or a separate system prompt.
    """
    listed, history, cap = _read(messages, config, reserve)
    if not _may_be_due(listed, history, config, cap):
        return listed
    with closing(_compress(listed, history, config, cap)) as task:
        state = _resume(task, None)
        while not isinstance(state, list):
            function, arguments = state
            try:
                outcome = function(*arguments)
            except Exception as error:
                state = _resume(task, None, error)
                continue
            if isinstance(outcome, Coroutine):
                outcome.close()
                raise ConfigError(f"{function!r} is async: call `await mosaic.acompress(...)`")
            state = _resume(task, outcome)
    return state


async def acompress(
    messages: Sequence[Any], config: Config = _DEFAULT, *, reserve: int = 0
) -> list[Message]:
    """`compress` without blocking the event loop. `call_llm` and `on_compress` may be async."""
    from asyncio import to_thread
    from inspect import iscoroutinefunction

    listed, history, cap = _read(messages, config, reserve)
    if not _may_be_due(listed, history, config, cap):
        return listed
    task = _compress(listed, history, config, cap)
    state = await to_thread(_resume, task, None)
    while not isinstance(state, list):
        function, arguments = state
        outcome, failure = None, None
        try:
            if iscoroutinefunction(getattr(function, "acall", None)):
                function = function.acall
            blocking = function is config.call_llm and not iscoroutinefunction(function)
            outcome = await to_thread(function, *arguments) if blocking else function(*arguments)
            if isinstance(outcome, Awaitable):
                outcome = await outcome
        except Exception as error:
            failure = error
        state = await to_thread(_resume, task, outcome, failure)
    return state


def count_tokens(
    messages: Sequence[Any], config: Config = _DEFAULT, *, tools: Sequence[Any] = ()
) -> int:
    """The tokens of all that is sent, by the config's counter. `tools` are tool schemas."""
    schemas = config.meter.count(dumps(plain(tools))) if tools else 0
    return read(messages, config.meter)[1].tokens + schemas


def _read(
    messages: Sequence[Any], config: Config, reserve: int
) -> tuple[list[Message], History, int | None]:
    if not isinstance(config, Config):
        raise ConfigError(f"config={config!r:.80}: pass a mosaic.Config")
    if type(reserve) is not int or reserve < 0:
        raise ConfigError(f"reserve={reserve!r}: use a whole number of at least 0")
    cap = config.max_tokens
    if cap is not None and (cap := cap - reserve) <= 0:
        raise BudgetError(
            f"{reserve:,} tokens are reserved, but max_tokens is {config.max_tokens:,}: "
            "raise max_tokens, or send fewer tools or a shorter system prompt"
        )
    listed, history = read(messages, config.meter)
    return listed, history, cap


def _may_be_due(messages: list[Message], history: History, config: Config, cap: int | None) -> bool:
    if cap is not None and history.tokens > cap:
        return True
    return config.zones is not None and may_be_due(messages, history, config.zones)


def _compress(
    messages: list[Message], history: History, config: Config, cap: int | None
) -> Task[list[Message]]:
    if config.archive is None:
        return (yield from cut(messages, history, config, cap))
    # A host that passes the whole history each time continues from its previous result.
    bookmark = config.archive._bookmark(messages, history.entries, config)
    if resumed := bookmark.resume():
        messages, history = read(resumed, config.meter)
    result = yield from cut(messages, history, config, cap)
    if result is not messages:
        bookmark.save(result)
    return result


def _resume(
    task: Task[list[Message]], outcome: object, failure: Exception | None = None
) -> tuple[Any, tuple[Any, ...]] | list[Message]:
    """Run the task to its next call, or to its result."""
    try:
        return task.throw(failure) if failure else task.send(outcome)
    except StopIteration as finished:
        result: list[Message] = finished.value
        return result
