"""Listen, turn away who may not use the proxy, and hand each request to its upstream's relay."""

import asyncio
import gc
import logging
import secrets
import socket
import sys
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web

from mosaic.proxy import bodies
from mosaic.proxy.guard import TOKEN_HEADER, Guard, matches
from mosaic.proxy.index import DAY
from mosaic.proxy.relay import Relay
from mosaic.proxy.shortener import Shortener
from mosaic.proxy.upstream import Upstream

logger = logging.getLogger("mosaic")
HEALTH, STATUS = "/mosaic/health", "/mosaic/status"
WORKERS = 32  # most of them can only be waiting for a summariser or the archive
CONNECT_SECONDS = 30
_PAGE_HEADERS = {
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'",
    "x-frame-options": "DENY",
    "cache-control": "no-store",
    "referrer-policy": "no-referrer",
}


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=1024)


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def favour_streams() -> None:
    """For a process of its own: a cut, on its thread, must not hold up the event loop."""
    sys.setswitchinterval(0.0001)  # the loop waits this long after each of its system calls
    gc.freeze()
    gc.set_threshold(700, 10, 1000)  # a full collection walks every remembered message


class Proxy:
    """`routes` has each upstream under the start of the path that leads to it, perhaps empty."""

    def __init__(self, routes: Mapping[str, Upstream], shortener: Shortener, guard: Guard) -> None:
        self.routes, self.shortener, self._guard = routes, shortener, guard
        self._status_token = secrets.token_urlsafe(16)
        self.status_target = f"{STATUS}?token={self._status_token}"
        self._workers = ThreadPoolExecutor(WORKERS, "mosaic")

    @asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(sock_connect=CONNECT_SECONDS),
            cookie_jar=aiohttp.DummyCookieJar(),
            skip_auto_headers=("accept", "accept-encoding", "content-type", "user-agent"),
            auto_decompress=False,
            max_field_size=65_536,
        )
        server = web.Server(
            self._handle,
            handler_cancellation=True,
            auto_decompress=False,
            access_log=None,
            logger=_silent(),
            max_field_size=65_536,
        )
        runner = web.ServerRunner(server, shutdown_timeout=2)
        await runner.setup()
        await web.SockSite(runner, listener, backlog=1024).start()
        expiry = asyncio.create_task(self._expire_daily())
        try:
            yield
        finally:
            expiry.cancel()
            await runner.cleanup()
            await self._session.close()
            self._workers.shutdown(wait=False, cancel_futures=True)

    async def _expire_daily(self) -> None:
        while self.shortener.records:
            await asyncio.to_thread(self.shortener.records.expire)
            await asyncio.sleep(DAY)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if self._guard.is_from_a_page(request.headers):
            return _refusal(403, "web pages and other host names may not use this proxy")
        if request.path == HEALTH:
            return web.json_response({"status": "ok"})
        if request.path == STATUS:
            return await self._status(request)
        if (target := self._guard.admitted(request.raw_path, request.headers)) is None:
            return _refusal(401, f"give the token in {TOKEN_HEADER}, or at the start of the path")
        if request.headers.get("upgrade", "").lower() == "websocket":
            return _refusal(426, "use HTTP: a WebSocket would not carry the whole history")
        start = next((s for s in self.routes if target.startswith(f"{s}/")), None)
        if start is None:
            return _refusal(404, "no upstream has this path")
        upstream = self.routes[start]
        try:
            relay = Relay(request, self.shortener, self._session, self._workers)
            return await relay.to(upstream, target.removeprefix(start))
        except bodies.TooLargeError as error:
            return _refusal(413, str(error))
        except (aiohttp.ClientError, OSError) as error:
            # Other errors quote the URL, whose query may hold a key.
            why = error.strerror if isinstance(error, OSError) else None
            reason = f"no reply from {upstream}: {why or type(error).__name__}"
            logger.warning("%s", reason)
            self.shortener.conversations.record_trouble(reason)
            return _refusal(502, reason)

    async def _status(self, request: web.BaseRequest) -> web.Response:
        if not matches(request.query.get("token", ""), self._status_token):
            return _refusal(401, "open the address that mosaic printed when it started")
        from mosaic.proxy.status import page

        body = await asyncio.to_thread(page, self.shortener)
        return web.Response(body=body, content_type="text/html", headers=_PAGE_HEADERS)


def _refusal(status: int, reason: str) -> web.Response:
    """In a form that both OpenAI's and Anthropic's clients show."""
    error = {"type": "proxy_error", "message": f"mosaic: {reason}"}
    return web.json_response({"type": "error", "error": error}, status=status)


def _silent() -> logging.Logger:
    """aiohttp's own log quotes the malformed headers that it refuses, keys included."""
    silent = logging.getLogger("mosaic.proxy.http")
    silent.disabled = True
    return silent
