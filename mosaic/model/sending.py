"""Get one JSON reply within a deadline, retrying what can succeed."""

import asyncio
from asyncio import sleep
from collections.abc import Coroutine
from contextlib import closing, suppress
from functools import cache
from itertools import count
from random import SystemRandom
from threading import Thread
from typing import Any, TypeVar

import httpx

from mosaic.errors import ModelError
from mosaic.model import failures
from mosaic.model.failures import Failure
from mosaic.model.protocols import decode

T = TypeVar("T")

# A model may be silent for minutes, so after connecting only the deadline applies.
_TIMEOUT = httpx.Timeout(None, connect=10)
# A kept connection belongs to one event loop, and the next call may come from another.
_HEADERS = {"content-type": "application/json", "connection": "close"}
_ssl_context = cache(httpx.create_ssl_context)  # the only slow part of making a client


async def post(
    url: str,
    headers: dict[str, str],
    content: bytes,
    *,
    transport: httpx.AsyncBaseTransport | None,
    deadline_s: float,
    retries: int,
) -> dict[str, Any]:
    # The client keeps no connection, so it needs no closing, which would close `transport` too.
    client = httpx.AsyncClient(
        headers=_HEADERS | headers, verify=_ssl_context(), timeout=_TIMEOUT, transport=transport
    )
    clock = asyncio.get_running_loop().time
    deadline, earlier = clock() + deadline_s, ""
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            for attempt in count(1):
                outcome = await _attempt(client, url, content)
                if not isinstance(outcome, Failure):
                    return outcome
                if not outcome.transient:
                    raise outcome.kind(outcome.message)
                if attempt > retries:
                    raise ModelError(f"gave up after attempt {attempt}: {outcome.message}")
                wait_s = _backoff(attempt) if outcome.wait_s is None else outcome.wait_s
                if clock() + wait_s >= deadline:
                    raise ModelError(
                        f"a retry in {wait_s:.1f} s would pass deadline_s={deadline_s:g}: "
                        f"{outcome.message}"
                    )
                earlier = f" (before that: {outcome.message})"
                await sleep(wait_s)
    raise ModelError(f"no complete reply within deadline_s={deadline_s:g}{earlier}")


async def _attempt(client: httpx.AsyncClient, url: str, content: bytes) -> dict[str, Any] | Failure:
    try:
        response = await client.post(url, content=content)
    except (httpx.RequestError, OSError) as error:
        return failures.of_exception(error)  # not chained, since it may quote the key
    body = decode(response.content)
    if response.is_success and isinstance(body, dict) and not failures.error_in(body):
        return body
    return failures.of_response(response, body)


def _backoff(attempt: int) -> float:
    jitter = SystemRandom().uniform(0.75, 1)  # leaves the seeded generator of the caller alone
    return jitter * (1 << min(attempt - 1, 4)) / 2


def run(work: Coroutine[Any, Any, T]) -> T:
    """Finish a coroutine from sync code, on a thread, as the caller's may be running a loop.

    Sync httpx cannot stand in: its timeouts restart with every byte that a server drips.
    """
    loop = asyncio.new_event_loop()
    task = loop.create_task(work)

    def drive() -> None:
        with closing(loop):  # `asyncio.run` would wait for a stuck DNS lookup, past the deadline
            loop.run_until_complete(asyncio.wait([task]))
            loop.run_until_complete(loop.shutdown_asyncgens())

    thread = Thread(target=drive, name="mosaic-model", daemon=True)
    try:
        thread.start()
        thread.join()
    except BaseException:  # Ctrl-C: hang up, so that the server stops generating
        with suppress(RuntimeError):  # the loop has just closed
            loop.call_soon_threadsafe(task.cancel)
        raise
    return task.result()
