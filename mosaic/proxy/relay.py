"""One request to its upstream, and the reply back."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import Any, TypeVar

import aiohttp
from aiohttp import web
from multidict import CIMultiDict, MultiMapping

from mosaic.proxy import bodies
from mosaic.proxy.guard import TOKEN_HEADER
from mosaic.proxy.incoming import shape_at
from mosaic.proxy.shortener import Outgoing, Shortener
from mosaic.proxy.upstream import Upstream
from mosaic.proxy.usage import Tap, readable

T = TypeVar("T")
CHORE_SECONDS = 1  # the longest that a reply waits for the archive
_MAY_OVERFLOW = (400, 413, 422, 500)
_LAST_EVENT = re.compile(rb"message_stop|\[DONE\]|response\.(?:completed|incomplete)")
_OF_ONE_HOP = frozenset(
    "connection keep-alive proxy-authenticate proxy-authorization proxy-connection te trailer "
    f"transfer-encoding upgrade host expect {TOKEN_HEADER}".split()
)


class Relay:
    def __init__(
        self,
        request: web.BaseRequest,
        shortener: Shortener,
        session: aiohttp.ClientSession,
        workers: Executor,
    ) -> None:
        self._request, self._shortener = request, shortener
        self._session, self._workers = session, workers
        self._out: Outgoing | None = None
        self._may_retry = False
        self._chores: list[asyncio.Future[None]] = []
        self._counts: list[asyncio.Future[None]] = []  # being stored

    async def to(self, upstream: Upstream, target: str) -> web.StreamResponse:
        request, self._data = self._request, await _body(self._request)
        self._open = partial(
            self._session.request,
            request.method,
            upstream.joined(target),
            allow_redirects=False,
            proxy=upstream.via,
        )
        self._shortener.conversations.forwarded += request.method == "POST"
        if request.method == "POST" and (shape := shape_at(target.partition("?")[0])):
            shorten = self._shortener.shorten
            self._out = await self._aside(shorten, self._data, shape, request.headers)
            self._may_retry = self._out is not None
        try:
            return await self._exchange()
        finally:
            if self._out:
                self._shortener.record(self._out)

    async def _exchange(self) -> web.StreamResponse:
        async with await self._send() as reply:
            if not (self._may_retry and reply.status in _MAY_OVERFLOW):
                return await self._answer(reply)
            error = await reply.read()
            if not (await self._aside(_is_overflow, reply, error) and await self._shrunk()):
                return await self._answer(reply, error)
        async with await self._send() as reply:
            return await self._answer(reply)

    async def _aside(self, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._workers, work, *arguments)

    def _started(self, write: Callable[[], None]) -> asyncio.Future[None]:
        return asyncio.wrap_future(self._workers.submit(write))

    async def _shrunk(self) -> bool:
        self._may_retry = False
        return await self._aside(self._shortener.overflowed, self._out)

    async def _send(self) -> aiohttp.ClientResponse:
        headers, data, out = _end_to_end(self._request.headers), self._data, self._out
        if out and "accept-encoding" in headers:
            headers["accept-encoding"] = readable(headers["accept-encoding"])
        if out and out.data and out.sent:
            for name in ("content-length", "content-encoding", "content-md5", "content-digest"):
                headers.popall(name, None)
            headers.update(out.sent.headers)
            data = out.data
        while out and out.chores:
            self._chores.append(self._started(out.chores.pop()))
        return await self._open(headers=headers, data=data or None)

    async def _answer(self, reply: aiohttp.ClientResponse, read: bytes = b"") -> web.StreamResponse:
        headers, out = _end_to_end(reply.headers), self._out
        if out and out.data and out.incoming.shape == "responses":
            # Or Codex adds to the usage all the reasoning that it holds, and compacts by itself.
            headers.setdefault("x-reasoning-included", "true")
        answer = web.StreamResponse(status=reply.status, reason=reply.reason, headers=headers)
        try:
            await answer.prepare(self._request)
            if read:
                await answer.write(read)
            await self._pour(reply, answer)
        except (aiohttp.ClientError, OSError):
            if self._request.transport:  # a reply that broke off must not look complete
                self._request.transport.close()
        return answer

    async def _pour(self, reply: aiohttp.ClientResponse, answer: web.StreamResponse) -> None:
        """Responses refuses a stream for length inside it, after its opening events."""
        tap, out = _tap(reply), self._out
        is_first = out is not None and _can_be_joined(reply)
        opening = is_first and out is not None and out.incoming.shape == "responses"
        between_events = True

        def look_at(chunk: bytes) -> None:
            for usage in tap.feed(chunk, last=reply.content.at_eof()) if out and reply.ok else ():
                if out and (write := self._shortener.observe(out, usage)):
                    self._counts.append(self._started(write))

        async for chunk in reply.content.iter_any():
            if opening := opening and self._may_retry and b'"response.output_' not in chunk:
                refused = between_events and b'"context_length_exceeded"' in chunk
                if refused and await self._shrunk():
                    async with await self._send() as again:
                        if _can_be_joined(again):
                            return await self._pour(again, answer)
                between_events = chunk.endswith((b"\n\n", b"\r\n\r\n"))
            # The first event waits for nothing. On any other the client may search at once,
            # and on the last it may send its next request to another proxy.
            ahead = chunk.index(b"\n\n") + 2 if is_first and b"\n\n" in chunk else 0
            await answer.write(chunk[:ahead])
            look_at(chunk)
            await _finish(self._chores)
            if self._counts and (reply.content.at_eof() or _LAST_EVENT.search(chunk)):
                await _finish(self._counts)
            await answer.write(chunk[ahead:])
            is_first = False
        look_at(b"")
        await _finish(self._counts)


async def _finish(writes: list[asyncio.Future[None]]) -> None:
    if writes:
        await asyncio.wait(writes, timeout=CHORE_SECONDS)
        writes.clear()


async def _body(request: web.BaseRequest) -> bytes:
    if (request.content_length or 0) > bodies.MAX_BYTES:
        raise bodies.TooLargeError
    if request.headers.get("expect", "").lower() == "100-continue" and request.transport:
        request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    chunks, size = [], 0
    async for chunk in request.content.iter_any():
        if (size := size + len(chunk)) > bodies.MAX_BYTES:
            raise bodies.TooLargeError
        chunks.append(chunk)
    return b"".join(chunks)


def _end_to_end(headers: MultiMapping[str]) -> CIMultiDict[str]:
    named = {name.strip() for name in headers.get("connection", "").lower().split(",")}
    dropped = _OF_ONE_HOP | named
    return CIMultiDict((k, v) for k, v in headers.items() if k.lower() not in dropped)


def _can_be_joined(reply: aiohttp.ClientResponse) -> bool:
    framed = "content-length" in reply.headers or "content-encoding" in reply.headers
    return reply.status == 200 and "json" not in reply.content_type and not framed


def _is_overflow(reply: aiohttp.ClientResponse, error: bytes) -> bool:
    from mosaic.model import is_overflow  # it brings httpx, which the start can do without

    return is_overflow(_tap(reply).plain(error), reply.status)


def _tap(reply: aiohttp.ClientResponse) -> Tap:
    return Tap(reply.content_type, reply.headers.get("content-encoding", ""))
