"""Work that calls the user's functions, written once for both sync and async callers.

A task yields the calls that it wants made at the same time, and is sent their outcomes.
"""

from collections.abc import Awaitable, Callable, Coroutine, Generator
from contextlib import closing
from contextvars import copy_context
from typing import Any, NamedTuple, TypeVar

from mosaic.errors import ConfigError

T = TypeVar("T")


class Job(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    slow: bool = False  # if it is not async, it must not run on the event loop


class Outcome(NamedTuple):
    value: Any = None
    error: Exception | None = None


Task = Generator[list[Job], list[Outcome], T]


def run(task: Task[T]) -> T:
    with closing(task):
        jobs, result = _advance(task, None)
        while jobs:
            outcomes = [_call(jobs[0])] if len(jobs) == 1 else _call_in_threads(jobs)
            if waiting := [o.value for o in outcomes if isinstance(o.value, Coroutine)]:
                for coroutine in waiting:
                    coroutine.close()
                raise ConfigError(f"{jobs[0].function!r} is async: use `await acompress(...)`")
            jobs, result = _advance(task, outcomes)
    return result[0]


async def arun(task: Task[T]) -> T:
    """The task's own work runs on a thread, so that the event loop goes on."""
    from asyncio import gather, to_thread

    jobs, result = await to_thread(_advance, task, None)
    while jobs:
        outcomes = await gather(*map(_acall, jobs))
        jobs, result = await to_thread(_advance, task, outcomes)
    return result[0]


def _advance(task: Task[T], outcomes: Any) -> tuple[list[Job], list[T]]:
    try:
        return task.send(outcomes), []
    except StopIteration as finished:
        return [], [finished.value]


def _call(job: Job) -> Outcome:
    try:
        return Outcome(job.function(*job.arguments))
    except Exception as error:
        return Outcome(error=error)


def _call_in_threads(jobs: list[Job]) -> list[Outcome]:
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(len(jobs), "mosaic") as pool:
        futures = [pool.submit(copy_context().run, _call, job) for job in jobs]
    return [future.result() for future in futures]


async def _acall(job: Job) -> Outcome:
    from asyncio import to_thread
    from inspect import iscoroutinefunction

    function: Any = job.function
    if iscoroutinefunction(getattr(function, "acall", None)):
        function = function.acall
    try:
        blocks = job.slow and not iscoroutinefunction(function)
        value = await to_thread(function, *job.arguments) if blocks else function(*job.arguments)
        return Outcome(await value if isinstance(value, Awaitable) else value)
    except Exception as error:
        return Outcome(error=error)
